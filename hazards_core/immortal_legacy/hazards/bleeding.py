"""Bleeding wounds, and what closes them."""

from typing import Annotated, ClassVar, Self

from hazards_core.engine.clock import Agenda
from hazards_core.engine.notation import Dice
from hazards_core.engine.values import replace
from hazards_core.schema.dice_fields import Amount
from hazards_core.schema.fields import Flag, Whole
from hazards_core.timeline.check import bonus_field

from ..body import BLEEDING, Body, Process, Running, Table
from ..checks import Attempt, attempt, modifier, points_above
from ..event import Event
from ..track import heal, hurt


class Bleeding(Running, Process):
    """The body's `wounds` hold the rate, so that one timer serves every body that bleeds."""

    do: ClassVar[str] = "bleeding"

    rate: Annotated[int, Whole("HP lost each round", 1, 10**6)] = 1
    first: int = 0

    def start(self, body: Body, table: Table) -> Body:
        bleeding = replace(body, wounds=body.wounds + self.rate)
        return bleeding.running(BLEEDS) if self.rate and not body.wounds else bleeding

    def current(self, body: Body, clock: Agenda) -> Self:
        return replace(self, rate=body.wounds)

    def run(self, body: Body, table: Table) -> Body:
        table.note("bleeding.wounds.deals", damage=body.wounds)
        return hurt(body, table, body.wounds, "bleeding")


BLEEDS = Bleeding(first=0, every=1, order=(BLEEDING,))


def slow(body: Body, table: Table, by: int, rule: str) -> Body:
    """Take `by` off the HP lost each round."""
    if not by or not body.wounds:
        return body
    rate = max(0, body.wounds - by)
    body = replace(body, wounds=rate) if rate else replace(body, wounds=0).without(BLEEDS)
    table.note(f"{rule}.slows", body, rate=rate)
    return body


def healer(body: Body, table: Table, skill: str, given: int | None, kit: bool = False) -> int:
    """An ally's whole modifier, or else the patient's own, with a kit's bonus."""
    return (modifier(body, table, skill) if given is None else given) + (table.rules.kit.bonus if kit else 0)


HEALER = "Blank: the patient's own"


class Wound(Event):
    do: ClassVar[str] = "wound"

    count: Annotated[int, Whole("Wounds", 1, 50)] = 1

    def happen(self, body: Body, table: Table) -> Body:
        body = Bleeding(rate=self.count * table.rules.bleeding.damage).start(body, table)
        table.note("bleeding.wounds", body, event=self, rate=body.wounds)
        return body


class Staunch(Event):
    do: ClassVar[str] = "staunch"

    modifier: Annotated[int | None, bonus_field("Healer's modifier", HEALER)] = None
    kit: Annotated[bool, Flag("With a healer's kit")] = False

    def happen(self, body: Body, table: Table) -> Body:
        if not body.wounds or (self.modifier is None and self.is_beyond(body, table)):
            return body
        # Each attempt is one use of the kit, so a repeated event can use it up.
        use = self.turn(table.now) if self.repeat else 0
        if self.kit and use == table.rules.kit.uses:
            table.note("bleeding.kit")
        bonus = healer(body, table, "healing", self.modifier, self.kit and use < table.rules.kit.uses)
        pressure = Attempt("bleeding.pressure", "healing", bonus, table.rules.bleeding.staunch_dl)
        body, points = attempt(body, table, pressure, points_above, body.wounds)
        if not points:
            table.note("bleeding.pressure.fails")
        return slow(body, table, points, "bleeding.pressure")


class Heal(Event):
    """An item that restores HP."""

    do: ClassVar[str] = "heal"

    hp: Annotated[int | Dice, Amount("HP restored", 1, 10_000)]
    item: Annotated[bool, Flag("It is an item, so it closes a wound")] = True

    def happen(self, body: Body, table: Table) -> Body:
        body = heal(body, table, table.amount(self.hp, "check.dice.healing"))
        table.note("bleeding.items", body, hp=body.hp, item=self.item)
        if not self.item:
            return body
        closes_all = table.rules.rulings.item_closes == "all"
        return slow(body, table, body.wounds if closes_all else table.rules.bleeding.damage, "bleeding.item_closes")
