"""One outcome, over a range of one or two inputs."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice, product
from math import inf, prod
from operator import itemgetter
from typing import Any, NamedTuple

from hazards_core.engine.chance import TINY
from hazards_core.engine.tasks import Work, finish
from hazards_core.errors import InputError
from hazards_core.schema.fields import Choice, Flag, Whole
from hazards_core.schema.records import Input
from hazards_core.schema.scenario import Measure, Scenario
from hazards_core.schema.shown import Columns, Shown, as_array, column

from .evaluation import SweepEvaluation
from .outcomes import MeasureReader, as_cell, in_words, lowered, outcomes

MOST_CELLS = 20_000


class Axis(NamedTuple):
    input: Input
    values: Sequence[Any]
    name: str = ""  # what the caller called the input

    def column(self, values: Iterable[Any]) -> Columns:
        return column(self.name or self.input.path, values, self.input.field)

    def show(self, value: Any) -> str:
        return self.input.field.show(value)

    @property
    def is_numeric(self) -> bool:
        """Whether its values lie along a line, as choices and dice do not."""
        return isinstance(self.input.field, Whole) and all(isinstance(value, int) for value in self.values)


def can_vary(input: Input) -> bool:
    """Whether an input is a number or a choice. Dice have no range to move along."""
    is_number = isinstance(input.field, Whole) and isinstance(input.value, int)
    return (is_number or isinstance(input.field, Choice | Flag)) and input.path != "seed"


def span(input: Input, low: Any = None, high: Any = None, most: int = 21) -> Axis:
    """Up to `most` round values from `low` to `high`; by default around the present one. Every option of a choice."""
    field = input.field
    if isinstance(field, Choice | Flag):
        return Axis(input, list(field.options) if isinstance(field, Choice) else [False, True])
    if not isinstance(field, Whole) or not isinstance(input.value, int):
        raise InputError(f'"{input.label}" is not a number or a choice, so it cannot be varied.')
    grain = field.grain(input.value)
    reach = max(10 * grain, abs(input.value))
    floor = max(field.low, input.value - reach)
    if any(end is not None and not isinstance(field.read(end), int) for end in (low, high)):
        raise InputError("A range cannot begin or end with dice. Give numbers.")
    start = -(-floor // grain) * grain if low is None else field.read(low)
    end = min(field.high, max(input.value + reach, start + reach)) if high is None else field.read(high)
    if end < start:
        raise InputError(f"The range ends at {field.show(end)}, before it begins at {field.show(start)}. Swap them.")
    if high is not None or low is not None:
        grain = min(grain, field.grain(end - start) if end > start else grain)
    step = grain * max(1, -(-(end - start) // (grain * (most - 1))))
    return Axis(input, list(dict.fromkeys([*range(start, end + 1, step), end])))


def axis(scenario: Scenario, name: str, values: Iterable[Any] | None) -> Axis:
    input = scenario.input(name)
    if values is None:
        return span(input)._replace(name=name)
    try:
        read = [input.field.read(value) for value in islice(values, MOST_CELLS + 1)]
    except InputError as error:
        raise InputError(error.reason, name) from None
    if not read:
        raise InputError("Give at least one value.", name)
    return Axis(input, read, name)


class Sweep(Shown):
    """An outcome over a grid. `values` has each cell's, with the last axis changing fastest. None: not allowed."""

    def __init__(self, axes: Sequence[Axis], reader: MeasureReader, values: list[float | None]) -> None:
        self.axes, self.reader, self.values = axes, reader, values
        self.measure: Measure = reader.measure

    def cells(self) -> list[tuple[tuple[Any, ...], float | None]]:
        return list(zip(product(*(axis.values for axis in self.axes)), self.values, strict=True))

    def grid(self) -> list[list[float | None]]:
        """A row for each value of the first axis."""
        width = len(self.values) // len(self.axes[0].values)
        return [self.values[start : start + width] for start in range(0, len(self.values), width)]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """One dimension for each input. A cell that is not allowed is NaN."""
        return as_array(self.values, dtype).reshape([len(axis.values) for axis in self.axes])

    def columns(self) -> Columns:
        """A row for each cell."""
        cells = [cell for cell, _ in self.cells()]
        columns: Columns = {}
        for place, axis in enumerate(self.axes):
            columns |= axis.column(cell[place] for cell in cells)
        return columns | outcomes(self.measure, self.values, taken=columns)

    def place(self, cell: tuple[Any, ...]) -> str:
        """Where on a curve an outcome lies. On a map, the picture says it better."""
        return f" (at {self.axes[0].show(cell[0])})" if len(cell) == 1 else ""

    def sentence(self) -> str:
        allowed = [(value, cell) for cell, value in self.cells() if value is not None]
        if not allowed:
            return "None of these values makes a scenario that is allowed."
        (least, first), (most, last) = min(allowed, key=itemgetter(0)), max(allowed, key=itemgetter(0))
        names = (
            f"this range of “{self.axes[0].input.label}”"
            if len(self.axes) == 1
            else " and ".join(f"“{axis.input.label}”" for axis in self.axes)
        )
        label = lowered(self.measure.label)
        if least == inf:
            return f"Over {names}, the {label} is never reached."
        if most == least or most - least < TINY:
            return f"Over {names}, the {label} stays at {in_words(least, self.measure)}."
        start = f"{in_words(least, self.measure)}{self.place(first)}"
        if most == inf:
            return (
                f"Over {names}, the {label} is {start} at the least, and in places is never reached{self.place(last)}."
            )
        return f"Over {names}, the {label} runs from {start} to {in_words(most, self.measure)}{self.place(last)}."

    def rows(self) -> list[tuple[Any, ...]]:
        first = self.axes[0]
        heading = [("", *map(axis.show, axis.values)) for axis in self.axes[1:]]
        grid = ([as_cell(value, self.measure) for value in row] for row in self.grid())
        return [*heading, *((first.show(at), *row) for at, row in zip(first.values, grid, strict=True))]

    def caveats(self) -> list[str]:
        return self.reader.caveats()


def sweeping(scenario: Scenario, measure: Measure, axes: Sequence[Axis]) -> Work[Sweep]:
    if not 1 <= len(axes) <= 2 or len({axis.input.path for axis in axes}) < len(axes):
        raise InputError("Choose one input to vary, or two different ones.")
    if prod(len(axis.values) for axis in axes) > MOST_CELLS:
        raise InputError(f"That is more than {MOST_CELLS:,} cells. Use fewer values.")
    reader = MeasureReader(measure)
    values = yield from SweepEvaluation(scenario, reader, [(axis.input, axis.values) for axis in axes]).work()
    return Sweep(axes, reader, values)


def sweep(scenario: Scenario, inputs: Mapping[str, Iterable[Any] | None], outcome: str | None = None) -> Sweep:
    """One outcome over a range of one or two inputs.

    `inputs` maps each name from `scenario.inputs()` to its values: a list, a range or an array, or None to have a
    range picked. `outcome` is a name from `scenario.measures()`, by default the first.
    The result goes into `np.asarray`, and has `to_pandas()`.

    >>> from hazards_core import example
    >>> [str(chance) for chance in sweep(example("a-fall"), {"height": [50, 60, 70]}, "death").values]
    ['9%', '45%', '86%']
    """
    axes = [axis(scenario, name, values) for name, values in inputs.items()]
    return finish(sweeping(scenario, scenario.measure(outcome), axes))
