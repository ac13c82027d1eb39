"""A character's scores, and how they are as an ordeal begins."""

from typing import Annotated, ClassVar, Self

from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.fields import Choice, ListOf, Whole
from hazards_core.timeline.character import BaseCharacter

from .book import BOOK, Rules

ABILITIES = {
    "strength": ("athletics",),
    "dexterity": ("acrobatics", "sleight of hand", "stealth"),
    "constitution": (),
    "intelligence": ("arcana", "history", "investigation", "nature", "religion"),
    "wisdom": ("animal handling", "insight", "medicine", "perception", "survival"),
    "charisma": ("deception", "intimidation", "performance", "persuasion"),
}
# The ability behind each test. A save goes by its ability's own name.
TESTS = {name: name for name in ABILITIES} | {skill: name for name, skills in ABILITIES.items() for skill in skills}
NAMES = {test: test.capitalize() + " save" * (test in ABILITIES) for test in TESTS}
WEAPONS = ("bludgeoning", "piercing", "slashing")
ELEMENTS = ("acid", "cold", "fire", "lightning", "thunder")
DAMAGE_TYPES = (*WEAPONS, *ELEMENTS, "force", "necrotic", "poison", "psychic", "radiant")
SPENDING = {"never": "Only when I say so", "best": "As well as it can be"}


def _score(label: str) -> Whole:
    return Whole(label, 1, 30)


class Character(BaseCharacter):
    """Someone in fifth edition, as in `Character(max_hp=14, constitution=12, proficient=("athletics",))`."""

    book: ClassVar = BOOK
    tracks: ClassVar = ("hp", "exhaustion", "inspiration")

    max_hp: Annotated[int, Whole("Hit point maximum", 1, 10_000)] = 4
    strength: Annotated[int, _score("Strength")] = 10
    dexterity: Annotated[int, _score("Dexterity")] = 10
    constitution: Annotated[int, _score("Constitution")] = 10
    intelligence: Annotated[int, _score("Intelligence")] = 10
    wisdom: Annotated[int, _score("Wisdom")] = 10
    charisma: Annotated[int, _score("Charisma")] = 10
    proficiency: Annotated[int, Whole("Proficiency bonus", 0, 10)] = 2
    proficient: Annotated[tuple[str, ...], ListOf("Proficient in", Choice("Test", NAMES))] = ()
    resists: Annotated[tuple[str, ...], ListOf("Resists", Choice("Type", DAMAGE_TYPES))] = ()
    armor: Annotated[str, Choice("Armour", ("none", "light", "medium", "heavy"))] = "none"
    hp: Annotated[int | None, Whole("HP now", 0, 10_000, hint="Blank: unhurt")] = None
    exhaustion: Annotated[int, Whole("Exhaustion now", 0, 19)] = 0
    inspiration: Annotated[int, Whole("Heroic Inspiration", 0, 10)] = 0
    spend_inspiration: Annotated[str, Choice("Spend Inspiration", SPENDING)] = "never"

    def ability_modifier(self, ability: str, rules: Rules) -> int:
        return (getattr(self, ability) - rules.check.average) // rules.check.per_point  # type: ignore[no-any-return]

    def modifier(self, skill: str, rules: Rules | None = None) -> int:
        trained = self.proficiency if skill in self.proficient else 0
        return self.ability_modifier(TESTS[skill], rules or BOOK.values) + trained

    def fitted(self, rules: Rules) -> Self:
        hp = None if self.hp is None else min(self.hp, self.max_hp)
        running = tuple(thing for thing in self.running if hp == 0 or thing.do not in ("dying", "stable"))
        return replace(self, hp=hp, exhaustion=min(self.exhaustion, rules.exhaustion.fatal - 1), running=running)

    def validate_under(self, rules: Rules) -> None:
        if self.hp is not None and self.hp > self.max_hp:
            raise InputError(f"{self.hp} is more HP than this character can have. Give 0 to {self.max_hp}.", "hp")
        if self.exhaustion >= rules.exhaustion.fatal:
            raise InputError(f"That many levels would kill. Give 0 to {rules.exhaustion.fatal - 1}.", "exhaustion")
