"""A character's scores, and how they are as an ordeal begins."""

from types import SimpleNamespace
from typing import Annotated, ClassVar, Self

from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.fields import Choice, Flag, ListOf, Name, Whole
from hazards_core.schema.records import Many, Part, Record
from hazards_core.schema.wording import Wording
from hazards_core.timeline.character import BaseCharacter

from .book import BOOK, Rules

# Each skill's attribute.
SKILLS = {
    "stamina": "endurance",
    "vitality": "endurance",
    "guard": "endurance",
    "gymnastics": "agility",
    "healing": "intellect",
    "craft": "intellect",
    "lore": "intellect",
    "might": "muscle",
}
RACES = {"firna": -1, "human": 0, "kulgeri": 1}
STOCKS = {"starving": "rations", "dehydrated": "water"}  # the key of each, by the drain that it keeps off
SMALLEST, LARGEST = -6, 10
FATE_PLANS = {
    "never": "Only when I say so",
    "reroll": "Reroll a failure",
    "after": "Add to a near miss",
    "before": "Add before a risky roll",
    "best": "As well as it can be",
}


class MarksHeld(Record):
    """Death Marks from one cause."""

    wording: ClassVar[Wording] = BOOK.wording

    cause: Annotated[str | None, Name("Cause", usual=("hunger", "thirst", "exposure", "lack of air"))] = None
    count: Annotated[int, Whole("How many", 1, 11)] = 1
    lingering: Annotated[bool, Flag("The cause has ended, so sleep releases them")] = False
    illness: Annotated[bool, Flag("The cause was an illness")] = False

    def validate(self) -> None:
        if self.cause is None and not self.lingering:
            raise InputError("Name the cause, or say that it has ended.", "cause")


def _score(label: str) -> Whole:
    return Whole(label, 0, 50)


class Character(BaseCharacter):
    """Someone in Immortal Legacy, as in `Character(name="Tinker", endurance=4, stamina=2)`. A missing score is 0.

    The attributes are `endurance`, `agility`, `intellect` and `muscle`. The skills, in ranks, are `stamina`,
    `vitality`, `guard`, `gymnastics`, `healing`, `craft`, `lore` and `might`. `size` sets HP, unless `max_hp` is given.
    `hp`, `stages`, `marks`, `fate` and `running` say how they are now, and `spend_fate` is "never", "reroll", "after",
    "before" or "best".
    """

    book: ClassVar = BOOK
    tracks: ClassVar = ("hp", "stages", "fate", "mp_lost", "marks")

    size: Annotated[int, Whole("Size", SMALLEST, LARGEST)] = 0
    endurance: Annotated[int, _score("Endurance")] = 0
    agility: Annotated[int, _score("Agility")] = 0
    intellect: Annotated[int, _score("Intellect")] = 0
    muscle: Annotated[int, _score("Muscle")] = 0
    stamina: Annotated[int, _score("Stamina ranks")] = 0
    vitality: Annotated[int, _score("Vitality ranks")] = 0
    guard: Annotated[int, _score("Guard ranks")] = 0
    gymnastics: Annotated[int, _score("Gymnastics ranks")] = 0
    healing: Annotated[int, _score("Healing ranks")] = 0
    craft: Annotated[int, _score("Craft ranks")] = 0
    lore: Annotated[int, _score("Lore ranks")] = 0
    might: Annotated[int, _score("Might ranks")] = 0
    max_hp: Annotated[int | None, Whole("Most HP", 1, 10_000, hint="Blank: by Size")] = None
    hp: Annotated[int | None, Whole("HP now", 0, 10_000, hint="Blank: unhurt")] = None
    stages: Annotated[int, Whole("Tiring stages now", 0, 10)] = 0
    fate: Annotated[int | None, Whole("Fate points", 0, 20, hint="Blank: a new character's")] = None
    spend_fate: Annotated[str, Choice("Spend Fate", FATE_PLANS)] = "never"
    mp_lost: Annotated[int, Whole("MP lost", 0, 10**9)] = 0
    marks: Annotated[tuple[MarksHeld, ...], Many("Death Marks now", Part("Death Mark", MarksHeld), most=11)] = ()
    served_last: Annotated[tuple[str, ...], ListOf("Goes without first", Choice("Stock", STOCKS.values()))] = ()

    @property
    def modifiers(self) -> SimpleNamespace:
        return SimpleNamespace(**{skill: self.modifier(skill) for skill in SKILLS})

    def modifier(self, skill: str) -> int:
        """Attribute plus ranks."""
        return getattr(self, SKILLS[skill]) + getattr(self, skill)  # type: ignore[no-any-return]

    def full_hp(self, rules: Rules) -> int:
        return rules.body.hp_by_size[self.size - SMALLEST] if self.max_hp is None else self.max_hp

    def begins(self) -> set[tuple[str, str]]:
        return {("cause", marks.cause) for marks in self.marks if marks.cause} | super().begins()

    def fitted(self, rules: Rules) -> Self:
        limits = {"hp": self.full_hp(rules), "stages": rules.knockout.stages, "fate": rules.fate.most}
        return replace(self, **{key: most for key, most in limits.items() if (getattr(self, key) or 0) > most})

    def validate_under(self, rules: Rules) -> None:
        if self.hp is not None and self.hp > self.full_hp(rules):
            raise InputError(
                f"{self.hp} is more HP than this character can have. Give 0 to {self.full_hp(rules)}.", "hp"
            )
        if self.stages > rules.knockout.stages:
            raise InputError(f"The track is not that long. Give 0 to {rules.knockout.stages}.", "stages")
        if sum(marks.count for marks in self.marks) >= rules.knockout.fatal_marks:
            raise InputError(f"That many would kill. Give {rules.knockout.fatal_marks - 1} at most.", "marks")
        if self.fate is not None and self.fate > rules.fate.most:
            raise InputError(f"Nobody holds that much Fate. Give 0 to {rules.fate.most}.", "fate")
