"""How long the longest slice of background work takes, beside a usual one.

A slice is one step of a page's tasks. Times are of the CPU, and each slice's is the lesser of two runs.
"""

import sys
from functools import partial
from pathlib import Path
from statistics import median
from time import process_time

import numpy  # noqa: F401  loading it is no slice's work

from hazards_core import Hazard, InputError, load, ordeal, samples, trial
from hazards_core.engine.question import SLICE
from hazards_core.engine.scheduler import Scheduler
from hazards_core.engine.values import replace

GIANT = replace(samples.FARMER, max_hp=10_000)
HURT = {"do": "hurt", "damage": "100d100"}
CHECK = {"do": "check", "dl": 12, "repeat": "1 round", "on_failure": [{"do": "tire"}]}
CASES = {
    **{path.stem: partial(load, path) for path in sorted((Path(__file__).parents[1] / "heavy").glob("*.toml"))},
    "100d100 twice": lambda: ordeal(GIANT, "1 round", events=[HURT, HURT | {"at": "1 round"}]),
    "10d100 ten times": lambda: ordeal(GIANT, "9 rounds", events=[HURT | {"damage": "10d100", "repeat": "1 round"}]),
    "two years of rounds": lambda: trial(
        Hazard.read({"name": "endless", "usually": "2 years", "events": [CHECK | {"dl": 0, "step": -1}]})
    ),
}
MOST_SLICES = 3_000


def slices(scenario):
    """The seconds and cost of each slice, up to `MOST_SLICES`."""
    tasks, found = Scheduler(hurries=True), []
    with tasks.asking():
        tasks.optional(scenario.odds, at_once=False)
    while tasks.busy and len(found) < MOST_SLICES:
        task, before = (
            min((each for each in tasks.all() if each.running), key=lambda each: each.priority),
            process_time(),
        )
        cost = task.step()
        found.append((process_time() - before, cost))
        if task.failure and not isinstance(task.failure, InputError):  # a refusal is an end too
            raise task.failure
    return found


def main(names):
    timed = {name: list(map(min, *(slices(CASES[name]()) for _ in range(2)))) for name in names}
    usual = median(seconds for each in timed.values() for seconds, cost in each if cost >= SLICE)
    print(
        f"A usual slice takes {usual * 1000:.1f} ms.\n\n| Work | Slices | Longest | Times a usual one |\n"
        + "|---" * 4
        + "|"
    )
    for name, each in timed.items():
        longest, _ = max(each)
        print(f"| {name} | {len(each):,} | {longest * 1000:.0f} ms | {longest / usual:.1f} |")


if __name__ == "__main__":
    main(sys.argv[1:] or CASES)
