"""How far a change of rules moves one hazard for one character."""

from collections.abc import Mapping, Sequence
from functools import partial
from math import isfinite
from typing import Any, NamedTuple

from hazards_core.engine.chance import NEGLIGIBLE, TINY
from hazards_core.engine.scheduler import Scheduler
from hazards_core.engine.tasks import Work, part
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.games import game_of
from hazards_core.schema.matchup import Matchup
from hazards_core.schema.rulebook import Overlay
from hazards_core.schema.scenario import Measure, Scenario

from .outcomes import gap, in_words, is_estimate, measured
from .sweep import Axis

NOTICEABLE = 0.01  # a smaller change is shown only if no other measure has a larger
Reading = dict[str, float]  # each measure of one answer


def _size(before: float, after: float, measure: Measure) -> float:
    """From 0 to 1: the gap between two chances, or between two amounts as a share of the greater."""
    if before == after or abs(after - before) < TINY:
        return 0
    if abs(after - before) <= NEGLIGIBLE and in_words(before, measure) == in_words(after, measure):
        return 0
    if not isfinite(after - before):
        return 1
    # An amount below 1 counts as 1, or a hundredth of an HP that doubles would top the table.
    return min(1, abs(after - before) / max(abs(before), abs(after), 1))


class Shift(NamedTuple):
    """`befores` and `afters` are one measure at each dose of `axis`. `at` is the place of the dose to report."""

    matchup: Matchup
    measure: Measure
    axis: Axis | None
    befores: Sequence[float]
    afters: Sequence[float]
    at: int
    scenario: Scenario  # at that dose, under the new rules
    is_simple: bool = False  # whether any of its figures follows a simple plan

    @property
    def hazard(self) -> str:
        return self.matchup.hazard

    @property
    def who(self) -> str:
        return self.matchup.who

    @property
    def before(self) -> float:
        return self.befores[self.at]

    @property
    def after(self) -> float:
        return self.afters[self.at]

    @property
    def size(self) -> float:
        return _size(self.before, self.after, self.measure)

    @property
    def rank(self) -> tuple[bool, bool, float]:
        """A key that sorts by size of change. Points of chance and shares of an amount do not compare: chances lead."""
        noticeable = self.size >= NOTICEABLE
        return noticeable, noticeable and self.measure.unit == "chance", round(self.size, 9)

    @property
    def direction(self) -> str:
        """For the character: "harsher", "gentler", or blank for no change."""
        if not self.size:
            return ""
        return "harsher" if (self.after > self.before) == (self.measure.harm > 0) else "gentler"

    @property
    def dose(self) -> str:
        return self.matchup.dosed.format(self.axis.show(self.axis.values[self.at])) if self.axis else ""

    @property
    def what(self) -> str:
        """The measure and its dose, such as "Death after 9 days"."""
        return f"{self.measure.label} {self.dose}".strip()

    def figures(self) -> tuple[str, str]:
        return in_words(self.before, self.measure), in_words(self.after, self.measure)

    def gap(self) -> str:
        """The change, with its sign."""
        difference = self.after - self.before
        if not self.size or not isfinite(difference):
            return ""
        words = gap(difference, self.measure, not any(map(is_estimate, (self.before, self.after))))
        if not words[0].isdecimal():
            return f"{'up' if difference > 0 else 'down'} {words}"
        return ("+" if difference > 0 else "−") + words

    def __repr__(self) -> str:
        return f"{', '.join(filter(None, (self.hazard, self.who)))}. {self.what}: {' → '.join(self.figures())}"


def _read(scenario: Scenario, measures: Mapping[str, Measure]) -> tuple[Reading, bool]:
    scenario.validate()
    answer = scenario.odds()
    return {name: measured(measure, answer) for name, measure in measures.items()}, answer.is_simple


def _dosed(base: Scenario, path: str, dose: Any) -> Scenario:
    """The scenario at a dose. If that is how long something lasts, the end moves too, to follow as much aftermath."""
    scenario = base.with_input(path, dose)
    if path.endswith(".lasts"):
        return scenario.with_input("until", base.input("until").value + dose - base.input(path).value)
    return scenario


def shifting(matchup: Matchup, before: Overlay, after: Overlay) -> Work[Shift]:
    """Run every dose under both sets of rules. Raises `InputError` if they allow none."""
    base, tasks = matchup.scenario.unrolled(), Scheduler()
    measures = game_of(base).short_measures(base)
    doses: Sequence[Any] = matchup.doses or [None]
    tried: dict[Any, tuple[Scenario, Reading, Reading]] = {}
    refusal, is_simple, parts = None, False, 2 * len(doses)
    for index, dose in enumerate(doses):
        try:
            scenario = base if dose is None else _dosed(base, matchup.path, dose)
            old, new = replace(scenario, house_rules=before), replace(scenario, house_rules=after)
            was, was_simple = yield from part(tasks.as_work(partial(_read, old, measures)), 2 * index, parts)
            now, now_simple = yield from part(tasks.as_work(partial(_read, new, measures)), 2 * index + 1, parts)
        except InputError as error:
            refusal = error
        else:
            tried[dose], is_simple = (new, was, now), is_simple or was_simple or now_simple
        yield (index + 1) / len(doses)
    if refusal and not tried:
        raise refusal
    axis = Axis(base.input(matchup.path), list(tried)) if matchup.doses else None
    scenarios, olds, news = zip(*tried.values(), strict=True)
    shifts = []
    for name, measure in measures.items():
        befores, afters = [each[name] for each in olds], [each[name] for each in news]
        at = _dose_to_report(befores, afters, measure)
        shifts.append(Shift(matchup, measure._replace(name=name), axis, befores, afters, at, scenarios[at], is_simple))
    return _shift_to_report(shifts)


def _dose_to_report(befores: Sequence[float], afters: Sequence[float], measure: Measure) -> int:
    """The mildest dose at which the outcomes differ most. If none do, the one nearest an even chance, or the worst."""
    places = range(len(befores))
    sizes = [round(_size(*pair, measure), 9) for pair in zip(befores, afters, strict=True)]
    if any(sizes):  # of equal gaps, the one that is the greater share
        return max(places, key=lambda at: (sizes[at] and round(abs(afters[at] - befores[at]), 9), sizes[at]))
    if not any(befores):
        return places[-1]
    if measure.unit == "chance":
        return min(places, key=lambda at: (round(abs(befores[at] - 0.5), 9), not befores[at]))
    return max(places, key=lambda at: (isfinite(befores[at]), befores[at] * measure.harm))


def _shift_to_report(shifts: Sequence[Shift]) -> Shift:
    """The gravest measure that moves noticeably, or else one that moves at all, or else one that is not just 0."""
    for worth_showing in (
        lambda shift: shift.size >= NOTICEABLE,
        lambda shift: shift.size > 0,
        lambda shift: shift.before >= NOTICEABLE,
    ):
        for shift in filter(worth_showing, shifts):
            return shift
    return shifts[0]
