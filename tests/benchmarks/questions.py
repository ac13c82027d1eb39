"""The questions that the engine is timed on. They use only the public API, so that an older commit can answer them.

Run as a script with a question's name, it prints the seconds and the answer of whichever `hazards_core` is on the path.
"""

import json
import sys
from functools import _lru_cache_wrapper, partial
from pathlib import Path
from statistics import median
from time import process_time

from hazards_core import Character, load, ordeal, sweep

PLAIN = Character(endurance=4, agility=4, stamina=2, gymnastics=2, guard=2)


def famine(days, who=PLAIN):
    return ordeal(who, f"{days} days").then("start", what="starving")


CURVE, GRID, FALL = famine(30), famine(30, Character()), ordeal(PLAIN, "0 rounds").then("fall", height=5)
HEAVY = {path.stem: load(path) for path in (Path(__file__).parents[1] / "heavy").glob("*.toml")}


def curve():
    day = CURVE.until // 30
    return CURVE.odds().members[0].history.curve(lambda body: body.dead, range(day, CURVE.until + 1, day))


def fall():
    return sweep(FALL, {"height": range(5, 205, 5)}, "death").values


def grid(scenario=GRID, ranks=range(21), dls=range(21)):
    return sweep(scenario, {"stamina": ranks, "starving.dl": dls}, "death").values


def exact_odds(name):
    odds = HEAVY[name].odds()
    assert odds.exact
    return odds


def deaths(name):
    return [member.statuses()["dead"] for member in exact_odds(name).members]


def journey():
    return [each.chances["standing"] for each in exact_odds("thirty-day-journey").arrivals]


def crevasse(times=21):
    rescues = [f"{120 + 6 * step} minutes" for step in range(0, 210, 210 // times)]
    return sweep(HEAVY["crevasse"], {"height": range(5, 110, 5), "events.5.at": rescues}, "death").values


QUESTIONS = {
    "curve": ("A 30-day starvation curve", curve),
    "fall": ("A fall at 40 heights", fall),
    "sweep": ("A 21 by 21 starvation sweep", grid),
    "wyrm": ("The poisoned wyrm", partial(deaths, "poisoned-wyrm")),
    "march": ("The 140-day winter march", partial(deaths, "winter-march-140-days")),
    "journey": ("The thirty-day journey", journey),
    "crevasse": ("A 21 by 21 map of the crevasse", crevasse),
}


def clear_caches():
    for name, module in list(sys.modules.items()):
        if name.startswith(("hazards_core", "icepool", "tests.benchmarks")):
            for each in vars(module).values():
                if type(each) is _lru_cache_wrapper:
                    each.cache_clear()


def cold(question):
    """The CPU seconds that it takes with nothing remembered."""
    clear_caches()
    start = process_time()
    question()
    return process_time() - start


if __name__ == "__main__":
    _, question = QUESTIONS[sys.argv[1]]
    answer, times = question(), []
    while sum(times) < 0.5 and len(times) < 101:
        times.append(cold(question))
    print(json.dumps([median(times), list(answer)]))
