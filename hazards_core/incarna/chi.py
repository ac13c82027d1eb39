"""The Chi reservoir: a Well that refills and a Pool that does not."""

from collections.abc import Mapping
from operator import attrgetter
from typing import Annotated, Any, ClassVar, Self

from hazards_core.engine import runners
from hazards_core.engine.chance import Chance, Spread
from hazards_core.engine.history import History
from hazards_core.engine.table import BaseTable, Face
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.caveats import run_caveats
from hazards_core.schema.dice_fields import TypedFace
from hazards_core.schema.fields import Flag, ListOf, Whole
from hazards_core.schema.records import Many, Part, Record, Tagged
from hazards_core.schema.rulebook import HouseRules, Overlay, Rulebook
from hazards_core.schema.scenario import Answer, Measure, Scenario

from .book import BOOK, Rules
from .checks import ability_field, check, skill_field, succeeds
from .steps import Untimed, in_order


class Adept(Record):
    main: ClassVar[tuple[str, ...]] = ("proficiency", "aptitude", "pool", "enhanced_sense")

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
    def usable(self) -> int:
        return max(0, self.well + self.pool - self.corruption)


class Act(Record):
    do: ClassVar[str]

    def apply(self, chi: Reservoir, table: ChiTable) -> Reservoir:
        raise NotImplementedError

    def barred(self, adept: Adept) -> str:
        """Why this character cannot do it at all."""
        return ""

    def heading(self) -> str:
        return self.do.replace("-", " ").title()


class Demonstrate(Act):
    do: ClassVar[str] = "demonstrate"
    rule: ClassVar[str] = "chi.spending"

    points: Annotated[int, Whole("Points", 1, 50)] = 1

    def heading(self) -> str:
        return f"Demonstrate for {self.points}"

    def cost(self, rules: Rules) -> int:
        return self.points

    def apply(self, chi: Reservoir, table: ChiTable) -> Reservoir:
        cost = self.cost(table.rules)
        if cost > chi.usable:
            table.note(self.rule, "{}: it costs {} Chi, and only {} can be used.", self.heading(), cost, chi.usable)
            return replace(chi, went_without=True)
        from_well = min(cost, chi.free_well)
        table.note(self.rule, "{}: {} from the Well and {} from the Pool.", self.heading(), from_well, cost - from_well)
        return replace(chi, well=chi.well - from_well, pool=chi.pool - cost + from_well)


class Augment(Demonstrate):
    do: ClassVar[str] = "augment"
    rule: ClassVar[str] = "chi.augment"

    def heading(self) -> str:
        return f"Augment a sense by {self.points}"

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
        centred = check(table, "Meditation", bonus, table.rules.chi.meditation_dc, succeeds, "chi.meditation")
        return replace(chi, centred=True) if centred else chi


class ShortRest(Act):
    do: ClassVar[str] = "short-rest"

    def apply(self, chi: Reservoir, table: ChiTable) -> Reservoir:
        numbers = table.rules.chi
        well = min(table.character.well, chi.well + numbers.per_short_rest + numbers.meditation_bonus * chi.centred)
        table.note("chi.rests", "A Short Rest returns {} to the Well.", well - chi.well)
        return replace(chi, well=well, centred=False)


class LongRest(Act):
    do: ClassVar[str] = "long-rest"

    def apply(self, chi: Reservoir, table: ChiTable) -> Reservoir:
        table.note("chi.rests", "A Long Rest fills the Well, but not the Pool.")
        return replace(chi, well=table.character.well, centred=False)


class Corrupt(Act):
    do: ClassVar[str] = "corruption"

    amount: Annotated[int, Whole("Chi locked from now on", 0, 100)] = 1

    def heading(self) -> str:
        return f"Corruption of {self.amount}" if self.amount else "Corruption is cleansed"

    def apply(self, chi: Reservoir, table: ChiTable) -> Reservoir:
        table.note("chi.corruption", "Corruption now locks {} Chi.", self.amount)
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


class Chi(Scenario):
    kind: ClassVar[str] = "chi"
    book: ClassVar[Rulebook[Rules]] = BOOK

    house_rules: Annotated[Overlay, HouseRules(BOOK)] = ()
    dice: Annotated[tuple[Face, ...], ListOf("Dice already rolled", TypedFace(), most=200)] = ()
    character: Annotated[Adept, Part("Character", Adept)] = Adept()
    steps: Annotated[tuple[Act, ...], Many("Steps", ACTS, most=200)] = ()

    def validate(self) -> None:
        for number, act in enumerate(self.steps, 1):
            if reason := act.barred(self.character):
                raise InputError(reason, f"steps.{number}")

    def setup(self) -> runners.Setup[Reservoir]:
        start = Reservoir(well=self.character.well, pool=self.character.pool)
        return in_order(BOOK.under(self.house_rules), self.character, start, (act.apply for act in self.steps))

    def odds(self) -> "ChiOdds":
        return ChiOdds(runners.odds(self.setup(), self.dice))

    def unrolled(self) -> Self:
        return replace(self, dice=())

    def play(self, seed: int | None = None) -> runners.Play[Reservoir]:
        return runners.play(self.setup(), self.dice, seed)

    def measures(self) -> Mapping[str, Measure]:
        return {
            "chi": Measure("Mean usable Chi at the end", lambda odds: odds.usable.mean(), "Chi", -1),
            "short": Measure("Chance of running short", lambda odds: odds.runs_short),
        }


class ChiOdds(Answer):
    def __init__(self, history: History[Reservoir]) -> None:
        self.history, self.exact = history, not history.runs
        self.usable: Spread[int] = history.end.map(lambda chi: chi.usable).sorted()
        self.runs_short: Chance = history.end.chance(lambda chi: chi.went_without)

    def sentence(self) -> str:
        low, high = min(self.usable), max(self.usable)
        left = f"That leaves {low if low == high else f'{low} to {high}'} Chi to use."
        if not self.runs_short.possible:
            return left
        if self.runs_short.certain and self.exact:
            return f"You run short of Chi on the way, and go without. {left}"
        return f"{left} The chance of running short on the way is {self.runs_short}."

    def rows(self) -> list[tuple[Any, ...]]:
        return [(f"{chi} Chi", chance) for chi, chance in self.usable.chances().items()]

    def caveats(self) -> list[str]:
        return run_caveats([self.history])

    def as_json(self) -> dict[str, Any]:
        end = self.history.end
        spreads = {name: dict(end.map(attrgetter(name)).sorted()) for name in ("usable", "well", "pool")}
        unused = [face.value for face in self.history.unused]
        return {**spreads, "runs_short": self.runs_short, "unused_dice": unused, "exact": self.exact}
