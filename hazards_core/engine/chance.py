"""Chances and distributions, and how they are put into words."""

from collections.abc import Callable, Hashable, Iterable
from math import sqrt
from typing import Any, Generic, Self, TypeVar

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)


def _one_in(chance: float) -> str:
    if chance < 1e-6:
        return "less than 1 in a million"
    return f"1 in {float(f'{1 / chance:.2g}'):,.0f}"


class Chance(float):
    """A probability that knows whether it is truly 0 or 1, which a float cannot.

    `runs` is the number of seeded runs behind an estimate, and 0 when the chance is exact.
    """

    __slots__ = ("certain", "possible", "runs")
    possible: bool
    certain: bool
    runs: int

    def __new__(cls, value: float, possible: bool = True, certain: bool = False, runs: int = 0) -> Self:
        chance = float.__new__(cls, 1.0 if certain or value > 1 else value if value > 0 else 0.0)
        chance.possible, chance.certain, chance.runs = possible, certain, runs
        return chance

    @property
    def opposite(self) -> "Chance":
        return Chance(1 - self, not self.certain, not self.possible, self.runs)

    @property
    def margin(self) -> float:
        """The wider arm of the 95% Wilson interval; 0 when exact."""
        if not self.runs:
            return 0.0
        pull = 1.96**2 / self.runs
        arm = sqrt(pull * self * (1 - self) + pull**2 / 4)
        return (arm + pull * abs(0.5 - self)) / (1 + pull)

    def __str__(self) -> str:
        if self.runs:
            if not self.possible:
                return f"under {_percent(self.margin)}"
            return f"over {_percent(1 - self.margin)}" if self.certain else f"about {_percent(self)}"
        if self.certain or not self.possible:
            return "100%" if self.certain else "0%"
        return _percent(self)

    def __format__(self, spec: str) -> str:
        return float.__format__(self, spec) if spec else str(self)


def _percent(chance: float) -> str:
    if chance < 0.001:
        return _one_in(chance)
    if chance > 0.999:
        return "over 99.9%"
    # Both ends get a decimal, so that a chance and its opposite still sum to 100.
    return f"{chance * 100:.{int(abs(chance - 0.5) > 0.4)}f}".removesuffix(".0") + "%"


def all_of(chances: Iterable[Chance]) -> Chance:
    """The chance that independent things all happen."""
    joint = Chance(1, certain=True)
    for each in chances:
        runs = min(joint.runs, each.runs) or max(joint.runs, each.runs)
        joint = Chance(joint * each, joint.possible and each.possible, joint.certain and each.certain, runs)
    return joint


class Spread(dict[T, float], Generic[T]):
    """Each outcome that can be reached, with its chance. A chance too small for a float keeps its key."""

    runs = 0

    def _like(self, weights: dict[U, float]) -> "Spread[U]":
        spread = Spread(weights)
        spread.runs = self.runs
        return spread

    def chance(self, test: Callable[[T], Any]) -> Chance:
        weights = [weight for outcome, weight in self.items() if test(outcome)]
        return Chance(sum(weights), bool(weights), 0 < len(weights) == len(self), self.runs)

    def chances(self) -> dict[T, Chance]:
        """Every outcome's own chance. The spread must be a whole one, not a part from `where`."""
        return {outcome: Chance(weight, True, len(self) == 1, self.runs) for outcome, weight in self.items()}

    def map(self, read: Callable[[T], U]) -> "Spread[U]":
        """The spread of something read from each outcome."""
        merged: dict[U, float] = {}
        for outcome, weight in self.items():
            key = read(outcome)
            merged[key] = merged.get(key, 0.0) + weight
        return self._like(merged)

    def where(self, test: Callable[[T], Any]) -> "Spread[T]":
        """The outcomes that pass a test, with their chances as they were."""
        return self._like({outcome: weight for outcome, weight in self.items() if test(outcome)})

    def given(self, test: Callable[[T], Any]) -> "Spread[T]":
        """The outcomes that pass a test, with chances that sum to 1 again. Empty if none does."""
        part = self.where(test)
        total = sum(part.values())
        return self._like({outcome: weight / total for outcome, weight in part.items()} if total else {})

    def mean(self, read: Callable[[T], Any] = lambda outcome: outcome) -> float:
        return sum((weight * read(outcome) for outcome, weight in self.items()), 0.0)

    def sorted(self: "Spread[Any]") -> "Spread[Any]":
        return self._like(dict(sorted(self.items())))

    def quantile(self: "Spread[Any]", share: float = 0.5) -> Any:
        """The least outcome with at least `share` of the chance at or below it."""
        needed = share * sum(self.values()) - 1e-12
        for outcome, weight in sorted(self.items()):
            needed -= weight
            if needed <= 0:
                return outcome
        return max(self)
