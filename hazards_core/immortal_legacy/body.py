"""The state of one character in an ordeal, and the things that run on it over time."""

from typing import Annotated, Any, ClassVar, NamedTuple

from hazards_core.engine.clock import Timer
from hazards_core.engine.table import BaseTable
from hazards_core.engine.values import Value, replace
from hazards_core.schema.names import same
from hazards_core.schema.records import Record
from hazards_core.schema.wording import Wording

from .book import BOOK, Rules
from .character import Character
from .quantities import Lasting, RolledTime

Table = BaseTable[Rules, Character]

# The order of things within one instant. The state is read between EVENT and DRAIN.
BLEEDING, FIRE, POISON, CONTINUAL, ILLNESS, EXPIRY, EVENT, DRAIN = range(8)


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


class Effect(Record):
    """A subclass names itself in `effect`, and overrides only what it changes."""

    wording: ClassVar[Wording] = BOOK.wording
    effect: ClassVar[str]

    lasts: Annotated[int | RolledTime | None, Lasting("Lasts", hint="Blank: as long as its source")] = None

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


class Process(Timer):
    """A timer that belongs to one body."""

    kept_in: ClassVar[str] = "processes"  # the body's field for its kind
    idle: ClassVar[bool] = False  # it only marks time, so it is no hurt, and leaves nothing unfinished

    source: Source | None = None

    def on_collapse(self, body: "Body", table: Table) -> "Body":
        """What becomes of it when the character falls unconscious."""
        return body

    def on_exertion(self, body: "Body", table: Table, cause: str) -> "Body":
        """What becomes of it when the character begins something tiring."""
        return body


class Affliction(Value):
    """Something that a body has, and which keeps a state of its own, as an illness does."""

    name: str


class Body(Value):
    hp: int
    tiring: int = 0
    marks: tuple[Mark, ...] = ()  # sorted, so that equal bodies merge
    wounds: int = 0  # HP lost to bleeding each round
    flames: int | None = None  # the fire's rate, while there is one
    bouts: tuple[Affliction, ...] = ()
    effects: tuple[Active, ...] = ()
    paused: tuple[tuple[str, int], ...] = ()  # checks already made, for drains whose DL resumes
    mp_lost: int = 0
    fate: int = 0
    fainted: bool = False  # has been unconscious, whether or not it is now
    drains: tuple[Process, ...] = ()
    doses: tuple[Process, ...] = ()
    expiries: tuple[Process, ...] = ()
    processes: tuple[Process, ...] = ()  # all the rest
    dead: bool = False
    cause: str = ""  # of death, or of whatever else has ended its story

    @property
    def finished(self) -> bool:
        return bool(self.cause) or self.dead

    @property
    def timers(self) -> tuple[Process, ...]:
        return self.drains + self.processes + self.doses + self.expiries

    def holds(self, timer: Any) -> bool:
        return timer in getattr(self, timer.kept_in)

    def running(self, process: Process) -> "Body":
        return replace(self, **{process.kept_in: (*getattr(self, process.kept_in), process)})

    def without(self, process: Process) -> "Body":
        others = [each for each in getattr(self, process.kept_in) if each != process]
        return replace(self, **{process.kept_in: tuple(others)})

    def turn(self, phase: int, now: int) -> tuple[int, int, int]:
        """The `order` for something that begins now: behind all of its phase that began earlier."""
        peers = self.drains if phase == DRAIN else self.doses if phase == POISON else self.processes
        taken = [timer.order[2] for timer in peers if timer.order[:2] == (phase, now)]
        return phase, now, max(taken) + 1 if taken else 0
