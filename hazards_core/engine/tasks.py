"""Long work, written as a generator, so that a page can show its progress and stop it at any point."""

from collections.abc import Generator
from math import inf
from time import monotonic
from typing import Any, Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Progress(NamedTuple):
    """What work yields when it has more to report than the share that is done."""

    share: float
    provisional: Any = None  # the best result so far
    cost: int = 0  # of the latest step, in the units of `Run.cost`
    priority: float = inf  # the task with the lowest goes first

    def __float__(self) -> float:
        return float(self.share)


Work = Generator[float | Progress, None, T]  # yields the share that is done, and returns the result


class Task(Generic[T]):
    """Work under way. Until it is `done`, its `result` is provisional, or None."""

    def __init__(self, work: Work[T], priority: float = inf) -> None:
        self.work, self.priority, self.progress = work, priority, 0.0
        self.result: T | None = None
        self.failure: Exception | None = None  # kept for whoever asks, who may not be the one who does the work
        self.done = self.cancelled = False
        self.optional = False  # whether the page has an answer without it
        self.is_afterthought = False  # whether the page is whole without it

    @property
    def running(self) -> bool:
        return not self.done and not self.cancelled

    def step(self) -> int:
        """Do a slice of the work, and give its cost, if the work counts one."""
        try:
            report = next(self.work)
        except StopIteration as end:
            self.done, self.progress, self.result = True, 1, end.value
        except Exception as error:
            self.done, self.progress, self.failure = True, 1, error
        else:
            if isinstance(report, Progress):
                self.progress, self.result, cost, self.priority = report
                return cost
            self.progress = report
        return 0

    def run(self, seconds: float = inf) -> None:
        """Work for so long, and raise whatever the work has raised."""
        deadline = monotonic() + seconds
        while self.running and monotonic() < deadline:
            self.step()
        if self.failure:
            raise self.failure


def finish(work: Generator[Any, None, T]) -> T:
    while True:
        try:
            next(work)
        except StopIteration as done:
            return done.value  # type: ignore[no-any-return]


def between(work: Work[T], before: float, share: float) -> Work[T]:
    """Do a piece of some greater work, reporting progress through the whole."""
    while True:
        try:
            yield before + share * float(next(work))
        except StopIteration as done:
            return done.value  # type: ignore[no-any-return]


def part(work: Work[T], index: int, parts: int) -> Work[T]:
    """Do one of several equal pieces of some greater work."""
    return between(work, index / parts, 1 / parts)
