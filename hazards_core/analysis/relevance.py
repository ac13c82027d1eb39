"""Which of a scenario's inputs can change an outcome, found by watching one exact run.

A run that never reads an input is the same run whatever that input is. What only goes into the body that
someone begins with, such as HP, is tried at both ends of its range. In any doubt, an input is kept.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from math import isclose
from typing import Any

from hazards_core.engine.chance import TINY
from hazards_core.engine.effort import BRIEF, GLANCE, Effort
from hazards_core.engine.question import Question
from hazards_core.engine.table import OverBudget
from hazards_core.engine.tasks import Task
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.fields import Choice, Field, Flag, ListOf, Whole
from hazards_core.schema.game import of_the_rules
from hazards_core.schema.records import Input, holder_of
from hazards_core.schema.rulebook import recording
from hazards_core.schema.scenario import Measure, Scenario
from hazards_core.schema.watching import Watch, watching
from hazards_core.timeline.ordeal import BaseOrdeal

RULE = "house_rules."


class _Unseen(Exception):
    """There are branches that the run did not take."""


class _EveryBranch(Effort):
    def solve(self, question: Question[Any]) -> Task[Any]:
        task = super().solve(question._replace(estimate=0))
        if not (task.result or task.failure):
            raise _Unseen
        return task


def inputs_that_matter(scenario: Scenario, outcome: str | Measure | None = None) -> list[Input]:
    """The inputs and rule numbers that could change an outcome, each by itself. Every other one cannot.

    It lists them all for a scenario that has a journal, or is too large for a quick exact answer.

    >>> from hazards_core import example
    >>> famine = example("no-food")
    >>> len(inputs_that_matter(famine, "death")) < len(famine.inputs())
    True
    """
    measure = outcome if isinstance(outcome, Measure) else scenario.measure(outcome)
    asked = replace(scenario, title="", about="")
    paths = _paths(measure.run_on(asked) if measure.run_on else asked, measure.read)
    return [each for each in every_input(scenario) if each.path in paths]


def every_input(scenario: Scenario) -> list[Input]:
    return [*scenario.own_inputs(), *map(scenario.input, scenario.book.numbers)]


@of_the_rules
@lru_cache(maxsize=128)
def _paths(scenario: Scenario, read: Callable[[Any], float]) -> frozenset[str]:
    everything = frozenset(each.path for each in every_input(scenario))
    if getattr(scenario, "journal", ()):  # a replay compares whole records, which no watch can see
        return everything
    places = {each.path: holder_of(scenario, each.path) for each in scenario.own_inputs()}
    keys = {path: (type(holder), key, getattr(holder, key)) for path, (holder, key) in places.items()}
    watched = [key[:2] for key in keys.values()]

    def found(watch: Watch, numbers: set[str]) -> set[str]:
        return {path for path, key in keys.items() if key in watch.read} | {RULE + key for key in numbers}

    watch, outcome = Watch(scenario.rules if isinstance(scenario, BaseOrdeal) else None), None
    try:
        with watching(watch, watched), recording() as numbers, _EveryBranch(BRIEF).in_force(), suppress(InputError):
            outcome = read(scenario.odds())
    except (_Unseen, OverBudget):
        return everything
    paths = found(watch, numbers)
    if isinstance(scenario, BaseOrdeal):
        with watching(Watch(), watched) as early, recording() as numbers:
            for member in scenario.members:
                scenario.book.mechanics.fresh_body(member, scenario.rules)
        paths |= {path for path in found(early, numbers) - paths if _moves(scenario, path, read, outcome)}
    return frozenset(paths)


def _ends(field: Field, value: Any) -> list[Any]:
    if isinstance(field, Choice | Flag):
        return list(field.options) if isinstance(field, Choice) else [False, True]
    if isinstance(field, ListOf) and isinstance(field.item, Whole) and field.fewest == field.most:
        return [(end,) * len(value) for end in (field.item.low, field.item.high)]
    return [field.low, field.high] if isinstance(field, Whole) else []


def _moves(scenario: Scenario, path: str, read: Callable[[Any], float], outcome: float | None) -> bool:
    _, _, field, value = scenario.input(path)
    if outcome is None or not (ends := _ends(field, value)):
        return True
    try:
        with _EveryBranch(GLANCE).in_force():
            others = (read(scenario.with_input(path, end).odds()) for end in ends if end != value)
            return any(not isclose(other, outcome, abs_tol=TINY) for other in others)
    except (InputError, _Unseen, OverBudget):
        return True
