"""Templates. Autoescaping is on for all of them, so a reader's text stays text."""

import os
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any, Protocol, cast

from jinja2 import ChoiceLoader, Environment, FileSystemBytecodeCache, FileSystemLoader, FunctionLoader, StrictUndefined
from markupsafe import Markup

from hazards_core.games import timeline_games
from hazards_core.schema.fields import count, signed
from hazards_core.schema.lengths import feet
from hazards_core.schema.names import capital
from hazards_core.schema.records import Many, Part, Record, slots_of

from ..chapters import CHAPTERS, in_section, sections
from ..games import GameUI, game_uis, ui_of
from .figures import pose
from .glossary import explained
from .links import chapter_link, game_link, link

HERE = Path(__file__).parent
PUBLISHED = "VOILA_KERNEL_ID" in os.environ  # as against run in a notebook
SHARED_STYLES = ("base.css", "forms.css", "parts.css")  # the Voila template lists them too


def spelled_out(record: Record) -> str:
    """Every key that was set, for a report."""
    parts = []
    for key, (field, default) in slots_of(type(record)).items():
        if (value := getattr(record, key)) != default and not field.hidden:
            inner = [value] if isinstance(field, Part) else value if isinstance(field, Many) else None
            shown = "; ".join(f"({spelled_out(each)})" for each in inner) if inner else field.show(value)
            parts.append(f"{field.label}: {shown}")
    return ", ".join(parts)


def _of_a_game(name: str) -> str | None:
    """A template in the folder of a game from elsewhere: `pages/floods.html`, or as ours are, `my_game/cards.html`."""
    for folder in (ui.folder for ui in game_uis() if ui.folder and not ui.is_ours):
        if (path := folder / name.removeprefix(f"{folder.name}/")).is_file():
            return path.read_text(encoding="utf-8")
    return None


TEMPLATES = Environment(
    loader=ChoiceLoader([FileSystemLoader([HERE / "templates", HERE.parent]), FunctionLoader(_of_a_game)]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    bytecode_cache=FileSystemBytecodeCache(),  # every page starts a new kernel, which need not compile them again
)
TEMPLATES.filters.update(counted=count, signed=signed, capital=capital, explained=explained)
TEMPLATES.globals.update(link=link, pose=pose, chapters=CHAPTERS, sections=sections, in_section=in_section)
TEMPLATES.globals.update(game_uis=game_uis, game_link=game_link, timeline_games=timeline_games)
TEMPLATES.globals.update(ui_of=ui_of, chapter_link=chapter_link)
TEMPLATES.filters.update(feet=feet, spelled_out=spelled_out)
TEMPLATES.filters["group"] = lambda key: key.split(".")[0]
TEMPLATES.filters["titles"] = lambda records: {name: record.heading() for name, record in records.items()}


def render(template: str, /, **context: Any) -> Markup:
    return Markup(TEMPLATES.get_template(template).render(context))


def made_with(credits: str) -> Markup:
    """The foot of a page or report for a game that is not ours."""
    return Markup("<p>{}</p>").format(f"{credits} Made with the Hazards Workbook.".strip())


def credits_for(game: str) -> Markup:
    if game and not (ui := ui_of(game)).is_ours:
        return made_with(ui.credits)
    return render("hosting/voila/templates/hazards/credits.html")


def document(template: str, game: str, /, **context: Any) -> str:
    """A page to download, with the styles and credits that go with its game."""
    return str(render(template, css=stylesheet(game), credits=credits_for(game), **context))


class Macros(Protocol):
    def __getattr__(self, name: str) -> Callable[..., Markup]: ...


@cache
def macros(template: str) -> Macros:
    return cast(Macros, TEMPLATES.get_template(template).module)


def optional_macro(template: str, name: str, *args: Any) -> Markup:
    """What a macro draws, or nothing if there is no such template or macro."""
    macro = getattr(macros(template), name, None) if template else None
    return macro(*args) if macro else Markup()


def chapter_styles(game: str = "") -> str:
    """The styles of each folder, each game and last the chapters, so that the more particular come later.

    A report for a `game` that is not ours has no other game's.
    """
    uis = game_uis()
    return _chapter_styles(uis, tuple(ui for ui in uis if ui.book.game == game and not ui.is_ours) or uis)


@cache
def _chapter_styles(every: tuple[GameUI, ...], wanted: tuple[GameUI, ...]) -> str:
    folders = {ui.folder for ui in every if ui not in wanted or not ui.is_ours}
    paths = [path for path in sorted(HERE.parent.glob("*/*.css")) if path.parent not in folders]
    shared, pages = ([path for path in paths if (path.parent.name == "pages") == last] for last in (False, True))
    own = "".join(ui.styles() for ui in wanted if not ui.is_ours)
    return _text(shared) + own + _text(pages)


def _text(paths: Iterable[Path]) -> str:
    return "".join(path.read_text(encoding="utf-8") for path in paths)


def stylesheet(game: str = "") -> str:
    return _text(HERE / "styles" / name for name in SHARED_STYLES) + chapter_styles(game)
