"""What every event of an ordeal has: when it happens, and to whom."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from typing import Annotated, Any, ClassVar, Self

from hazards_core.engine.clock import FOREVER, Timer
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.fields import Field, Flag, Names, Whole, hidden
from hazards_core.schema.game_record import GameRecord, PerGame
from hazards_core.schema.names import listed, uncapital, unknown
from hazards_core.schema.records import REQUIRED, Many, slots_of
from hazards_core.schema.times import Time

from .book import TIMING
from .character import BaseCharacter
from .state import CONSCIOUS, EVENT, Table, is_ours

MOST_REPEATS = 100_000
MOST_NESTING = 6
TOO_DEEP = f"Checks, choices and hazards can lead to one another {MOST_NESTING} deep, and no further."

Events = tuple["BaseEvent", ...]
Place = tuple[int, ...]  # in the ordeal's list, and in each list within that. It settles the order in one instant
# Each round that passes lowers the first number of a carried place by this much. So what is carried keeps its order,
# and comes before all of a later plan.
PLACES = 2**16
ORDER = Whole("Order within one instant", -FOREVER // 2, FOREVER // 2)


def events_field(label: str, most: int) -> PerGame:
    """For a list of events inside a hazard or another event."""
    return PerGame(lambda book: Many(label, book.inner_events, most=most))


def age_of(place: Place) -> int:
    """How long before this ordeal began the plan did that a place belongs to."""
    return -((place[0] + PLACES // 2) // PLACES)


class BaseEvent(GameRecord):
    """A hazard or a treatment. A subclass names itself in `do`, adds its keys, and writes `happen`."""

    do: ClassVar[str]
    branches: ClassVar[tuple[str, ...]] = ()  # the keys that list events for it to set going
    is_spell: ClassVar[bool] = False  # it starts something that goes on for its key `lasts`
    named_by: ClassVar[str] = "name"  # the key that names one on a shelf

    at: Annotated[int, Time("When")] = 0
    repeat: Annotated[int | None, Time("Repeat every", low=1, hint="Blank: once")] = None
    times: Annotated[int | None, Whole("Times in all", 1, MOST_REPEATS, hint="Blank: to the end")] = None
    who: Annotated[tuple[str, ...], Names("Who", most=12, hint="Blank: everyone")] = ()
    unaided: Annotated[bool, Flag("Only if conscious")] = False
    # These two are for what remains of an event in a later ordeal.
    tie_break: Annotated[int | None, hidden(copy(ORDER))] = None
    turns_taken: Annotated[int, hidden(Whole("Turns already taken", 0, 10**9))] = 0

    def happen(self, body: Any, table: Table) -> Any:
        raise NotImplementedError

    def take_turn(self, body: Any, table: Table) -> tuple[Any, bool]:
        """Let it happen once, and say whether its repeats go on."""
        if self.unaided and self.is_beyond(body, table):
            return body, True
        referee = self.book.mechanics.referee
        return referee.turn(self, self.happen, body, table) if referee else self.happen(body, table), True

    def is_beyond(self, body: Any, table: Table) -> bool:
        """Whether the character is past doing this for themselves."""
        if self.book.mechanics.status(body, table.rules) == CONSCIOUS:
            return False
        table.note("hp.helpless", event=self)
        return True

    def validate(self) -> None:
        if self.repeat is None and self.times not in (None, 1):
            raise InputError('This needs "repeat" too, to say how often.', "times")
        if self.is_spell and self.repeat and (getattr(self, "lasts", None) or 0) > self.repeat:
            raise InputError("It would still be going when it next starts. Shorten it, or repeat less often.", "lasts")
        if self.depth > MOST_NESTING:
            raise InputError(TOO_DEEP)

    # In forms and rules

    @classmethod
    def main(cls) -> list[str]:
        return super().main() or ["at", *slots_of(cls, TIMING)]

    @classmethod
    def plain_keys(cls) -> dict[str, Field]:
        """The keys that a designer's event is told by, where its book has no words for it."""
        slots = {} if is_ours(cls) else slots_of(cls, (*TIMING, *cls.branches))
        return {key: field for key, (field, _) in slots.items() if not field.hidden}

    def words(self) -> str:
        if words := self.tell("words"):
            return words
        keys = ((field, getattr(self, key)) for key, field in self.plain_keys().items())
        said = ", ".join(f"{uncapital(field.label)} {field.show(value)}" for field, value in keys if value is not None)
        return f"{self.heading()} ({said})" if said else self.heading()

    @classmethod
    def plain_blanks(cls) -> str:
        """Its line in the workshop, from the same keys. Blank if it has none."""
        keys = {key: field for key, field in cls.plain_keys().items() if not (cls.is_spell and key == "lasts")}
        said = ", ".join(f"{uncapital(field.label)} [{key}]" for key, field in keys.items())
        return f"{cls.do}: {said}" if said else cls.do if cls.plain_keys() else ""

    @classmethod
    def blank(cls) -> dict[str, Any]:
        """The keys of a new one. Any number that it needs, and has no `starter` for, is at its lowest."""
        needed = {key: field for key, (field, default) in slots_of(cls).items() if default is REQUIRED}
        lowest = {key: field.write(field.low) for key, field in needed.items() if isinstance(field, Whole)}
        return {"do": cls.do, **lowest, **cls.starter()}

    def notation(self, rules: Any) -> str:
        """Its part of a hazard's stat line."""
        has_stats = self.wording.entry(type(self), "stats")
        return f"{self.tell('timing')}{self.stat_line(rules)}" if has_stats else self.tell("notation")

    def stat_line(self, rules: Any) -> str:
        """As the book would print it, for an affliction such as an illness or a poison."""
        return self.tell("stat_line")

    # Among other events

    def sequels(self) -> list[Events]:
        """Each list of events that it holds, in the order in which `with_children` numbers them."""
        return [getattr(self, key) or () for key in self.branches]

    def children(self) -> Events:
        """The events that it can set going."""
        return tuple(each for events in self.sequels() for each in events)

    @property
    def depth(self) -> int:
        return max((1 + each.depth for each in self.children()), default=0)

    def with_children(self, change: Callable[[Events, int], Events]) -> Self:
        """A copy with each of its `branches` changed. `change` is also given that branch's number."""
        if not self.branches:
            return self
        lists = ((number, key, getattr(self, key)) for number, key in enumerate(self.branches))
        return replace(self, **{key: change(events, number) for number, key, events in lists if events})

    def linked(self, place: Place, hazards: Sequence[Any]) -> Self:
        """Ready to run: one that sets others going learns its place, and the events of any hazard that it names."""
        if not hasattr(self, "place"):
            return self
        place = self.placed(place)
        return replace(self, place=place).with_children(
            lambda events, branch: tuple(each.linked((*place, branch, at), hazards) for at, each in enumerate(events))
        )

    def within(self, left: int) -> Self:
        """As it is in a hazard that ends in `left` rounds, when any spell that it starts must stop."""
        if self.is_spell:
            return replace(self, lasts=min(getattr(self, "lasts", None) or left, left))
        return self.with_children(
            lambda events, _: tuple(each.within(left - each.at) if each.at < left else each for each in events)
        )

    def begins(self) -> set[tuple[str, str]]:
        """The named things that it can bring about, such as `("illness", "flu")`."""
        return set()

    def needs(self) -> tuple[str, str, str] | None:
        """A named thing that some event must bring about: its sort, its name, and the key that names it."""
        return None

    def missing(self, sort: str, name: str, known: list[str]) -> InputError:
        """What to say if nothing brings the thing that it `needs`."""
        return unknown(sort, name, known) if known else InputError(f"No event brings any {sort}. Add one.")

    @property
    def stock(self) -> str | None:
        """The key of the party's stock that it takes a share of."""
        return None

    def unserved(self) -> "BaseEvent":
        """What happens in its place, the first time that its `stock` has run out."""
        raise NotImplementedError

    def befalls(self, member: BaseCharacter, party: Iterable[BaseCharacter]) -> bool:
        return not self.who or member.name in listed(self.who, [each.name for each in party])

    # Its turns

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

    def unplayed(self) -> Self:
        """Without the hidden keys that play gives to one that is still to come."""
        return replace(self, turns_taken=0)

    def placed(self, place: Place) -> Place:
        """Its place, given where it is listed."""
        return place if self.tie_break is None else (self.tie_break,)

    def scheduled(self, place: int) -> "Happening":
        order = (EVENT, *self.placed((place,)))
        return Happening(first=self.at, every=self.repeat or 0, last=self.last, order=order, event=self)


def every_event(events: Iterable[BaseEvent]) -> Iterator[BaseEvent]:
    """Each event, and all that it can set going."""
    for event in events:
        yield event
        yield from every_event(event.children())


def brought(events: Iterable[BaseEvent], party: Iterable[BaseCharacter]) -> set[tuple[str, str]]:
    """The named things that events can bring about, and those that a party has already."""
    return set().union(*(event.begins() for event in events), *(member.begins() for member in party))


class Happening(Timer):
    event: BaseEvent

    def run(self, body: Any, table: Table) -> Any:
        return self.event.take_turn(body, table)[0]
