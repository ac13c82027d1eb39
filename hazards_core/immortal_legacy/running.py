"""What can be running on a character as an ordeal begins, in a form that can be typed.

Each is an event that has already struck. It makes no roll, and its times are those that are left.
"""

from typing import Annotated, ClassVar

from hazards_core.engine.clock import FOREVER
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.fields import Choice, Flag, ListOf, Name, Whole
from hazards_core.schema.names import plain
from hazards_core.schema.records import Many, Record, Tagged

from .body import DRAIN, EVENT, EXPIRY, ILLNESS, Body, Effect, Table
from .character import RUNNING
from .event import INNER, Event, every_event
from .hazards.bleeding import BLEEDS
from .hazards.concoctions import Soothing, Vigour
from .hazards.drains import Drain, DrainEvent, Start, mark_of, running
from .hazards.effects import SYMPTOMS, impose, new_dose
from .hazards.fire import BURNING
from .hazards.illness import Bout, Fight, Illness, Limit, Worsening, bout_of, sicken
from .hazards.own import HAZARDS, Hazard, validate_hazards
from .hazards.poison import Poison
from .hazards.sleep import Night, Nursed, Rested
from .hazards.symbiotes import Guest, Symbiote
from .quantities import Duration, RolledTime
from .sequels import Sequel

IN_FORCE: dict[type[Record], str] = {**SYMPTOMS, Soothing: "A remedy's ease", Vigour: "A stimulant's lift"}
EFFECTS = Many("Effects in force", Tagged("Effect", "effect", IN_FORCE), most=20)
CHECKS = Whole("Checks made so far", 0, 10**8)


def _refuse_dice(effects: tuple[Effect, ...]) -> None:
    for number, effect in enumerate(effects, 1):
        if isinstance(effect.lasts, RolledTime):
            raise InputError("This has been rolled already. Give the time that is left.", f"effects.{number}.lasts")


class Draining(Start):
    do: ClassVar[str] = "drain"

    next_check: Annotated[int | None, Duration("Next check in", hint="Blank: it has only just begun")] = None
    checks: Annotated[int, CHECKS] = 0
    held: Annotated[bool, Flag("Only an effect keeps it going")] = False

    def validate(self) -> None:
        super().validate()
        if self.needs() and self.dl is None:
            raise InputError("A drain of your own needs a DL and an interval.", "dl")

    def happen(self, body: Body, table: Table) -> Body:
        numbers = self.numbers(table.rules)
        if numbers is None or running(body, self.what) or (self.next_check is None and not self.checks):
            return super().happen(body, table)
        return body.running(
            Drain(
                first=table.now + (numbers.interval if self.next_check is None else self.next_check),
                every=numbers.interval,
                order=body.turn(DRAIN, table.now),
                what=self.what,
                numbers=numbers,
                mark=mark_of(self.what),
                skill=self.skill or "stamina",
                bonus=0 if self.bonus is None else self.bonus,
                clothed=bool(self.clothed),
                strenuous=self.strenuous,
                earlier=self.checks,
                holders=() if self.held else (None,),
            )
        )


class Respite(DrainEvent):
    """A drain that has stopped, under the ruling that its DL resumes."""

    do: ClassVar[str] = "respite"

    checks: Annotated[int, CHECKS] = 0

    def happen(self, body: Body, table: Table) -> Body:
        return replace(body, paused=tuple(sorted((dict(body.paused) | {plain(self.what): self.checks}).items())))


class Aflame(Event):
    do: ClassVar[str] = "fire"

    rate: Annotated[int, Whole("Damage in the next round", 0, 10**6)]

    def happen(self, body: Body, table: Table) -> Body:
        return replace(body.without(BURNING), flames=self.rate).running(BURNING)


class Bleeds(Event):
    do: ClassVar[str] = "bleeding"

    rate: Annotated[int, Whole("HP lost each round", 1, 10**6)] = 1

    def happen(self, body: Body, table: Table) -> Body:
        return replace(body.without(BLEEDS), wounds=body.wounds + self.rate).running(BLEEDS)


class Poisoned(Poison):
    duration: Annotated[int, Duration("Time left", low=1)]
    just_taken: Annotated[bool, Flag("Its first round is still to come")] = False

    def happen(self, body: Body, table: Table) -> Body:
        return self.take_hold(body, table, table.now + self.just_taken)


