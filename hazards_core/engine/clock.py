"""Timers, and the agenda that runs them in order while jumping over idle time."""

from collections.abc import Callable, Hashable, Iterable
from heapq import heappop, heappush
from itertools import count
from typing import Any, ClassVar, NamedTuple, Protocol, TypeVar

from .values import Value

FOREVER = 2**62


class Timer(Value):
    """A step that falls due at `first`, and then each `every` ticks (if not 0) up to `last`.

    Within one tick, timers run by `order`. A timer in a state's `timers` runs for that state alone.
    """

    first: int
    every: int = 0
    last: int = FOREVER
    order: tuple[int, ...] = ()

    late: ClassVar[bool] = False  # runs after its tick's state is read

    def run(self, state: Any, table: Any) -> Any:
        raise NotImplementedError

    def runner(self) -> Callable[[Any, Any], Any]:
        """What the runners call for a turn: `run`, unless a subclass has that watched."""
        return self.run

    @property
    def decisive(self) -> bool:
        """Whether it can bear on how a story ends. One that cannot keeps no story going by itself."""
        return True

    def timeless(self, table: Any) -> "Timer":
        """One that takes the step now due, without the times that make no difference. Equal ones share transitions."""
        return self


class State(Hashable, Protocol):
    """What the runners need of a game's state, which is a `Value` of one class throughout a run."""

    @property
    def timers(self) -> tuple[Timer, ...]: ...

    @property
    def finished(self) -> bool:
        """Whether nothing more can happen to it."""

    def holds(self, timer: Timer) -> bool: ...


S = TypeVar("S", bound=State)


class Moment(NamedTuple):
    """A place in the order of things. Every turn up to it, and at it, has been taken."""

    time: int = 0
    late: bool = False
    order: tuple[int, ...] = (-FOREVER,)

    @classmethod
    def before(cls, timer: Timer, time: int) -> "Moment":
        *outer, own = timer.order
        return cls(time, timer.late, (*outer, own - 1, 2 * FOREVER))


class Agenda:
    """Hands out each timer as it falls due after `since`, up to the reading of the state at `until`."""

    def __init__(self, script: Iterable[Timer], until: int, since: Moment | None = None) -> None:
        self.until = until
        self._order: tuple[int, ...] | None
        self.now, self._late, self._order = since or (0, False, None)
        self._due: list[tuple[int, bool, tuple[int, ...], int, Timer]] = []
        self._waiting: set[Timer] = set()
        self._serial = count()
        self.overran = False  # whether a turn was passed over for coming after `until`
        self.add(script)

    def turn_of(self, timer: Timer) -> int | None:
        """When a timer is next due, if it ever is."""
        due = timer.first
        if due <= self.now and self._order is not None:
            # Its turn in this tick may have gone by.
            earliest = self.now + ((timer.late, timer.order) <= (self._late, self._order))
            if due < earliest:
                if not timer.every:
                    return None
                due = earliest + (due - earliest) % timer.every
        return due if due <= timer.last else None

    def add(self, timers: Iterable[Timer]) -> None:
        """Wait for the next turn of each timer that is not waited for already."""
        for timer in timers:
            if timer in self._waiting:
                continue
            due = self.turn_of(timer)
            if due is None:
                continue
            if due + timer.late > self.until:
                self.overran = True
            else:
                self._waiting.add(timer)
                heappush(self._due, (due, timer.late, timer.order, next(self._serial), timer))

    def put_first(self, timer: Timer) -> None:
        """Give a timer one turn before any that is waited for, other than those put first already."""
        self._waiting.add(timer)
        heappush(self._due, (self.now, self._late, self._order or (), next(self._serial), timer))

    def peek(self) -> tuple[int, bool] | None:
        """When the next timer is due, and whether it is a late one."""
        return self._due[0][:2] if self._due else None

    @property
    def upcoming(self) -> Timer | None:
        return self._due[0][-1] if self._due else None

    @property
    def read_at(self) -> int:
        """The time whose state shows the latest turn."""
        return self.now + self._late

    def next(self) -> Timer | None:
        """The next timer due. It is waited for again only if it is added again."""
        if not self._due:
            return None
        self.now, self._late, self._order, _, timer = heappop(self._due)
        self._waiting.remove(timer)
        return timer
