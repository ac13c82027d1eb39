"""A choice between events."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, ClassVar, Self

from hazards_core.engine.clock import FOREVER, Agenda
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.fields import ListOf, Name, Whole, hidden
from hazards_core.schema.game_record import GameRecord, PerGame
from hazards_core.schema.names import among
from hazards_core.schema.records import Many, Part

from .event import MOST_REPEATS, ORDER, PLACES, BaseEvent, Events, Place, age_of, events_field, every_event
from .scheduled import Scheduled, set_going
from .state import BaseRunning, Process, Table

MOST_OPTIONS = 8
RULE = "choice.made"


class Option(GameRecord):
    known_by_name: ClassVar[bool] = True

    name: Annotated[str, Name("Name")]
    most: Annotated[int | None, Whole("Times in all", 1, MOST_REPEATS, hint="Blank: any number")] = None
    events: Annotated[tuple[BaseEvent, ...], events_field("What follows", 12)] = ()


class Taken(BaseRunning, Process):
    """How often someone has taken an option that has a limit."""

    do: ClassVar[str] = "taken"
    idle: ClassVar[bool] = True

    name: Annotated[str, Name("Option")]
    count: Annotated[int, Whole("Times", 1, MOST_REPEATS)]
    place: Annotated[tuple[int, ...], hidden(ListOf(ORDER.label, ORDER, fewest=1))]
    first: int = FOREVER

    def carried(self, body: Any, clock: Agenda) -> Self:
        plan, *within = self.place
        return replace(self, place=(plan - clock.now * PLACES, *map(int, within)))

    def start(self, body: Any, table: Table) -> Any:
        plan, *within = self.place
        plan += table.now * PLACES if age_of((plan,)) >= table.now else 0
        return body.running(replace(self, place=(plan, *within)))


class Choose(BaseEvent):
    """One of the options is taken each time that it comes round. Members of a party decide apart."""

    do: ClassVar[str] = "choose"

    options: Annotated[
        tuple[Option, ...],
        PerGame(lambda book: Many("Options", Part("Option", Option.in_game(book)), most=MOST_OPTIONS)),
    ]
    place: Place = ()  # set once it is `linked`

    def happen(self, body: Any, table: Table) -> Any:
        counts = self._counts(body) if any(option.most for option in self.options) else {}
        left = {
            each.name: each
            for each in self.options
            if each.name not in counts or counts[each.name].count < (each.most or FOREVER)
        }
        if not left:
            return body
        option = left[table.choose(list(left), self.names, RULE, spends=[bool(each.most) for each in left.values()])]
        if option.most:
            body = self._counted(body, option, counts.get(option.name))
        for number, event in enumerate(option.events):
            body = set_going(body, table, event, (*self.place, self.options.index(option), number))
        return body

    def _counts(self, body: Any) -> dict[str, Taken]:
        return {each.name: each for each in body.each(Taken) if each.place == self.place}

    def _counted(self, body: Any, option: Option, taken: Taken | None) -> Any:
        if taken:
            return body.changing(taken, count=taken.count + 1)
        return body.running(Taken.in_game(self.book)(name=option.name, count=1, place=self.place))

    @property
    def names(self) -> str:
        return " or ".join(option.name for option in self.options)

    @property
    def ways(self) -> list[str]:
        return [option.tell("rule") for option in self.options]

    def validate(self) -> None:
        super().validate()
        if len(self.options) < 2:
            raise InputError("A choice needs two options or more. One of them can be to do nothing.", "options")
        for number, option in enumerate(self.options):
            if among(option.name, [each.name for each in self.options[:number]]):
                raise InputError("Two options have this name. Change one.", f"options.{number + 1}.name")

    def sequels(self) -> list[Events]:
        return [option.events for option in self.options]

    def with_children(self, change: Callable[[Events, int], Events]) -> Self:
        options = (replace(each, events=change(each.events, number)) for number, each in enumerate(self.options))
        return replace(self, options=tuple(options))


def without_stale_counts(body: Any, events: Sequence[BaseEvent]) -> Any:
    """Less the counts of choices that neither these linked events nor its scheduled ones can bring."""
    coming = every_event([*events, *(each.event for each in body.each(Scheduled))])
    places = {each.place for each in coming if isinstance(each, Choose)}
    kept = (each for each in body.processes if not isinstance(each, Taken) or each.place in places)
    return replace(body, processes=tuple(kept))
