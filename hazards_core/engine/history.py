"""How the odds stand at each moment of a run."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property
from itertools import compress
from operator import itemgetter
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from .chance import Chance, Spread, U
from .clock import S, Timer
from .table import Face

if TYPE_CHECKING:
    from .packed import Packed


class Read(tuple[Any, ...]):
    """A function of a state and its other arguments. Unlike a `partial`, it equals another that is the same."""

    def __call__(self, state: Any) -> Any:
        return self[0](state, *self[1:])


class Needs(NamedTuple):
    """All that will be asked of a history: anything at its `milestones`, and these readings. Both go by time."""

    milestones: tuple[int, ...]
    readings: tuple[tuple[int, Read], ...]


class History(Generic[S]):
    """`spreads[i]` holds from `times[i]` until the next. `runs` is 0 when exact. It may keep only what it `needs`."""

    def __init__(self, start: S, until: int, runs: int = 0, needs: Needs | None = None) -> None:
        self.until, self.runs, self.needs = until, runs, needs
        self.kept = 0  # states, in all but the latest spread
        self.times = [0]
        self.spreads: list[dict[S, float] | Packed[S]] = [{start: runs or 1.0}]
        self.unused: tuple[Face, ...] = ()  # typed dice that no roll asked for
        self.effective: set[Timer] = set()  # the timers of the script that changed some state
        self.left_going = Chance(0, False, runs=runs)  # of a story that was to be followed to its end
        self.plan: Any = None  # the best `Plan`, if there was anything to decide
        self.is_simple = False  # whether it follows a simple plan, for want of the best
        self.used_arrays = False
        self._mapped: dict[tuple[int, Hashable], dict[Any, float]] = {}

    def record(self, time: int, spread: "dict[S, float] | Packed[S]") -> None:
        if self.times[-1] >= time:
            self.spreads[-1] = spread
            return
        if self.needs:
            self._digest(self.needs, self.times[-1], time)
        self.kept += len(self.spreads[-1])
        self.times.append(time)
        self.spreads.append(spread)

    def close(self, until: int, going: float | None) -> None:
        """End a story that had no set length, with the weight of any states that were left going."""
        self.until = until
        if going is not None:
            self.left_going = Chance(going / (self.runs or 1), runs=self.runs)

    def _digest(self, needs: Needs, since: int, until: int) -> None:
        """Take the readings of the latest spread, and then let it go unless it stands at a milestone."""
        first, last = (bisect_left(needs.readings, time, key=itemgetter(0)) for time in (since, until))
        for _, reading in needs.readings[first:last]:
            self._mapped[len(self.times) - 1, reading] = self._weights(len(self.times) - 1, reading)
        if bisect_left(needs.milestones, since) == bisect_left(needs.milestones, until):
            self.spreads[-1] = {}

    def _spread(self, weights: dict[U, float]) -> Spread[U]:
        if not self.runs:
            return Spread(weights)
        spread = Spread({outcome: times / self.runs for outcome, times in weights.items()})
        spread.runs = self.runs
        return spread

    def at(self, time: int) -> Spread[S]:
        weights = self.spreads[bisect_right(self.times, time) - 1]
        return self._spread(weights if isinstance(weights, dict) else weights.unpacked())

    @cached_property
    def end(self) -> Spread[S]:
        return self.at(self.until)

    def map(self, time: int, read: Callable[..., U], *arguments: Hashable) -> Spread[U]:
        """The spread of `read(state, *arguments)` at a time. Of many states, it is far quicker than `at(time).map`."""
        return self._spread(self._weights(bisect_right(self.times, time) - 1, Read((read, *arguments))))

    def _weights(self, place: int, reading: Read) -> dict[Any, float]:
        if self._mapped and (place, reading) in self._mapped:
            return self._mapped[place, reading]
        weights = self.spreads[place]
        if not isinstance(weights, dict):
            return self._mapped.setdefault((place, reading), weights.map(reading))
        read, *arguments = reading
        merged: dict[Any, float] = {}
        for state, weight in weights.items():
            value = read(state, *arguments)
            merged[value] = merged.get(value, 0.0) + weight
        return merged

    @property
    def margin(self) -> float:
        """The most that any one chance of an estimate is out, 19 times in 20."""
        return Chance(0.5, runs=self.runs).margin

    def chance(self, time: int, test: Callable[[S], Any]) -> Chance:
        return self.map(time, _passes, test).chance(bool)

    def curve(self, test: Callable[[S], Any], times: Iterable[int] | None = None) -> list[float]:
        """The chance of passing a test at each of `times`; by default, at each of its own."""
        chances = list(self._chances(test))
        return chances if times is None else [chances[bisect_right(self.times, time) - 1] for time in times]

    def _chances(self, test: Callable[[S], Any]) -> Iterator[float]:
        reading = Read((_passes, test))
        for spread in self.spreads:
            if isinstance(spread, dict):
                yield sum(compress(spread.values(), map(test, spread)), 0.0) / (self.runs or 1)
            else:
                yield spread.map(reading).get(True, 0.0)

    def time_to(self, test: Callable[[S], Any], share: float = 0.5) -> int | None:
        """When the chance of passing a test first reaches `share`, if it ever does."""
        return next(compress(self.times, (chance >= share - 1e-12 for chance in self._chances(test))), None)


def _passes(state: Any, test: Callable[[Any], Any]) -> bool:
    return bool(test(state))
