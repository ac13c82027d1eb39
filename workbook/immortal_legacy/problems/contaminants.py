"""Problems on illness, disease, poison, concoctions and symbiotes."""

from functools import partial
from random import Random

from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.character import Character
from hazards_core.immortal_legacy.hazards.blows import TakeMark, Tire
from hazards_core.immortal_legacy.hazards.concoctions import Sedative, Stimulant
from hazards_core.immortal_legacy.hazards.drains import Stop
from hazards_core.immortal_legacy.hazards.effects import Continual, SkillChange
from hazards_core.immortal_legacy.hazards.illness import Illness
from hazards_core.immortal_legacy.hazards.poison import Poison
from hazards_core.immortal_legacy.hazards.sleep import Sleep
from hazards_core.immortal_legacy.hazards.symbiotes import Symbiote
from hazards_core.immortal_legacy.quantities import DAY, HOUR, duration
from hazards_core.schema.fields import count, signed
from hazards_core.schema.rulebook import Overlay

from ...learning.problems import HP, RATE, Problem, Slip, named, number, step
from .readings import (
    FREE_OF_PENALTY,
    MARKS,
    MODIFIER,
    STAGE,
    STURDY,
    damage_of,
    followed_by,
    marks_of,
    modifier_of,
    ordeal_of,
    possible_rolls,
    some_dice,
    stage_of,
    story_of,
    survivable,
    track_step,
    while_alive,
    working_of,
)
from .slips import ALL_FREED, NO_ILLNESS_CAP, NO_PENALTY, SLEPT_OFF


def illness(random: Random, house: Overlay) -> Problem:
    first, second = random.randint(2, 4), random.randint(2, 4)
    ills = (
        Illness(name="fever", dl=15, severity=first, caught=True, limited=3 * DAY),
        Illness(name="cough", dl=15, severity=second, caught=True),
    )
    ill = ordeal_of(house, Character(), 0, *ills)
    slept, later = followed_by(Sleep())(ill), replace(ill, until=3 * DAY)
    story = f"You catch a fever (severity {first}, limited to 3 days), and then a cough (severity {second})."
    steps = [
        track_step(
            ill,
            "How many Death Marks have you?",
            MARKS,
            marks_of,
            "Severity sets the marks, but illness has a limit.",
            "Each level of severity gives {illness.marks_per_severity}, up to {illness.most_marks} from all illness:"
            " <answer>.",
            {NO_ILLNESS_CAP: {"illness.most_marks": 12, "knockout.fatal_marks": 12}},
        ),
        track_step(
            slept,
            "How many after one night's sleep?",
            MARKS,
            marks_of,
            "Has either illness ended?",
            "Both illnesses go on, so you still have <answer>.",
            {
                SLEPT_OFF: (
                    lambda each: replace(
                        each, events=(*(TakeMark(),) * marks_of(ill), Stop(what="strain"), Sleep())
                    ).change({"recovery.marks_on_relief": 0})
                )
            },
        ),
        track_step(
            later,
            "How many at the moment when the fever ends?",
            MARKS,
            marks_of,
            "The end of an illness helps at once, but only a little.",
            "Its end releases up to {recovery.marks_on_relief}, which leaves <answer>.",
            {ALL_FREED: {"recovery.marks_on_relief": 12}},
        ),
    ]
    return Problem("illness", story, while_alive(steps), later)


def disease(random: Random, house: Overlay) -> Problem:
    who = Character(endurance=random.randint(3, 7), vitality=random.randint(1, 5))
    tiring, dice = random.randint(1, 2), some_dice(random, house, 1)
    pox = Illness(
        name="pox",
        dl=max(0, who.modifier("vitality") + dice[0] - random.randint(0, 5)),
        severity=random.randint(1, 3),
        transmission=("air",),
    )
    tired = ordeal_of(house, who, 0, Tire(stages=tiring))
    ordeal = ordeal_of(house, who, 0, Tire(stages=tiring), replace(pox, via="food"), replace(pox, via="air"), dice=dice)
    story = (
        f"A pox (DL {pox.dl}, severity {pox.severity}) spreads only by shared air. You have Endurance {who.endurance},"
        f" {count(who.vitality, 'rank')} of Vitality and {count(tiring, 'tiring stage')}. You eat food sent by one"
        f" victim, and sit with another. {named(ordeal.dice, ordeal.rules.check.die)}"
    )
    steps = [
        step(
            ordeal,
            "How many checks do you make?",
            number("Checks"),
            lambda each: len(each.unrolled().checks_ahead(len(each.events))),
            "Which of the two contacts can pass it on?",
            "Only the shared air counts, so <answer>.",
        ),
        track_step(
            tired,
            "What do you add to the roll?",
            MODIFIER,
            partial(modifier_of, "vitality"),
            "Vitality uses Endurance. Then count your stages.",
            "Endurance plus ranks, less {knockout.penalty_per_stage} for each stage, is <answer>.",
            {NO_PENALTY: FREE_OF_PENALTY},
        ),
        track_step(
            ordeal,
            "How many Death Marks do you end up with?",
            MARKS,
            marks_of,
            "Reaching the DL is a pass.",
            working_of(ordeal, "illness.catch", "track.stage_five") + " That makes <answer>.",
            {NO_PENALTY: FREE_OF_PENALTY},
        ),
    ]
    return Problem("disease", story, steps, ordeal)


