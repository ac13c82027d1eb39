"""A best plan on a page: its rule of thumb, what that loses, and its grids."""

from collections.abc import Iterator
from math import ceil
from typing import Any

from markupsafe import Markup

from hazards_core.timeline.outcome import OrdealOdds
from hazards_core.timeline.plan_grid import ANY, Cell, Grid
from hazards_core.timeline.points import UNSPENT

from ..ui.charts import LINE_TONES, Chart, Series
from ..ui.component import Component
from ..ui.forms import Form
from ..ui.render import macros

SOMETIMES = "3 3"  # the dashes round a cell that depends on something else
QUIET = LINE_TONES[-1]


class GridChart(Chart):
    """Each series is a row, the first at the bottom. A cell has its options' signs, so it needs no colour."""

    form = "tiles"

    def __init__(self, name: str, grid: Grid) -> None:
        columns = range(len(grid.column_names))
        words: Any = [[grid.words(grid.cells.get((x, y))) for x in columns] for y in range(len(grid.row_names))]
        series = [Series(f"{grid.up} {row}".strip() or "Best", words[y]) for y, row in enumerate(grid.row_names)]
        super().__init__(name, grid.title, grid.across, grid.up, grid.column_names, series)
        self.grid, active = grid, [option for option in grid.keys if option not in (UNSPENT, ANY)]
        self.tones = {option: LINE_TONES[at % (len(LINE_TONES) - 1)] for at, option in enumerate(active)}
        leading = {cell.options[0] for cell in grid.cells.values()}
        for first, *rest in (cell.options for cell in grid.cells.values()):  # the legend has no colour that no tile has
            self.tones |= {option: self.tones[first] for option in rest if option not in leading}
        self.key_signs = [*(key.sign for key in grid.keys.values()), ""]
        self.margin = "hz-no-rows" if not grid.up else "hz-long-rows" if max(map(len, grid.row_names)) > 3 else ""
        self.height = len(series) * (20 + 13 * max(len(cell.options) for cell in grid.cells.values()))

    def words(self, value: Any) -> str:
        return str(value)

    def x_ticks(self, letters: int) -> list[tuple[float, str]]:
        if len(self.labels) <= 6:
            return super().x_ticks(letters)
        every = ceil(len(self.labels) * (max(map(len, self.labels)) + 1) / letters)
        return list(zip(self.places(), self.labels, strict=True))[::every]

    def y_ticks(self) -> list[tuple[float, str]]:
        return [(100 - 100 * (at + 0.5) / len(self.series), name) for at, name in enumerate(self.grid.row_names)]

    def legend(self) -> list[tuple[str, str, str | None]]:
        keys, depends = self.grid.keys.items(), self.grid.depends
        sure = [(key.words, self.tones.get(option, QUIET), None) for option, key in keys]
        return [*sure, *[(f"Depends on {depends}", QUIET, SOMETIMES)] * bool(depends)]

    def _signs(self, cell: Cell) -> list[str]:
        """In full, where there is room."""
        has_room = max(len(key.words) for key in self.grid.keys.values()) * len(self.labels) <= 32
        return [self.grid.keys[option].words for option in cell.options] if has_room else self.grid.signs(cell)

    def tiles(self) -> Iterator[tuple[float, float, float, float, str, str | None, list[str]]]:
        """Left, top, width and height in percent, and the tone, dashes and signs."""
        width, height, gap = 100 / len(self.labels), 100 / len(self.series), 150 / self.height
        for (column, row), cell in self.grid.cells.items():
            box = column * width + 0.3, 100 - (row + 1) * height + gap, width - 0.6, height - 2 * gap
            yield *box, self.tones.get(cell.options[0], QUIET), SOMETIMES if cell.depends else None, self._signs(cell)

    def __repr__(self) -> str:
        return repr(self.grid)


class PlanPanel(Component):
    def html(self, form: Form, odds: OrdealOdds, aim: str = "", name: str = "plan") -> Markup:
        """Each member's plan, which is read in idle moments and only while it is drawn.

        One with a goal of its own gives that as its `aim`, in words that follow "your chance to".
        """
        plans = []
        for number, (member, plan) in enumerate((each, each.plan) for each in odds.members):
            if plan:
                task = self.page.tasks.afterthought(("plan", plan.found), plan.work)
                grids = task.result.grids if task.result else ()
                charts = [GridChart(f"{name}-{number}-{at}", grid) for at, grid in enumerate(grids)]
                who = member.character.name or f"Member {number + 1}" if odds.members[1:] else ""
                plans.append((who, task, charts))
        return macros("timeline/plan.html").plans(form, plans, aim)
