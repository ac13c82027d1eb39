"""What a game tells the workbook about itself."""

from __future__ import annotations

import tomllib
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple

from hazards_core.games import GAMES, is_ours, timeline_game
from hazards_core.schema.fields import singular
from hazards_core.schema.game import Game
from hazards_core.schema.rulebook import HOUSE_RULE, Overlay

if TYPE_CHECKING:
    from .learning.lessons import Lesson
    from .learning.problems import Maker
    from .learning.puzzles import Puzzle
    from .timeline.event_forms import EventForms
    from .timeline.event_menu import EventMenu
    from .timeline.members import Members
    from .timeline.ordeal_extras import OrdealExtras
    from .timeline.table_controls import TableControls
    from .ui.charts import Chart
    from .ui.store import Store


MOST_SKILLS = 4
SIGNS = {"ruling": "†", HOUSE_RULE: "★"}  # on the GM's sheet


class SheetParts(NamedTuple):
    left_out: Collection[str] = ()  # the ids of rules that nobody needs at the table, or that `top` states
    top: str = ""  # markup, such as tables
    lines: Sequence[str] = ()  # the same in plain text


class GameUI:
    """A game's side of the workbook. A game names a subclass as its `ui`, or else gets these defaults.

    Every chapter imports every game's subclass, so a method imports what it returns only when it is called.
    """

    folder: Path | None = None  # for `*.css`, `emblems.toml`, `glossary.toml`, `variants.toml`, templates and notebooks
    accent: tuple[str, str] | None = None  # the colour of its chapters, on light paper and on dark
    cards = "workbook.timeline.members:Members"
    edition = "workbook.edition.parts:EditionParts"
    credit = ""  # whose it is, for the GM's sheet and an edition
    notices: Sequence[str] = ()  # what an edition adds to that, such as where to find the game and its licence
    worth_varying = "any of its numbers"  # the bench's examples of an input
    chapters: tuple[tuple[str, str, str, str], ...] = ()  # each one's slug, page, title and blurb, in the menu's order

    # For a game with a timeline
    menu = "workbook.timeline.event_menu:EventMenu"
    controls = "workbook.timeline.table_controls:TableControls"
    forms = "workbook.timeline.event_forms:EventForms"
    extras = "workbook.timeline.ordeal_extras:OrdealExtras"
    character_presets: Sequence[tuple[str, str, Mapping[str, Any]]] = ()  # each row's label, key, and named values
    shelf_note = ""  # what else fills its shelf

    def __init__(self, game: Game) -> None:
        self.game, self.book, self.is_ours = game, game.book, is_ours(game.book.game)

    @property
    def credits(self) -> str:
        return " ".join([self.credit, *self.notices]).strip()

    @property
    def our(self) -> str:
        """The word before "samples". Those of someone else's game are not ours."""
        return "our" if self.is_ours else "the"

    @property
    def sample(self) -> str:
        """The source label of one."""
        return "our sample" if self.is_ours else "sample"

    @property
    def lasting_track(self) -> tuple[str, str]:
        """The key and noun of a track that a headline should own up to: the gravest, if it is a count of hurts."""
        for key, track in list(timeline_game(self.book.game).tracks.items())[-1:]:
            if track.harm > 0 and (noun := singular(track.label)) != track.label:
                return key, noun.lower()
        return "", ""

    def data(self, name: str) -> dict[str, Any]:
        """One of its folder's TOML files, which is empty if it has none."""
        return _toml(self.folder / f"{name}.toml") if self.folder else {}

    def styles(self) -> str:
        paths = sorted(self.folder.glob("*.css")) if self.folder else ()
        return "".join(path.read_text(encoding="utf-8") for path in paths)

    def lessons(self) -> Sequence[Lesson]:
        return ()

    def problems(self) -> dict[str, Maker]:
        """A maker of practice problems for each of its chapters."""
        return {}

    def first_problems(self) -> list[Maker]:
        """The makers of the set that follows its course."""
        return list(self.problems().values())

    def puzzles(self) -> Mapping[str, type[Puzzle]]:
        """Its kinds of puzzle, each under the name that links know it by. For a game with a timeline."""
        return {}

    def own_character(self, store: Store) -> Any:
        """The character that follows the reader between its chapters, if it has one."""
        return None

    def sheet_parts(self, house_rules: Overlay) -> SheetParts:
        return SheetParts()

    def skills_in(self, chapter: str) -> tuple[str, ...]:
        """Those that the character panel shows first."""
        return tuple(timeline_game(self.book.game).skills)[:MOST_SKILLS]

    def scores(self, skills: Sequence[str]) -> list[str]:
        """The character's keys that bear on these skills."""
        return list(skills)

    def character_aside(self, who: Any, rules: Any, skills: list[str]) -> list[str]:
        """A character at a glance, given their `skills` in words."""
        game = timeline_game(self.book.game)
        hurts = game.hurts(game.fresh_body(who, rules), rules) if who != who.unhurt() else []
        return [*skills, *hurts, *(each.words() for each in who.afflictions)]

    def ordeal_extras(self) -> OrdealExtras:
        kind: type[OrdealExtras] = resolve_name(self.extras)
        return kind(timeline_game(self.book.game))

    def event_forms(self) -> EventForms:
        kind: type[EventForms] = resolve_name(self.forms)
        return kind()

    def event_menu(self) -> EventMenu:
        """For a game with a timeline."""
        kind: type[EventMenu] = resolve_name(self.menu)
        return kind(timeline_game(self.book.game))

    def members(self) -> Members:
        kind: type[Members] = resolve_name(self.cards)
        return kind(self.game)

    def table_controls(self) -> TableControls:
        """For a game with a timeline."""
        kind: type[TableControls] = resolve_name(self.controls)
        return kind(timeline_game(self.book.game))

    def active_skills(self) -> Collection[str]:
        """Those that the unconscious cannot use. A form ticks "Only if conscious" for a check of one."""
        return ()

    def rules_chart(self, keys: Sequence[str], house_rules: Overlay) -> Chart | None:
        """A chart to go with some of its numbers, in the form of house rules."""
        return None


@cache
def _toml(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}


@cache
def _described(game: Game) -> GameUI:
    kind: type[GameUI] = resolve_name(game.ui) if game.ui else GameUI
    ui = kind(game)
    if not ui.is_ours:  # every page reads these of every game, so a fault must show here and not there
        for name in ("emblems", "glossary", "variants"):
            ui.data(name)
        ui.styles()
        ui.members()
    return ui


def ui_of(game: str) -> GameUI:
    return _described(GAMES[game])


def game_uis() -> tuple[GameUI, ...]:
    """Of the games that there are now: a notebook may yet register another."""
    uis = []
    for name, game in list(GAMES.items()):
        try:
            uis.append(_described(game))
        except Exception as error:
            GAMES.refuse(name, error)
    return tuple(uis)
