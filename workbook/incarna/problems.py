"""Practice problems for each chapter of Incarna."""

from random import Random

from hazards_core.engine.notation import as_dice
from hazards_core.engine.values import replace
from hazards_core.incarna.book import BOOK
from hazards_core.incarna.rules.chi import Adept, Demonstrate, LongRest
from hazards_core.incarna.rules.encumbrance import CONDITIONS, Bearer, Item
from hazards_core.incarna.rules.exhaustion import DropLoad, Measures, ShortRest, speed_at
from hazards_core.incarna.rules.route import Gear, Leg, Traveller, Trial
from hazards_core.incarna.scenarios.chi import Chi
from hazards_core.incarna.scenarios.exhaustion import Exhaustion
from hazards_core.incarna.scenarios.journey import Journey
from hazards_core.incarna.scenarios.load import Load, sum_in_words
from hazards_core.schema.fields import Choice, count, signed
from hazards_core.schema.rulebook import Overlay

from ..learning.answers import Feet
from ..learning.problems import MOST, Maker, Problem, Slip, named, number, step

LEVEL = number("Level of exhaustion", "measures")
CHI = number("Chi")

EQUAL_IS_OVER = Slip(
    "took a load equal to the limit as over it",
    "A band begins only above its limit: a load equal to EC is unencumbered.",
)
NOT_WIELDED = Slip("forgot that a wielded weapon counts less", "Take {item.wielded} off while it is in use.")
HALVED_TWICE = Slip("cut the speed again for exhaustion", "The band's speed already includes it.")
EXTREME_FIRST = Slip(
    "rested off an extreme measure with a Short Rest", "That takes a Long Rest, once the simple ones are gone."
)
PAST_THE_CAP = Slip(
    "counted non-lethal measures past their cap", "They never take the total past {exhaustion.non_lethal_cap}."
)
NO_GEAR = Slip("left out the gear", "It takes its amount off each hit of its type.")
NO_HEALING = Slip("forgot the nightly healing", "Each Short Rest heals {rest.healing} plus the Constitution modifier.")
POOL_REFILLS = Slip("refilled the Pool", "Rest fills only the Well.")


def encumbrance(random: Random, house: Overlay) -> Problem:
    bearer = Bearer(strength_modifier=random.randint(0, 3))
    sword = Item(name="greatsword", hands=2, use="wielded")
    bare = Load(character=bearer, items=(sword,), house_rules=house).odds().burden
    # Often exactly on a limit, which is where people slip.
    pack = max(1, random.choice(bare.limits[:2]) - bare.load + random.choice((0, 0, 1, 2)))
    load = Load(character=bearer, items=(sword, Item(name="pack", enc=pack)), house_rules=house)
    burden = load.odds().burden
    story = (
        f"A human (Size Factor {bearer.size_factor}, Strength {signed(bearer.strength_modifier)}, speed {bearer.speed}"
        f" ft) wields a two-handed sword and carries a pack of {pack} ENC."
    )

    def one_over(each: Load) -> Load:
        return each.change({"items.2.enc": pack + (burden.load in burden.limits)})

    def twice(each: Load) -> Load:
        return each.change({"character.speed": speed_at(burden.exhaustion, bearer.speed, burden.rules)})

    unwielded = {"item.wielded": 0}
    steps = [
        step(
            load,
            "What is their EC?",
            number("EC"),
            lambda each: each.odds().burden.capacity,
            "It comes from Size Factor and Strength.",
            f"It is {sum_in_words(burden.terms)}: <answer> in all.",
        ),
        step(
            load,
            "What is their load?",
            number("Load", "ENC"),
            lambda each: each.odds().burden.load,
            "With no stated ENC, a thing counts its hands.",
            f"The sword is {sum_in_words(burden.items[0].terms)}. With the pack, <answer>.",
            {NOT_WIELDED: unwielded},
        ),
        step(
            load,
            "What is their condition?",
            Choice("Condition", CONDITIONS),
            lambda each: each.odds().burden.condition,
            "Compare the load with these multiples of EC: {band.multiples}.",
            f"The bands begin above {', '.join(map(str, burden.limits))}, so they are <answer>.",
            {EQUAL_IS_OVER: one_over},
        ),
        step(
            load,
            "What is their speed, in feet?",
            Feet("Speed", 0, MOST),
            lambda each: each.odds().burden.speed,
            "Each band has its own speed.",
            f"Being {burden.condition} leaves <answer> ft.",
            {EQUAL_IS_OVER: one_over, HALVED_TWICE: twice},
        ),
    ]
    return Problem("encumbrance", story, steps, load)


