"""Symbiotes: guests that help, harm, or both."""

from typing import Annotated, ClassVar

from hazards_core.engine.clock import FOREVER
from hazards_core.schema.fields import Flag, Name
from hazards_core.schema.names import same
from hazards_core.timeline.state import Due

from ..body import EXPIRY, Body, Effect, Process, Running, Source, Table
from ..checks import check
from ..event import Event, dl_field
from ..quantities import Duration
from .effects import IN_FORCE, effects_field, immune, impose, lift
from .illness import EVERY_EFFECT


class Guest(Process):
    """A symbiote in its host. It falls due when the symbiote's life ends."""

    symbiote: "Hosting"

    def leave(self, body: Body, table: Table, why: str, by: str = "") -> Body:
        body = body.without(self)
        table.note(f"symbiote.stay.{why}", body, name=self.symbiote.name, by=by)
        return lift(body, table, self.symbiote.source)

    def run(self, body: Body, table: Table) -> Body:
        return self.leave(body, table, "dies")

    def on_collapse(self, body: Body, table: Table) -> Body:
        return self.leave(body, table, "leaves") if self.symbiote.leaves_spent_host else body


def guests_of(body: Body) -> list[Guest]:
    return body.each(Guest)


class Symbiote(Event):
    do: ClassVar[str] = "symbiote"
    known_by_name: ClassVar[bool] = True

    name: Annotated[str, Name("Name")]
    dl: Annotated[int, dl_field()]
    lifespan: Annotated[int | None, Duration("Lives for", low=1, hint="Blank: a lifetime")] = None
    leaves_spent_host: Annotated[bool, Flag("Leaves when its host collapses")] = False
    solitary: Annotated[bool, Flag("Will not share a host")] = False
    outlives_host: Annotated[bool, Flag("Can outlive its host")] = False
    effects: Annotated[tuple[Effect, ...], effects_field("Effects", EVERY_EFFECT)] = ()

    @property
    def source(self) -> Source:
        return Source("symbiote", self.name)

    def begins(self) -> set[tuple[str, str]]:
        return {("symbiote", self.name), *(thing for effect in self.effects for thing in effect.begins())}

    def happen(self, body: Body, table: Table) -> Body:
        guests = guests_of(body)
        if immune(body, self.name) or any(
            each.symbiote.solitary or same(each.symbiote.name, self.name) for each in guests
        ):
            table.note("symbiote.sharing", name=self.name)
            return body
        body, repelled = check(body, table, "vitality", self.dl, self.name, "symbiote.bond")
        if repelled:
            return body
        for other in guests if self.solitary else ():
            body = other.leave(body, table, "ousted", by=self.name)
        return Hosting.of(self).start(body, table)


class Hosting(Symbiote, Running):
    """A symbiote that has moved in."""

    lifespan: Annotated[int | None, Due("Lives for", Guest, hint="Blank: a lifetime")] = None
    effects: Annotated[tuple[Effect, ...], IN_FORCE] = ()

    def start(self, body: Body, table: Table) -> Body:
        dies = table.now + self.lifespan if self.lifespan else FOREVER
        body = body.running(Guest(first=dies, order=body.turn(EXPIRY, table.now), source=self.source, symbiote=self))
        for effect in self.effects:
            # One effect may knock the host out, and so send the symbiote away before the next.
            if any(guest.source == self.source for guest in guests_of(body)):
                body = impose(body, table, self.source, [effect])
        return body


class Expel(Event):
    do: ClassVar[str] = "expel"

    name: Annotated[str, Name("Symbiote")]

    def needs(self) -> tuple[str, str, str]:
        return "symbiote", self.name, "name"

    def happen(self, body: Body, table: Table) -> Body:
        guest = next((each for each in guests_of(body) if same(each.symbiote.name, self.name)), None)
        return guest.leave(body, table, "removed") if guest else body
