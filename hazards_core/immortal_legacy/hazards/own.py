"""Hazards of a designer's own: named lists of events."""

from collections.abc import Iterator, Sequence
from typing import Annotated, ClassVar, Self

from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.fields import Name, Text
from hazards_core.schema.names import among, capital, same, unknown
from hazards_core.schema.records import Many, Part, Record
from hazards_core.schema.wording import Wording

from ..body import Body, Table
from ..book import BOOK, Rules
from ..event import INNER, MOST_NESTING, PLACES, TOO_DEEP, Event, Place, age_of, every_event
from ..quantities import Duration
from ..sequels import Sequel, sequel, set_going

MOST_EVENTS = 200  # that one event may lead to, with every hazard that it names written out


class Hazard(Record):
    """A hazard of your own. Each event's `at` counts from the hazard's start.

    >>> dodge = {"do": "check", "skill": "guard", "dl": 12, "repeat": "1 round"}
    >>> Hazard.read({"name": "acid", "events": [dodge | {"on_failure": [{"do": "hurt", "damage": "2d6"}]}]}).rule()
    'Every round, roll Guard against DL 12. On a failure, take 2d6 damage.'
    """

    wording: ClassVar[Wording] = BOOK.wording
    known_by_name: ClassVar[bool] = True

    name: Annotated[str, Name("Name")]
    about: Annotated[str, Text("About it", longest=400)] = ""
    usually: Annotated[int | None, Duration("It usually lasts", low=1, hint="Blank: as long as its events")] = None
    events: Annotated[tuple[Event, ...], Many("Events", INNER, most=50)] = ()

    def rule(self) -> str:
        """As a rule would say it."""
        return " ".join(capital(event.tell("rule")) for event in self.events)

    def stat_line(self, rules: Rules) -> str:
        return f"{self.heading()}: {'; '.join(event.notation(rules) for event in self.events) or 'nothing yet'}"

    def names(self) -> list[str]:
        """The other hazards that it runs."""
        return named_in(self.events)


HAZARDS = Many("Hazards of your own", Part("Hazard", Hazard), most=100)


class Meet(Event):
    """The character meets a hazard. `events` are that hazard's, once this is `linked`."""

    do: ClassVar[str] = "hazard"

    name: Annotated[str, Name("Hazard")]
    lasts: Annotated[int | None, Duration("Lasts", low=1, hint="Blank: until its events end")] = None
    place: Place = ()
    events: tuple[Event, ...] = ()

    def sequels(self) -> tuple[Event, ...]:
        return self.events

    def linked(self, place: Place, hazards: Sequence[Hazard]) -> Self:
        place, events = self.placed(place), enumerate(find(self.name, hazards).events)
        return replace(self, place=place, events=tuple(each.linked((*place, at), hazards) for at, each in events))

    def within(self, left: int) -> Self:
        return replace(self, lasts=min(self.lasts or left, left))

    def happen(self, body: Body, table: Table) -> Body:
        table.note("own.hazard", name=self.name, lasts=self.lasts)
        for number, event in enumerate(self.events):
            body = set_going(body, table, event, (*self.place, number), self.lasts)
        return body


class ToCome(Sequel):
    """A sequel away from its ordeal, which therefore has with it the hazards that it names."""

    hazards: Annotated[tuple[Hazard, ...], HAZARDS] = ()

    def validate(self) -> None:
        validate_hazards(self.hazards, [self.event])

    def begins(self) -> set[tuple[str, str]]:
        return {thing for event in every_event([self.event.linked((), self.hazards)]) for thing in event.begins()}

    def start(self, body: Body, table: Table) -> Body:
        plan, *within = self.place or (-1, len(body.processes), -1, 0)  # typed in: before the ordeal's own events
        order = (plan + table.now * PLACES if age_of((plan,)) >= table.now > 0 else plan, *within)
        return body.running(sequel(self.event.linked(order[:-2] or order, self.hazards), table.now, self.ends, order))


def met_in(event: Event) -> tuple[Hazard, ...]:
    """The hazards that an event was `linked` to."""
    meetings = {each.name: each.events for each in every_event([event]) if isinstance(each, Meet)}
    return tuple(Hazard(name=name, events=events) for name, events in meetings.items())


def find(name: str, hazards: Sequence[Hazard]) -> Hazard:
    for hazard in hazards:
        if same(hazard.name, name):
            return hazard
    if not hazards:
        raise InputError(f"No hazard is called “{name}”. Define it among the hazards of your own.")
    raise unknown("hazard", name, [hazard.name for hazard in hazards])


def named_in(events: Sequence[Event]) -> list[str]:
    return [event.name for event in every_event(events) if isinstance(event, Meet)]


def used(names: Sequence[str], hazards: Sequence[Hazard]) -> tuple[Hazard, ...]:
    """The hazards of these names, and all that those run in turn."""
    found: list[Hazard] = []
    pending = list(names)
    while pending:
        if (hazard := find(pending.pop(0), hazards)) not in found:
            found.append(hazard)
            pending += hazard.names()
    return tuple(found)


def validate_hazards(hazards: Sequence[Hazard], events: Sequence[Event] = ()) -> None:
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


def _written_out(event: Event, hazards: Sequence[Hazard], inside: tuple[str, ...], depth: int) -> Iterator[Event]:
    yield event
    sequels = event.sequels()
    if isinstance(event, Meet):
        if among(event.name, inside):
            raise InputError(f"“{event.name}” would lead to itself, and never end. To make it recur, use “repeat”.")
        inside, sequels = (*inside, event.name), find(event.name, hazards).events
    if sequels and depth == MOST_NESTING:
        raise InputError(TOO_DEEP)
    for each in sequels:
        yield from _written_out(each, hazards, inside, depth + 1)
