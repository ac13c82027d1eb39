"""A plain list of steps on the engine's clock, one to a tick."""

from collections.abc import Callable, Iterable
from typing import Any, ClassVar

from ..engine.clock import Timer
from ..engine.records import Record
from ..engine.runners import S, Setup
from .book import Rules

Step = Callable[[Any, Any], Any]


class Untimed(Record):
    """A state that sets no timers of its own, and is followed to the last step."""

    timers: ClassVar[tuple[Timer, ...]] = ()
    ended: ClassVar[bool] = False


class Turn(Timer):
    step: Step

    def fire(self, state: Any, table: Any) -> Any:
        return self.step(state, table)


def in_order(rules: Rules, who: Any, start: S, steps: Iterable[Step], after: int = 0) -> Setup[S]:
    """Step number n happens at tick n, counting from 1. The first `after` steps are taken as done."""
    turns = tuple(Turn(first=tick, step=step) for tick, step in enumerate(steps, 1))
    return Setup(rules, who, start, turns[after:], len(turns))
