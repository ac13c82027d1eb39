"""The modest changes that a GM could make to an ordeal of Immortal Legacy."""

from collections.abc import Iterator
from contextlib import suppress
from typing import ClassVar

from hazards_core.engine.notation import Dice
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.names import same
from hazards_core.schema.records import slots_of
from hazards_core.timeline.event import BaseEvent
from hazards_core.timeline.rating import Easing

from ..hazards.bleeding import Wound
from ..hazards.blows import Hurt, TakeMark, Tire
from ..hazards.drains import Relieve, Start, Stop
from ..hazards.falling import Fall
from ..hazards.poison import Poison
from ..hazards.sleep import Nursed, Sleep
from ..quantities import DAY, duration

RANKS = {"level": ("level", 1), "severity": ("severity", 1)}
NUMBERS: dict[type, dict[str, tuple[str, int]]] = {
    Wound: {"count": ("wounds", 1)},
    Tire: {"stages": ("stages", 1)},
    TakeMark: {"marks": ("marks", 1)},
}


class LegacyEasing(Easing):
    help: ClassVar = ("stop", "extinguish", "staunch", "heal", "antidote", "cure", "operate", "expel")

    def added(self) -> Iterator[tuple[str, BaseEvent]]:
        if self.ordeal.until > DAY and not any(isinstance(event, Nursed) for event in self.ordeal.events):
            yield "Let them sleep every night", Sleep(at=DAY, repeat=DAY)

    def retimed(self, event: BaseEvent, name: str) -> Iterator[tuple[str, BaseEvent]]:
        if isinstance(event, Start) and not event.lasts and (half := (self.ordeal.until - event.at) // 2):
            ends = (each for each in self.ordeal.events if isinstance(each, Stop) and same(each.what, event.what))
            if not any(each.at >= event.at for each in ends):
                yield f"End the {event.cause} after {duration(half)}", replace(event, lasts=half)
        if isinstance(event, Relieve) and event.repeat and event.repeat > 1:
            yield f"Let them {event.words().lower()} twice as often", replace(event, repeat=event.repeat // 2)
        yield from super().retimed(event, name)

    def harms(self, event: BaseEvent, help: BaseEvent) -> bool:
        if isinstance(help, Stop):
            return isinstance(event, Start) and same(event.what, help.what)
        return event.do not in (*self.help, "sleep", "lie-down", "relieve")

    def halved(self, event: BaseEvent, name: str, key: str = "lasts") -> Iterator[tuple[str, BaseEvent]]:
        yield from super().halved(event, name, "duration" if isinstance(event, Poison) else key)
        if isinstance(event, Start) and event.what == "exposed" and not event.clothed:
            yield f"Let them dress for {name}", replace(event, clothed=True)
        if isinstance(event, Fall) and event.height > 1:
            yield f"Halve the height of {name}", replace(event, height=event.height // 2)
        if isinstance(event, Hurt) and isinstance(event.damage, Dice):
            with suppress(InputError):
                yield f"Halve {name}", replace(event, damage=slots_of(Hurt)["damage"].field.read(f"({event.damage})/2"))
        if isinstance(event, Hurt) and isinstance(event.damage, int) and event.damage > 1:
            yield f"Halve {name}", replace(event, damage=event.damage // 2)

    def ranks(self, event: BaseEvent) -> dict[str, tuple[str, int]]:
        return NUMBERS.get(type(event), RANKS | super().ranks(event))
