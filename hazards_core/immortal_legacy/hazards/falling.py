"""Falling, in the chapter's five steps."""

from functools import lru_cache
from typing import Annotated, Any, ClassVar, NamedTuple

from hazards_core.schema.fields import Choice, Flag, Whole, count, signed

from ..body import Body, Table
from ..book import FallNumbers
from ..checks import full_steps, modifier, roll
from ..event import Event
from ..quantities import Height
from ..track import hurt, stage, tire

TRADES = {"least-damage": "Least damage", "stay-conscious": "Stay conscious", "none": "No trade"}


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


def guard_cap(feet: int, numbers: FallNumbers) -> int:
    return feet * numbers.guard_cap // 100


@lru_cache(maxsize=1024)
def trade(feet: int, offered: int, size: int, soft: bool, numbers: FallNumbers) -> tuple[int, int, int]:
    """Step 2's bargain: the feet taken off, the fewest stages that give the least damage, and that damage."""
    cap = guard_cap(feet, numbers)
    braced, stages, damage = 0, 0, impact(feet, size, soft, numbers)
    for traded in range(1, offered + 1):
        cut = min(traded * numbers.guard_feet, cap)
        softer = impact(feet - cut, size, soft, numbers)
        if softer < damage:
            braced, stages, damage = cut, traded, softer
    return braced, stages, damage


def total_field(skill: str, hint: str = "") -> Whole:
    return Whole(f"{skill} total", -100, 200, hint=hint)


class Fall(Event):
    do: ClassVar[str] = "fall"
    main: ClassVar[tuple[str, ...]] = ("at", "height", "guard", "soft")

    height: Annotated[int, Height("Height")]
    soft: Annotated[bool, Flag("Soft ground")] = False
    guard: Annotated[str, Choice("Guard trade", TRADES)] = "least-damage"
    gymnastics_total: Annotated[int | None, total_field("Gymnastics", "Blank: roll")] = None
    guard_total: Annotated[int | None, total_field("Guard", "Blank: roll")] = None

    @classmethod
    def starter(cls) -> dict[str, Any]:
        return {"height": "30 ft"}

    def words(self) -> str:
        totals = {"Gymnastics": self.gymnastics_total, "Guard": self.guard_total}
        given = " and ".join(f"a {skill} total of {total}" for skill, total in totals.items() if total is not None)
        return f"Fall {self.height} ft" + (" onto soft ground" if self.soft else "") + (given and f", with {given}")

    def happen(self, body: Body, table: Table) -> Body:
        body, landing = self.land(body, table)
        return hurt(tire(body, table, landing.stages), table, landing.damage, "a fall")

    def land(self, body: Body, table: Table) -> tuple[Body, Landing]:
        numbers, size = table.rules.fall, table.character.size

        # Step 1: a good landing shortens the drop.
        body, rolls = _steps(body, table, "gymnastics", self.gymnastics_total, numbers.gymnastics_points)
        tumbled = min(self.height, rolls * numbers.gymnastics_feet)
        left = self.height - tumbled
        table.note("fall.gymnastics", "Gymnastics takes off {} ft, which leaves {} ft.", tumbled, left)

        # Step 2: Guard trades stages for distance, up to its cap and as far as the track goes.
        body, earned = _steps(body, table, "guard", self.guard_total, numbers.guard_points)
        room = table.rules.knockout.stages - stage(body, table.rules) - (self.guard == "stay-conscious")
        offered = 0 if self.guard == "none" else min(earned, room)
        landing = Landing(tumbled, *trade(left, offered, size, self.soft, numbers))
        if table.log is not None:
            self._explain(table, landing, earned, guard_cap(left, numbers))
        return body, landing

    def _explain(self, table: Table, landing: Landing, earned: int, cap: int) -> None:
        numbers, size = table.rules.fall, table.character.size
        left = self.height - landing.tumbled - landing.braced
        table.note("fall.guard", "Guard allows up to {}, and may take off {} ft at most.", count(earned, "stage"), cap)
        traded = f"{count(landing.stages, 'stage')} take{'s' * (landing.stages == 1)} off {landing.braced} ft"
        table.note("fall.trade", "{}, which leaves {} ft.", traded if landing.stages else "No stage is traded", left)
        rule = "fall.table" if numbers.table else "fall.distance"
        table.note(rule, "A drop of {} ft deals {} damage.", left, crushing(left, numbers))
        hard = impact(left, size, False, numbers)
        change = mass(left, size, numbers)
        verb = "changes nothing" if not change else f"adds {change}" if change > 0 else f"takes off {-change}"
        table.note("fall.size", "Size {} {}: {} damage.", signed(size) if size else 0, verb, hard)
        ground = "Soft ground cuts it to {} damage." if self.soft else "Hard ground: all {} damage lands."
        table.note("fall.surface", ground, landing.damage)


def _steps(body: Body, table: Table, skill: str, typed: int | None, points: int) -> tuple[Body, int]:
    """How many full steps of `points` a check's total holds."""
    if typed is None:
        return roll(body, table, skill, modifier(body, table, skill), None, full_steps, points, "check", "check.roll")
    table.note("check.roll", "{} check: the total is {}.", skill.capitalize(), typed)
    return body, full_steps(0, typed, points)
