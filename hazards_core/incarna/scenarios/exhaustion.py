"""Exhaustion as a scenario, and the rests that it takes to recover."""

from collections.abc import Mapping
from math import inf
from typing import Annotated, Any, ClassVar, NamedTuple

from hazards_core.engine.values import replace
from hazards_core.schema.fields import Length, Whole, count
from hazards_core.schema.records import Many, Part
from hazards_core.schema.rulebook import HouseRules, Overlay, Rulebook
from hazards_core.schema.scenario import Answer, Measure, Scenario
from hazards_core.schema.shown import Columns

from ..book import BOOK, Rules
from ..rules.exhaustion import CHANGES, Change, Measures, band_giving, effects, laden_speed, max_hp_at, next_rest


class Moment(NamedTuple):
    """How things stand after a change. `planned` marks the rests that the workbook adds to finish the job."""

    change: Change | None
    measures: Measures
    short_rests: int
    planned: bool = False


class Exhaustion(Scenario):
    kind: ClassVar[str] = "exhaustion"
    book: ClassVar[Rulebook[Rules]] = BOOK

    house_rules: Annotated[Overlay, HouseRules(BOOK)] = ()
    measures_now: Annotated[Measures, Part("Measures", Measures)] = Measures()
    speed: Annotated[int, Length("Speed", 0, 500, hint="In feet, or as 9 m")] = 30
    max_hp: Annotated[int, Whole("Maximum HP", 1, 1000)] = 20
    steps: Annotated[tuple[Change, ...], Many("What happens next", CHANGES, most=100)] = ()

    def odds(self) -> "Recovery":
        rules = BOOK.under(self.house_rules)
        moments = [Moment(None, self.measures_now, 0)]

        def add(change: Change, planned: bool) -> bool:
            _, before, rests, _ = moments[-1]
            after = change.apply(before, rules)
            if before.dead(rules) or (planned and after == before):
                return False
            moments.append(Moment(change, after, rests + change.short_rests(rules), planned))
            return True

        for change in self.steps:
            add(change, planned=False)
        now = moments[-1].measures
        while add(next_rest(moments[-1].measures, rules), planned=True):
            pass
        return Recovery(self, rules, now, moments)

    def measures(self) -> Mapping[str, Measure]:
        return {
            "rests": Measure(
                "Time to recover (in Short Rests)",
                lambda answer: answer.short_rests if answer.recovers else inf,
                "rests",
            ),
            "level": Measure("Level of exhaustion", lambda answer: answer.level, "measures"),
            "hours": Measure(
                "Time to recover (in hours)", lambda answer: answer.hours if answer.recovers else inf, "hours"
            ),
            "effects": Measure(
                "Effects of exhaustion", lambda answer: len(effects(answer.level, answer.rules)), "effects"
            ),
            "speed": Measure("Speed", lambda answer: answer.speed, "ft", -1),
        }


class Recovery(Answer):
    """`now` is the state after the scenario's own steps. `moments` go on from there to the end of recovery."""

    def __init__(self, scenario: Exhaustion, rules: Rules, now: Measures, moments: list[Moment]) -> None:
        self.rules, self.now, self.moments = rules, now, moments
        self.level, self.dead = now.total(rules), now.dead(rules)
        band = band_giving(now.from_load, rules)
        own = now.simple + now.extreme + now.non_lethal if band else self.level
        self.speed = laden_speed(band, own, self.level, scenario.speed, rules)
        self.max_hp = max_hp_at(self.level, scenario.max_hp, rules)
        self.left = moments[-1].measures
        self.recovers = not self.dead and replace(self.left, from_load=0) == Measures()
        self.plan = [moment.change for moment in moments if moment.planned and moment.change]
        self.short_rests = sum(change.short_rests(rules) for change in self.plan) if self.recovers else None
        self.hours = None if self.short_rests is None else self.short_rests * rules.rest.hours

    def sentence(self) -> str:
        if self.dead:
            return f"Exhaustion reaches level {self.level}, which is death."
        if not self.level:
            return "No exhaustion is left."
        if not self.recovers:
            return f"Exhaustion is at level {self.level}, and under these rules no rest will clear it."
        rests = [count(self.plan.count(rest), rest.heading()) for rest in dict.fromkeys(self.plan)]
        left = self.left.total(self.rules)
        gain = "rest off all but the load's share" if left else "rest it off"
        return (
            f"Exhaustion is at level {self.level}."
            + (f" It takes {' and '.join(rests)} to {gain}." if rests else "")
            + (f" Level {left} stays until the load is put down." if left else "")
        )

    def rows(self) -> list[tuple[Any, ...]]:
        return [
            (change.heading() if change else "At first", f"level {measures.total(self.rules)}")
            for change, measures, *_ in self.moments
        ]

    def columns(self) -> Columns:
        return {
            "step": [step for step, _ in self.rows()],
            "short_rests": [moment.short_rests for moment in self.moments],
            "level": [moment.measures.total(self.rules) for moment in self.moments],
        }

    def as_json(self) -> dict[str, Any]:
        return {
            "level": self.level,
            "dead": self.dead,
            "effects": effects(self.level, self.rules),
            "speed": self.speed,
            "max_hp": self.max_hp,
            "short_rests_to_recover": self.short_rests,
            "levels": [moment.measures.total(self.rules) for moment in self.moments],
            "exact": True,
        }
