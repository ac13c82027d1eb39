"""The fields that take dice: an amount to roll, a game's own dice, and a roll already made."""

import re
from collections.abc import Callable
from typing import Any

from hazards_core.engine.notation import MOST_DICE, Dice, as_dice, parse
from hazards_core.engine.table import Face
from hazards_core.errors import InputError, quoted

from .fields import DICE_IN_TEXT, Field, ListOf, Whole, signed
from .names import plain
from .numerals import dashed

LONGEST = 80
SIGNS = str.maketrans({"÷": "/", "≥": ">=", "≤": "<="})
LARGEST_ROLL = 10**8  # the dice that a face is typed for say which they allow


def is_dice(raw: Any) -> bool:
    return isinstance(raw, str) and bool(re.search(DICE_IN_TEXT, plain(raw[:200])))


def read_dice(typed: str, rounds_up: bool = False) -> Dice:
    spaced = re.sub("[*×·]", "x", dashed(plain(typed[:200]))).translate(SIGNS)
    if len(spaced) > LONGEST:
        raise InputError(f"This is too long for dice. Cut it to {LONGEST} characters.")
    # A space between two numbers stays, so that `2d6 3` is refused and not read as 2d63.
    return parse(re.sub(r"(?<!\d) | (?!\d)", "", spaced).removeprefix("+"), rounds_up)


class Amount(Whole):
    """Damage or healing: a whole number, or dice to roll for it."""

    def __init__(self, label: str, low: int, high: int, *, rounds_up: bool = False, hint: str = "") -> None:
        super().__init__(label, low, high, hint=hint)
        self.rounds_up = rounds_up

    def read(self, raw: Any) -> Any:
        if not is_dice(raw):
            return super().read(raw)
        dice = read_dice(re.sub(r"(?i) (damage|dmg|healing|hp)\s*$", "", raw[:200]), self.rounds_up)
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


class CheckDice(Amount):
    """What a game's checks roll. One plain die is held as its number of sides, however it was typed.

    Other dice have no more totals than the largest die has faces, since pages list each total.
    """

    def read(self, raw: Any) -> Any:
        if not is_dice(raw):
            return Whole.read(self, raw)
        if times := re.fullmatch(r"(\d*d(\d+)) ?x ?(\2)?", plain(raw[:200])):  # other tools read this as exploding
            advice = f'For a die that explodes, write "{times[1]}!". To multiply, write "{times[2]}x{times[1]}".'
            raise InputError(f'{quoted(raw)} could mean two things, since "x" is "times" here. {advice}')
        dice = read_dice(raw, self.rounds_up)
        totals = len(dice.odds)
        if totals == 1:
            raise InputError(f"{quoted(raw)} always comes to {dice.lowest}. Give dice with at least two totals.")
        if totals > self.high:
            raise InputError(f"{quoted(raw)} has {totals:,} different totals. Give dice with {self.high} at most.")
        if max(dice.highest, -dice.lowest) > self.high:
            extreme = max(dice.highest, dice.lowest, key=abs)
            raise InputError(
                f"{quoted(raw)} could come to {extreme:,}. Give dice that stay from −{self.high} to {self.high}."
            )
        return totals if dice.odds == as_dice(totals).odds else dice

    def words(self) -> str:
        return f"{self.label} sides on the die"

    def allowed(self) -> str:
        return f'dice such as "d12", "2d6" or "2d10kh1", or a number of sides from {self.low} to {self.high}'

    def show(self, value: int | Dice) -> str:
        return str(as_dice(value))


def figure(total: int) -> str:
    """A total as a sentence holds it, with a true minus sign."""
    return signed(total).removeprefix("+")


def _explained(dice: Dice) -> str:
    if dice.is_plain:
        return f"{dice.spoken} (a die with {dice.highest} sides)"
    return f"{dice} (dice that come to between {figure(dice.lowest)} and {figure(dice.highest)})"


# The ways in which a rule's text can name a game's dice, as in `{check.die:spoken}`.
DICE_FORMS: dict[str, Callable[[Dice], str]] = {
    "spoken": lambda dice: dice.spoken,
    "explained": _explained,
    "lowest": lambda dice: figure(dice.lowest),
    "highest": lambda dice: figure(dice.highest),
}


class Rolled(Whole):
    """A number read off real dice. Only the dice themselves can say which are possible."""

    def __init__(self, low: int) -> None:
        super().__init__("Die", low, LARGEST_ROLL)

    def allowed(self) -> str:
        return "the number that was rolled"


class DiceShown(ListOf):
    """What real dice show, for `Dice.total_of`: `7`, `3 4` or `3+4`."""

    def __init__(self) -> None:
        super().__init__("What the dice show", Rolled(0), most=MOST_DICE)

    def parts(self, text: str) -> list[str]:
        return super().parts(re.sub(r"\+|&|\band\b", ",", text))


class TypedFace(Field):
    """One entry of a scenario's `dice`: `7`, or with a word after it as its tag."""

    def __init__(self, tagged: bool = False) -> None:
        super().__init__("Die")
        self.tagged = tagged  # what a tag means is for the game to say

    def read(self, raw: Any) -> Face:
        tagged = re.fullmatch(r"\s*([-−]?\d+)\s*([A-Za-z].*)", raw[:80]) if isinstance(raw, str) else None
        if tagged and self.tagged:
            return Face(self.read(tagged[1]).value, plain(tagged[2]))
        return Face(Rolled(-LARGEST_ROLL).read(raw))

    def write(self, value: Face) -> int | str:
        return f"{value.value} {value.tag}" if value.tag else value.value
