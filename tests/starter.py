"""The starter's game, run from its notebook as a designer would, with any changes to its text."""

from contextlib import contextmanager

import nbformat

from hazards_core.games import GAMES

from .serving import ROOT

NAME = "salt-road"
CELLS = [each.source for each in nbformat.read(ROOT / "notebooks/your-game.ipynb", 4).cells if each.cell_type == "code"]
DEFINING = CELLS[: 1 + next(number for number, cell in enumerate(CELLS) if "@register" in cell)]


def run(names, *changes, cells=DEFINING):
    """Each change is some text, and then what replaces it."""
    text = "\n\n".join(cells)
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    exec(compile(text, "<cell>", "exec"), names)
    return names


@contextmanager
def notebook():
    """A fresh namespace, whose game is forgotten afterwards."""
    try:
        yield {"__name__": "__main__"}
    finally:
        GAMES.pop(NAME, None)
