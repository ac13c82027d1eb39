from random import Random

import pytest

from hazards_core import Goal, InputError, Variant, example, fit, promises
from hazards_core.analysis.fit import fitting, movable
from hazards_core.analysis.fitting.changes import changes_to, printable, size_of
from hazards_core.analysis.fitting.trials import Trials
from hazards_core.engine.tasks import Task
from hazards_core.immortal_legacy.samples import FARMER, VETERAN

from ..benchmarks.fit import in_turn, lasts, survives
from ..books import BOOKS, LEGACY

HUNGER = [lasts(FARMER, "starving", 19, 23), lasts(VETERAN, "starving", 38, 46)]
THIRST = [lasts(FARMER, "dehydrated", 3, 4), lasts(VETERAN, "dehydrated", 6, 7)]
AMONG = ["knockout.penalty_per_stage", "check.die", "starving.interval", "dehydrated.step", "fall.damage_per_step"]


def size(way):
    return sum(size_of(LEGACY.numbers[key], LEGACY.numbers[key].value, value) for key, value in way.overlay)


def test_one_change_where_one_will_do_and_other_ways_of_it():
    found = fit(HUNGER[:1])
    assert (found.met, found.house_rules, found.exhaustive) == (True, {"starving.interval": "3 days"}, True)
    assert found.others[0].house_rules == {"starving.grace": "14 days"}
    assert all(HUNGER[0].met(way) for way in found.ways)
    assert Variant("Second edition", found.house_rules, goals=HUNGER[:1]).check().met
    assert not found.conflict


@pytest.mark.parametrize("seed", range(12))
def test_the_best_way_is_the_one_that_trying_every_candidate_gives(seed):
    """The goals are read off a hidden pair of changes, so there is always a way."""
    random = Random(seed)
    hidden = [random.choice(changes_to(LEGACY, key, LEGACY.numbers[key].value)) for key in random.sample(AMONG, 2)]
    rules, goals = {key: LEGACY.numbers[key].field.write(value) for key, value, _ in hidden}, []
    for loose in random.sample([*HUNGER, *THIRST, survives(FARMER, 50, 0), survives(VETERAN, 90, 0)], 3):
        value, time = loose.check(rules).value, loose.measure.time
        ends = (value * 0.95, min(1, value * 1.05)) if not time else (time.write(int(value)),) * 2
        goals.append(Goal("", loose.scenario, loose.measure.name, *ends))
    found, (ways, _) = fit(goals, AMONG), in_turn(goals, AMONG)
    assert found.met
    assert found.exhaustive
    assert all(goal.met(way) for goal in goals for way in found.ways)
    if found.house_rules:
        assert len(found.house_rules) == len(ways[0])
        assert size(found.ways[0]) == pytest.approx(sum(each.size for each in ways[0]))
    else:
        assert all(goal.met() for goal in goals)


def test_a_number_that_only_another_change_brings_into_play_is_found():
    """Nothing reads the bonus of Fate until someone has a point to spend."""
    famine = HUNGER[0].scenario.change(spend_fate="before", until="12 days")
    among = {"fate.start": [3], "fate.before": [3]}
    target = float(famine.change({"fate.before": 3}).odds().dead)
    goal = Goal("", famine, "death", target - 1e-6, target + 1e-6)
    assert "fate.before" not in famine.change({"fate.start": 0}).rule_numbers()
    assert fit([goal], among, start={"fate.start": 0}).house_rules == {"fate.before": 3}


def test_three_changes_are_found_and_not_called_exhaustive():
    found = fit(HUNGER + THIRST)
    assert (found.met, len(found.house_rules), found.exhaustive) == (True, 3, False)
    assert "not exhaustive" in found.caveats()[0]
    assert all(goal.met(found.house_rules) for goal in HUNGER + THIRST)


def test_goals_that_share_no_number_have_two_changes_each_exhaustively():
    found = fit(HUNGER + THIRST, among=["starving", "dehydrated"])
    assert (found.met, len(found.house_rules), found.exhaustive) == (True, 3, True)


def test_locked_rules_stay_as_they_are():
    found = fit(HUNGER[:1], locked=["starving.interval", "knockout"])
    assert found.met
    assert not any(key == "starving.interval" or key.startswith("knockout.") for way in found.ways for key in way)


def test_it_counts_changes_from_the_rules_that_it_starts_with():
    found = fit(HUNGER[:1], start={"fall.soft": 25, "starving.interval": "10 days"})
    assert [(each.before, each.after) for each in found.ways[0].changes] == [("10 days", "3 days")]
    assert found.house_rules == {"fall.soft": 25, "starving.interval": "3 days"}
    assert fit(THIRST[:1], start={"dehydrated.dl": 15}).sentence() == "The rules already meet the goal."


