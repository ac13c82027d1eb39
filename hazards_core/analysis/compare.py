"""Several versions of a scenario side by side."""

from collections.abc import Iterable, Mapping
from math import isfinite
from typing import Any

from ..engine.chance import Chance
from ..engine.errors import InputError
from ..engine.scenario import Measure, Scenario, Shown
from .sweep import Axis, Sweep, axis, sweeping
from .work import TINY, Reader, Work, finish, gap, lowered, part, said


class Comparison(Shown):
    """`values` has each version's outcome as it stands. `sweeps`, if any, follow each along one input."""

    def __init__(self, reader: Reader, values: dict[str, float], sweeps: dict[str, Sweep]) -> None:
        self.reader, self.measure, self.values, self.sweeps = reader, reader.measure, values, sweeps

    def sentence(self) -> str:
        label, measure = lowered(self.measure.label), self.measure
        (best, least), *_, (worst, most) = sorted(self.values.items(), key=lambda pair: pair[1] * measure.harm)
        if least == most or abs(most - least) < TINY:
            now = f"As it stands, the {label} is the same for each: {said(least, measure)}."
        else:
            now = f"The {label} is {said(most, measure)} for {worst} and {said(least, measure)} for {best}"
            now += f", a gap of {gap(most - least, measure)}." if isfinite(most - least) else "."
        return now + self._widest(abs(most - least) if most != least else 0)

    def _widest(self, now: float) -> str:
        if not self.sweeps:
            return ""
        along = next(iter(self.sweeps.values())).axes[0]
        columns = zip(*(sweep.values for sweep in self.sweeps.values()), strict=True)
        known = ([value for value in column if value is not None and isfinite(value)] for column in columns)
        gaps = [max(column, default=0) - min(column, default=0) for column in known]
        if max(gaps) <= now + TINY:
            return ""
        return (
            f" They differ most at {along.show(along.values[gaps.index(max(gaps))])}, by"
            f" {gap(max(gaps), self.measure)}."
        )

    def rows(self) -> list[tuple[Any, ...]]:
        return [
            (name, value if isinstance(value, Chance) else said(value, self.measure))
            for name, value in self.values.items()
        ]

    def caveats(self) -> list[str]:
        return self.reader.caveats()


def comparing(versions: Mapping[str, Scenario], measure: Measure, along: Axis | None) -> Work[Comparison]:
    if len(versions) < 2 or len({version.kind for version in versions.values()}) > 1:
        raise InputError("Give at least two scenarios, all of one kind.")
    reader, values, sweeps = Reader(measure), {}, {}
    for index, (name, version) in enumerate(versions.items()):
        try:
            values[name] = reader.read(version)
        except InputError as error:
            raise InputError(f"For {name}: {error.reason}") from None
        yield index / len(versions)
        if along:
            sweeps[name] = yield from part(sweeping(version, measure, [along]), index, len(versions))
    return Comparison(reader, values, sweeps)


def against_the_book(scenario: Scenario) -> dict[str, Scenario]:
    """The two versions to compare to see what a scenario's house rules do."""
    return {"the book": scenario.with_house_rules({}), "your house rules": scenario}


def compare(
    versions: Mapping[str, Scenario],
    outcome: str | None = None,
    along: str | None = None,
    values: Iterable[Any] | None = None,
) -> Comparison:
    """`compare({"farmer": one, "veteran": other}, "death")`, or over a range: `along="height"`."""
    if not versions:
        raise InputError("Give at least two scenarios.")
    first = next(iter(versions.values()))
    return finish(comparing(versions, first.measure(outcome), axis(first, along, values) if along else None))
