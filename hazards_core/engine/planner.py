"""Finding the best play: every state that any play can reach, then their values, then the odds of the best."""

from collections.abc import Generator, Iterable, Iterator
from itertools import chain
from typing import Any

from .clock import S, Timer
from .plan import Move, Plan, Shape, Turn
from .run import Run
from .setup import Setup
from .table import Face, OverBudget
from .trees import Tree, TreeTable

MOST_STATES, MOST_MOVES = 300_000, 3_000_000
ARRAYS_FROM, ROWS_OF_AN_ARRAY = 10_000, 8  # moves in all, and on average for each shape of a turn
RUN_COST = 8  # of one run of a step
EXPLORING = 0.8  # its share of the work


class Planner(Run[S]):
    """While it explores, weights only tell a story with no set end when to stop. They are those of random choices."""

    table: TreeTable

    def __init__(self, setup: Setup[S], typed: Iterable[Face] = ()) -> None:
        self.typed = tuple(typed)
        super().__init__(setup, self.typed)
        self.table, self.packs = TreeTable.at(setup, self.typed), False
        self.table.parts = {}
        self.states, self.numbers = [setup.start], {setup.start: 0}
        self.shapes: dict[Tree, Shape] = {}
        self.known: dict[Timer, dict[S, Move]] = {}  # the moves that did not read the clock
        self.turns: list[Turn] = []
        self.moves = self.batches = 0

    @property
    def progress(self) -> float:
        return 1 if self.done else EXPLORING * super().progress

    def _record(self, time: int, spread: Any) -> None:
        if len(self.states) > MOST_STATES or self.moves > MOST_MOVES:
            raise OverBudget

    def _step(
        self, before: dict[S, float], timer: Timer, scripted: bool
    ) -> Generator[None, None, dict[S, float] | None]:
        step, moves = timer.timeless(self.table), []
        known, read_clock = self.known.setdefault(step, {}), self.table.read_clock
        for state in before:
            if state.finished if scripted else not state.holds(timer):
                continue
            if not (move := known.get(state)) or self.table.typed:
                was_typed, self.table.read_clock = bool(self.table.typed), False
                move = yield from self._move(step, state)
                read_clock |= self.table.read_clock or was_typed
                if not (self.table.read_clock or was_typed):
                    known[state] = move
            moves.append(move)
            if move.timers:
                self.agenda.add(move.timers)
        self.cost += 1 + len(before) // 4 + len(moves) // 4
        self.table.read_clock = read_clock
        shapes, is_idle = {move.shape for move in moves}, all(move.numbers == move.numbers[:1] * 2 for move in moves)
        if not is_idle or any(shape.has_decision for shape in shapes):
            self.turns.append(Turn(self.agenda.now, timer, moves))
            self.moves, self.batches = self.moves + len(moves), self.batches + len(shapes)
        return self._after(before, moves) if not is_idle else before if moves else None

    def _after(self, before: dict[S, float], moves: list[Move]) -> dict[S, float]:
        after = dict(before)
        weights = [after.pop(self.states[move.numbers[0]]) for move in moves]
        if not self.ending:
            return after | dict.fromkeys(chain.from_iterable(move.outcomes for move in moves), 1.0)
        for move, weight in zip(moves, weights, strict=True):
            for outcome, share in zip(move.outcomes, move.shape.shares, strict=True):
                after[outcome] = after.get(outcome, 0) + weight * share
        return after

    def _move(self, step: Timer, state: S) -> Generator[None, None, Move]:
        growing = self.table.tree(step.runner(), state)
        while True:
            try:
                self.cost += RUN_COST * next(growing)
            except StopIteration as done:
                tree, outcomes = done.value
                break
            if self.cost > self.budget:
                yield
        numbers, had = [self.numbers[state]], state.timers
        for outcome in outcomes:
            numbers.append(self.numbers.setdefault(outcome, len(self.states)))
            if numbers[-1] == len(self.states):
                self.states.append(outcome)
        timers = {timer: None for each in outcomes if each.timers != had for timer in each.timers if timer not in had}
        shape = self.shapes.get(tree) or self.shapes.setdefault(tree, Shape(tree))
        return Move(shape, tuple(numbers), tuple(self.states[number] for number in numbers[1:]), tuple(timers))

    def _close(self, spread: Any) -> Iterator[None]:
        self.known.clear()
        kind: type[Plan[S]] = Plan
        if self.setup.may_use_arrays and self.moves > max(ARRAYS_FROM, ROWS_OF_AN_ARRAY * self.batches):
            from .array_plan import ArrayPlan  # here, so that small plans need no numpy

            kind, self.history.used_arrays = ArrayPlan, True
        plan = self.history.plan = kind(self.setup, self.typed, self.states, self.turns)
        yield from self._paying(plan.work_back())
        for turn, weights in zip(self.turns, (yield from self._paying(plan.spreads())), strict=True):
            spread = dict(zip(map(self.states.__getitem__, weights), weights.values(), strict=True))
            if spread != self.history.spreads[-1]:
                self.history.record(turn.time + turn.timer.late, spread)
            self.cost += len(spread) // 16
            yield
        yield from super()._close(self.history.spreads[-1])
