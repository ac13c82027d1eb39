"""Stocks that a party shares, such as rations and water, and which run out."""

from collections.abc import Iterator, Mapping, Sequence
from heapq import merge
from itertools import islice, repeat
from typing import NamedTuple

from hazards_core.engine.clock import Timer
from hazards_core.engine.values import replace
from hazards_core.schema.fields import Whole

from .event import Happening

SHARES = Whole("Shares", 0, 100_000)


def stock_field(label: str) -> Whole:
    return Whole(label, SHARES.low, SHARES.high, hint="Blank: plenty")


class Unserved(Happening):
    """The first turn for which nothing is left of a stock."""

    stock: str


def _turns(timer: Happening, until: int) -> range:
    return range(timer.first, min(timer.last, until) + 1, timer.every or until + 1)


def rationed(
    scripts: Sequence[list[Happening]], left: Mapping[str, int], until: int, served_last: Sequence[tuple[str, ...]]
) -> list[list[Happening]]:
    """Each member's script, with no more meals and drinks than the stock allows. The earliest come first."""
    scripts = [list(script) for script in scripts]
    for key, shares in left.items():
        meals = [
            (key in served_last[member], timer.order, member, place)
            for member, script in enumerate(scripts)
            for place, timer in enumerate(script)
            if timer.event.stock == key
        ]
        turns = (zip(_turns(scripts[meal[2]][meal[3]], until), repeat(meal)) for meal in meals)
        last_served = {meal: time for time, meal in islice(merge(*turns), max(0, shares))}
        for meal in meals:
            script, place = scripts[meal[2]], meal[3]
            timer = script[place]
            served = last_served.get(meal, timer.first - 1)
            if (missed := next((time for time in _turns(timer, until) if time > served), None)) is not None:
                script[place] = replace(timer, last=served)
                script.append(Unserved(first=missed, order=timer.order, event=timer.event.unserved(), stock=key))
    return scripts


class Shortage(NamedTuple):
    """A meal or a drink that will not go round. Those who are `served` and `unserved` are places in the party."""

    time: int
    key: str
    served: list[int]
    unserved: list[int]


def shortages(scripts: Sequence[Sequence[Timer]], until: int) -> Iterator[Shortage]:
    """Those in scripts that have been `rationed`."""
    timers = [(member, each) for member, script in enumerate(scripts) for each in script if isinstance(each, Happening)]
    lacking = [(member, timer) for member, timer in timers if isinstance(timer, Unserved)]
    for key in dict.fromkeys(timer.stock for _, timer in lacking):
        missed = [(timer.first, member) for member, timer in lacking if timer.stock == key]
        time = min(missed)[0]
        served = {member for member, timer in timers if timer.event.stock == key and time in _turns(timer, until)}
        if unserved := sorted({member for when, member in missed if when == time} - served) if served else []:
            yield Shortage(time, key, sorted(served), unserved)


def drawn(script: Sequence[Timer], key: str, until: int) -> int:
    """How much of a stock a script takes."""
    return sum(
        len(_turns(timer, until)) for timer in script if isinstance(timer, Happening) and timer.event.stock == key
    )
