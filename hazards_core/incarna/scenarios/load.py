"""A load as a scenario, and its answer."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from hazards_core.errors import InputError
from hazards_core.schema.fields import Choice, Whole, count, signed
from hazards_core.schema.lengths import feet
from hazards_core.schema.records import Many, Part
from hazards_core.schema.rulebook import HouseRules, Overlay, Rulebook
from hazards_core.schema.scenario import Answer, Measure, Scenario
from hazards_core.schema.shown import Columns

from ..book import BOOK, Rules
from ..rules.encumbrance import ITEMS, Addend, Animal, Bearer, Burden, Item


def sum_in_words(terms: list[Addend]) -> str:
    """A sum in words: `2 for 2 hands, −1 for being wielded`."""
    first, *rest = terms
    return ", ".join([f"{first.amount} {first.reason}", *(f"{signed(term.amount)} {term.reason}" for term in rest)])


class Load(Scenario):
    kind: ClassVar[str] = "load"
    book: ClassVar[Rulebook[Rules]] = BOOK

    house_rules: Annotated[Overlay, HouseRules(BOOK)] = ()
    variant: Annotated[str, Choice("Rules", {"i20": "i20", "icore": "iCore"})] = "i20"
    capacity: Annotated[int | None, Whole("Your EC (iCore)", 1, 1000)] = None
    character: Annotated[Bearer, Part("Character", Bearer)] = Bearer()
    items: Annotated[tuple[Item, ...], ITEMS] = ()
    animals: Annotated[tuple[Animal, ...], Many("Pack animals", Part("Pack animal", Animal), most=12)] = ()

    def validate(self) -> None:
        if self.variant == "icore" and self.capacity is None:
            raise InputError("iCore prints no way to work out an EC. Type yours.", "capacity")
        if self.variant == "i20" and self.capacity is not None:
            raise InputError("i20 works out the EC. Leave this out, or use the character's capacity_bonus.", "capacity")
        if self.variant == "icore" and self.animals:
            raise InputError("iCore prints no EC for an animal. Use i20, or weigh the animal on its own.", "animals")

    def odds(self) -> "Loaded":
        rules = BOOK.under(self.house_rules)
        animals = [Burden(animal, animal.items, rules) for animal in self.animals]
        return Loaded(Burden(self.character, self.items, rules, self.capacity), animals, self.variant == "i20")

    def measures(self) -> Mapping[str, Measure]:
        measures = {
            "band": Measure("Bands over capacity", lambda answer: answer.burden.band, "bands"),
            "spare": Measure(
                "Capacity to spare", lambda answer: answer.burden.capacity - answer.burden.load, "ENC", -1
            ),
            "load": Measure("Load", lambda answer: answer.burden.load, "ENC"),
        }
        penalties = {
            "speed": Measure("Speed", lambda answer: answer.burden.speed, "ft", -1),
            "exhaustion": Measure("Exhaustion", lambda answer: answer.burden.exhaustion, "measures"),
        }
        return penalties | measures if self.variant == "i20" else measures


class Loaded(Answer):
    def __init__(self, burden: Burden, animals: list[Burden], i20: bool) -> None:
        self.burden, self.animals, self.i20 = burden, animals, i20

    def sentence(self) -> str:
        burden = self.burden
        band = f"A load of {burden.load} against a capacity of {burden.capacity}: {burden.condition}"
        if not self.i20:
            return band + "."
        tired = count(burden.exhaustion, "measure") + " of exhaustion" if burden.exhaustion else "no exhaustion"
        return f"{band}, with {tired} and a speed of {feet(burden.speed)}."

    def rows(self) -> list[tuple[Any, ...]]:
        items = [(each.item.heading(), f"ENC {each.enc}", sum_in_words(each.terms)) for each in self.burden.items]
        animals = [
            (each.bearer.name or "Animal", f"{each.load} of {each.capacity}", each.condition) for each in self.animals
        ]
        return [*items, *animals]

    def columns(self) -> Columns:
        items = self.burden.items
        return {"item": [each.item.heading() for each in items], "enc": [each.enc for each in items]}

    def caveats(self) -> list[str]:
        return [] if self.i20 else ["iCore defines the bands, but gives no penalties for them."]

    def as_json(self) -> dict[str, Any]:
        return self.burden.as_json(self.i20) | {"animals": [each.as_json() for each in self.animals], "exact": True}
