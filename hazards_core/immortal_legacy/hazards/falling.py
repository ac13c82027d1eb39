"""Falling, in the chapter's five steps."""

from typing import Annotated, ClassVar, NamedTuple

from hazards_core.engine.values import Bundle
from hazards_core.schema.fields import Choice, Flag, Height, Whole, count

from ..body import Body, Table
from ..book import FallNumbers
from ..checks import Attempt, attempt, full_steps, modifier
from ..event import Event
from ..track import hurt, stage, tire

TRADES = {
    "least-damage": "Least damage",
    "stay-conscious": "Stay conscious",
    "none": "No trade",
    "best": "Best for what follows",
}


class Landing(NamedTuple):
    """What Gymnastics and Guard took off the drop, and what the rest of it did."""

    tumbled: int
    braced: int
    stages: int
    damage: int


def crushing(feet: int, numbers: FallNumbers) -> int:
    """Step 3: the distance that is left sets the damage."""
    if numbers.table:
        return next((damage for height, damage in reversed(numbers.table) if height <= feet), 0)
    return feet // numbers.feet_per_step * numbers.damage_per_step


def mass(feet: int, size: int, numbers: FallNumbers) -> int:
    """Step 4: a big body lands harder, and a small one more lightly."""
    return feet // numbers.feet_per_size * size


def impact(feet: int, size: int, soft: bool, numbers: FallNumbers) -> int:
    """Steps 3 and 4, and step 5: soft ground takes a share."""
    damage = crushing(feet, numbers) + mass(feet, size, numbers)
    if damage < 0:
        return 0
    return damage * numbers.soft // 100 if soft else damage


class Drop(Bundle):
    """What is left of a fall, for the working."""

    feet: int
    size: int
    numbers: FallNumbers

    def crushing(self) -> int:
        return crushing(self.feet, self.numbers)

    def adds(self) -> int:
        return max(0, mass(self.feet, self.size, self.numbers))

    def takes(self) -> int:
        return max(0, -mass(self.feet, self.size, self.numbers))

    def on_hard_ground(self) -> int:
        return impact(self.feet, self.size, False, self.numbers)


def guard_cap(feet: int, numbers: FallNumbers) -> int:
    return feet * numbers.guard_cap // 100


def trade(feet: int, offered: int, size: int, soft: bool, numbers: FallNumbers) -> tuple[int, int, int]:
    """Step 2's bargain: the feet taken off, the fewest stages that give the least damage, and that damage."""
    cap = guard_cap(feet, numbers)
    braced, stages, damage = 0, 0, impact(feet, size, soft, numbers)
    for traded in range(1, offered + 1):
        cut = min(traded * numbers.guard_feet, cap)
        softer = impact(feet - cut, size, soft, numbers)
        if softer < damage:
            braced, stages, damage = cut, traded, softer
        if cut == cap:
            break
    return braced, stages, damage


def total_field(skill: str, hint: str = "") -> Whole:
    return Whole(f"{skill} total", -100, 200, hint=hint)


class Fall(Event):
    do: ClassVar[str] = "fall"

    height: Annotated[int, Height("Height")]
    soft: Annotated[bool, Flag("Soft ground")] = False
    guard: Annotated[str, Choice("Guard trade", TRADES)] = "least-damage"
    gymnastics_total: Annotated[int | None, total_field("Gymnastics", "Blank: roll")] = None
    guard_total: Annotated[int | None, total_field("Guard", "Blank: roll")] = None

    def happen(self, body: Body, table: Table) -> Body:
        body, landing = self.land(body, table)
        return hurt(tire(body, table, landing.stages), table, landing.damage, "a fall")

    def land(self, body: Body, table: Table) -> tuple[Body, Landing]:
        numbers, size = table.rules.fall, table.character.size

        # Step 1: a good landing shortens the drop.
        body, rolls = _steps(body, table, "gymnastics", self.gymnastics_total, numbers.gymnastics_points)
        tumbled = min(self.height, rolls * numbers.gymnastics_feet)
        left = self.height - tumbled
        table.note("fall.gymnastics", tumbled=tumbled, left=left)

        # Step 2: Guard trades stages for distance, up to its cap and as far as the track goes.
        body, earned = _steps(body, table, "guard", self.guard_total, numbers.guard_points)
        room = table.rules.knockout.stages - stage(body, table.rules)
        offered = 0 if self.guard == "none" else min(earned, room - 1 if self.guard == "stay-conscious" else room)
        table.note("fall.guard", stages=earned, cap=guard_cap(left, numbers))
        braced, stages, damage = trade(left, offered, size, self.soft, numbers)
        if self.guard == "best":
            stages = _chosen(table, offered, usual=stages)
            braced = min(stages * numbers.guard_feet, guard_cap(left, numbers))
            damage = impact(left - braced, size, self.soft, numbers)
        left -= braced
        table.note("fall.trade", stages=stages, braced=braced, left=left)

        # Steps 3, 4 and 5: the drop that is left, the body's mass, and the ground.
        drop = Drop(left, size, numbers)
        table.note("fall.table" if numbers.table else "fall.distance", drop=drop)
        table.note("fall.size", drop=drop)
        table.note("fall.surface", soft=self.soft, damage=damage)
        return body, Landing(tumbled, braced, stages, damage)


def _chosen(table: Table, offered: int, usual: int) -> int:
    """Any number of the stages on offer."""
    options = [f"Trade {count(stages, 'stage')}" if stages else "No trade" for stages in range(offered + 1)]
    return options.index(table.choose(options, rule="fall.trade.best", spends=range(offered + 1), usual=usual))


def _steps(body: Body, table: Table, skill: str, typed: int | None, points: int) -> tuple[Body, int]:
    """How many full steps of `points` a check's total holds."""
    if typed is None:
        rolled = Attempt("check.roll.total", skill, modifier(body, table, skill), None)
        return attempt(body, table, rolled, full_steps, points)
    table.note("check.roll.given", skill=skill, total=typed)
    return body, full_steps(0, typed, points)
