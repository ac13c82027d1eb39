"""What the `body` macro draws."""

from collections.abc import Sequence
from typing import NamedTuple


class Card(NamedTuple):
    """One body at a glance. Each of `boxes` is its token, its caption, and its words for a screen reader."""

    name: str
    status: str
    state: str
    detail: str = ""
    boxes: Sequence[tuple[str, str, str]] = ()
    hp: int = 0
    full_hp: int = 0  # 0 in a game that has no HP
    ongoing: Sequence[str] = ()
    tracks: Sequence[tuple[str, int]] = ()  # any other numbers, each after its label
