"""Which inputs matter most: how far one step in each moves an outcome."""

from math import isinf
from typing import Any, NamedTuple

from hazards_core.engine.chance import TINY
from hazards_core.engine.tasks import Work, finish, part
from hazards_core.schema.fields import Choice, Whole, count
from hazards_core.schema.records import Input
from hazards_core.schema.scenario import Measure, Scenario
from hazards_core.schema.shown import Columns, Shown

from .outcomes import MeasureReader, gap, in_words, lowered, outcomes
from .sweep import can_vary


class Lever(NamedTuple):
    """The one step in an input that moves the outcome furthest."""

    input: Input
    to: Any
    outcome: float
    change: float

    def step(self) -> str:
        form = "“{}” to “{}”" if isinstance(self.input.field, Choice) else "{} to {}"
        return form.format(self.input.field.show(self.input.value), self.input.field.show(self.to))


def _neighbours(input: Input) -> list[Any]:
    field, value = input.field, input.value
    if isinstance(field, Whole):
        steps = (value + field.grain(value), value - field.grain(value))
        return [step for step in steps if field.low <= step <= field.high]
    return [option for option in field.options if option != value] if isinstance(field, Choice) else [not value]


def _skips_it(scenario: Scenario, input: Input, to: Any) -> bool:
    """Whether a step only puts an event after the end, or leaves no time at all. Either would top every ranking."""
    if input.path == "until":
        return not to
    return input.path.endswith(".at") and to > getattr(scenario, "limit", to)


class Ranking(Shown):
    def __init__(self, reader: MeasureReader, base: float, levers: list[Lever], idle: int) -> None:
        self.reader, self.measure, self.base, self.idle = reader, reader.measure, base, idle
        self.levers = sorted(levers, key=lambda lever: -abs(lever.change))

    def _in_words(self, value: float) -> str:
        return "“never”" if isinf(value) else in_words(value, self.measure)

    def sentence(self) -> str:
        label = lowered(self.measure.label)
        base = self._in_words(self.base)
        if not self.levers:
            return f"No single step in any input moves the {label} from {base}."
        top = self.levers[0]
        moves = f"from {base} to {self._in_words(top.outcome)}"
        return f"“{top.input.label}” matters most: going from {top.step()} takes the {label} {moves}."

    def moved(self, lever: Lever) -> str:
        if isinf(lever.change):
            return "never reached" if isinf(lever.outcome) else f"reached, at {in_words(lever.outcome, self.measure)}"
        return ("up " if lever.change > 0 else "down ") + gap(lever.change, self.measure, self.reader.exact)

    def rows(self) -> list[tuple[Any, ...]]:
        return [(lever.input.label, lever.step(), self.moved(lever)) for lever in self.levers]

    def columns(self) -> Columns:
        return {
            "input": [lever.input.path for lever in self.levers],
            "step": [lever.step() for lever in self.levers],
            **outcomes(self.measure, [lever.outcome for lever in self.levers]),
            "change": [lever.change for lever in self.levers],
        }

    def caveats(self) -> list[str]:
        return [
            *([f"One step makes no difference in {count(self.idle, 'other input')}."] if self.idle else []),
            *self.reader.caveats(),
        ]


def ranking(scenario: Scenario, measure: Measure, rules: bool = True) -> Work[Ranking]:
    reader = MeasureReader(measure)
    read = (measure.run_on(scenario) if measure.run_on else scenario).rule_numbers() if rules else []
    inputs = list(filter(can_vary, [*scenario.own_inputs(), *map(scenario.input, read)]))
    base, levers = (yield from part(reader.read(scenario), 0, len(inputs) + 1)), []
    for done, input in enumerate(inputs, 1):
        outcomes = []
        for to in (to for to in _neighbours(input) if not _skips_it(scenario, input, to)):
            value = yield from part(reader.changed(scenario, [(input.path, to)]), done, len(inputs) + 1)
            outcomes.append((to, value))
        steps = [Lever(input, to, value, value - base) for to, value in outcomes if value is not None and value != base]
        best = max(steps, key=lambda lever: abs(lever.change), default=None)
        if best and abs(best.change) > TINY:
            levers.append(best)
        yield (done + 1) / (len(inputs) + 1)
    return Ranking(reader, base, levers, len(inputs) - len(levers))


def what_matters(scenario: Scenario, outcome: str | None = None, *, rules: bool = True) -> Ranking:
    """Rank every input, and with `rules` every rule number, by how far one step in it moves the outcome.

    >>> from hazards_core import example
    >>> what_matters(example("a-fall"), "death", rules=False).levers[0].input.label
    'Fall: Guard trade'
    """
    return finish(ranking(scenario, scenario.measure(outcome), rules))
