"""What a page offers to add to a timeline or a rule, in a reader's words, and the names that events can use."""

from collections.abc import Iterable, Sequence
from typing import Any

from hazards_core import InputError
from hazards_core.immortal_legacy import samples
from hazards_core.immortal_legacy.body import Table
from hazards_core.immortal_legacy.catalogue import BOOKS_EVENTS, EVENTS
from hazards_core.immortal_legacy.character import Character
from hazards_core.immortal_legacy.hazards.concoctions import CONCOCTIONS as KINDS_OF_CONCOCTION
from hazards_core.immortal_legacy.hazards.drains import RELIEFS, Relieve, Start, Stop, grace_of
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.ordeal.causes import causes_of_marks, ending_of
from hazards_core.immortal_legacy.quantities import duration
from hazards_core.immortal_legacy.shelf import Shelf
from hazards_core.schema.fields import Whole
from hazards_core.schema.names import among, capital
from hazards_core.schema.records import REQUIRED, slots_of
from hazards_core.timeline.book import TIMING
from hazards_core.timeline.event import BaseEvent
from hazards_core.timeline.hazard import BaseHazard, Meet
from hazards_core.timeline.shelf import name_of

from ..ui.raw_inputs import GONE

Items = dict[str, dict[str, Any]]  # each one's words, and the event that it adds
Menu = dict[str, dict[str, str]]  # in groups: each choice, and its words
OWN_DRAIN = {"do": "start", "what": "labor", "dl": 12, "interval": "1 hour", "grace": "4 hours"}
CONCOCTIONS = tuple(kind.do for kind in KINDS_OF_CONCOCTION)
TREATMENTS = ("extinguish", "staunch", "heal", "cure", "brew-cure", "treat", "operate", "expel")
MARCH, NIGHTS = "March ten hours a day", {"do": "sleep", "at": "1 day", "repeat": "1 day"}
NO_AIR = {"do": "start", "what": "suffocating", "lasts": "5 minutes"}
GASPS = 8  # the checks that a new spell without air runs to: enough to put the hardiest of our samples at risk
SHELVED, SAMPLE, CAUSE = "shelf: ", "sample: ", "cause: "
USUAL_IN_A_RULE: Items = {
    "A check": {"do": "check", "skill": "guard", "dl": 12},
    "Damage": {"do": "hurt", "damage": "1d6"},
    "A drain of your own": OWN_DRAIN | {"what": "strain", "step": 1, "skill": "stamina"},
}


def _blanks(kinds: Iterable[str]) -> Items:
    """A registered event has no starter, so each number that it needs begins at its lowest."""
    items = {}
    for do in kinds:
        needed = {
            key: slot.field for key, slot in slots_of(EVENTS.records[do], TIMING).items() if slot.default is REQUIRED
        }
        lowest = {key: field.write(field.low) for key, field in needed.items() if isinstance(field, Whole)}
        items[EVENTS.choice.options[do]] = {"do": do, **lowest, **EVENTS.records[do].starter()}
    return items


def _span(what: str, lasts: str, **keys: Any) -> dict[str, Any]:
    return {"do": "start", "what": what, "lasts": lasts, **keys}


def _groups() -> dict[str, Items]:
    """A spell of something is one event, which ends by itself. Nothing here starts a drain without saying so."""
    ours = (
        *samples.ILLNESSES.values(),
        *samples.POISONS.values(),
        *samples.CONCOCTIONS.values(),
        *samples.SYMBIOTES.values(),
    )
    listed = ("start", "stop", "relieve", "sleep", "lie-down", "get-up", "hazard", *TREATMENTS, *CONCOCTIONS)
    once = {"do": "relieve", "starts": False}
    return {
        "For a time": {
            "Hours of cold or heat": _span("exposed", "3 hours"),
            "Days without food": _span("starving", "5 days"),
            "Days without water": _span("dehydrated", "2 days"),
            "Days without sleep": _span("awake", "3 days"),
            "Time without air": NO_AIR,
            MARCH: _span("marching", "10 hours", repeat="1 day"),
            "A long jog": _span("jogging", "3 hours"),
            "A sprint": _span("sprinting", "2 minutes"),
            "A long ritual": _span("ritual", "8 hours"),
            "A heavy load to carry": _span("carrying", "1 hour"),
            "Other labor, with your own DL": OWN_DRAIN | {"lasts": "8 hours"},
        },
        "All at once": _blanks(kind.do for kind in BOOKS_EVENTS if kind.do not in listed),
        "Food, drink and sleep": {
            "A meal every day, from the rations": {"do": "relieve", "what": "starving", "repeat": "1 day"},
            "A drink every day, from the water": {"do": "relieve", "what": "dehydrated", "repeat": "1 day"},
            "Sleep every night": NIGHTS,
            "One meal": once | {"what": "starving"},
            "One drink": once | {"what": "dehydrated"},
            "One night's sleep": {"do": "sleep"},
            **_blanks(("lie-down", "get-up")),
        },
        "It ends for good": {
            "Warm up or cool down, in shelter": {"do": "stop", "what": "exposed"},
            "Food is plentiful again": {"do": "stop", "what": "starving"},
            "Water is plentiful again": {"do": "stop", "what": "dehydrated"},
            "Reach the air": {"do": "stop", "what": "suffocating"},
            "Stop marching, or other labor": {"do": "stop", "what": "marching"},
        },
        "A break, and then it goes on": {RELIEFS[what]: once | {"what": what} for what in ("exposed", "suffocating")},
        "Treatment": _blanks(TREATMENTS),
        "Concoctions": _blanks(CONCOCTIONS),
        "Our samples": {f"{each.heading()} ({each.do})": EVENTS.write(each) for each in ours},
    }


