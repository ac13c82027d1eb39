"""What every runner is given."""

from typing import Any, Generic, NamedTuple

from .clock import Agenda, Moment, S, Timer
from .history import Needs
from .table import Narrator


class Setup(NamedTuple, Generic[S]):
    """The timers of `script` run for every state that has not finished.

    Where play has begun, `start` is the state at the moment `since`. It came through the states of `past`, and the
    steps in `first` were waiting on their dice.

    With a `least` time, the story goes on past that until nothing is left going, and `until` is only its limit.
    """

    rules: Any
    character: Any
    start: S
    script: tuple[Timer, ...]
    until: int
    narrator: Narrator
    needs: Needs | None = None
    since: Moment | None = None
    past: tuple[tuple[int, S], ...] = ()
    first: tuple[Timer, ...] = ()
    least: int | None = None
    goal: Any = None  # from a last state to whether it is dead, and whether it is down: what the best play avoids
    plays_best: bool = False
    may_use_arrays: bool = True  # they are quicker for many states, but loading numpy cannot be done in slices

    @property
    def scripted(self) -> set[Timer]:
        return {*self.script, *self.first}

    def agenda(self) -> Agenda:
        agenda = Agenda((*self.script, *self.start.timers), self.until, self.since)
        for timer in self.first:
            agenda.put_first(timer)
        return agenda
