"""What the audit can also ask of a hazard on a timeline: its median time, its checks, and the best play."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise, takewhile
from math import inf, isfinite
from typing import Any

from hazards_core.engine.play import checks_ahead
from hazards_core.engine.table import Request
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.fields import count, signed
from hazards_core.schema.finding import CLIFF, FAR, FOREGONE, LOOPHOLE, PACE, STEEP, Finding, times_apart
from hazards_core.timeline.ordeal import BaseOrdeal
from hazards_core.timeline.outcome import OrdealOdds

from .hazard_audit import HazardAudit, how_far
from .outcomes import in_words, lowered
from .shift import MEDIANS

CHECKS = 100  # how many of a hazard's checks to look over
MOST_DECISIONS = 40  # checks in a best play that is quick enough to find


class OrdealAudit(HazardAudit):
    book: "OrdealAudit"

    def findings(self) -> Iterator[Finding]:
        yield from super().findings()
        if not self.matchup.sample:  # a sample's targets are ours, and no fault of the rules
            yield from self.foregone()
            yield from self.deadly_check()
            yield from self.well_spent()

    def at(self, dose: Any) -> BaseOrdeal:
        ordeal = super().at(dose)
        assert isinstance(ordeal, BaseOrdeal)
        return ordeal

    def duration(self, time: int) -> str:
        return self.at(None).book.calendar.duration(time)

    @cached_property
    def whole(self) -> OrdealOdds:
        """The odds where it goes on until nothing is left going."""
        return replace(self.at(0), runs_on=True).odds()

    @cached_property
    def medians(self) -> dict[str, float]:
        """Its median times, the gravest first. None of a sample, which may linger for years."""
        if self.matchup.sample or not self.matchup.is_timed:
            return {}
        member = self.whole.members[0]
        times = member.time_of_death(), member.time_of_knockout()
        return {name: inf if time is None else time for name, time in zip(MEDIANS.values(), times, strict=True)}

    @cached_property
    def to_its_end(self) -> BaseOrdeal:
        return self.at(self.whole.until if self.medians else None)

    @cached_property
    def checks(self) -> list[tuple[int, Request]]:
        return [(time, roll) for time, roll in self.rolls if roll.target is not None]

    @cached_property
    def rolls(self) -> list[tuple[int, Request]]:
        """When each roll comes, and the roll, for someone who passes them all."""
        # A run ends early where nothing can change, as when no check can be failed.
        ordeal = self.at(max(self.whole.until, *self.matchup.doses, 0) if self.medians else None)
        setup, dice = ordeal.setups()[0]
        try:
            return list(checks_ahead(setup, dice, CHECKS))
        except InputError:  # it goes on too long with nothing to roll
            return []

    def pace(self) -> Iterator[Finding]:
        name = next((name for name in self.medians if isfinite(min(self.medians[name], self.book.medians[name]))), None)
        if name is None:
            yield from super().pace()
            return
        time, usual, ordeal = self.medians[name], self.book.medians[name], self.to_its_end
        measure = ordeal.measure(name)
        figure = in_words(time, measure)
        figure += f" in {self.duration(self.whole.until)}" if time == inf and self.whole.is_cut_short else ""
        words = f"the {lowered(measure.label)} is {figure}"
        apart = times_apart(time, usual)
        if apart == inf:  # the chance may only have crossed a half, so ask how far it moved
            chance = ordeal.measure(next(key for key in MEDIANS if MEDIANS[key] == name))
            apart = inf if how_far(chance.read(self.whole), chance.read(self.book.whole), chance) >= FAR else 1
        finding = self.paced(words, in_words(usual, measure), apart, time < usual, ordeal)
        if not finding.flagged and time <= 1:
            finding = self.finding(PACE, f"{finding.text} That leaves no time to help.", True, ordeal, apart)
        elif not finding.flagged and self.checks and self.book.checks and isfinite(max(time, usual)):
            # A long grace can hide a collapse that is over at once.
            span, usual_span = int(time) - self.checks[0][0], int(usual) - self.book.checks[0][0]
            if span < usual_span and (apart := times_apart(span, usual_span)) >= FAR:
                words += f", only {self.duration(span)} from the first check"
                usually = f"{self.at(None).book.calendar.elapsed(usual_span)} from the first check"
                finding = self.paced(words, usually, apart, True, ordeal)
        yield finding

    def foregone(self) -> Iterator[Finding]:
        if not self.checks:
            return
        ordeal, first = self.to_its_end, self.checks[0][1]
        mechanics, cause = ordeal.book.mechanics, lowered(self.matchup.hazard)
        chances = [mechanics.chance_to_pass(ordeal.rules, roll.modifier, roll.target) for _, roll in self.checks]
        skill = next((skill for skill in mechanics.skills if skill in first.name.lower()), "a modifier of")
        who = f"{skill.capitalize()} {signed(first.modifier)}"
        if not chances[0].possible:
            text = (
                f"{who} can never pass a check against {cause}, not even the first ({mechanics.target} {first.target})."
            )
            way, severity = "fail", 1  # it cannot be worse than never
        elif severity := len(list(takewhile(lambda chance: chance.certain, chances))):
            checks = f"the first {count(severity, 'check')}" if severity > 1 else "the first check"
            text, way = f"{who} can never fail {checks} against {cause}.", "pass"
        else:
            return
        finding = self.finding(FOREGONE, text, True, ordeal, severity)
        yield finding._replace(subject=f"{finding.subject}: {way}")

    def deadly_check(self) -> Iterator[Finding]:
        """The one check that adds most to the chance of death. A hazard with no checks only does as its rule says."""
        if not (self.medians and self.checks):
            return
        member = self.whole.members[0]
        times, deaths = member.history.times, member.history.curve(lambda body: body.dead)
        jumps = [round(after - before, 9) for before, after in pairwise(deaths)]
        if (jump := max(jumps, default=0)) >= STEEP:
            time = times[jumps.index(jump) + 1]
            # It opens at the end of the check's interval, which is a rounder time.
            interval = self.checks[1][0] - self.checks[0][0] if self.checks[1:] else 1
            end = min(time + max(interval, 1) - 1, self.at(None).book.calendar.longest)
            low, high = member.statuses(time - 1)["dead"], member.statuses(time)["dead"]
            step = "check against" if self.rolls == self.checks else "round of"  # where damage is rolled too
            check = f"One {step} {lowered(self.matchup.hazard)}, after {self.at(None).book.calendar.elapsed(time)},"
            text = f"{check} takes the chance of death from {low} to {high}, a jump of {jump * 100:.0f} points."
            yield self.finding(CLIFF, text, True, self.at(end), jump)

    def well_spent(self) -> Iterator[Finding]:
        """Whether points, spent at best, see someone through twice the dose that kills most."""
        points, median = self.at(None).book.mechanics.points, self.medians.get(MEDIANS["death"], inf)
        if isfinite(median):
            dose = min(2 * max(1, int(median) - 1), self.at(None).book.calendar.longest)
            dose = dose if sum(time <= dose for time, _ in self.checks) <= MOST_DECISIONS else 0
        else:
            dose = 2 * self.even_dose if self.even_dose and 2 * self.even_dose in self.readings else 0
        if not (points and dose):
            return
        ordeal = self.at(dose)
        plain, best = ordeal.odds().members[0].lives, ordeal.best_odds().members[0].lives
        if best >= 0.5 and best - plain >= STEEP:
            text = (
                f"{self.name}: with {points.name} well spent, the chance of living{self.dosed(dose)} is {best} in place"
                f" of {plain}. That is about twice the dose that kills half."
            )
            yield self.finding(LOOPHOLE, text, True, ordeal, best - plain)
