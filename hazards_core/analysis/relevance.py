"""Which of a scenario's inputs can change an outcome, found by watching one exact run.

A run that never reads an input is the same run whatever that input is. In any doubt, an input is kept.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from hazards_core.engine.effort import BRIEF, Effort
from hazards_core.engine.question import Question
from hazards_core.engine.table import OverBudget
from hazards_core.engine.tasks import Task
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.fields import Choice, Field, Flag, ListOf, Whole
from hazards_core.schema.records import Input, holder_of, with_value
from hazards_core.schema.rulebook import recording
from hazards_core.schema.scenario import Measure, Scenario
from hazards_core.schema.watching import Sealed, Watch, watching
from hazards_core.timeline.ordeal import BaseOrdeal

RULE = "house_rules."
MOST_PROBES = 32  # of a longer range, a fresh body's numbers are taken to lie between those that its ends give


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


@lru_cache(maxsize=128)
def _paths(scenario: Scenario, read: Any) -> frozenset[str]:
    everything = frozenset(each.path for each in every_input(scenario))
    if getattr(scenario, "journal", ()):  # a replay compares whole records, which no watch can see
        return everything
    places = {each.path: holder_of(scenario, each.path) for each in scenario.own_inputs()}
    keys = {path: (type(holder), key, getattr(holder, key)) for path, (holder, key) in places.items()}
    watched = [key[:2] for key in keys.values()]

    def found(watch: Watch, numbers: set[str]) -> set[str]:
        return {path for path, key in keys.items() if key in watch.read} | {RULE + key for key in numbers}

    def run(watch: Watch) -> set[str]:
        with watching(watch, watched), recording() as numbers, _EveryBranch(BRIEF).in_force(), suppress(InputError):
            read(scenario.odds())
        return found(watch, numbers)

    watch = Watch(scenario.rules if isinstance(scenario, BaseOrdeal) else None)
    try:
        try:
            paths = run(watch)
        except TypeError:  # a rule needs a real number where it was given a sealed one
            paths = run(watch := Watch())
    except (_Unseen, OverBudget):
        return everything
    if watch.rules and isinstance(scenario, BaseOrdeal):
        with watching(Watch(), watched) as early, recording() as numbers:
            _fresh_bodies(scenario)
        rest = map(scenario.input, found(early, numbers) - paths)
        paths |= {each.path for each in rest if _starts_apart(scenario, each, watch.starts)}
    return frozenset(paths)


def _fresh_bodies(ordeal: BaseOrdeal) -> list[Any]:
    rules = ordeal.rules
    return [ordeal.book.mechanics.fresh_body(member, rules) for member in ordeal.members]


def _probes(field: Field, value: Any) -> list[Any] | None:
    """Values that span all that a field allows. None if there is no telling."""
    if isinstance(field, Choice | Flag):
        return list(field.options) if isinstance(field, Choice) else [False, True]
    if isinstance(field, ListOf) and type(field.item) is Whole and field.fewest == field.most:
        return [(end,) * len(value) for end in (field.item.low, field.item.high)]
    if type(field) is not Whole:
        return None
    return [field.low, field.high] if field.high - field.low > MOST_PROBES else list(range(field.low, field.high + 1))


def _starts_apart(ordeal: BaseOrdeal, input: Input, starts: list[dict[str, Sealed]]) -> bool:
    """Whether an input that only goes into fresh bodies can change one in a way that the run would notice."""
    probes, bodies = _probes(input.field, input.value), _fresh_bodies(ordeal)
    if probes is None or len(starts) != len(bodies):
        return True
    versions = zip(bodies, *(_fresh_bodies(_unchecked(ordeal, input.path, each)) for each in probes), strict=True)
    return any(any(_noticed(own, sealed)) for own, sealed in zip(versions, starts, strict=True))


def _unchecked(ordeal: BaseOrdeal, path: str, value: Any) -> BaseOrdeal:
    """The end of a range must be probed even where it is not allowed, since values short of it are."""
    if path.startswith(RULE):
        return replace(ordeal, house_rules=(*ordeal.house_rules, (path.removeprefix(RULE), value)))
    return with_value(ordeal, path, value, checked=False)  # type: ignore[no-any-return]


def _noticed(bodies: tuple[Any, ...], sealed: dict[str, Sealed]) -> Iterator[bool]:
    """For each field in which some bodies differ, whether the run would tell them apart."""
    for key in bodies[0].__struct_fields__:
        if len(values := {getattr(body, key) for body in bodies}) > 1:
            number = sealed.get(key)
            if number is None or number.is_used or any(type(value) is not int for value in values):
                yield True
            else:
                yield any(min(values) <= test <= max(values) for test in number.tests)
