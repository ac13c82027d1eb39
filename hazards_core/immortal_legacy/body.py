"""The state of one character in an ordeal, and the things that run on it over time."""

from typing import Annotated, Any, ClassVar, NamedTuple

from hazards_core.engine.table import BaseTable
from hazards_core.engine.values import summary_of
from hazards_core.schema.game_record import GameRecord
from hazards_core.schema.names import plain, same
from hazards_core.schema.times import RolledTime, TimeOrDice
from hazards_core.timeline.scheduled import Scheduled
from hazards_core.timeline.state import EVENT, BaseBody, BaseRunning
from hazards_core.timeline.state import Process as Process

from .book import BOOK, Rules
from .character import Character

Table = BaseTable[Rules, Character]

# The order of things within one instant. The state is read between its events and DRAIN.
BLEEDING, FIRE, POISON, CONTINUAL, ILLNESS, EXPIRY = range(EVENT)
DRAIN = EVENT + 1


class Mark(NamedTuple):
    """A Death Mark. It lingers, and so can be slept off, once its cause has ended."""

    cause: str
    illness: bool = False
    lingering: bool = False

    def is_like(self, other: "Mark") -> bool:
        return self[1:] == other[1:] and same(self.cause, other.cause)


class Source(NamedTuple):
    """What an effect hangs on: an illness, a symbiote, or one dose."""

    kind: str
    name: str
    since: int = 0
    copy: int = 0  # tells apart doses of one name that were taken in one instant


class Effect(GameRecord):
    """A subclass names itself in `effect`, and overrides only what it changes."""

    book: ClassVar = BOOK
    effect: ClassVar[str]

    lasts: Annotated[int | RolledTime | None, TimeOrDice("Lasts", hint="Blank: as long as its source")] = None

    def begins(self) -> set[tuple[str, str]]:
        return set()

    def begin(self, body: "Body", table: Table, active: "Active") -> "Body":
        return body

    def end(self, body: "Body", table: Table, active: "Active") -> "Body":
        return body

    def holds(self) -> int:
        """Stages of the track that it holds."""
        return 0

    def bonus(self, skill: str) -> int:
        return 0

    def eases(self, mark: Mark) -> bool:
        """Whether its `lifts_marks` can apply to this mark."""
        return False

    def lifts_marks(self) -> int:
        return 0

    def lifts_tiring(self) -> int:
        return 0


class Active(NamedTuple):
    """An effect in force. `copy` tells it from others just like it, which may end at other times."""

    source: Source
    effect: Effect
    copy: int


class Running(BaseRunning):
    book: ClassVar = BOOK


class Body(BaseBody):
    hp: int
    tiring: int = 0
    marks: tuple[Mark, ...] = ()  # sorted, so that equal bodies merge
    wounds: int = 0  # HP lost to bleeding each round
    flames: int | None = None  # the fire's rate, while there is one
    bouts: tuple[Any, ...] = ()  # of illness
    effects: tuple[Active, ...] = ()
    paused: tuple[Any, ...] = ()  # a `Respite` for each drain whose DL resumes
    mp_lost: int = 0
    fate: int = 0
    drains: tuple[Any, ...] = ()
    doses: tuple[Process, ...] = ()
    expiries: tuple[Process, ...] = ()
    nights: tuple[Any, ...] = ()  # the one under way, and the last that counted

    @property
    def timers(self) -> tuple[Process, ...]:
        return self.drains + self.processes + self.doses + self.expiries + self.nights

    # Rules ask these before the fields themselves, whose times and causes set many bodies apart.

    @summary_of("hp")
    def has_no_hp(self) -> bool:
        return self.hp == 0

    @summary_of("marks")
    def mark_count(self) -> int:
        return len(self.marks)

    @summary_of("marks")
    def mark_causes(self) -> frozenset[str]:
        """Those that still hold a mark, illness aside."""
        return frozenset([plain(mark.cause) for mark in self.marks if not (mark.lingering or mark.illness)])

    @summary_of("drains")
    def drain_names(self) -> frozenset[str]:
        return frozenset([plain(drain.what) for drain in self.drains])

    @summary_of("drains")
    def is_tiring(self) -> bool:
        """Whether any drain costs stages. Sleep and collapse can end no other."""
        return any(not drain.numbers.lethal for drain in self.drains)

    @summary_of("processes")
    def has_events_to_come(self) -> bool:
        return any(isinstance(process, Scheduled) for process in self.processes)

    def peers(self, phase: int) -> tuple[Process, ...]:
        return self.drains if phase == DRAIN else self.doses if phase == POISON else self.processes
