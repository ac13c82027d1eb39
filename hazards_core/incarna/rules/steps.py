"""A plain list of steps on the engine's clock, one to a tick."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, ClassVar

from hazards_core.engine.clock import S, Timer
from hazards_core.engine.setup import Setup
from hazards_core.engine.values import Value, replace

from ..book import BOOK, Rules

# A rule, and what it is given before the state and the table.
Move = tuple[Callable[..., Any], *tuple[Hashable, ...]]


class Untimed(Value):
    """A state that sets no timers of its own, and is followed to the last step."""

    timers: ClassVar[tuple[Timer, ...]] = ()
    finished: ClassVar[bool] = False

    def holds(self, timer: Timer) -> bool:
        return False


class Tick(Timer):
    move: Move

    def timeless(self, table: Any) -> Timer:
        return replace(self, first=0)

    def run(self, state: Any, table: Any) -> Any:
        return self.move[0](*self.move[1:], state, table)


def in_order(rules: Rules, who: Any, start: S, moves: Iterable[Move], after: int = 0) -> Setup[S]:
    """Step number n happens at tick n, counting from 1. The first `after` steps are taken as done."""
    turns = tuple(Tick(first=tick, move=move) for tick, move in enumerate(moves, 1))
    return Setup(rules, who, start, turns[after:], len(turns), BOOK.wording)
