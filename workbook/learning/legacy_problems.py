"""Practice problems for each hazard of Immortal Legacy."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from hazards_core.engine.fields import count, signed
from hazards_core.engine.records import replace
from hazards_core.engine.rulebook import Overlay
from hazards_core.engine.table import Face, RealTable
from hazards_core.immortal_legacy.bleeding import Staunch, Wound
from hazards_core.immortal_legacy.blows import TakeMark, Tire
from hazards_core.immortal_legacy.body import Body, Table, fresh
from hazards_core.immortal_legacy.book import BOOK
from hazards_core.immortal_legacy.character import RACES, Character
from hazards_core.immortal_legacy.checks import fails_outright, modifier
from hazards_core.immortal_legacy.concoctions import Sedative, Stimulant
from hazards_core.immortal_legacy.drains import DRAINS, Start, Stop, rule_of, running
from hazards_core.immortal_legacy.effects import Continual, SkillChange
from hazards_core.immortal_legacy.event import Event
from hazards_core.immortal_legacy.falling import Fall, Landing
from hazards_core.immortal_legacy.fire import Ignite, ap_to_put_out
from hazards_core.immortal_legacy.illness import Illness
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.poison import Poison
from hazards_core.immortal_legacy.quantities import DAY, HOUR, LONGEST, duration
from hazards_core.immortal_legacy.sleep import Sleep
from hazards_core.immortal_legacy.symbiotes import Symbiote
from hazards_core.immortal_legacy.track import stage

from .problem import Problem, Slip, step

NO_CAP = Slip("forgot the half cap", "Guard takes off no more than {fall.guard_cap} of what Gymnastics leaves.")
NO_PENALTY = Slip(
    "forgot the stage penalty", "Each stage on the track takes {knockout.penalty_per_stage} off every check."
)
NO_GROWTH = Slip(
    "forgot that fire grows",
    "Each round deals {fire.growth} more than the one before, and above {fire.partly_up_to} you are engulfed.",
)
SLEPT_OFF = Slip("slept off a mark whose cause goes on", "Sleep releases a mark only once its cause has ended.")
NO_SIZE = Slip("left out Size", "Each full {fall.feet_per_size} that is left adds your Size to the damage.")
NO_SOFT = Slip("forgot the soft ground", "It leaves {fall.soft} of the damage, rounded down.")
FLAT_DL = Slip("kept the DL the same", "A drain's DL rises after every check, pass or fail.")
ALL_FREED = Slip("released every mark at once", "Ending a cause releases {recovery.marks_on_relief}; the rest linger.")
NO_ILLNESS_CAP = Slip("went past the cap on illness", "All illnesses together give {illness.most_marks} marks at most.")
NO_KIT = Slip("left out the kit", "It adds {kit.bonus} to the Healing check.")
NO_CLOTHES = Slip("left out the clothing", "Suitable clothes add {clothing.bonus}.")
RAW_TOTAL = Slip(
    "took the whole total off as feet",
    "Only full steps count: {fall.gymnastics_feet} for each {fall.gymnastics_points} points.",
)
SHORT_STAGES = Slip("valued a stage like a Gymnastics step", "Each stage takes off up to {fall.guard_feet}.")
LAST_ROUND = Slip("counted only the last round", "Add up the damage of every round.")
EARLY_RISE = Slip("raised the DL for the first check too", "The first check is at the listed DL.")
STURDY = 500  # HP enough that a question about damage is not cut short by death

FREE_OF_PENALTY = {"knockout.penalty_per_stage": 0}


def _ordeal(house: Overlay, who: Character, until: int, *events: Event, dice: list[int] | None = None) -> Ordeal:
    faces = tuple(map(Face, dice or ()))
    return Ordeal(house_rules=house, character=who, until=min(until, LONGEST), events=events, dice=faces)


def _dice(random: Random, house: Overlay, number: int) -> list[int]:
    """Never the top or bottom face, which under open-ended criticals would need a second die."""
    sides = BOOK.under(house).check.die
    return [random.randint(2, sides - 1) if sides > 2 else 1 for _ in range(number)]


def _listed(dice: list[int]) -> str:
    return ", ".join(map(str, dice))


def _end(ordeal: Ordeal) -> Body:
    return ordeal.play(seed=0).body


def _marks(ordeal: Ordeal) -> int:
    body = _end(ordeal)
    return ordeal.rules.knockout.fatal_marks if body.ended else len(body.marks)


def _stage(ordeal: Ordeal) -> int:
    return ordeal.rules.knockout.stages if _end(ordeal).ended else stage(_end(ordeal), ordeal.rules)


def _damage(ordeal: Ordeal) -> int:
    return ordeal.setup().start.hp - _end(ordeal).hp


def _modifier(skill: str, ordeal: Ordeal) -> int:
    """With the bonus of any drain. A check that fails outright is asked about as if it only had its penalty."""
    body, rules = _end(ordeal), ordeal.rules
    table = Table(replace(rules, rulings=replace(rules.rulings, stage_five="penalty")), ordeal.character)
    return modifier(body, table, skill) + sum(getattr(timer, "bonus", 0) for timer in body.timers)


def _working(ordeal: Ordeal, *rules: str) -> str:
    """The log's own lines, as a solution."""
    return " ".join(note.text for note in ordeal.play(seed=0).log if not rules or note.rule in rules)


