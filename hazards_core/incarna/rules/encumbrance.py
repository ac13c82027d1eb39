"""Encumbrance: what each item weighs on its bearer, and what the load does."""

from typing import Annotated, Any, ClassVar, NamedTuple

from hazards_core.engine.table import rule_of_key
from hazards_core.engine.values import replace
from hazards_core.schema.fields import Choice, Flag, Length, ListOf, Text, Whole
from hazards_core.schema.records import Many, Part, Record
from hazards_core.schema.wording import Wording

from ..book import BOOK, Rules
from .checks import ability_field
from .exhaustion import Measures, laden_speed

CONDITIONS = ("unencumbered", "encumbered", "direly encumbered", "disastrously encumbered")
DISADVANTAGES = ("Initiative", "Stalking", "Perception")  # each band adds the next
SIZES = ("Tiny", "Small", "Medium", "Large", "Huge", "Gargantuan", "Colossal", "Titanic")
ARMORS = ("medium", "heavy")
REGIMENS = {"none": "None", "conditioning": "Physical Conditioning", "all": "With all three other regimens"}


class Enc(Whole):
    def allowed(self) -> str:
        return f"{super().allowed()}. Things too small to have an ENC of their own count together, as one kit"


class Item(Record):
    wording: ClassVar[Wording] = BOOK.wording

    name: Annotated[str, Text("Name", longest=60)] = ""
    count: Annotated[int, Whole("How many", 0, 1000)] = 1
    use: Annotated[str, Choice("Carried", ("packed", "worn", "held", "wielded"))] = "packed"
    enc: Annotated[int | None, Enc("ENC", 0, 1000, hint="Blank: by its hands or armor")] = None
    hands: Annotated[int | None, Whole("Hands to use it", 0, 8)] = None
    armor: Annotated[str | None, Choice("Armor", ARMORS, hint="Not armor")] = None
    size_factor: Annotated[int | None, Whole("Made for Size Factor", 1, len(SIZES), hint="Blank: it fits")] = None
    unmet_minimums: Annotated[int, Whole("Unmet minimums", 0, 6)] = 0

    def handed_on(self, holder: "Bearer") -> "Item":
        """Packed for someone else to carry. Armor stays the size that it was made."""
        size = (self.size_factor or holder.size_factor) if self.armor else self.size_factor
        return replace(self, use="packed", size_factor=size)


ITEMS = Many("Items", Part("Item", Item), most=200)


class Bearer(Record):
    wording: ClassVar[Wording] = BOOK.wording

    name: Annotated[str, Text("Name", longest=40)] = ""
    size_factor: Annotated[int, Whole("Size Factor", 1, len(SIZES), hint="A human's is 3")] = SIZES.index("Medium") + 1
    strength_modifier: Annotated[int, ability_field("Strength")] = 0
    speed: Annotated[int, Length("Speed", 0, 500, hint="In feet, or as 9 m")] = 30
    four_legs: Annotated[bool, Flag("Four legs")] = False
    regimen: Annotated[str, Choice("Regimen", REGIMENS)] = "none"
    capacity_bonus: Annotated[int, Whole("EC from other features", -50, 50)] = 0
    armor_familiarity: Annotated[tuple[str, ...], ListOf("Armor Familiarity", Choice("Armor", ARMORS))] = ()
    exhaustion: Annotated[int, Whole("Exhaustion already", 0, 5)] = 0
    senses_impeded: Annotated[bool, Flag("Senses impeded")] = False


class Animal(Bearer):
    items: Annotated[tuple[Item, ...], ITEMS] = ()


class Addend(NamedTuple):
    """One part of a sum. `key` names the rule behind it and its sentence, and `about` is that sentence's fact."""

    amount: int
    key: str
    about: Any = None

    @property
    def rule(self) -> str:
        return rule_of_key(self.key)

    @property
    def reason(self) -> str:
        return BOOK.wording.says(self.key, {"about": self.about})


class Weighed(NamedTuple):
    item: Item
    each: int
    terms: list[Addend]
    misfit: bool  # worn in the wrong size

    @property
    def enc(self) -> int:
        return self.each * self.item.count