GROUPS = _groups()


def _registered() -> Items:
    return _blanks(do for do, kind in EVENTS.records.items() if kind not in BOOKS_EVENTS)


def for_a_timeline(shelved: Iterable[str], events: Iterable[BaseEvent] = (), party: Iterable[Character] = ()) -> Menu:
    """It offers an end to each cause of Death Marks that the linked `events` bring, or that the `party` have."""
    menu = {group: {words: words for words in items} for group, items in GROUPS.items()}
    menu["Our samples"] |= {SAMPLE + name: f"{each.heading()} (hazard)" for name, each in samples.HAZARDS.items()}
    own = {SHELVED + name: capital(name) for name in shelved} | {words: words for words in _registered()}
    ends = {CAUSE + cause: f"Its cause ends: {cause}" for cause in causes_of_marks(events, party)}
    return {group: items for group, items in ({"Death Marks": ends, "Your own": own} | menu).items() if items}


def for_a_rule(shelved: Iterable[str], events: Iterable[BaseEvent]) -> Menu:
    menu = for_a_timeline(shelved, events)
    del menu["All at once"]["Any check"], menu["All at once"]["Plain damage"]
    return {"The usual": {words: words for words in USUAL_IN_A_RULE}} | menu


def chosen(choice: str, shelf: Shelf, defined: Sequence[BaseHazard]) -> tuple[dict[str, Any], tuple[BaseHazard, ...]]:
    """The event for a choice from a menu, and the hazards that must then be defined. None of those is replaced."""
    items = {
        words: event for items in (*GROUPS.values(), USUAL_IN_A_RULE, _registered()) for words, event in items.items()
    }
    things = {SHELVED + name: thing for name, thing in shelf.things.items()}
    things |= {SAMPLE + name: hazard for name, hazard in samples.HAZARDS.items()}
    if choice in items:
        return dict(items[choice]), tuple(defined)
    if choice.startswith(CAUSE):
        return EVENTS.write(ending_of(choice.removeprefix(CAUSE))), tuple(defined)
    if choice not in things:
        raise InputError(GONE)
    if not isinstance(thing := things[choice], BaseHazard):
        return EVENTS.write(thing), tuple(defined)
    together, kept = Shelf(hazards=tuple(defined)).adding(thing, shelf.hazards)
    return EVENTS.write(Meet.in_game(shelf.book)(name=name_of(kept), lasts=thing.usually)), together.hazards


def names(ordeal: Ordeal, sort: str) -> list[str]:
    """The illnesses, symbiotes or causes of its own that an ordeal brings."""
    return sorted({name for kind, name in ordeal.begins() if kind == sort})


def long_enough(event: dict[str, Any], ordeal: Ordeal) -> dict[str, Any]:
    """A held breath costs nothing, so time without air starts out a little longer than the shortest of theirs."""
    if event != NO_AIR:
        return event
    numbers = ordeal.rules.suffocating
    held = min(grace_of("suffocating", numbers, False, Table(ordeal.rules, member)) for member in ordeal.members)
    return event | {"lasts": duration(held + GASPS * numbers.interval)}


def in_a_rule(event: dict[str, Any], is_inner: bool) -> dict[str, Any]:
    """A spell lasts as long as its hazard. That does not end what a check leads to, which keeps any usual length."""
    if event == NO_AIR or (event["do"] == "start" and not is_inner and "repeat" not in event):
        return {key: value for key, value in event.items() if key != "lasts"}
    return event


def aimed(event: dict[str, Any], ordeal: Ordeal) -> dict[str, Any]:
    """A treatment starts out aimed at something that the ordeal has, and an end halfway through what it ends."""
    if EVENTS.shape(event) not in BOOKS_EVENTS:
        return event
    new = EVENTS.read(event)
    need = new.needs()
    if need and need[0] != "cause" and (known := names(ordeal, need[0])) and not among(need[1], known):
        return event | {need[2]: known[0]}
    if isinstance(new, Stop | Relieve) and not new.repeat:
        for each in reversed(ordeal.linked_events()):
            brings_it = (isinstance(each, Start) and each.what == new.what) or among(new.cause, causes_of_marks([each]))
            if brings_it and each.at < ordeal.until:
                lasts = getattr(each, "lasts", None) or ordeal.until - each.at
                return event | {"at": duration(each.at + lasts // 2)}
    return long_enough(event, ordeal)
