"""The audit of one hazard of any game, from nothing but its matchup. The thresholds are ours."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import pairwise
from math import inf, isfinite
from typing import Any

from hazards_core.engine.chance import NEGLIGIBLE
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.games import game_of
from hazards_core.schema.finding import BACKWARDS, CLIFF, FAR, PACE, STEEP, Finding, far_from_book, times_apart
from hazards_core.schema.matchup import Matchup
from hazards_core.schema.rulebook import Overlay
from hazards_core.schema.scenario import Measure, Scenario

from .outcomes import in_words, measured
from .shift import NOTICEABLE, Reading, median_dose, phrase

SMALL_CHANCE = 0.1  # chances below this are all alike, when asking how many times one is another


def how_far(one: float, other: float, measure: Measure) -> float:
    """How many times one outcome is the other. Two chances are also far apart if their opposites are."""
    if measure.unit != "chance":
        return times_apart(one, other)
    return max(times_apart(one, other, SMALL_CHANCE), times_apart(1 - one, 1 - other, SMALL_CHANCE))


class HazardAudit:
    """Looks along a hazard's doses, under house rules and by the book."""

    def __init__(self, matchup: Matchup, house_rules: Overlay) -> None:
        self.matchup, self.house_rules = matchup, house_rules
        self.game = game_of(matchup.scenario)
        self.measures = self.game.short_measures(matchup.scenario)
        self.name = matchup.hazard + (", our sample" if matchup.sample else "")

    def findings(self) -> Iterator[Finding]:
        yield from self.pace()
        if self.matchup.doses and not self.matchup.is_timed:  # time also heals, so a longer wait may rightly hurt less
            yield from self.backwards()
            yield from self.cliff()

    @cached_property
    def book(self) -> "HazardAudit":
        return type(self)(self.matchup, ()) if self.house_rules else self

    @cached_property
    def readings(self) -> dict[Any, Reading]:
        """Each measure at each dose that the rules allow."""
        readings = {}
        for dose in self.matchup.doses or [None]:
            with suppress(InputError):
                (scenario := self.at(dose)).validate()
                answer = scenario.odds()
                readings[dose] = {name: measured(measure, answer) for name, measure in self.measures.items()}
        return readings

    def at(self, dose: Any) -> Scenario:
        return replace(self.matchup.at(dose), house_rules=self.house_rules)

    def dosed(self, dose: Any) -> str:
        if dose is None:
            return ""
        return " " + self.matchup.dosed.format(self.matchup.scenario.input(self.matchup.path).field.show(dose))

    def figure(self, name: str, dose: Any) -> str:
        return in_words(self.readings[dose][name], self.measures[name])

    def finding(self, topic: str, text: str, flagged: bool, scenario: Scenario, severity: float) -> Finding:
        page = self.matchup.page or self.game.kinds[type(scenario)]
        return Finding(topic, text, flagged, page, scenario, self.matchup.hazard, "", severity, self.matchup.sample)

    def paced(self, words: str, book: str, apart: float, harsher: bool, scenario: Scenario) -> Finding:
        """`apart` is how many times a figure is the book's, or the book's is it."""
        far = far_from_book(harsher, book) if apart >= FAR else ""
        return self.finding(PACE, f"{self.name}: {words}.{far}", bool(far), scenario, apart)

    @cached_property
    def gravest(self) -> str | None:
        """The gravest measure, if it is a chance of harm."""
        name, measure = next(iter(self.measures.items()))
        return name if measure.unit == "chance" and measure.harm > 0 else None

    @cached_property
    def even_dose(self) -> Any:
        """The least dose, other than a time, at which the gravest outcome is as likely as not."""
        if not (self.gravest and self.matchup.doses) or self.matchup.is_timed:
            return None
        return median_dose(list(self.readings), [each[self.gravest] for each in self.readings.values()])

    def pace(self) -> Iterator[Finding]:
        """How hard it hits, and whether that is out of all proportion to the book."""
        if not self.readings:
            return
        if not (self.gravest and self.book.even_dose):
            yield from self._outcome()
            return
        dose, usual, what = self.even_dose, self.book.even_dose, phrase(self.measures[self.gravest])
        shown = dose or list(self.readings)[-1]
        reach = "first reaches 50%" if dose else f"is only {self.figure(self.gravest, shown)}"
        apart, harsher = times_apart(dose or inf, usual), (dose or inf) < usual
        yield self.paced(
            f"{what} {reach}{self.dosed(shown)}", f"50%{self.dosed(usual)}", apart, harsher, self.at(shown)
        )

    def _outcome(self) -> Iterator[Finding]:
        """The gravest measure that is far from the book's at many doses, or else the gravest that it has."""
        now, book = self.readings, self.book.readings
        doses, usual, harsher = [dose for dose in now if dose in book], [], None
        for name, measure in self.measures.items():
            felt = [dose for dose in doses if max(now[dose][name], book[dose][name]) >= NOTICEABLE]
            apart = {dose: how_far(now[dose][name], book[dose][name], measure) for dose in felt}
            # A sample is tuned to the brink, where a point of damage tips one dose, so more of its doses must agree.
            place = (len(felt) - 1) // 2 if self.matchup.sample else 2 * len(felt) // 3
            change = sum(now[dose][name] - book[dose][name] for dose in felt) * measure.harm
            # A lesser measure must agree with a graver one, since those who die sooner may lose fewer HP.
            harsher = change > 0 if harsher is None and abs(change) >= STEEP else harsher
            is_far = felt and apart[dose := sorted(felt, key=apart.__getitem__)[place]] >= FAR
            if is_far and harsher in (None, change > 0):
                yield self._at_dose(name, dose, apart[dose])
                return
            harms = {dose: book[dose][name] * measure.harm for dose in doses if NOTICEABLE <= book[dose][name] < inf}
            usual += [(name, max(harms, key=harms.__getitem__))] if harms else []
        if usual:
            yield self._at_dose(*usual[0], 1)

    def _at_dose(self, name: str, dose: Any, apart: float) -> Finding:
        measure, who = self.measures[name], self.matchup.who and f"for the {self.matchup.who}, "
        value, usual = self.readings[dose][name], self.book.readings[dose][name]
        figure = self.figure(name, dose) if isfinite(value) else "endless"
        words = f"{who}{phrase(measure)}{self.dosed(dose)} is {figure}"
        return self.paced(
            words, self.book.figure(name, dose), apart, (value > usual) == (measure.harm > 0), self.at(dose)
        )

    def backwards(self) -> Iterator[Finding]:
        """Steps up in dose that are gentler, by the gravest measure that they move."""
        steps = []
        for (low, lesser), (high, greater) in pairwise(self.readings.items()):
            moved = (name for name in self.measures if abs(greater[name] - lesser[name]) > NEGLIGIBLE)
            if (name := next(moved, None)) and (greater[name] < lesser[name]) == (self.measures[name].harm > 0):
                steps.append((name, low, high))
        for name, low, high in steps[:1]:
            text = (
                f"{self.name}: {phrase(self.measures[name])} is {self.figure(name, high)}{self.dosed(high)}, but"
                f" {self.figure(name, low)}{self.dosed(low)}."
            )
            yield self.finding(BACKWARDS, text, True, self.at(high), len(steps))

    def cliff(self) -> Iterator[Finding]:
        """The steepest step in dose, if it has so many that each should be a small one."""
        if not (name := self.gravest) or len(self.readings) < 10:
            return
        jumps = {
            (low, high): self.readings[high][name] - self.readings[low][name] for low, high in pairwise(self.readings)
        }
        low, high = max(jumps, key=lambda pair: round(jumps[pair], 9))
        if (jump := round(jumps[low, high], 9)) >= STEEP:
            text = (
                f"{self.name}: {phrase(self.measures[name])} jumps in one step, being {self.figure(name, low)}"
                f"{self.dosed(low)} and {self.figure(name, high)}{self.dosed(high)}."
            )
            yield self.finding(CLIFF, text, True, self.at(high), jump)
