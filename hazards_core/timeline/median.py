"""The time by which something is as likely as not to have happened."""

import operator
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from math import isinf
from typing import Any, Self

from hazards_core.errors import InputError
from hazards_core.schema.times import Calendar


def _comparing(compare: Callable[[Any, Any], bool]) -> Callable[["MedianTime", Any], bool]:
    def compared(time: "MedianTime", other: Any) -> bool:
        if isinstance(other, MedianTime):  # it may be of a game with another round
            return compare(time.seconds, other.seconds)
        if isinstance(other, str | timedelta):
            if compare in (operator.eq, operator.ne) and isinstance(other, str):
                return compare(other == str(time) or _is(time, other), True)
            other = time.calendar.field("Time").read(other)
        return compare(float(time), other)

    return compared


def _is(time: "MedianTime", words: str) -> bool:
    with suppress(InputError):
        return float(time) == time.calendar.field("Time").read(words)
    return False


class MedianTime(float):
    """A number of rounds that prints in words. It is infinite if it is not reached.

    It compares with a time such as `"8 days"`, a `timedelta` or a number of rounds.
    """

    calendar: Calendar
    is_estimate: bool

    def __new__(cls, rounds: float, calendar: Calendar, is_estimate: bool = False) -> Self:
        time = super().__new__(cls, rounds)
        time.calendar, time.is_estimate = calendar, is_estimate
        return time

    def __getnewargs__(self) -> tuple[Any, ...]:
        return float(self), self.calendar, self.is_estimate

    __lt__, __le__, __gt__, __ge__ = map(_comparing, (operator.lt, operator.le, operator.gt, operator.ge))
    __eq__, __ne__ = map(_comparing, (operator.eq, operator.ne))
    __hash__ = float.__hash__

    @property
    def is_reached(self) -> bool:
        return not isinf(self)

    @property
    def seconds(self) -> float:
        return self * self.calendar.round_seconds

    @property
    def hours(self) -> float:
        return self / self.calendar.hour

    @property
    def days(self) -> float:
        return self / self.calendar.day

    def __repr__(self) -> str:
        if not self.is_reached:
            return "not reached"
        words = self.calendar.elapsed(int(self))
        return f"about {words.removeprefix('just over ')}" if self.is_estimate else words

    __str__ = __repr__

    def __format__(self, form: str) -> str:
        return format(float(self) if form[-1:].isalpha() and form[-1] != "s" else str(self), form)
