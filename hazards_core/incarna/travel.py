"""The steps of a survival challenge: the guide's checks, each day's trials, meals and rests.

The guide's checks use the guide's scores as they set out, and nothing of one traveller's state touches another's.
So the same steps give one traveller's exact odds when only that traveller is followed.
"""

from typing import NamedTuple

from hazards_core.engine.dice import Die, M, Meaning
from hazards_core.engine.notation import Dice, plain_die
from hazards_core.engine.table import BaseTable, Question
from hazards_core.engine.values import replace
from hazards_core.schema.fields import count
from hazards_core.schema.names import among, listed, same

from . import wear as body
from .book import Rules
from .checks import BEST, check, rc, succeeds
from .route import ENCOUNTERS, ROAD_LORE, WAY_FINDING, Encounter, Leg, Traveller, Trial
from .steps import Untimed
from .wear import Walker, Wear

PERCENTILE = Die(dice=plain_die(100))


class Company(NamedTuple):
    """Who travels, and how. `followed` are those whose wear the state holds, in the same order."""

    guide: Walker
    teamwork: int
    followed: tuple[Walker, ...]
    on_roads: bool
    hurried: bool
    rations: int | None
    iron_rations: int
    hunting: bool
    care: bool


JourneyTable = BaseTable[Rules, Company]


class Trip(Untimed):
    party: tuple[Wear, ...]
    plan: int = 0  # the plan's RC
    days: int = 0  # to the end of this leg
    length: int = 0  # of this leg

    def worn(self, index: int, wear: Wear) -> "Trip":
        return (
            self
            if wear == self.party[index]
            else replace(self, party=(*self.party[:index], wear, *self.party[index + 1 :]))
        )


def way_finding_level(traveller: Traveller, rules: Rules) -> int:
    levels = [getattr(traveller, skill) for skill in WAY_FINDING]
    return min(filter(None, levels), default=0) - rules.planning.missing_skill * levels.count(0)


def _skill(who: Walker, skill: str | None, table: JourneyTable) -> int:
    led = table.character.teamwork if skill == "survival" and who.place == table.character.guide.place else 0
    return getattr(who.traveller, skill) + led if skill else 0


def _travel_check(
    now: Trip,
    table: JourneyTable,
    who: Walker,
    leg: Leg,
    name: str,
    bonus: int,
    dc: int,
    meaning: Meaning[M],
    rule: str,
    edge: int = 0,
) -> M:
    """A check on the road: the plan, the pace, strange country and exhaustion all count."""
    rules = table.rules
    bonus += rules.planning.bonus if now.plan else 0
    bonus -= rules.travel.fast_penalty if table.character.hurried else 0
    if who.traveller.unfamiliar:
        strange = listed(who.traveller.unfamiliar, leg.country)
        bonus -= rules.travel.unfamiliar * sum(among(name, strange) for name in leg.country)
    return check(
        table, f"{who.name}, {name}" if table.log is not None else "", bonus, dc, meaning, rule, edge + who.edge
    )


def _guide_check(
    now: Trip, table: JourneyTable, leg: Leg, skill: str, why: str, dc: int, meaning: Meaning[M], rule: str
) -> M:
    guide = table.character.guide
    bonus = guide.traveller.wisdom_modifier + _skill(guide, skill, table)
    return _travel_check(now, table, guide, leg, why, bonus, dc, meaning, rule)


def plan(now: Trip, table: JourneyTable) -> Trip:
    guide = table.character.guide
    bonus = guide.traveller.wisdom_modifier + way_finding_level(guide.traveller, table.rules)
    made = check(table, f"{guide.name}, planning", bonus, table.rules.planning.dc, rc, "journey.planning", guide.edge)
    return replace(now, plan=made)


