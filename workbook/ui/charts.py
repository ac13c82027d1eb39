"""The three chart forms: a plot over a range, bars, and a heat map. Each draws itself for the page and for export."""

import csv
import io
import json
from base64 import b64encode
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from math import ceil, floor, isfinite, log10
from typing import Any, NamedTuple

from markupsafe import Markup

from hazards_core.engine.chance import Chance

from .render import PUBLISHED, macros

# Each tone's colour on paper. The stylesheet has the same tones for the screen, light and dark.
TONES = {
    "conscious": "#4a9bb8",
    "steady": "#4a9bb8",
    "revived": "#8fbf9f",
    "unconscious": "#e3a93c",
    "dead": "#7a2038",
    "first": "#1f6a8a",
    "second": "#b5502a",
    "third": "#4d7a3a",
    "fourth": "#7b4f9e",
    "fifth": "#5c5346",
}
LINE_TONES = ("first", "second", "third", "fourth", "fifth")
DASHES = ("none", "8 5", "2 4", "12 4 2 4", "4 3")
WIDTH, HEIGHT = 600, 220  # of the box that paths are drawn in, which then stretches to fit


class Series(NamedTuple):
    """A value is None where there is none to draw. Related lines can share `dashes`, and differ in `width`."""

    name: str
    values: Sequence[float | None]
    tone: str = "first"
    dashes: str = ""  # blank: each line has its own
    width: float = 2.5


def ticks(low: float, high: float, most: int = 6, whole: bool = True) -> list[float]:
    """Round values from at or below `low` to at or above `high`."""
    rough = (high - low) / most or 1
    power = 10.0 ** floor(log10(rough))
    step = next(size * power for size in (1, 2, 5, 10) if size * power >= rough)
    step = max(step, 1) if whole else step
    first = floor(low / step + 1e-9)
    return [round(step * count, 9) for count in range(first, max(first + 1, ceil(high / step - 1e-9)) + 1)]


def number(value: float) -> str:
    return f"{round(value, 2):,.10g}".replace("-", "−")


def percent(value: float) -> str:
    return str(value if isinstance(value, Chance) else Chance(value))


def drawable(value: float | None) -> bool:
    return value is not None and isfinite(value)


def _inert(cell: Any) -> Any:
    """A spreadsheet must not take a reader's text for a formula."""
    if isinstance(cell, float):
        return float(f"{cell:.12g}") if isfinite(cell) else "not reached"
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell


class Chart:
    """`labels` name the places along the bottom, and `say` puts a value into words."""

    form: str
    height = HEIGHT

    def __init__(
        self,
        name: str,
        title: str,
        x_title: str,
        y_title: str,
        labels: Sequence[str],
        series: Sequence[Series],
        say: Callable[[float], str] = percent,
    ) -> None:
        self.name, self.title, self.x_title, self.y_title = name, title, x_title, y_title
        self.labels, self.series, self.say = labels, series, say
        self.corner = x_title  # the heading of its table's first column
        self.keys: Sequence[Any] = labels  # the first column of its CSV

    def words(self, value: float | None) -> str:
        return "not allowed" if value is None else self.say(value) if isfinite(value) else "not reached"

    @cached_property
    def rows(self) -> list[list[str]]:
        return [[label, *(self.words(each.values[at]) for each in self.series)] for at, label in enumerate(self.labels)]

    def places(self) -> list[float]:
        """Where each label lies, as a percentage of the width."""
        return [100 * (at + 0.5) / len(self.labels) for at in range(len(self.labels))]

    def x_ticks(self, letters: int) -> list[tuple[float, str]]:
        """As many labels as fit in so many letters: all of a few, cut short, or every so many of a long row."""
        room = max(letters // len(self.labels), 7 if len(self.labels) <= 6 else 16)
        labels = [label if len(label) <= room else label[: room - 1] + "…" for label in self.labels]
        every = 1 if len(labels) <= 6 else ceil(len(labels) / max(2, letters // (max(map(len, labels)) + 2)))
        return list(zip(self.places(), labels, strict=True))[::every]

    def scale(self, values: Sequence[float | None]) -> list[float]:
        known = [value for value in values if value is not None and isfinite(value)]
        low, high = min([0, *known]), max([0, *known])
        if self.say is percent:
            return [0, 0.25, 0.5, 0.75, 1] if high > 0.6 or not high else ticks(0, max(high, 0.01), 5, whole=False)
        return ticks(low, high, 5, whole=all(value == int(value) for value in known))

    @cached_property
    def y_scale(self) -> list[float]:
        return self.scale([value for each in self.series for value in each.values])

    def y(self, value: float) -> float:
        """How far down the chart a value lies, from 0 to 1."""
        return (self.y_scale[-1] - value) / (self.y_scale[-1] - self.y_scale[0])

    def y_ticks(self) -> list[tuple[float, str]]:
        label = (lambda tick: f"{tick * 100:g}%") if self.say is percent else number
        return [(100 * self.y(tick), label(tick)) for tick in self.y_scale]

    def legend(self) -> list[tuple[str, str, str | None]]:
        """Each entry's name, tone, and dashes if it is a line."""
        return [(each.name, each.tone, None) for each in self.series]

    def readout(self) -> str:
        data = {"at": [round(place, 1) for place in self.places()], "names": [each.name for each in self.series]}
        return json.dumps(data | {"rows": self.rows, "form": self.form}, separators=(",", ":"), ensure_ascii=False)

    @cached_property
    def html(self) -> Markup:
        return macros("charts.html").figure(self, TONES)

    def svg(self) -> str:
        return str(macros("charts.html").standalone(self, TONES)).strip()

    def image(self) -> Markup:
        """For a notebook. JupyterLab hides the SVG of one that it has yet to run, but shows an image."""
        picture = '<img src="data:image/svg+xml;base64,{}" alt="{}" style="max-width:100%">'
        return Markup(picture).format(b64encode(self.svg().encode()).decode(), repr(self))

    def _repr_html_(self) -> str:
        """Only a published page has our styles. With them, the chart fits a phone and takes the page's colours."""
        return f'<figure class="hz-chart">{self.html}</figure>' if PUBLISHED else str(self.image())

    def __repr__(self) -> str:
        """Its title, and the numbers at its start, middle and end."""

        def some(items: Sequence[Any]) -> list[Any]:
            return list(items) if len(items) <= 4 else [items[0], items[len(items) // 2], items[-1]]

        def place(label: str, *values: str) -> str:
            named = [f"{value} ({each.name})" for each, value in zip(self.series, values, strict=True)]
            return f"{label}: {', '.join(some(named)) if len(named) > 1 else values[0]}."

        return " ".join([f"{self.title}.", *(place(*row) for row in some(self.rows))])

    def csv(self) -> str:
        text = io.StringIO()
        rows = zip(self.keys, *(each.values for each in self.series), strict=True)
        csv.writer(text).writerows(
            map(_inert, row) for row in [(self.corner, *(each.name for each in self.series)), *rows]
        )
        return text.getvalue()


class Plot(Chart):
    """Lines, or with `stacked` bands that sum to 1. With `steps`, each value holds until the next."""

    form = "plot"

    def __init__(
        self,
        *common: Any,
        x: Sequence[float],
        stacked: bool = False,
        steps: bool = False,
        marker: tuple[float, str] | None = None,
        goal: float | None = None,
        **rest: Any,
    ) -> None:
        super().__init__(*common, **rest)
        self.x = self.keys = x
        self.stacked, self.steps, self.goal = stacked, steps, goal
        self.form = "steps" if steps else "plot"
        # A change at the very end is the one that the headline gives, so its step gets some width too.
        ends_in_step = steps and len(x) > 1 and any(each.values[-1] != each.values[-2] for each in self.series)
        self.overrun = 1.04 if ends_in_step else 1
        self.span = (x[-1] - x[0]) * self.overrun or 1
        self.marker = (self.place(marker[0]), marker[1]) if marker and x[0] <= marker[0] <= x[-1] else None

    def place(self, x: float) -> float:
        return 100 * (x - self.x[0]) / self.span

    def places(self) -> list[float]:
        return [self.place(x) for x in self.x]

    def x_ticks(self, letters: int) -> list[tuple[float, str]]:
        rounded = ticks(self.x[0], self.x[-1], 7, whole=self.span >= 2)
        return [(self.place(tick), number(tick)) for tick in rounded if self.x[0] <= tick <= self.x[-1]]

    @cached_property
    def y_scale(self) -> list[float]:
        return self.scale(
            [1] if self.stacked else [self.goal, *(value for each in self.series for value in each.values)]
        )

    def legend(self) -> list[tuple[str, str, str | None]]:
        return [
            (each.name, each.tone, None if self.stacked else each.dashes or DASHES[at % len(DASHES)])
            for at, each in enumerate(self.series)
        ]

    def _points(self, values: Sequence[float | None]) -> list[str | None]:
        points: list[str | None] = []
        last = None
        for place, value in zip(self.places(), values, strict=True):
            across = f"{place * WIDTH / 100:.1f}"
            down = f"{self.y(value) * HEIGHT:.1f}" if value is not None and isfinite(value) else None
            if self.steps and last and last != down:
                points.append(f"{across},{last}")
            points.append(down and f"{across},{down}")
            last = down
        if self.overrun > 1 and last:
            points.append(f"{WIDTH:.1f},{last}")
        return points

    def paths(self) -> list[str]:
        """One for each series. The last of stacked bands lies at the bottom."""
        if not self.stacked:
            lines = (" ".join(point or "|" for point in self._points(each.values)).split("|") for each in self.series)
            return ["".join(f"M{run.strip()}h0" for run in line if run.strip()) for line in lines]
        tops: list[Sequence[Any]] = [[0.0] * len(self.x)]
        for each in reversed(self.series):
            tops.append([below + (value or 0) for below, value in zip(tops[-1], each.values, strict=True)])
        edges = [[point for point in self._points(top) if point] for top in tops]
        return [f"M{' '.join(top + bottom[::-1])}Z" for bottom, top in pairwise(edges)][::-1]


class Bars(Chart):
    """Series are stacked in each bar."""

    form = "bars"

    @cached_property
    def tops(self) -> list[list[float]]:
        columns = zip(*(each.values for each in self.series), strict=True)
        return [
            list(accumulate((value if drawable(value) else 0 for value in column), initial=0)) for column in columns
        ]

    @cached_property
    def y_scale(self) -> list[float]:
        return self.scale([tops[-1] for tops in self.tops])

    def bars(self) -> list[tuple[float, float, float, float, str]]:
        """Left, top, width and height in percent, and the tone."""
        width = min(14, 78 / len(self.labels))
        return [
            (place - width / 2, 100 * self.y(max(low, high)), width, 100 * abs(self.y(low) - self.y(high)), each.tone)
            for place, tops in zip(self.places(), self.tops, strict=True)
            for each, (low, high) in zip(self.series, pairwise(tops), strict=True)
            if low != high
        ]


class HeatMap(Chart):
    """Each series is a row, the first at the bottom. `meaning` names what the shading shows.

    `present` is the cell to outline, counted up each column in turn.
    """

    form = "heat"
    height = 320

    def __init__(self, *common: Any, meaning: str, present: int | None = None, **rest: Any) -> None:
        super().__init__(*common, **rest)
        self.meaning = meaning
        self.present = None if present is None else divmod(present, len(self.series))
        self.corner = f"{meaning}, by {self.x_title} (down)" + (f" and {self.y_title} (across)" if self.y_title else "")
        known = [value for each in self.series for value in each.values if value is not None and isfinite(value)]
        self.gaps = len(known) < len(self.series) * len(self.labels)
        self.least, self.most = min(known, default=0), max(known, default=0)

    def y_ticks(self) -> list[tuple[float, str]]:
        rows = len(self.series)
        return [(100 - 100 * (at + 0.5) / rows, each.name) for at, each in enumerate(self.series)][:: ceil(rows / 11)]

    def cells(self) -> list[tuple[int, int, float | None]]:
        """Column, row from the top, and shade from 0 to 1."""
        span, top = (self.most - self.least) or 1, len(self.series) - 1
        return [
            (column, top - row, (value - self.least) / span if value is not None and isfinite(value) else None)
            for row, each in enumerate(self.series)
            for column, value in enumerate(each.values)
        ]
