"""A night's sleep."""

from typing import Annotated, ClassVar

from hazards_core.engine.clock import FOREVER, Agenda, Moment
from hazards_core.engine.values import replace
from hazards_core.schema.fields import Flag
from hazards_core.timeline.check import bonus_field
from hazards_core.timeline.state import Due

from ..body import EXPIRY, Body, Process, Running, Table
from ..character import Character
from ..checks import Attempt, attempt, points_above
from ..event import Event
from ..track import heal, release
from .bleeding import healer
from .drains import Drain, resists, running, stop

CARE, KIT = bonus_field("Carer's Healing modifier", "Blank: nobody sits up"), Flag("With a healer's kit")


def nightly_hp(character: Character) -> int:
    return character.endurance + character.vitality


def sleep_off_marks(body: Body, table: Table) -> Body:
    """Release lingering marks, those from illness first."""
    lingering = sorted((mark for mark in body.marks if mark.lingering), key=lambda mark: not mark.illness)
    nightly = table.rules.recovery.marks_per_night
    if table.rules.rulings.sleep == "one-per-cause":
        for mark in set(lingering):
            body = release(body, mark, nightly)
        return body
    for mark in lingering[:nightly]:
        body = release(body, mark)
    return body


class Rested(Running, Process):
    """A night has counted. This falls due when another can."""

    do: ClassVar[str] = "rested"
    kept_in: ClassVar[str] = "nights"
    idle: ClassVar[bool] = True

    left: Annotated[int, Due("Another night counts in")]
    first: int = 0
    order: tuple[int, ...] = (EXPIRY, -FOREVER)

    def on_exertion(self, body: Body, table: Table, cause: str) -> Body:
        return body

    @property
    def decisive(self) -> bool:
        return False

    def start(self, body: Body, table: Table) -> Body:
        return body.running(replace(self, first=table.now + self.left))

    def run(self, body: Body, table: Table) -> Body:
        return body.without(self)


def night_counts(body: Body) -> bool:
    """Whether a night that ended now would count."""
    return not body.each(Rested)


def wake(body: Body, table: Table, night: "Sleep | Night") -> Body:
    """A night ends."""
    if (awake := running(body, "awake")) and resists(awake, table):
        return body
    for drain in body.each(Drain) if body.is_tiring else ():
        _, began, _ = drain.order
        if drain.is_exertion and (table.rules.rulings.night_ends == "all" or drain.was_carried or began < table.now):
            body = body.without(drain)
    gap = table.rules.recovery.night_gap
    for rested in body.each(Rested):
        due = Agenda((), FOREVER, Moment(table.now, order=rested.order)).turn_of(rested) or table.now
        table.note("sleep.gap", body, since=max(0, table.now + gap - due))
        return body
    before = body
    body = heal(replace(body, tiring=0), table, nightly_hp(table.character))
    if isinstance(night, Sleep) and 0 < gap <= (night.repeat or 0):
        # One timer serves for every night of a run. With no need for the clock, the odds learn this step only once.
        body = body.running(Rested(left=gap, first=night.at + gap, every=night.repeat or 0))
    elif gap:
        body = Rested(left=gap).start(body, table)
    if before.tiring or body.hp > before.hp or not body.marks:
        table.note("sleep.night", body, stages=before.tiring, hp=body.hp - before.hp)
    if body.marks:
        body = sleep_off_marks(body, table)
        table.note("sleep.marks", body, freed=len(before.marks) - len(body.marks))
    missing = table.character.full_hp(table.rules) - body.hp
    if night.care is None or not missing:
        return body
    bonus, dl = healer(body, table, "healing", night.care, night.kit), table.rules.recovery.care_dl
    body, extra = attempt(body, table, Attempt("sleep.care", "healing", bonus, dl), points_above, missing)
    body = heal(body, table, extra)
    table.note("sleep.care", body, hp=extra)
    return body


class Night(Running, Process):
    """A night that is under way. It falls due in the morning, before that instant's events."""

    do: ClassVar[str] = "night"
    kept_in: ClassVar[str] = "nights"

    left: Annotated[int, Due("Morning comes in")]
    care: Annotated[int | None, CARE] = None
    kit: Annotated[bool, KIT] = False
    first: int = 0

    def start(self, body: Body, table: Table) -> Body:
        return body.running(replace(self, first=table.now + self.left, order=(EXPIRY, FOREVER)))

    def run(self, body: Body, table: Table) -> Body:
        return wake(body.without(self), table, self)

    def on_exertion(self, body: Body, table: Table, cause: str) -> Body:
        return self.give_up(body, table, cause)

    def give_up(self, body: Body, table: Table, cause: str = "") -> Body:
        body = body.without(self)
        table.note("sleep.lying.given_up", body, cause=cause)
        return body


def night_of(body: Body) -> Night | None:
    return next(iter(body.each(Night)), None)


class Nursed(Event):
    care: Annotated[int | None, CARE] = None
    kit: Annotated[bool, KIT] = False


class Sleep(Nursed):
    """The end of a night, with no thought for how it began."""

    do: ClassVar[str] = "sleep"

    def happen(self, body: Body, table: Table) -> Body:
        return wake(body, table, self)


class BeginNight(Nursed):
    do: ClassVar[str] = "lie-down"

    def happen(self, body: Body, table: Table) -> Body:
        for drain in body.each(Drain):
            body = stop(body, table, drain.what) if drain.is_exertion else body
        if night := night_of(body):
            table.note("sleep.lying.again", left=night.first - table.now)
            return body if self.care is None else body.changing(night, care=self.care, kit=self.kit)
        body = Night.of(self, left=table.rules.recovery.night).start(body, table)
        table.note("sleep.lying", body, left=table.rules.recovery.night)
        return body


class GetUp(Event):
    do: ClassVar[str] = "get-up"

    def happen(self, body: Body, table: Table) -> Body:
        night = night_of(body)
        return night.give_up(body, table) if night else body