def _then(*events: Event) -> Callable[[Ordeal], Ordeal]:
    return lambda ordeal: replace(ordeal, events=(*ordeal.events, *events))


def checks(random: Random, house: Overlay) -> Problem:
    who = Character(endurance=random.randint(3, 8), stamina=random.randint(1, 6))
    marks, tiring = random.randint(1, 2), random.randint(1, 2)
    worn = _ordeal(house, who, 0, *[TakeMark(what="hunger")] * marks, Tire(stages=tiring))
    slept, fed = _then(Sleep())(worn), _then(Sleep(), Stop(what="starving"))(worn)
    story = (
        f"You have Endurance {who.endurance} and {count(who.stamina, 'rank')} of Stamina. You are starving, with "
        f"{count(marks, 'Death Mark')} from it, and a hard day has added {count(tiring, 'tiring stage')}."
    )
    sleeping_off = partial(replace, events=(*worn.events, Stop(what="starving"), Sleep()))
    steps = [
        step(
            worn,
            "What do you add to the die for a Stamina check?",
            partial(_modifier, "stamina"),
            "Add the attribute and the ranks. Then count your stages.",
            "Endurance plus ranks, less {knockout.penalty_per_stage} for each stage, is <answer>.",
            {NO_PENALTY: FREE_OF_PENALTY},
        ),
        step(
            slept,
            "You sleep, still unfed. What stage are you at when you wake?",
            _stage,
            "Sleep treats tiring stages and Death Marks differently.",
            "The tiring stages go and the marks stay: stage <answer>.",
            {SLEPT_OFF: lambda ordeal: sleeping_off(ordeal).change({"recovery.marks_on_relief": 0})},
        ),
        step(
            fed,
            "Then you find food. How many Death Marks have you now?",
            _marks,
            "Ending a cause helps at once, but only a little.",
            "Food releases {recovery.marks_on_relief} at once, which leaves <answer>.",
            {ALL_FREED: {"recovery.marks_on_relief": 12}},
        ),
    ]
    return Problem("basics", story, steps, fed)


def _landing(ordeal: Ordeal) -> Landing:
    fall = ordeal.events[0]
    assert isinstance(fall, Fall)
    return fall.land(fresh(ordeal.character, ordeal.rules), RealTable(ordeal.rules, ordeal.character))[1]


