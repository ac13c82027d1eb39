"""Hazards of a designer's own: named lists of events."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Self

from hazards_core.engine.notation import Dice
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.fields import Name, Text
from hazards_core.schema.game_record import GameRecord, PerGame
from hazards_core.schema.names import among, capital, same, uncapital, unknown
from hazards_core.schema.records import Many, Part, slots_of
from hazards_core.schema.times import Time

from .event import MOST_NESTING, TOO_DEEP, BaseEvent, Place, events_field, every_event
from .scheduled import set_going
from .state import Table

MOST_EVENTS = 200  # that one event may lead to, with every hazard that it names written out


class BaseHazard(GameRecord):
    """A hazard of your own. Each event's `at` counts from the hazard's start."""

    known_by_name: ClassVar[bool] = True

    name: Annotated[str, Name("Name")]
    about: Annotated[str, Text("About it", longest=400)] = ""
    usually: Annotated[int | None, Time("It usually lasts", low=1, hint="Blank: as long as its events")] = None
    events: Annotated[tuple[BaseEvent, ...], events_field("Events", 50)] = ()

    def rule(self) -> str:
        """As a rule would say it, and then how to read any dice that are not simply added up."""
        values = (getattr(event, key) for event in every_event(self.events) for key in slots_of(type(event)))
        dice = dict.fromkeys(each for each in values if isinstance(each, Dice) and each.directions)
        directions = (f"For {each}, {uncapital(each.directions)}" for each in dice)
        return " ".join([*(capital(event.tell("rule")) for event in self.events), *directions])

    def stat_line(self, rules: Any) -> str:
        return f"{self.heading()}: {'; '.join(event.notation(rules) for event in self.events) or 'nothing yet'}"

    def names(self) -> list[str]:
        """The other hazards that it runs."""
        return named_in(self.events)


def hazards_field(book: Any) -> Many:
    return Many("Hazards of your own", Part("Hazard", BaseHazard.in_game(book)), most=100)


HAZARDS = PerGame(hazards_field)


class Meet(BaseEvent):
    """The character meets a hazard. `events` are that hazard's, once this is `linked`."""

    do: ClassVar[str] = "hazard"

    name: Annotated[str, Name("Hazard")]
    lasts: Annotated[int | None, Time("Lasts", low=1, hint="Blank: until its events end")] = None
    place: Place = ()
    events: tuple[BaseEvent, ...] = ()

    def children(self) -> tuple[BaseEvent, ...]:
        return self.events

    def linked(self, place: Place, hazards: Sequence[BaseHazard]) -> Self:
        place, events = self.placed(place), enumerate(find(self.name, hazards).events)
        return replace(self, place=place, events=tuple(each.linked((*place, at), hazards) for at, each in events))

    def within(self, left: int) -> Self:
        return replace(self, lasts=min(self.lasts or left, left))

    def happen(self, body: Any, table: Table) -> Any:
        table.note("own.hazard", name=self.name, lasts=self.lasts)
        for number, event in enumerate(self.events):
            body = set_going(body, table, event, (*self.place, number), self.lasts)
        return body


def met_in(event: BaseEvent) -> tuple[BaseHazard, ...]:
    """The hazards that an event was `linked` to."""
    meetings = {each.name: each.events for each in every_event([event]) if isinstance(each, Meet)}
    return tuple(BaseHazard.in_game(event.book)(name=name, events=events) for name, events in meetings.items())


def find(name: str, hazards: Sequence[BaseHazard]) -> BaseHazard:
    for hazard in hazards:
        if same(hazard.name, name):
            return hazard
    if not hazards:
        raise InputError(f"No hazard is called “{name}”. Define it among the hazards of your own.")
    raise unknown("hazard", name, [hazard.name for hazard in hazards])


def named_in(events: Sequence[BaseEvent]) -> list[str]:
    return [event.name for event in every_event(events) if isinstance(event, Meet)]


def used(names: Sequence[str], hazards: Sequence[BaseHazard]) -> tuple[BaseHazard, ...]:
    """The hazards of these names, and all that those run in turn."""
    found: list[BaseHazard] = []
    pending = list(names)
    while pending:
        if (hazard := find(pending.pop(0), hazards)) not in found:
            found.append(hazard)
            pending += hazard.names()
    return tuple(found)


def validate_hazards(hazards: Sequence[BaseHazard], events: Sequence[BaseEvent] = ()) -> None:
    """Refuse names that clash or match nothing, a hazard that leads to itself, and too much nesting."""
    for number, hazard in enumerate(hazards, 1):
        if among(hazard.name, [each.name for each in hazards[: number - 1]]):
            raise InputError("Two hazards have this name. Change one.", f"hazards.{number}.name")
    lists = [(f"hazards.{number}.events", each.events, (each.name,)) for number, each in enumerate(hazards, 1)]
    for path, listed, inside in [*lists, ("events", events, ())]:
        for number, event in enumerate(listed, 1):
            try:
                for count, _ in enumerate(_written_out(event, hazards, inside, 0)):
                    if count == MOST_EVENTS:
                        raise InputError(f"This leads to more than {MOST_EVENTS} events. Cut some.")
            except InputError as error:
                raise error.under(f"{path}.{number}") from None


def _written_out(
    event: BaseEvent, hazards: Sequence[BaseHazard], inside: tuple[str, ...], depth: int
) -> Iterator[BaseEvent]:
    yield event
    children = event.children()
    if isinstance(event, Meet):
        if among(event.name, inside):
            raise InputError(f"“{event.name}” would lead to itself, and never end. To make it recur, use “repeat”.")
        inside, children = (*inside, event.name), find(event.name, hazards).events
    if children and depth == MOST_NESTING:
        raise InputError(TOO_DEEP)
    for each in children:
        yield from _written_out(each, hazards, inside, depth + 1)


def renaming(events: Iterable[BaseEvent], names: Mapping[str, str]) -> tuple[BaseEvent, ...]:
    """Events in which each hazard is met by its new name."""

    def renamed(event: BaseEvent) -> BaseEvent:
        if isinstance(event, Meet):
            return replace(event, name=next(new for old, new in names.items() if same(old, event.name)))
        return event.with_children(lambda children, _: renaming(children, names))

    return tuple(map(renamed, events))
