"""Measures of exhaustion, what they do, and how rest takes them away."""

from typing import Annotated, ClassVar

from hazards_core.engine.values import replace
from hazards_core.schema.fields import Choice, Whole
from hazards_core.schema.records import Record, Tagged
from hazards_core.schema.wording import Wording

from ..book import BOOK, Rules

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

    wording: ClassVar[Wording] = BOOK.wording
    do: ClassVar[str]
    rule: ClassVar[str] = "exhaustion.recovery"

    def apply(self, measures: Measures, rules: Rules) -> Measures:
        raise NotImplementedError

    def short_rests(self, rules: Rules) -> int:
        """How long it takes."""
        return 0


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

    def apply(self, measures: Measures, rules: Rules) -> Measures:
        return replace(measures, from_load=0)


class Gain(Change):
    do: ClassVar[str] = "gain"
    rule: ClassVar[str] = "exhaustion.effects"

    sort: Annotated[str, Choice("Sort", SORTS)] = "simple"
    measures: Annotated[int, Whole("Measures", 1, 6)] = 1

    @property
    def sort_name(self) -> str:
        return SORTS[self.sort]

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
