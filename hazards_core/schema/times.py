"""Time, counted in a game's rounds, as people type and read it."""

import re
from copy import copy
from datetime import timedelta
from fractions import Fraction
from typing import Any, Self

from hazards_core.engine.notation import Dice
from hazards_core.engine.values import Value
from hazards_core.errors import InputError, quoted

from .dice_fields import is_dice, read_dice
from .fields import Quantity, count, spellings


class RolledTime(Value):
    """Such as `1d4 hours`. `unit` is the `noun` in rounds."""

    dice: Dice
    unit: int
    noun: str

    def __str__(self) -> str:
        return f"{self.dice} {self.noun}s"


def longest(time: int | RolledTime) -> int:
    return time.dice.highest * time.unit if isinstance(time, RolledTime) else time


class Calendar:
    """A game's units of time, in rounds. Every stored time is a number of those, so no house rule changes them."""

    def __init__(self, round_seconds: int) -> None:
        self.round_seconds, self.minute = round_seconds, 60 // round_seconds
        self.hour = 60 * self.minute
        self.day = day = 24 * self.hour
        self.year = 365 * day
        self.longest = 2 * self.year
        self.nouns = {self.minute: "minute", 1: "round", self.hour: "hour", day: "day"}
        self.nouns |= {7 * day: "week", 30 * day: "month", self.year: "year"}
        self.spellings = spellings(
            {
                "s|sec|second": Fraction(1, round_seconds),
                "r|rd|rnd|round": 1,
                "m|min|minute": self.minute,
                "h|hr|hour": self.hour,
                "d|day": day,
                "w|wk|week": 7 * day,
                "mo|month": 30 * day,
                "y|yr|year": self.year,
            }
        )

    def field(self, label: str, low: int = 0, high: int | None = None, *, hint: str = "") -> "Time":
        return Time(label, low, high, hint=hint).on(self)

    def duration(self, rounds: int | RolledTime) -> str:
        """`9 days`, `1 day 12 hours`, `58 rounds`."""
        if isinstance(rounds, RolledTime):
            return str(rounds)
        if rounds < 5 * self.minute and (rounds % self.minute or not rounds):
            return count(rounds, "round")
        parts = []
        for size in (self.year, self.day, self.hour, self.minute, 1):
            if size != self.year or not rounds % size:
                whole, rounds = divmod(rounds, size)
                parts += [count(whole, self.nouns[size])] if whole else []
        return " ".join(parts)

    def roughly(self, rounds: int) -> str:
        """For a clock that is read at a glance: `about 10 hours`, and not `9 hours 59 minutes 9 rounds`."""
        grain = self.hour if rounds > self.day else self.minute if rounds > 10 * self.minute else 1
        near = (rounds + grain // 2) // grain * grain
        return self.duration(near) if near == rounds else f"about {self.duration(near)}"

    def each(self, rounds: int) -> str:
        """What follows `every`: `hour`, `12 hours`."""
        words = self.duration(rounds)
        return words.removeprefix("1 ") if words.count(" ") == 1 else words

    def unit_for(self, rounds: int) -> tuple[int, str]:
        """The size and name of the unit in which to chart a stretch of this length."""
        short = self.minute if rounds > 10 * self.minute else 1
        size = next((size for size in (self.day, self.hour) if rounds >= 3 * size), short)
        return size, self.nouns[size]

    def elapsed(self, rounds: int) -> str:
        """The time up to a change. What a check brings as the eighth day ends is there after `just over 8 days`."""
        is_just_over = rounds > 10 * self.minute and rounds % self.minute == 1
        return f"just over {self.duration(rounds - 1)}" if is_just_over else self.duration(rounds)

    def during(self, rounds: int) -> str:
        """The day, hour or round in which something happens: `on day 9`."""
        size, noun = (self.day, "day") if rounds > self.day else self.unit_for(rounds)
        return f"{'on' if size == self.day else 'in'} {noun} {max(1, -(-rounds // size))}"


class Time(Quantity):
    """In a game's record it takes that game's calendar. Anywhere else, ask the calendar for a `field`."""

    example = 'a time with its unit, such as "3 rounds" or "1.5 days"'
    calendar: Calendar

    def __init__(self, label: str, low: int = 0, high: int | None = None, *, hint: str = "") -> None:
        super().__init__(label, low, high or 0, unit="time", hint=hint)
        self.is_open_ended = high is None

    def on(self, calendar: Calendar) -> Self:
        field = copy(self)
        field.calendar, field.units = calendar, calendar.spellings
        field.high = calendar.longest if self.is_open_ended else self.high
        field.followers = {Fraction(calendar.hour): "minute", Fraction(calendar.minute): "second"}
        return field

    def in_record(self, record: Any, default: Any) -> tuple[Self, Any]:
        return self if hasattr(self, "calendar") else self.on(record.book.calendar), default

    @property
    def day(self) -> int:
        return self.calendar.day

    @property
    def steps(self) -> tuple[int, ...]:
        """Its units, from the smallest."""
        return 1, self.calendar.minute, self.calendar.hour, self.day

    def parse(self, raw: Any) -> int | None:
        return super().parse(f"{raw.total_seconds():f} seconds" if isinstance(raw, timedelta) else raw)

    def figures(self, raw: Any) -> str:
        """How often may also be said as `day`, `every night` or `weekly`."""
        text = super().figures(raw)
        if not re.search("every|interval", self.label.lower()):
            return text
        text = re.sub("^(?:every|each|once an?|1 an?|per) ", "", text).replace("night", "day")
        text = re.sub("ly$", "", text.replace("daily", "day"))
        return f"1 {text}" if text in self.calendar.nouns.values() else text

    def write(self, value: int | RolledTime) -> str:
        return self.calendar.duration(value)

    def grain(self, value: int) -> int:
        whole = (size for size in self.steps[:0:-1] if value >= size and not value % size)
        return next(whole, 1 if value else self.calendar.hour)


class TimeOrDice(Time):
    """How long something lasts: a time, or dice to roll for it when it takes hold."""

    example = 'a time with its unit, such as "3 rounds", "1.5 days" or "1d4 hours"'

    def __init__(self, label: str, *, hint: str = "") -> None:
        super().__init__(label, low=1, hint=hint)

    def read(self, raw: Any) -> Any:
        if not is_dice(raw):
            return super().read(raw)
        typed = re.fullmatch(r"(.*?) ?([a-z]*)\.?", self.figures(raw))
        assert typed
        dice, unit = read_dice(typed[1]), self.size_of(typed[2], raw)
        if unit < 1:
            raise InputError(f"{quoted(raw)} is finer than a round. Roll for rounds, or a longer unit.")
        if dice.lowest < 1 or dice.highest * unit > self.high:
            raise InputError(f"{quoted(raw)} could come to a time that is not allowed. Give {self.allowed()}.")
        return RolledTime(dice=dice, unit=int(unit), noun=self.calendar.nouns[int(unit)])
