"""What every event of an ordeal has: when it happens, and to whom."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from hazards_core.engine.clock import FOREVER, Timer
from hazards_core.errors import InputError
from hazards_core.schema.fields import Flag, Names, Whole
from hazards_core.schema.names import listed
from hazards_core.schema.records import Record
from hazards_core.schema.wording import Wording

from .body import EVENT, Body, Table
from .book import BOOK, Rules
from .character import Character
from .quantities import UNITS, Duration, RolledTime
from .track import CONSCIOUS, status

MOST_REPEATS = 100_000
TIMING = ("at", "repeat", "times", "who", "unaided")


def bonus_field(label: str, hint: str = "") -> Whole:
    return Whole(label, -100, 100, hint=hint)


def dl_field(label: str = "DL", hint: str = "") -> Whole:
    return Whole(label, 0, 200, hint=hint)


class Event(Record):
    """A hazard or a treatment. A subclass names itself in `do`, adds its keys, and writes `happen`."""

    wording: ClassVar[Wording] = BOOK.wording
    do: ClassVar[str]

    at: Annotated[int, Duration("When")] = 0
    repeat: Annotated[int | None, Duration("Repeat every", low=1, hint="Blank: once")] = None
    times: Annotated[int | None, Whole("Times in all", 1, MOST_REPEATS, hint="Blank: to the end")] = None
    who: Annotated[tuple[str, ...], Names("Who", most=12, hint="Blank: everyone")] = ()
    unaided: Annotated[bool, Flag("Only if conscious")] = False

    def happen(self, body: Body, table: Table) -> Body:
        raise NotImplementedError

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

    def scheduled(self, place: int) -> "Happening":
        last = self.at + self.repeat * (self.times - 1) if self.repeat and self.times else FOREVER
        return Happening(first=self.at, every=self.repeat or 0, last=last, order=(EVENT, place), event=self)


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
        if self.event.unaided and helpless(body, table, self.event):
            return body
        return self.event.happen(body, table)