def falling(random: Random, house: Overlay) -> Problem:
    race, height = random.choice(list(RACES)), random.randrange(40, 95, 5)
    fall = Fall(
        height=height,
        soft=random.random() < 0.3,
        gymnastics_total=random.randint(6, 24),
        guard_total=random.randint(11, 24),
    )
    ordeal = _ordeal(house, Character(size=RACES[race]), 0, fall)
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
            lambda each: height - _landing(each).tumbled,
            "Each full {fall.gymnastics_points} points take off {fall.gymnastics_feet}.",
            _working(ordeal, "fall.gymnastics"),
            {RAW_TOTAL: {"fall.gymnastics_points": 1, "fall.gymnastics_feet": 1}},
        ),
        step(
            ordeal,
            "How many feet does Guard take off?",
            lambda each: _landing(each).braced,
            "Each full {fall.guard_points} points buy a stage, worth up to {fall.guard_feet}. There is a cap, and"
            " nobody pays for a stage that saves no damage.",
            _working(ordeal, "fall.guard", "fall.trade"),
            {NO_CAP: uncapped, SHORT_STAGES: {"fall.guard_feet": ordeal.rules.fall.gymnastics_feet}},
        ),
        step(
            ordeal,
            "How much damage do they take?",
            lambda each: _landing(each).damage,
            "Start from the feet that are left. Then think of Size, and of the ground.",
            _working(ordeal, "fall.distance", "fall.table", "fall.size", "fall.surface"),
            {NO_CAP: uncapped, NO_SIZE: {"size": 0}, NO_SOFT: {"events.1.soft": False}},
        ),
    ]
    return Problem("falling", story, steps, ordeal)


def fire(random: Random, house: Overlay) -> Problem:
    rounds = random.randint(1, 6)
    ordeal = _ordeal(house, Character(max_hp=10_000), rounds, Ignite())
    flat = {NO_GROWTH: {"fire.growth": 0}}
    steps = [
        step(
            ordeal,
            "How much damage have you taken in all?",
            _damage,
            "The first round deals {fire.damage}. What does the second deal?",
            _working(ordeal, "fire.spread") + " That is <answer> in all.",
            {
                **flat,
                LAST_ROUND: (
                    lambda each: replace(each, until=1).change(
                        {"fire.damage": _end(replace(each, until=rounds - 1)).flames}
                    )
                ),
            },
        ),
        step(
            ordeal,
            "How much would the next round deal?",
            lambda each: _end(each).flames or 0,
            "It grows by {fire.growth} each round.",
            "The next round would deal <answer>.",
            flat,
        ),
        step(
            ordeal,
            "How many AP does it take to put it out now?",
            lambda each: ap_to_put_out(_end(each).flames or 0, each.rules),
            "The damage about to be dealt decides. Is it above {fire.partly_up_to}?",
            "Up to {fire.partly_up_to} a round costs {fire.partly_ap} AP, and more costs {fire.engulfed_ap}. So it"
            " takes <answer>.",
            flat,
        ),
    ]
    return Problem(
        "fire",
        f"Your clothes catch fire, and burn for {count(rounds, 'full round')}.",
        steps,
        replace(ordeal, character=Character()),
    )


