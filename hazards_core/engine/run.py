"""Carrying every state through the timers, and merging those that are equal."""

from collections.abc import Generator, Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any, Generic

from .clock import S, Timer
from .codebook import OutOfBits
from .ending import Ending
from .history import History
from .setup import Setup
from .table import BranchingTable, DealingTable, Face, OverBudget

if TYPE_CHECKING:
    from .packed import Packed, Packer

# A run packs its states once it has this many, and has cost enough to be worth loading numpy for.
PACK_FROM, PACK_AFTER, UNPACK_UNDER = 32, 10_000, 8
PACK_AT_ONCE = 250
MOST_STATES, MOST_KEPT = 500_000, 4_000_000  # at once, and in a whole history, at 16 bytes each


class Run(Generic[S]):
    """It fills in a `history` a little at a time: the exact odds, or those of so many seeded `runs`.

    Its `cost` counts work done, in units of about 2 µs, so that what fits a budget never depends on the machine.
    """

    def __init__(self, setup: Setup[S], typed: Iterable[Face] = (), runs: int = 0, seed: int = 0) -> None:
        self.setup, self.history = setup, History(setup.start, setup.until, runs, setup.needs)
        for time, state in setup.past:
            self.history.record(time, {state: runs or 1.0})
        self.table: BranchingTable[Any, Any] = (
            DealingTable.at(setup, typed, seed) if runs else BranchingTable.at(setup, typed)
        )
        self.agenda = setup.agenda()
        self.ending = None if setup.least is None else Ending(setup, self.agenda)
        self.packs = not runs and setup.may_use_arrays
        self.packer: Packer[S] | None = None
        self.cost, self.budget, self.done = 0, 0.0, False
        self._turns = self._take_turns()

    @property
    def progress(self) -> float:
        if self.done:
            return 1
        return max(self.agenda.now / (self.setup.until + 1), self.ending.progress if self.ending else 0)

    def advance(self, budget: float) -> bool:
        """Go on until it is done, or has cost more than `budget` in all. Raises `OverBudget` if it cannot be done."""
        self.budget = budget
        for _ in self._turns:
            if self.cost > budget:
                break
        return self.done

    def _take_turns(self) -> Iterator[None]:
        agenda, table, script = self.agenda, self.table, self.setup.scripted
        before = self.history.spreads[-1]
        resting: list[Timer] = []  # they changed nothing, and will not until something else has
        while timer := agenda.next():
            table.time, table.read_clock, table.by_luck = agenda.now, False, False
            scripted = timer in script
            if isinstance(before, dict) and not self._packs(len(before)):
                after = yield from self._step(before, timer, scripted)
            else:
                before, after = yield from self._step_packed(before, timer, scripted)
            changed = after is not None and after is not before
            if after is not None and changed:
                before = after
                self._record(agenda.now + timer.late, after)
                if scripted:
                    self.history.effective.add(timer)
                if resting:
                    agenda.add(resting)
                    resting.clear()
            if after is not None and timer.every:
                if changed or table.read_clock or table.by_luck or table.typed:
                    agenda.add((timer,))
                else:
                    resting.append(timer)
            yield
            if self.ending and (yield from self._paying(self.ending.stops(_states(before), self.history.runs or 1))):
                break
        yield from self._close(before)

    def _close(self, spread: "dict[S, float] | Packed[S]") -> Iterator[None]:
        if self.ending:
            yield from self._paying(self.ending.close(_states(spread), self.history))
        self.history.unused, self.history.is_simple, self.done = tuple(self.table.typed), self.table.has_decided, True
        if self.packer:
            self.packer.steps.clear()

    def _packs(self, states: int) -> bool:
        return states >= PACK_FROM and self.cost >= PACK_AFTER and self.packs and not self.table.typed

    def _record(self, time: int, spread: "dict[S, float] | Packed[S]") -> None:
        self.cost += 2
        self.history.record(time, spread)
        if len(spread) > MOST_STATES or self.history.kept > MOST_KEPT:
            raise OverBudget

    def _step(
        self, before: dict[S, float], timer: Timer, scripted: bool
    ) -> Generator[None, None, dict[S, float] | None]:
        """The states after a timer: `before` itself if it changed none, and None if it ran for none."""
        after: dict[S, float] = {}
        ran, changed, table, step = False, False, self.table, timer.runner()
        for state, weight in before.items():
            timers = state.timers  # one with many takes longer to step, and even to pass over
            if state.finished if scripted else timer not in timers:
                after[state] = after.get(state, 0) + weight
                self.cost += len(timers) // 16
                continue
            ran = True
            for outcome, share in table.each_branch(step, state, weight):
                after[outcome] = after.get(outcome, 0) + share
                self.cost += 3 + len(timers) // 2
                if outcome is not state:
                    changed = True
                    if outcome.timers != timers:
                        self.agenda.add(outcome.timers)
                if self.cost > self.budget:
                    yield
            if table.cost:
                self.cost, table.cost = self.cost + table.cost, 0
        self.cost += 1 + len(before) // 4
        return after if changed else before if ran else None

    def _step_packed(
        self, before: "dict[S, float] | Packed[S]", timer: Timer, scripted: bool
    ) -> Generator[None, None, tuple[Any, Any]]:
        """The same for many states. It also gives `before`, packed."""
        from .packed import Packer  # here, so that small answers need no numpy

        while True:
            fresh, self.history.used_arrays = self.packer is None, True
            packer = self.packer = self.packer or Packer(self.setup.start, self.table)
            try:
                if isinstance(before, dict):
                    before = yield from self._paying(_packing(packer, before))
                after, timers = yield from self._paying(packer.step(before, timer, scripted, self._only(timer)))
            except OutOfBits:
                if fresh:
                    raise OverBudget from None
                # A new codebook forgets the values that no state holds any more.
                packer.steps.clear()
                before, self.packer = before if isinstance(before, dict) else before.unpacked(), None
            else:
                self.agenda.add(timers)
                if after and after is not before and len(after) < UNPACK_UNDER and not self._packs(len(after)):
                    return before, after.unpacked()
                return before, after

    def _only(self, timer: Timer) -> Any:
        """Which of several scenarios have a timer, if not all do."""
        return None

    def _paying(self, work: Iterator[int]) -> Generator[None, None, Any]:
        while True:
            try:
                self.cost += next(work)
            except StopIteration as done:
                return done.value
            yield


def _packing(packer: "Packer[S]", spread: dict[S, Any]) -> Generator[int, None, "Packed[S]"]:
    """Pack a few states at a time, yielding what that costs."""
    from numpy import concatenate

    states, parts = iter(spread.items()), []
    while some := dict(islice(states, PACK_AT_ONCE)):
        parts.append(packer.pack(some))
        yield 4 * len(some)
    return type(parts[0])(
        packer, concatenate([each.rows for each in parts]), concatenate([each.weights for each in parts])
    )


def _states(spread: "dict[S, float] | Packed[S]") -> Iterator[tuple[S, Any]]:
    """Each state with its weight. Packed ones are unpacked only as they are asked for."""
    if isinstance(spread, dict):
        yield from spread.items()
    else:
        yield from zip(map(spread.packer.book.unpack, spread.rows.tolist()), spread.weights, strict=True)
