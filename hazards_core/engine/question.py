"""A question of odds, solved in rounds: exactly if a round's budget allows, and otherwise as an estimate."""

from collections.abc import Sequence
from math import inf
from typing import Generic, NamedTuple

from hazards_core.errors import InputError

from .clock import S
from .history import History
from .planner import Planner
from .run import Run
from .setup import Setup
from .table import Face, NeedsPlan, OverBudget
from .tasks import Progress, Work

SLICE = 5_000  # of cost, between pauses
FEWEST_RUNS, MOST_RUNS = 40, 10_000
DEAREST_TRIAL, DEAREST_ESTIMATE = 2_000_000, 4_000_000
TOO_LONG = (
    "This is too much to work out, even as an estimate. Shorten its time, or cut the things that repeat every round."
)


class Question(NamedTuple, Generic[S]):
    """The odds of every roll after the `typed` dice.

    `exact` and `estimate` are the shares of a budget that each may have. With a share of 0 it is not tried.
    """

    setup: Setup[S]
    typed: tuple[Face, ...] = ()
    exact: float = 1
    estimate: float = 1
    seed: int = 0
    most_runs: int = MOST_RUNS


def share_for(members: int) -> float:
    """Of the budget for exact odds. Few of a party need much, so their shares may add up to more than the whole."""
    return min(1, 3 / members)


class Solver(Generic[S]):
    """The work on one question, with a round for each budget. Earlier rounds have priority."""

    def __init__(self, question: Question[S], budgets: Sequence[float]) -> None:
        self.question, self.budgets = question, budgets
        self.best: History[S] | None = None
        self.round, self.progress, self._estimate_cost = 0, 0.0, 0

    def work(self) -> Work[History[S] | None]:
        question = self.question
        exact = Run(question.setup, question.typed) if question.exact else None
        simple: Run[S] | None = None  # by the simple plan, where there is anything to decide
        for number, budget in enumerate(self.budgets):
            if number:
                self.round = number
                yield Progress(self.progress, self.best, 0, self.round)
            try:
                try:
                    is_done = exact and (yield from self._within(exact, budget * question.exact))
                except NeedsPlan:
                    exact, simple = Planner(question.setup, question.typed), Run(question.setup, question.typed)
                    simple.table.keeps_it_simple = True
                    is_done = yield from self._within(exact, budget * question.exact)
                if exact and is_done:
                    return exact.history
            except OverBudget:
                exact = None
            if question.estimate and not (simple and (yield from self._simply(simple, budget * question.exact))):
                yield from self._estimate(min(budget / 2, DEAREST_ESTIMATE) * question.estimate)
        return self.best

    def _within(self, run: Run[S], budget: float) -> Work[bool]:
        while not run.done and run.cost <= budget:
            before = run.cost
            run.advance(min(budget, before + SLICE))
            if not run.history.runs or self.round == len(self.budgets) - 1:
                self.progress = run.progress
            yield Progress(self.progress, self.best, run.cost - before, self.round)
        return run.done

    def _simply(self, run: Run[S], budget: float) -> Work[bool]:
        """Whether the exact odds of the simple plan are known."""
        try:
            if (yield from self._within(run, budget)):
                self.best = run.history
        except OverBudget:
            run.cost = inf  # type: ignore[assignment]
        return run.done

    def _estimate(self, budget: float) -> Work[None]:
        """As many seeded runs as the budget pays for, judged from the last estimate."""
        if not self.best and not (
            yield from self._seeded(FEWEST_RUNS, DEAREST_TRIAL * max(self.question.estimate, 0.25))
        ):
            raise InputError(TOO_LONG)
        assert self.best
        runs = min(self.question.most_runs, int(self.best.runs * budget / self._estimate_cost))
        if runs >= 2 * self.best.runs:
            yield from self._seeded(runs, 2 * budget)

    def _seeded(self, runs: int, budget: float) -> Work[bool]:
        run = Run(self.question.setup, self.question.typed, runs, self.question.seed)
        try:
            if (yield from self._within(run, budget)):
                self.best, self._estimate_cost = run.history, run.cost + 1
        except OverBudget:
            return False
        return run.done
