"""The state of one character in an ordeal, and the things that run on it over time."""

from typing import Annotated, Any, ClassVar, NamedTuple, Self, TypeVar

from hazards_core.engine.clock import FOREVER, Agenda, Moment, Timer
from hazards_core.engine.table import BaseTable
from hazards_core.engine.values import Value, replace
from hazards_core.schema.names import same
from hazards_core.schema.records import Record, slots_of
from hazards_core.schema.wording import Wording

from .book import BOOK, Rules
from .character import RUNNING, Character
from .quantities import Duration, Lasting, RolledTime

Table = BaseTable[Rules, Character]
P = TypeVar("P", bound="Process")

# The order of things within one instant. The state is read between EVENT and DRAIN.
BLEEDING, FIRE, POISON, CONTINUAL, ILLNESS, EXPIRY, EVENT, DRAIN = range(8)


def begins_at(time: int) -> Moment:
    """Where a character's body takes up. Whatever was running has had this round's turn, and the events have not."""
    return Moment(time, False, (EVENT, -FOREVER))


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

    kinds: ClassVar[dict[str, type["Process"]]] = {}  # a designer's, by name. A cell that is run twice replaces one
    kept_in: ClassVar[str] = "processes"  # the body's field for its kind
    idle: ClassVar[bool] = False  # it only marks time, so it is no hurt, and leaves nothing unfinished

    source: Source | None = None
    was_carried: bool = False  # from another ordeal, so that its times are not those that it began with

    def __init_subclass__(cls) -> None:
        if not cls.__module__.startswith(f"{__package__}."):
            Process.kinds[cls.__name__] = cls

    def on_collapse(self, body: "Body", table: Table) -> "Body":
        """What becomes of it when the character falls unconscious."""
        return body

    def on_exertion(self, body: "Body", table: Table, cause: str) -> "Body":
        """What becomes of one of the `nights` when the character begins something tiring."""
        return body


class Due(Duration):
    """A key that holds the time left until `tick`.

    That is an attribute of the record, or else the next turn of a kind of process that hangs on the record's source.
    """

    def __init__(self, label: str, tick: str | type[Process] = "first", low: int = 1, hint: str = "") -> None:
        super().__init__(label, low=low, hint=hint)
        self.tick = tick


class Running(Record):
    """Something that goes on in a body. Its keys are what a character's `running` holds, with times counted from now.

    A subclass names itself in `do`. The rule that brings it about and a character who has it already both `start` it.
    """

    wording: ClassVar[Wording] = BOOK.wording
    do: ClassVar[str]

    def start(self, body: "Body", table: Table) -> "Body":
        raise NotImplementedError

    def current(self, body: "Body", clock: Agenda) -> Self:
        """With any count brought up to date. A step that changes nothing else leaves counts alone, so states merge."""
        return self

    def begins(self) -> set[tuple[str, str]]:
        return set()

    @classmethod
    def of(cls, record: Record, **changes: Any) -> Self:
        """One with the keys that it shares with another record, other than those that describe one exposure."""
        keys = slots_of(cls, RUNNING.without).keys() & slots_of(type(record)).keys()
        return cls(**{key: getattr(record, key) for key in keys} | changes)


class Body(Value):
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
    fainted: bool = False  # has been unconscious, whether or not it is now
    drains: tuple[Process, ...] = ()
    doses: tuple[Process, ...] = ()
    expiries: tuple[Process, ...] = ()
    nights: tuple[Process, ...] = ()  # the one under way, and the last that counted
    processes: tuple[Process, ...] = ()  # all the rest
    dead: bool = False
    cause: str = ""  # of death, or of whatever else has ended its story

    @property
    def finished(self) -> bool:
        return bool(self.cause) or self.dead

    @property
    def timers(self) -> tuple[Process, ...]:
        return self.drains + self.processes + self.doses + self.expiries + self.nights

    def holds(self, timer: Any) -> bool:
        return timer in getattr(self, timer.kept_in)

    def each(self, kind: type[P]) -> list[P]:
        return [process for process in getattr(self, kind.kept_in) if isinstance(process, kind)]

    def changing(self, process: Process, **changes: Any) -> "Body":
        return self.without(process).running(replace(process, **changes))

    def running(self, process: Process) -> "Body":
        return replace(self, **{process.kept_in: (*getattr(self, process.kept_in), process)})

    def without(self, process: Process) -> "Body":
        held = getattr(self, process.kept_in)
        others = [each for each in held if each != process]
        if len(others) == len(held):  # a constant still names the process that was carried over from it
            times = {"first": process.first, "last": process.last, "order": process.order, "was_carried": False}
            others = [each for each in held if not each.was_carried or replace(each, **times) != process]
        return replace(self, **{process.kept_in: tuple(others)})

    def turn(self, phase: int, now: int) -> tuple[int, int, int]:
        """The `order` for something that begins now: behind all of its phase that began earlier."""
        peers = self.drains if phase == DRAIN else self.doses if phase == POISON else self.processes
        taken = [timer.order[2] for timer in peers if timer.order[:2] == (phase, now)]
        return phase, now, max(taken) + 1 if taken else 0
