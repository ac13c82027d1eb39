"""How deadly an ordeal is for its party, and what would help. The game has no such scale: all of this is ours."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from hazards_core.engine.chance import Chance
from hazards_core.engine.notation import Dice
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.names import same
from hazards_core.schema.records import slots_of

from ..event import Event
from ..hazards.bleeding import Wound
from ..hazards.blows import Hurt, TakeMark, Tire
from ..hazards.drains import Relieve, Start, Stop
from ..hazards.falling import Fall
from ..hazards.own import named_in, used
from ..hazards.poison import Poison
from ..hazards.sleep import Nursed, Sleep
from ..quantities import DAY, duration
from . import Ordeal
from .outcome import OrdealOdds

# Each rating, with the chance that anyone dies from which it begins.
RATINGS = {"Safe": 0.0, "Risky": 0.01, "Dangerous": 0.1, "Deadly": 0.5}
KNOCK_OUT = 0.1
MOST_CHANGES = 24
# The keys that can be lowered, each with its name and by how much.
RANKS = {"level": ("level", 1), "severity": ("severity", 1), "dl": ("DL", 2)}
NUMBERS: dict[type[Event], dict[str, tuple[str, int]]] = {
    Wound: {"count": ("wounds", 1)},
    Tire: {"stages": ("stages", 1)},
    TakeMark: {"marks": ("marks", 1)},
}
HELP = ("stop", "extinguish", "staunch", "heal", "antidote", "cure", "operate", "expel")


def rating(odds: OrdealOdds) -> str:
    """An ordeal that may well knock someone out is not safe, even if it cannot kill."""
    peril = max(odds.dead, RATINGS["Risky"] if odds.ever_knocked_out >= KNOCK_OUT else 0)
    return [name for name, least in RATINGS.items() if peril >= least - 1e-12][-1]


def danger(odds: OrdealOdds) -> tuple[str, Any]:
    """What is most worth lessening, in words, and how to read its chance from an answer."""
    if odds.dead >= RATINGS["Risky"]:
        return "dies", lambda odds: odds.dead
    return "is knocked out", lambda odds: odds.ever_knocked_out


class Change(NamedTuple):
    words: str
    ordeal: Ordeal


def changes(ordeal: Ordeal) -> list[Change]:
    """Modest changes that a GM could make: half the time or the harm, one level less, help twice as soon."""
    tries: list[tuple[str, dict[str, Any]]] = [
        (f"Double the {key}", {key: 2 * shares}) for key, shares in ordeal.stock.items() if shares
    ]
    if ordeal.until > DAY and not any(isinstance(event, Nursed) for event in ordeal.events):
        tries.append(("Let them sleep every night", {"events": (*ordeal.events, Sleep(at=DAY, repeat=DAY))}))
    for place, event in enumerate(ordeal.events):
        if event.at <= ordeal.until:
            for words, events in _eased(event, ordeal):
                tries.append((words, {"events": (*ordeal.events[:place], *events, *ordeal.events[place + 1 :])}))
    met = used(named_in([event for event in ordeal.events if event.at <= ordeal.until]), ordeal.hazards)
    for place, hazard in enumerate(ordeal.hazards):
        for words, events in _eased_within(hazard.events) if hazard in met else ():
            hazards = (*ordeal.hazards[:place], replace(hazard, events=events), *ordeal.hazards[place + 1 :])
            tries.append((f"{words}, in “{hazard.name}”", {"hazards": hazards}))
    found = []
    for words, keys in tries[:MOST_CHANGES]:
        with suppress(InputError):
            found.append(Change(words, Ordeal.read(replace(ordeal, **keys).write())))
    return found


def _eased(event: Event, ordeal: Ordeal) -> Iterator[tuple[str, tuple[Event, ...]]]:
    name = f"“{event.words()}”" + (f" (after {duration(event.at)})" if event.at else "")

    def changed(words: str, **keys: Any) -> tuple[str, tuple[Event, ...]]:
        return words, (replace(event, **keys),)

    if isinstance(event, Start):
        ends = (each for each in ordeal.events if isinstance(each, Stop) and same(each.what, event.what))
        if (
            not event.lasts
            and not any(each.at >= event.at for each in ends)
            and (half := (ordeal.until - event.at) // 2)
        ):
            yield changed(f"End the {event.cause} after {duration(half)}", lasts=half)
    if isinstance(event, Relieve) and (event.repeat or 0) > 1:
        yield changed(f"Let them {event.words().lower()} twice as often", repeat=(event.repeat or 0) // 2)
    if event.do in HELP and (sooner := (_harm_before(event, ordeal) + event.at) // 2) < event.at:
        yield changed(f"Bring {name} forward to {duration(sooner) if sooner else 'the start'}", at=sooner)
    for words, milder in _milder(event, name):
        yield words, (milder,)


def _eased_within(events: tuple[Event, ...]) -> Iterator[tuple[str, tuple[Event, ...]]]:
    """The lines of a hazard, or what follows a check, with one of them made milder."""
    for place, event in enumerate(events):
        for words, milder in _milder(event, f"“{event.words()}”"):
            yield words, (*events[:place], milder, *events[place + 1 :])


def _milder(event: Event, name: str) -> Iterator[tuple[str, Event]]:
    """Changes to an event's own numbers, and to those of whatever it leads to."""
    key = "duration" if isinstance(event, Poison) else "lasts"
    if isinstance(time := getattr(event, key, None), int) and time > 1:
        yield f"Cut {name} to {duration(time // 2)}", replace(event, **{key: time // 2})
    if isinstance(event, Start) and event.what == "exposed" and not event.clothed:
        yield f"Let them dress for {name}", replace(event, clothed=True)
    if isinstance(event, Fall) and event.height > 1:
        yield f"Halve the height of {name}", replace(event, height=event.height // 2)
    if isinstance(event, Hurt) and isinstance(event.damage, Dice):
        with suppress(InputError):
            yield f"Halve {name}", replace(event, damage=slots_of(Hurt)["damage"].field.read(f"({event.damage})/2"))
    if isinstance(event, Hurt) and isinstance(event.damage, int) and event.damage > 1:
        yield f"Halve {name}", replace(event, damage=event.damage // 2)
    for key, (label, by) in NUMBERS.get(type(event), RANKS).items():
        if (value := getattr(event, key, None) or 0) > by:
            yield f"Take {by} off the {label} of {name}", replace(event, **{key: value - by})
    for key in ("on_failure", "on_success"):
        for words, events in _eased_within(getattr(event, key, None) or ()):
            yield words, replace(event, **{key: events})


def _harm_before(help: Event, ordeal: Ordeal) -> int:
    """When the thing that it is meant for came: the drain that it stops, or else the latest harm."""
    earlier = [
        each for each in ordeal.events if each.at <= help.at and each.do not in (*HELP, "sleep", "lie-down", "relieve")
    ]
    if isinstance(help, Stop):
        earlier = [each for each in earlier if isinstance(each, Start) and same(each.what, help.what)]
    return max((each.at for each in earlier), default=0)


def best(tried: list[tuple[Change, OrdealOdds]], odds: OrdealOdds) -> tuple[Change, Chance] | None:
    """The change that lessens the danger most, if any does by a tenth of a point, and the chance that it leaves."""
    _, chance_in = danger(odds)
    helpful = [(change, chance_in(its)) for change, its in tried if chance_in(its) < chance_in(odds) - 0.001]
    return min(helpful, key=lambda each: float(each[1]), default=None)
