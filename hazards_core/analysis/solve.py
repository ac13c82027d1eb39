"""Which values of one input bring an outcome to a target. The whole range is tried, so dips do not mislead it."""

from collections.abc import Iterable
from itertools import groupby, pairwise
from math import inf
from typing import Any

from hazards_core.engine.chance import TINY, Chance
from hazards_core.engine.tasks import Work, finish, part
from hazards_core.errors import InputError, quoted
from hazards_core.schema.fields import Whole, count, native
from hazards_core.schema.names import plain
from hazards_core.schema.numerals import read_number, words_in
from hazards_core.schema.records import Input
from hazards_core.schema.scenario import Measure, Scenario
from hazards_core.schema.shown import Columns, Shown
from hazards_core.schema.times import Time

from .outcomes import in_words, lowered
from .sweep import Axis, Sweep, axis, can_vary, span, sweeping

MOST_TRIES = 301
MOST_EDGES = 12  # as many as a sentence lists


def read_target(typed: Any, measure: Measure) -> float:
    """A typed target: a chance is `50%` or `0.5`, a time has its unit, and anything else is a number."""
    if measure.time:
        return measure.time.read(typed)
    typed = native(typed)
    text = plain(f"{typed:.12f}" if isinstance(typed, float) else str(typed)[:200])
    unit = "percent" if measure.unit == "chance" else measure.unit
    words = words_in(plain(Whole(f"Target {measure.label}", 0, 0, unit=unit).words()))
    number = read_number(text, words)
    if measure.unit != "chance":
        if number is None:
            raise InputError(f"{quoted(typed)} is not allowed. Give a number of {measure.unit}.")
        return float(number)
    if number is not None and "percent" in words_in(text):
        number /= 100
    if number is None or not 0 <= number <= 1:
        raise InputError(f'{quoted(typed)} is not allowed. Give a chance, such as "50%".')
    return float(number)


