"""How deadly an ordeal is for its party, and what would help. The games have no such scale: all of this is ours."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any, ClassVar, NamedTuple

from hazards_core.engine.chance import Chance
from hazards_core.engine.values import replace
from hazards_core.errors import InputError

from .choose import Choose
from .event import BaseEvent, Events
from .hazard import named_in, used
from .mechanics import mechanics_of
from .ordeal import BaseOrdeal
from .outcome import OrdealOdds

# Each rating, with the chance that anyone dies from which it begins.
RATINGS = {"Safe": 0.0, "Risky": 0.01, "Dangerous": 0.1, "Deadly": 0.5}
KNOCK_OUT = 0.1
MOST_CHANGES = 24


def rating(odds: OrdealOdds) -> str:
    """An ordeal that may well knock someone out is not safe, even if it cannot kill."""
    peril = max(odds.dead, RATINGS["Risky"] if odds.ever_knocked_out >= KNOCK_OUT else 0)
    return [name for name, least in RATINGS.items() if peril >= least - 1e-12][-1]


def danger(odds: OrdealOdds) -> tuple[str, Any]:
    """What is most worth lessening, in words, and how to read its chance from an answer."""
    if odds.dead >= RATINGS["Risky"]:
        return "dies", lambda odds: odds.at_worst(odds.dead)
    return "is knocked out", lambda odds: odds.ever_knocked_out


class Change(NamedTuple):
    words: str
    ordeal: BaseOrdeal


class Easing:
    """Modest changes that a GM could make: half the time, a lower target, help twice as soon. A game adds its own."""

    help: ClassVar[tuple[str, ...]] = ()  # the events that end a harm, by their `do`

    def __init__(self, ordeal: BaseOrdeal) -> None:
        self.ordeal, self.duration = ordeal, ordeal.book.calendar.duration

    def changes(self) -> list[Change]:
        found = []
        for words, keys in list(self._tries())[:MOST_CHANGES]:
            with suppress(InputError):
                found.append(Change(words, self.ordeal.read(replace(self.ordeal, **keys).write())))
        return found

    def _tries(self) -> Iterator[tuple[str, dict[str, Any]]]:
        ordeal = self.ordeal
        yield from ((f"Double the {key}", {key: 2 * shares}) for key, shares in ordeal.stock.items() if shares)
        yield from ((words, {"events": (*ordeal.events, event)}) for words, event in self.added())
        for place, event in enumerate(ordeal.events):
            name = f"“{event.words()}”" + (f" (after {self.duration(event.at)})" if event.at else "")
            for words, eased in (
                (*self.retimed(event, name), *self.milder(event, name)) if event.at <= ordeal.until else ()
            ):
                yield words, {"events": _with(ordeal.events, place, eased)}
        met = used(named_in([event for event in ordeal.events if event.at <= ordeal.until]), ordeal.hazards)
        for place, hazard in enumerate(ordeal.hazards):
            for words, events in self._one_milder(hazard.events) if hazard in met else ():
                yield (
                    f"{words}, in “{hazard.name}”",
                    {"hazards": _with(ordeal.hazards, place, replace(hazard, events=events))},
                )

    def added(self) -> Iterator[tuple[str, BaseEvent]]:
        """Events that would help, and that it lacks."""
        return iter(())

    def retimed(self, event: BaseEvent, name: str) -> Iterator[tuple[str, BaseEvent]]:
        """Changes to when one of the ordeal's own events happens, or ends."""
        if event.do in self.help and (sooner := (self.harm_before(event) + event.at) // 2) < event.at:
            yield (
                f"Bring {name} forward to {self.duration(sooner) if sooner else 'the start'}",
                replace(event, at=sooner),
            )

    def harm_before(self, help: BaseEvent) -> int:
        """When the thing that it is meant for came."""
        return max((each.at for each in self.ordeal.events if each.at <= help.at and self.harms(each, help)), default=0)

    def harms(self, event: BaseEvent, help: BaseEvent) -> bool:
        return event.do not in self.help

    def milder(self, event: BaseEvent, name: str) -> Iterator[tuple[str, BaseEvent]]:
        """Changes to an event's own numbers, and to those of whatever it leads to."""
        yield from self.halved(event, name)
        for key, (label, by) in self.ranks(event).items():
            if (value := getattr(event, key, None) or 0) > by:
                yield f"Take {by} off the {label} of {name}", replace(event, **{key: value - by})
        options = event.options if isinstance(event, Choose) and event.repeat else ()
        for number, option in enumerate(options):
            if option.most:
                doubled = _with(options, number, replace(option, most=2 * option.most))
                yield f"Allow “{option.name}” {2 * option.most} times", replace(event, options=doubled)
        for number, sequel in enumerate(event.sequels()):
            for words, events in self._one_milder(sequel):
                yield words, event.with_children(partial(_in_place_of, number, events))

    def halved(self, event: BaseEvent, name: str, key: str = "lasts") -> Iterator[tuple[str, BaseEvent]]:
        if isinstance(time := getattr(event, key, None), int) and time > 1:
            yield f"Cut {name} to {self.duration(time // 2)}", replace(event, **{key: time // 2})

    def ranks(self, event: BaseEvent) -> dict[str, tuple[str, int]]:
        """The keys that can be lowered, each with its name and by how much."""
        return {"dl": (mechanics_of(event).target, 2)}

    def _one_milder(self, events: Events) -> Iterator[tuple[str, Events]]:
        for place, event in enumerate(events):
            for words, milder in self.milder(event, f"“{event.words()}”"):
                yield words, _with(events, place, milder)


def _with(things: tuple[Any, ...], place: int, thing: Any) -> tuple[Any, ...]:
    return (*things[:place], thing, *things[place + 1 :])


def _in_place_of(wanted: int, new: Events, old: Events, number: int) -> Events:
    return new if number == wanted else old


def changes(ordeal: BaseOrdeal) -> list[Change]:
    easing: Easing = ordeal.book.mechanics.easing(ordeal)
    return easing.changes()


def best(tried: list[tuple[Change, OrdealOdds]], odds: OrdealOdds) -> tuple[Change, Chance] | None:
    """The change that lessens the danger most, if any does by a tenth of a point, and the chance that it leaves."""
    _, chance_in = danger(odds)
    helpful = [(change, chance_in(its)) for change, its in tried if chance_in(its) < chance_in(odds) - 0.001]
    return min(helpful, key=lambda each: float(each[1]), default=None)
