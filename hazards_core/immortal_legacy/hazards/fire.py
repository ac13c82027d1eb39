"""Catching fire, and putting it out."""

from typing import Annotated, ClassVar, Self

from hazards_core.engine.clock import Agenda
from hazards_core.engine.values import replace
from hazards_core.schema.fields import Choice, Whole

from ..body import FIRE, Body, Process, Running, Table
from ..book import Rules
from ..event import Event
from ..track import hurt

WAYS = {"water": "Pour water", "cloth": "Smother with cloth", "roll": "Drop and roll", "plunge": "Leap into water"}
SMALL_WAYS = ("water", "cloth")  # no use once engulfed


def engulfed(rate: int, rules: Rules) -> bool:
    return rate > rules.fire.partly_up_to


def ap_to_put_out(rate: int, rules: Rules, how: str | None = None) -> int:
    """What a way costs; by default, the cheapest way that works."""
    small = not engulfed(rate, rules) if how is None else how in SMALL_WAYS
    return rules.fire.partly_ap if small else rules.fire.engulfed_ap


class Burning(Running, Process):
    """The body's `flames` hold the rate, so that one timer serves every body that burns."""

    do: ClassVar[str] = "fire"

    rate: Annotated[int, Whole("Damage in the next round", 0, 10**6)]
    first: int = 0

    def start(self, body: Body, table: Table) -> Body:
        return replace(body.running(BURNING) if body.flames is None else body, flames=self.rate)

    def current(self, body: Body, clock: Agenda) -> Self:
        return replace(self, rate=body.flames)

    def run(self, body: Body, table: Table) -> Body:
        """Each round the fire deals its damage, and then spreads."""
        rate, growth = body.flames or 0, table.rules.fire.growth
        table.note("fire.spread", damage=rate)
        return hurt(replace(body, flames=rate + growth) if growth else body, table, rate, "fire")


BURNING = Burning(rate=0, first=0, every=1, order=(FIRE,))


class Ignite(Event):
    do: ClassVar[str] = "ignite"

    def happen(self, body: Body, table: Table) -> Body:
        if body.flames is not None:
            table.note("fire.timing.again")
            return body
        fire = table.rules.fire
        rate = fire.damage + (fire.growth if table.rules.rulings.fire_growth == "before-damage" else 0)
        body = Burning(rate=rate).start(body, table)
        table.note("fire.timing", body, rate=rate)
        return body


class Extinguish(Event):
    do: ClassVar[str] = "extinguish"

    how: Annotated[str | None, Choice("How", WAYS, hint="Whatever works")] = None

    @property
    def way(self) -> str | None:
        return WAYS.get(self.how or "")

    def happen(self, body: Body, table: Table) -> Body:
        if body.flames is None:
            return body
        if self.how in SMALL_WAYS and engulfed(body.flames, table.rules):
            table.note("fire.engulfed.fails", event=self, rate=body.flames)
            return body
        rule = "fire.engulfed" if engulfed(body.flames, table.rules) else "fire.partly"
        out = replace(body, flames=None).without(BURNING)
        table.note(rule, out, event=self, ap=ap_to_put_out(body.flames, table.rules, self.how))
        return out
