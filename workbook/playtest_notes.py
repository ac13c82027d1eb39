"""An impact report as notes to hand to playtesters, in HTML and Markdown."""

from base64 import b64encode
from collections.abc import Iterator

from hazards_core.analysis.audit import FindingChange
from hazards_core.analysis.impact import Impact, Row
from hazards_core.analysis.outcomes import lowered
from hazards_core.analysis.shift import Shift
from hazards_core.analysis.variant import Rewording
from hazards_core.errors import InputError
from hazards_core.schema.fields import count
from hazards_core.schema.names import capital

from .analysis_charts import Scale, along
from .games import ui_of
from .ui.charts import Bars, Chart, Series
from .ui.handout import Handout
from .ui.markdown import escaped, table, with_addresses
from .ui.render import credits_for, document

MOST_CHARTS = 4
METHOD = (
    "Each hazard is tried over a range of heights, times or loads, and shown where the two sets of rules differ most,"
    " by the gravest outcome that moves noticeably. A typical case is the median time, or else the least of those"
    " doses with an even chance, or else the middle one that changes."
)


def method(game: str) -> str:
    whose = "The characters and those ranges are ours." if ui_of(game).is_ours else "The workbook chose those ranges."
    return f"{METHOD} {whose}"


def moved_charts(report: Impact) -> list[Chart]:
    """For the hazards that moved most, each one's largest change over its whole range of doses."""
    return [_chart(report, row.largest, f"moved-{at}") for at, row in enumerate(report.changed[:MOST_CHARTS], 1)]


def _chart(report: Impact, shift: Shift, name: str) -> Chart:
    title = f"{', '.join(filter(None, (shift.hazard, shift.who)))}: {lowered(shift.measure.label)}"
    old, new = capital(report.baseline), report.variant.name
    if old == new:
        old, new = f"{old} (before)", f"{new} (after)"
    if shift.axis and len(shift.axis.values) > 1:
        shown = _where_they_part(shift)
        axis, lines = (
            shift.axis._replace(values=shift.axis.values[shown]),
            {old: shift.befores[shown], new: shift.afters[shown]},
        )
        chart = along(title, axis, shift.measure, dict(lines), marker=shift.axis.values[shift.at])
        chart.name = name
        return chart
    scale = Scale(shift.measure, values := [shift.before, shift.after])
    return Bars(name, title, "Rules", scale.title, [old, new], [Series(shift.measure.label, scale(values))], scale.say)


def _where_they_part(shift: Shift) -> slice:
    """The doses at which before and after differ visibly, and a few on either side."""
    pairs = enumerate(zip(shift.befores, shift.afters, strict=True))
    apart = [shift.at, *(at for at, (before, after) in pairs if abs(after - before) > 0.001)]
    return slice(max(0, min(apart) - 3), max(apart) + 4)


class PlaytestNotes(Handout):
    """The reason for a variant, its rules' old and new wording, the audit, the table, and the charts that moved most.

    In a notebook it shows itself as Markdown.
    """

    def __init__(self, report: Impact) -> None:
        if not isinstance(report, Impact):
            raise InputError("Give an impact report, as in PlaytestNotes(impact(variant)).")
        self.report, self.charts = report, moved_charts(report)

    def html(self) -> str:
        """One file that needs nothing else."""
        game = self.report.variant.game
        return document("playtest_notes.html", game, report=self.report, charts=self.charts, method=method(game))

    def markdown(self) -> str:
        """Each chart is an embedded image and a table, since some viewers will not show such an image."""
        return "\n\n".join(self._blocks()) + "\n"

    def __repr__(self) -> str:
        return f"Playtest notes. {self.report.sentence()}"

    def _repr_markdown_(self) -> str:
        return self.markdown()

    def _blocks(self) -> Iterator[str]:
        report, variant = self.report, self.report.variant
        yield f"# {escaped(variant.name)}"
        yield f"Playtest notes for {variant.book.title}, against {escaped(report.baseline)}."
        if variant.reason:
            yield f"> {escaped(variant.reason)}"
        yield f"**{escaped(report.sentence())}**"
        yield from self._rules()
        yield from self._findings()
        yield "## Every hazard, before and after"
        yield from map(escaped, report.measurements.caveats)
        if report.changed:
            yield table(["Hazard", *report.characters], (self._cells(row) for row in report.changed))
        if report.untouched:
            yield (
                f"**{count(len(report.untouched), 'untouched hazard')}:** "
                + "; ".join(map(self._name, report.untouched))
                + "."
            )
        yield method(variant.game)
        yield from self._charts()
        yield "---"
        credits = credits_for(variant.game).striptags()
        yield credits if ui_of(variant.game).is_ours else with_addresses(credits)
        # At the end, so that the file still reads as plain text.
        for chart in self.charts:
            yield f"[{chart.name}]: data:image/svg+xml;base64,{b64encode(chart.svg().encode()).decode()}"

    def _rules(self) -> Iterator[str]:
        report = self.report
        if report.numbers:
            yield "## The rules that change"
            numbers = ([escaped(each.name), escaped(each.before), escaped(each.after)] for each in report.numbers)
            yield table(["Number or ruling", capital(report.baseline), report.variant.name], numbers)
        for rule in report.rules:
            yield f"### {escaped(rule.name)}"
            yield _was_and_now(rule)

    def _cells(self, row: Row) -> list[str]:
        shifts = [row.shifts.get(who) for who in self.report.characters]
        if "" in row.shifts:  # it has characters of its own
            return [f"{self._name(row)}: {_cell(row.shifts[''])}", *("" for _ in shifts)]
        return [self._name(row), *(_cell(shift) if shift else "not allowed" for shift in shifts)]

    def _name(self, row: Row) -> str:
        return escaped(row.hazard) + (f" ({ui_of(self.report.variant.game).sample})" if row.sample else "")

    def _findings(self) -> Iterator[str]:
        report = self.report
        yield "## The audit"
        yield report.audit_sentence()
        for heading, changes in (("Worse", report.worse), ("Better", report.better), ("Neither", report.neither)):
            if changes:
                yield f"### {heading}"
                yield "\n".join(map(_finding, changes))

    def _charts(self) -> Iterator[str]:
        if self.charts:
            yield "## What moved most"
        for chart in self.charts:
            yield f"### {escaped(chart.title)}"
            yield f"![{escaped(chart.title)}][{chart.name}]"
            heads = [chart.x_title.partition(" (")[0], *(each.name for each in chart.series)]
            yield table(heads, (list(map(escaped, row)) for row in chart.rows))


def _cell(shift: Shift) -> str:
    before, after = shift.figures()
    figures = f"{before} → **{after}**" if shift.size else f"No change: {before}"
    return f"{figures} {escaped(lowered(shift.what))}" + (
        f" (typical: {escaped(str(shift.typical))})" if shift.typical else ""
    )


def _finding(change: FindingChange) -> str:
    line = f"- **{change.label}.** {escaped(change.latest.text)}"
    return f"{line}\n  - Was: {escaped(change.was)}" if change.was else line


def _was_and_now(rule: Rewording) -> str:
    was, now = (
        " ".join(f"**{escaped(run)}**" if differs else escaped(run) for run, differs in runs) for runs in rule.marked()
    )
    return f"- Was: {was}\n- Now: {now}"
