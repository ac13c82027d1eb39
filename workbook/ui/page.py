"""The base of every chapter's page, and how it shows itself in a notebook."""

from typing import Any

from ..chapters import CHAPTERS
from .charts import Chart
from .drawing import DrawnPage
from .render import render
from .state import I


class Navigation:
    def __init__(self, slug: str) -> None:
        self.slug = slug

    def _repr_html_(self) -> str:
        return str(render("navigation.html", here=CHAPTERS[self.slug]))

    def __repr__(self) -> str:
        return f"Navigation({self.slug!r})"


class Page(DrawnPage[I]):
    """A subclass gives the `shape` of its inputs and a `view` of them. A method `on_x` is the action `x`."""

    def summary(self) -> str:
        """The page as plain text, which nbval compares with the notebook's saved output."""
        scenario = self.scenario(self.inputs)
        charts = [
            f"{chart.title}: {chart.rows[len(chart.rows) // 2]}"
            for chart in self.context.values()
            if isinstance(chart, Chart)
        ]
        rules = [self.fill(self.book.rules[rule].text) for rule in self.rules_shown()] if self.book else []
        return "\n".join(
            filter(None, [self.context["headline"], repr(scenario.odds()) if scenario else "", *charts, *rules])
        )

    @classmethod
    def navigation(cls) -> Navigation:
        return Navigation(cls.slug)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        from .widget import PageWidget  # here, so that a page can be used with no kernel

        data, metadata = PageWidget(self)._repr_mimebundle_(**options)  # type: ignore[misc]
        return data | {"text/plain": self.summary()}, metadata
