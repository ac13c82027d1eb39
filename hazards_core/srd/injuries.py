"""Falls, fire and poisons."""

from typing import Annotated, ClassVar

from hazards_core.schema.fields import Choice, Flag, Height

from .body import FIRE, Body, Event, Running, Table, dice, share
from .checks import check
from .harm import hurt

# Each with its group of numbers.
POISONS = {"serpent venom": "serpent", "wyvern poison": "wyvern", "purple worm poison": "worm"}


class Fall(Event):
    do: ClassVar[str] = "fall"

    height: Annotated[int, Height("Height")]
    water: Annotated[bool, Flag("Into water")] = False

    def happen(self, body: Body, table: Table) -> Body:
        fall = table.rules.fall
        if not (number := min(self.height // fall.feet, fall.most)):
            table.note("fall.damage.none", height=self.height)
            return body
        is_clean = False
        if self.water and not body.hp:
            table.note("fall.skill")
        elif self.water:
            skill = max("athletics", "acrobatics", key=lambda skill: table.character.modifier(skill, table.rules))
            body, is_clean = check(body, table, skill, fall.water_dc, "fall.water")
        damage = table.amount(dice(number, fall.sides), "fall.damage", height=self.height)
        if is_clean:
            damage = share(damage, fall.water)
            table.note("fall.water", damage=damage)
        return hurt(body, table, damage, "bludgeoning")


class Burning(Running):
    do: ClassVar[str] = "burning"

    def start(self, body: Body, table: Table) -> Body:
        return body if body.holds(BURNING) else body.running(BURNING)

    def run(self, body: Body, table: Table) -> Body:
        return hurt(body, table, table.amount(dice(1, table.rules.burning.sides), "burning.damage"), "fire")


BURNING = Burning(first=1, every=1, order=(FIRE,))


class Ignite(Event):
    do: ClassVar[str] = "ignite"

    def happen(self, body: Body, table: Table) -> Body:
        table.note("order.instant", again=body.holds(BURNING))
        return BURNING.start(body, table)


class Extinguish(Event):
    do: ClassVar[str] = "extinguish"

    def happen(self, body: Body, table: Table) -> Body:
        if not body.holds(BURNING):
            return body
        table.note("burning.out")
        return body.without(BURNING)


class Poison(Event):
    do: ClassVar[str] = "poison"

    what: Annotated[str, Choice("Poison", POISONS)] = "serpent venom"

    def happen(self, body: Body, table: Table) -> Body:
        numbers, dose = getattr(table.rules, POISONS[self.what]), table.rules.poison
        body, is_saved = check(body, table, "constitution", numbers.dc, "poison.dose.save")
        damage = table.amount(dice(numbers.dice, dose.sides), "poison.dose", what=self.what)
        if is_saved:
            damage = share(damage, dose.saved)
            table.note("poison.dose.saved", damage=damage)
        return hurt(body, table, damage, "poison")
