"""The steps of a survival challenge: the guide's checks, each day's trials, meals and rests.

The guide's checks use the guide's scores as they set out, and one traveller touches another only by setting the pace.
So the same steps give one traveller's exact odds when only they are followed, with anyone slower who might die.
"""

from typing import NamedTuple

from hazards_core.engine.dice import M, Meaning, throw_of
from hazards_core.engine.notation import Dice
from hazards_core.engine.table import BaseTable, Roll
from hazards_core.engine.values import replace
from hazards_core.schema.names import among, listed, same

from ..book import Rules
from . import wear as body
from .checks import BEST, Attempt, check, rc, succeeds
from .route import ENCOUNTERS, ROAD_LORE, WAY_FINDING, Encounter, Leg, Traveller, Trial
from .steps import Untimed
from .wear import Walker, Wear

PERCENTILE = throw_of(100)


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


class Pace(NamedTuple):
    """The days that a leg can take while the followed traveller at `of` lives, or with None in any case."""

    of: int | None
    days: range


class Trip(Untimed):
    party: tuple[Wear, ...]
    plan: int = 0  # the plan's RC
    days: int = 0  # to the end of this leg
    day: int = 0  # of this leg
    length: int = 0  # of this leg
    pace: int = 0  # which of this leg's paces is kept
    walking: bool = False  # not once the leg's last day is over
    fed: int = 0  # by today's hunt
    care: int | None = None  # of tonight's camp, if it gives any rest

    def worn(self, index: int, wear: Wear) -> "Trip":
        return replace(self, party=(*self.party[:index], wear, *self.party[index + 1 :]))


def way_finding_level(traveller: Traveller, rules: Rules) -> int:
    levels = [getattr(traveller, skill) for skill in WAY_FINDING]
    return min(filter(None, levels), default=0) - rules.planning.missing_skill * levels.count(0)


def _skill(who: Walker, skill: str | None, table: JourneyTable) -> int:
    led = table.character.teamwork if skill == "survival" and who.place == table.character.guide.place else 0
    return getattr(who.traveller, skill) + led if skill else 0


def _on_the_road(now: Trip, table: JourneyTable, who: Walker, leg: Leg, attempt: Attempt) -> Attempt:
    """The plan, the pace, strange country and exhaustion count in every check on the road."""
    rules, modifier = table.rules, attempt.modifier
    if now.plan:
        modifier += rules.planning.bonus
    if table.character.hurried:
        modifier -= rules.travel.fast_penalty
    if who.traveller.unfamiliar:
        strange = listed(who.traveller.unfamiliar, leg.country)
        modifier -= rules.travel.unfamiliar * sum(among(name, strange) for name in leg.country)
    return Attempt(attempt.rule, modifier, attempt.dc, attempt.edge + who.edge)


def _guide_check(
    now: Trip, table: JourneyTable, leg: Leg, rule: str, dc: int, meaning: Meaning[M], skill: str = "survival"
) -> M:
    guide = table.character.guide
    attempt = Attempt(rule, guide.traveller.wisdom_modifier + _skill(guide, skill, table), dc)
    return check(table, _on_the_road(now, table, guide, leg, attempt), meaning, guide.name, skill=skill)


def plan(now: Trip, table: JourneyTable) -> Trip:
    guide = table.character.guide
    bonus = guide.traveller.wisdom_modifier + way_finding_level(guide.traveller, table.rules)
    attempt = Attempt("journey.planning", bonus, table.rules.planning.dc, guide.edge)
    return replace(now, plan=check(table, attempt, rc, guide.name))


