"""How hard to try for exact odds, and whether the asker can wait. Scenarios ask through `odds`, and know neither."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf

from .clock import S
from .history import History
from .question import Question, Solver
from .tasks import Task

# Budgets, in the units of `Run.cost`: about a twentieth of a second, a third of one, a few seconds and a minute.
GLANCE, BRIEF, USUAL, PATIENT = 25_000, 150_000, 2_000_000, 30_000_000


class NotYet(Exception):
    """A scheduler has the question as a task, with no result so far. Ask again once it has advanced."""


class Effort:
    """Answers each question at once, within one budget."""

    def __init__(self, *budgets: float) -> None:
        self.budgets: Sequence[float] = budgets

    def solve(self, question: Question[S]) -> Task[History[S] | None]:
        task = Task(Solver(question, self.budgets).work())
        task.run()
        return task

    @contextmanager
    def in_force(self) -> Iterator[None]:
        token = _EFFORT.set(self)
        try:
            yield
        finally:
            _EFFORT.reset(token)


BRIEFLY, USUALLY, UNHURRIED = Effort(BRIEF), Effort(USUAL), Effort(inf)
_EFFORT = ContextVar("effort", default=USUALLY)


def odds_of_each(questions: Sequence[Question[S]]) -> list[History[S]]:
    """The odds of each question, but for one that takes no estimate and has no exact answer.

    All are asked, even if the first has no answer yet, so that a scheduler keeps the work done on the rest.
    """
    tasks = [_EFFORT.get().solve(question) for question in questions]
    for question, task in zip(questions, tasks, strict=True):
        if task.failure:
            raise task.failure
        if task.result is None and question.estimate:
            raise NotYet
    return [task.result for task in tasks if task.result]


def best_odds(question: Question[S]) -> History[S] | None:
    """None if the question takes no estimate, and has no exact answer."""
    return next(iter(odds_of_each([question])), None)


def odds(question: Question[S]) -> History[S]:
    return odds_of_each([question])[0]
