"""Scenario files: reading any kind, and writing it back."""

from functools import cache
from pathlib import Path
from typing import Any

import tomli_w

from .errors import InputError
from .games import GAMES, KINDS
from .schema.documents import FORMAT, parse_toml, read_file, versioned
from .schema.names import unknown
from .schema.scenario import Scenario


def read(document: Any) -> Scenario:
    """The scenario in a file's document. Its `[page]` table, which only the workbook reads, is passed over."""
    keys = versioned(document)
    keys.pop("page", None)
    try:
        scenario: Scenario = KINDS.read(keys)
    except RecursionError:
        raise InputError("This is nested too deeply to be a scenario.") from None
    return scenario


def scenario(kind: str, /, **keys: Any) -> Scenario:
    """A scenario of any kind, from the keys that its file would have.

    Our games' kinds are "ordeal", "outbreak", "load", "exhaustion", "journey" and "chi".

    >>> scenario("load", character={"strength_modifier": 1}, items=[{"name": "Pack", "enc": 5}]).odds().sentence()
    'A load of 5 against a capacity of 4: encumbered, with 1 measure of exhaustion and a speed of 25 ft.'
    """
    return read({"format": FORMAT, "kind": kind, **keys})


def loads(text: str) -> Scenario:
    """The scenario in some TOML text."""
    return read(parse_toml(text.encode(errors="replace")))


def load(path: str | Path) -> Scenario:
    """The scenario in a file."""
    return read(read_file(path))


def to_toml(document: dict[str, Any]) -> str:
    return tomli_w.dumps(document)


def dumps(scenario: Scenario) -> str:
    """A scenario as the text of its file."""
    return to_toml(scenario.document())


def save(scenario: Scenario, path: str | Path) -> None:
    """Write a scenario to a file, which `load`, `hazards odds` and any chapter's "Open file" can read."""
    Path(path).write_text(dumps(scenario), encoding="utf-8")


def example_names(folder: str = "") -> list[str]:
    """The scenarios that ship with the workbook, all or those in one folder: a kind, or `simple`."""
    paths = [path for game in GAMES.values() for path in game.example_paths() if folder in ("", path.parent.name)]
    return [path.stem for path in sorted(paths, key=lambda path: path.parts[-2:])]


@cache
def example(name: str) -> Scenario:
    """One of the scenarios that ship with the workbook. All are our own, except the route of `sample-route`.

    `example_names()` lists them, such as "a-fall", "no-food" and "shipwrecked".
    """
    for game in GAMES.values():
        if name in (path.stem for path in game.example_paths()):
            return game.example(name)
    raise unknown("example", name, example_names())
