"""How the odds stand at each moment of a run."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from itertools import compress
from typing import Any, Generic

from .chance import Chance, Spread
from .clock import Timer
from .table import Face, T


class History(Generic[T]):
    """`spreads[i]` holds from `times[i]` until the next. `runs` is 0 when exact."""

    def __init__(self, start: T, until: int, runs: int = 0) -> None:
        self.until, self.runs = until, runs
        self.times = [0]
        self.spreads: list[dict[T, float]] = [{start: runs or 1.0}]
        self.unused: tuple[Face, ...] = ()  # typed dice that no roll asked for
        self.telling: set[Timer] = set()  # the timers of the script that changed some state

    def record(self, time: int, spread: dict[T, float]) -> None:
        if self.times[-1] == time:
            self.spreads[-1] = spread
        else:
            self.times.append(time)
            self.spreads.append(spread)

    def at(self, time: int) -> Spread[T]:
        weights = self.spreads[bisect_right(self.times, time) - 1]
        if not self.runs:
            return Spread(weights)
        spread = Spread({state: times / self.runs for state, times in weights.items()})
        spread.runs = self.runs
        return spread

    @property
    def end(self) -> Spread[T]:
        return self.at(self.until)

    @property
    def margin(self) -> float:
        """The most that any one chance of an estimate is out, 19 times in 20."""
        return Chance(0.5, runs=self.runs).margin

    def curve(self, test: Callable[[T], Any], times: Iterable[int] | None = None) -> list[float]:
        """The chance of passing a test at each of `times`; by default, at each of its own."""
        scale = self.runs or 1
        chances = [sum(compress(each.values(), map(test, each)), 0.0) / scale for each in self.spreads]
        return chances if times is None else [chances[bisect_right(self.times, time) - 1] for time in times]

    def time_to(self, test: Callable[[T], Any], share: float = 0.5) -> int | None:
        """When the chance of passing a test first reaches `share`, if it ever does."""
        return next(
            (time for time, chance in zip(self.times, self.curve(test), strict=True) if chance >= share - 1e-12), None
        )