def exhaustion(random: Random, house: Overlay) -> Problem:
    now = Measures(simple=random.randint(1, 2), extreme=random.randint(1, 2), from_load=random.randint(1, 3))
    rests = now.simple + 1
    tired = Exhaustion(measures_now=now, house_rules=house)
    rested = replace(tired, steps=(DropLoad(), *[ShortRest()] * rests))
    story = (
        f"You have {now.simple} simple and {now.extreme} extreme measures of exhaustion, and your load adds"
        f" {count(now.from_load, 'non-lethal measure')}."
    )

    def level(each: Exhaustion) -> int:
        return each.odds().level

    steps = [
        step(
            tired,
            "What is your level of exhaustion?",
            LEVEL,
            level,
            "Add them up, but non-lethal measures have a limit.",
            "Non-lethal measures count up to a total of {exhaustion.non_lethal_cap}, so <answer>.",
            {PAST_THE_CAP: {"exhaustion.non_lethal_cap": 12}},
        ),
        step(
            rested,
            f"You put the load down and take {rests} Short Rests. What is your level now?",
            LEVEL,
            level,
            "What can a Short Rest clear?",
            "The load's measures go with it, and Short Rests clear only simple ones: <answer>.",
            {EXTREME_FIRST: lambda each: replace(each, measures_now=Measures(simple=now.simple + now.extreme))},
        ),
    ]
    return Problem("exhaustion", story, steps[:1] if tired.odds().dead else steps, rested)  # the dead do not rest


def journey(random: Random, house: Overlay) -> Problem:
    die, dc, damage = BOOK.under(house).check.die, random.randint(9, 13), random.randint(4, 6)
    who = Traveller(
        name="Ash", max_hp=30, constitution_modifier=random.randint(0, 1), gear=(Gear(against="cold", reduces=1),)
    )
    rolls = list(as_dice(die).odds)
    failing = [roll for roll in rolls if roll <= dc - 3] or rolls[:1]
    dice = (random.choice(failing), random.choice(rolls), random.choice(rolls))
    trip = Journey(party=(who,), legs=(Leg(rests=3, checks=(Trial(dc=dc, damage=damage),)),), house_rules=house)
    story = (
        f"Ash has {who.max_hp} HP, Constitution {signed(who.constitution_modifier)}, and furs that take 1 off cold"
        f" damage. Each of 3 days brings a Constitution check against DC {dc}, or {damage} cold, and then a Short Rest."
        f" {named(trip.play(dice=dice).faces, die)}"
    )

    def hp(each: Journey) -> int:
        return each.play(dice=dice).state.party[0].hp(who.max_hp)

    def failures(each: Journey) -> int:
        return sum(note.rule == "journey.damage" for note in each.play(dice=dice).log)

    log = trip.play(dice=dice).log
    steps = [
        step(
            trip,
            "How many of the checks does Ash fail?",
            number("Checks failed"),
            failures,
            "Reaching the DC succeeds. A natural {check.die:lowest} always fails.",
            " ".join(note.text for note in log if note.rule == "journey.checks") + " That is <answer>.",
        ),
        step(
            trip,
            "How many HP has Ash after the last rest?",
            number("HP left", "HP"),
            hp,
            "Take each day in turn: damage, less gear, and then the night's healing.",
            " ".join(note.text for note in log if note.rule in ("journey.damage", "journey.rest"))
            + " That leaves <answer>.",
            {
                NO_GEAR: {"reduces": 0},
                NO_HEALING: (
                    lambda each: replace(
                        each, legs=(replace(each.legs[0], rests=1, checks=each.legs[0].checks * 3),)
                    ).change(
                        {
                            "rest.healing": 0,
                            "constitution_modifier": 0,
                            **{f"legs.1.checks.{n}.dc": dc - who.constitution_modifier for n in (1, 2, 3)},
                        }
                    )
                ),
            },
        ),
    ]
    return Problem("journey", story, steps, trip)


def chi(random: Random, house: Overlay) -> Problem:
    adept = Adept(aptitude=random.randint(1, 4), pool=random.randint(2, 4))
    cost = adept.well + random.randint(1, adept.pool)
    spent = Chi(character=adept, steps=(Demonstrate(points=cost),), house_rules=house)
    rested = replace(spent, steps=(*spent.steps, LongRest()))
    story = (
        f"You have a proficiency bonus of {adept.proficiency}, Kinetic Aptitude {adept.aptitude} and {adept.pool} Chi"
        f" in your Pool. You are rested, and spend {cost} Chi."
    )
    steps = [
        step(
            spent,
            "How much does your Well hold when it is full?",
            CHI,
            lambda each: each.character.well,
            "Two of your scores add up to it.",
            "Proficiency plus Aptitude is <answer>.",
        ),
        step(
            spent,
            "How much is left in the Pool?",
            CHI,
            lambda each: each.play(0).state.pool,
            "Which of the two is spent first?",
            spent.play(0).log[0].text + " The Pool keeps <answer>.",
        ),
        step(
            rested,
            "How much Chi have you in all after a Long Rest?",
            CHI,
            lambda each: each.play(0).state.usable,
            "Only one of the two refills.",
            "The Well is full and the Pool is as you left it: <answer>.",
            {POOL_REFILLS: lambda each: replace(each, steps=())},
        ),
    ]
    return Problem("chi", story, steps, rested)


MAKERS: dict[str, Maker] = {"encumbrance": encumbrance, "exhaustion": exhaustion, "journey": journey, "chi": chi}
