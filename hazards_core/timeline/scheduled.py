"""Events that other events set going: at once, after a delay, or again and again."""

from typing import Any

from hazards_core.engine.clock import FOREVER
from hazards_core.engine.values import replace

from .event import BaseEvent, Happening, Place, age_of
from .state import EVENT, B, Process, Table

LAST = 10**12  # of the places within one. A browser's numbers can hold it


class Scheduled(Process):
    """An event that is still to come for this body alone. `end` is that of the hazard that it belongs to."""

    event: BaseEvent
    end: int = FOREVER

    def run(self, body: Any, table: Table) -> Any:
        body, goes_on = _take_turn(body, table, self.event, self.end)
        is_last = not self.every or (self.last < FOREVER and table.now + self.every > self.last)
        return body if goes_on and not is_last else body.without(self)


def scheduled(event: BaseEvent, now: int, lasts: int | None, order: Place) -> Scheduled:
    """The turns of an event whose `at` counts from now, before `lasts` is up."""
    event, end = replace(event, at=now + event.at), FOREVER if lasts is None else now + lasts
    last = event.last if lasts is None else min(event.last, end - 1)
    return Scheduled(first=event.at, every=event.repeat or 0, last=last, order=(EVENT, *order), event=event, end=end)


class Launch(Happening):
    """For an ordeal's event whose repeats can stop early, and so are each body's own."""

    def run(self, body: Any, table: Table) -> Any:
        return set_going(body, table, replace(self.event, at=0), self.order[1:])


def _take_turn(body: Any, table: Table, event: BaseEvent, end: int) -> tuple[Any, bool]:
    return (event if end == FOREVER else event.within(end - table.now)).take_turn(body, table)


def set_going(body: B, table: Table, event: BaseEvent, place: Place, lasts: int | None = None) -> B:
    """Begin an event whose `at` counts from now. With `lasts`, only its turns before that time is up happen."""
    if body.dead or (lasts is not None and event.at >= lasts):
        return body
    if not event.at and not event.repeat:
        body, _ = (event if lasts is None else event.within(lasts)).take_turn(body, table)
        return body
    # Two that one event sets going keep the order in which they began, on the clock of the plan that they come from.
    timer = scheduled(event, table.now, lasts, (*place, table.now + age_of(place)))
    if not event.at:
        body, goes_on = _take_turn(body, table, timer.event, timer.end)
        timer = replace(timer, first=timer.first + timer.every)
        if body.dead or not goes_on or timer.first > timer.last:
            return body
    turn = max((each.order[-1] + 1 for each in body.processes if each.order[:-1] == timer.order), default=0)
    return body.running(replace(timer, order=(*timer.order, turn)))


def end_spell(body: B, table: Table, end: BaseEvent, place: Place) -> B:
    """Set going the end of what an event has begun. It comes just before that event's place, so spares a repeat."""
    *outer, own = place or (0,)
    return set_going(body, table, end, (*outer, own - 1, LAST))
