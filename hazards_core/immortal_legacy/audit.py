"""What the audit asks of Immortal Legacy alone: Sizes, recovery, reliefs and the track. The thresholds are ours."""

from collections.abc import Iterator
from itertools import pairwise
from math import inf

from hazards_core.engine.values import replace
from hazards_core.schema.fields import count, signed
from hazards_core.schema.finding import (
    BACKWARDS,
    FAR,
    LOOPHOLE,
    PACE,
    SPIRAL,
    STEEP,
    Finding,
    far_from_book,
    times_apart,
)
from hazards_core.schema.rulebook import Overlay
from hazards_core.timeline.choose import Taken
from hazards_core.timeline.outcome import CharacterOdds

from .book import BOOK
from .character import LARGEST, SMALLEST, Character
from .event import Event
from .hazards.blows import TakeMark
from .hazards.drain_records import DRAINS
from .hazards.drains import RELIEFS, Relieve, Start, Stop
from .hazards.falling import Fall, impact
from .hazards.sleep import Sleep
from .matchups import FINE_HEIGHTS as HEIGHTS
from .matchups import page_of
from .ordeal import Ordeal
from .quantities import DAY, HOUR, LONGEST, duration, each

CYCLES = 20  # how many reliefs to follow
NIGHTS = 60  # and how many nights' sleep
# For each want: how long to last, how often the choice comes, and what its reliefs are called.
RATIONING = {"starving": (30 * DAY, 2 * DAY, "meals"), "dehydrated": (7 * DAY, 12 * HOUR, "drinks")}
SAFE = 0.95  # a chance of living that is good enough
SLIGHT = 0.01  # a spiral that adds less is none
MOST_CHECKS = 60  # in a best play that is quick enough to find


