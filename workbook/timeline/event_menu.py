"""What a page offers to add to a timeline or a rule, in a reader's words."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from typing import Any, ClassVar

from hazards_core.errors import InputError
from hazards_core.games import is_ours
from hazards_core.schema.names import among, capital
from hazards_core.timeline.check import BaseCheck
from hazards_core.timeline.event import BaseEvent
from hazards_core.timeline.game import TimelineGame
from hazards_core.timeline.hazard import BaseHazard
from hazards_core.timeline.ordeal import BaseOrdeal
from hazards_core.timeline.shelf import BaseShelf, name_of

from ..ui.raw_inputs import GONE

Keys = dict[str, Any]  # an event, as it is entered
Items = dict[str, Keys]  # each one's words, and the event that it adds
Menu = dict[str, dict[str, str]]  # in groups: each choice, and its words
SHELVED, SAMPLE, SAMPLES = "shelf: ", "sample: ", "Our samples"


def names(ordeal: BaseOrdeal, sort: str) -> list[str]:
    """The named things of one sort, such as illnesses, that an ordeal brings."""
    return sorted({name for kind, name in ordeal.begins() if kind == sort})


class EventMenu:
    """It lists each of a game's events as it is. A game's subclass can group them, and fit them to where they go."""

    samples: ClassVar[Mapping[str, BaseHazard]] = {}  # the workshop opens with the first

    def __init__(self, game: TimelineGame) -> None:
        self.game, self.events = game, game.book.events

    def blanks(self, kinds: Iterable[str]) -> Items:
        records: Mapping[str, Any] = self.events.records
        return {self.events.choice.options[do]: records[do].blank() for do in kinds}

    def groups(self) -> dict[str, Items]:
        own = set(self.game.own_events) - {self.game.meet}
        return {"Events": self.blanks(do for do, kind in self.events.records.items() if kind in own)}

    def usual_in_a_rule(self) -> Items:
        return {"A check": BaseCheck.in_game(self.game.book).blank()}

    def _registered(self) -> Items:
        return self.blanks(do for do, kind in self.events.records.items() if kind not in self.game.own_events)

    def for_a_timeline(
        self, shelved: Iterable[str], events: Iterable[BaseEvent] = (), party: Iterable[Any] = ()
    ) -> Menu:
        """A game may offer more for the linked `events` and the `party` that are there already."""
        menu = {group: {words: words for words in items} for group, items in self.groups().items()}
        samples = {SAMPLE + name: f"{each.heading()} (hazard)" for name, each in self.samples.items()}
        heading = SAMPLES if is_ours(self.game.book.game) else "Samples"
        menu[heading] = menu.get(heading, {}) | samples
        own = {SHELVED + name: capital(name) for name in shelved} | {words: words for words in self._registered()}
        return {group: items for group, items in ({"Your own": own} | menu).items() if items}

    def for_a_rule(self, shelved: Iterable[str], events: Iterable[BaseEvent]) -> Menu:
        """The usual lines come first, in place of the plain events of their kinds."""
        usual = self.usual_in_a_rule()
        twins = self.blanks(event["do"] for event in usual.values())
        rest = {
            group: {choice: words for choice, words in items.items() if choice not in twins}
            for group, items in self.for_a_timeline(shelved, events).items()
        }
        return {"The usual": {words: words for words in usual}} | rest

    def chosen(
        self, choice: str, shelf: BaseShelf, defined: Sequence[BaseHazard]
    ) -> tuple[Keys, tuple[BaseHazard, ...]]:
        """The event for a choice, and the hazards that must then be defined. None of those is replaced."""
        for items in (self._registered(), self.usual_in_a_rule(), *self.groups().values()):
            if choice in items:
                return deepcopy(items[choice]), tuple(defined)
        things = {SHELVED + name: thing for name, thing in shelf.things.items()}
        things |= {SAMPLE + name: hazard for name, hazard in self.samples.items()}
        if choice not in things:
            raise InputError(GONE)
        if not isinstance(thing := things[choice], BaseHazard):
            return self.events.write(thing), tuple(defined)
        together, kept = self.game.shelf(hazards=tuple(defined)).adding(thing, shelf.hazards)
        return self.events.write(self.game.meet(name=name_of(kept), lasts=thing.usually)), together.hazards

    # Fitting a chosen event to where it goes

    def in_an_ordeal(self, choice: str, event: Keys, ordeal: BaseOrdeal) -> tuple[list[Keys], str]:
        """The events to add, with the chosen one last, and anything to say of them."""
        return [self.aimed(event, ordeal)], ""

    def in_a_rule(self, choice: str, event: Keys, trial: BaseOrdeal, is_inner: bool) -> Keys:
        """`is_inner` if it follows a check or a choice."""
        return event

    def long_enough(self, event: Keys, ordeal: BaseOrdeal) -> Keys:
        """With a length that suits those whom it befalls."""
        return event

    def aimed(self, event: Keys, ordeal: BaseOrdeal) -> Keys:
        """A treatment starts out aimed at something that the ordeal has."""
        with suppress(InputError):  # a blank that must be filled in first
            need = self.events.read(event).needs()
            if need and (known := names(ordeal, need[0])) and not among(need[1], known):
                return event | {need[2]: known[0]}
        return self.long_enough(event, ordeal)