def poison(random: Random, house: Overlay) -> Problem:
    who = Character(endurance=random.randint(3, 6), vitality=random.randint(1, 4), max_hp=STURDY)
    rounds, dice = 3, some_dice(random, house, 4)
    dice[0] = min(dice)
    dose = Poison(
        name="venom",
        level=random.randint(1, 5),
        dl=max(0, who.modifier("vitality") + dice[0] + random.randint(0, 2)),
        duration=rounds,
    )
    ordeal = ordeal_of(house, who, rounds, Tire(), dose, dice=dice)
    told = survivable(ordeal)
    story = (
        f"With {told.character.max_hp} HP, Vitality {signed(who.modifier('vitality'))} before any penalty, and 1 tiring"
        f" stage, you are bitten. The venom is level {dose.level}, DL {dose.dl}, for {rounds} rounds."
        f" {named(ordeal.dice, ordeal.rules.check.die)}"
    )
    steps = [
        step(
            ordeal,
            "How much does it deal in a round that you fail?",
            RATE,
            lambda each: dose.damage(each.rules),
            "From the first level up, a round deals: {poison.damage}.",
            f"Level {dose.level} deals <answer>.",
        ),
        step(
            ordeal,
            "How much damage do you take in all?",
            HP,
            damage_of,
            "One check decides whether it takes hold. Then the first round {rulings.poison_first_round}.",
            working_of(ordeal, "poison.dose", "poison.rounds", "track.stage_five") + " That is <answer> in all.",
            {NO_PENALTY: FREE_OF_PENALTY},
        ),
    ]
    return Problem("poison", story, steps, told)


def concoctions(random: Random, house: Overlay) -> Problem:
    who = Character(endurance=random.randint(4, 8), stamina=random.randint(2, 5))
    tiring, lifted, held = random.randint(1, 2), random.randint(2, 3), random.randint(1, 2)
    base = (TakeMark(what="hunger"), Tire(stages=tiring))
    perked = ordeal_of(house, who, 0, *base, Stimulant(stages=lifted))
    drugged = ordeal_of(house, who, 0, *base, Sedative(stages=held, duration=DAY), Sleep())
    story = (
        f"You have Stamina {signed(who.modifier('stamina'))} before any penalty, 1 Death Mark from hunger and"
        f" {count(tiring, 'tiring stage')}."
    )
    lifts_marks = Slip("let the stimulant lift a Death Mark", "It works only on tiring stages.")
    slept_through = Slip("slept off the sedative", "It holds its stages for as long as it lasts.")
    steps = [
        track_step(
            perked,
            f"You take a stimulant that lifts {lifted} stages. What do you add to a Stamina check?",
            MODIFIER,
            partial(modifier_of, "stamina"),
            "Which of your stages can a stimulant lift?",
            "Only the mark's penalty is left, so <answer>.",
            {lifts_marks: lambda each: replace(each, events=(Tire(stages=tiring + 1), each.events[-1]))},
        ),
        track_step(
            drugged,
            f"Instead you take a sedative ({count(held, 'stage')}, for a day) and sleep, still unfed. What stage do you"
            " wake at?",
            STAGE,
            stage_of,
            "Of your three kinds of stage, sleep clears one.",
            "The mark and the sedative both hold: stage <answer>.",
            {slept_through: lambda each: replace(each, events=(*base, Sleep()))},
        ),
    ]
    return Problem("concoctions", story, while_alive(steps), drugged)


def symbiotes(random: Random, house: Overlay) -> Problem:
    who = Character(endurance=random.randint(3, 6), guard=random.randint(1, 4), max_hp=STURDY)
    feed, boon, days = (
        Continual(amount=random.randint(1, 3), every=random.choice((6, 8, 12)) * HOUR),
        SkillChange(skill="guard", change=random.randint(2, 4)),
        random.randint(1, 3),
    )
    guest = Symbiote(name="shell grub", dl=200, lifespan=days * DAY, effects=(feed, boon))
    hosting = ordeal_of(house, who, 0, Tire(), guest, dice=possible_rolls(house)[:1])
    ordeal = replace(hosting, until=(days + 1) * DAY)
    told = survivable(ordeal)
    feeds = sum(note.rule == "effects.continual" for note in story_of(ordeal).log)
    story = (
        f"You have {told.character.max_hp} HP, Guard {signed(who.modifier('guard'))} before any penalty, and 1 tiring"
        f" stage. A grub that lives for {duration(days * DAY)} tries to move in."
        f" {named(ordeal.dice, ordeal.rules.check.die)} You fail the check, so it gives {boon.words()}, and"
        f" {feed.words()}."
    )
    outlived = Slip("let it feed after its death", "Its effects end with its lifespan.")
    steps = [
        track_step(
            hosting,
            "What do you add to a Guard check now?",
            MODIFIER,
            partial(modifier_of, "guard"),
            "The help lands along with the harm.",
            "Your Guard, plus its help, less the stage's penalty, is <answer>.",
            {NO_PENALTY: FREE_OF_PENALTY},
        ),
        step(
            ordeal,
            f"With no healing, how many HP has it taken after {duration(ordeal.until)}?",
            HP,
            damage_of,
            "Count the feeds within its life, the one at the very end included.",
            f"It feeds {count(feeds, 'time')}, for <answer> in all.",
            {outlived: {"events.2.lifespan": duration(ordeal.until)}},
        ),
    ]
    return Problem("symbiotes", story, steps, told)
