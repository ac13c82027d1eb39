"""The engine beside Icepool on three questions, and how it scales. Run with `make bench`."""

import sys
import tracemalloc
from functools import cache
from statistics import median
from time import perf_counter

import icepool
import numpy as np
from icepool import Die, d10

from hazards_core import Character, ordeal
from hazards_core.analysis import sweep
from hazards_core.immortal_legacy.quantities import DAY

ROUNDS = 15
DAYS, HEIGHTS, RANKS, DLS, SWEEP_DAYS = 30, range(5, 205, 5), range(21), range(21), 30
PLAIN = Character(endurance=4, agility=4, stamina=2, gymnastics=2, guard=2)


def famine(days, who=PLAIN, **keys):
    return ordeal(who, f"{days} days", **keys).then("start", what="starving")


CURVE, GRID, FALL = famine(DAYS), famine(SWEEP_DAYS, Character()), ordeal(PLAIN, "0 rounds").then("fall", height=5)


def our_curve():
    return CURVE.odds().members[0].history.curve(lambda body: body.ended, range(DAY, DAYS * DAY + 1, DAY))


def our_fall():
    return sweep(FALL, {"height": HEIGHTS}, "death").values


def our_sweep(ranks=RANKS, dls=DLS):
    return sweep(GRID, {"stamina": ranks, "starving.dl": dls}, "death").values


# Plain: each rule as Icepool's own tutorials would have it, mapped over every face.


def plain_curve(bonus=6, first_dl=10, days=DAYS):
    marks, curve = Die([0]), [0.0]
    for dl in range(first_dl, first_dl + days - 1):
        marks = icepool.map(lambda held, roll, dl=dl: held + (held < 6 and roll + bonus - 2 * held < dl), marks, d10)
        curve.append(marks.quantity(6) / marks.denominator())
    return curve


def kills(height, tumbles, stages):
    left = max(0, height - 5 * tumbles)
    return (left - min(10 * stages, left // 2)) // 5 * 5 > 30


def plain_fall():
    dice = (
        icepool.map(lambda one, two, at=height: kills(at, one // 5, two // 5), d10 + 6, d10 + 6) for height in HEIGHTS
    )
    return [float(die.probability(True)) for die in dice]


def plain_sweep():
    return [plain_curve(bonus, dl, SWEEP_DAYS)[-1] for bonus in RANKS for dl in DLS]


# Tuned: the fastest that we could write. Faces are counted by hand, dice are reused, and work stops at certain death.


@cache
def one_check(held, failing):
    if held == 6 or failing <= 0:
        return held
    return held + 1 if failing >= 10 else Die({held: 10 - failing, held + 1: failing})


def tuned_curve(gap=4, days=DAYS):
    marks, curve = Die([0]), [0.0]
    for needed in range(gap, gap + days - 1):
        if needed > 1 and curve[-1] < 1:
            marks = marks.map(lambda held, needed=needed: one_check(held, min(10, needed + 2 * held - 1)), star=False)
        curve.append(marks.quantity(6) / marks.denominator())
    return curve


def tuned_fall():
    steps = (d10 + 6) // 5
    both = Die(icepool.tupleize(steps, steps))
    dice = (both.map(lambda pair, at=height: kills(at, *pair), star=False) for height in HEIGHTS)
    return [die.quantity(True) / die.denominator() for die in dice]


def tuned_sweep():
    """It also knows that only the DL less the modifier matters, and so works out 41 cells for 441."""
    by_gap = cache(lambda gap: tuned_curve(gap, SWEEP_DAYS)[-1])
    return [by_gap(dl - bonus) for bonus in RANKS for dl in DLS]


def caches():
    modules = [module for name, module in sys.modules.items() if name.startswith(("hazards_core", "icepool", __name__))]
    return {each for module in modules for each in vars(module).values() if type(each) is type(one_check)}


def cold(question):
    for each in caches():
        each.cache_clear()
    start = perf_counter()
    question()
    return perf_counter() - start


def medians(*questions):
    """Taken in turn, so that a busy moment costs each alike."""
    return [median(times) for times in zip(*([cold(each) for each in questions] for _ in range(ROUNDS)), strict=True)]


def peak_memory(question):
    tracemalloc.start()
    question()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def main():
    print("| Question | Ours | Plain Icepool | Tuned Icepool | Against plain | Against tuned | Target |")
    print("|---|---|---|---|---|---|---|")
    for name, target, *questions in (
        ("A 30-day starvation curve", 10, our_curve, plain_curve, tuned_curve),
        ("A fall at 40 heights", 5, our_fall, plain_fall, tuned_fall),
        ("A 21 by 21 starvation sweep", 100, our_sweep, plain_sweep, tuned_sweep),
    ):
        answers = [question() for question in questions]
        for theirs in answers[1:]:
            np.testing.assert_allclose(answers[0], theirs, atol=1e-9, rtol=0)
        ours, plain, tuned = medians(*questions)
        times = " | ".join(f"{seconds * 1000:.3g} ms" for seconds in (ours, plain, tuned))
        print(f"| {name} | {times} | {plain / ours:.3g}× | {tuned / ours:.2g}× | {target}× |")

    print("\n| Ten times the | Time | Peak memory |\n|---|---|---|")
    # Meals keep some chance alive to the end, so that the longer run cannot stop early.
    rationed = [famine(days).then("relieve", what="starving", at="3 days", repeat="3 days") for days in (70, 700)]
    for name, small, large in (
        ("days (70 to 700)", rationed[0].odds, rationed[1].odds),
        ("cells (441 to 4,410)", our_sweep, lambda: our_sweep(range(42), range(-50, 55))),
    ):
        short, long = medians(small, large)
        print(f"| {name} | {long / short:.1f}× | {peak_memory(large) / peak_memory(small):.1f}× |")


if __name__ == "__main__":
    main()
