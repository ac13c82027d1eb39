"""How a sweep over scores and rule numbers shares one run. It knows no rule.

`Lanes` stands in for one whole number with a different value in each cell of a sweep. It goes through the
rules' own arithmetic, so each step is asked once for all the cells, and a roll gives an array of chances.
Wherever a rule would treat the cells differently, it raises `Diverged` and the sweep takes them one by one.
"""

import operator
from collections.abc import Callable, Hashable
from functools import cached_property, lru_cache
from typing import Any, NoReturn

import numpy as np

from hazards_core.engine.dice import Die, Meaning, odds_of

BLOCK = 32  # shifts are tabulated in blocks, so that near ranges share a table


class Diverged(Exception):
    """The cells cannot share this step."""


def _lifted(operation: Callable[[Any, Any], Any], flipped: bool = False) -> Callable[["Lanes", Any], Any]:
    def apply(self: "Lanes", other: Any) -> Any:
        if type(other) is Lanes:
            other = other.values
        elif not isinstance(other, int | float | np.ndarray):
            if operation in (operator.eq, operator.ne):
                return NotImplemented
            raise Diverged
        return Lanes(Base(operation(other, self.values) if flipped else operation(self.values, other)))

    return apply


_add, _subtract = _lifted(operator.add), _lifted(operator.sub)


class Base:
    """An array that many `Lanes` share, and what has been worked out from it."""

    def __init__(self, values: Any) -> None:
        # In a browser, numpy's default integer has 32 bits, and a rule's product could overflow it.
        self.values = values.astype(np.int64, copy=False) if values.dtype.kind == "i" else values
        self.sums: dict[tuple[Base, int], Base] = {}
        self.odds: dict[Hashable, tuple[tuple[Any, Any], ...]] = {}

    def plus(self, other: "Base", sign: int) -> "Base":
        if (other, sign) not in self.sums:
            self.sums[other, sign] = Base(self.values + sign * other.values)
        return self.sums[other, sign]

    @cached_property
    def ends(self) -> tuple[int, int]:
        return int(self.values.min()), int(self.values.max())


class Lanes:
    """A `base` plus an `offset`. Penalties and rising DLs move only the offset, so they cost no array work, and
    checks that come to the same margin share their odds."""

    __slots__ = ("base", "offset")
    __array_ufunc__ = None  # an array on the left leaves the sum to us

    def __init__(self, base: Base, offset: int = 0) -> None:
        self.base, self.offset = base, offset

    @property
    def values(self) -> Any:
        return self.base.values + self.offset if self.offset else self.base.values

    def __add__(self, other: Any) -> Any:
        if type(other) is int:
            return Lanes(self.base, self.offset + other) if other else self
        if type(other) is Lanes:
            return Lanes(self.base.plus(other.base, 1), self.offset + other.offset)
        return _add(self, other)

    def __sub__(self, other: Any) -> Any:
        if type(other) is int:
            return Lanes(self.base, self.offset - other)
        if type(other) is Lanes:
            return Lanes(self.base.plus(other.base, -1), self.offset - other.offset)
        return _subtract(self, other)

    __radd__, __rsub__ = __add__, _lifted(operator.sub, True)
    __mul__, __rmul__ = _lifted(operator.mul), _lifted(operator.mul, True)
    __floordiv__, __rfloordiv__ = _lifted(operator.floordiv), _lifted(operator.floordiv, True)
    __mod__, __rmod__ = _lifted(operator.mod), _lifted(operator.mod, True)
    __truediv__ = _lifted(operator.truediv)
    __lt__, __le__, __gt__, __ge__ = map(_lifted, (operator.lt, operator.le, operator.gt, operator.ge))
    __eq__, __ne__ = _lifted(operator.eq), _lifted(operator.ne)

    def __hash__(self) -> int:
        return hash((self.base, self.offset))

    def __neg__(self) -> "Lanes":
        return Lanes(Base(-self.values))

    def __bool__(self) -> bool:
        true = np.count_nonzero(self.values)
        if 0 < true < len(self.base.values):
            raise Diverged
        return bool(true)

    def __index__(self) -> NoReturn:
        raise Diverged

    def __format__(self, spec: str) -> NoReturn:
        raise Diverged

    def odds_of(self, die: Die, meaning: Meaning[Any], detail: Hashable) -> tuple[tuple[Any, Any], ...]:
        """As `dice.odds_of`, with this as the shift. Meanings that no cell can reach are left out."""
        base, offset = self.base, self.offset
        odds = base.odds.get((die, meaning, detail, offset))
        if odds is None:
            low, high = base.ends[0] + offset, base.ends[1] + offset
            first, end = low // BLOCK * BLOCK, high // BLOCK * BLOCK + BLOCK
            rows = base.values + (offset - first)
            odds = base.odds[die, meaning, detail, offset] = tuple(
                (meant, chances[rows])
                for meant, chances, least, most in _tabulate(die, meaning, detail, first, end)
                if least <= high and low <= most
            )
        return odds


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
