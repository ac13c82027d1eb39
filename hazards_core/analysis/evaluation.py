"""Evaluating a sweep's cells in as few runs as they allow."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from itertools import product
from typing import Any

from hazards_core.engine.tasks import Work, between, part
from hazards_core.errors import InputError
from hazards_core.schema.fields import Whole
from hazards_core.schema.records import Input
from hazards_core.schema.scenario import Scenario

from .outcomes import MeasureReader

Cell = tuple[Any, ...]  # a value for each input
MOST_LANES = 512
FEWEST_LANES = 4  # below this, arrays cost more than they save


class SweepEvaluation:
    def __init__(self, scenario: Scenario, reader: MeasureReader, axes: Sequence[tuple[Input, Sequence[Any]]]) -> None:
        self.scenario, self.reader = scenario, reader
        self.inputs = [input for input, _ in axes]
        self.paths = [input.path for input in self.inputs]
        self.grid = list(product(*(values for _, values in axes)))
        self.cells = list(dict.fromkeys(self.grid))
        self.found: dict[Cell, float | None] = {}

    def work(self) -> Work[list[float | None]]:
        """The outcome in each cell, with the last input changing fastest."""
        if self.reader.measure.in_lanes:
            yield from self._in_lanes()
        yield from self._the_rest()
        return [self.found[cell] for cell in self.grid]

    def _left(self) -> list[Cell]:
        return [cell for cell in self.cells if cell not in self.found]

    def _take(self, cells: list[Cell], work: Work[list[float] | None]) -> Work[bool]:
        """Do the work of some cells, and say whether it answered them."""
        values = yield from between(work, len(self.found) / len(self.cells), len(cells) / len(self.cells))
        if values:
            self.found.update(zip(cells, values, strict=True))
        yield len(self.found) / len(self.cells)
        return bool(values)

    def _in_lanes(self) -> Work[None]:
        # Times and heights change what happens and when, so only plain numbers are worth trying.
        plain = [index for index, input in enumerate(self.inputs) if type(input.field) is Whole]
        for laned in ([plain] if len(plain) == 2 else []) + [[index] for index in plain]:
            groups: dict[Any, list[Cell]] = {}
            for cell in self._left():
                groups.setdefault(cell[1 - laned[0]] if len(laned) < len(cell) else None, []).append(cell)
            for batch in _batches(groups.values()):
                from .batches import in_lanes  # here, since it needs numpy

                fixed = [(path, batch[0][index]) for index, path in enumerate(self.paths) if index not in laned]
                lanes = [(self.paths[index], [cell[index] for cell in batch]) for index in laned]
                if not (yield from self._take(batch, in_lanes(self.scenario, self.reader.measure, fixed, lanes))):
                    break

    def _the_rest(self) -> Work[None]:
        left, measure = self._left(), self.reader.measure
        for start in range(0, len(left), MOST_LANES):
            scenarios = yield from self._scenarios(left[start : start + MOST_LANES])
            groups: dict[Any, list[Cell]] = {}
            for cell, scenario in scenarios.items():
                if measure.in_lanes and (key := scenario.batch_key()):
                    groups.setdefault(key, []).append(cell)
            for batch in _batches(groups.values()):
                from .batches import side_by_side

                yield from self._take(batch, side_by_side([scenarios[cell] for cell in batch], measure))
            for cell, scenario in scenarios.items():
                if cell not in self.found:
                    alone = self.reader.changed(scenario, [])
                    self.found[cell] = yield from part(alone, len(self.found), len(self.cells))
                    yield len(self.found) / len(self.cells)

    def _scenarios(self, cells: list[Cell]) -> Work[dict[Cell, Scenario]]:
        """Each cell's scenario. A cell whose scenario is not allowed is answered with None."""
        scenarios, row = {}, lru_cache(1)(partial(self.scenario.with_input, self.paths[0]))
        for cell in cells:
            try:
                scenarios[cell] = row(cell[0]).with_input(self.paths[1], cell[1]) if cell[1:] else row(cell[0])
            except InputError:
                self.found[cell] = None
            yield len(self.found) / len(self.cells)
        return scenarios


def _batches(groups: Iterable[list[Cell]]) -> list[list[Cell]]:
    batches = (group[start : start + MOST_LANES] for group in groups for start in range(0, len(group), MOST_LANES))
    return [batch for batch in batches if len(batch) >= FEWEST_LANES]
