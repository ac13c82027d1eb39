"""Illness: catching it, its course, and its end."""

from typing import Annotated, ClassVar, Self

from hazards_core.engine.clock import Agenda
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.fields import Choice, Flag, ListOf, Name, Whole
from hazards_core.schema.game_record import GameRecord
from hazards_core.schema.names import same
from hazards_core.schema.records import Part
from hazards_core.schema.times import RolledTime, TimeOrDice
from hazards_core.timeline.state import Due

from ..body import ILLNESS, Active, Body, Effect, Mark, Process, Running, Source, Table
from ..book import BOOK
from ..checks import Attempt, attempt, check, modifier, passes_or_fumbles
from ..event import Event, dl_field, how_long
from ..quantities import DAY, LONGEST, Duration
from ..track import add_mark, end_cause, release
from .effects import IN_FORCE, SYMPTOMS, Immunity, effects_field, immune, impose, lift
from .poison import Venom

WAYS = {"air": "Shared air", "food": "Shared food", "touch": "Shared things", "fluids": "Blood or saliva"}


class Recipe(GameRecord):
    """The DLs to work out a medicine and to make it."""

    book: ClassVar = BOOK

    lore: Annotated[int, dl_field("Lore DL")]
    craft: Annotated[int, dl_field("Craft DL")]


class Treatment(Recipe):
    marks: Annotated[int, Whole("Marks eased", 1, 10)] = 1
    duration: Annotated[int | RolledTime, TimeOrDice("Eases for")] = DAY


class Illness(Event):
    do: ClassVar[str] = "illness"
    known_by_name: ClassVar[bool] = True

    name: Annotated[str, Name("Name")]
    dl: Annotated[int, dl_field()]
    severity: Annotated[int, Whole("Severity", 1, BOOK.values.illness.most_severe)]
    progressive: Annotated[int | None, Duration("Progressive every", low=1, hint="Blank: never")] = None
    fightable: Annotated[int | None, Duration("Fightable every", low=1, hint="Blank: never")] = None
    limited: Annotated[int | RolledTime | None, TimeOrDice("Limited to", hint="Blank: never")] = None
    curable: Annotated[Recipe | None, Part("Curable", Recipe)] = None
    treatable: Annotated[Treatment | None, Part("Treatable", Treatment)] = None
    operable: Annotated[int | None, dl_field("Operable at Healing DL", "Blank: no surgery")] = None
    transmission: Annotated[tuple[str, ...], ListOf("Spreads by", Choice("Way", WAYS))] = ()
    via: Annotated[str | None, Choice("This contact was by", WAYS, hint="A way that works")] = None
    caught: Annotated[bool, Flag("Already caught, with no check")] = False
    immunity: Annotated[int | None, Duration("Immune afterwards for", low=1, hint="Blank: not at all")] = None
    immune_for_life: Annotated[bool, Flag("Immune afterwards for life")] = False
    effects: Annotated[tuple[Effect, ...], effects_field("Side effects", {**SYMPTOMS, Venom: "A poison"})] = ()

    def validate(self) -> None:
        super().validate()
        if self.immunity and self.immune_for_life:
            raise InputError("Immunity is for a time or for life. Keep one.", "immunity")

    def begins(self) -> set[tuple[str, str]]:
        return {("illness", self.name), *(thing for effect in self.effects for thing in effect.begins())}

    def passes_by(self, way: str | None) -> bool:
        return way is None or way in self.transmission

    def happen(self, body: Body, table: Table) -> Body:
        if bout_of(body, self.name):
            table.note("illness.course", name=self.name)
        elif self.caught:
            return self.take_hold(body, table)
        elif not self.passes_by(self.via):
            table.note("disease.transmission", name=self.name)
        elif immune(body, self.name):
            table.note("disease.immunity", name=self.name)
        else:
            body, resisted = check(body, table, "vitality", self.dl, self.name, "illness.catch")
            return body if resisted else self.take_hold(body, table)
        return body

    def take_hold(self, body: Body, table: Table) -> Body:
        """What follows a failed check."""
        limited = self.limited and how_long(self.limited, table, self.name)
        return Bout.of(self, limited=limited).start(body, table)


class Course(Process):
    def timeless(self, table: Table) -> Self:
        return replace(self, first=0, order=())

    def bout(self, body: Body) -> "Bout":
        return next(bout for bout in body.bouts if bout.source == self.source)  # type: ignore[no-any-return]


class Limit(Course):
    def run(self, body: Body, table: Table) -> Body:
        return recover(body, table, self.bout(body), "outlasted")


class Fight(Course):
    def run(self, body: Body, table: Table) -> Body:
        bout = self.bout(body)
        fight = Attempt("illness.fightable", "vitality", modifier(body, table, "vitality"), bout.dl, bout.name)
        body, result = attempt(body, table, fight, passes_or_fumbles)
        if result < 0:
            table.note("check.criticals")
            return sicken(body, table, bout, 1)
        if not result:
            return body
        body = release(body, bout.mark)
        table.note("illness.fightable", body, marks=body.marks.count(bout.mark))
        return body if bout.mark in body.marks else recover(body, table, bout, "fought")


