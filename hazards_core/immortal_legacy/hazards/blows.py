"""The plainest events: a check, a blow, a tiring effort, a Death Mark."""

from typing import Annotated, ClassVar

from msgspec.structs import force_setattr

from hazards_core.engine.notation import Dice
from hazards_core.schema.dice_fields import Amount
from hazards_core.schema.fields import Choice, Name, Whole
from hazards_core.timeline.check import BaseCheck
from hazards_core.timeline.event import Events

from ..body import Body, Mark, Table
from ..book import BOOK
from ..character import SKILLS
from ..checks import check
from ..event import Event, dl_field
from ..track import add_mark, hurt, tire
from .drain_records import DRAINS, cause_of

FAILURES = {"stage": "A tiring stage", "mark": "A Death Mark"}


class Check(BaseCheck):
    """A failure costs a stage, unless it says otherwise or events follow."""

    book: ClassVar = BOOK
    skill: Annotated[str, Choice("Skill", list(SKILLS))] = "stamina"
    dl: Annotated[int, dl_field()]
    failure: Annotated[str | None, Choice("A failure costs", FAILURES, hint="A stage, unless events follow")] = None

    def __post_init__(self) -> None:
        if self.failure == "stage" and not self.leads_on:  # so that it equals one that leaves this unsaid
            force_setattr(self, "failure", None)  # type: ignore[arg-type]

    @property
    def leads_on(self) -> bool:
        return self.on_failure is not None or self.on_success is not None

    @property
    def cost(self) -> str | None:
        """Of a failure, besides the events that follow it."""
        return self.failure or (None if self.leads_on else "stage")

    @property
    def failing(self) -> Events:
        costs: dict[str | None, Events] = {"stage": (Tire(),), "mark": (TakeMark(),), None: ()}
        return costs[self.cost] + (self.on_failure or ())

    def begins(self) -> set[tuple[str, str]]:
        return {("cause", "strain")}

    def roll(self, body: Body, table: Table, dl: int) -> tuple[Body, bool]:
        body, passed = check(body, table, self.skill, dl, "", "check.roll", self.bonus)
        if not passed and self.cost:
            body = add_mark(body, table, Mark("strain")) if self.cost == "mark" else tire(body, table)
        return body, passed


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
            body = body if body.dead else add_mark(body, table, Mark(cause_of(self.what)))
        return body