def capacity_terms(bearer: Bearer, rules: Rules) -> list[Addend]:
    numbers = rules.capacity
    regimen = {"none": 0, "conditioning": numbers.conditioning, "all": numbers.all_regimens}[bearer.regimen]
    extras = [
        Addend(bearer.size_factor * numbers.four_legs // 100 if bearer.four_legs else 0, "capacity.four_legs"),
        Addend(regimen, "capacity.conditioning"),
        Addend(bearer.capacity_bonus, "capacity.sum.features"),
    ]
    terms = [
        Addend(bearer.size_factor, "capacity.sum.size"),
        Addend(bearer.strength_modifier, "capacity.sum.strength"),
        *(term for term in extras if term.amount),
    ]
    short = numbers.least - sum(term.amount for term in terms)
    return [*terms, Addend(short, "capacity.rounding")] if short > 0 else terms


def weigh(item: Item, bearer: Bearer, rules: Rules) -> Weighed:
    numbers, size = rules.item, item.size_factor or bearer.size_factor
    if item.enc is not None:
        base = Addend(item.enc, "item.enc.listed", item)
    elif item.armor:
        times = numbers.medium_armor if item.armor == "medium" else numbers.heavy_armor
        base = Addend(times * size, "item.armor", item.armor)
    else:
        base = Addend(item.hands or 0, "item.enc.hands", item.hands)
    familiar = item.use == "worn" and item.armor in bearer.armor_familiarity
    oversize = max(0, size - bearer.size_factor) if item.use in ("held", "wielded") else 0
    extras = [
        Addend(-base.amount if familiar else 0, "item.armor.familiar"),
        Addend(item.unmet_minimums * numbers.per_unmet_minimum, "item.minimums", item.unmet_minimums),
        Addend(oversize * numbers.per_size_above, "item.size", oversize),
        Addend(-numbers.wielded if item.use == "wielded" else 0, "item.wielded"),
    ]
    terms = [base, *(term for term in extras if term.amount)]
    misfit = item.use == "worn" and size != bearer.size_factor and item.count > 0
    return Weighed(item, max(0, sum(term.amount for term in terms)), terms, misfit)


class Burden:
    """One bearer's load. `capacity` is given for iCore, which prints no way to work it out."""

    def __init__(self, bearer: Bearer, items: tuple[Item, ...], rules: Rules, capacity: int | None = None) -> None:
        self.bearer, self.rules = bearer, rules
        self.terms = capacity_terms(bearer, rules)
        self.capacity = sum(term.amount for term in self.terms) if capacity is None else capacity
        self.items = [weigh(item, bearer, rules) for item in items]
        self.load = sum(item.enc for item in self.items)
        self.limits = sorted(self.capacity * multiple for multiple in rules.band.multiples)
        self.misfit = any(item.misfit for item in self.items)
        self.band = max(sum(self.load > limit for limit in self.limits), int(self.misfit))
        self.condition = CONDITIONS[self.band]
        self.from_load = (0, *rules.band.exhaustion)[self.band]
        self.exhaustion = Measures(simple=bearer.exhaustion, from_load=self.from_load).total(rules)
        self.disadvantages = DISADVANTAGES[: self.band]
        self.can_be_unfettered = not (self.load or self.band or bearer.senses_impeded)

    @property
    def speed(self) -> int:
        return laden_speed(self.band, self.bearer.exhaustion, self.exhaustion, self.bearer.speed, self.rules)

    def to_drop(self, band: int | None = None) -> list[tuple[Item, int]]:
        """A few things to put down to reach a lighter band, by default the next, with how many of each."""
        band = self.band - 1 if band is None else band
        if not 0 <= band < self.band:
            return []
        dropped = [(each.item, each.item.count) for each in self.items if each.misfit and not band]
        kept = sorted(
            (each for each in self.items if each.enc and not (dropped and each.misfit)), key=lambda each: -each.each
        )
        excess = sum(each.enc for each in kept) - self.limits[band]
        # What is packed goes before what is worn or in the hand, if it is enough.
        packed = [each for each in kept if each.item.use == "packed"]
        kept = packed if sum(each.enc for each in packed) >= excess else kept
        while excess > 0:
            # The lightest thing that finishes the job, or else the heaviest.
            pick = next((each for each in reversed(kept) if each.each >= excess), kept[0])
            number = min(pick.item.count, -(-excess // pick.each))
            dropped.append((pick.item, number))
            kept.remove(pick)
            excess -= number * pick.each
        return dropped

    def without(self, dropped: list[tuple[Item, int]]) -> "Burden":
        """The load that is left, after putting down so many of each."""
        items = [each.item for each in self.items]
        for item, number in dropped:
            items[items.index(item)] = replace(item, count=item.count - number)
        return Burden(self.bearer, tuple(items), self.rules, self.capacity)

    def __repr__(self) -> str:
        return f"A load of {self.load} against a capacity of {self.capacity}: {self.condition}"

    def as_json(self, i20: bool = True) -> dict[str, Any]:
        band = {"capacity": self.capacity, "load": self.load, "condition": self.condition}
        penalties = {"exhaustion": self.exhaustion, "speed": self.speed, "disadvantages": self.disadvantages}
        return band | (penalties if i20 else {}) | {"can_be_unfettered": self.can_be_unfettered}
