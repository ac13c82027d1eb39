"""The values that a book would print for a rule number, and how large a change each is. The ladders are ours."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from math import log
from typing import Any, NamedTuple

from hazards_core.engine.notation import Dice, as_dice
from hazards_core.errors import InputError
from hazards_core.games import GAMES
from hazards_core.schema.dice_fields import CheckDice
from hazards_core.schema.fields import Choice, Flag, Length, ListOf, Whole
from hazards_core.schema.rulebook import Number, Rulebook
from hazards_core.schema.times import Time

ROUND = (
    1,
    2,
    3,
    4,
    5,
    6,
    8,
    *(first * 10**zeros for zeros in range(4) for first in (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)),
)
FEET = (5, 10, 15, 20, 25, 30, 40, 50, 60, 80, 100, 150, 200, 300, 500)
PERCENTS = (10, 20, 25, 30, 40, 50, 60, 75, 80, 90, 100, 150, 200)
TIMES = {
    "round": (1, 2, 3, 4, 5, 6),
    "minute": (1, 2, 3, 5, 10, 15, 20, 30),
    "hour": (1, 2, 3, 4, 6, 8, 12),
    "day": (1, 2, 3, 4, 5, 6, 7, 10, 14, 21, 30),
}
SIDES = (4, 6, 8, 10, 12, 20)
REACH, TIME_REACH = 5, 24  # a value is at most this many times the book's, or this share of it
SHORT_RANGE = 12  # of one that is no longer, a book could print any value
SWITCH = log(4)  # the size of a change that has none of its own, as of a ruling, or to 0


class Change(NamedTuple):
    """`size` is the logarithm of the ratio of the new value and the old, so that doubling and halving are equal."""

    key: str
    value: Any
    size: float


Changes = frozenset[Change]


def _near(values: Iterable[int], usual: int, reach: int) -> list[int]:
    return [value for value in values if not usual or usual / reach <= value <= usual * reach]


def _wholes(field: Whole, usual: int, target: str) -> Iterable[int]:
    if isinstance(field, Time):
        times = (field.units[unit] * number for unit, numbers in TIMES.items() for number in numbers)
        return [0, *_near(map(int, times), usual, TIME_REACH)]
    if isinstance(field, Length):
        return _near(FEET, usual, REACH)
    if field.unit == "percent":
        return PERCENTS
    if target in field.label.split():  # a check may ask for any total, though none below half or over twice the book's
        return range(max(2, usual // 2), 2 * max(usual, 5) + 1)
    if field.high - field.low <= SHORT_RANGE:
        return range(field.low, field.high + 1)
    return [*([0] if usual <= 2 else []), *_near(ROUND, max(1, abs(usual)), REACH)]


def _typed(number: Number, target: str) -> Iterable[Any]:
    field, usual = number.field, number.value
    if isinstance(field, Flag):
        return (False, True)
    if isinstance(field, Choice):
        return field.options
    if isinstance(field, CheckDice) or isinstance(usual, Dice):
        return [re.sub(r"d\d+", f"d{sides}", str(as_dice(usual)), count=1) for sides in SIDES]
    if isinstance(field, ListOf) and isinstance(field.item, Whole):
        return [[-(-each * times // 2) for each in usual] for times in (1, 4, 6)]  # half, twice and three times
    if isinstance(field, Whole):
        return [field.write(value) for value in _wholes(field, usual, target)]
    return field.presets().values()


def printable(book: Rulebook[Any], key: str) -> Iterator[Any]:
    """The book's own value, and then the others that it could have had."""
    number = book.numbers[key]
    yield number.value
    for typed in number.prints or _typed(number, GAMES[book.game].target):
        with suppress(InputError):
            yield number.field.read(typed)


def _amount(number: Number, value: Any) -> float | None:
    if isinstance(number.field, CheckDice) or isinstance(value, Dice):
        return sum(total * chance for total, chance in as_dice(value).odds.items())
    if isinstance(number.field, ListOf) and isinstance(number.field.item, Whole):
        return float(sum(value))
    return value if isinstance(number.field, Whole) else None


def size_of(number: Number, old: Any, new: Any) -> float:
    before, after = _amount(number, old), _amount(number, new)
    if before is None or after is None:
        return SWITCH
    if before * after > 0:
        return abs(log(after / before))
    return SWITCH + log(1 + abs(after - before)) / 100  # of two changes to or from 0, the lesser is still the smaller


def changes_to(book: Rulebook[Any], key: str, now: Any, values: Iterable[Any] | None = None) -> list[Change]:
    """Each way to change a number from what it is `now`, the smallest first."""
    others = (value for value in dict.fromkeys(printable(book, key) if values is None else values) if value != now)
    changes = (Change(key, value, size_of(book.numbers[key], now, value)) for value in others)
    return sorted(changes, key=lambda change: change.size)
