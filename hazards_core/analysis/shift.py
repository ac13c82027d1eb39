"""How far a change of rules moves one hazard for one character."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache, partial
from math import isfinite
from typing import Any, NamedTuple

from hazards_core.engine.chance import NEGLIGIBLE, TINY
from hazards_core.engine.effort import BRIEFLY
from hazards_core.engine.scheduler import Scheduler
from hazards_core.engine.tasks import Work, part
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.games import game_of
from hazards_core.schema.game import of_the_rules
from hazards_core.schema.matchup import Matchup
from hazards_core.schema.rulebook import Overlay, recording
from hazards_core.schema.scenario import Measure, Scenario

from .outcomes import gap, in_words, is_estimate, lowered, measured
from .sweep import Axis

NOTICEABLE = 0.01  # a smaller change is shown only if no other measure has a larger
Reading = dict[str, float]  # each measure of one answer
MEDIANS = {"death": "time-to-death", "ever-knocked-out": "time-to-knockout"}  # when each chance becomes an even one


def phrase(measure: Measure) -> str:
    """A short measure in the middle of a sentence."""
    return ("the chance of " if measure.unit == "chance" else "") + lowered(measure.label)


def median_dose(doses: Sequence[Any], chances: Sequence[float]) -> Any:
    """The least dose with an even chance or more, if any."""
    return next((dose for dose, chance in zip(doses, chances, strict=True) if chance >= 0.5 - TINY), None)


class Typical(NamedTuple):
    """An everyday case, to set beside a shift's largest gap."""

    what: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.what} {self.before}" + (" either way" if self.before == self.after else f" to {self.after}")

    def clause(self) -> str:
        """For a sentence, where "8 days to 22 days" would read as a range."""
        what = "an even chance at about" if self.what == "median about" else self.what
        return str(self) if self.before == self.after else f"{what} {self.before} before, and {self.after} now"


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
    medians: tuple[float, float] | None = None  # when its chance becomes even, before and after, if the dose is time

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

    @property
    def typical(self) -> Typical | None:
        """The median time, or else the dose with an even chance, or else the middle of those that move."""
        if not (self.size and self.axis and self.axis.values[1:]):
            return None
        doses, show = self.axis.values, self.axis.show
        beyond = f"over {show(doses[-1])}"
        if self.medians and isfinite(min(self.medians)):
            measure = self.scenario.measure(MEDIANS[self.measure.name])
            times = (in_words(time, measure) if isfinite(time) else beyond for time in self.medians)
            return Typical("median", *(time.removeprefix("just over ") for time in times))
        if self.measure.name in MEDIANS:
            even = median_dose(doses, self.befores), median_dose(doses, self.afters)
            if even != (None, None):
                what = "median" if even[0] is None else "median about"  # and not "about over"
                return Typical(what, *(beyond if dose is None else show(dose) for dose in even))
        each = (self._replace(at=at) for at in range(len(doses)))
        moved = [shift for shift in each if len(set(shift.figures())) > 1]
        if not moved or (middle := moved[(len(moved) - 1) // 2]).figures() == self.figures():
            return None
        return Typical(f"{middle.dose},", *middle.figures())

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


class Readings(NamedTuple):
    """Every measure of one scenario that a shift can show."""

    values: Reading
    is_simple: bool
    numbers: frozenset[str] | None = None  # all the rule numbers that it read, if that is known


def _read(scenario: Scenario) -> tuple[Readings, bool]:
    """Its readings, and whether they are exact."""
    scenario.validate()
    answer, measures = scenario.odds(), game_of(scenario).short_measures(scenario)
    values = {name: measured(measure, answer) for name, measure in measures.items()}
    for name, measure in scenario.measures().items():
        if name in MEDIANS.values():
            with suppress(InputError):  # it was cut short
                values[name] = measure.read(answer)
    return Readings(values, answer.is_simple), answer.exact


@of_the_rules
@lru_cache(maxsize=4096)
def _recorded(scenario: Scenario) -> Readings | None:
    """The readings of a small scenario, with the numbers behind them. None unless the odds are quick and exact."""
    with recording() as numbers, BRIEFLY.in_force():
        readings, exact = _read(scenario)
    return readings._replace(numbers=frozenset(numbers)) if exact else None


def _both(old: Scenario, new: Scenario, small: bool) -> Work[tuple[Readings, Readings]]:
    """A scenario that reads no changed number goes the same way under the new rules, and is not run again."""
    tasks, changed = Scheduler(), {key for key, _ in set(old.house_rules) ^ set(new.house_rules)}
    was = (small and _recorded(old)) or (yield from part(tasks.as_work(partial(_read, old)), 0, 2))[0]
    if was.numbers is not None and not was.numbers & changed:
        return was, was
    return was, (yield from part(tasks.as_work(partial(_read, new)), 1, 2))[0]


def shifting(matchup: Matchup, before: Overlay, after: Overlay, small: bool = False) -> Work[Shift]:
    """Run every dose under both sets of rules. Raises `InputError` if they allow none.

    If it is known to be `small`, its runs under `before` are done without a pause, and kept for the next report.
    """
    base = matchup.scenario.unrolled()
    matchup, measures = matchup._replace(scenario=base), game_of(base).short_measures(base)
    doses: Sequence[Any] = matchup.doses or [None]
    tried: dict[Any, tuple[Scenario, Reading, Reading]] = {}
    refusal, is_simple = None, False
    for index, dose in enumerate(doses):
        try:
            scenario = matchup.at(dose)
            old, new = replace(scenario, house_rules=before), replace(scenario, house_rules=after)
            was, now = yield from part(_both(old, new, small), index, len(doses))
        except InputError as error:
            refusal = error
        else:
            tried[dose], is_simple = (new, was.values, now.values), is_simple or was.is_simple or now.is_simple
        yield (index + 1) / len(doses)
    if refusal and not tried:
        raise refusal
    axis = Axis(base.input(matchup.path), list(tried)) if matchup.doses else None
    scenarios, olds, news = zip(*tried.values(), strict=True)
    shifts = []
    for name, measure in measures.items():
        befores, afters = [each[name] for each in olds], [each[name] for each in news]
        at = _dose_to_report(befores, afters, measure)
        shift = Shift(matchup, measure._replace(name=name), axis, befores, afters, at, scenarios[at], is_simple)
        if matchup.is_timed and (median := MEDIANS.get(name, "")) in olds[-1].keys() & news[-1]:
            shift = shift._replace(medians=(olds[-1][median], news[-1][median]))
        shifts.append(shift)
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
