"""The kinds of thing that a browser keeps. A key is its kind's name, and after a colon, which one it is."""

from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, ValidationError, convert

from hazards_core.games import GAMES

from ..chapters import CHAPTERS, persistent

SWITCHES = ("metres", "sources", "no_coach", "no_odds")  # of how things are shown


class Kind(NamedTuple):
    words: str = "“{key}”"  # what to call one
    changes: tuple[str, ...] | None = None  # the chapters whose opening answer it can change, if not all
    shape: Mapping[str, Any] = {}  # the types of what is read without being parsed. What is missing counts as None


STAMP = Annotated[int, Meta(ge=0, lt=10**13)]
KINDS = {
    "backup": Kind(changes=()),
    "challenges": Kind("your challenges", (), {"met": list[str] | None}),
    "character": Kind("your character"),
    "damaged": Kind(changes=(), shape={"in_place_of": str, "text": str}),
    "display": Kind("how things are shown", shape=dict.fromkeys(SWITCHES, bool | None)),
    "evening": Kind("the evening of {which:.10}", ("table",), {"journal": list | None, "page": dict | None}),
    "party": Kind("your party", ("party", "table")),
    "progress": Kind("your progress in the course", ("course",)),
    "shelf": Kind("your shelf"),
    "table": Kind("which evening is open at the table", ("table",), {"evening": str | None}),
    "variant": Kind("the variant “{which}”"),
    "work": Kind(shape={"file": dict, "typed": dict | None, "private": dict | None, "stamp": STAMP}),
}


def game_key(kind: str, game: str) -> str:
    """The key of something that each game has one of, such as a shelf. The first game's is the kind alone."""
    return kind if game == next(iter(GAMES)) else f"{kind}:{game}"


def described(key: str) -> str:
    kind, _, which = key.partition(":")
    if kind in GAMES:
        return f"your house rules for {GAMES[kind].book.title}"
    if kind == "work" and (chapter := CHAPTERS.get(which.partition(":")[0])):
        return f"your work in “{chapter.title}”"
    return KINDS.get(kind, Kind()).words.format(key=key, which=which)


def is_sound(key: str, value: Any) -> bool:
    """Whether a stored value has the shape of its kind. The browser passes on, as text, whatever is not JSON."""
    if not isinstance(value, dict):
        return value is None
    try:
        for name, expected in KINDS.get(key.partition(":")[0], Kind()).shape.items():
            convert(value.get(name), expected)
    except ValidationError:
        return False
    return True


def only_changes() -> dict[str, tuple[str, ...]]:
    """The chapters that a key can change, by its first two parts or else its first. Any other key may change all."""
    kinds = {name: kind.changes for name, kind in KINDS.items() if kind.changes is not None}
    return kinds | {f"work:{slug}": (slug,) for slug in persistent()}
