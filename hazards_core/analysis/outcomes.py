"""What the tools share: reading one measure from many scenarios, and outcomes in words."""

from collections.abc import Collection, Iterable
from functools import partial
from math import isinf

from hazards_core.engine.chance import Chance
from hazards_core.engine.scheduler import Scheduler
from hazards_core.engine.tasks import Work
from hazards_core.errors import InputError
from hazards_core.schema.fields import count, singular
from hazards_core.schema.scenario import Answer, Measure, Scenario
from hazards_core.schema.shown import Columns, column

ESTIMATES = "Some of these figures are estimates from seeded runs, so small gaps may be luck."
SIMPLE_PLANS = "Some of these figures follow a simple plan, for want of the best play: at least so many can live."


class Estimated(float):
    """A mean or a time that comes from seeded runs."""


def measured(measure: Measure, answer: Answer) -> float:
    """An outcome, as a number that knows whether it is an estimate."""
    value = measure.read(answer)
    if isinstance(value, Chance):
        return value
    return Estimated(value) if answer.is_estimate else float(value)


def is_estimate(value: float) -> bool:
    return isinstance(value, Estimated) or (isinstance(value, Chance) and value.runs > 0)


class MeasureReader:
    """Reads one measure from many scenarios, and remembers whether any answer was an estimate, or a simple plan's."""

    def __init__(self, measure: Measure) -> None:
        self.measure, self.exact, self.is_simple, self.tasks = measure, True, False, Scheduler()

    def read(self, scenario: Scenario) -> Work[float]:
        return self.tasks.as_work(partial(self.read_at_once, scenario))

    def read_at_once(self, scenario: Scenario) -> float:
        answer = (self.measure.run_on(scenario) if self.measure.run_on else scenario).odds()
        self.exact, self.is_simple = self.exact and not answer.is_estimate, self.is_simple or answer.is_simple
        return measured(self.measure, answer)

    def changed(self, scenario: Scenario, changes: list[tuple[str, object]]) -> Work[float | None]:
        """The outcome with these inputs changed, or None if that is not allowed, as with more HP than the most."""
        try:
            for path, value in changes:
                scenario = scenario.with_input(path, value)
            return (yield from self.read(scenario))
        except InputError:
            return None

    def caveats(self) -> list[str]:
        return [SIMPLE_PLANS] * self.is_simple + [ESTIMATES] * (not self.exact)


def in_words(value: float | None, measure: Measure) -> str:
    """An outcome with its unit."""
    if value is None:
        return "not allowed"
    if isinf(value):
        return "not reached"
    if measure.unit == "chance":
        return str(value if isinstance(value, Chance) else Chance(value))
    about = "about " if isinstance(value, Estimated) else ""
    if measure.time:
        return about + measure.time.calendar.elapsed(int(value)).removeprefix("just over " if about else "")
    if about:
        value = float(f"{value:.2g}")
    unit = singular(measure.unit) if value == 1 else measure.unit
    return f"{about}{round(value, 2):,g} {unit}".replace("-", "−")


def as_cell(value: float | None, measure: Measure) -> Chance | str:
    """An outcome in a row of a table. A chance stays one, so that it can be drawn as a bar."""
    return value if isinstance(value, Chance) else in_words(value, measure)


def gap(difference: float, measure: Measure, exact: bool) -> str:
    """The size of a difference between two outcomes."""
    if measure.unit != "chance":
        return in_words(abs(difference) if exact else Estimated(abs(difference)), measure)
    points = abs(difference) * 100
    if not exact:
        return "under 1 point" if points < 1 else f"about {count(round(points), 'point')}"
    if points < 0.1:
        return "under 0.1 points"
    if 99.9 < points < 100:
        return "over 99.9 points"
    return f"{points:.1f} points" if points < 9.5 or 99.5 <= points < 100 else f"{points:.0f} points"


def lowered(label: str) -> str:
    """A label in the middle of a sentence."""
    return label[0].lower() + label[1:]


def outcomes(measure: Measure, values: Iterable[float | None], taken: Collection[str] = ()) -> Columns:
    """A column of outcomes, named for its measure unless an input has that name."""
    return column(f"{measure.name}_outcome" if measure.name in taken else measure.name, values, measure.time)
