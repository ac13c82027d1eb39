"""Illness: catching it, its course, and its end."""

from typing import Annotated, Any, ClassVar

from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.fields import Choice, Flag, ListOf, Name, Whole
from hazards_core.schema.names import capital, same
from hazards_core.schema.records import Part, Record

from ..body import ILLNESS, Active, Affliction, Body, Effect, Mark, Process, Source, Table
from ..book import BOOK, Rules
from ..checks import check, modifier, passes_or_fumbles, roll
from ..event import TIMING, Event, dl_field, how_long
from ..quantities import DAY, Duration, Lasting, RolledTime, duration, each
from ..track import add_mark, end_cause, release
from .effects import SYMPTOMS, Immunity, effects_field, immune, impose, lift
from .poison import Venom

WAYS = {"air": "Shared air", "food": "Shared food", "touch": "Shared things", "fluids": "Blood or saliva"}
EXPOSURE = (*TIMING, "via", "caught")  # the keys that describe one exposure, and not the illness itself


class Recipe(Record):
    """The DLs to work out a medicine and to make it."""

    lore: Annotated[int, dl_field("Lore DL")]
    craft: Annotated[int, dl_field("Craft DL")]

    @classmethod
    def starter(cls) -> dict[str, Any]:
        return {"lore": 12, "craft": 12}

    def words(self) -> str:
        return f"Lore DL {self.lore}, Craft DL {self.craft}"


class Treatment(Recipe):
    marks: Annotated[int, Whole("Marks eased", 1, 10)] = 1
    duration: Annotated[int | RolledTime, Lasting("Eases for")] = DAY


class Illness(Event):
    do: ClassVar[str] = "illness"
    main: ClassVar[tuple[str, ...]] = ("name", "at", "dl", "severity", "fightable", "progressive", "limited")

    name: Annotated[str, Name("Name")]
    dl: Annotated[int, dl_field()]
    severity: Annotated[int, Whole("Severity", 1, BOOK.values.illness.most_severe)]
    progressive: Annotated[int | None, Duration("Progressive every", low=1, hint="Blank: never")] = None
    fightable: Annotated[int | None, Duration("Fightable every", low=1, hint="Blank: never")] = None
    limited: Annotated[int | RolledTime | None, Lasting("Limited to", hint="Blank: never")] = None
    curable: Annotated[Recipe | None, Part("Curable", Recipe)] = None
    treatable: Annotated[Treatment | None, Part("Treatable", Treatment)] = None
    operable: Annotated[int | None, dl_field("Operable at Healing DL", "Blank: no surgery")] = None
    transmission: Annotated[tuple[str, ...], ListOf("Spreads by", Choice("Way", WAYS))] = ()
    via: Annotated[str | None, Choice("This contact was by", WAYS, hint="A way that works")] = None
    caught: Annotated[bool, Flag("Already caught, with no check")] = False
    immunity: Annotated[int | None, Duration("Immune afterwards for", low=1, hint="Blank: not at all")] = None
    immune_for_life: Annotated[bool, Flag("Immune afterwards for life")] = False
    effects: Annotated[tuple[Effect, ...], effects_field("Side effects", {**SYMPTOMS, Venom: "A poison"})] = ()

    @classmethod
    def starter(cls) -> dict[str, Any]:
        return {"name": "fever", "dl": 14, "severity": 2, "fightable": "1 day"}

    def validate(self) -> None:
        super().validate()
        if self.immunity and self.immune_for_life:
            raise InputError("Immunity is for a time or for life. Keep one.", "immunity")

    def heading(self) -> str:
        return capital(self.name)

    def words(self) -> str:
        return f"Exposed to {self.name} (DL {self.dl}, severity {self.severity})"

    def begins(self) -> set[tuple[str, str]]:
        return {("illness", self.name), *(thing for effect in self.effects for thing in effect.begins())}

    def stat_line(self, rules: Rules) -> str:
        parts = [
            f"DL {self.dl}",
            f"severity {self.severity}",
            self.progressive and f"progressive every {each(self.progressive)}",
            self.fightable and f"fightable every {each(self.fightable)}",
            self.limited and f"limited to {duration(self.limited)}",
            self.curable and f"curable, {self.curable.words()}",
            self.treatable and f"treatable, {self.treatable.words()}",
            self.operable is not None and f"operable, Healing DL {self.operable}",
            self.transmission and f"spreads by {', '.join(self.transmission)}",
            self.immunity and f"immunity for {duration(self.immunity)}",
            self.immune_for_life and "immunity for life",
            *(effect.line() for effect in self.effects),
        ]
        return f"{self.heading()} ({'; '.join(str(part) for part in parts if part)})"

    def passes_by(self, way: str | None) -> bool:
        return way is None or way in self.transmission

    def happen(self, body: Body, table: Table) -> Body:
        if bout_of(body, self.name):
            table.note("illness.course", "Already ill with {}, so nothing changes.", self.name)
        elif self.caught:
            return self.take_hold(body, table)
        elif not self.passes_by(self.via):
            table.note("disease.transmission", "{} does not spread that way.", self.heading())
        elif immune(body, self.name):
            table.note("disease.immunity", "Immune to {}, so there is no check.", self.name)
        else:
            body, resisted = check(body, table, "vitality", self.dl, "against " + self.name, "illness.catch")
            return body if resisted else self.take_hold(body, table)
        return body

    def take_hold(self, body: Body, table: Table) -> Body:
        """What follows a failed check."""
        bout = Bout(name=self.name, illness=self, severity=self.severity)
        body = replace(body, bouts=(*body.bouts, bout))
        turn = body.turn(ILLNESS, table.now)
        limit = self.limited and how_long(self.limited, table, self.name)
        course = ((Limit, limit), (Fight, self.fightable), (Worsening, self.progressive))
        for place, (process, every) in enumerate(course):
            if every:
                order = (*turn, place)
                body = body.running(process(first=table.now + every, every=every, order=order, source=bout.source))
        body = sicken(body, table, bout, self.severity * table.rules.illness.marks_per_severity)
        return impose(body, table, bout.source, self.effects)