class Worsening(Course):
    def run(self, body: Body, table: Table) -> Body:
        bout = self.bout(body)
        if bout.severity >= table.rules.illness.most_severe:
            return body
        if any(active.effect.eases(bout.mark) for active in body.effects):
            table.note("concoction.lifting", name=bout.name)
            return body
        body = with_bout(body, replace(bout, severity=bout.severity + 1))
        table.note("illness.progressive", body, name=bout.name, severity=bout.severity + 1)
        return sicken(body, table, bout, table.rules.illness.marks_per_severity)


def _next(label: str, course: type[Course]) -> Due:
    return Due(label, course, hint="Blank: a whole interval")


class Bout(Illness, Running):
    """An illness that a character has. `known` are the recipes that a Lore check has found."""

    limited: Annotated[int | None, Due("Ends by itself in", Limit, hint="Blank: never")] = None
    effects: Annotated[tuple[Effect, ...], IN_FORCE] = ()
    marks: Annotated[int | None, Whole("Its Death Marks", 0, 11, hint="Blank: by its severity")] = None
    next_fight: Annotated[int | None, _next("Next fought in", Fight)] = None
    next_worsening: Annotated[int | None, _next("Next worsens in", Worsening)] = None
    known: Annotated[tuple[str, ...], ListOf("Recipes found", Choice("Recipe", ("curable", "treatable")))] = ()
    doses: Annotated[int, Whole("Doses of medication taken", 0, 100)] = 0
    since_dose: Annotated[int, Duration("Since the last dose")] = 0
    last_dose: int = 0

    @property
    def source(self) -> Source:
        return Source("illness", self.name)

    @property
    def mark(self) -> Mark:
        return Mark(self.name, illness=True)

    def start(self, body: Body, table: Table) -> Body:
        if bout_of(body, self.name):
            return body
        bout = replace(self, limited=None, last_dose=table.now - self.since_dose if self.doses else 0)
        body, turn = replace(body, bouts=(*body.bouts, bout)), body.turn(ILLNESS, table.now)
        course = (
            (Limit, self.limited, None),
            (Fight, self.fightable, self.next_fight),
            (Worsening, self.progressive, self.next_worsening),
        )
        for place, (process, every, first) in enumerate(course):
            if every:
                due = table.now + (first or every)
                body = body.running(process(first=due, every=every, order=(*turn, place), source=self.source))
        marks = self.severity * table.rules.illness.marks_per_severity if self.marks is None else self.marks
        return impose(sicken(body, table, bout, marks), table, self.source, self.effects)

    def current(self, body: Body, clock: Agenda) -> Self:
        since = min(LONGEST, clock.now - self.last_dose) if self.doses else 0
        return replace(self, marks=body.marks.count(self.mark), since_dose=since)


def bout_of(body: Body, name: str) -> Bout | None:
    return next((bout for bout in body.bouts if same(bout.name, name)), None)


def with_bout(body: Body, bout: Bout) -> Body:
    return replace(body, bouts=tuple(bout if old.name == bout.name else old for old in body.bouts))


def sicken(body: Body, table: Table, bout: Bout, marks: int) -> Body:
    """Add an illness's marks, up to the cap on those from all illness."""
    room = max(0, table.rules.illness.most_marks - sum(mark.illness for mark in body.marks))
    for _ in range(min(marks, room)):
        body = add_mark(body, table, bout.mark)
        if body.dead:
            return body
    if marks > room:
        table.note("illness.cap", body, marks=marks - room)
    return body


def recover(body: Body, table: Table, bout: Bout, how: str) -> Body:
    """The illness is over. Only one that was fought off or outlasted leaves immunity."""
    body = replace(body, bouts=tuple(other for other in body.bouts if other.name != bout.name))
    table.note(f"illness.end.{how}", body, name=bout.name)
    body = end_cause(lift(body, table, bout.source), table, bout.mark, "illness.end")
    if how in ("fought", "outlasted") and (bout.immunity or bout.immune_for_life):
        body = impose(body, table, Source("immunity", bout.name), [Immunity(to=bout.name)], bout.immunity)
    return body


class Infection(Effect):
    effect: ClassVar[str] = "illness"

    illness: Annotated[Illness, Part("Illness", Illness, without=BOOK.exposure)]

    def begins(self) -> set[tuple[str, str]]:
        return self.illness.begins()

    def begin(self, body: Body, table: Table, active: Active) -> Body:
        return self.illness.happen(body, table)


EVERY_EFFECT = {**SYMPTOMS, Venom: "A poison", Infection: "An illness"}