def test_a_conflict_is_the_fewest_goals_and_the_compromise_meets_the_rest():
    deadly, gentle = survives(FARMER, 30, "60%"), survives(FARMER, 60, most="20%")
    found = fit([HUNGER[0], deadly, THIRST[0], gentle], among=["fall.damage_per_step", "starving", "dehydrated"])
    assert (found.met, found.conflict) == (False, [deadly, gentle])
    met = [[each.met for each in way.verdicts] for way in found.ways]
    assert met[0] in ([True, False, True, True], [True, True, True, False])
    assert any(each[1] for each in met)
    assert any(each[3] for each in met)
    assert "together, among the rules that may change. The nearest compromise changes" in found.sentence()


def test_a_goal_that_nothing_meets_conflicts_by_itself():
    hopeless = survives(FARMER, 0, "50%")
    found = fit([HUNGER[0], hopeless], among=["fall.damage_per_step", "starving.interval"])
    assert (found.conflict, found.house_rules) == ([hopeless], {"starving.interval": "3 days"})
    assert fit(HUNGER[:1], among=[]).conflict == HUNGER[:1]


def test_a_way_says_what_else_it_moves():
    (way,) = fit(HUNGER[:1], {"knockout.fatal_marks": [12], "starving.step": [0], "starving.dl": [8]}).ways[:1]
    assert "knockout.fatal_marks" in way
    assert way.also[0].startswith("Worse: ")
    assert " other hazards. " in way.also[-1]


def test_progress_only_rises_and_the_best_so_far_is_true():
    task, shares, best = Task(fitting(HUNGER)), [], []
    while task.running:
        task.step()
        shares.append(task.progress)
        best += [task.result] if task.result and task.running and task.result not in best else []
    assert shares == sorted(shares)
    assert not best[0].met
    assert all(each.stopped and "not finished" in each.method() and not each.conflict for each in best)
    assert all(each.met == all(goal.met(each.house_rules) for goal in HUNGER) for each in best)


def test_an_interrupt_gives_the_best_so_far(monkeypatch):
    run = Trials._run

    def interrupted(trials, *asked):
        if trials.runs > 50:
            raise KeyboardInterrupt
        return run(trials, *asked)

    monkeypatch.setattr(Trials, "_run", interrupted)
    found = fit(HUNGER)
    assert (found.stopped, found.met, found.exhaustive) == (True, False, False)


def test_incarnas_goals_fit_too():
    goal = Goal("", example("the-high-pass").change(), "arrival", at_least="99%")
    found = fit([goal], among=["rest.healing"])
    assert found.met == goal.met(found.house_rules)
    assert found.ways[0].verdicts[0].miss <= goal.check().miss


@pytest.mark.parametrize("book", BOOKS.values(), ids=BOOKS)
def test_every_number_has_another_value_to_print_and_no_negative_one(book):
    for key, number in book.numbers.items():
        values = list(printable(book, key))
        assert len(set(values)) > 1, key
        assert all(value >= 0 for value in values if isinstance(value, int) and number.value >= 0), key


def test_values_are_those_that_a_book_would_print():
    assert all(feet % 5 == 0 for feet in printable(LEGACY, "fall.gymnastics_feet"))
    assert not {6, 7, 9} & set(printable(LEGACY, "fall.gymnastics_points"))
    times = map(LEGACY.numbers["starving.interval"].field.show, printable(LEGACY, "starving.interval"))
    assert all(len(time.split()) == 2 for time in times)


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"goals": []}, "at least one goal"),
        ({"among": ["starving.intervl"]}, "among: .*starving.interval"),
        ({"locked": "hunger"}, "locked: "),
        ({"among": {"starving.dl": [5, "hard"]}}, r"among\.starving\.dl: "),
    ],
)
def test_bad_input_is_named(asked, message):
    with pytest.raises(InputError, match=message):
        fit(**{"goals": promises(), **asked})


def test_one_time_at_both_ends_is_met_by_a_death_as_that_time_ends():
    assert fit([lasts(FARMER, "starving", 21, 21)]).house_rules == {"starving.grace": "14 days"}


def test_only_numbers_that_can_matter_are_offered_for_locking():
    keys = movable(HUNGER)
    assert ("starving.dl" in keys, "fate.start" in keys, "dehydrated.dl" in keys) == (True, False, False)


def test_a_load_goals_way_owns_up_to_moving_the_other_loads():
    found = fit([Goal("", example("a-fighters-pack"), "speed", at_least=30)], ["band.multiples"])
    assert found.ways[0].changes
    assert found.ways[0].also[-1].startswith("It moves 2 other hazards.")
