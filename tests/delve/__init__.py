"""A small game with a timeline and no side in the workbook. It shares no score, track, die or round with ours."""

from typing import ClassVar

from hazards_core.kit import (
    CONSCIOUS,
    DEAD,
    UNCONSCIOUS,
    Amount,
    Annotated,
    Book,
    Character,
    Event,
    Game,
    Points,
    Process,
    Use,
    Whole,
    check,
    number,
    replace,
    rule,
)

BOOK = Book(
    "delve",
    "The Long Delve",
    dice="2d6",
    partial=3,
    round_seconds=10,
    numbers={
        "harm.fatal": number(3, "Wounds that kill", 1, 10),
        "harm.panic": number(4, "Stress that knocks out", 1, 10),
        "flood.target": number(7, "Target to keep your head up", 2, 20),
    },
    rules={
        "harm.wound": rule("Wounds", "Someone with {harm.fatal} wounds is dead.", "That makes {wounds:count wound}."),
        "harm.stress": rule(
            "Stress", "At {harm.panic} stress you freeze, and can do nothing.", "Stress is at {stress}."
        ),
        "flood.rising": rule(
            "A flood", "Each minute in a flood, roll Grit against {flood.target}, or take a wound.", "The water rises."
        ),
        "luck.spend": rule("Luck", "A point of Luck buys a second roll."),
    },
    words={
        "Flooding": {"tag": "in a flood"},
        "Wound": {"does": "take {wounds} wounds", "blanks": "take [wounds] wound(s)"},
    },
)


class Delver(Character):
    book = BOOK
    tracks = ("stress", "wounds", "luck")

    grit: Annotated[int, Whole("Grit", -1, 3)] = 0
    wits: Annotated[int, Whole("Wits", -1, 3)] = 0
    wounds: Annotated[int, Whole("Wounds", 0, 10)] = 0
    stress: Annotated[int, Whole("Stress", 0, 10)] = 0
    luck: Annotated[int, Whole("Luck", 0, 3)] = 0


def wound(body, table, wounds, cause):
    body = replace(body, wounds=body.wounds + wounds)
    table.note("harm.wound", body, wounds=body.wounds)
    return body.killed(cause) if body.wounds >= table.rules.harm.fatal else body


class Wound(Event):
    book, do = BOOK, "wound"
    wounds: Annotated[int, Amount("Wounds", 1, 10)] = 1

    def happen(self, body, table):
        return wound(body, table, table.amount(self.wounds, "check.dice.damage"), "wounds")


class Fright(Event):
    book, do = BOOK, "fright"
    stress: Annotated[int, Whole("Stress", 1, 10)]

    def happen(self, body, table):
        body = replace(body, stress=min(body.stress + self.stress, table.rules.harm.panic))
        table.note("harm.stress", body, stress=body.stress)
        return body


class Flooding(Process):
    def run(self, body, table):
        body, result = check(body, table, "grit", table.rules.flood.target)
        return body if result else wound(body, table, 1, "drowning")


class Flood(Event):
    book, do = BOOK, "flood"

    def happen(self, body, table):
        table.note("flood.rising")
        return body.starting(Flooding, table.now, every=BOOK.calendar.minute)


class Escape(Event):
    book, do = BOOK, "escape"

    def happen(self, body, table):
        return body.stopping(Flooding)


class Delve(Game):
    book, usual_target = BOOK, 7
    events: ClassVar = {Wound: "A wound", Fright: "A fright", Flood: "A flood", Escape: "Climb out"}
    samples: ClassVar = {"miner": Delver(name="Miner", grit=1), "guide": Delver(name="Guide", grit=2, wits=2, luck=1)}
    points = Points("Luck", "luck", {"again": Use()}, "luck.spend")

    def status(self, body, rules):
        return DEAD if body.dead else UNCONSCIOUS if body.stress >= rules.harm.panic else CONSCIOUS
