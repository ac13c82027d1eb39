"""Charts of what the designer's tools return."""

from collections.abc import Callable, Sequence
from math import isfinite
from typing import Any

from hazards_core.analysis.compare import Comparison
from hazards_core.analysis.outcomes import in_words
from hazards_core.analysis.solve import Solution
from hazards_core.analysis.sweep import Axis, Sweep
from hazards_core.schema.fields import Whole
from hazards_core.schema.scenario import Measure
from hazards_core.schema.times import Time
from hazards_core.timeline.best_plan import BestPlan
from hazards_core.timeline.outcome import OrdealOdds
from hazards_core.timeline.plan_grid import Grid

from .timeline.odds_charts import status_chart
from .timeline.plan_panel import GridChart
from .ui.charts import LINE_TONES, Bars, Chart, HeatMap, Plot, Series, percent

Values = Sequence[float | None]


class Scale:
    """How a measure goes on a chart: times are put in a unit that suits them."""

    def __init__(self, measure: Measure, values: Values) -> None:
        longest = max((value for value in values if value is not None and isfinite(value)), default=0)
        self.size, unit = measure.time.calendar.unit_for(int(longest)) if measure.time else (1, "")
        name = f"{unit}s" if unit else measure.unit
        self.title = name if name.isupper() else name.capitalize()
        self.meaning = f"{measure.label} ({name})" if unit else measure.label
        self.say: Callable[[float], str] = percent
        if measure.unit != "chance":
            self.say = lambda value: in_words(round(value * self.size) if unit else value, measure)

    def __call__(self, values: Values) -> Values:
        return values if self.size == 1 else [value and value / self.size for value in values]


def along(
    title: str, axis: Axis, measure: Measure, lines: dict[str, Values], marker: Any, goal: float | None = None
) -> Chart:
    """`marker` is one of the axis's values, or None. `goal` is in the measure's own unit."""
    scale = Scale(measure, [value for values in lines.values() for value in values])
    series = [
        Series(name, scale(values), LINE_TONES[at % len(LINE_TONES)]) for at, (name, values) in enumerate(lines.items())
    ]
    labels, field, x_title = [axis.show(value) for value in axis.values], axis.input.field, axis.input.label
    if not (isinstance(field, Whole) and axis.is_numeric) or list(axis.values) != sorted(axis.values):
        if len(series) == 1:
            return Bars("result", title, x_title, scale.title, labels, series, scale.say)
        return HeatMap("result", title, x_title, "", labels, series, scale.say, meaning=scale.meaning)
    size, unit = 1, field.unit
    if isinstance(field, Time):
        size, name = field.calendar.unit_for(axis.values[-1])
        unit = f"{name}s"
    x, x_title = [value / size for value in axis.values], f"{x_title} ({unit})" if unit else x_title
    level = None if goal is None else goal / scale.size
    place = (marker / size, axis.show(marker)) if isinstance(marker, int) else None
    return Plot("result", title, x_title, scale.title, labels, series, scale.say, x=x, goal=level, marker=place)


def _of_interest(values: Values, around: int | None) -> slice:
    """Leaves out long flat ends, and what lies far from the value of interest."""
    moves = [
        at for at in range(1, len(values)) if values[at] != values[at - 1] and not _near(values[at], values[at - 1])
    ]
    if around is not None:
        moves = [around, *(at for at in moves if abs(at - around) <= 40)]
    return slice(max(0, min(moves) - 5), max(moves) + 5) if moves else slice(None)


def _dwarfs(solution: Solution, at: int) -> bool:
    values = solution.sweep.values
    return at < len(values) and 0 < 3 * max(solution.bounds) < (values[at] or 0)


def _near(this: float | None, that: float | None) -> bool:
    return this is not None and that is not None and abs(this - that) < 1e-4


def chart(result: Sweep | Solution | Comparison | OrdealOdds | BestPlan | Grid) -> Chart:
    """The chart of a result. In a notebook it shows itself. A plan's is the first of its `grids`."""
    if isinstance(result, BestPlan | Grid):
        return GridChart("plan", result if isinstance(result, Grid) else result.grids[0])
    if isinstance(result, OrdealOdds):
        return status_chart(result, "The odds over time")
    measure = result.measure
    if isinstance(result, Solution):
        best = result.axis.values.index(result.best) if result.best is not None else None
        shown = _of_interest(result.sweep.values, best)
        if best is not None and measure.unit != "chance":  # an amount can dwarf its target within a few steps
            stop = next((at for at in range(best + 2, shown.stop or 0) if _dwarfs(result, at)), shown.stop)
            shown = slice(shown.start, stop)
        lines: dict[str, Values] = {measure.label: result.sweep.values[shown]}
        axis = result.axis._replace(values=result.axis.values[shown])
        goal = None if result.bounds[1:] and axis.is_numeric else result.target
        if goal is None:
            ends = zip(("At least", "At most"), result.bounds, strict=True)
            lines |= {f"{words} {result.wanted.show(end)}": [end] * len(axis.values) for words, end in ends}
        return along("Around the target", axis, measure, lines, marker=result.best, goal=goal)
    if isinstance(result, Comparison):
        if result.sweeps:
            axis = next(iter(result.sweeps.values())).axes[0]
            lines = {name[0].upper() + name[1:]: sweep.values for name, sweep in result.sweeps.items()}
            return along(measure.label, axis, measure, lines, marker=result.present)
        scale = Scale(measure, values := list(result.values.values()))
        bars = [Series(measure.label, scale(values))]
        return Bars("result", measure.label, "Version", scale.title, list(result.values), bars, scale.say)
    across, *up = result.axes
    if not up:
        lines = {measure.label: result.values}
        return along(f"What “{across.input.label}” does", across, measure, lines, marker=across.input.value)
    scale = Scale(measure, result.values)
    rows = [
        Series(up[0].show(value), scale(row))
        for value, row in zip(up[0].values, zip(*result.grid(), strict=True), strict=True)
    ]
    labels = [across.show(value) for value in across.values]
    x, y = across.input, up[0].input
    now = next((place for place, (cell, _) in enumerate(result.cells()) if cell == (x.value, y.value)), None)
    return HeatMap(
        "result", measure.label, x.label, y.label, labels, rows, scale.say, meaning=scale.meaning, present=now
    )
