"""A plain list of steps on the engine's clock, one to a tick."""

from collections.abc import Callable, Iterable
from typing import Any, ClassVar

from hazards_core.engine.clock import Timer
from hazards_core.engine.runners import S, Setup
from hazards_core.engine.values import Value

from ..book import BOOK, Rules

Move = Callable[[Any, Any], Any]


class Untimed(Value):
    """A state that sets no timers of its own, and is followed to the last step."""

    timers: ClassVar[tuple[Timer, ...]] = ()
    finished: ClassVar[bool] = False


class Tick(Timer):
    step: Move

    def run(self, state: Any, table: Any) -> Any:
        return self.step(state, table)


def in_order(rules: Rules, who: Any, start: S, steps: Iterable[Move], after: int = 0) -> Setup[S]:
    """Step number n happens at tick n, counting from 1. The first `after` steps are taken as done."""
    turns = tuple(Tick(first=tick, step=step) for tick, step in enumerate(steps, 1))
    return Setup(rules, who, start, turns[after:], len(turns), BOOK.wording)