class Ill(Illness):
    limited: Annotated[int | None, Duration("Ends by itself in", low=1, hint="Blank: never")] = None
    effects: Annotated[tuple[Effect, ...], EFFECTS] = ()
    marks: Annotated[int | None, Whole("Its Death Marks", 0, 11, hint="Blank: by its severity")] = None
    next_fight: Annotated[int | None, Duration("Next fought in", low=1, hint="Blank: a whole interval")] = None
    next_worsening: Annotated[int | None, Duration("Next worsens in", low=1, hint="Blank: a whole interval")] = None
    known: Annotated[tuple[str, ...], ListOf("Recipes found", Choice("Recipe", ("curable", "treatable")))] = ()
    doses: Annotated[int, Whole("Doses of medication taken", 0, 100)] = 0
    since_dose: Annotated[int, Duration("Since the last dose")] = 0

    def validate(self) -> None:
        super().validate()
        _refuse_dice(self.effects)

    def happen(self, body: Body, table: Table) -> Body:
        if bout_of(body, self.name):
            return body
        taken = table.now - self.since_dose if self.doses else 0
        bout = Bout(
            name=self.name, illness=self, severity=self.severity, known=self.known, doses=self.doses, last_dose=taken
        )
        body, turn = replace(body, bouts=(*body.bouts, bout)), body.turn(ILLNESS, table.now)
        course = (
            (Limit, self.limited, None),
            (Fight, self.fightable, self.next_fight),
            (Worsening, self.progressive, self.next_worsening),
        )
        for place, (process, every, first) in enumerate(course):
            if every:
                due = table.now + (first or every)
                body = body.running(process(first=due, every=every, order=(*turn, place), source=bout.source))
        marks = self.severity * table.rules.illness.marks_per_severity if self.marks is None else self.marks
        return impose(sicken(body, table, bout, marks), table, bout.source, self.effects)


class Hosting(Symbiote):
    effects: Annotated[tuple[Effect, ...], EFFECTS] = ()

    def validate(self) -> None:
        _refuse_dice(self.effects)

    def happen(self, body: Body, table: Table) -> Body:
        dies = table.now + self.lifespan if self.lifespan else FOREVER
        guest = Guest(first=dies, order=body.turn(EXPIRY, table.now), source=self.source, symbiote=self)
        return impose(body, table, self.source, self.effects).running(guest)


class Dosed(Event):
    """Effects that hang on nothing else: those of a concoction or a treatment, or an immunity."""

    do: ClassVar[str] = "effects"

    name: Annotated[str, Name("From")]
    effects: Annotated[tuple[Effect, ...], EFFECTS] = ()

    def validate(self) -> None:
        _refuse_dice(self.effects)

    def happen(self, body: Body, table: Table) -> Body:
        return impose(body, table, new_dose(body, self.do, self.name, table.now), self.effects)


class Asleep(Nursed):
    do: ClassVar[str] = "night"

    left: Annotated[int, Duration("Morning comes in", low=1)]

    def happen(self, body: Body, table: Table) -> Body:
        return body.running(Night(first=table.now + self.left, care=self.care, kit=self.kit))


class Slept(Event):
    do: ClassVar[str] = "rested"
    idle: ClassVar[bool] = True

    left: Annotated[int, Duration("Another night counts in", low=1)]

    def happen(self, body: Body, table: Table) -> Body:
        return body.running(Rested(first=table.now + self.left, order=(EXPIRY, -FOREVER)))


class ToCome(Event):
    """An event that another has set going, such as the end of a spell of cold."""

    do: ClassVar[str] = "to-come"

    event: Annotated[Event, INNER]
    ends: Annotated[int | None, Duration("Its hazard ends in", low=1, hint="Blank: never")] = None
    hazards: Annotated[tuple[Hazard, ...], HAZARDS] = ()

    def validate(self) -> None:
        validate_hazards(self.hazards, [self.event])

    def begins(self) -> set[tuple[str, str]]:
        return {thing for event in every_event([self.event.linked((), self.hazards)]) for thing in event.begins()}

    def happen(self, body: Body, table: Table) -> Body:
        place = (-1, len(body.processes))  # before the ordeal's own events
        event = replace(self.event, at=table.now + self.event.at).linked(place, self.hazards)
        end = table.now + self.ends if self.ends else FOREVER
        last = min(event.last, end - 1) if self.ends else event.last
        return body.running(
            Sequel(first=event.at, every=event.repeat or 0, last=last, order=(EVENT, *place), event=event, end=end)
        )


KINDS: dict[type[Event], str] = {
    Draining: "Hunger, cold or another drain",
    Aflame: "Fire",
    Bleeds: "Bleeding",
    Poisoned: "A poison",
    Ill: "An illness",
    Hosting: "A symbiote",
    Dosed: "A concoction or an immunity",
    Asleep: "A night under way",
    Slept: "A night just slept",
    ToCome: "An event still to come",
    Respite: "A drain whose DL will resume",
}
for _kind, _words in KINDS.items():
    RUNNING.add(_kind, _words)