def whole_range(input: Input, low: Any = None, high: Any = None) -> Axis:
    """Every value that the input allows, or where those are too many, a wide stretch around the present one."""
    field = input.field
    if isinstance(field, Whole) and can_vary(input):
        grain = field.grain(input.value)
        reach = grain * (MOST_TRIES - 1)
        if low is None:
            least = max(field.low, input.value - reach // 2)
            low = field.write(-(-least // grain) * grain)
        if high is None and isinstance(start := field.read(low), int):
            high = field.write(min(field.high, max(input.value * 2, start + reach)))
    along = span(input, low, high, MOST_TRIES)
    if isinstance(field, Time):
        # A narrow range has room for a finer unit.
        first, last = along.values[0], along.values[-1]
        unit = next((unit for unit in field.steps if last - first < unit * MOST_TRIES), 0)
        if unit and (last - first) // unit >= len(along.values):
            return Axis(input, [*range(first, last, unit), last])
    return along


class Solution(Shown):
    """`values` are all that meet the target, `stretches` the same as (first, last) runs, and `best` the nearest."""

    def __init__(self, sweep: Sweep, target: float, at_most: bool) -> None:
        self.sweep, self.target, self.at_most = sweep, target, at_most
        self.axis, self.measure = sweep.axes[0], sweep.measure
        self.tried = dict(zip(self.axis.values, sweep.values, strict=True))
        runs = [list(run) for meets, run in groupby(self.tried, key=self._meets) if meets]
        self.stretches = [(run[0], run[-1]) for run in runs]
        self.values = [value for run in runs for value in run]
        allowed = [value for value, outcome in self.tried.items() if outcome is not None]
        self.nearest = min(self.values or allowed, key=self._distance, default=None)
        self.best = self.nearest if self.values else None

    def _meets(self, value: Any) -> bool:
        outcome = self.tried[value]
        if outcome is None:
            return False
        if isinstance(outcome, Chance) and self.target == (0 if self.at_most else 1):
            return not outcome.possible if self.at_most else outcome.certain
        return outcome <= self.target + TINY if self.at_most else outcome >= self.target - TINY

    def gaps(self) -> list[tuple[int, int]]:
        """Neighbouring values of which only one works, with untried ones between them."""
        pairs = pairwise(self.tried) if self.axis.is_numeric else ()
        return [(first, last) for first, last in pairs if last - first > 1 and self._meets(first) != self._meets(last)]

    def _distance(self, value: Any) -> tuple[float, bool]:
        """How far a value's outcome is from the target. Of equally near values, one at a stretch's edge is nearer."""
        ends = self.axis.values[0], self.axis.values[-1]
        edge = value not in ends and any(value in stretch for stretch in self.stretches)
        return round(abs((self.tried[value] or 0) - self.target), 9), not edge

    def _stretch(self, first: Any, last: Any) -> str:
        """A stretch in words. Where it runs to the end of what was tried, that end is no real limit."""
        show, values = self.axis.show, self.axis.values
        if first == last or not self.axis.is_numeric:
            return ", or ".join(map(show, values[values.index(first) : values.index(last) + 1]))
        if first == values[0]:
            return "any value that was tried" if last == values[-1] else f"up to {show(last)}"
        return f"{show(first)} or more" if last == values[-1] else f"{show(first)} to {show(last)}"

    def sentence(self) -> str:
        show, label, values = self.axis.show, self.axis.input.label, self.axis.values
        target = f"{self.target * 100:.4g}%" if self.measure.unit == "chance" else in_words(self.target, self.measure)
        utmost = self.measure.unit == "chance" and self.target == (0 if self.at_most else 1)
        beyond = "" if utmost else " or less" if self.at_most else " or more"
        goal = f"the {lowered(self.measure.label)} at {target}{beyond}"
        if self.nearest is None:
            return self.sweep.sentence()
        outcome = self.tried[self.nearest]
        gives = "where it is never reached" if outcome == inf else f"which gives {in_words(outcome, self.measure)}"
        nearest = f"{show(self.nearest)}, {gives}"
        if not self.values:
            return (
                f"No value of “{label}” from {show(values[0])} to {show(values[-1])} keeps {goal}. The nearest is"
                f" {nearest}."
            )
        stretches = [self._stretch(first, last) for first, last in self.stretches]
        listed = ", or ".join(stretches[:6]) + (", and more" if len(stretches) > 6 else "")
        return f"To keep {goal}, “{label}” can be {listed}. Closest to the line is {nearest}."

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return self.sweep.__array__(dtype)

    def columns(self) -> Columns:
        return self.sweep.columns() | {"meets_target": list(map(self._meets, self.tried))}

    def caveats(self) -> list[str]:
        values, show = self.axis.values, self.axis.show
        tried = f"Tried {count(len(values), 'value')}, from {show(values[0])} to {show(values[-1])}."
        if isinstance(self.axis.input.field, Time) and (gaps := self.gaps()):
            tried += f" A limit may be out by up to {show(max(last - first for first, last in gaps))}."
        return [tried, *self.sweep.caveats()]


def solving(
    scenario: Scenario, measure: Measure, along: Axis, target: float, at_most: bool, between: bool = True
) -> Work[Solution]:
    """Sweep the axis, and with `between`, close in on each limit by trying values between those of the axis."""
    solution = Solution((yield from sweeping(scenario, measure, [along])), target, at_most)
    # Times stay in their unit, since nobody wants a meal every 2 days 23 hours 59 minutes.
    while between and not isinstance(along.input.field, Time) and 0 < len(gaps := solution.gaps()) <= MOST_EDGES:
        tried, reader = solution.tried, solution.sweep.reader
        for middle in ((first + last) // 2 for first, last in gaps):
            tried[middle] = yield from part(reader.changed(scenario, [(along.input.path, middle)]), 99, 100)
            yield 1
        values = sorted(tried)
        sweep = Sweep([along._replace(values=values)], reader, [tried[value] for value in values])
        solution = Solution(sweep, target, at_most)
    return solution


def solve(
    scenario: Scenario,
    input: str,
    outcome: str | None = None,
    *,
    at_most: Any = None,
    at_least: Any = None,
    among: Iterable[Any] | None = None,
) -> Solution:
    """The values of one input that keep an outcome `at_most` or `at_least` a target.

    It tries the input's whole range, or only the values `among`. The result's `best` is the closest to the target.

    >>> from hazards_core import example
    >>> solve(example("a-fall"), "height", "death", at_most="50%").stretches
    [(0, 64)]
    """
    if (at_most is None) == (at_least is None):
        raise InputError("Give either at_most or at_least.")
    measure = scenario.measure(outcome)
    along = whole_range(scenario.input(input))._replace(name=input) if among is None else axis(scenario, input, among)
    target = read_target(at_least if at_most is None else at_most, measure)
    return finish(solving(scenario, measure, along, target, at_least is None, between=among is None))
