"""Problems on the track, and on Stamina Drain."""

from functools import partial
from random import Random
from typing import Any

from hazards_core.engine.clock import FOREVER
from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.book import BOOK
from hazards_core.immortal_legacy.character import Character
from hazards_core.immortal_legacy.hazards.blows import TakeMark, Tire
from hazards_core.immortal_legacy.hazards.drain_records import DRAINS
from hazards_core.immortal_legacy.hazards.drains import Start, Stop, rule_of
from hazards_core.immortal_legacy.hazards.sleep import Sleep
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.schema.fields import count
from hazards_core.schema.rulebook import Overlay
from hazards_core.timeline.state import DEAD

from ...learning.problems import Problem, Slip, named, number, step
from .readings import (
    FREE_OF_PENALTY,
    MARKS,
    MODIFIER,
    STAGE,
    followed_by,
    marks_of,
    modifier_of,
    ordeal_of,
    some_dice,
    stage_of,
    story_of,
    track_step,
    while_alive,
    working_of,
)
from .slips import ALL_FREED, EARLY_RISE, FLAT_DL, NO_CLOTHES, NO_PENALTY, SLEPT_OFF


def checks(random: Random, house: Overlay) -> Problem:
    who = Character(endurance=random.randint(3, 8), stamina=random.randint(1, 6))
    marks, tiring = random.randint(1, 2), random.randint(1, 2)
    worn = ordeal_of(house, who, 0, *[TakeMark(what="hunger")] * marks, Tire(stages=tiring))
    slept, fed = followed_by(Sleep())(worn), followed_by(Sleep(), Stop(what="starving"))(worn)
    story = (
        f"You have Endurance {who.endurance} and {count(who.stamina, 'rank')} of Stamina. You are starving, which"
        f" gives you {count(marks, 'Death Mark')}, and a hard day adds {count(tiring, 'tiring stage')}."
    )
    sleeping_off = partial(replace, events=(*worn.events, Stop(what="starving"), Sleep()))
    steps = [
        track_step(
            worn,
            "What do you add to the roll for a Stamina check?",
            MODIFIER,
            partial(modifier_of, "stamina"),
            "Add the attribute and the ranks. Then count your stages.",
            "Endurance plus ranks, less {knockout.penalty_per_stage} for each stage, is <answer>.",
            {NO_PENALTY: FREE_OF_PENALTY},
        ),
        track_step(
            slept,
            "You sleep, still unfed. What stage are you at when you wake?",
            STAGE,
            stage_of,
            "Sleep treats tiring stages and Death Marks differently.",
            "The tiring stages go and the marks stay: stage <answer>.",
            {SLEPT_OFF: lambda ordeal: sleeping_off(ordeal).change({"recovery.marks_on_relief": 0})},
        ),
        track_step(
            fed,
            "Then you find food. How many Death Marks have you now?",
            MARKS,
            marks_of,
            "Ending a cause helps at once, but only a little.",
            "Food releases up to {recovery.marks_on_relief} at once, which leaves <answer>.",
            {ALL_FREED: {"recovery.marks_on_relief": 12}},
        ),
    ]
    return Problem("basics", story, while_alive(steps), fed)


def drain(choices: tuple[str, ...], random: Random, house: Overlay, rolls: int = 0) -> Problem:
    what, rules = random.choice(choices), BOOK.under(house)
    numbers, made = getattr(rules, what), rolls or random.randint(3, 4)
    bonus = max(2, min(40, numbers.dl - random.randint(4, 6) + rolls // 2))
    clothed = what == "exposed" and random.random() < 0.6
    endurance = random.randint(2, min(8, bonus))
    who = Character(endurance=endurance, stamina=max(0, bonus - endurance - clothed * rules.clothing.bonus))
    start = Start(what=what, clothed=clothed)
    last = Ordeal(house_rules=house, character=who, until=FOREVER, events=(start,)).checks_ahead(made)[-1]
    # A drain's check falls just after its time.
    ordeal = ordeal_of(house, who, last.time + 1, start, dice=some_dice(random, house, made))
    story = (
        f"The checks for {DRAINS[what]} have begun. You have Endurance {who.endurance} and {count(who.stamina, 'rank')}"
        f" of Stamina{', dressed for the climate' if clothed else ''}. The first check is at DL {numbers.dl}."
        f" {named(ordeal.dice, ordeal.rules.check.die)}"
    )

    flat = {f"{what}.step": 0}
    slips: dict[Slip, Any] = {
        NO_PENALTY: FREE_OF_PENALTY,
        FLAT_DL: flat,
        **({NO_CLOTHES: {"events.1.clothed": False}} if clothed else {}),
    }
    steps = [
        step(
            ordeal,
            f"What DL is set for check number {made}?",
            number("DL"),
            lambda each: each.unrolled().checks_ahead(made)[-1].dl,
            f"It rises by {numbers.step} each time.",
            f"It starts at {numbers.dl} and rises {count(made - 1, 'time')}, to <answer>.",
            {FLAT_DL: flat, EARLY_RISE: {f"{what}.dl": numbers.dl + numbers.step}},
        ),
        track_step(
            ordeal,
            "What stage are you at after those rolls?",
            STAGE,
            stage_of,
            "Take the checks in order. A failure changes every check after it.",
            working_of(ordeal, rule_of(what), "track.stage_five", "drain.collapse") + " So you are at stage <answer>.",
            slips,
        ),
    ]
    if story_of(ordeal).status != DEAD:
        slept = followed_by(Sleep(at=ordeal.until))(ordeal)
        after = followed_by(Stop(what=what, at=ordeal.until), Sleep(at=ordeal.until))(ordeal)
        if what in ("starving", "dehydrated") or not numbers.lethal:
            steps.append(
                track_step(
                    slept,
                    "Nothing else changes, but you get a night's sleep at once. What stage are you at then?",
                    STAGE,
                    stage_of,
                    "Did those failures give tiring stages, or Death Marks?",
                    "Sleep clears tiring stages, and no mark whose cause goes on: stage <answer>.",
                    {SLEPT_OFF: lambda _: after.change({"recovery.marks_on_relief": 0})},
                )
            )
        else:
            steps.append(
                track_step(
                    after,
                    "You reach safety, and then sleep for one night. What stage are you at?",
                    STAGE,
                    stage_of,
                    "Relief helps once, and so does each night.",
                    "Of your Death Marks, relief releases up to {recovery.marks_on_relief} and the night up to"
                    " {recovery.marks_per_night} more: stage <answer>.",
                    {ALL_FREED: {"recovery.marks_on_relief": 12}},
                )
            )
    return Problem(BOOK.rules[rule_of(what)].page, story, steps, ordeal)
