"""Which of a folder's notebooks define games. Their code never runs in the server's own process."""

import json
import re
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from hazards_core.schema.names import same

from ..games import game_uis
from . import game_cells
from .notebook import Notebook, read
from .paths import GAME_STARTER

REGISTERS = re.compile(r"^[^#\n]*(\bregister\(|@(\w+\.)*register\b)", re.MULTILINE)
PATIENCE = 30  # seconds for a game's cells, which every page has to run
ONE_AT_A_TIME = Lock()  # so that readers who arrive together share one trial


class Offered(NamedTuple):
    """A game that is not ours, as the server knows it."""

    name: str
    title: str
    credits: str
    slug: str = ""  # of its notebook, unless it is a package's
    cell: str = ""  # the code that defines it in another page's kernel


def defining(notebook: Notebook) -> tuple[str, ...]:
    """Its code cells, up to the last that calls `register`."""
    sources = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    return tuple(sources[: max((at for at, each in enumerate(sources, 1) if REGISTERS.search(each)), default=0)])


def _version(path: Path) -> tuple[int, ...]:
    """It changes with the notebook, and with the modules and data near it."""
    near = (each for pattern in ("*.py", "*.toml", "*/*.py", "*/*.toml") for each in path.parent.glob(pattern))
    times = []
    for each in (path, *sorted(near)):
        with suppress(OSError):
            times.append(each.stat().st_mtime_ns)
    return tuple(times)


@lru_cache(maxsize=64)
def _tried(path: Path, version: tuple[int, ...]) -> tuple[Offered, ...]:
    """The games that a notebook registers. If it fails to, the terminal is told once."""
    notebook = read(path)
    asked = path.stem, notebook.heading or path.stem, defining(notebook)
    command = [sys.executable, "-m", game_cells.__name__]
    try:
        done = subprocess.run(
            command, input=json.dumps(asked).encode(), cwd=path.parent, capture_output=True, timeout=PATIENCE
        )
        answer = json.loads(done.stdout.splitlines()[-1])
    except subprocess.TimeoutExpired:
        answer = {"fault": f"Its cells up to `register` took more than {PATIENCE} seconds."}
    except (OSError, ValueError, IndexError):
        answer = {"fault": "Python stopped while it ran the cells up to `register`."}
    if "fault" in answer:
        game_cells.left_out(path.stem, answer["fault"])
    cell = f"__import__('importlib').import_module({game_cells.__name__!r}).define(*{asked!r})"
    return tuple(Offered(name, title, credits, path.stem, cell) for name, title, credits in answer.get("games", ()))


@lru_cache(maxsize=64)
def _say_once(slug: str, why: str) -> None:
    game_cells.left_out(slug, why)


def offered(paths: Mapping[str, Path]) -> dict[str, Offered]:
    """The games of packages and of these notebooks, by name. A notebook's takes the place of a package's.

    Of two notebooks that clash the first stands, but the starter yields to any copy of itself.
    """
    games = {ui.book.game: Offered(ui.book.game, ui.book.title, ui.credits) for ui in game_uis() if not ui.is_ours}
    for slug, path in sorted(paths.items(), key=lambda each: each[1].name == GAME_STARTER):
        if not defining(read(path)):
            continue
        with ONE_AT_A_TIME:
            own = _tried(path, _version(path))
        rivals = (each for each in games.values() if each.slug)
        clashes = ((new, old) for old in rivals for new in own if new.name == old.name or same(new.title, old.title))
        if clash := next(clashes, None):
            new, old = clash
            what = f'name, "{new.name}"' if new.name == old.name else f"title, “{new.title}”"
            _say_once(slug, f"The game in {old.slug}.ipynb has the same {what}. Change one.")
        else:
            games |= {game.name: game for game in own}
    return games
