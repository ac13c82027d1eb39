"""What a journey is made of: travellers, and the legs of a route."""

import re
from typing import Annotated, ClassVar

from hazards_core.engine.notation import Dice
from hazards_core.errors import InputError
from hazards_core.schema.fields import Choice, Flag, ListOf, Name, Names, Text, Whole
from hazards_core.schema.ids import ID
from hazards_core.schema.records import Many, Part, Record
from hazards_core.schema.wording import Wording

from ..book import BOOK
from .checks import ability_field, damage_field, skill_field
from .chi import Adept
from .encumbrance import ITEMS, Bearer, Item

ABILITIES = ("strength", "dexterity", "constitution", "wisdom")
WAY_FINDING = ("orienteering", "survival", "meteorology", "geography")
ROAD_LORE = ("geography", "lore", "streetwise")
SKILLS = (*WAY_FINDING, "athletics", "tracking", "botany", "zoology", "lore", "streetwise")
NEEDS = ("sustenance", "hydration", "warmth", "shelter")
# Each encounter, with the skill that avoids it.
ENCOUNTERS = {
    "deadfall": "meteorology",
    "avalanche": "meteorology",
    "flood": "meteorology",
    "predators": "tracking",
    "bad-ground": "tracking",
}
DAMAGE_TYPES = ("cold", "heat", "fatigue", "malaise")
LONGEST_LEG = 60
HURTS = ("real_damage", "malaise", "fatigue", "nursed")  # the keys that say how a traveller is now


def _dc(label: str = "DC", hint: str = "") -> Whole:
    return Whole(label, 0, 50, hint=hint)


class Gear(Record):
    wording: ClassVar[Wording] = BOOK.wording

    name: Annotated[str, Text("Name", longest=60)] = ""
    against: Annotated[str, Name("Against damage of type", usual=DAMAGE_TYPES)]
    reduces: Annotated[int, Whole("Takes off", 0, 50)] = 0
    advantage: Annotated[bool, Flag("Gives advantage")] = False


class Traveller(Bearer):
    id: Annotated[str, ID] = ""
    guide: Annotated[bool, Flag("Is the guide")] = False
    max_hp: Annotated[int, Whole("Maximum HP", 1, 500)] = 10
    constitution_modifier: Annotated[int, ability_field("Constitution")] = 0
    wisdom_modifier: Annotated[int, ability_field("Wisdom")] = 0
    dexterity_modifier: Annotated[int, ability_field("Dexterity")] = 0
    constitution: Annotated[int | None, Whole("Constitution score", 1, 40, hint="Blank: from the modifier")] = None
    survival: Annotated[int, skill_field("Survival")] = 0
    orienteering: Annotated[int, skill_field("Orienteering")] = 0
    meteorology: Annotated[int, skill_field("Meteorology")] = 0
    geography: Annotated[int, skill_field("Geography")] = 0
    athletics: Annotated[int, skill_field("Athletics")] = 0
    tracking: Annotated[int, skill_field("Tracking")] = 0
    botany: Annotated[int, skill_field("Botany")] = 0
    zoology: Annotated[int, skill_field("Zoology")] = 0
    lore: Annotated[int, skill_field("Lore")] = 0
    streetwise: Annotated[int, skill_field("Streetwise")] = 0
    forages: Annotated[bool, Flag("Forages each day")] = False
    real_damage: Annotated[int, Whole("Real damage now", 0, 500)] = 0
    malaise: Annotated[int, Whole("Malaise now", 0, 500)] = 0
    fatigue: Annotated[int, Whole("Fatigue now", 0, 500)] = 0
    nursed: Annotated[int, Whole("Days of care since malaise last healed", 0, 1_000)] = 0
    unfamiliar: Annotated[tuple[str, ...], Names("Unfamiliar climates and terrains", most=20)] = ()
    gear: Annotated[tuple[Gear, ...], Many("Gear", Part("Piece of gear", Gear), most=12)] = ()
    items: Annotated[tuple[Item, ...], ITEMS] = ()
    chi: Annotated[Adept | None, Part("An adept of Chi", Adept, without=("constitution_modifier",))] = None

    @property
    def pack(self) -> tuple[Item, ...]:
        """What they carry that is neither worn nor in the hand."""
        return tuple(item for item in self.items if item.use == "packed")

    @property
    def constitution_score(self) -> int:
        return max(1, 10 + 2 * self.constitution_modifier) if self.constitution is None else self.constitution


class Trial(Record):
    """A check that every traveller makes on some days of a leg, and the damage if they fail."""

    wording: ClassVar[Wording] = BOOK.wording

    name: Annotated[str, Text("Name", longest=40)] = ""
    rests: Annotated[tuple[int, ...], ListOf("On days", Whole("Day", 1, LONGEST_LEG), hint="Blank: every day")] = ()
    dc: Annotated[int, _dc()]
    ability: Annotated[str, Choice("Ability", ABILITIES)] = "constitution"
    skill: Annotated[str | None, Choice("Skill", SKILLS, hint="No skill")] = None
    damage: Annotated[int | Dice, damage_field()]
    type: Annotated[str, Name("Damage type", usual=DAMAGE_TYPES, hint="All but fatigue and malaise are real")] = "cold"


class Encounter(Record):
    wording: ClassVar[Wording] = BOOK.wording

    what: Annotated[str, Choice("What", list(ENCOUNTERS))] = "predators"
    chance: Annotated[int, Whole("Chance", 0, 100, unit="percent", step=5)]
    dc: Annotated[int, _dc("DC to avoid it")]
    damage: Annotated[int | Dice, damage_field()]

    @property
    def name(self) -> str:
        return self.what.replace("-", " ")


class Leg(Record):
    wording: ClassVar[Wording] = BOOK.wording

    to: Annotated[str, Text("To the waypoint", longest=40)] = ""
    rests: Annotated[int, Whole("Days (Short Rests)", 1, LONGEST_LEG)] = 1
    fast: Annotated[int | None, Whole("Days at a fast pace", 1, LONGEST_LEG, hint="Blank: by our ruling")] = None
    finding: Annotated[int | None, _dc("DC to find the way", "Blank: the way is plain")] = None
    harsh_camp: Annotated[int | None, _dc("DC of a harsh camp at its end", "Blank: an easy camp")] = None
    climate: Annotated[str | None, Name("Climate")] = None
    terrain: Annotated[str | None, Name("Terrain")] = None
    lacking: Annotated[tuple[str, ...], ListOf("Lacking", Choice("Need", NEEDS))] = ()
    checks: Annotated[tuple[Trial, ...], Many("Checks", Part("Check", Trial), most=8)] = ()
    encounters: Annotated[tuple[Encounter, ...], Many("Encounters", Part("Encounter", Encounter), most=4)] = ()

    @property
    def waypoint(self) -> str:
        """Its name in the middle of a sentence."""
        return re.sub("^The ", "the ", self.to)

    @property
    def country(self) -> list[str]:
        """Its climate and terrain, if it names them."""
        return [name for name in (self.climate, self.terrain) if name]

    def validate(self) -> None:
        if self.fast is not None and self.fast > self.rests:
            raise InputError(f"A fast pace cannot take longer. Give 1 to {self.rests}.", "fast")
        for number, trial in enumerate(self.checks, 1):
            if trial.rests and max(trial.rests) > self.rests:
                raise InputError(
                    f"The check “{trial.heading()}” falls on day {max(trial.rests)}, but this leg ends on day"
                    f" {self.rests}. Move or remove it.",
                    f"checks.{number}.rests",
                )
