"""The fields that take dice: an amount to roll, and a roll already made."""

import re
from collections.abc import Iterable
from typing import Any

from hazards_core.engine.notation import Dice, parse
from hazards_core.engine.table import Face
from hazards_core.errors import InputError, quoted

from .fields import DICE_IN_TEXT, Choice, Field, Whole
from .names import plain
from .numerals import dashed

LONGEST = 80
LARGEST_ROLL = 10**8  # the dice that a face is typed for say which they allow


def is_dice(raw: Any) -> bool:
    return isinstance(raw, str) and bool(re.search(DICE_IN_TEXT, plain(raw[:200])))


def read_dice(typed: str, rounds_up: bool = False) -> Dice:
    spaced = re.sub("[*×·]", "x", dashed(plain(typed[:200]))).replace("÷", "/")
    if len(spaced) > LONGEST:
        raise InputError(f"This is too long for dice. Cut it to {LONGEST} characters.")
    # A space between two numbers stays, so that `2d6 3` is refused and not read as 2d63.
    return parse(re.sub(r"(?<!\d) | (?!\d)", "", spaced), rounds_up)


class Amount(Whole):
    """Damage or healing: a whole number, or dice to roll for it."""

    def __init__(self, label: str, low: int, high: int, *, rounds_up: bool = False, hint: str = "") -> None:
        super().__init__(label, low, high, hint=hint)
        self.rounds_up = rounds_up

    def read(self, raw: Any) -> Any:
        if not is_dice(raw):
            return super().read(raw)
        dice = read_dice(re.sub(r"(?i) (damage|hp)\s*$", "", raw[:200]), self.rounds_up)
        if dice.highest > self.high:
            raise InputError(f"{quoted(raw)} could come to more than {self.high:,}. Use fewer or smaller dice.")
        return dice

    def words(self) -> str:
        return f"{self.label} HP damage"

    def allowed(self) -> str:
        return f'{super().allowed()}, or dice such as "2d6+1"'

    def write(self, value: int | Dice) -> int | str:
        return str(value) if isinstance(value, Dice) else value

    def show(self, value: int | Dice) -> str:
        return str(value) if isinstance(value, Dice) else super().show(value)


class TypedFace(Field):
    """One entry of a scenario's `dice`: `7`, or with a tag, `"7 reroll"`."""

    def __init__(self, tags: Iterable[str] = ()) -> None:
        super().__init__("Die")
        self.tags = Choice("Tag", tags)

    def read(self, raw: Any) -> Face:
        tagged = re.fullmatch(r"\s*(\d+)\s*([A-Za-z].*)", raw[:80]) if isinstance(raw, str) else None
        if tagged and self.tags.options:
            return Face(self.read(tagged[1]).value, self.tags.read(tagged[2]))
        return Face(Whole("Die", -LARGEST_ROLL, LARGEST_ROLL).read(raw))

    def write(self, value: Face) -> int | str:
        return f"{value.value} {value.tag}" if value.tag else value.value
