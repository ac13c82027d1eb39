"""Problems on the track, and on Stamina Drain."""

from functools import partial
from random import Random
from typing import Any

from hazards_core.engine.fields import count
from hazards_core.engine.records import replace
from hazards_core.engine.rulebook import Overlay
from hazards_core.immortal_legacy.blows import TakeMark, Tire
from hazards_core.immortal_legacy.book import BOOK
from hazards_core.immortal_legacy.character import Character
from hazards_core.immortal_legacy.drains import DRAINS, Start, Stop, rule_of, running
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.sleep import Sleep

from .legacy_readings import (
    FREE_OF_PENALTY,
    end_of,
    followed_by,
    listed,
    marks_of,
    modifier_of,
    ordeal_of,
    some_dice,
    stage_of,
    working_of,
)
from .legacy_slips import ALL_FREED, EARLY_RISE, FLAT_DL, NO_CLOTHES, NO_PENALTY, SLEPT_OFF
from .problem import Problem, Slip, step


def checks(random: Random, house: Overlay) -> Problem:
    who = Character(endurance=random.randint(3, 8), stamina=random.randint(1, 6))
    marks, tiring = random.randint(1, 2), random.randint(1, 2)
    worn = ordeal_of(house, who, 0, *[TakeMark(what="hunger")] * marks, Tire(stages=tiring))
    slept, fed = followed_by(Sleep())(worn), followed_by(Sleep(), Stop(what="starving"))(worn)
    story = (
        f"You have Endurance {who.endurance} and {count(who.stamina, 'rank')} of Stamina. You are starving, with "
        f"{count(marks, 'Death Mark')} from it, and a hard day has added {count(tiring, 'tiring stage')}."
    )
    sleeping_off = partial(replace, events=(*worn.events, Stop(what="starving"), Sleep()))
    steps = [
        step(
            worn,
            "What do you add to the die for a Stamina check?",
            partial(modifier_of, "stamina"),
            "Add the attribute and the ranks. Then count your stages.",
            "Endurance plus ranks, less {knockout.penalty_per_stage} for each stage, is <answer>.",
            {NO_PENALTY: FREE_OF_PENALTY},
        ),
        step(
            slept,
            "You sleep, still unfed. What stage are you at when you wake?",
            stage_of,
            "Sleep treats tiring stages and Death Marks differently.",
            "The tiring stages go and the marks stay: stage <answer>.",
            {SLEPT_OFF: lambda ordeal: sleeping_off(ordeal).change({"recovery.marks_on_relief": 0})},
        ),
        step(
            fed,
            "Then you find food. How many Death Marks have you now?",
            marks_of,
            "Ending a cause helps at once, but only a little.",
            "Food releases {recovery.marks_on_relief} at once, which leaves <answer>.",
            {ALL_FREED: {"recovery.marks_on_relief": 12}},
        ),
    ]
    return Problem("basics", story, steps, fed)


def drain(choices: tuple[str, ...], random: Random, house: Overlay, rolls: int = 0) -> Problem:
    what, rules = random.choice(choices), BOOK.under(house)
    numbers, made = getattr(rules, what), rolls or random.randint(3, 4)
    bonus = max(2, min(40, numbers.dl - random.randint(4, 6) + rolls // 2))
    clothed = what == "exposed" and random.random() < 0.6
    endurance = random.randint(2, min(8, bonus))
    who = Character(endurance=endurance, stamina=max(0, bonus - endurance - clothed * rules.clothing.bonus))
    start = Start(what=what, bonus=rules.clothing.bonus if clothed else None)
    begun = ordeal_of(house, who, 0, start)
    first = running(end_of(begun), what)
    assert first
    dice = some_dice(random, house, made)
    ordeal = ordeal_of(house, who, first.first + (made - 1) * first.every + 1, start, dice=dice)
    story = (
        f"The checks for {DRAINS[what]} have begun. You have Endurance {who.endurance} and {count(who.stamina, 'rank')}"
        f" of Stamina{', dressed for the climate' * clothed}. The first check is at DL {numbers.dl}. Your first {made}"
        f" rolls are {listed(dice)}."
    )

    def last_dl(each: Ordeal) -> int:
        drain = running(end_of(replace(each, until=0)), what)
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
            stage_of,
            "Take the checks in order. A failure changes every check after it.",
            working_of(ordeal, rule_of(what)) + " So you are at stage <answer>.",
            slips,
        ),
    ]
    if not end_of(ordeal).ended:
        slept = followed_by(Sleep(at=ordeal.until))(ordeal)
        after = followed_by(Stop(what=what, at=ordeal.until), Sleep(at=ordeal.until))(ordeal)
        if what in ("starving", "dehydrated") or not numbers.lethal:
            steps.append(
                step(
                    slept,
                    "Nothing else changes, but you get a night's sleep at once. What stage are you at then?",
                    stage_of,
                    "Did those failures give tiring stages, or Death Marks?",
                    "Sleep clears tiring stages, and no mark whose cause goes on: stage <answer>.",
                    {SLEPT_OFF: lambda _: after.change({"recovery.marks_on_relief": 0})},
                )
            )
        else:
            steps.append(
                step(
                    after,
                    "You reach safety, and then sleep for one night. What stage are you at?",
                    stage_of,
                    "Relief helps once, and so does each night.",
                    "Of your Death Marks, relief releases up to {recovery.marks_on_relief} and the night up to"
                    " {recovery.marks_per_night} more: stage <answer>.",
                    {ALL_FREED: {"recovery.marks_on_relief": 12}},
                )
            )
    return Problem(BOOK.rules[rule_of(what)].page, story, steps, ordeal)
