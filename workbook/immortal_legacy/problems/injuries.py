"""Problems on falls, fire and bleeding."""

from random import Random

from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.body import Table
from hazards_core.immortal_legacy.character import RACES, Character
from hazards_core.immortal_legacy.hazards.bleeding import Staunch, Wound
from hazards_core.immortal_legacy.hazards.falling import Fall, Landing
from hazards_core.immortal_legacy.hazards.fire import Ignite, ap_to_put_out
from hazards_core.immortal_legacy.mechanics import body_of
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.schema.fields import count, signed
from hazards_core.schema.rulebook import Overlay

from ...learning.problems import FEET, HP, RATE, Problem, named, number, step
from .readings import STURDY, damage_of, end_of, ordeal_of, some_dice, survivable, working_of
from .slips import LAST_ROUND, NO_CAP, NO_GROWTH, NO_KIT, NO_SIZE, NO_SOFT, RAW_TOTAL, SHORT_STAGES


def _landing(ordeal: Ordeal) -> Landing:
    fall = ordeal.events[0]
    assert isinstance(fall, Fall)
    return fall.land(body_of(ordeal.character, ordeal.rules), Table(ordeal.rules, ordeal.character))[1]


def falling(random: Random, house: Overlay) -> Problem:
    race, height = random.choice(list(RACES)), random.randrange(40, 95, 5)
    fall = Fall(
        height=height,
        soft=random.random() < 0.3,
        gymnastics_total=random.randint(6, 24),
        guard_total=random.randint(11, 24),
    )
    ordeal = ordeal_of(house, Character(size=RACES[race]), 0, fall)
    story = (
        f"A {race} (Size {signed(RACES[race]) if RACES[race] else 0}) with a clear track falls {height} ft onto"
        f" {'soft earth' if fall.soft else 'stone'}. The Gymnastics total is {fall.gymnastics_total} and the Guard"
        f" total is {fall.guard_total}. They trade stages for the least damage."
    )
    uncapped = {"fall.guard_cap": 100}
    steps = [
        step(
            ordeal,
            "How many feet are left after Gymnastics?",
            FEET,
            lambda each: height - _landing(each).tumbled,
            "Each full {fall.gymnastics_points} points take off {fall.gymnastics_feet}.",
            working_of(ordeal, "fall.gymnastics"),
            {RAW_TOTAL: {"fall.gymnastics_points": 1, "fall.gymnastics_feet": 1}},
        ),
        step(
            ordeal,
            "How many feet does Guard take off?",
            FEET,
            lambda each: _landing(each).braced,
            "Each full {fall.guard_points} points buy a stage, worth up to {fall.guard_feet}. There is a cap, and"
            " nobody pays for a stage that saves no damage.",
            working_of(ordeal, "fall.guard", "fall.trade"),
            {NO_CAP: uncapped, SHORT_STAGES: {"fall.guard_feet": ordeal.rules.fall.gymnastics_feet}},
        ),
        step(
            ordeal,
            "How much damage do they take?",
            HP,
            lambda each: _landing(each).damage,
            "Start from the feet that are left. Then think of Size, and of the ground.",
            working_of(ordeal, "fall.distance", "fall.table", "fall.size", "fall.surface"),
            {NO_CAP: uncapped, NO_SIZE: {"size": 0}, NO_SOFT: {"events.1.soft": False}},
        ),
    ]
    return Problem("falling", story, steps, ordeal)


def fire(random: Random, house: Overlay) -> Problem:
    rounds = random.randint(1, 6)
    ordeal = ordeal_of(house, Character(max_hp=STURDY), rounds, Ignite())
    flat = {NO_GROWTH: {"fire.growth": 0}}
    steps = [
        step(
            ordeal,
            "How much damage have you taken in all?",
            HP,
            damage_of,
            "It starts at {fire.damage}, and as each round ends it {rulings.fire_growth}.",
            working_of(ordeal, "fire.spread") + " That is <answer> in all.",
            {
                **flat,
                LAST_ROUND: (
                    lambda each: replace(each, until=1).change(
                        {"fire.damage": end_of(replace(each, until=rounds - 1)).flames, "fire.growth": 0}
                    )
                ),
            },
        ),
        step(
            ordeal,
            "How much would the next round deal?",
            RATE,
            lambda each: end_of(each).flames or 0,
            "It grows by {fire.growth} each round.",
            "The next round would deal <answer>.",
            flat,
        ),
        step(
            ordeal,
            "How many AP does it take to put it out now?",
            number("AP"),
            lambda each: ap_to_put_out(end_of(each).flames or 0, each.rules),
            "The damage about to be dealt decides. Is it above {fire.partly_up_to}?",
            "Up to {fire.partly_up_to} a round costs {fire.partly_ap} AP, and more costs {fire.engulfed_ap}. So it"
            " takes <answer>.",
            flat,
        ),
    ]
    told = survivable(ordeal)
    story = f"You have {told.character.max_hp} HP. Your clothes catch fire, and burn for {count(rounds, 'full round')}."
    return Problem("fire", story, steps, told)


def bleeding(random: Random, house: Overlay) -> Problem:
    wounds, rounds, healer, dice = (
        random.randint(3, 6),
        random.randint(2, 3),
        random.randint(2, 5),
        some_dice(random, house, 1),
    )
    ordeal = ordeal_of(
        house,
        Character(max_hp=STURDY),
        rounds,
        Wound(count=wounds),
        Staunch(at=rounds, modifier=healer, kit=True),
        dice=dice,
    )
    told = survivable(ordeal)
    story = (
        f"You have {told.character.max_hp} HP, and take {wounds} bleeding wounds at once. After {rounds} rounds an ally"
        f" with Healing +{healer} and a healer's kit applies pressure. {named(ordeal.dice, ordeal.rules.check.die)}"
    )
    steps = [
        step(
            ordeal,
            "How many HP have you lost by then?",
            HP,
            damage_of,
            "Each wound drains {bleeding.damage} a round.",
            working_of(ordeal, "bleeding.wounds") + " That is <answer> in all.",
        ),
        step(
            ordeal,
            "How many HP a round are you losing afterwards?",
            RATE,
            lambda each: end_of(each).wounds,
            "Only the points above DL {bleeding.staunch_dl} count.",
            working_of(ordeal, "bleeding.kit", "bleeding.pressure") + " You now lose <answer> a round.",
            {NO_KIT: {"events.2.kit": False}},
        ),
    ]
    return Problem("bleeding", story, steps, told)
