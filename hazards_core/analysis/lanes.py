"""The sweep's fast path, which knows no rule.

`Lanes` stands in for one whole number with a different value in each cell of a sweep. It goes through the
rules' own arithmetic, so each step is asked once for all the cells, and a roll gives an array of chances.
Wherever a rule would treat the cells differently, it raises `Diverged` and the sweep takes them one by one.
"""

import operator
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from typing import Any, NoReturn

import numpy as np

from ..engine.chance import Chance
from ..engine.dice import Die, Meaning, odds_of
from ..engine.errors import InputError
from ..engine.runners import OverBudget
from ..engine.scenario import Measure, Scenario

# This bounds the memory of one pass, whose history keeps an array for each state at each step.
BUDGET = 6_000
BLOCK = 32  # shifts are tabulated in blocks, so that near ranges share a table


class Diverged(Exception):
    """The cells cannot share this step."""


def _lifted(operation: Callable[[Any, Any], Any], flipped: bool = False) -> Callable[["Lanes", Any], Any]:
    def apply(self: "Lanes", other: Any) -> Any:
        if type(other) is int:
            # The same sum comes up for state after state, such as a modifier less each penalty.
            key = operation, flipped, other
            if key not in self.known:
                self.known[key] = Lanes(operation(other, self.values) if flipped else operation(self.values, other))
            return self.known[key]
        if type(other) is Lanes:
            other = other.values
        elif not isinstance(other, int | float | np.ndarray):
            if operation in (operator.eq, operator.ne):
                return NotImplemented
            raise Diverged
        return Lanes(operation(other, self.values) if flipped else operation(self.values, other))

    return apply


class Lanes:
    __slots__ = ("known", "values")
    __array_ufunc__ = None  # an array on the left leaves the sum to us

    def __init__(self, values: Any) -> None:
        self.values = values
        self.known: dict[Hashable, Lanes] = {}

    __add__, __radd__ = _lifted(operator.add), _lifted(operator.add, True)
    __sub__, __rsub__ = _lifted(operator.sub), _lifted(operator.sub, True)
    __mul__, __rmul__ = _lifted(operator.mul), _lifted(operator.mul, True)
    __floordiv__, __rfloordiv__ = _lifted(operator.floordiv), _lifted(operator.floordiv, True)
    __mod__, __rmod__ = _lifted(operator.mod), _lifted(operator.mod, True)
    __truediv__ = _lifted(operator.truediv)
    __lt__, __le__, __gt__, __ge__ = map(_lifted, (operator.lt, operator.le, operator.gt, operator.ge))
    __eq__, __ne__ = _lifted(operator.eq), _lifted(operator.ne)
    __hash__ = object.__hash__

    def __neg__(self) -> "Lanes":
        return Lanes(-self.values)

    def __bool__(self) -> bool:
        true = np.count_nonzero(self.values)
        if 0 < true < len(self.values):
            raise Diverged
        return bool(true)

    def __index__(self) -> NoReturn:
        raise Diverged

    def __format__(self, spec: str) -> NoReturn:
        raise Diverged

    def odds_of(self, die: Die, meaning: Meaning[Any], detail: Hashable) -> tuple[tuple[Any, Any], ...]:
        """As `dice.odds_of`, with this as the shift. Meanings that no cell can reach are left out."""
        low, high = int(self.values.min()), int(self.values.max())
        first = low // BLOCK * BLOCK
        rows = self.values - first
        return tuple(
            (meant, chances[rows])
            for meant, chances, least, most in _tabulate(die, meaning, detail, first, high // BLOCK * BLOCK + BLOCK)
            if least <= high and low <= most
        )


@lru_cache(maxsize=256)
def _tabulate(
    die: Die, meaning: Meaning[Any], detail: Hashable, first: int, end: int
) -> list[tuple[Any, Any, int, int]]:
    """For each meaning: its chance at each shift, and the least and greatest shift that can give it."""
    found: dict[Any, dict[int, float]] = {}
    for shift in range(first, end):
        for meant, chance in odds_of(die, meaning, shift, detail):
            found.setdefault(meant, {})[shift] = chance
    if any(isinstance(meant, Lanes) for meant in found):
        raise Diverged
    return [
        (meant, np.array([chances.get(shift, 0.0) for shift in range(first, end)]), min(chances), max(chances))
        for meant, chances in found.items()
    ]


def in_lanes(
    scenario: Scenario, measure: Measure, fixed: list[tuple[str, Any]], lanes: list[tuple[str, list[int]]]
) -> list[float] | None:
    """The measure in every cell, from one run. None if the cells cannot share one."""
    if measure.in_lanes is None:
        return None
    cells = len(lanes[0][1])
    try:
        for path, value in fixed:
            scenario = scenario.with_input(path, value)
        for path, values in lanes:
            scenario = scenario.with_input(path, Lanes(np.array(values)))
        result: Any = measure.in_lanes(scenario.exact_odds(BUDGET))
    except (Diverged, OverBudget, InputError):
        return None
    if measure.unit == "chance":
        return [Chance(yes, yes > 0, not no) for yes, no in _each_cell(result, cells)]
    return [value for (value,) in _each_cell((result,), cells)]


def _each_cell(results: tuple[Any, ...], cells: int) -> Iterator[tuple[float, ...]]:
    arrays = (np.broadcast_to(each.values if isinstance(each, Lanes) else each, cells) for each in results)
    return zip(*(array.tolist() for array in arrays), strict=True)
