"""Writing down what is running on a body, so that it goes on in the next ordeal."""

from typing import Annotated, Any, ClassVar, Self

from hazards_core.engine.clock import Agenda
from hazards_core.engine.values import replace
from hazards_core.schema.fields import ListOf, hidden
from hazards_core.schema.game_record import PerGame
from hazards_core.schema.records import slots_of

from .event import ORDER, PLACES, BaseEvent, age_of, every_event
from .hazard import HAZARDS, BaseHazard, met_in, validate_hazards
from .own_process import OwnProcess
from .scheduled import Scheduled, scheduled
from .state import BaseRunning, Due, Table


class ToCome(BaseRunning):
    """A scheduled event away from its ordeal, which therefore has with it the hazards that it names."""

    do: ClassVar[str] = "to-come"
    event: Annotated[BaseEvent, PerGame(lambda book: book.inner_events)]
    ends: Annotated[int | None, Due("Its hazard ends in", hint="Blank: never")] = None
    place: Annotated[tuple[int, ...], hidden(ListOf(ORDER.label, ORDER))] = ()
    hazards: Annotated[tuple[BaseHazard, ...], HAZARDS] = ()

    @classmethod
    def holding(cls, timer: Scheduled, clock: Agenda) -> Self:
        turn, (_, plan, *within), fields = clock.turn_of(timer), timer.order, slots_of(cls)
        ends = fields["ends"].field
        assert turn is not None and isinstance(ends, Due)
        event = timer.event.after((turn - timer.event.at) // timer.every if timer.every else 0)
        linked = {"event": replace(event, at=turn - clock.now, tie_break=None), "hazards": met_in(event)}
        typed = {key: fields[key].field.read(fields[key].field.write(value)) for key, value in linked.items()}
        return cls(**typed, ends=ends.until(timer.end, clock), place=(plan - clock.now * PLACES, *map(int, within)))

    def validate(self) -> None:
        validate_hazards(self.hazards, [self.event])

    def begins(self) -> set[tuple[str, str]]:
        return {thing for event in every_event([self.event.linked((), self.hazards)]) for thing in event.begins()}

    def as_typed(self) -> list[Any]:
        return [replace(self, place=(), event=self.event.unplayed())]

    def start(self, body: Any, table: Table) -> Any:
        plan, *within = self.place or (-1, len(body.processes), -1, 0)  # typed in: before the ordeal's own events
        order = (plan + table.now * PLACES if age_of((plan,)) >= table.now > 0 else plan, *within)
        event = self.event.linked(order[:-2] or order, self.hazards)
        return body.running(scheduled(event, table.now, self.ends, order))


def carried(thing: Any, body: Any, clock: Agenda, book: Any) -> BaseRunning:
    """One of a body's processes, or anything else that runs on it, as a character holds it."""
    if isinstance(thing, BaseRunning):
        return thing.carried(body, clock)
    if isinstance(thing, Scheduled):
        return ToCome.in_game(book).holding(thing, clock)
    return OwnProcess.in_game(book).holding(thing, clock)
