"""Immortal Legacy's menu of events, in a reader's words."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, ClassVar

from hazards_core.files import example
from hazards_core.immortal_legacy import samples
from hazards_core.immortal_legacy.body import Table
from hazards_core.immortal_legacy.catalogue import BOOKS_EVENTS
from hazards_core.immortal_legacy.hazards.concoctions import CONCOCTIONS as KINDS_OF_CONCOCTION
from hazards_core.immortal_legacy.hazards.drains import RELIEFS, Relieve, Start, Stop, grace_of
from hazards_core.immortal_legacy.ordeal.causes import causes_of_marks, ending_of
from hazards_core.immortal_legacy.quantities import duration
from hazards_core.schema.names import among
from hazards_core.timeline.event import BaseEvent, every_event
from hazards_core.timeline.hazard import BaseHazard
from hazards_core.timeline.ordeal import BaseOrdeal
from hazards_core.timeline.shelf import BaseShelf

from ..timeline.event_menu import SAMPLES, EventMenu, Items, Keys, Menu

OWN_DRAIN = {"do": "start", "what": "labor", "dl": 12, "interval": "1 hour", "grace": "4 hours"}
CONCOCTIONS = tuple(kind.do for kind in KINDS_OF_CONCOCTION)
TREATMENTS = ("extinguish", "staunch", "heal", "cure", "brew-cure", "treat", "operate", "expel")
MARCH, NIGHTS = "March ten hours a day", {"do": "sleep", "at": "1 day", "repeat": "1 day"}
NO_AIR = {"do": "start", "what": "suffocating", "lasts": "5 minutes"}
GASPS = 8  # the checks that a new spell without air runs to: enough to put the hardiest of our samples at risk
CAUSE = "cause: "
LAST_MEAL, HUNGRY_DAYS = "One meal left", 12
MEAL = {"name": "Eat", "most": 1, "events": [{"do": "relieve", "what": "starving", "starts": False}]}
USUAL_IN_A_RULE: Items = {
    "A check": {"do": "check", "skill": "guard", "dl": 12},
    "Damage": {"do": "hurt", "damage": "1d6"},
    "A drain of your own": OWN_DRAIN | {"what": "strain", "step": 1, "skill": "stamina"},
}


@cache
def _stairs() -> Any:
    return example("jump-or-take-the-stairs")


def _span(what: str, lasts: str, **keys: Any) -> dict[str, Any]:
    return {"do": "start", "what": what, "lasts": lasts, **keys}


def _goes_hungry(ordeal: BaseOrdeal) -> bool:
    things = (*every_event(ordeal.linked_events()), *(each for who in ordeal.members for each in who.running))
    return any(getattr(each, "what", "") == "starving" for each in things)


class LegacyMenu(EventMenu):
    samples: ClassVar = samples.HAZARDS

    def groups(self) -> dict[str, Items]:
        """A spell of something is one event, which ends by itself. Nothing here starts a drain without saying so."""
        ours = (
            *samples.ILLNESSES.values(),
            *samples.POISONS.values(),
            *samples.CONCOCTIONS.values(),
            *samples.SYMBIOTES.values(),
        )
        listed = (
            "choose",
            "start",
            "stop",
            "relieve",
            "sleep",
            "lie-down",
            "get-up",
            "hazard",
            *TREATMENTS,
            *CONCOCTIONS,
        )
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
            "All at once": self.blanks(kind.do for kind in BOOKS_EVENTS if kind.do not in listed),
            "Choices": {
                **self.blanks(["choose"]),
                LAST_MEAL: {"do": "choose", "at": "1 day", "repeat": "1 day", "options": [MEAL, {"name": "Wait"}]},
                _stairs().title: self.events.write(_stairs().events[-1]),
            },
            "Food, drink and sleep": {
                "A meal every day, from the rations": {"do": "relieve", "what": "starving", "repeat": "1 day"},
                "A drink every day, from the water": {"do": "relieve", "what": "dehydrated", "repeat": "1 day"},
                "Sleep every night": NIGHTS,
                "One meal": once | {"what": "starving"},
                "One drink": once | {"what": "dehydrated"},
                "One night's sleep": {"do": "sleep"},
                **self.blanks(("lie-down", "get-up")),
            },
            "It ends for good": {
                "Warm up or cool down, in shelter": {"do": "stop", "what": "exposed"},
                "Food is plentiful again": {"do": "stop", "what": "starving"},
                "Water is plentiful again": {"do": "stop", "what": "dehydrated"},
                "Reach the air": {"do": "stop", "what": "suffocating"},
                "Stop marching, or other labor": {"do": "stop", "what": "marching"},
            },
            "A break, and then it goes on": {
                RELIEFS[what]: once | {"what": what} for what in ("exposed", "suffocating")
            },
            "Treatment": self.blanks(TREATMENTS),
            "Concoctions": self.blanks(CONCOCTIONS),
            SAMPLES: {f"{each.heading()} ({each.do})": self.events.write(each) for each in ours},
        }

    def usual_in_a_rule(self) -> Items:
        return USUAL_IN_A_RULE

    def for_a_timeline(
        self, shelved: Iterable[str], events: Iterable[BaseEvent] = (), party: Iterable[Any] = ()
    ) -> Menu:
        """It offers an end to each cause of Death Marks that the `events` bring, or that the `party` have."""
        ends = {CAUSE + cause: f"Its cause ends: {cause}" for cause in causes_of_marks(events, party)}
        return ({"Death Marks": ends} if ends else {}) | super().for_a_timeline(shelved)

    def chosen(
        self, choice: str, shelf: BaseShelf, defined: Sequence[BaseHazard]
    ) -> tuple[Keys, tuple[BaseHazard, ...]]:
        if choice.startswith(CAUSE):
            return self.events.write(ending_of(choice.removeprefix(CAUSE))), tuple(defined)
        return super().chosen(choice, shelf, defined)

    def in_an_ordeal(self, choice: str, event: Keys, ordeal: BaseOrdeal) -> tuple[list[Keys], str]:
        if event == NIGHTS and self.events.read(event) in ordeal.events:
            return [], "They sleep every night already."
        if choice == MARCH and not any(each.do == "sleep" for each in ordeal.events):
            return [dict(NIGHTS), event], "They sleep every night, too. Remove that for a march with no rest."
        if choice == LAST_MEAL and not _goes_hungry(ordeal):
            hunger = _span("starving", f"{HUNGRY_DAYS} days")
            return [hunger, event], "They go without food, too. Otherwise there would be nothing to choose."
        return super().in_an_ordeal(choice, event, ordeal)

    def in_a_rule(self, choice: str, event: Keys, trial: BaseOrdeal, is_inner: bool) -> Keys:
        """A spell lasts as long as its hazard. That does not end what a check leads to, which keeps its length."""
        if event == NO_AIR or (event["do"] == "start" and not is_inner and "repeat" not in event):
            return {key: value for key, value in event.items() if key != "lasts"}
        if choice.startswith(CAUSE) and not is_inner:  # at the start, it would end nothing
            return self.aimed(event, trial)
        if choice == LAST_MEAL:  # one that can be kept for ever would leave the trial with no end
            return event | {"times": HUNGRY_DAYS}
        return event

    def long_enough(self, event: Keys, ordeal: BaseOrdeal) -> Keys:
        """A held breath costs nothing, so time without air starts out a little longer than the shortest of theirs."""
        if event != NO_AIR:
            return event
        numbers = ordeal.rules.suffocating
        held = min(grace_of("suffocating", numbers, False, Table(ordeal.rules, member)) for member in ordeal.members)
        return event | {"lasts": duration(held + GASPS * numbers.interval)}

    def aimed(self, event: Keys, ordeal: BaseOrdeal) -> Keys:
        """An end starts out halfway through what it ends."""
        if self.events.shape(event) not in (Stop, Relieve):
            return super().aimed(event, ordeal)
        new = self.events.read(event)
        for each in () if new.repeat else reversed(ordeal.linked_events()):
            brings_it = (isinstance(each, Start) and each.what == new.what) or among(new.cause, causes_of_marks([each]))
            if brings_it and each.at < ordeal.until:
                lasts = getattr(each, "lasts", None) or ordeal.until - each.at
                return event | {"at": duration(each.at + lasts // 2)}
        return event