class Bout(Affliction):
    """An illness that a character has."""

    illness: Illness
    severity: int
    known: tuple[str, ...] = ()  # the recipes that a Lore check has found
    doses: int = 0
    last_dose: int = 0

    @property
    def source(self) -> Source:
        return Source("illness", self.illness.name)

    @property
    def mark(self) -> Mark:
        return Mark(self.illness.name, illness=True)


def bout_of(body: Body, name: str) -> Bout | None:
    return next((bout for bout in body.bouts if isinstance(bout, Bout) and same(bout.name, name)), None)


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
        table.note("illness.cap", "Marks past the cap on illness, and so not received: {}.", marks - room)
    return body


def recover(body: Body, table: Table, bout: Bout, how: str, *, outlasted: bool = False) -> Body:
    """The illness is over. Only one that was fought off or outlasted leaves immunity."""
    illness = bout.illness
    table.note("illness.end", "{} is {}.", illness.heading(), how)
    body = replace(body, bouts=tuple(other for other in body.bouts if other.name != bout.name))
    body = end_cause(lift(body, table, bout.source), table, bout.mark, "illness.end")
    if outlasted and (illness.immunity or illness.immune_for_life):
        body = impose(body, table, Source("immunity", illness.name), [Immunity(to=illness.name)], illness.immunity)
    return body


class Course(Process):
    def bout(self, body: Body) -> Bout:
        return next(bout for bout in body.bouts if isinstance(bout, Bout) and bout.source == self.source)

    def steady(self, table: Table) -> bool:
        return True


class Limit(Course):
    def run(self, body: Body, table: Table) -> Body:
        return recover(body, table, self.bout(body), "past its limit", outlasted=True)


class Fight(Course):
    def run(self, body: Body, table: Table) -> Body:
        bout = self.bout(body)
        bonus, why = modifier(body, table, "vitality"), "to fight " + bout.name
        body, result = roll(
            body, table, "vitality", bonus, bout.illness.dl, passes_or_fumbles, None, why, "illness.fightable"
        )
        if result < 0:
            table.note("check.criticals", "A Critical Failure makes it worse.")
            return sicken(body, table, bout, 1)
        if not result:
            return body
        body = release(body, bout.mark)
        table.note("illness.fightable", "Marks that it still holds: {}.", body.marks.count(bout.mark))
        return body if bout.mark in body.marks else recover(body, table, bout, "fought off", outlasted=True)


class Worsening(Course):
    def run(self, body: Body, table: Table) -> Body:
        bout = self.bout(body)
        if bout.severity >= table.rules.illness.most_severe:
            return body
        if any(active.effect.eases(bout.mark) for active in body.effects):
            table.note("concoction.lifting", "A remedy keeps {} from getting worse.", bout.name)
            return body
        table.note("illness.progressive", "{} worsens to severity {}.", bout.illness.heading(), bout.severity + 1)
        body = with_bout(body, replace(bout, severity=bout.severity + 1))
        return sicken(body, table, bout, table.rules.illness.marks_per_severity)


class Infection(Effect):
    effect: ClassVar[str] = "illness"

    illness: Annotated[Illness, Part("Illness", Illness, without=EXPOSURE)]

    @classmethod
    def starter(cls) -> dict[str, Any]:
        return {"illness": Illness.starter()}

    def words(self) -> str:
        return f"exposes to {self.illness.name} (DL {self.illness.dl}, severity {self.illness.severity})"

    def begins(self) -> set[tuple[str, str]]:
        return self.illness.begins()

    def begin(self, body: Body, table: Table, active: Active) -> Body:
        return self.illness.happen(body, table)


EVERY_EFFECT = {**SYMPTOMS, Venom: "A poison", Infection: "An illness"}
