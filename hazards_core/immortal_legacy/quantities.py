"""Time in rounds and height in feet, as people type them."""

from fractions import Fraction

from ..engine.fields import Quantity, count

# Every stored time is a number of rounds, so this is the one number of the game that no house rule changes.
ROUND_SECONDS = 5
MINUTE = 60 // ROUND_SECONDS
HOUR = 60 * MINUTE
DAY = 24 * HOUR
YEAR = 365 * DAY
LONGEST = 2 * YEAR
HIGHEST = 100_000


def _spellings(sizes: dict[str, int | Fraction]) -> dict[str, Fraction]:
    return {spelling: Fraction(size) for names, size in sizes.items() for spelling in names.split("|")}


def duration(rounds: int) -> str:
    """`9 days`, `1 day 12 hours`, `58 rounds`."""
    if rounds < 5 * MINUTE and (rounds % MINUTE or not rounds):
        return count(rounds, "round")
    parts = []
    for size, noun in ((YEAR, "year"), (DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"), (1, "round")):
        if size != YEAR or not rounds % YEAR:
            whole, rounds = divmod(rounds, size)
            parts += [count(whole, noun)] if whole else []
    return " ".join(parts)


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


class Duration(Quantity):
    example = 'a time with its unit, such as "3 rounds" or "1.5 days"'
    units = _spellings(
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

    def __init__(self, label: str, low: int = 0, high: int = LONGEST, *, hint: str = "") -> None:
        super().__init__(label, low, high, unit="time", hint=hint)

    def write(self, value: int) -> str:
        return duration(value)

    def grain(self, value: int) -> int:
        return next((size for size in (DAY, HOUR, MINUTE) if value >= size and not value % size), 1 if value else HOUR)


class Height(Quantity):
    example = 'a height, such as "70 ft" or "21 m"'
    units = _spellings({"|ft|foot|feet|'|’|′": 1, "yd|yard": 3, "m|metre|meter": Fraction(10_000, 3_048)})

    def __init__(self, label: str, low: int = 0, high: int = HIGHEST, *, hint: str = "") -> None:
        super().__init__(label, low, high, unit="ft", step=5, hint=hint)

    def write(self, value: int) -> str:
        return f"{value} ft"
