"""Symbiotes: guests that help, harm, or both."""

from typing import Annotated, Any, ClassVar

from hazards_core.engine.clock import FOREVER
from hazards_core.schema.fields import Flag, Name
from hazards_core.schema.names import capital, same

from ..body import EXPIRY, Body, Effect, Process, Source, Table
from ..book import Rules
from ..checks import check
from ..event import Event, dl_field
from ..quantities import Duration, duration
from .effects import effects_field, immune, impose, lift
from .illness import EVERY_EFFECT


class Guest(Process):
    """A symbiote in its host. It falls due when the symbiote's life ends."""

    symbiote: "Symbiote"

    def leave(self, body: Body, table: Table, why: str) -> Body:
        table.note("symbiote.stay", "{} {}.", self.symbiote.heading(), why)
        return lift(body, table, self.symbiote.source)

    def run(self, body: Body, table: Table) -> Body:
        return self.leave(body, table, "dies of old age")

    def on_collapse(self, body: Body, table: Table) -> Body:
        return self.leave(body, table, "leaves its spent host") if self.symbiote.leaves_spent_host else body

    def tag(self, time: int) -> str:
        return f"host to {self.symbiote.name}"


def guests_of(body: Body) -> list[Guest]:
    return [timer for timer in body.timers if isinstance(timer, Guest)]


class Symbiote(Event):
    do: ClassVar[str] = "symbiote"
    main: ClassVar[tuple[str, ...]] = ("name", "at", "dl", "lifespan", "effects")

    name: Annotated[str, Name("Name")]
    dl: Annotated[int, dl_field()]
    lifespan: Annotated[int | None, Duration("Lives for", low=1, hint="Blank: a lifetime")] = None
    leaves_spent_host: Annotated[bool, Flag("Leaves when its host collapses")] = False
    solitary: Annotated[bool, Flag("Will not share a host")] = False
    outlives_host: Annotated[bool, Flag("Can outlive its host")] = False
    effects: Annotated[tuple[Effect, ...], effects_field("Effects", EVERY_EFFECT)] = ()

    @classmethod
    def starter(cls) -> dict[str, Any]:
        return {"name": "leech", "dl": 14, "effects": [{"effect": "damage", "every": "6 hours"}]}

    @property
    def source(self) -> Source:
        return Source("symbiote", self.name)

    def heading(self) -> str:
        return capital(self.name)

    def words(self) -> str:
        return f"{self.heading()} tries to move in (DL {self.dl})"

    def begins(self) -> set[tuple[str, str]]:
        return {("symbiote", self.name), *(thing for effect in self.effects for thing in effect.begins())}

    def stat_line(self, rules: Rules) -> str:
        habits = {
            "leaves a spent host": self.leaves_spent_host,
            "will not share": self.solitary,
            "outlives its host": self.outlives_host,
        }
        parts = [
            "symbiote",
            f"DL {self.dl}",
            *(effect.line() for effect in self.effects),
            f"lives {duration(self.lifespan)}" if self.lifespan else "lives a lifetime",
            *(habit for habit, has in habits.items() if has),
        ]
        return f"{self.heading()} ({'; '.join(parts)})"

    def happen(self, body: Body, table: Table) -> Body:
        lodgers = guests_of(body)
        if immune(body, self.name) or any(
            each.symbiote.solitary or same(each.symbiote.name, self.name) for each in lodgers
        ):
            table.note("symbiote.sharing", "There is no room for {}.", self.name)
            return body
        body, repelled = check(body, table, "vitality", self.dl, "against " + self.name, "symbiote.bond")
        if repelled:
            return body
        for lodger in lodgers if self.solitary else ():
            body = lodger.leave(body, table, f"is driven out by {self.name}")
        dies = table.now + self.lifespan if self.lifespan else FOREVER
        body = body.running(Guest(first=dies, order=body.turn(EXPIRY, table.now), source=self.source, symbiote=self))
        for effect in self.effects:
            # One effect may knock the host out, and so send the symbiote away before the next.
            if any(guest.source == self.source for guest in guests_of(body)):
                body = impose(body, table, self.source, [effect])
        return body


class Expel(Event):
    do: ClassVar[str] = "expel"
    main: ClassVar[tuple[str, ...]] = ("at", "name")

    name: Annotated[str, Name("Symbiote")]

    @classmethod
    def starter(cls) -> dict[str, Any]:
        return {"name": "leech"}

    def needs(self) -> tuple[str, str, str]:
        return "symbiote", self.name, "name"

    def words(self) -> str:
        return f"Remove {self.name}"

    def happen(self, body: Body, table: Table) -> Body:
        guest = next((each for each in guests_of(body) if same(each.symbiote.name, self.name)), None)
        return guest.leave(body, table, "is removed") if guest else body
