"""A check that leads to other events."""

from typing import Annotated, Any, ClassVar, Self

from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.fields import Choice, Whole
from hazards_core.schema.game_record import PerGame
from hazards_core.schema.records import slots_of

from .event import BaseEvent, Happening, Place, events_field
from .scheduled import Launch, set_going
from .state import Table

TARGETS = range(201)  # the numbers that a check can be made against


def target_field(label: str, hint: str = "") -> Whole:
    return Whole(label, TARGETS[0], TARGETS[-1], hint=hint)


def bonus_field(label: str, hint: str = "") -> Whole:
    return Whole(label, -100, 100, hint=hint)


class BaseCheck(BaseEvent):
    """Any check that the GM calls for. Its result is the number of one of its `branches`, to which a game can add."""

    do: ClassVar[str] = "check"
    branches: ClassVar[tuple[str, ...]] = ("on_failure", "on_success")
    last_keys: ClassVar[tuple[str, ...]] = ("step", "stop_on", *branches)

    skill: Annotated[str, PerGame(lambda book: Choice("Skill", book.mechanics.skills))]
    dl: Annotated[int, PerGame(lambda book: target_field(book.target))]
    bonus: Annotated[int, bonus_field("Bonus")] = 0
    step: Annotated[int, PerGame(lambda book: Whole(f"Rise in {book.target} at each repeat", -100, 100))] = 0
    stop_on: Annotated[str | None, Choice("Stop repeating on", ("success", "failure"), hint="Neither")] = None
    on_failure: Annotated[tuple[BaseEvent, ...] | None, events_field("On a failure", 12)] = None
    on_success: Annotated[tuple[BaseEvent, ...] | None, events_field("On a success", 12)] = None
    place: Place = ()  # set once it is `linked`

    def roll(self, body: Any, table: Table, dl: int) -> tuple[Any, int]:
        game = self.book.mechanics
        result: tuple[Any, int] = (game.referee or game).check(body, table, self.skill, dl, self.bonus)
        return result

    def take_turn(self, body: Any, table: Table) -> tuple[Any, bool]:
        if self.unaided and self.is_beyond(body, table):
            return body, True
        body, result = self.roll(body, table, self.dl + self.step * self.turn(table.now) if self.step else self.dl)
        for number, event in enumerate(getattr(self, self.branches[result]) or ()):
            body = set_going(body, table, event, (*self.place, result, number))
        stops = self.stop_on == ("success" if result else "failure")
        if stops and not body.dead:
            table.note("own.sequels")
        return body, not stops

    def happen(self, body: Any, table: Table) -> Any:
        return self.take_turn(body, table)[0]

    @property
    def failing(self) -> tuple[BaseEvent, ...]:
        """All that a failure brings."""
        return self.on_failure or ()

    @property
    def further(self) -> list[str]:
        """What follows each result that its game adds to failure and success, as in `On a tie, ...`."""
        slots, clauses = slots_of(type(self)), self.wording.forms["clauses"]
        added = (key for key in self.branches[len(BaseCheck.branches) :] if getattr(self, key))
        return [f"{slots[key].field.label}, {clauses(getattr(self, key))}" for key in added]

    @property
    def target(self) -> str:
        return str(self.book.target)

    @classmethod
    def blank(cls) -> dict[str, Any]:
        mechanics = cls.book.mechanics
        usual = {"skill": next(iter(mechanics.skills)), "dl": mechanics.usual_target}
        return {"do": cls.do, **(cls.starter() or usual)}

    def validate(self) -> None:
        super().validate()
        if self.repeat is None and (self.step or self.stop_on):
            raise InputError('This needs "repeat" too, to say how often.', "step" if self.step else "stop_on")

    def scheduled(self, place: int) -> Happening:
        timer = super().scheduled(place)
        return Launch(first=self.at, order=timer.order, event=self) if self.stop_on else timer

    def after(self, turns: int) -> Self:
        """It shows the target of its next check, where that is one that can be typed."""
        later = super().after(turns)
        dl = self.dl + self.step * later.turns_taken
        return replace(later, dl=dl, turns_taken=0) if dl in TARGETS else later

    def unplayed(self) -> Self:
        return replace(
            self, dl=max(TARGETS[0], min(TARGETS[-1], self.dl + self.step * self.turns_taken)), turns_taken=0
        )


def check_with_a_partial(own: Any) -> type[BaseCheck]:
    """The check of a book that has partial successes. Each `Result` is the number of its branch."""

    class Check(BaseCheck):
        book: ClassVar[Any] = own
        branches: ClassVar[tuple[str, ...]] = (*BaseCheck.branches, "on_partial")
        last_keys: ClassVar[tuple[str, ...]] = (*BaseCheck.last_keys, "on_partial")

        on_partial: Annotated[tuple[BaseEvent, ...] | None, events_field("On a partial success", 12)] = None

        @classmethod
        def main(cls) -> list[str]:
            return [*super().main(), "on_partial"]

    return Check
