"""The audit of Immortal Legacy."""

from collections.abc import Iterator
from itertools import pairwise

from hazards_core.engine.chance import TINY
from hazards_core.engine.values import replace
from hazards_core.schema.fields import count, signed
from hazards_core.schema.finding import BACKWARDS, CLIFF, FOREGONE, LOOPHOLE, PROSE, SPIRAL, STEEP, Finding
from hazards_core.schema.rulebook import Overlay
from hazards_core.timeline.outcome import CharacterOdds

from .book import BOOK
from .character import LARGEST, SMALLEST, Character
from .checks import chance_to_pass
from .event import Event
from .hazards.drain_records import DRAINS
from .hazards.drains import RELIEFS, Relieve, Start, rule_of
from .hazards.falling import Fall, impact
from .ordeal import Ordeal
from .quantities import DAY, LONGEST, duration, during, each

# The chapter's own claims, as we read them: "the better part of a month" without food, and not a week without water.
FOOD_CLAIM, WATER_CLAIM = 15 * DAY, 7 * DAY
HARDIEST = Character(name="The hardiest human", endurance=10, stamina=10)  # the wiki's human limits

CHECKS = 100  # how many of a drain's checks to look over for foregone ones
CYCLES = 20  # and how many reliefs
HEIGHTS = range(0, 301, 5)


class LegacyAudit:
    def __init__(self, character: Character, house_rules: Overlay) -> None:
        self.character, self.house_rules = character, house_rules
        self.rules = BOOK.under(house_rules)
        character.validate_under(self.rules)

    def findings(self) -> list[Finding]:
        parts = (self.prose, self.falls, self.sizes, self.foregone, self.loopholes, self.spirals)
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

    @staticmethod
    def page(what: str) -> str:
        return BOOK.rules[rule_of(what)].page

    def prose(self) -> Iterator[Finding]:
        for who in dict.fromkeys((self.character, HARDIEST)):
            named = f"{who.name or 'Your character'} (Stamina {signed(who.modifier('stamina'))})"
            famine = self.drain("starving", who)
            death = self.odds(famine).time_of_death()
            lasts = during(death) if death is not None else f"at no point in {duration(famine.until)}"
            text = f"The book allows most of a month without food. {named} is more likely dead than not {lasts}."
            yield Finding(PROSE, text, death is not None and death < FOOD_CLAIM, "hunger", famine, f"food: {who.name}")
            drought = replace(self.drain("dehydrated", who), until=WATER_CLAIM)
            alive = drought.odds().dead.opposite
            text = f"The book says that nobody lasts a week without water. {named} does so with a chance of {alive}."
            yield Finding(PROSE, text, alive > 0.05, "hunger", drought, f"water: {who.name}")

    def falls(self) -> Iterator[Finding]:
        falls = {height: self.ordeal(0, Fall(height=height)) for height in HEIGHTS}
        deaths = {height: fall.odds().dead for height, fall in falls.items()}
        low, high = max(pairwise(HEIGHTS), key=lambda pair: deaths[pair[1]] - deaths[pair[0]])
        if (jump := deaths[high] - deaths[low]) > TINY:
            text = (
                f"A fall's steepest step is from {low} ft to {high} ft: the chance of death goes from {deaths[low]} to"
                f" {deaths[high]}."
            )
            yield Finding(CLIFF, text, jump >= STEEP, "falling", falls[high], "fall")
        for low, high in pairwise(HEIGHTS):
            if deaths[high] < deaths[low] - TINY:
                text = f"A fall of {high} ft kills less often ({deaths[high]}) than one of {low} ft ({deaths[low]})."
                yield Finding(BACKWARDS, text, True, "falling", falls[high], "fall")
                break

    def sizes(self) -> Iterator[Finding]:
        odd = []
        for size in range(SMALLEST, LARGEST + 1):
            damage = {height: impact(height, size, False, self.rules.fall) for height in HEIGHTS}
            odd += [(size, low, high, damage) for low, high in pairwise(HEIGHTS) if damage[high] < damage[low]][:1]
        if not odd:
            text = f"At every Size, a longer drop deals at least as much damage, up to {HEIGHTS[-1]} ft."
            yield Finding(BACKWARDS, text, False, "falling", self.ordeal(0, Fall(height=HEIGHTS[-1])), "sizes")
            return
        size, low, high, damage = odd[0]
        text = (
            f"At Size {signed(size)}, a drop of {high} ft deals {damage[high]} damage, but {low} ft deals"
            f" {damage[low]}."
        )
        text += f" The like happens at {count(len(odd) - 1, 'other Size')}." if len(odd) > 1 else ""
        fall = Fall(height=high, gymnastics_total=0, guard_total=0)
        yield Finding(BACKWARDS, text, True, "falling", self.ordeal(0, fall, who=Character(size=size)), "sizes")

    def foregone(self) -> Iterator[Finding]:
        bonus = self.character.modifier("stamina")
        for what, cause in DRAINS.items():
            numbers = getattr(self.rules, what)
            chances = [chance_to_pass(self.rules, bonus, numbers.dl + numbers.step * made) for made in range(CHECKS)]
            free = sum(chance.certain for chance in chances)
            if not chances[0].possible:
                text = (
                    f"Stamina {signed(bonus)} can never pass a check against {cause}, not even the first (DL"
                    f" {numbers.dl})."
                )
            elif free:
                text = f"Stamina {signed(bonus)} can never fail the first {count(free, 'check')} against {cause}."
            else:
                continue
            yield Finding(
                FOREGONE, text, True, self.page(what), self.drain(what), f"{what}: {'pass' if free else 'fail'}"
            )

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
            if safe:
                text = (
                    f"{relief} once every {each(safe[0])}, and {DRAINS[what]} never leaves a mark, however the dice"
                    " fall."
                )
                yield Finding(LOOPHOLE, text, True, self.page(what), safe[1], what)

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
            text = (
                f"After {duration(ordeal.until)} of {name} the chance of death is {dead}. With no penalty from the"
                f" track it would be {flat}."
            )
            aside = f" By the book it is {replace(ordeal, house_rules=()).odds().dead}." if self.house_rules else ""
            yield Finding(SPIRAL, text + aside, dead - flat >= STEEP, self.page(what), ordeal, what, aside)
            (_, before), (time, after) = max(
                pairwise(zip(odds.history.times, odds.history.curve(lambda body: body.dead), strict=True)),
                key=lambda pair: pair[1][1] - pair[0][1],
            )
            if after - before >= STEEP:
                end = min(time + rest, whole.until)
                low, high = (f"{odds.statuses(at)['dead']} after {duration(at)}" for at in (time - 1, end))
                text = f"One check against {name} takes the chance of death from {low} to {high}."
                yield Finding(CLIFF, text, True, self.page(what), replace(ordeal, until=end), what)
