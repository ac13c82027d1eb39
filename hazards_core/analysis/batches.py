"""Answering many of a sweep's cells from one run. Each way gives None if the cells cannot share one."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from hazards_core.engine.chance import Chance
from hazards_core.engine.table import OverBudget
from hazards_core.engine.tasks import Work
from hazards_core.errors import InputError
from hazards_core.schema.scenario import Answer, Measure, Scenario

from .lanes import Base, Diverged, Lanes


def in_lanes(
    scenario: Scenario, measure: Measure, fixed: list[tuple[str, Any]], lanes: list[tuple[str, list[int]]]
) -> Work[list[float] | None]:
    """The outcomes of cells that differ in plain numbers."""
    try:
        for path, value in fixed:
            scenario = scenario.with_input(path, value)
        for path, values in lanes:
            scenario = scenario.with_input(path, Lanes(Base(np.array(values))))
        return _measured((yield from scenario.final_odds()), measure, len(lanes[0][1]))
    except (Diverged, OverBudget, InputError):
        return None


def side_by_side(scenarios: Sequence[Scenario], measure: Measure) -> Work[list[float] | None]:
    """The outcomes of cells with one `batch_key`, which differ in what happens and when."""
    try:
        return _measured((yield from scenarios[0].final_odds(scenarios[1:])), measure, len(scenarios))
    except (OverBudget, InputError):
        return None


def _measured(answer: Answer, measure: Measure, cells: int) -> list[float]:
    assert measure.in_lanes
    result = measure.in_lanes(answer)
    if measure.unit == "chance":
        pairs = list(_each_cell(result, cells))
        chances = {(yes, no): Chance(yes, yes > 0, not no) for yes, no in set(pairs)}
        return [chances[yes, no] for yes, no in pairs]
    return [value for (value,) in _each_cell((result,), cells)]


def _each_cell(results: tuple[Any, ...], cells: int) -> Iterator[tuple[float, ...]]:
    arrays = (np.broadcast_to(each.values if isinstance(each, Lanes) else each, cells) for each in results)
    return zip(*(array.tolist() for array in arrays), strict=True)