def set_out(leg: Leg, days: range, covered: bool, now: Trip, table: JourneyTable) -> Trip:
    """Settle how long the leg takes, out of `days`, and what the plan takes off its damage."""
    rules, company, guide = table.rules, table.character, table.character.guide
    wisdom, length = guide.traveller.wisdom_modifier, days[0]
    if len(days) > 1 and company.on_roads:
        bonus = wisdom + max(getattr(guide.traveller, skill) for skill in ROAD_LORE)
        saved = _travel_check(
            now, table, guide, leg, "setting the pace", bonus, rules.travel.road_dc, rc, "journey.roads"
        )
        length = max(days[0], days[-1] - saved)
    elif len(days) > 1 and leg.finding is not None:
        bonus = wisdom + way_finding_level(guide.traveller, rules)
        if not _travel_check(now, table, guide, leg, "finding the way", bonus, leg.finding, succeeds, "journey.lost"):
            length = days[-1]
    table.note("journey.days", "This stretch takes {}.", count(length, "day"))
    spared = (now.plan if rules.planning.share == "whole" else -(-now.plan // 2)) if covered else 0
    party = tuple(wear if wear.dead else replace(wear, spared=spared) for wear in now.party)
    return replace(now, party=party, length=length, days=now.days + length)


def _strike(wear: Wear, who: Walker, damage: int | Dice, sort: str, table: JourneyTable) -> Wear:
    rolled = table.amount(damage, "Damage", "journey.damage")
    amount = max(0, rolled - sum([gear.reduces for gear in who.traveller.gear if same(gear.against, sort)]))
    spared = min(amount, wear.spared)
    after = body.harm(replace(wear, spared=wear.spared - spared), amount - spared, sort, who.max_hp)
    if table.log is not None:
        cuts = {"gear": rolled - amount, "the plan": spared}
        less = "".join(f", less {cut} for {reason}" for reason, cut in cuts.items() if cut)
        table.note(
            "journey.damage", "{} takes {} {}{}{}", who.name, rolled, sort, less, ", and dies." if after.dead else "."
        )
    return after


def face_trial(leg: Leg, day: int, trial: Trial, index: int, now: Trip, table: JourneyTable) -> Trip:
    who, wear = table.character.followed[index], now.party[index]
    if day > now.length or wear.dead:
        return now
    traveller = who.traveller
    bonus = getattr(traveller, trial.ability + "_modifier") + _skill(who, trial.skill, table)
    helped = any(gear.advantage for gear in traveller.gear if same(gear.against, trial.type))
    name = f"{trial.roll()} on day {day}" if table.log is not None else ""
    if _travel_check(now, table, who, leg, name, bonus, trial.dc, succeeds, "journey.checks", helped):
        return now
    return now.worn(index, _strike(wear, who, trial.damage, trial.type, table))


def _within(natural: int, total: int, chance: int) -> bool:
    return total <= chance


def meet(leg: Leg, encounter: Encounter, now: Trip, table: JourneyTable) -> Trip:
    table.asking = Question(f"Chance of {encounter.what}")
    met = table.roll(PERCENTILE, _within, 0, encounter.chance)
    table.note(
        "journey.encounters",
        "{}: rolled {} against {}%, so {}.",
        encounter.heading(),
        table.value,
        encounter.chance,
        "it lies ahead" if met else "no sign of it",
    )
    skill = ENCOUNTERS[encounter.what]
    if not met or _guide_check(
        now, table, leg, skill, f"{skill.capitalize()} to avoid it", encounter.dc, succeeds, "journey.encounters"
    ):
        return now
    for index, who in enumerate(table.character.followed):
        if not now.party[index].dead:
            now = now.worn(index, _strike(now.party[index], who, encounter.damage, encounter.what, table))
    return now


def provide(leg: Leg, day: int, now: Trip, table: JourneyTable) -> Trip:
    """The day's food, water, warmth and shelter, or the lack of them."""
    if day > now.length:
        return now
    rules, company = table.rules, table.character
    fed = 0
    if company.hunting:
        caught = _guide_check(now, table, leg, "survival", "hunting", rules.provisions.hunt_dc, rc, "journey.hunting")
        fed = caught * rules.provisions.fed_per_rc
    for index, who in enumerate(table.character.followed):
        if not now.party[index].dead:
            now = now.worn(index, _eat(now.party[index], who, set(leg.lacking), who.place < fed, table))
    return now


def _eat(wear: Wear, who: Walker, lacking: set[str], has_game: bool, table: JourneyTable) -> Wear:
    company, iron_days = table.character, 0
    if has_game:
        lacking.discard("sustenance")
    elif company.rations is not None and "sustenance" not in lacking:
        if wear.meals < company.rations + company.iron_rations:
            wear = replace(wear, meals=wear.meals + 1)
            iron_days = wear.meals - company.rations
        else:
            lacking.add("sustenance")
    wear = body.go_without(wear, lacking, who.max_hp, table.rules)
    if lacking and table.log is not None:
        table.note(
            "journey.needs",
            "{} lacks {}{}",
            who.name,
            " and ".join(sorted(lacking)),
            ", and dies." if wear.dead else ".",
        )
    if wear.dead:
        return wear
    if has_game:
        table.note("journey.hunting", "{} eats fresh game, which clears fatigue.", who.name)
        return replace(wear, fatigue=0)
    if iron_days > who.traveller.constitution_score and wear.tired:
        table.note("journey.iron", "On iron rations, {}'s fatigue turns to malaise.", who.name)
        return body.sicken(wear, who.max_hp)
    return wear


def forage(leg: Leg, day: int, index: int, now: Trip, table: JourneyTable) -> Trip:
    who, wear, numbers = table.character.followed[index], now.party[index], table.rules.provisions
    if day > now.length or not wear.real or not wear.hp(who.max_hp):
        return now
    traveller = who.traveller
    bonus = traveller.wisdom_modifier + _skill(who, "survival", table)
    found = _travel_check(now, table, who, leg, "foraging", bonus, numbers.forage_dc, rc, "journey.foraging")
    if not found:
        return now
    degrees = min(
        BEST, found + sum(level >= numbers.naturalist_level for level in (traveller.botany, traveller.zoology))
    )
    healed = min(wear.real, degrees * numbers.forage_healing)
    table.note("journey.foraging", "What {} finds heals {}.", who.name, healed)
    return now.worn(index, replace(wear, real=wear.real - healed))


def camp(leg: Leg, day: int, now: Trip, table: JourneyTable) -> Trip:
    """The day's Short Rest. A leg's harsh camp is its last."""
    if day > now.length:
        return now
    rules, company = table.rules, table.character
    rested, care = True, body.AVERAGE
    if day == now.length and leg.harsh_camp is not None:
        rested = _guide_check(
            now, table, leg, "survival", "making a harsh camp", leg.harsh_camp, succeeds, "journey.camps"
        )
    if rested and company.care:
        if not _guide_check(now, table, leg, "survival", "level of care", rules.care.dc, succeeds, "journey.care"):
            care = body.BELOW_AVERAGE
        elif company.guide.traveller.survival > rules.care.competent:
            care = body.BETTER
    for index, who in enumerate(company.followed):
        wear = now.party[index]
        if wear.dead:
            continue
        after = body.rest(wear, who.traveller, care, rules) if rested else body.lie_awake(wear, who.max_hp)
        if day == now.length and after.spared:
            after = replace(after, spared=0)
        if table.log is not None and after.hp(who.max_hp) > wear.hp(who.max_hp):
            table.note("journey.rest", "{} rests, and is back to {} HP.", who.name, after.hp(who.max_hp))
        elif table.log is not None and rested and after.real:
            table.note("journey.rest", "{} rests, but with so low a Constitution heals nothing.", who.name)
        now = now.worn(index, after)
    if not rested:
        table.note("journey.camps", "Nobody rests tonight, so nobody heals.")
    return now
