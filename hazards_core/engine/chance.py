"""Chances and distributions, and how they are put into words."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from html import escape
from importlib import import_module
from math import ceil, floor, log10, nan, sqrt
from typing import Any, Generic, Self, TypeVar

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)

TINY = 1e-9  # a gap smaller than this is only rounding
NEGLIGIBLE = 1e-6  # a story may be left with this chance of not being over
FEW_RUNS = 10  # an outcome seen less often than this in an estimate has no figure worth giving


def _one_in(chance: float) -> str:
    if chance <= NEGLIGIBLE:
        return "less than 1 in a million"
    return f"1 in {float(f'{1 / chance:.2g}'):,.0f}"


AT_LEAST, AT_MOST = "at least", "at most"


class Chance(float):
    """A probability that knows whether it is truly 0 or 1, which a float cannot.

    `runs` is the number of seeded runs behind an estimate, and 0 when the chance is exact. One that comes from a
    story that was cut short is only known to lie `between` two others, and is printed so.
    """

    __slots__ = ("between", "bound", "certain", "possible", "runs")
    possible: bool
    certain: bool
    runs: int
    between: tuple[float, float] | None
    bound: str  # `AT_LEAST` or `AT_MOST`, where better play might move it one way

    def __new__(cls, value: float, possible: bool = True, certain: bool = False, runs: int = 0) -> Self:
        chance = float.__new__(cls, 1.0 if certain or value > 1 else value if value > 0 else 0.0)
        chance.possible, chance.certain, chance.runs, chance.between = possible, certain, runs, None
        chance.bound = ""
        return chance

    @property
    def opposite(self) -> "Chance":
        opposite = Chance(1 - self, not self.certain, not self.possible, self.runs)
        opposite.between = self.between and (1 - self.between[1], 1 - self.between[0])
        opposite.bound = self.bound and (AT_MOST if self.bound == AT_LEAST else AT_LEAST)
        return opposite

    def bounded(self, bound: str) -> "Chance":
        chance = Chance(self, self.possible, self.certain, self.runs)
        chance.between, chance.bound = self.between, bound
        return chance

    def unsettled(self, going: "Chance", can_fall: bool = True, can_rise: bool = True) -> "Chance":
        """As the chance of an ending, where the story had a chance of being still `going`."""
        can_fall, can_rise = can_fall and self.possible, can_rise and not self.certain
        if not going.possible or not (can_fall or can_rise):
            return self
        chance = Chance(self, runs=self.runs)
        if going > NEGLIGIBLE:
            chance.between = max(0, self - going * can_fall), min(1, self + going * can_rise)
        return chance

    @property
    def margin(self) -> float:
        """The wider arm of the 95% Wilson interval; 0 when exact."""
        if not self.runs:
            return 0.0
        pull = 1.96**2 / self.runs
        arm = sqrt(pull * self * (1 - self) + pull**2 / 4)
        return (arm + pull * abs(0.5 - self)) / (1 + pull)

    def __str__(self) -> str:
        if self.bound:
            return self._as_a_bound(str(self.bounded("")))
        if self.between:
            low, high = self.between
            least = min(99, max(0, floor((low - self.margin + TINY) * 100)))
            return f"between {least}% and {min(100, max(least + 1, ceil((high + self.margin - TINY) * 100)))}%"
        if self.runs:
            return self._estimated()
        if self.certain or not self.possible:
            return "100%" if self.certain else "0%"
        return _percent(self)

    def _as_a_bound(self, words: str) -> str:
        """Words that are a range or a bound already keep only the side that still holds."""
        is_least, is_lower, is_upper = (
            self.bound == AT_LEAST,
            words.startswith("over"),
            words.startswith(("under", "less")),
        )
        if (is_lower or words == "100%") if is_least else (is_upper or words == "0%"):
            return words
        if is_lower or is_upper:
            words = "0%" if is_least else "100%"
        elif self.between:
            words = words.split()[1 if is_least else 3]
        return f"{self.bound} {words}"

    def _estimated(self) -> str:
        """No finer than its margin. Near either end, where few runs went the other way, it is only a bound."""
        rarer, margin = min(self, 1 - self), self.margin
        if rarer * self.runs < FEW_RUNS and rarer < 0.25:
            step = 0.1 if rarer + margin < 0.009 else 1
            bound = ceil((rarer + margin) * 100 / step) * step
            return f"under {bound:.3g}%" if self < 0.5 else f"over {100 - bound:.3g}%"
        step = 0.1 if margin < 0.004 else 1 if margin < 0.04 else 5
        return f"about {round(self * 100 / step) * step:.3g}%"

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


def worst_of(grades: Sequence[Mapping[str, Chance]]) -> dict[str, Chance]:
    """The chance of each grade being the worst that any of several independent things gets. Grades go best first."""
    if len(grades) == 1:
        return dict(grades[0])
    names, worst = list(grades[0]), {}
    before = Chance(0, possible=False)
    for place, name in enumerate(names, 1):
        no_worse = all_of(
            Chance(
                sum(each[better] for better in names[:place]),
                any(each[better].possible for better in names[:place]),
                not any(each[worse].possible for worse in names[place:]),
                each[name].runs,
            )
            for each in grades
        )
        possible = no_worse.possible and any(each[name].possible for each in grades)
        certain = no_worse.certain and not before.possible
        worst[name], before = Chance(no_worse - before if possible else 0, possible, certain, no_worse.runs), no_worse
    return worst


class Mean(float):
    """A mean that says what it is `over`, if that is not every outcome, and shows no more than an estimate knows."""

    over: str
    margin: float

    def __new__(cls, value: float, over: str = "", margin: float = 0) -> Self:
        mean = float.__new__(cls, value)
        mean.over, mean.margin = over, margin
        return mean

    def figure(self, places: int = 1) -> str:
        if not self.margin:
            return f"{self:.{places}f}"
        places = min(places, -floor(log10(2 * self.margin)))
        return f"about {round(self, places):.{max(0, places)}f}"

    def __repr__(self) -> str:
        return f"{self.figure(2)} {self.over}".strip() if self.over or self.margin else float.__repr__(self)


class Spread(dict[T, float], Generic[T]):
    """Each outcome that can be reached, with its chance. A chance too small for a float keeps its key.

    One that is not `whole` holds only some of what can happen, which `over` puts into words.
    """

    runs = 0
    whole = True
    over = ""

    def _like(self, weights: dict[U, float]) -> "Spread[U]":
        spread = Spread(weights)
        spread.runs, spread.whole, spread.over = self.runs, self.whole, self.over
        return spread

    def chance(self, test: Callable[[T], Any]) -> Chance:
        weights = [weight for outcome, weight in self.items() if test(outcome)]
        return Chance(sum(weights), bool(weights), self.whole and 0 < len(weights) == len(self), self.runs)

    def chances(self) -> dict[T, Chance]:
        """Every outcome's own chance."""
        certain = self.whole and len(self) == 1
        return {outcome: Chance(weight, True, certain, self.runs) for outcome, weight in self.items()}

    def map(self, read: Callable[[T], U]) -> "Spread[U]":
        """The spread of something read from each outcome."""
        merged: dict[U, float] = {}
        for outcome, weight in self.items():
            key = read(outcome)
            merged[key] = merged.get(key, 0.0) + weight
        return self._like(merged)

    def where(self, test: Callable[[T], Any], over: str = "among the outcomes that were kept") -> "Spread[T]":
        """The outcomes that pass a test, with their chances as they were."""
        part = self._like({outcome: weight for outcome, weight in self.items() if test(outcome)})
        if len(part) < len(self):
            part.whole, part.over = False, over
        return part

    def given(self, test: Callable[[T], Any], over: str = "among the outcomes that were kept") -> "Spread[T]":
        """The outcomes that pass a test, with chances that sum to 1 again. Empty if none does."""
        part = self.where(test, over)
        total = sum(part.values())
        spread = part._like({outcome: weight / total for outcome, weight in part.items()} if total else {})
        spread.whole, spread.runs = True, self.runs and max(1, round(self.runs * total))
        return spread

    def mean(self, read: Callable[[T], Any] = lambda outcome: outcome) -> Mean:
        """Over the outcomes that it holds. With none, it is not a number."""
        pairs = [(weight, read(outcome)) for outcome, weight in self.items()]
        total = sum(self.values())
        if not total:
            return Mean(nan, self.over)
        mean = sum(weight * value for weight, value in pairs) / (1 if self.whole else total)
        if not self.runs:
            return Mean(mean, self.over)
        variance = sum(weight * (value - mean) ** 2 for weight, value in pairs) / total
        return Mean(mean, self.over, 1.96 * sqrt(variance / (self.runs * total)))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """A row for each outcome, which must be a number, with its chance."""
        return import_module("numpy").array(list(self.items()), dtype=dtype or float).reshape(-1, 2)

    def to_pandas(self) -> Any:
        """The chances as a Series, indexed by outcome."""
        return import_module("pandas").Series(dict(self), name="chance", dtype=float)

    def __repr__(self) -> str:
        return "\n".join(f"{outcome}: {chance}" for outcome, chance in self.chances().items())

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))  # IPython would print it as the dict that it is

    def _repr_html_(self) -> str:
        rows = (
            f'<tr><th>{escape(str(outcome))}</th><td style="text-align:left;padding:0.2em 0.6em">'
            f'<meter value="{chance:.3f}"></meter> {chance}</td></tr>'
            for outcome, chance in self.chances().items()
        )
        return f"<table>{''.join(rows)}</table>"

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
