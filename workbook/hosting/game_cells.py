"""Running the cells that define a notebook's game, out of sight, in another page's kernel.

Run as a program, it tries the cells on its standard input, and its last line says what came of them.
"""

import json
import sys
import traceback
from collections.abc import Sequence
from itertools import count
from linecache import cache as known_sources
from types import ModuleType

from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

from hazards_core.games import GAMES, reason_for

from ..chapters import CHAPTERS, SERVE_ANY_GAME
from ..games import game_uis, ui_of

MODULES = count(1)


def _run(slug: str, heading: str, sources: Sequence[str]) -> list[str]:
    """Gives the names of the games that they register. They have a namespace of their own."""
    shell, module = InteractiveShell.instance(), ModuleType(f"game_notebook_{next(MODULES)}")
    sys.modules[module.__name__] = module  # where the annotations of its classes are looked up
    vars(module).update(get_ipython=shell.get_ipython, display=lambda *shown, **options: None)
    before = dict(GAMES)
    with capture_output():
        for number, source in enumerate(sources, 1):
            place, code = f"{slug}.ipynb, code cell {number}", shell.transform_cell(source)
            known_sources[place] = len(code), None, code.splitlines(keepends=True), place  # for tracebacks
            exec(compile(code, place, "exec"), vars(module))
    names = [name for name, game in GAMES.items() if game is not before.get(name)]
    if names and slug not in CHAPTERS:
        ui = ui_of(names[0])
        ui.chapters = ((slug, "", heading, ""), *ui.chapters)
    return names


def _why(error: BaseException, slug: str) -> str:
    own = [each for each in traceback.extract_tb(error.__traceback__) if each.filename.startswith(f"{slug}.ipynb, ")]
    return (f"In {own[-1].filename}, line {own[-1].lineno}: " if own else "") + reason_for(error)


def left_out(slug: str, why: str) -> None:
    print(f"The game in {slug}.ipynb is not published. {why}", file=sys.stderr, flush=True)


def define(slug: str, heading: str, sources: Sequence[str]) -> None:
    """The page goes on without the game if they fail."""
    try:
        with GAMES.transaction():
            _run(slug, heading, sources)
    except (Exception, SystemExit) as error:
        left_out(slug, _why(error, slug))


def try_on_pages() -> None:
    """Have each game refused now, if a page that serves them all would refuse it."""
    from ..pages import page_class  # here, since a page's kernel needs only its own

    for slug in SERVE_ANY_GAME:  # looking one up checks the menu too
        _ = page_class(slug).shape


def _try(slug: str, heading: str, sources: Sequence[str]) -> dict[str, object]:
    try:
        names = _run(slug, heading, sources)
        if names:
            try_on_pages()
        return {"games": [[ui.book.game, ui.book.title, ui.credits] for ui in game_uis() if ui.book.game in names]}
    except (Exception, SystemExit) as error:
        return {"fault": _why(error, slug)}


if __name__ == "__main__":
    print(f"\n{json.dumps(_try(*json.load(sys.stdin)))}")
