"""The plainest events: a check, a blow, a tiring effort, a Death Mark."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, ClassVar, Self

from msgspec.structs import force_setattr

from hazards_core.engine.notation import Dice
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.dice_fields import Amount
from hazards_core.schema.fields import Choice, Name, Whole
from hazards_core.schema.records import Many

from ..body import Body, Mark, Table
from ..character import SKILLS
from ..checks import check
from ..event import INNER, MOST_NESTING, TOO_DEEP, Event, Happening, Place, bonus_field, dl_field, helpless
from ..sequels import Launch, set_going
from ..track import add_mark, hurt, tire
from .drain_records import DRAINS, cause_of

FAILURES = {"stage": "A tiring stage", "mark": "A Death Mark"}
DL = dl_field()
Events = tuple[Event, ...]


class Check(Event):
    """Any check that the GM calls for. `place` is set once it is `linked`."""

    do: ClassVar[str] = "check"

    skill: Annotated[str, Choice("Skill", list(SKILLS))] = "stamina"
    dl: Annotated[int, DL]
    bonus: Annotated[int, bonus_field("Bonus")] = 0
    failure: Annotated[str | None, Choice("A failure costs", FAILURES, hint="A stage, unless events follow")] = None
    step: Annotated[int, Whole("Rise in DL at each repeat", -100, 100)] = 0
    stop_on: Annotated[str | None, Choice("Stop repeating on", ("success", "failure"), hint="Neither")] = None
    on_failure: Annotated[Events | None, Many("On a failure", INNER, most=12)] = None
    on_success: Annotated[Events | None, Many("On a success", INNER, most=12)] = None
    place: Place = ()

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
        """All that a failure brings."""
        costs: dict[str | None, Events] = {"stage": (Tire(),), "mark": (TakeMark(),), None: ()}
        return costs[self.cost] + (self.on_failure or ())

    @property
    def depth(self) -> int:
        return max((1 + (each.depth if isinstance(each, Check) else 0) for each in self.sequels()), default=0)

    def validate(self) -> None:
        super().validate()
        if self.repeat is None and (self.step or self.stop_on):
            raise InputError('This needs "repeat" too, to say how often.', "step" if self.step else "stop_on")
        if self.depth > MOST_NESTING:
            raise InputError(TOO_DEEP)

    def begins(self) -> set[tuple[str, str]]:
        return {("cause", "strain")}

    def sequels(self) -> Events:
        return (self.on_failure or ()) + (self.on_success or ())

    def with_sequels(self, change: Callable[[Events, bool], Events]) -> Self:
        """A copy with both lists changed. `change` is also told whether the list is that of a success."""
        failure, success = self.on_failure and change(self.on_failure, False), self.on_success
        return replace(self, on_failure=failure, on_success=success and change(success, True))

    def linked(self, place: Place, hazards: Sequence[Any]) -> Self:
        place = self.placed(place)
        return replace(self, place=place).with_sequels(
            lambda events, passed: tuple(each.linked((*place, passed, at), hazards) for at, each in enumerate(events))
        )

    def within(self, left: int) -> Self:
        return self.with_sequels(
            lambda events, _: tuple(each.within(left - each.at) if each.at < left else each for each in events)
        )

    def scheduled(self, place: int) -> Happening:
        timer = super().scheduled(place)
        return Launch(first=self.at, order=timer.order, event=self) if self.stop_on else timer

    def after(self, turns: int) -> Self:
        """It shows the DL of its next check, where that is one that can be typed."""
        later = super().after(turns)
        dl = self.dl + self.step * later.turns_taken
        return replace(later, dl=dl, turns_taken=0) if DL.low <= dl <= DL.high else later

    def take_turn(self, body: Body, table: Table) -> tuple[Body, bool]:
        if self.unaided and helpless(body, table, self):
            return body, True
        dl = self.dl + self.step * self.turn(table.now) if self.step else self.dl
        body, passed = check(body, table, self.skill, dl, "", "check.roll", self.bonus)
        if not passed and self.cost:
            body = add_mark(body, table, Mark("strain")) if self.cost == "mark" else tire(body, table)
        for number, event in enumerate((self.on_success if passed else self.on_failure) or ()):
            body = set_going(body, table, event, (*self.place, passed, number))
        stops = self.stop_on == ("success" if passed else "failure")
        if stops and not body.dead:
            table.note("own.sequels")
        return body, not stops

    def happen(self, body: Body, table: Table) -> Body:
        return self.take_turn(body, table)[0]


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
