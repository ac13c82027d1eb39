"""Rations and water that a party shares, and which run out."""

from collections.abc import Iterator, Mapping, Sequence
from heapq import merge
from itertools import islice, repeat
from typing import ClassVar, NamedTuple

from hazards_core.engine.clock import Timer
from hazards_core.engine.values import replace
from hazards_core.schema.fields import Whole

from ..body import Body, Table
from ..event import Event, Happening
from ..hazards.drain_records import DrainEvent
from ..hazards.drains import Relieve, Start

# The key of each stock, by the drain that it keeps off.
STOCKS = {"starving": "rations", "dehydrated": "water"}
SHARES = Whole("Shares", 0, 100_000)


class GoWithout(DrainEvent):
    """The first meal or drink for which nothing is left."""

    do: ClassVar[str] = "go-without"

    def happen(self, body: Body, table: Table) -> Body:
        table.note("stock.shared", food=self.what == "starving")
        return Start(what=self.what).happen(body, table)


def draws_on(event: Event) -> str | None:
    return STOCKS.get(event.what) if isinstance(event, Relieve) else None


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
            if draws_on(timer.event) == key
        ]
        turns = (zip(_turns(scripts[meal[2]][meal[3]], until), repeat(meal)) for meal in meals)
        last_served = {meal: time for time, meal in islice(merge(*turns), max(0, shares))}
        for meal in meals:
            script, place = scripts[meal[2]], meal[3]
            timer = script[place]
            served = last_served.get(meal, timer.first - 1)
            if (missed := next((time for time in _turns(timer, until) if time > served), None)) is not None:
                assert isinstance(timer.event, Relieve)
                script[place] = replace(timer, last=served)
                script.append(Happening(first=missed, order=timer.order, event=GoWithout(what=timer.event.what)))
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
    for what, key in STOCKS.items():
        missed = [(timer.first, member) for member, timer in timers if timer.event == GoWithout(what=what)]
        if missed:
            time = min(missed)[0]
            served = {
                member for member, timer in timers if draws_on(timer.event) == key and time in _turns(timer, until)
            }
            if unserved := sorted({member for when, member in missed if when == time} - served) if served else []:
                yield Shortage(time, key, sorted(served), unserved)


def drawn(script: Sequence[Timer], key: str, until: int) -> int:
    """How much of a stock a script takes."""
    return sum(
        len(_turns(timer, until)) for timer in script if isinstance(timer, Happening) and draws_on(timer.event) == key
    )
