"""When a story that has no set length is over."""

from collections.abc import Generator, Iterable
from typing import Any, Generic

from .chance import NEGLIGIBLE
from .clock import FOREVER, Agenda, S, Timer
from .history import History
from .setup import Setup
from .table import BranchingTable, Decision

MOST_TICKS = 15_000  # in which anything falls due, after the least time
FIRST_LOOK = 16  # ticks. Most stories run out of timers sooner


class EveryOption(BranchingTable[Any, Any]):
    def _decided(self, decision: Decision) -> int:
        return self._fork(tuple((number, 1.0) for number in range(len(decision.options))))


class Ending(Generic[S]):
    """It watches a run, and tells it when to stop.

    A state is going if some turn that is still to come could change it. The run stops when none is, at `MOST_TICKS`,
    or when the chance of being going has been `NEGLIGIBLE` for half of the run, which lets a short tail end by itself.
    """

    def __init__(self, setup: Setup[S], agenda: Agenda) -> None:
        self.agenda, self.least = agenda, setup.least or 0
        self.script = setup.script
        self.table = EveryOption.at(setup)  # its own, so that a look uses up no dice
        self.ticks, self.next_look, self.last_tick = 0, FIRST_LOOK, MOST_TICKS
        self.is_over = False  # known to be, for every state

    @property
    def progress(self) -> float:
        return min(1, self.ticks / self.last_tick)

    def stops(self, states: Iterable[tuple[S, Any]], whole: float) -> Generator[int, None, bool]:
        """Asked after each turn, of states whose weights add up to `whole`. It yields what its looking costs."""
        timer, (due, late) = self.agenda.upcoming, self.agenda.peek() or (0, False)
        if timer is None or due + late <= max(self.least, self.agenda.read_at):
            return False
        self.ticks += 1
        if self.ticks > self.last_tick:
            return True
        if self.ticks >= self.next_look:
            self.next_look = self.ticks + self.ticks // 4
        elif timer.decisive:
            return False
        going = yield from self._going(states, NEGLIGIBLE * whole)
        self.is_over = going is None
        if not self.is_over and going <= NEGLIGIBLE * whole:
            self.last_tick = min(self.last_tick, 2 * self.ticks)
        return self.is_over

    def close(self, states: Iterable[tuple[S, Any]], history: History[S]) -> Generator[int, None, None]:
        """Tell a run's history when it ended, and what it left going."""
        agenda, going = self.agenda, None
        if not self.is_over and (agenda.upcoming or agenda.overran):
            going = yield from self._going(states)
        seen = history.times[-1] if going is None else agenda.read_at if agenda.upcoming else agenda.until
        history.close(max(self.least, seen), going)

    def _going(self, states: Iterable[tuple[S, Any]], enough: float | None = None) -> Generator[int, None, Any]:
        """The weight of the states that are going, counted no further than `enough`. None if no state is."""
        script = [timer for timer in self.script if self.agenda.turn_of(timer) is not None]
        going = None
        for state, weight in states:
            yield 2
            if not state.finished and (yield from self._is_going(state, script)):
                going = (going or 0) + (weight if isinstance(weight, float | int) else float(weight.max()))
                if enough is not None and going > enough:
                    break
        return going

    def _is_going(self, state: S, script: list[Timer]) -> Generator[int, None, bool]:
        table = self.table
        dues = ((timer, self.agenda.turn_of(timer)) for timer in (*state.timers, *script))
        turns = [(timer, due) for timer, due in dues if due is not None and due < FOREVER]
        later = state  # a timer that is not decisive may yet let another act, as when an immunity ends
        for timer, table.time in (turn for turn in turns if not turn[0].decisive):
            later = next(table.each_branch(timer.runner(), later, 1.0))[0]
        for before in (state,) if later is state else (state, later):
            for timer, table.time in (turn for turn in turns if turn[0].decisive):
                table.read_clock = False
                for outcome, _ in table.each_branch(timer.runner(), before, 1.0):
                    yield 3
                    if outcome != before and _only_marks_time(outcome, before):
                        continue
                    if outcome != before or (timer.every and table.read_clock):
                        return True
        return False


def _only_marks_time(after: Any, before: Any) -> bool:
    """Whether a step did nothing but start idle timers, as a night's rest does for someone who is whole."""
    for timer in set(after.timers) - set(before.timers):
        after = after.without(timer) if not timer.decisive and getattr(timer, "idle", False) else after
    return bool(after == before)
