"""Goals under changed rules. Changes that a goal's run does not read make no difference to it, and so need no run."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from hazards_core.engine.effort import BRIEFLY
from hazards_core.engine.tasks import Work, between
from hazards_core.errors import InputError
from hazards_core.schema.rulebook import Overlay, recording

from ..goal import Goal, Verdict
from ..outcomes import MeasureReader
from .changes import Change, Changes


class Trial(NamedTuple):
    verdict: Verdict
    met: bool
    reads: frozenset[str]  # the keys of the rule numbers that its run read


class Trials:
    """Remembers every run. Goals go by their place in the list."""

    def __init__(self, goals: Sequence[Goal], start: Overlay) -> None:
        self.goals, self.start, self.book = goals, start, goals[0].scenario.book
        self.done: list[dict[Changes, Trial]] = [{} for _ in goals]
        self.runs = 0

    def overlay(self, changes: Iterable[Change]) -> Overlay:
        values = dict(self.start) | {change.key: change.value for change in changes}
        return tuple(sorted(pair for pair in values.items() if pair[1] != self.book.numbers[pair[0]].value))

    def _look_up(self, goal: int, changes: Changes) -> tuple[Changes, Trial | None]:
        """Take in the changes that the goal reads, until it reads no more of them, or has not been run with them."""
        read: Changes = frozenset()
        while (trial := self.done[goal].get(read)) is not None:
            more = [change for change in changes if change.key in trial.reads and change not in read]
            if not more:
                break
            read = read.union(more)
        return read, trial

    def known(self, goal: int, changes: Changes) -> Trial | None:
        return self._look_up(goal, changes)[1]

    def trial(self, goal: int, changes: Changes) -> Work[Trial]:
        while True:
            read, trial = self._look_up(goal, changes)
            if trial:
                return trial
            self.done[goal][read] = yield from between(self._run(self.goals[goal], self.overlay(read)), 0, 0)

    def all_met(self, goals: list[int], changes: Changes) -> Work[bool]:
        """It makes no run if any is known to be missed. The goal that it finds missed moves to the front of `goals`."""
        if any(not trial.met for goal in goals if (trial := self.known(goal, changes))):
            return False
        for goal in goals:
            if not (yield from self.trial(goal, changes)).met:
                goals.insert(0, goals.pop(goals.index(goal)))
                return False
        return True

    def _run(self, goal: Goal, house_rules: Overlay) -> Work[Trial]:
        """What is read can only be recorded in a run that does not pause, so a long one is made again in full."""
        self.runs += 1
        reader, verdict = MeasureReader(goal.measure), None
        with recording() as reads, BRIEFLY.in_force(), suppress(InputError):
            verdict = Verdict(goal, reader.read_at_once(goal.under(house_rules)))
        yield 0
        if verdict is None or reader.caveats():
            verdict = yield from goal.checking(house_rules)
        return Trial(verdict, verdict.met, frozenset(reads))
