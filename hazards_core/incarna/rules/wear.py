"""What the road does to one traveller: fatigue, real damage and malaise, and their healing."""

from math import inf
from typing import NamedTuple

from hazards_core.engine.values import Substate, replace

from ..book import Rules
from .encumbrance import Burden
from .exhaustion import max_hp_at
from .route import NEEDS, Traveller

NOTHING_LACKED = (0,) * len(NEEDS)
EXPOSURE = (NEEDS.index("warmth"), NEEDS.index("shelter"))
BELOW_AVERAGE, AVERAGE, BETTER = -1, 0, 1
STANDING, CARRIED, DEAD = "standing", "carried", "dead"


class Walker(NamedTuple):
    """A traveller, with what their load does to them. `place` is their place in the whole party."""

    traveller: Traveller
    name: str
    place: int
    condition: str
    exhaustion: int
    speed: int
    max_hp: int
    edge: int  # −1 if exhaustion gives disadvantage on checks

    @property
    def slowing(self) -> float:
        """How many times as long they take as they would unladen and fresh."""
        return self.traveller.speed / self.speed if self.speed else inf


def walker(traveller: Traveller, place: int, rules: Rules) -> Walker:
    burden = Burden(traveller, traveller.items, rules)
    max_hp = max_hp_at(burden.exhaustion, traveller.max_hp, rules)
    edge = -1 if burden.exhaustion >= rules.exhaustion.checks else 0
    name = traveller.name or f"Traveller {place + 1}"
    return Walker(traveller, name, place, burden.condition, burden.exhaustion, burden.speed, max_hp, edge)


class Wear(Substate):
    real: int = 0
    malaise: int = 0
    fatigue: int = 0
    lacked: tuple[int, ...] = NOTHING_LACKED  # fatigue that each unmet need is holding
    meals: int = 0  # rations eaten, counted only where they can run out
    nursed: int = 0  # days of care towards the next week's healing of malaise
    spared: int = 0  # damage that the plan will still take off this leg
    dead: bool = False

    @property
    def tired(self) -> int:
        return self.fatigue + sum(self.lacked)

    def hp(self, max_hp: int) -> int:
        return 0 if self.dead else max(0, max_hp - self.real - self.malaise - self.tired)

    def state(self, max_hp: int) -> str:
        return DEAD if self.dead else STANDING if self.hp(max_hp) else CARRIED


GONE = Wear(dead=True)


def _mortal(wear: Wear, max_hp: int) -> Wear:
    return GONE if wear.real + wear.malaise >= max_hp else wear


def wear_of(who: Walker) -> Wear:
    """How a traveller sets out."""
    traveller = who.traveller
    wear = _mortal(Wear(real=traveller.real_damage, malaise=traveller.malaise, nursed=traveller.nursed), who.max_hp)
    return wear if wear.dead else harm(wear, traveller.fatigue, "fatigue", who.max_hp)


def carrying(traveller: Traveller, wear: Wear) -> Traveller:
    """The traveller as the road has left them. The dead have as much real damage as they had HP."""
    real = traveller.max_hp if wear.dead else wear.real
    return replace(traveller, real_damage=real, malaise=wear.malaise, fatigue=wear.tired, nursed=wear.nursed)


def harm(wear: Wear, amount: int, sort: str, max_hp: int) -> Wear:
    """Fatigue stops at a knock-out. Malaise and real damage can kill."""
    if sort == "fatigue":
        return replace(wear, fatigue=wear.fatigue + min(amount, wear.hp(max_hp)))
    if sort == "malaise":
        return _mortal(replace(wear, malaise=wear.malaise + amount), max_hp)
    return _mortal(replace(wear, real=wear.real + amount), max_hp)


def go_without(wear: Wear, lacking: set[str], max_hp: int, rules: Rules) -> Wear:
    """Each unmet need adds fatigue that it holds, or real damage once knocked out. A met need lets go of its own."""
    for index, need in enumerate(NEEDS):
        held = wear.lacked[index]
        if need in lacking and not wear.dead:
            fatigue = min(rules.provisions.lack_fatigue, wear.hp(max_hp))
            wear = replace(wear, lacked=(*wear.lacked[:index], held + fatigue, *wear.lacked[index + 1 :]))
            wear = harm(wear, rules.provisions.lack_fatigue - fatigue, "real", max_hp)
        elif held:
            wear = replace(
                wear, lacked=(*wear.lacked[:index], 0, *wear.lacked[index + 1 :]), fatigue=wear.fatigue + held
            )
    return wear


def sicken(wear: Wear, max_hp: int) -> Wear:
    """Too long on iron rations: all fatigue turns to malaise."""
    return _mortal(replace(wear, malaise=wear.malaise + wear.tired, fatigue=0, lacked=NOTHING_LACKED), max_hp)


def lie_awake(wear: Wear, max_hp: int) -> Wear:
    """A day with no rest heals nothing, and turns the fatigue of exposure real."""
    exposure = sum(wear.lacked[index] for index in EXPOSURE)
    lacked = tuple(0 if index in EXPOSURE else held for index, held in enumerate(wear.lacked))
    return harm(replace(wear, lacked=lacked), exposure, "real", max_hp)


def malaise_healed(traveller: Traveller, rules: Rules) -> tuple[int, int]:
    """How much malaise heals, and after how many days of care."""
    care = rules.care
    if care.malaise == "per-rest":
        return care.least_malaise, 1
    weekly = traveller.constitution_score if care.malaise == "score-weekly" else traveller.constitution_modifier
    return max(care.least_malaise, weekly), care.week


def nightly_healing(traveller: Traveller, rules: Rules, care: int = AVERAGE) -> int:
    return max(
        0, rules.rest.healing + traveller.constitution_modifier + (rules.care.better_healing if care == BETTER else 0)
    )


def rest(wear: Wear, traveller: Traveller, care: int, rules: Rules) -> Wear:
    malaise, nursed = wear.malaise, wear.nursed
    if malaise and care != BELOW_AVERAGE:
        amount, days = malaise_healed(traveller, rules)
        malaise, nursed = (max(0, malaise - amount), 0) if nursed + 1 >= days else (malaise, nursed + 1)
    real = max(0, wear.real - nightly_healing(traveller, rules, care)) if wear.real else 0
    return replace(wear, fatigue=0, real=real, malaise=malaise, nursed=nursed)


def days_to_heal(wear: Wear, traveller: Traveller, rules: Rules) -> int | None:
    """Days of average care, with every need met, until nothing is left. None if that day never comes."""
    if wear.dead or (wear.real and not nightly_healing(traveller, rules)):
        return None
    if wear.malaise and not malaise_healed(traveller, rules)[0]:
        return None
    days, wear = 0, replace(wear, fatigue=wear.tired, lacked=NOTHING_LACKED)
    while wear.real or wear.malaise or wear.fatigue:
        days, wear = days + 1, rest(wear, traveller, AVERAGE, rules)
    return days