class LegacyAudit:
    def __init__(self, character: Character, house_rules: Overlay) -> None:
        self.character, self.house_rules = character, house_rules
        self.rules = BOOK.under(house_rules)

    def findings(self) -> list[Finding]:
        parts = (self.recovery, self.sizes, self.loopholes, self.rationing, self.spirals)
        return [finding for part in parts for finding in part()]

    def ordeal(self, until: int, *events: Event, who: Character | None = None) -> Ordeal:
        return Ordeal(
            until=min(until, LONGEST), character=who or self.character, events=events, house_rules=self.house_rules
        )

    def drain(self, what: str, who: Character | None = None) -> Ordeal:
        """The drain, up to the end of the interval after which nothing changes."""
        endless = self.ordeal(0, Start(what=what), who=who)
        over = replace(endless, runs_on=True).odds().until
        return replace(endless, until=min(LONGEST, max(0, over - 1) + getattr(self.rules, what).interval))

    @staticmethod
    def odds(ordeal: Ordeal) -> CharacterOdds:
        return ordeal.odds().members[0]

    def recovery(self) -> Iterator[Finding]:
        """How many nights it takes to sleep off all the Death Marks that someone can bear."""

        def nights(house_rules: Overlay) -> tuple[float, Ordeal]:
            most = BOOK.under(house_rules).knockout.fatal_marks - 1
            marks = (TakeMark(marks=most), Stop(what="strain")) if most else ()
            events = (*marks, Sleep(at=DAY, repeat=DAY))
            ordeal = Ordeal(
                until=NIGHTS * DAY, character=self.character.unhurt(), events=events, house_rules=house_rules
            )
            odds = self.odds(ordeal)
            clear = (day for day in range(NIGHTS + 1) if not any(body.marks for body in odds.history.at(day * DAY)))
            days = next(clear, inf)
            return days, replace(ordeal, until=int(min(days, NIGHTS)) * DAY)

        (now, ordeal), (usual, _) = nights(self.house_rules), nights(())
        taken = count(int(now), "night") if now < inf else f"over {NIGHTS} nights"
        text, apart = f"Recovery: from the brink of death, the Death Marks take {taken} to go.", times_apart(now, usual)
        if apart >= FAR:
            text += far_from_book(now > usual, count(int(usual), "night"))
        yield Finding(PACE, text, apart >= FAR, "ordeal", ordeal, "Recovery", severity=apart)

    def sizes(self) -> Iterator[Finding]:
        odd = []
        for size in range(SMALLEST, LARGEST + 1):
            damage = {height: impact(height, size, False, self.rules.fall) for height in HEIGHTS}
            odd += [(size, low, high, damage) for low, high in pairwise(HEIGHTS) if damage[high] < damage[low]][:1]
        if not odd:
            return
        size, low, high, damage = odd[0]
        text = (
            f"At Size {signed(size)}, a drop of {high} ft deals {damage[high]} damage, but {low} ft deals"
            f" {damage[low]}."
        )
        text += f" The like happens at {count(len(odd) - 1, 'other Size')}." if len(odd) > 1 else ""
        fall = Fall(height=high, gymnastics_total=0, guard_total=0)
        ordeal = self.ordeal(0, fall, who=Character(size=size))
        yield Finding(BACKWARDS, text, True, "falling", ordeal, "sizes", severity=len(odd))

    def loopholes(self) -> Iterator[Finding]:
        """For each lethal drain, the longest wait between reliefs that can never leave a mark."""
        for what, relief in RELIEFS.items():
            numbers = getattr(self.rules, what)
            if what == "suffocating" or not numbers.lethal:
                continue
            safe = None
            for checks in range(1, 11):
                wait = numbers.grace + checks * numbers.interval
                if wait * CYCLES > LONGEST:
                    break
                plan = self.ordeal(wait * CYCLES, Start(what=what), Relieve(what=what, at=wait, repeat=wait))
                if self.odds(plan).end.chance(lambda body: body.dead or body.marks).possible:
                    break
                safe = wait, plan
            if safe and safe[1].checks_ahead(1):  # to be relieved before any check is only to follow the rule
                text = (
                    f"{relief} once every {each(safe[0])}, and {DRAINS[what]} never leaves a mark, however the dice"
                    " fall."
                )
                yield Finding(LOOPHOLE, text, True, page_of(what), safe[1], what, severity=safe[0])

    def rationing(self) -> Iterator[Finding]:
        """How few meals or drinks the best play takes. Of equally safe plans, it has the one that uses least."""
        for what, (until, every, called) in RATIONING.items():
            numbers, verb = getattr(self.rules, what), RELIEFS[what]
            if not numbers.lethal or until > MOST_CHECKS * numbers.interval:
                continue
            take = {"name": verb, "most": until // every, "events": [{"do": "relieve", "what": what}]}
            ordeal = self.ordeal(until, Start(what=what), who=replace(self.character, spend_fate="never")).then(
                "choose", at=duration(every), repeat=duration(every), options=[take, {"name": "Wait"}]
            )
            odds = self.odds(ordeal)
            if odds.history.is_simple or odds.lives < SAFE:
                continue
            taken = odds.alive.mean(lambda body: sum(each.count for each in body.each(Taken)))
            if taken < (until - 1) // max(numbers.grace, 1):  # with so many, the rule itself keeps every check away
                text = (
                    f"Choosing every {each(every)} whether to {verb.lower()}, and with no Fate, the best play gets"
                    f" through {duration(until)} on {round(taken, 1):g} {called} on average. Its chance of living is"
                    f" {odds.lives}."
                )
                yield Finding(LOOPHOLE, text, True, "ordeal", ordeal, f"fewest: {what}", severity=1 / (taken + 1))

    def spirals(self) -> Iterator[Finding]:
        """How much of a drain's danger comes from each failure making the next one likelier."""
        for what in RELIEFS:
            whole = self.drain(what)
            odds = self.odds(whole)
            death = odds.time_of_death()
            if death is None:
                continue
            # A check comes just after its time. As a variant's table does, quote the end of its interval.
            rest = getattr(self.rules, what).interval - 1
            ordeal = replace(whole, until=min(death + rest, whole.until))
            flat = ordeal.change({"knockout.penalty_per_stage": 0}).odds().dead
            dead, name = odds.statuses(ordeal.until)["dead"], DRAINS[what]
            if dead - flat < SLIGHT:
                continue
            text = (
                f"After {duration(ordeal.until)} of {name} the chance of death is {dead}. With no penalty from the"
                f" track it would be {flat}."
            )
            aside = f" By the book it is {replace(ordeal, house_rules=()).odds().dead}." if self.house_rules else ""
            yield Finding(SPIRAL, text + aside, dead - flat >= STEEP, page_of(what), ordeal, what, aside, dead - flat)
