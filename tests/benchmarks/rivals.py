"""The benchmark's three questions, answered without the engine, for a character with +6."""

from functools import cache

import icepool
import numpy as np
from icepool import Die, d10

DAYS, HEIGHTS, RANKS, DLS = 30, range(5, 205, 5), range(21), range(21)

# Plain: each rule as Icepool's own tutorials would have it, mapped over every face.


def plain_curve(bonus=6, first_dl=10):
    marks, curve = Die([0]), [0.0]
    for dl in range(first_dl, first_dl + DAYS - 1):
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
    return [plain_curve(bonus, dl)[-1] for bonus in RANKS for dl in DLS]


# Tuned: the fastest that we could write. Faces are counted by hand, dice are reused, and work stops at certain death.


@cache
def one_check(held, failing):
    if held == 6 or failing <= 0:
        return held
    return held + 1 if failing >= 10 else Die({held: 10 - failing, held + 1: failing})


def tuned_curve(gap=4):
    marks, curve = Die([0]), [0.0]
    for needed in range(gap, gap + DAYS - 1):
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
    by_gap = cache(lambda gap: tuned_curve(gap)[-1])
    return [by_gap(dl - bonus) for bonus in RANKS for dl in DLS]


# Hard-wired: no library and no engine, only the arithmetic of each question. It is the floor for any engine.


def wired_curve(gap=4):
    marks, curve = [1.0, 0, 0, 0, 0, 0, 0], [0.0]
    for needed in range(gap, gap + DAYS - 1):
        for held in range(5, -1, -1):
            if marks[held]:
                failed = marks[held] * min(10, max(0, needed + 2 * held - 1)) / 10
                marks[held] -= failed
                marks[held + 1] += failed
        curve.append(marks[6])
    return curve


def wired_fall():
    steps = (1, 0.3), (2, 0.5), (3, 0.2)
    both = [(tumbles, stages, one * two) for tumbles, one in steps for stages, two in steps]
    return [sum([chance for tumbles, stages, chance in both if kills(at, tumbles, stages)]) for at in HEIGHTS]


def wired_sweep():
    gaps = np.arange(DLS[0] - RANKS[-1], DLS[-1] - RANKS[0] + 1)
    failing = np.clip(gaps + np.arange(DAYS - 1)[:, None, None] + 2 * np.arange(6)[:, None] - 1, 0, 10) / 10
    marks = np.zeros((7, len(gaps)))
    marks[0] = 1
    alive, worse = marks[:6], marks[1:]
    for day in failing:
        failed = alive * day
        alive -= failed
        worse += failed
    return marks[6][np.array(DLS) - np.array(RANKS)[:, None] - gaps[0]].ravel().tolist()
