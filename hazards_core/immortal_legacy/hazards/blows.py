"""The plainest events: a check, a blow, a tiring effort, a Death Mark."""

from typing import Annotated, ClassVar

from hazards_core.engine.notation import Dice
from hazards_core.schema.dice_fields import Amount
from hazards_core.schema.fields import Choice, Name, Whole

from ..body import Body, Mark, Table
from ..character import SKILLS
from ..checks import check
from ..event import Event, bonus_field, dl_field
from ..track import add_mark, hurt, tire
from .drains import DRAINS


class Check(Event):
    """Any check that the GM calls for."""

    do: ClassVar[str] = "check"

    skill: Annotated[str, Choice("Skill", list(SKILLS))] = "stamina"
    dl: Annotated[int, dl_field()]
    bonus: Annotated[int, bonus_field("Bonus")] = 0
    failure: Annotated[str, Choice("A failure costs", {"stage": "A tiring stage", "mark": "A Death Mark"})] = "stage"

    def begins(self) -> set[tuple[str, str]]:
        return {("cause", "strain")}

    def happen(self, body: Body, table: Table) -> Body:
        body, passed = check(body, table, self.skill, self.dl, "", "check.roll", self.bonus)
        if passed:
            return body
        return add_mark(body, table, Mark("strain")) if self.failure == "mark" else tire(body, table)


class Hurt(Event):
    do: ClassVar[str] = "hurt"

    damage: Annotated[int | Dice, Amount("Damage", 0, 10_000)]

    def happen(self, body: Body, table: Table) -> Body:
        return hurt(body, table, table.amount(self.damage, "check.dice.damage"), "injury")


class Tire(Event):
    do: ClassVar[str] = "tire"

    stages: Annotated[int, Whole("Stages", 1, 10)] = 1

    def happen(self, body: Body, table: Table) -> Body:
        return tire(body, table, self.stages)


class TakeMark(Event):
    """A Death Mark from anything else. A `stop` that names the same cause ends it."""

    do: ClassVar[str] = "mark"

    what: Annotated[str, Name("Cause", usual=DRAINS.values())] = "strain"
    marks: Annotated[int, Whole("Death Marks", 1, 12)] = 1

    def begins(self) -> set[tuple[str, str]]:
        return {("cause", self.what)}

    def happen(self, body: Body, table: Table) -> Body:
        for _ in range(self.marks):
            body = body if body.dead else add_mark(body, table, Mark(self.what))
        return body
