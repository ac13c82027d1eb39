"""A small game with a timeline and no side in the workbook. It shares no score, track, die or round with ours."""

from pathlib import Path
from typing import Annotated, ClassVar

from hazards_core.engine.dice import throw_of
from hazards_core.engine.notation import Dice
from hazards_core.engine.table import Roll
from hazards_core.engine.values import Value, replace
from hazards_core.schema.dice_fields import Amount, read_dice
from hazards_core.schema.fields import Whole
from hazards_core.schema.times import Calendar
from hazards_core.timeline.book import TimelineBook
from hazards_core.timeline.character import BaseCharacter
from hazards_core.timeline.check import BaseCheck
from hazards_core.timeline.event import BaseEvent, events_field
from hazards_core.timeline.game import TimelineGame
from hazards_core.timeline.mechanics import Track
from hazards_core.timeline.points import Points, Use
from hazards_core.timeline.state import CONSCIOUS, DEAD, UNCONSCIOUS, BaseBody, Process


class Harm(Value):
    fatal: int
    panic: int


class FloodNumbers(Value):
    target: int


class Rules(Value):
    harm: Harm
    flood: FloodNumbers


BOOK = TimelineBook("delve", "The Long Delve", Rules, Path(__file__).parent, Calendar(round_seconds=10), "target")
FAILURE, SUCCESS, PARTIAL = range(3)


class Delver(BaseCharacter):
    book: ClassVar = BOOK
    tracks: ClassVar = ("wounds", "stress", "luck")

    grit: Annotated[int, Whole("Grit", -1, 3)] = 0
    wits: Annotated[int, Whole("Wits", -1, 3)] = 0
    wounds: Annotated[int, Whole("Wounds", 0, 10)] = 0
    stress: Annotated[int, Whole("Stress", 0, 10)] = 0
    luck: Annotated[int, Whole("Luck", 0, 3)] = 0


class Body(BaseBody):
    wounds: int
    stress: int
    luck: int


def wound(body, table, wounds, cause):
    body = replace(body, wounds=body.wounds + wounds)
    table.note("harm.wound", body, wounds=body.wounds)
    return replace(body, dead=True, cause=cause, processes=()) if body.wounds >= table.rules.harm.fatal else body


def graded(natural, margin, detail):
    return FAILURE if margin < 0 else PARTIAL if margin < 3 else SUCCESS


class Event(BaseEvent):
    book: ClassVar = BOOK


class Wound(Event):
    do: ClassVar = "wound"
    wounds: Annotated[int | Dice, Amount("Wounds", 1, 10)] = 1

    def happen(self, body, table):
        return wound(body, table, table.amount(self.wounds, "check.dice.damage"), "wounds")


class Fright(Event):
    do: ClassVar = "fright"
    stress: Annotated[int, Whole("Stress", 1, 10)]

    def happen(self, body, table):
        body = replace(body, stress=min(body.stress + self.stress, table.rules.harm.panic))
        table.note("harm.stress", body, stress=body.stress)
        return BOOK.mechanics.settled(body, table)


class Flooding(Process):
    def run(self, body, table):
        body, result = BOOK.mechanics.check(body, table, "grit", table.rules.flood.target)
        return body if result else wound(body, table, 1, "drowning")


class Flood(Event):
    do: ClassVar = "flood"

    def happen(self, body, table):
        table.note("flood.rising")
        minute = BOOK.calendar.minute
        return body.running(Flooding(first=table.now + minute, every=minute, order=body.turn(0, table.now)))


class Escape(Event):
    do: ClassVar = "escape"

    def happen(self, body, table):
        return replace(body, processes=tuple(each for each in body.processes if not isinstance(each, Flooding)))


class Check(BaseCheck):
    book: ClassVar = BOOK
    branches: ClassVar = ("on_failure", "on_success", "on_partial")
    on_partial: Annotated[tuple | None, events_field("On a partial success", 12)] = None


class Delve(TimelineGame):
    book, body, skills, usual_target = BOOK, Body, ("grit", "wits"), 7
    events: ClassVar = {Wound: "A wound", Fright: "A fright", Flood: "A flood", Escape: "Climb out"}
    samples: ClassVar = {"miner": Delver(name="Miner", grit=1), "guide": Delver(name="Guide", grit=2, wits=2, luck=1)}
    tracks: ClassVar = {"stress": Track("Stress"), "wounds": Track("Wounds")}
    points = Points("Luck", "luck", {"again": Use()}, "luck.spend")

    def die(self, rules):
        return throw_of(read_dice("2d6"))

    def status(self, body, rules):
        return DEAD if body.dead else UNCONSCIOUS if body.stress >= rules.harm.panic else CONSCIOUS

    def check(self, body, table, skill, target, bonus=0):
        about, modifier = {"skill": skill, "called": self.target}, table.character.modifier(skill) + bonus
        roll = Roll(self.die(table.rules), graded, modifier, target, None, "check.roll", "check.roll", about)
        return self.roll(body, table, roll)
