"""What the `body` macro draws."""

from typing import NamedTuple


class Card(NamedTuple):
    """One body at a glance. Each of `boxes` is its token, its caption, and its words for a screen reader."""

    name: str
    status: str
    state: str
    detail: str
    boxes: list[tuple[str, str, str]]
    hp: int
    full_hp: int
    ongoing: list[str]
