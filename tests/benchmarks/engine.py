"""The engine beside Icepool, and how it scales."""

import tracemalloc
from functools import partial
from statistics import median

import numpy as np

from hazards_core import Character
from hazards_core.engine.values import replace

from . import heavy_rivals, rivals
from .questions import HEAVY, QUESTIONS, clear_caches, cold, crevasse, famine, grid

# Tuned Icepool, plain Icepool and plain Python.
RIVALS = {
    "curve": (rivals.tuned_curve, rivals.plain_curve, rivals.wired_curve),
    "fall": (rivals.tuned_fall, rivals.plain_fall, rivals.wired_fall),
    "sweep": (rivals.tuned_sweep, rivals.plain_sweep, rivals.wired_sweep),
    "wyrm": (heavy_rivals.wyrm,),
    "march": (heavy_rivals.march,),
}


def medians(*questions, rounds=15):
    """Taken in turn, so that a busy moment costs each alike."""
    return [median(times) for times in zip(*([cold(each) for each in questions] for _ in range(rounds)), strict=True)]


def peak_memory(question):
    clear_caches()
    tracemalloc.start()
    question()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def race():
    print("| Question | Ours | Tuned Icepool | Plain Icepool | Hard-wired |\n|---|---|---|---|---|")
    for name, others in RIVALS.items():
        words, question = QUESTIONS[name]
        for other in others:
            np.testing.assert_allclose(question(), other(), atol=1e-9, rtol=0)
        ours, *theirs = medians(question, *others, rounds=15 if others[1:] else 5)
        cells = [f"{each * 1000:,.2f} ms ({each / ours:.2f}×)" for each in theirs]
        print(f"| {words} | {ours * 1000:,.2f} ms | {' | '.join([*cells, '', ''][:3])} |", flush=True)


def named(member, size):
    """A party whose members all differ."""
    return tuple(replace(member, name=str(number), stamina=0, endurance=4, lore=number) for number in range(size))


def scale():
    print("\n| Ten times the | Time | Peak memory |\n|---|---|---|")
    # Meals keep some chance alive to the end, so that the longer run cannot stop early.
    rationed = [famine(days).then("relieve", what="starving", at="3 days", repeat="3 days") for days in (70, 700)]
    veteran = HEAVY["winter-march-140-days"].party[1]
    parties = [replace(rationed[0], character=Character(), party=named(veteran, size)) for size in (1, 10)]
    for name, small, large in (
        ("days (70 to 700)", *(each.odds for each in rationed)),
        ("days, in a 21 by 21 sweep", *(partial(grid, each) for each in rationed)),
        ("party (1 to 10)", *(each.odds for each in parties)),
        ("cells, in the crevasse's map (441 to 4,410)", crevasse, partial(crevasse, 210)),
        ("cells, in the starvation sweep", grid, partial(grid, ranks=range(42), dls=range(-50, 55))),
    ):
        short, long = medians(small, large)
        print(f"| {name} | {long / short:.1f}× | {peak_memory(large) / peak_memory(small):.1f}× |")


if __name__ == "__main__":
    race()
    scale()
