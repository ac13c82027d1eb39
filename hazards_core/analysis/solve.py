"""Which values of one input bring an outcome to a target. The whole range is tried, so dips do not mislead it."""

from collections.abc import Iterable
from itertools import groupby, pairwise
from math import inf
from typing import Any

from hazards_core.engine.tasks import Work, finish, part
from hazards_core.schema.fields import Whole, count
from hazards_core.schema.records import Input
from hazards_core.schema.rulebook import Rulebook
from hazards_core.schema.scenario import Scenario
from hazards_core.schema.shown import Columns, Shown
from hazards_core.schema.times import Time

from .outcomes import in_words, lowered
from .sweep import Axis, Sweep, axis, can_vary, span, sweeping
from .target import Target

MOST_TRIES = 301
MOST_EDGES = 12  # as many as a sentence lists


def whole_range(input: Input, low: Any = None, high: Any = None, book: Rulebook[Any] | None = None) -> Axis:
    """Every value that the input allows, or where those are too many, a wide stretch around the present one.

    Unless an end says so, a number of the `book` goes below 0 only if the book's own value does.
    """
    field = input.field
    if isinstance(field, Whole) and can_vary(input):
        grain = field.grain(input.value)
        reach = grain * (MOST_TRIES - 1)
        if low is None:
            least = max(field.low, input.value - reach // 2)
            number = book.numbers.get(input.path.removeprefix("house_rules.")) if book else None
            if number and least < 0 <= min(number.value, field.high if high is None else field.read(high)):
                least = 0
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
    """`values` are all that meet the target, `stretches` the same as (first, last) runs, and `best` the nearest.

    That is the nearest to `target`: the one bound that was given, or the middle of two.
    """

    def __init__(self, sweep: Sweep, wanted: Target) -> None:
        self.sweep, self.wanted = sweep, wanted
        self.bounds = sorted({end for end in (wanted.at_least, wanted.at_most) if end is not None})
        self.target = sum(self.bounds) / len(self.bounds)
        self.axis, self.measure = sweep.axes[0], sweep.measure
        self.tried = dict(zip(self.axis.values, sweep.values, strict=True))
        runs = [list(run) for meets, run in groupby(self.tried, key=self._meets) if meets]
        self.stretches = [(run[0], run[-1]) for run in runs]
        self.values = [value for run in runs for value in run]
        allowed = [value for value, outcome in self.tried.items() if outcome is not None]
        self.nearest = min(self.values or allowed, key=self._distance, default=None)
        self.best = self.nearest if self.values else None

    def _meets(self, value: Any) -> bool:
        return self.wanted.holds(self.tried[value])

    def _crosses(self, first: Any, last: Any) -> bool:
        """Whether only one of two values works, or the outcome leaps the whole range between them."""
        if self._meets(first) or self._meets(last):
            return self._meets(first) != self._meets(last)
        this, that = self.tried[first], self.tried[last]
        return this is not None and that is not None and min(this, that) < self.target < max(this, that)

    def gaps(self) -> list[tuple[int, int]]:
        """Neighbouring values between which a limit lies among untried ones."""
        pairs = pairwise(self.tried) if self.axis.is_numeric else ()
        return [(first, last) for first, last in pairs if last - first > 1 and self._crosses(first, last)]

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

    def _leap(self) -> str:
        """Where the outcome passes over a range in one step. A chart's line would seem to go through it."""
        tried = [(value, outcome) for value, outcome in self.tried.items() if outcome is not None]
        for pair in pairwise(tried) if self.bounds[1:] and self.axis.is_numeric else ():
            if self._crosses(*(value for value, _ in pair)):
                first, last = (f"{in_words(outcome, self.measure)} at {self.axis.show(at)}" for at, outcome in pair)
                return f" It goes from {first} to {last}."
        return ""

    def sentence(self) -> str:
        show, label, values = self.axis.show, self.axis.input.label, self.axis.values
        goal = f"the {lowered(self.measure.label)} at {self.wanted.words()}"
        if self.nearest is None:
            return self.sweep.sentence()
        outcome = self.tried[self.nearest]
        gives = "where it is never reached" if outcome == inf else f"which gives {in_words(outcome, self.measure)}"
        nearest = f"{show(self.nearest)}, {gives}"
        if not self.values:
            return (
                f"No value of “{label}” from {show(values[0])} to {show(values[-1])} keeps {goal}. The nearest is"
                f" {nearest}.{self._leap()}"
            )
        stretches = [self._stretch(first, last) for first, last in self.stretches]
        listed = ", or ".join(stretches[:6]) + (", and more" if len(stretches) > 6 else "")
        if len(self.values) == 1:
            return f"To keep {goal}, “{label}” can only be {nearest}."
        aim = "middle" if self.bounds[1:] else "line"
        return f"To keep {goal}, “{label}” can be {listed}. Closest to the {aim} is {nearest}."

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


def solving(scenario: Scenario, along: Axis, target: Target, between: bool = True) -> Work[Solution]:
    """Sweep the axis, and with `between`, close in on each limit by trying values between those of the axis."""
    solution = Solution((yield from sweeping(scenario, target.measure, [along])), target)
    # Times stay in their unit, since nobody wants a meal every 2 days 23 hours 59 minutes.
    while between and not isinstance(along.input.field, Time) and 0 < len(gaps := solution.gaps()) <= MOST_EDGES:
        tried, reader = solution.tried, solution.sweep.reader
        for middle in ((first + last) // 2 for first, last in gaps):
            tried[middle] = yield from part(reader.changed(scenario, [(along.input.path, middle)]), 99, 100)
            yield 1
        values = sorted(tried)
        sweep = Sweep([along._replace(values=values)], reader, [tried[value] for value in values])
        solution = Solution(sweep, target)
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
    """The values of one input that keep an outcome `at_least` one bound, `at_most` another, or both.

    It tries the input's whole range, or only the values `among`. A rule number that is not negative in the book stays
    so, unless `among` says otherwise. The result's `best` is the closest to the bound, or to the middle of two.

    >>> from hazards_core import example
    >>> solve(example("a-fall"), "height", "death", at_most="50%").stretches
    [(0, 64)]
    """
    target = Target.read(scenario.measure(outcome), at_least, at_most)
    if among is not None:
        return finish(solving(scenario, axis(scenario, input, among), target, between=False))
    along = whole_range(scenario.input(input), book=scenario.book)._replace(name=input)
    return finish(solving(scenario, along, target))
