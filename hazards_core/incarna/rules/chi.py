"""The Chi reservoir: a Well that refills and a Pool that does not."""

from typing import Annotated, ClassVar

from hazards_core.engine.table import BaseTable
from hazards_core.engine.values import replace
from hazards_core.schema.fields import Flag, Whole
from hazards_core.schema.records import Record, Tagged
from hazards_core.schema.wording import Wording

from ..book import BOOK, Rules
from .checks import Attempt, ability_field, check, skill_field, succeeds
from .steps import Untimed


class Adept(Record):
    wording: ClassVar[Wording] = BOOK.wording

    proficiency: Annotated[int, Whole("Proficiency bonus", 0, 10)] = 2
    aptitude: Annotated[int, Whole("Kinetic Aptitude", 0, 20)] = 0
    pool: Annotated[int, Whole("Chi in the Pool", 0, 50, hint="The game gives no size")] = 0
    sanity_modifier: Annotated[int, ability_field("Sanity")] = 0
    constitution_modifier: Annotated[int, ability_field("Constitution")] = 0
    meditation: Annotated[bool, Flag("Has Meditation")] = True
    meditation_level: Annotated[int, skill_field("Skill level in it")] = 0
    enhanced_sense: Annotated[bool, Flag("Has an Enhanced Sense")] = False

    @property
    def well(self) -> int:
        return self.proficiency + self.aptitude


ChiTable = BaseTable[Rules, Adept]


class Reservoir(Untimed):
    well: int
    pool: int
    corruption: int = 0
    centred: bool = False  # a meditation is waiting to help the next Short Rest
    went_without: bool = False  # some spending has failed for want of Chi

    @property
    def free_well(self) -> int:
        return max(0, self.well - self.corruption)

    @property
    def free_pool(self) -> int:
        return self.usable - self.free_well

    @property
    def usable(self) -> int:
        return max(0, self.well + self.pool - self.corruption)


class Act(Record):
    wording: ClassVar[Wording] = BOOK.wording
    do: ClassVar[str]

    def apply(self, chi: Reservoir, table: ChiTable) -> Reservoir:
        raise NotImplementedError

    def barred(self, adept: Adept) -> str:
        """Why this character cannot do it at all."""
        return ""


class Demonstrate(Act):
    do: ClassVar[str] = "demonstrate"
    rule: ClassVar[str] = "chi.spending"

    points: Annotated[int, Whole("Points", 1, 50)] = 1

    def cost(self, rules: Rules) -> int:
        return self.points

    def apply(self, chi: Reservoir, table: ChiTable) -> Reservoir:
        cost = self.cost(table.rules)
        if cost > chi.usable:
            table.note(f"{self.rule}.short", act=self, cost=cost, usable=chi.usable)
            return replace(chi, went_without=True)
        from_well = min(cost, chi.free_well)
        table.note(self.rule, act=self, well=from_well, pool=cost - from_well)
        return replace(chi, well=chi.well - from_well, pool=chi.pool - cost + from_well)


class Augment(Demonstrate):
    do: ClassVar[str] = "augment"
    rule: ClassVar[str] = "chi.augment"

    def cost(self, rules: Rules) -> int:
        return self.points * rules.chi.per_point

    def barred(self, adept: Adept) -> str:
        able = adept.meditation and adept.enhanced_sense
        return "" if able else "Augmenting a sense needs Meditation and an Enhanced Sense."


class Meditate(Act):
    do: ClassVar[str] = "meditate"

    def barred(self, adept: Adept) -> str:
        return "" if adept.meditation else "This character does not have Meditation."

    def apply(self, chi: Reservoir, table: ChiTable) -> Reservoir:
        adept = table.character
        bonus = min(adept.sanity_modifier, adept.constitution_modifier) + adept.meditation_level
        centred = check(table, Attempt("chi.meditation", bonus, table.rules.chi.meditation_dc), succeeds)
        return replace(chi, centred=True) if centred else chi


class ShortRest(Act):
    do: ClassVar[str] = "short-rest"

    def apply(self, chi: Reservoir, table: ChiTable) -> Reservoir:
        numbers = table.rules.chi
        returned = numbers.per_short_rest + (numbers.meditation_bonus if chi.centred else 0)
        well = min(table.character.well, chi.well + returned)
        table.note("chi.rests.short", chi=well - chi.well)
        return replace(chi, well=well, centred=False)


class LongRest(Act):
    do: ClassVar[str] = "long-rest"

    def apply(self, chi: Reservoir, table: ChiTable) -> Reservoir:
        table.note("chi.rests.long")
        return replace(chi, well=table.character.well, centred=False)


class Corrupt(Act):
    do: ClassVar[str] = "corruption"

    amount: Annotated[int, Whole("Chi locked from now on", 0, 100)] = 1

    def apply(self, chi: Reservoir, table: ChiTable) -> Reservoir:
        table.note("chi.corruption", amount=self.amount)
        return replace(chi, corruption=self.amount)


ACTS = Tagged(
    "Step",
    "do",
    {
        Demonstrate: "Demonstrate a power",
        Augment: "Augment a sense",
        Meditate: "Meditate",
        ShortRest: "A Short Rest",
        LongRest: "A Long Rest",
        Corrupt: "Corruption",
    },
)
