"""The state of one character in an ordeal, and the things that run on it over time."""

from typing import Annotated, Any, ClassVar, NamedTuple

from hazards_core.engine.table import BaseTable
from hazards_core.schema.game_record import GameRecord
from hazards_core.schema.names import same
from hazards_core.schema.times import RolledTime, TimeOrDice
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
    drains: tuple[Process, ...] = ()
    doses: tuple[Process, ...] = ()
    expiries: tuple[Process, ...] = ()
    nights: tuple[Any, ...] = ()  # the one under way, and the last that counted

    @property
    def timers(self) -> tuple[Process, ...]:
        return self.drains + self.processes + self.doses + self.expiries + self.nights

    def peers(self, phase: int) -> tuple[Process, ...]:
        return self.drains if phase == DRAIN else self.doses if phase == POISON else self.processes