def set_out(leg: Leg, paces: tuple[Pace, ...], covered: bool, now: Trip, table: JourneyTable) -> Trip:
    """Settle how long the leg takes, at the first of `paces` that holds, and what the plan takes off its damage."""
    rules, company, guide = table.rules, table.character, table.character.guide
    pace = next(at for at, each in enumerate(paces) if each.of is None or not now.party[each.of].dead)
    days = paces[pace].days
    wisdom, length = guide.traveller.wisdom_modifier, days[0]
    if len(days) > 1 and company.on_roads:
        bonus = wisdom + max(getattr(guide.traveller, skill) for skill in ROAD_LORE)
        brisk = Attempt("journey.roads", bonus, rules.travel.road_dc)
        saved = check(table, _on_the_road(now, table, guide, leg, brisk), rc, guide.name)
        length = max(days[0], days[-1] - saved)
    elif len(days) > 1 and leg.finding is not None:
        bonus = wisdom + way_finding_level(guide.traveller, rules)
        finding = Attempt("journey.lost", bonus, leg.finding)
        if not check(table, _on_the_road(now, table, guide, leg, finding), succeeds, guide.name):
            length = days[-1]
    table.note("journey.days", days=length)
    spared = (now.plan if rules.planning.share == "whole" else -(-now.plan // 2)) if covered else 0
    party = tuple(wear if wear.dead else replace(wear, spared=spared) for wear in now.party)
    return replace(now, party=party, day=1, length=length, pace=pace, walking=length > 0)


def count_days(now: Trip, table: JourneyTable) -> Trip:
    return replace(now, days=now.days + now.length)


def _strike(now: Trip, index: int, damage: int | Dice, sort: str, table: JourneyTable) -> Trip:
    who, wear = table.character.followed[index], now.party[index]
    rolled = table.amount(damage, "journey.damage", who=who.name)
    amount = max(0, rolled - sum([gear.reduces for gear in who.traveller.gear if same(gear.against, sort)]))
    spared = min(amount, wear.spared)
    after = body.harm(replace(wear, spared=wear.spared - spared), amount - spared, sort, who.max_hp)
    now = now.worn(index, after)
    table.note(
        "journey.damage.takes",
        now,
        who=who.name,
        damage=rolled,
        sort=sort,
        gear=rolled - amount,
        plan=spared,
        dies=after.dead,
    )
    return now


def face_trial(leg: Leg, trial: Trial, pace: int | None, index: int, now: Trip, table: JourneyTable) -> Trip:
    """With a `pace`, the check falls today only at that one."""
    who, wear = table.character.followed[index], now.party[index]
    if not now.walking or wear.dead or (pace is not None and pace != now.pace):
        return now
    traveller = who.traveller
    bonus = getattr(traveller, trial.ability + "_modifier") + _skill(who, trial.skill, table)
    helped = any(gear.advantage for gear in traveller.gear if same(gear.against, trial.type))
    attempt = _on_the_road(now, table, who, leg, Attempt("journey.checks", bonus, trial.dc, 1 if helped else 0))
    if check(table, attempt, succeeds, who.name, trial=trial, trip=now):
        return now
    return _strike(now, index, trial.damage, trial.type, table)


def _within(natural: int, total: int, chance: int) -> bool:
    return total <= chance


def meet(leg: Leg, encounter: Encounter, now: Trip, table: JourneyTable) -> Trip:
    key, about = "journey.encounters.chance", {"encounter": encounter}
    met = table.roll(Roll(PERCENTILE, _within, 0, None, encounter.chance, key, key, about))
    skill = ENCOUNTERS[encounter.what]
    if not met or _guide_check(now, table, leg, "journey.encounters", encounter.dc, succeeds, skill):
        return now
    for index in range(len(table.character.followed)):
        if not now.party[index].dead:
            now = _strike(now, index, encounter.damage, encounter.what, table)
    return now


def hunt(leg: Leg, now: Trip, table: JourneyTable) -> Trip:
    if not now.walking:
        return now
    numbers = table.rules.provisions
    return replace(now, fed=_guide_check(now, table, leg, "journey.hunting", numbers.hunt_dc, rc) * numbers.fed_per_rc)


def provide(lacking: tuple[str, ...], now: Trip, table: JourneyTable) -> Trip:
    """The day's food, water, warmth and shelter, or the lack of them."""
    if not now.walking:
        return now
    for index, who in enumerate(table.character.followed):
        if not now.party[index].dead:
            now = _eat(now, index, set(lacking), who.place < now.fed, table)
    return replace(now, fed=0)


def _eat(now: Trip, index: int, lacking: set[str], has_game: bool, table: JourneyTable) -> Trip:
    company, iron_days = table.character, 0
    who, wear = company.followed[index], now.party[index]
    if has_game:
        lacking.discard("sustenance")
    elif company.rations is not None and "sustenance" not in lacking:
        if wear.meals < company.rations + company.iron_rations:
            wear = replace(wear, meals=wear.meals + 1)
            iron_days = wear.meals - company.rations
        else:
            lacking.add("sustenance")
    wear = body.go_without(wear, lacking, who.max_hp, table.rules)
    now = now.worn(index, wear)
    if lacking:
        table.note("journey.needs", now, who=who.name, needs=sorted(lacking), dies=wear.dead)
    if wear.dead:
        return now
    if has_game:
        now = now.worn(index, replace(wear, fatigue=0))
        table.note("journey.hunting", now, who=who.name)
    elif iron_days > who.traveller.constitution_score and wear.tired:
        now = now.worn(index, body.sicken(wear, who.max_hp))
        table.note("journey.iron", now, who=who.name)
    return now


def forage(leg: Leg, index: int, now: Trip, table: JourneyTable) -> Trip:
    who, wear, numbers = table.character.followed[index], now.party[index], table.rules.provisions
    if not now.walking or not wear.real or not wear.hp(who.max_hp):
        return now
    traveller = who.traveller
    bonus = traveller.wisdom_modifier + _skill(who, "survival", table)
    attempt = _on_the_road(now, table, who, leg, Attempt("journey.foraging", bonus, numbers.forage_dc))
    found = check(table, attempt, rc, who.name)
    if not found:
        return now
    degrees = min(
        BEST, found + sum(level >= numbers.naturalist_level for level in (traveller.botany, traveller.zoology))
    )
    healed = min(wear.real, degrees * numbers.forage_healing)
    table.note("journey.foraging", who=who.name, hp=healed)
    return now.worn(index, replace(wear, real=wear.real - healed))


def make_camp(leg: Leg, now: Trip, table: JourneyTable) -> Trip:
    """Whether the day's Short Rest can be had, and with what care. A leg's harsh camp is its last."""
    if not now.walking:
        return now
    rules, company = table.rules, table.character
    harsh = leg.harsh_camp
    if (
        harsh is not None
        and now.day == now.length
        and not _guide_check(now, table, leg, "journey.camps", harsh, succeeds)
    ):
        return now
    if not company.care:
        return replace(now, care=body.AVERAGE)
    if not _guide_check(now, table, leg, "journey.care", rules.care.dc, succeeds):
        return replace(now, care=body.BELOW_AVERAGE)
    return replace(now, care=body.BETTER if company.guide.traveller.survival > rules.care.competent else body.AVERAGE)


def sleep(now: Trip, table: JourneyTable) -> Trip:
    if not now.walking:
        return now
    care = now.care
    for index, who in enumerate(table.character.followed):
        wear = now.party[index]
        if wear.dead:
            continue
        after = body.lie_awake(wear, who.max_hp) if care is None else body.rest(wear, who.traveller, care, table.rules)
        now = now.worn(index, after)
        if after.hp(who.max_hp) > wear.hp(who.max_hp):
            table.note("journey.rest", now, who=who.name, hp=after.hp(who.max_hp))
        elif care is not None and after.real:
            table.note("journey.rest.nothing", now, who=who.name)
    if care is None:
        table.note("journey.camps")
    return replace(now, care=None)


def dawn(now: Trip, table: JourneyTable) -> Trip:
    """The next day of the leg, or its end, with which the plan's help ends too."""
    if now.day < now.length:
        return replace(now, day=now.day + 1)
    party = tuple(replace(wear, spared=0) for wear in now.party)
    return replace(now, party=party, day=0, length=0, pace=0, walking=False)
