"""The state of one character in an ordeal, and the things that run on it over time."""

from collections.abc import Callable
from typing import Any, ClassVar, Self, TypeVar

from hazards_core.engine.clock import FOREVER, Agenda, Moment, Timer
from hazards_core.engine.table import BaseTable
from hazards_core.engine.values import Value, replace
from hazards_core.schema.game_record import GameRecord
from hazards_core.schema.records import Record, slots_of
from hazards_core.schema.times import Time

Table = BaseTable[Any, Any]
CONSCIOUS, UNCONSCIOUS, DEAD = "conscious", "unconscious", "dead"
EVENT = 6  # the phase of an instant in which its events happen. A game's processes take those before it, or after
IN_ROUNDS = "In a game's code a time is a number of rounds. Write BOOK.calendar.hour, or 10 * BOOK.calendar.minute."


def is_ours(thing: Any) -> bool:
    """Whether a class or a function is the workbook's, as against a designer's."""
    return str(thing.__module__).startswith("hazards_core.")


def begins_at(time: int) -> Moment:
    """Where a character's body takes up. Whatever was running has had this round's turn, and the events have not."""
    return Moment(time, False, (EVENT, -FOREVER))


class Process(Timer):
    """A timer that belongs to one body."""

    kinds: ClassVar[dict[str, type["Process"]]] = {}  # a designer's, by name. A cell that is run twice replaces one
    kept_in: ClassVar[str] = "processes"  # the body's field for its kind
    idle: ClassVar[bool] = False  # it only marks time, so it is no hurt, and leaves nothing unfinished
    is_designers: ClassVar[bool] = False
    source: Any = None  # what it hangs on, if anything
    was_carried: bool = False  # from another ordeal, so that its times are not those that it began with

    def __init_subclass__(cls) -> None:
        cls.is_designers = not is_ours(cls)
        if cls.is_designers:
            Process.kinds[cls.__name__] = cls

    def runner(self) -> Callable[[Any, Any], Any]:
        return self._refereed if self.is_designers else self.run

    def _refereed(self, body: Any, table: Table) -> Any:
        referee = table.character.book.mechanics.referee
        return referee.turn(self, self.run, body, table) if referee else self.run(body, table)

    def on_collapse(self, body: Any, table: Table) -> Any:
        """What becomes of it when the character falls unconscious."""
        return body


P = TypeVar("P", bound=Process)


class BaseBody(Value):
    """A game's subclass adds its HP, or whatever else says how someone is."""

    processes: tuple[Process, ...] = ()
    fainted: bool = False  # has been unconscious, whether or not it is now. The rule that knocks someone out sets it
    dead: bool = False
    cause: str = ""  # of death, or of whatever else has ended its story

    @property
    def finished(self) -> bool:
        return bool(self.cause) or self.dead

    @property
    def timers(self) -> tuple[Process, ...]:
        return self.processes

    def holds(self, timer: Any) -> bool:
        return timer in getattr(self, timer.kept_in)

    def running(self, process: Process) -> Self:
        return replace(self, **{process.kept_in: (*getattr(self, process.kept_in), process)})

    def without(self, process: Process) -> Self:
        held = getattr(self, process.kept_in)
        others = [each for each in held if each != process]
        if len(others) == len(held):  # a constant still names the process that was carried over from it
            times = {"first": process.first, "last": process.last, "order": process.order, "was_carried": False}
            others = [each for each in held if not each.was_carried or replace(each, **times) != process]
        return replace(self, **{process.kept_in: tuple(others)})

    def starting(self, kind: type[Process], now: int, every: int, lasts: int | None = None, **fields: Any) -> Self:
        """With a process that has a turn at the end of `every` so many rounds from now, for as long as it `lasts`."""
        if isinstance(every, str) or isinstance(lasts, str):
            raise TypeError(f"`starting` is given a time in words. {IN_ROUNDS}")
        last = FOREVER if lasts is None else now + lasts
        return self.running(kind(first=now + every, every=every, last=last, order=self.turn(0, now), **fields))

    def stopping(self, kind: type[Process]) -> Self:
        return replace(self, processes=tuple(each for each in self.processes if not isinstance(each, kind)))

    def killed(self, cause: str) -> Self:
        return replace(self, dead=True, cause=cause, processes=())

    def each(self, kind: type[P]) -> list[P]:
        return [process for process in getattr(self, kind.kept_in) if isinstance(process, kind)]

    def changing(self, process: Process, **changes: Any) -> Self:
        return self.without(process).running(replace(process, **changes))

    def peers(self, phase: int) -> tuple[Process, ...]:
        """The field that holds the processes of a phase."""
        return self.processes

    def turn(self, phase: int, now: int) -> tuple[int, int, int]:
        """The `order` for something that begins now: behind all of its phase that began earlier."""
        taken = [timer.order[2] for timer in self.peers(phase) if timer.order[:2] == (phase, now)]
        return phase, now, max(taken) + 1 if taken else 0


B = TypeVar("B", bound=BaseBody)


def still_running(body: BaseBody, time: int) -> list[Process]:
    """What will go on acting on a body after a time."""
    return [timer for timer in body.timers if timer.last > time and timer.first < FOREVER and not timer.idle]


class Due(Time):
    """A key that holds the time left until `tick`.

    That is an attribute of the record, or else the next turn of a kind of process that hangs on the record's source.
    """

    def __init__(self, label: str, tick: str | type[Process] = "first", low: int = 1, hint: str = "") -> None:
        super().__init__(label, low=low, hint=hint)
        self.tick = tick

    def carried(self, thing: Any, body: BaseBody, clock: Agenda) -> int | None:
        if isinstance(self.tick, str):
            return self.until(clock.turn_of(thing) if self.tick == "first" else getattr(thing, self.tick), clock)
        parts = (each for each in body.processes if isinstance(each, self.tick) and each.source == thing.source)
        return self.until(next(map(clock.turn_of, parts), None), clock)

    def until(self, tick: int | None, clock: Agenda) -> int | None:
        """A turn that is waiting on its roll just now comes as soon as it can."""
        return None if tick is None or tick >= FOREVER else min(self.high, max(self.low, tick - clock.now))


class BaseRunning(GameRecord):
    """Something that goes on in a body. Its keys are what a character's `running` holds, with times counted from now.

    A subclass names itself in `do`. The rule that brings it about and a character who has it already both `start` it.
    """

    do: ClassVar[str]

    def start(self, body: Any, table: Table) -> Any:
        raise NotImplementedError

    def current(self, body: Any, clock: Agenda) -> Self:
        """With any count brought up to date. A step that changes nothing else leaves counts alone, so states merge."""
        return self

    def carried(self, body: Any, clock: Agenda) -> "BaseRunning":
        """Its keys alone, on a clock that starts now. A field with a `carried` method works out its own."""
        thing, kind = self.current(body, clock), self.book.running.records[self.do]
        keys = {
            key: field.carried(thing, body, clock) if hasattr(field, "carried") else getattr(thing, key)
            for key, (field, _) in slots_of(kind, self.book.exposure).items()
        }
        return kind(**keys)  # type: ignore[no-any-return]

    def as_typed(self) -> list[Any]:
        """What it says, in a form that is the same whether it was typed in or written by play."""
        return [self]

    def begins(self) -> set[tuple[str, str]]:
        return set()

    @classmethod
    def of(cls, record: Record, **changes: Any) -> Self:
        """One with the keys that it shares with another record, other than those that describe one exposure."""
        keys = slots_of(cls, cls.book.exposure).keys() & slots_of(type(record)).keys()
        return cls(**{key: getattr(record, key) for key in keys} | changes)
