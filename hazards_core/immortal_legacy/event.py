"""What every event of an ordeal has: when it happens, and to whom."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from typing import Annotated, Any, ClassVar, Self

from hazards_core.engine.clock import FOREVER, Timer
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.fields import Field, Flag, Names, Whole
from hazards_core.schema.names import listed
from hazards_core.schema.records import Record, Tagged, slots_of
from hazards_core.schema.wording import Wording

from .body import EVENT, Body, Table
from .book import BOOK, Rules
from .character import TIMING as TIMING
from .character import Character
from .quantities import UNITS, Duration, RolledTime
from .track import CONSCIOUS, status

MOST_REPEATS = 100_000
MOST_NESTING = 6
TOO_DEEP = f"Checks and hazards can lead to one another {MOST_NESTING} deep, and no further."
Place = tuple[int, ...]  # in the ordeal's list, and in each list within that. It settles the order in one instant
# Each round that passes lowers the first number of a carried place by this much. So what is carried keeps its order,
# and comes before all of a later plan.
PLACES = 2**16

EVENTS = Tagged("Event", "do", {})  # `ordeal` adds the book's, and `register` a designer's
INNER = EVENTS.less("who")  # those that follow a check, or make up a hazard


def bonus_field(label: str, hint: str = "") -> Whole:
    return Whole(label, -100, 100, hint=hint)


def dl_field(label: str = "DL", hint: str = "") -> Whole:
    return Whole(label, 0, 200, hint=hint)


def hidden(field: Field) -> Field:
    """For a key that play writes into files, and that no form shows."""
    field.hidden = True
    return field


def age_of(place: Place) -> int:
    """How long before this ordeal began the plan did that a place belongs to."""
    return -((place[0] + PLACES // 2) // PLACES)


ORDER = Whole("Order within one instant", -FOREVER // 2, FOREVER // 2)


class Event(Record):
    """A hazard or a treatment. A subclass names itself in `do`, adds its keys, and writes `happen`."""

    wording: ClassVar[Wording] = BOOK.wording
    do: ClassVar[str]

    at: Annotated[int, Duration("When")] = 0
    repeat: Annotated[int | None, Duration("Repeat every", low=1, hint="Blank: once")] = None
    times: Annotated[int | None, Whole("Times in all", 1, MOST_REPEATS, hint="Blank: to the end")] = None
    who: Annotated[tuple[str, ...], Names("Who", most=12, hint="Blank: everyone")] = ()
    unaided: Annotated[bool, Flag("Only if conscious")] = False
    # These two are for what remains of an event in a later ordeal.
    tie_break: Annotated[int | None, hidden(copy(ORDER))] = None
    turns_taken: Annotated[int, hidden(Whole("Turns already taken", 0, 10**9))] = 0

    def happen(self, body: Body, table: Table) -> Body:
        raise NotImplementedError

    @classmethod
    def main(cls) -> list[str]:
        return super().main() or ["at", *slots_of(cls, TIMING)]

    def take_turn(self, body: Body, table: Table) -> tuple[Body, bool]:
        """Let it happen once, and say whether its repeats go on."""
        if self.unaided and helpless(body, table, self):
            return body, True
        return self.happen(body, table), True

    def sequels(self) -> tuple["Event", ...]:
        """The events that it can set going."""
        return ()

    def linked(self, place: Place, hazards: Sequence[Any]) -> Self:
        """Ready to run: one that sets others going learns its place, and the events of any hazard that it names."""
        return self

    def within(self, left: int) -> Self:
        """As it is in a hazard that ends in `left` rounds, when any drain that it starts must stop."""
        return self

    def notation(self, rules: Rules) -> str:
        """Its part of a hazard's stat line."""
        has_stats = self.wording.entry(type(self), "stats")
        return f"{self.tell('timing')}{self.stat_line(rules)}" if has_stats else self.tell("notation")

    def validate(self) -> None:
        if self.repeat is None and self.times not in (None, 1):
            raise InputError('This needs "repeat" too, to say how often.', "times")

    def stat_line(self, rules: Rules) -> str:
        """As the book would print it, for an illness, a poison, a concoction or a symbiote."""
        return self.tell("stat_line")

    def begins(self) -> set[tuple[str, str]]:
        """The named things that it can bring about, such as `("illness", "flu")`."""
        return set()

    def needs(self) -> tuple[str, str, str] | None:
        """A named thing that some event must bring about, and the key that names it."""
        return None

    def befalls(self, member: Character, party: Iterable[Character]) -> bool:
        return not self.who or member.name in listed(self.who, [each.name for each in party])

    def occurrences(self, until: int) -> int:
        if self.at > until:
            return 0
        return 1 if self.repeat is None else min((until - self.at) // self.repeat + 1, self.times or FOREVER)

    @property
    def last(self) -> int:
        """The time after which it has no more turns."""
        return self.at + self.repeat * (self.times - 1) if self.repeat and self.times else FOREVER

    def turn(self, now: int) -> int:
        """How many turns it has had before the one that is due now."""
        return self.turns_taken + (now - self.at) // self.repeat if self.repeat else 0

    def after(self, turns: int) -> Self:
        """What is left of it after some turns."""
        at, times = self.at + turns * (self.repeat or 0), self.times and self.times - turns
        return replace(self, at=at, times=times, turns_taken=self.turns_taken + turns)

    def placed(self, place: Place) -> Place:
        """Its place, given where it is listed."""
        return place if self.tie_break is None else (self.tie_break,)

    def scheduled(self, place: int) -> "Happening":
        order = (EVENT, *self.placed((place,)))
        return Happening(first=self.at, every=self.repeat or 0, last=self.last, order=order, event=self)


def every_event(events: Iterable[Event]) -> Iterator[Event]:
    """Each event, and all that it can set going."""
    for event in events:
        yield event
        yield from every_event(event.sequels())


def how_long(time: int | RolledTime, table: Table, thing: Record | str) -> int:
    """A time in rounds. Dice for one are rolled as the thing takes hold."""
    if not isinstance(time, RolledTime):
        return time
    return table.amount(time.dice, "check.dice.lasts", unit=UNITS[time.unit], what=thing) * time.unit


def helpless(body: Body, table: Table, event: Event) -> bool:
    """Whether the character is past doing this for themselves."""
    if status(body, table.rules) == CONSCIOUS:
        return False
    table.note("hp.helpless", event=event)
    return True


class Happening(Timer):
    event: Event

    def run(self, body: Body, table: Table) -> Body:
        return self.event.take_turn(body, table)[0]
