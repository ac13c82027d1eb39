"""Measures of exhaustion, what they do, and how rest takes them away."""

from collections.abc import Mapping
from math import inf
from typing import Annotated, Any, ClassVar, NamedTuple

from hazards_core.engine.values import replace
from hazards_core.schema.fields import Choice, Length, Whole, count
from hazards_core.schema.records import Many, Part, Record, Tagged
from hazards_core.schema.rulebook import HouseRules, Overlay, Rulebook
from hazards_core.schema.scenario import Answer, Measure, Scenario

from .book import BOOK, Rules

SORTS = {"simple": "Simple", "extreme": "Extreme", "non_lethal": "Non-lethal", "from_load": "From a load"}


def _measures(label: str) -> Whole:
    return Whole(label, 0, 12)


class Measures(Record):
    simple: Annotated[int, _measures("Simple")] = 0
    extreme: Annotated[int, _measures("Extreme")] = 0
    non_lethal: Annotated[int, _measures("Non-lethal")] = 0
    from_load: Annotated[int, _measures("From a load")] = 0

    def total(self, rules: Rules) -> int:
        """Non-lethal measures, a load's among them, count only up to their cap."""
        lethal = self.simple + self.extreme
        return max(lethal, min(lethal + self.non_lethal + self.from_load, rules.exhaustion.non_lethal_cap))

    def dead(self, rules: Rules) -> bool:
        return self.total(rules) >= rules.exhaustion.death


def ladder(rules: Rules) -> list[tuple[int, str]]:
    """Each effect, with the level from which it applies."""
    at = rules.exhaustion
    return sorted(
        [
            (at.checks, "disadvantage on ability checks"),
            (at.slowed, "half speed"),
            (at.attacks, "disadvantage on attacks and saves"),
            (at.weakened, "half maximum HP"),
            (at.stopped, "speed 0"),
            (at.death, "death"),
        ]
    )


def effects(level: int, rules: Rules) -> list[str]:
    return [effect for needed, effect in ladder(rules) if level >= needed]


def speed_at(level: int, speed: int, rules: Rules) -> int:
    return 0 if level >= rules.exhaustion.stopped else speed // 2 if level >= rules.exhaustion.slowed else speed


def laden_speed(band: int, own: int, level: int, speed: int, rules: Rules) -> int:
    """The speed of a load's band or of exhaustion, whichever is lower: they are never applied one after the other.

    `own` is the part of the `level` of exhaustion that does not come from the load.
    """
    numbers = rules.band
    by_band = (speed, speed - numbers.encumbered_slows, speed * numbers.dire_speed // 100, numbers.disastrous_speed)
    # A band's own exhaustion is already in its figure, so alone it changes the speed only by stopping it.
    alone = not own and level < rules.exhaustion.stopped
    return max(0, min(by_band[band], speed if alone else speed_at(level, speed, rules)))


def band_giving(from_load: int, rules: Rules) -> int:
    """The band that a load is in, going by the exhaustion that it gives."""
    bands = [band for band, measures in enumerate(rules.band.exhaustion, 1) if 0 < measures <= from_load]
    return max(bands, default=0)


def max_hp_at(level: int, hp: int, rules: Rules) -> int:
    return max(1, hp // 2) if level >= rules.exhaustion.weakened else hp


def short_rest(measures: Measures, rules: Rules) -> Measures:
    """Simple measures go first, then non-lethal ones. A load's stay while the load does."""
    allowed = rules.exhaustion.simple_per_rest
    simple = min(measures.simple, allowed)
    non_lethal = min(measures.non_lethal, allowed - simple)
    return replace(measures, simple=measures.simple - simple, non_lethal=measures.non_lethal - non_lethal)


def long_rest(measures: Measures, rules: Rules) -> Measures:
    for _ in range(rules.rest.long):
        measures = short_rest(measures, rules)
    if measures.simple:
        return measures
    return replace(measures, extreme=max(0, measures.extreme - rules.exhaustion.extreme_per_rest))


class Change(Record):
    """Something that happens to a tired character."""

    do: ClassVar[str]
    rule: ClassVar[str] = "exhaustion.recovery"

    def apply(self, measures: Measures, rules: Rules) -> Measures:
        raise NotImplementedError

    def short_rests(self, rules: Rules) -> int:
        """How long it takes."""
        return 0

    def heading(self) -> str:
        return self.do.replace("-", " ").title()


class ShortRest(Change):
    do: ClassVar[str] = "short-rest"

    def apply(self, measures: Measures, rules: Rules) -> Measures:
        return short_rest(measures, rules)

    def short_rests(self, rules: Rules) -> int:
        return 1


class LongRest(Change):
    do: ClassVar[str] = "long-rest"

    def apply(self, measures: Measures, rules: Rules) -> Measures:
        return long_rest(measures, rules)

    def short_rests(self, rules: Rules) -> int:
        return rules.rest.long


class DropLoad(Change):
    do: ClassVar[str] = "drop-load"
    rule: ClassVar[str] = "exhaustion.non_lethal"

    def heading(self) -> str:
        return "Put down the load"

    def apply(self, measures: Measures, rules: Rules) -> Measures:
        return replace(measures, from_load=0)


class Gain(Change):
    do: ClassVar[str] = "gain"
    rule: ClassVar[str] = "exhaustion.effects"

    sort: Annotated[str, Choice("Sort", SORTS)] = "simple"
    measures: Annotated[int, Whole("Measures", 1, 6)] = 1

    def heading(self) -> str:
        return f"Gain {self.measures} {SORTS[self.sort].lower()}"

    def apply(self, measures: Measures, rules: Rules) -> Measures:
        return replace(measures, **{self.sort: getattr(measures, self.sort) + self.measures})


def next_rest(measures: Measures, rules: Rules) -> Change:
    """A Long Rest does the work of its Short Rests too, so the quickest plan takes one as soon as it helps."""
    return LongRest() if long_rest(measures, rules).extreme < measures.extreme else ShortRest()


CHANGES = Tagged(
    "Step",
    "do",
    {ShortRest: "A Short Rest", LongRest: "A Long Rest", Gain: "More exhaustion", DropLoad: "Put down the load"},
)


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
        load = " The load's share stays until it is put down." if self.left.from_load else ""
        return (
            f"Exhaustion is at level {self.level}."
            + (f" It takes {' and '.join(rests)} to rest it off." if rests else "")
            + load
        )

    def rows(self) -> list[tuple[Any, ...]]:
        return [
            (change.heading() if change else "At first", f"level {measures.total(self.rules)}")
            for change, measures, *_ in self.moments
        ]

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