def drain(choices: tuple[str, ...], random: Random, house: Overlay, rolls: int = 0) -> Problem:
    what, rules = random.choice(choices), BOOK.under(house)
    numbers, made = getattr(rules, what), rolls or random.randint(3, 4)
    bonus = max(2, min(40, numbers.dl - random.randint(4, 6) + rolls // 2))
    clothed = what == "exposed" and random.random() < 0.6
    endurance = random.randint(2, min(8, bonus))
    who = Character(endurance=endurance, stamina=max(0, bonus - endurance - clothed * rules.clothing.bonus))
    start = Start(what=what, bonus=rules.clothing.bonus if clothed else None)
    begun = _ordeal(house, who, 0, start)
    first = running(_end(begun), what)
    assert first
    dice = _dice(random, house, made)
    ordeal = _ordeal(house, who, first.first + (made - 1) * first.every + 1, start, dice=dice)
    story = (
        f"The checks for {DRAINS[what]} have begun. You have Endurance {who.endurance} and {count(who.stamina, 'rank')}"
        f" of Stamina{', dressed for the climate' * clothed}. The first check is at DL {numbers.dl}. Your first {made}"
        f" rolls are {_listed(dice)}."
    )

    def last_dl(each: Ordeal) -> int:
        drain = running(_end(replace(each, until=0)), what)
        assert drain
        return drain.dl_at(drain.first + (made - 1) * drain.every)

    flat = {f"{what}.step": 0}
    slips: dict[Slip, Any] = {
        NO_PENALTY: FREE_OF_PENALTY,
        FLAT_DL: flat,
        **({NO_CLOTHES: {"events.1.bonus": 0}} if clothed else {}),
    }
    steps = [
        step(
            ordeal,
            f"What is the DL of check number {made}?",
            last_dl,
            f"It rises by {numbers.step} each time.",
            f"It starts at {numbers.dl} and rises {count(made - 1, 'time')}, to <answer>.",
            {FLAT_DL: flat, EARLY_RISE: {f"{what}.dl": numbers.dl + numbers.step}},
        ),
        step(
            ordeal,
            "What stage are you at after those rolls?",
            _stage,
            "Take the checks in order. A failure changes every check after it.",
            _working(ordeal, rule_of(what)) + " So you are at stage <answer>.",
            slips,
        ),
    ]
    if not _end(ordeal).ended and not fails_outright(_modifier("stamina", ordeal)):
        slept = _then(Sleep(at=ordeal.until))(ordeal)
        off = _then(Stop(what=what, at=ordeal.until), Sleep(at=ordeal.until))(ordeal).change(
            {"recovery.marks_on_relief": 0}
        )
        after = _then(Stop(what=what, at=ordeal.until), Sleep(at=ordeal.until))(ordeal)
        if what in ("starving", "dehydrated") or not numbers.lethal:
            steps.append(
                step(
                    slept,
                    "Nothing else changes, but you get a night's sleep at once. What stage are you at then?",
                    _stage,
                    "Did those failures give tiring stages, or Death Marks?",
                    "Sleep clears tiring stages, and no mark whose cause goes on: stage <answer>.",
                    {SLEPT_OFF: lambda _: off},
                )
            )
        else:
            steps.append(
                step(
                    after,
                    "You reach safety, and then sleep for one night. What stage are you at?",
                    _stage,
                    "Relief helps once, and so does each night.",
                    "Relief and the night each release a mark, if you have one: stage <answer>.",
                    {ALL_FREED: {"recovery.marks_on_relief": 12}},
                )
            )
    return Problem(BOOK.rules[rule_of(what)].page, story, steps, ordeal)


def bleeding(random: Random, house: Overlay) -> Problem:
    wounds, rounds, healer, dice = (
        random.randint(3, 6),
        random.randint(2, 3),
        random.randint(2, 5),
        _dice(random, house, 1),
    )
    ordeal = _ordeal(
        house,
        Character(max_hp=STURDY),
        rounds,
        Wound(count=wounds),
        Staunch(at=rounds, modifier=healer, kit=True),
        dice=dice,
    )
    story = (
        f"You take {wounds} bleeding wounds at once. After {rounds} rounds an ally with Healing +{healer} and a"
        f" healer's kit applies pressure, and rolls {dice[0]}."
    )
    steps = [
        step(
            ordeal,
            "How many HP have you lost by then?",
            _damage,
            "Each wound drains {bleeding.damage} a round.",
            _working(ordeal, "bleeding.wounds") + " That is <answer> in all.",
        ),
        step(
            ordeal,
            "How many HP a round are you losing afterwards?",
            lambda each: _end(each).wounds,
            "Only the points above DL {bleeding.staunch_dl} count.",
            _working(ordeal, "bleeding.pressure") + " You now lose <answer> a round.",
            {NO_KIT: {"events.2.kit": False}},
        ),
    ]
    return Problem("bleeding", story, steps, ordeal)


def illness(random: Random, house: Overlay) -> Problem:
    first, second = random.randint(2, 4), random.randint(2, 4)
    ills = (
        Illness(name="fever", dl=15, severity=first, caught=True, limited=3 * DAY),
        Illness(name="cough", dl=15, severity=second, caught=True),
    )
    ill = _ordeal(house, Character(), 0, *ills)
    slept, later = _then(Sleep())(ill), replace(ill, until=3 * DAY)
    story = f"You catch a fever (severity {first}, limited to 3 days), and then a cough (severity {second})."
    steps = [
        step(
            ill,
            "How many Death Marks have you?",
            _marks,
            "Severity sets the marks, but illness has a limit.",
            "Each level of severity gives a mark, up to {illness.most_marks} from all illness: <answer>.",
            {NO_ILLNESS_CAP: {"illness.most_marks": 12, "knockout.fatal_marks": 12}},
        ),
        step(
            slept,
            "How many after one night's sleep?",
            _marks,
            "Has either illness ended?",
            "Both illnesses go on, so you still have <answer>.",
            {
                SLEPT_OFF: (
                    lambda each: replace(
                        each, events=(*(TakeMark(),) * _marks(ill), Stop(what="strain"), Sleep())
                    ).change({"recovery.marks_on_relief": 0})
                )
            },
        ),
        step(
            later,
            "How many at the moment when the fever ends?",
            _marks,
            "The end of an illness helps at once, but only a little.",
            "Its end releases {recovery.marks_on_relief}, which leaves <answer>.",
            {ALL_FREED: {"recovery.marks_on_relief": 12}},
        ),
    ]
    return Problem("illness", story, steps, later)


def disease(random: Random, house: Overlay) -> Problem:
    who = Character(endurance=random.randint(3, 7), vitality=random.randint(1, 5))
    tiring, dice = random.randint(1, 2), _dice(random, house, 1)
    pox = Illness(
        name="pox",
        dl=max(0, who.modifier("vitality") + dice[0] - random.randint(0, 5)),
        severity=random.randint(1, 3),
        transmission=("air",),
    )
    tired = _ordeal(house, who, 0, Tire(stages=tiring))
    ordeal = _ordeal(house, who, 0, Tire(stages=tiring), replace(pox, via="food"), replace(pox, via="air"), dice=dice)
    story = (
        f"A pox (DL {pox.dl}, severity {pox.severity}) spreads only by shared air. You have Endurance {who.endurance},"
        f" {count(who.vitality, 'rank')} of Vitality and {count(tiring, 'tiring stage')}. You eat food sent by one"
        f" victim, and sit with another. Your next roll is {dice[0]}."
    )
    steps = [
        step(
            ordeal,
            "How many checks do you make?",
            lambda each: sum(note.rule == "illness.catch" for note in each.play(0).log),
            "Which of the two contacts can pass it on?",
            "Only the shared air counts, so <answer>.",
        ),
        step(
            tired,
            "What do you add to the die?",
            partial(_modifier, "vitality"),
            "Vitality uses Endurance. Then count your stages.",
            "Endurance plus ranks, less {knockout.penalty_per_stage} for each stage, is <answer>.",
            {NO_PENALTY: FREE_OF_PENALTY},
        ),
        step(
            ordeal,
            "How many Death Marks do you end up with?",
            _marks,
            "Reaching the DL is a pass.",
            _working(ordeal, "illness.catch") + " That makes <answer>.",
            {NO_PENALTY: FREE_OF_PENALTY},
        ),
    ]
    return Problem("disease", story, steps, ordeal)


def poison(random: Random, house: Overlay) -> Problem:
    who = Character(endurance=random.randint(3, 6), vitality=random.randint(1, 4), max_hp=STURDY)
    rounds, dice = 3, _dice(random, house, 4)
    dice[0] = min(dice)
    dose = Poison(
        name="venom",
        level=random.randint(1, 5),
        dl=who.modifier("vitality") + dice[0] + random.randint(0, 2),
        duration=rounds,
    )
    ordeal = _ordeal(house, who, rounds, Tire(), dose, dice=dice)
    story = (
        f"With Vitality {signed(who.modifier('vitality'))} before any penalty, and 1 tiring stage, you are bitten. The"
        f" venom is level {dose.level}, DL {dose.dl}, for {rounds} rounds. Your rolls, from the first, are"
        f" {_listed(dice)}."
    )
    steps = [
        step(
            ordeal,
            "How much does it deal in a round that you fail?",
            lambda each: dose.damage(each.rules),
            "Each level deals more than the last: {poison.damage}.",
            f"Level {dose.level} deals <answer>.",
        ),
        step(
            ordeal,
            "How much damage do you take in all?",
            _damage,
            "The first roll decides whether it takes hold. Each later one is for a round.",
            _working(ordeal, "poison.dose", "poison.rounds") + " That is <answer> in all.",
            {NO_PENALTY: FREE_OF_PENALTY},
        ),
    ]
    return Problem("poison", story, steps, ordeal)


def concoctions(random: Random, house: Overlay) -> Problem:
    who = Character(endurance=random.randint(4, 8), stamina=random.randint(2, 5))
    tiring, lifted, held = random.randint(1, 2), random.randint(2, 3), random.randint(1, 2)
    base = (TakeMark(what="hunger"), Tire(stages=tiring))
    perked = _ordeal(house, who, 0, *base, Stimulant(stages=lifted))
    drugged = _ordeal(house, who, 0, *base, Sedative(stages=held, duration=DAY), Sleep())
    story = (
        f"You have Stamina {signed(who.modifier('stamina'))} before any penalty, 1 Death Mark from hunger and"
        f" {count(tiring, 'tiring stage')}."
    )
    lifts_marks = Slip("let the stimulant lift a Death Mark", "It works only on tiring stages.")
    slept_through = Slip("slept off the sedative", "It holds its stages for as long as it lasts.")
    steps = [
        step(
            perked,
            f"You take a stimulant that lifts {lifted} stages. What do you add to a Stamina check?",
            partial(_modifier, "stamina"),
            "Which of your stages can a stimulant lift?",
            "Only the mark's penalty is left, so <answer>.",
            {lifts_marks: lambda each: replace(each, events=(Tire(stages=tiring + 1), each.events[-1]))},
        ),
        step(
            drugged,
            f"Instead you take a sedative ({count(held, 'stage')}, for a day) and sleep, still unfed. What stage do you"
            " wake at?",
            _stage,
            "Of your three kinds of stage, sleep clears one.",
            "The mark and the sedative both hold: stage <answer>.",
            {slept_through: lambda each: replace(each, events=(*base, Sleep()))},
        ),
    ]
    return Problem("concoctions", story, steps, drugged)


def symbiotes(random: Random, house: Overlay) -> Problem:
    who = Character(endurance=random.randint(3, 6), guard=random.randint(1, 4), max_hp=STURDY)
    feed, boon, days = (
        Continual(amount=random.randint(1, 3), every=random.choice((6, 8, 12)) * HOUR),
        SkillChange(skill="guard", change=random.randint(2, 4)),
        random.randint(1, 3),
    )
    guest = Symbiote(name="shell grub", dl=200, lifespan=days * DAY, effects=(feed, boon))
    hosting = _ordeal(house, who, 0, Tire(), guest)
    ordeal = replace(hosting, until=(days + 1) * DAY)
    story = (
        f"You have Guard {signed(who.modifier('guard'))} before any penalty, and 1 tiring stage. You fail your check"
        f" against a grub that lives for {duration(days * DAY)}. It gives {boon.words()}, and {feed.words()}."
    )
    outlived = Slip("let it feed after its death", "Its effects end with its lifespan.")
    steps = [
        step(
            hosting,
            "What do you add to a Guard check now?",
            partial(_modifier, "guard"),
            "The help lands along with the harm.",
            "Your Guard, plus its help, less the stage's penalty, is <answer>.",
            {NO_PENALTY: FREE_OF_PENALTY},
        ),
        step(
            ordeal,
            f"With no healing, how many HP has it taken after {duration(ordeal.until)}?",
            _damage,
            "Count the feeds within its life, the one at the very end included.",
            f"It feeds {count(days * DAY // feed.every, 'time')}, for <answer> in all.",
            {outlived: {"events.2.lifespan": duration(ordeal.until)}},
        ),
    ]
    return Problem("symbiotes", story, steps, ordeal)


# What the course taught: a fall, a fire, a week without food, and the track.
FIRST_SET: list[Callable[[Random, Overlay], Problem]] = [falling, fire, partial(drain, ("starving",), rolls=6), checks]
MAKERS: dict[str, Callable[[Random, Overlay], Problem]] = {
    "basics": checks,
    "falling": falling,
    "fire": fire,
    "hunger": partial(drain, ("starving", "starving", "dehydrated")),
    "bleeding": bleeding,
    "exertion": partial(drain, ("marching", "jogging", "sprinting", "ritual", "carrying")),
    "temperature": partial(drain, ("exposed",)),
    "suffocation": partial(drain, ("suffocating",)),
    "wakefulness": partial(drain, ("awake",)),
    "illness": illness,
    "disease": disease,
    "poison": poison,
    "concoctions": concoctions,
    "symbiotes": symbiotes,
}
