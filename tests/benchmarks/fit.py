"""A fit, against asking for the odds of each candidate in turn."""

from itertools import combinations
from time import process_time

from hazards_core import Goal, fit, ordeal
from hazards_core.analysis.fitting.changes import changes_to
from hazards_core.errors import InputError
from hazards_core.immortal_legacy.samples import FARMER, VETERAN

from .questions import clear_caches


def lasts(who, what, least, most):
    going_without = ordeal(who, "60 days").then("start", what=what)
    return Goal("", going_without, "time-to-death", f"{least} days", f"{most} days")


def survives(who, height, least=None, most=None):
    return Goal("", ordeal(who, "0 rounds").then("fall", height=height), "death", least, most)


CASES = {
    "Four goals about hunger and thirst": [
        lasts(FARMER, "starving", 19, 23),
        lasts(VETERAN, "starving", 40, 50),
        lasts(FARMER, "dehydrated", 3, 4),
        lasts(VETERAN, "dehydrated", 6, 7),
    ],
    "A goal for hunger, and one for falls": [lasts(FARMER, "starving", 19, 23), survives(FARMER, 60, "10%", "25%")],
    "A goal for hunger, and one for thirst": [lasts(FARMER, "starving", 19, 23), lasts(FARMER, "dehydrated", 5, 6)],
    "Two goals about hunger alone": [lasts(FARMER, "starving", 19, 23), lasts(VETERAN, "starving", 38, 46)],
}


def meets(goal, house_rules):
    try:
        scenario = goal.under(house_rules)
        scenario = goal.measure.run_on(scenario) if goal.measure.run_on else scenario
        return goal.target.holds(goal.measure.read(scenario.odds()))
    except InputError:
        return False


def in_turn(goals, among=None):
    """Every way of one or two changes among the same values, the best first. A candidate stops at its first miss."""
    book = goals[0].scenario.book
    keys = among or sorted({key for goal in goals for key in goal.scenario.rule_numbers()})
    changes = [each for key in keys for each in changes_to(book, key, book.numbers[key].value)]
    pairs = (pair for pair in combinations(changes, 2) if pair[0].key != pair[1].key)
    candidates = [*((each,) for each in changes), *pairs]
    ways = [
        candidate
        for candidate in candidates
        if all(meets(goal, tuple(sorted((key, value) for key, value, _ in candidate))) for goal in goals)
    ]
    return sorted(ways, key=lambda way: (len(way), sum(each.size for each in way))), len(candidates)


def timed(work):
    clear_caches()
    start = process_time()
    return work(), process_time() - start


if __name__ == "__main__":
    print("| Goals | Changes | Candidates | In turn | Runs of the fit | Fit | Ratio |\n|---|---|---|---|---|---|---|")
    for name, goals in CASES.items():
        (ways, candidates), slow = timed(lambda goals=goals: in_turn(goals))
        found, quick = timed(lambda goals=goals: fit(goals))
        assert found.met and len(found.house_rules) == len(ways[0])
        figures = f"{candidates:,} | {slow:.1f} s | {found.runs:,} | {quick:.2f} s | {slow / quick:.1f}x"
        print(f"| {name} | {len(ways[0])} | {figures} |")
