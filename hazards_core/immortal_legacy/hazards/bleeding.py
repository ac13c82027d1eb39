"""Bleeding wounds, and what closes them."""

from typing import Annotated, Any, ClassVar

from hazards_core.engine.notation import Dice
from hazards_core.engine.values import replace
from hazards_core.schema.dice_fields import Amount
from hazards_core.schema.fields import Flag, Whole, count

from ..body import BLEEDING, Body, Process, Table
from ..checks import modifier, points_above, roll
from ..event import Event, bonus_field, helpless
from ..track import heal, hurt


class Bleeding(Process):
    def run(self, body: Body, table: Table) -> Body:
        table.note("bleeding.wounds", "Bleeding deals {}.", body.wounds)
        return hurt(body, table, body.wounds, "bleeding")

    def tag(self, time: int) -> str:
        return "bleeding"


BLEEDS = Bleeding(first=0, every=1, order=(BLEEDING,))


def slow(body: Body, table: Table, by: int, rule: str) -> Body:
    """Take `by` off the HP lost each round."""
    if not by or not body.wounds:
        return body
    rate = max(0, body.wounds - by)
    table.note(rule, "The bleeding slows to {} a round." if rate else "The bleeding stops.", rate)
    return replace(body, wounds=rate) if rate else replace(body, wounds=0).without(BLEEDS)


def healer(body: Body, table: Table, skill: str, given: int | None, kit: bool = False) -> int:
    """An ally's whole modifier, or else the patient's own, with a kit's bonus."""
    return (modifier(body, table, skill) if given is None else given) + (table.rules.kit.bonus if kit else 0)


HEALER = "Blank: the patient's own"


class Wound(Event):
    do: ClassVar[str] = "wound"
    main: ClassVar[tuple[str, ...]] = ("at", "count")

    count: Annotated[int, Whole("Wounds", 1, 50)] = 1

    def words(self) -> str:
        return f"Take {count(self.count, 'bleeding wound')}"

    def happen(self, body: Body, table: Table) -> Body:
        rate = body.wounds + self.count * table.rules.bleeding.damage
        table.note("bleeding.wounds", "{}: now losing {} HP a round.", self.words(), rate)
        bleeding = replace(body, wounds=rate)
        return bleeding.running(BLEEDS) if rate and not body.wounds else bleeding


class Staunch(Event):
    do: ClassVar[str] = "staunch"
    main: ClassVar[tuple[str, ...]] = ("at", "repeat", "modifier", "kit")

    modifier: Annotated[int | None, bonus_field("Healer's modifier", HEALER)] = None
    kit: Annotated[bool, Flag("With a healer's kit")] = False

    @classmethod
    def starter(cls) -> dict[str, Any]:
        return {"modifier": 6}

    def words(self) -> str:
        return "Apply pressure" + (", with a kit" if self.kit else "")

    def happen(self, body: Body, table: Table) -> Body:
        if not body.wounds or (self.modifier is None and helpless(body, table, self)):
            return body
        # Each attempt is one use of the kit, so a repeated event can use it up.
        attempt = (table.now - self.at) // self.repeat if self.repeat else 0
        if self.kit and attempt == table.rules.kit.uses:
            table.note("bleeding.kit", "The kit is used up.")
        bonus = healer(body, table, "healing", self.modifier, self.kit and attempt < table.rules.kit.uses)
        dl = table.rules.bleeding.staunch_dl
        body, points = roll(
            body, table, "healing", bonus, dl, points_above, body.wounds, "to stop the bleeding", "bleeding.pressure"
        )
        if not points:
            table.note("bleeding.pressure", "No point above the DL, so the bleeding goes on.")
        return slow(body, table, points, "bleeding.pressure")


class Heal(Event):
    """An item that restores HP."""

    do: ClassVar[str] = "heal"
    main: ClassVar[tuple[str, ...]] = ("at", "hp")

    hp: Annotated[int | Dice, Amount("HP restored", 1, 10_000)]

    @classmethod
    def starter(cls) -> dict[str, Any]:
        return {"hp": 5}

    def words(self) -> str:
        return f"Use an item that restores {self.hp} HP"

    def happen(self, body: Body, table: Table) -> Body:
        body = heal(body, table, table.amount(self.hp, "HP restored", "check.dice"))
        table.note("bleeding.items", "An item brings HP to {}.", body.hp)
        closes_all = table.rules.rulings.item_closes == "all"
        return slow(body, table, body.wounds if closes_all else table.rules.bleeding.damage, "bleeding.item_closes")
