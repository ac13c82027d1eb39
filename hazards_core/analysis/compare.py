"""Several versions of a scenario side by side."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from math import isfinite
from typing import Any

from hazards_core.engine.chance import TINY
from hazards_core.engine.tasks import Work, finish, part
from hazards_core.errors import InputError
from hazards_core.games import game_of
from hazards_core.schema.records import has_path
from hazards_core.schema.scenario import Measure, Scenario
from hazards_core.schema.shown import Columns, Shown, as_array

from .outcomes import MeasureReader, as_cell, gap, in_words, lowered, outcomes
from .sweep import Axis, Sweep, axis, sweeping


class Comparison(Shown):
    """Versions side by side. `values` has each one's outcome, and `sweeps`, if any, follow each along one input.

    `present` is that input's value, if all the versions have the same. `left_out` says why any has no answer.
    """

    def __init__(self, measure: Measure) -> None:
        self.reader, self.measure = MeasureReader(measure), measure
        self.values: dict[str, float] = {}
        self.sweeps: dict[str, Sweep] = {}
        self.left_out: dict[str, str] = {}
        self.present: Any = None

    def sentence(self) -> str:
        label, measure = lowered(self.measure.label), self.measure
        (best, least), *_, (worst, most) = sorted(self.values.items(), key=lambda pair: pair[1] * measure.harm)
        if least == most or abs(most - least) < TINY:
            now = f"As it stands, the {label} is the same for each: {in_words(least, measure)}."
        else:
            now = f"The {label} is {in_words(most, measure)} for {worst} and {in_words(least, measure)} for {best}"
            now += f", a gap of {gap(most - least, measure, self.reader.exact)}." if isfinite(most - least) else "."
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
        widest = along.show(along.values[gaps.index(max(gaps))])
        most = gap(max(gaps), self.measure, self.reader.exact)
        return f" They differ most, by {most}, where “{along.input.label}” is {widest}."

    def rows(self) -> list[tuple[Any, ...]]:
        return [(name, as_cell(value, self.measure)) for name, value in self.values.items()]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """An outcome for each version, or with an input to compare along, a row of them."""
        return as_array([sweep.values for sweep in self.sweeps.values()] or list(self.values.values()), dtype)

    def columns(self) -> Columns:
        if not self.sweeps:
            return {"version": list(self.values), **outcomes(self.measure, self.values.values())}
        columns: Columns = {"version": [name for name, sweep in self.sweeps.items() for _ in sweep.values]}
        for sweep in self.sweeps.values():
            for name, values in sweep.columns().items():
                columns.setdefault(name, []).extend(values)
        return columns

    def caveats(self) -> list[str]:
        return [*(f"This leaves out {name}. {why}" for name, why in self.left_out.items()), *self.reader.caveats()]


def comparing(
    versions: Mapping[str, Scenario], measure: Measure, along: Axis | None = None, paths: Sequence[str | None] = ()
) -> Work[Comparison]:
    """`paths` say where each version keeps the input of `along`. None: it has no such input, and so stays level."""
    if len(versions) < 2 or len({version.kind for version in versions.values()}) > 1:
        raise InputError("Give at least two scenarios, all of one kind.")
    result, present = Comparison(measure), set()
    for index, (name, version) in enumerate(versions.items()):
        try:
            value = result.values[name] = yield from part(result.reader.read(version), index, len(versions))
        except InputError as error:
            result.left_out[name] = error.reason
            continue
        yield index / len(versions)
        if along and (path := paths[index]):
            own = along._replace(input=along.input._replace(path=path))
            result.sweeps[name] = yield from part(sweeping(version, measure, [own]), index, len(versions))
            result.reader.exact &= result.sweeps[name].reader.exact
            result.reader.is_simple |= result.sweeps[name].reader.is_simple
            present |= {each.value for each in version.own_inputs() if each.path == path}
            present |= {version.input(path).value} if path.startswith("house_rules.") else set()
        elif along:
            result.sweeps[name] = Sweep([along], result.reader, [value] * len(along.values))
    if len(result.values) < 2:
        raise InputError("For {}: {}".format(*next(iter(result.left_out.items()))))
    result.present = present.pop() if len(present) == 1 else None
    return result


def cast(scenario: Scenario) -> dict[str, Scenario]:
    """The scenario for each member of its party alone, or else for its own character and then our samples."""
    return game_of(scenario).cast(scenario)


def against_the_book(scenario: Scenario) -> dict[str, Scenario]:
    """The two versions to compare to see what a scenario's house rules do."""
    return {"the book": scenario.with_house_rules({}), "your house rules": scenario}


def compare(
    versions: Mapping[str, Scenario],
    outcome: str | None = None,
    along: str | None = None,
    values: Iterable[Any] | None = None,
) -> Comparison:
    """Several named scenarios side by side, as they stand or `along` one input.

    `cast(scenario)` and `against_the_book(scenario)` make the usual versions. `outcome` is a name from `measures()`.
    The result goes into `np.asarray`, and has `to_pandas()`.

    >>> from hazards_core import example
    >>> fall = example("a-fall")
    >>> compare({"stone": fall, "hay": fall.change(soft=True)}, "death").sentence()
    'The chance of death is 45% for stone and 0% for hay, a gap of 45 points.'
    """
    if not versions:
        raise InputError("Give at least two scenarios.")
    first = next(iter(versions.values()))
    if not along:
        return finish(comparing(versions, first.measure(outcome)))
    across = axis(first, along, values)
    paths = [_path_in(version, along, across.input.path) for version in versions.values()]
    return finish(comparing(versions, first.measure(outcome), across, paths))


def _path_in(version: Scenario, name: str, first_path: str) -> str | None:
    """Where a version keeps an input. It may list its events in another order, leave the input blank, or lack it."""
    if first_path.startswith("house_rules."):
        return first_path
    with suppress(InputError):
        return version.input(name).path
    return first_path if has_path(version, first_path) else None
