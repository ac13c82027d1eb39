"""The range that someone wants an outcome to be in."""

from math import inf, isinf
from typing import Any, NamedTuple, Self

from hazards_core.engine.chance import TINY, Chance
from hazards_core.errors import InputError, quoted
from hazards_core.schema.fields import Whole, native
from hazards_core.schema.names import plain
from hazards_core.schema.numerals import read_number, words_in
from hazards_core.schema.scenario import Measure

from .outcomes import in_words


def read_target(typed: Any, measure: Measure) -> float:
    """One end of a range: a chance is `50%` or `0.5`, a time has its unit, and anything else is a number."""
    if measure.time:
        return measure.time.read(typed)
    typed = native(typed)
    text = plain(f"{typed:.12f}" if isinstance(typed, float) else str(typed)[:200])
    unit = "percent" if measure.unit == "chance" else measure.unit
    words = words_in(plain(Whole(f"Target {measure.label}", 0, 0, unit=unit).words()))
    number = read_number(text, words)
    if measure.unit != "chance":
        if number is None:
            raise InputError(f"{quoted(typed)} is not allowed. Give a number of {measure.unit}.")
        return float(number)
    if number is not None and "percent" in words_in(text):
        number /= 100
    if number is None or not 0 <= number <= 1:
        raise InputError(f'{quoted(typed)} is not allowed. Give a chance, such as "50%".')
    return float(number)


def _figures(number: float) -> str:
    return f"{number:.10f}".rstrip("0").removesuffix(".")


class Target(NamedTuple):
    """An end that is None is open."""

    measure: Measure
    at_least: float | None
    at_most: float | None

    @classmethod
    def read(cls, measure: Measure, at_least: Any = None, at_most: Any = None) -> Self:
        ends: dict[str, float | None] = {}
        for key, typed in (("at_least", at_least), ("at_most", at_most)):
            try:
                ends[key] = None if typed is None or typed == "" else read_target(typed, measure)
            except InputError as error:
                raise error.under(key) from None
        low, high = ends.values()
        if low is None and high is None:
            raise InputError("Give the least that you want, the most, or both.", "at_least")
        target = cls(measure, low, high)
        if low is not None and high is not None and high < low:
            reason = f"The range ends at {target.show(high)}, before it begins at {target.show(low)}. Swap them."
            raise InputError(reason, "at_most")
        return target

    def write(self) -> dict[str, str]:
        ends = {"at_least": self.at_least, "at_most": self.at_most}
        is_amount = self.measure.unit != "chance" and not self.measure.time
        return {key: _figures(end) if is_amount else self.show(end) for key, end in ends.items() if end is not None}

    def show(self, end: float) -> str:
        return f"{_figures(end * 100)}%" if self.measure.unit == "chance" else in_words(end, self.measure)

    def words(self) -> str:
        """`19 days to 23 days`, `5% or less`."""
        low, high = self.at_least, self.at_most
        least, most = (0, 1) if self.measure.unit == "chance" else (0, inf)
        if low is None or high is None:
            end, beyond = (low, " or more") if high is None else (high, " or less")
            assert end is not None
            return self.show(end) + ("" if low == most or high == least else beyond)
        return self.show(low) if low == high else f"{self.show(low)} to {self.show(high)}"

    def holds(self, outcome: float | None) -> bool:
        """Whether an outcome is in the range. 0% and 100% mean that nothing else can happen."""
        if outcome is None:
            return False
        if isinstance(outcome, Chance) and (self.at_most == 0 or self.at_least == 1):
            return not outcome.possible if self.at_most == 0 else outcome.certain
        low, high = -inf if self.at_least is None else self.at_least, inf if self.at_most is None else self.at_most
        if self.measure.time and low == high:  # what a check brings as that time ends is there a round later
            high += 1
        return low - TINY <= outcome <= high + TINY

    def miss(self, outcome: float | None) -> float:
        """How far outside the range an outcome is, up to 1: in chance, or for an amount, as a share of the greater."""
        if self.holds(outcome):
            return 0
        if outcome is None or isinf(outcome):
            return 1
        ends = (end for end in (self.at_least, self.at_most) if end is not None)
        return max(TINY, min(1, *(abs(outcome - end) / max(abs(outcome), abs(end), 1) for end in ends)))
