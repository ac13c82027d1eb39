"""The modest changes that a GM could make to an ordeal of fifth edition."""

from collections.abc import Iterator
from typing import ClassVar

from hazards_core.engine.values import replace
from hazards_core.timeline.event import BaseEvent
from hazards_core.timeline.rating import Easing

from .book import CALENDAR
from .hardships import Start
from .harm import Rest, Sleep, Stabilise
from .injuries import Fall


class SrdEasing(Easing):
    help: ClassVar = ("stop", "extinguish", "stabilise", "heal")

    def added(self) -> Iterator[tuple[str, BaseEvent]]:
        has, until = {event.do for event in self.ordeal.events}, self.ordeal.until
        if until > CALENDAR.day and not has & {Rest.do, Sleep.do}:
            yield "Let them rest every night", Sleep(at=CALENDAR.day, repeat=CALENDAR.day)
        if 0 < until <= CALENDAR.hour and Stabilise.do not in has:
            yield "Have an ally give first aid each round", Stabilise(at=1, repeat=1)

    def halved(self, event: BaseEvent, name: str, key: str = "lasts") -> Iterator[tuple[str, BaseEvent]]:
        yield from super().halved(event, name, key)
        if isinstance(event, Start) and not event.lasts and (half := (self.ordeal.until - event.at) // 2) > 0:
            yield f"End the {event.cause} after {self.duration(half)}", replace(event, lasts=half)
        if isinstance(event, Fall) and event.height > 1:
            yield f"Halve the height of {name}", replace(event, height=event.height // 2)
