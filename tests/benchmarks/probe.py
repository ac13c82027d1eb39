"""Times one piece of work in whichever copy of the project is on the path: today's, or the first release.

`heavy.py` runs it in a process of its own. It prints the seconds, the growth in peak memory, and the answer.
"""

import json
import resource
import sys
from importlib.util import find_spec
from pathlib import Path
from time import perf_counter

import numpy  # noqa: F401 (loading it is no part of the work)

from hazards_core import engine, load
from hazards_core.analysis import sweep

RELEASED = (Path(engine.__file__).parent / "runners.py").exists()


def scenario(name):
    return load(Path(__file__).parents[1] / "heavy" / f"{name}.toml")


def exact_odds(asked):
    """The release's exact runner is given no budget. Today's has its default one."""
    if RELEASED:
        engine.runners.odds = lambda setup, *_, **__: engine.runners.exact(setup, budget=10**12)
    odds = asked.odds()
    assert odds.exact
    return odds


def ordeal(name):
    asked = scenario(name)
    return lambda: [member.statuses()["dead"] for member in exact_odds(asked).members]


def journey():
    asked = scenario("thirty-day-journey")
    return lambda: [each.chances["standing"] for each in exact_odds(asked).arrivals]


def crevasse():
    asked, times = scenario("crevasse"), [f"{hour} hours" for hour in range(2, 23)]
    return lambda: sweep(asked, {"height": range(5, 110, 5), "events.5.at": times}, "death").values


def on_the_page(message):
    """From a message to the reply, on the thirty-day journey's page once it has finished its work."""
    from workbook.pages import journey

    session_module = __import__("workbook.session" if RELEASED else "workbook.ui.session", fromlist=["Session"])
    page = (journey.JourneyPage if RELEASED else journey.JourneyModel)(scenario=scenario("thirty-day-journey").write())
    session = session_module.Session(page)
    if message["type"] == "act":
        (page.entry if RELEASED else page.entered).put("seed", 1)
        page.folds["table"] = True
    while session.answer([{"type": "act", "action": "continue", "args": []}] if page.busy() else [])["again"]:
        pass

    def reply():
        session.answer([message])
        assert not page.error
        return []

    return reply


def small(name):
    from statistics import median

    from tests.benchmarks import engine

    return median(engine.cold(getattr(engine, name)) for _ in range(101))


IS_RELEASE = not find_spec("workbook.ui.playing") if find_spec("workbook.ui") else True
WALK = {"action": "walk", "args": [1]} if IS_RELEASE else {"action": "roll_all", "args": []}
WORK = {
    "wyrm": lambda: ordeal("poisoned-wyrm"),
    "march": lambda: ordeal("winter-march-140-days"),
    "journey": journey,
    "crevasse": crevasse,
    "rations": lambda: on_the_page({"type": "set", "path": "scenario.rations", "value": "15"}),
    "title": lambda: on_the_page({"type": "set", "path": "scenario.title", "value": "North"}),
    "walk": lambda: on_the_page({"type": "act", **WALK}),
}


def peak():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


if __name__ == "__main__":
    if sys.argv[1] in WORK:
        work = WORK[sys.argv[1]]()
        before, start = peak(), perf_counter()
        answer = work()
        print(json.dumps([perf_counter() - start, peak() - before, answer]))
    else:
        print(json.dumps([small(sys.argv[1]), 0, []]))
