"""What wears someone down a level at a time: want of food, water or air, the weather, and the road."""

from typing import Annotated, ClassVar, NamedTuple, Self

from hazards_core.engine.clock import Agenda
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.fields import Choice, Flag, Whole, hidden
from hazards_core.schema.times import Time
from hazards_core.timeline.event import Place
from hazards_core.timeline.scheduled import Scheduled, end_spell
from hazards_core.timeline.state import Due

from .body import HARDSHIP, Body, Event, Running, Table
from .book import HardshipNumbers, Rules
from .character import Character
from .checks import DISADVANTAGE, check
from .harm import exhaust


class Kind(NamedTuple):
    """`group` names its numbers and its rule, and `lack` the body's count of the levels that it holds."""

    cause: str
    group: str
    lack: str = ""
    resisted_as: str = ""


KINDS = {
    "starving": Kind("hunger", "starving", lack="food"),
    "underfed": Kind("short rations", "underfed", lack="food"),
    "dehydrated": Kind("thirst", "dehydrated", lack="water"),
    "suffocating": Kind("lack of air", "suffocating", lack="air"),
    "cold": Kind("extreme cold", "cold", resisted_as="cold"),
    "heat": Kind("extreme heat", "heat", resisted_as="fire"),
    "frigid water": Kind("frigid water", "frigid", resisted_as="cold"),
    "marching": Kind("travel", "marching"),
}
WHAT = Choice("What", {what: kind.cause.capitalize() for what, kind in KINDS.items()})


def numbers_of(what: str, rules: Rules) -> HardshipNumbers:
    return getattr(rules, KINDS[what].group)  # type: ignore[no-any-return]


def first_turn(what: str, who: Character, rules: Rules) -> int:
    """How long after its start a hardship first brings a save or a level."""
    numbers, points = numbers_of(what, rules), 0
    if what in ("suffocating", "frigid water"):
        points = who.ability_modifier("constitution", rules) if what == "suffocating" else who.constitution
    return max(numbers.least, numbers.grace + points * numbers.per_point) + numbers.interval


class Hardship(Running):
    do: ClassVar[str] = "hardship"

    what: Annotated[str, WHAT]
    next_turn: Annotated[int | None, Due("Next save or level in", hint="Blank: it has only just begun")] = None
    turns: Annotated[int, Whole("Saves or levels so far", 0, 10**8)] = 0  # before `first`
    held: Annotated[int, Whole("Levels that it holds (food, water, air)", 0, 19)] = 0

    @property
    def cause(self) -> str:
        return KINDS[self.what].cause

    def start(self, body: Body, table: Table) -> Body:
        if _running(body, self.what):
            return body
        if lack := KINDS[self.what].lack:
            body = replace(body, **{lack: max(getattr(body, lack), min(self.held, body.exhaustion))})
        first = table.now + (self.next_turn or first_turn(self.what, table.character, table.rules))
        every, order = numbers_of(self.what, table.rules).interval, body.turn(HARDSHIP, table.now)
        return body.running(Hardship(what=self.what, turns=self.turns, first=first, every=every, order=order))

    def turns_before(self, time: int) -> int:
        return self.turns + len(range(self.first, time, self.every))

    def current(self, body: Body, clock: Agenda) -> Self:
        lack = KINDS[self.what].lack
        return replace(self, turns=self.turns_before(clock.turn_of(self) or 0), held=getattr(body, lack) if lack else 0)

    def run(self, body: Body, table: Table) -> Body:
        kind, numbers, who = KINDS[self.what], numbers_of(self.what, table.rules), table.character
        rule = f"hardship.{kind.group}"
        if kind.resisted_as in who.resists:
            table.note(rule)
            return body
        if numbers.dc is None:
            table.note(rule)
        else:
            dc = numbers.dc + numbers.step * self.turns_before(table.now) if numbers.step else numbers.dc
            edge = DISADVANTAGE if self.what == "heat" and who.armor in ("medium", "heavy") else None
            body, is_saved = check(body, table, "constitution", dc, rule, edge=edge)
            if is_saved:
                return body
        held = {kind.lack: getattr(body, kind.lack) + 1} if kind.lack else {}
        return exhaust(replace(body, **held), table, kind.cause)

    def on_collapse(self, body: Body, table: Table) -> Body:
        if self.what != "marching":
            return body
        table.note("hardship.unconscious")
        return body.without(self)


def _running(body: Body, what: str) -> Hardship | None:
    return next((each for each in body.each(Hardship) if each.what == what), None)


class HardshipEvent(Event):
    what: Annotated[str, WHAT]

    @property
    def cause(self) -> str:
        return KINDS[self.what].cause


class Start(HardshipEvent):
    do: ClassVar[str] = "start"
    is_spell: ClassVar[bool] = True

    lasts: Annotated[int | None, Time("Lasts", low=1, hint="Blank: until it is stopped")] = None
    place: Place = ()  # set once it is `linked`

    def validate(self) -> None:
        super().validate()
        if self.repeat and not self.lasts:
            raise InputError('A "start" can repeat only with "lasts".', "repeat")

    def happen(self, body: Body, table: Table) -> Body:
        if self.what == "marching" and not body.hp:
            table.note("hardship.unconscious")
            return body
        stop = Stop(what=self.what, at=self.lasts or 0, ends_spell=True)
        ends = [end for end in body.each(Scheduled) if replace(end.event, at=stop.at) == stop]
        if not _running(body, self.what):
            body = Hardship(what=self.what).start(body, table)
            wait, dc = first_turn(self.what, table.character, table.rules), numbers_of(self.what, table.rules).dc
            table.note("hardship.spells", body, cause=self.cause, wait=wait, dc=dc)
        elif self.lasts and all(end.first >= table.now + self.lasts for end in ends):
            return body  # the spell that is running outlasts this one
        for end in ends:
            body = body.without(end)
        return end_spell(body, table, stop, self.place) if self.lasts else body


class Stop(HardshipEvent):
    do: ClassVar[str] = "stop"

    ends_spell: Annotated[bool, hidden(Flag("It is the end of a spell"))] = False

    def unplayed(self) -> Self:
        return replace(super().unplayed(), ends_spell=False)

    def happen(self, body: Body, table: Table) -> Body:
        if not (hardship := _running(body, self.what)):
            return body
        body, lack = body.without(hardship), KINDS[self.what].lack
        table.note("hardship.spells.ends", body, cause=self.cause)
        if (
            not lack
            or not (held := getattr(body, lack))
            or any(KINDS[it.what].lack == lack for it in body.each(Hardship))
        ):
            return body
        body = replace(
            body, **{lack: 0}, exhaustion=max(0, body.exhaustion - held) if lack == "air" else body.exhaustion
        )
        table.note("hardship.relief", body, air=lack == "air", held=held)
        return body
