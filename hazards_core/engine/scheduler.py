"""The tasks that a page still asks for, and which of them to work on next."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from math import inf
from time import monotonic
from typing import Any

from .clock import S
from .effort import BRIEF, GLANCE, PATIENT, USUAL, USUALLY, Effort, NotYet
from .history import History
from .question import Question, Solver
from .tasks import T, Task, Work

ALLOWANCE = 2 * BRIEF  # of cost, for the odds in one view of a page that hurries
FIRST_SLICE, MOMENT = 0.04, 0.1  # seconds: for other work in a view, and between the browser's messages


class Scheduler(Effort):
    """Keeps the tasks that each asker asked for last, so no work is done twice, and none that is no longer wanted.

    It is also an effort, whose tasks have questions as their keys. One that `hurries` gives an estimate first.
    """

    def __init__(self, hurries: bool = False) -> None:
        super().__init__(*(GLANCE, USUAL, PATIENT) if hurries else (USUAL,))
        self.hurries, self.allowance = hurries, 0.0
        self.asked: dict[str, dict[Hashable, Task[Any]]] = {}
        self.asking_now: dict[Hashable, Task[Any]] = {}

    @contextmanager
    def asking(self, asker: str = "") -> Iterator[None]:
        """Around all that one asker asks for. Odds that have no answer within the allowance raise `NotYet`."""
        outer = self.asking_now, self.allowance
        self.asking_now, self.allowance = {}, ALLOWANCE if self.hurries else inf
        try:
            with self.in_force():
                yield
        finally:
            self.asked[asker] = self.asking_now
            self.asking_now, self.allowance = outer

    def forget(self, asker: str) -> None:
        self.asked.pop(asker, None)

    def _keep(self, key: Hashable, new: Callable[[], Task[T]]) -> Task[T]:
        if (task := self.asking_now.get(key)) is None:
            task = next(filter(None, (tasks.get(key) for tasks in self.asked.values())), None) or new()
            self.asking_now[key], task.optional = task, False
        return task

    def task(self, key: Hashable, work: Callable[[], Work[T]], at_once: bool = True) -> Task[T]:
        """The task for `key`, which holds all that the work depends on. It goes after the odds that the page needs.

        Unless `at_once`, a new one takes no time now. If the work has failed, this raises its error.
        """
        task = self._keep(key, lambda: Task(work()))
        is_new, task.optional = not any(key in tasks for tasks in self.asked.values()), True
        with USUALLY.in_force():
            task.run(FIRST_SLICE if is_new and at_once else 0)
        return task

    def afterthought(self, key: Hashable, work: Callable[[], Work[T]]) -> Task[T]:
        """A task that takes no time now, and that nothing else on the page depends on."""
        task = self.task(key, work, at_once=False)
        task.is_afterthought = True
        return task

    def solve(self, question: Question[S]) -> Task[History[S] | None]:
        task = self._keep(question, lambda: Task(Solver(question, self.budgets).work(), priority=0))
        task.cancelled = False  # a scenario cannot do without its odds
        while not task.done and not task.priority and self.allowance > 0:
            self.allowance -= task.step()
        if not task.done and not self.hurries:
            raise NotYet
        return task

    def optional(self, ask: Callable[[], T], at_once: bool) -> T | None:
        """The answer of a function that asks for odds, or None until it has one. Unless `at_once`, it takes no time."""
        allowance, before = self.allowance, len(self.asking_now)
        self.allowance = allowance if at_once else 0
        try:
            return ask()
        except NotYet:
            return None
        finally:
            self.allowance = self.allowance if at_once else allowance
            for task in list(self.asking_now.values())[before:]:
                task.optional = True

    def as_work(self, ask: Callable[[], T]) -> Work[T]:
        """A function that asks for odds, as work that pauses while they are solved."""
        while True:
            try:
                with self.asking():
                    self.allowance = GLANCE
                    return ask()
            except NotYet:
                while self.busy:
                    self.step()
                    yield self.progress

    def all(self) -> list[Task[Any]]:
        return list(dict.fromkeys(task for tasks in self.asked.values() for task in tasks.values()))

    @property
    def busy(self) -> bool:
        return any(task.running for task in self.all())

    @property
    def is_whole(self) -> bool:
        """Whether no work is left but afterthoughts."""
        return not any(task.running and not task.is_afterthought for task in self.all())

    @property
    def refining(self) -> bool:
        """Whether the page's main answer may yet get better."""
        return any(task.running and not task.optional for task in self.all())

    @property
    def progress(self) -> float:
        tasks = self.all()
        return sum(task.progress for task in tasks) / (len(tasks) or 1)

    def step(self) -> bool:
        """Do a slice of the most urgent task. Says whether that gave a better result, or the last."""
        task = min((task for task in self.all() if task.running), key=lambda task: task.priority)
        before = task.result
        task.step()
        return task.done or task.result is not before

    def advance(self) -> bool:
        """Work for a moment. Says whether any result has changed."""
        deadline, changed = monotonic() + MOMENT, False
        while self.busy and monotonic() < deadline:
            changed |= self.step()
        return changed

    def cancel(self) -> None:
        """Stop the tasks that were asked for by key. Each keeps its result so far."""
        for task in self.all():
            task.cancelled = task.optional and not task.done

    def resume(self) -> None:
        for task in self.all():
            task.cancelled = False
