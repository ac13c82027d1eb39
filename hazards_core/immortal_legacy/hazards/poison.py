"""Poison."""

from typing import Annotated, ClassVar, Self

from hazards_core.engine.clock import Agenda
from hazards_core.engine.values import replace
from hazards_core.schema.fields import Choice, Flag, ListOf, Name, Whole
from hazards_core.schema.names import among, listed
from hazards_core.schema.records import Part
from hazards_core.schema.times import RolledTime, TimeOrDice
from hazards_core.timeline.book import TIMING
from hazards_core.timeline.state import Due

from ..body import POISON, Active, Body, Effect, Process, Running, Table
from ..book import BOOK, Rules
from ..checks import check
from ..event import Event, dl_field, how_long
from ..track import hurt
from .effects import immune

ROUTES = {"injury": "A wound", "ingested": "Swallowed", "inhaled": "Breathed in", "contact": "On the skin"}
NAME, LEVEL = Name("Name"), Whole("Level", 1, len(BOOK.values.poison.damage))
GETS_IN, NO_ANTIDOTE = ListOf("Gets in by", Choice("Route", ROUTES), hint="None: any way"), Flag("Has no antidote")


class Poisoned(Running, Process):
    """One dose that has taken hold."""

    do: ClassVar[str] = "poison"
    kept_in: ClassVar[str] = "doses"

    name: Annotated[str, NAME] = "poison"
    level: Annotated[int, LEVEL]
    dl: Annotated[int, dl_field()]
    duration: Annotated[int, Due("Time left", "last")]
    routes: Annotated[tuple[str, ...], GETS_IN] = ()
    no_antidote: Annotated[bool, NO_ANTIDOTE] = False
    just_taken: Annotated[bool, Flag("Its first round is still to come")] = False
    first: int = 0

    def begins(self) -> set[tuple[str, str]]:
        return {("poison", self.name)}

    def start(self, body: Body, table: Table) -> Body:
        now = table.now
        dose = replace(
            self, first=now + self.just_taken, every=1, last=now + self.duration, order=body.turn(POISON, now)
        )
        return body.running(dose).running(dose.end)

    def current(self, body: Body, clock: Agenda) -> Self:
        """A round that is waiting on its roll is not lost."""
        turn = clock.turn_of(self)
        return replace(self, just_taken=turn == self.first, last=self.last + (turn == clock.now))

    def run(self, body: Body, table: Table) -> Body:
        if table.rules.rulings.poison_first_round != "automatic" or table.now != self.first:
            body, resisted = check(body, table, "vitality", self.dl, self.name, "poison.rounds")
            if resisted:
                return body
        damage = table.rules.poison.damage[self.level - 1]
        table.note("poison.levels", damage=damage)
        return hurt(body, table, damage, self.name)

    @property
    def end(self) -> "Spent":
        return Spent(first=self.last, last=self.last, order=(*self.order, 1), dose=self)


class Spent(Process):
    """A dose has had its last round."""

    kept_in: ClassVar[str] = "doses"

    dose: Poisoned

    def run(self, body: Body, table: Table) -> Body:
        return body.without(self).without(self.dose)


class Poison(Event):
    do: ClassVar[str] = "poison"

    name: Annotated[str, NAME] = "poison"
    level: Annotated[int, LEVEL]
    dl: Annotated[int, dl_field()]
    duration: Annotated[int | RolledTime, TimeOrDice("Duration")]
    routes: Annotated[tuple[str, ...], GETS_IN] = ()
    via: Annotated[str | None, Choice("This dose came by", ROUTES, hint="A way that works")] = None
    no_antidote: Annotated[bool, NO_ANTIDOTE] = False

    def begins(self) -> set[tuple[str, str]]:
        return {("poison", self.name)}

    def damage(self, rules: Rules) -> int:
        return rules.poison.damage[self.level - 1]

    def stat_line(self, rules: Rules) -> str:
        return self.tell("stat_line", rate=self.damage(rules))

    def happen(self, body: Body, table: Table) -> Body:
        if self.via and self.routes and self.via not in self.routes:
            table.note("poison.routes", name=self.name)
            return body
        if immune(body, self.name):
            table.note("effects.timed.immune", name=self.name)
            return body
        body, resisted = check(body, table, "vitality", self.dl, self.name, "poison.dose")
        if resisted:
            return body
        duration = how_long(self.duration, table, self.name)
        return Poisoned.of(self, duration=duration, routes=(), just_taken=True).start(body, table)


def neutralise(body: Body, table: Table, names: tuple[str, ...]) -> Body:
    """End the doses that an antidote matches: all, if it names none."""
    doses = body.each(Poisoned)
    matched = listed(names, [dose.name for dose in doses])
    ending = [dose for dose in doses if not dose.no_antidote and (not names or among(dose.name, matched))]
    for dose in ending:
        body = body.without(dose).without(dose.end)
    table.note("concoction.antidote", body, doses=len(ending))
    return body


class Venom(Effect):
    effect: ClassVar[str] = "poison"

    poison: Annotated[Poison, Part("Poison", Poison, without=(*TIMING, "via", "routes"))]

    def begins(self) -> set[tuple[str, str]]:
        return self.poison.begins()

    def begin(self, body: Body, table: Table, active: Active) -> Body:
        return self.poison.happen(body, table)
