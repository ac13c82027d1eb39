"""What a notebook saves of a page, for whoever reads it unrun: the answer in words, and a chart."""

from typing import Any

from hazards_core.schema.shown import Shown

from .charts import Chart, Plot
from .page import Page
from .render import render


def saved_output(page: Page[Any]) -> dict[str, str]:
    """As HTML and as plain text. nbval cannot see inside a widget, so these are also what it checks."""
    summary, scenario = page.summary(), page.shown_scenario()
    said = "\n".join([summary, *(line for lines in page.hooks("saved_lines") for line in lines())])
    odds: Shown | None = scenario.odds() if scenario else None
    charts = [chart for chart in page.context.values() if isinstance(chart, Chart)]
    rules = {rule: page.fill(page.book.rules[rule].text) for rule in page.rules_shown()} if page.book else {}
    plots = [chart for chart in charts if isinstance(chart, Plot)]
    chart = next(iter(plots or charts), None)
    lines = [said, repr(odds).removeprefix(f"{summary}\n") if odds else "", *map(repr, charts), *rules.values()]
    return {
        "text/plain": "\n".join(filter(None, lines)),
        "text/html": str(render("saved.html", page=page, summary=said, odds=odds, chart=chart, rules=rules)),
    }
