"""Time in rounds and height in feet, as people type them."""

import re
from fractions import Fraction
from typing import Any

from hazards_core.engine.notation import Dice
from hazards_core.engine.values import Value
from hazards_core.errors import InputError, quoted
from hazards_core.schema.dice_fields import is_dice, read_dice
from hazards_core.schema.fields import Length, Time, count, spellings

# Every stored time is a number of rounds, so this is the one number of the game that no house rule changes.
ROUND_SECONDS = 5
MINUTE = 60 // ROUND_SECONDS
HOUR = 60 * MINUTE
DAY = 24 * HOUR
YEAR = 365 * DAY
LONGEST = 2 * YEAR
HIGHEST = 100_000
UNITS = {1: "round", MINUTE: "minute", HOUR: "hour", DAY: "day", 7 * DAY: "week", 30 * DAY: "month", YEAR: "year"}


class RolledTime(Value):
    """Such as `1d4 rounds`. `unit` is in rounds."""

    dice: Dice
    unit: int

    def __str__(self) -> str:
        return f"{self.dice} {UNITS[self.unit]}s"


def longest(time: int | RolledTime) -> int:
    return time.dice.highest * time.unit if isinstance(time, RolledTime) else time


def duration(rounds: int | RolledTime) -> str:
    """`9 days`, `1 day 12 hours`, `58 rounds`."""
    if isinstance(rounds, RolledTime):
        return str(rounds)
    if rounds < 5 * MINUTE and (rounds % MINUTE or not rounds):
        return count(rounds, "round")
    parts = []
    for size, noun in ((YEAR, "year"), (DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"), (1, "round")):
        if size != YEAR or not rounds % YEAR:
            whole, rounds = divmod(rounds, size)
            parts += [count(whole, noun)] if whole else []
    return " ".join(parts)


def roughly(rounds: int) -> str:
    """For a clock that is read at a glance: `about 10 hours`, and not `9 hours 59 minutes 9 rounds`."""
    grain = HOUR if rounds > DAY else MINUTE if rounds > 10 * MINUTE else 1
    near = (rounds + grain // 2) // grain * grain
    return duration(near) if near == rounds else f"about {duration(near)}"


def each(rounds: int) -> str:
    """What follows `every`: `hour`, `12 hours`."""
    words = duration(rounds)
    return words.removeprefix("1 ") if words.count(" ") == 1 else words


def unit_for(rounds: int) -> tuple[int, str]:
    """The unit in which to chart a stretch of this length."""
    units = ((DAY, "day"), (HOUR, "hour"))
    return next(
        (unit for unit in units if rounds >= 3 * unit[0]), (MINUTE, "minute") if rounds > 10 * MINUTE else (1, "round")
    )


def elapsed(rounds: int) -> str:
    """The time up to a change. What a check brings as the eighth day ends is there after `just over 8 days`."""
    return f"just over {duration(rounds - 1)}" if rounds > 10 * MINUTE and rounds % MINUTE == 1 else duration(rounds)


def during(rounds: int) -> str:
    """The day, hour or round in which something happens: `on day 9`."""
    size, noun = (DAY, "day") if rounds > DAY else unit_for(rounds)
    return f"{'on' if size == DAY else 'in'} {noun} {max(1, -(-rounds // size))}"


class Duration(Time):
    steps = (1, MINUTE, HOUR, DAY)
    day = DAY
    example = 'a time with its unit, such as "3 rounds" or "1.5 days"'
    units = spellings(
        {
            "s|sec|second": Fraction(1, ROUND_SECONDS),
            "r|rd|rnd|round": 1,
            "m|min|minute": MINUTE,
            "h|hr|hour": HOUR,
            "d|day": DAY,
            "w|wk|week": 7 * DAY,
            "mo|month": 30 * DAY,
            "y|yr|year": YEAR,
        }
    )

    followers = {Fraction(HOUR): "minute", Fraction(MINUTE): "second"}  # noqa: RUF012  (never changed)

    def __init__(self, label: str, low: int = 0, high: int = LONGEST, *, hint: str = "") -> None:
        super().__init__(label, low, high, unit="time", hint=hint)

    def figures(self, raw: Any) -> str:
        """How often may also be said as `day`, `every night` or `weekly`."""
        text = super().figures(raw)
        if not re.search("every|interval", self.label.lower()):
            return text
        text = re.sub("^(?:every|each|once an?|1 an?|per) ", "", text).replace("night", "day")
        text = re.sub("ly$", "", text.replace("daily", "day"))
        return f"1 {text}" if text in UNITS.values() else text

    def write(self, value: int | RolledTime) -> str:
        return duration(value)

    def chart_unit(self, longest: int) -> tuple[int, str]:
        return unit_for(longest)

    def elapsed(self, value: int) -> str:
        return elapsed(value)

    def grain(self, value: int) -> int:
        return next((size for size in (DAY, HOUR, MINUTE) if value >= size and not value % size), 1 if value else HOUR)


class Lasting(Duration):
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
        return RolledTime(dice=dice, unit=int(unit))


class Height(Length):
    example = 'a height, such as "70 ft" or "20 m"'

    def __init__(self, label: str, low: int = 0, high: int = HIGHEST, *, hint: str = "") -> None:
        super().__init__(label, low, high, hint=hint)

    def write(self, value: int) -> str:
        return f"{value} ft"
