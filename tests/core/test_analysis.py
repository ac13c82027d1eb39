from itertools import product
from math import inf, isnan

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from hazards_core import InputError, example, example_names, samples
from hazards_core.analysis import against_the_book, audit, cast, compare, one_roll_tables, solve, sweep, what_matters
from hazards_core.analysis.batches import in_lanes, side_by_side
from hazards_core.analysis.outcomes import MeasureReader
from hazards_core.analysis.solve import solving, whole_range
from hazards_core.analysis.sweep import span, sweeping
from hazards_core.analysis.target import Target
from hazards_core.engine.tasks import finish
from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.quantities import DAY, HOUR
from hazards_core.schema.fields import Whole

from .build import do, heavy, trial
from .test_engine import ordeals

FAMINE = trial("12 days", do("start", what="starving"))
FALL = trial("0 rounds", do("fall", height=60))


def one_by_one(scenario, result):
    for cell, _ in result.cells():
        try:
            changed = scenario
            for axis, value in zip(result.axes, cell, strict=True):
                changed = changed.with_input(axis.input.path, value)
            yield result.measure.read(changed.odds())
        except InputError:
            yield None


def test_a_starvation_sweep_takes_one_pass_and_matches_cell_by_cell():
    axes = [span(FAMINE.input("stamina"), 0, 20), span(FAMINE.input("starving.dl"), 0, 20)]
    assert list(sweeping(FAMINE, FAMINE.measure("death"), axes)) == [1]
    result = sweep(FAMINE, {"stamina": range(21), "starving.dl": range(21)}, "death")
    expected = list(one_by_one(FAMINE, result))
    assert result.values == pytest.approx(expected, abs=1e-12)
    assert [(each.possible, each.certain) for each in result.values] == [
        (each.possible, each.certain) for each in expected
    ]


@given(ordeals(most=3), st.data())
def test_the_fast_path_never_changes_an_answer(ordeal, data):
    plain = [each for each in ordeal.inputs() if type(each.field) is Whole]
    chosen = data.draw(st.lists(st.sampled_from(plain), min_size=1, max_size=2, unique_by=lambda each: each.path))
    ranges = {
        each.path: range(max(each.field.low, each.value - 2), min(each.field.high, each.value + 3) + 1)
        for each in chosen
    }
    measure = ordeal.measure(data.draw(st.sampled_from(["death", "knockout", "ever-knocked-out", "damage", "stage"])))
    cells = list(product(*ranges.values()))
    fast = finish(in_lanes(ordeal, measure, [], list(zip(ranges, map(list, zip(*cells, strict=True)), strict=True))))
    assume(fast is not None)  # Hypothesis draws more in place of these, and fails if it cannot find enough
    slow = [finish(MeasureReader(measure).changed(ordeal, list(zip(ranges, cell, strict=True)))) for cell in cells]
    assert fast == pytest.approx(slow, abs=1e-9)
    assume(len(set(slow)) > 1)  # an input that changes nothing proves nothing


@given(ordeals(most=3), st.data())
def test_cells_run_side_by_side_give_what_each_gives_alone(ordeal, data):
    moved = data.draw(st.sampled_from(range(1, len(ordeal.events) + 1)))
    cells = [ordeal.with_input(f"events.{moved}.at", at) for at in range(6)]
    cells += [replace(ordeal, events=ordeal.events[::-1]), replace(ordeal, events=ordeal.events[1:])]
    measure = ordeal.measure(data.draw(st.sampled_from(["death", "knockout", "ever-knocked-out", "damage", "stage"])))
    together, alone = finish(side_by_side(cells, measure)), [measure.read(cell.odds()) for cell in cells]
    assert together == pytest.approx(alone, abs=1e-9)
    if measure.unit == "chance":
        assert [(each.possible, each.certain) for each in together] == [(each.possible, each.certain) for each in alone]


def test_a_map_of_height_by_time_takes_one_run(runs):
    crevasse = heavy("crevasse")
    grid = sweep(crevasse, {"height": range(5, 50, 5), "events.5.at": ["2 hours", "7 hours", "12 hours"]}, "death")
    assert len(runs) == 1
    assert dict(grid.cells())[40, crevasse.events[4].at] == pytest.approx(crevasse.odds().dead)


def test_a_sweep_over_two_years_still_takes_one_run(runs):
    rationed = trial("2 years", do("start", what="starving"), do("relieve", what="starving", repeat="3 days"))
    axes = [span(rationed.input("stamina"), 0, 20), span(rationed.input("starving.dl"), 0, 20)]
    assert len(finish(sweeping(rationed, rationed.measure("death"), axes)).values) == 441
    assert len(runs) == 1


def test_a_sweep_does_not_call_death_certain_where_survival_is_too_rare_for_a_float():
    choking = trial("1 hour", do("start", what="suffocating"), rules={"suffocating.step": 0, "knockout.fatal_marks": 1})
    result = sweep(choking, {"suffocating.dl": range(15, 19)}, "death")
    assert [str(each) for each in result.values] == ["over 99.9%", "over 99.9%", "100%", "100%"]


def test_lanes_give_up_where_a_rule_would_branch():
    assert finish(in_lanes(FALL, FALL.measure(), [], [("house_rules.fall.damage_per_step", [1, 5, 9])])) is None


def test_sweeps_take_times_choices_and_cells_that_are_not_allowed():
    assert sweep(FAMINE, {"until": ["1 day", "9 days"]}, "death").values == pytest.approx([0, 0.724])
    assert len(sweep(FALL, {"events.1.guard": None, "soft": None}).values) == 8
    assert sweep(FALL.with_input("character.hp", 25), {"size": [-2, -1]}).values[0] is None
    with pytest.raises(InputError, match="more than 20,000 cells"):
        sweep(FALL, {"height": range(1000), "stamina": range(50)})


@pytest.mark.parametrize("name", example_names())
def test_every_measure_of_every_kind_can_be_ranked(name):
    scenario = example(name)
    answer = scenario.odds()
    assert not any(isnan(measure.read(answer)) for measure in scenario.measures().values())
    if scenario.kind not in ("outbreak", "journey"):
        ranking = what_matters(scenario, rules=False)
        top = ranking.levers[0]
        assert top.outcome == scenario.measure().read(scenario.with_input(top.input.path, top.to).odds())
        assert abs(top.change) == max(abs(lever.change) for lever in ranking.levers)


def test_solving_for_the_dl_that_gives_three_weeks():
    famine = FAMINE.change(until="21 days")
    best = solve(famine, "starving.dl", "death", at_most="50%", among=range(-10, 11)).best
    assert (
        famine.change({"starving.dl": best}).odds().dead <= 0.5 < famine.change({"starving.dl": best + 1}).odds().dead
    )
    assert solve(FAMINE.change(until="40 days"), "stamina", "time-to-death", at_least="21 days").best == 16


def test_a_median_time_is_followed_past_the_scenarios_end():
    brief = FAMINE.change(until="2 days")
    assert sweep(brief, {"starving.step": [0, 1], "starving.dl": [0, 10]}, "time-to-death").values[::3] == [
        inf,
        8 * DAY + 1,
    ]
    assert solve(brief, "starving.dl", "time-to-death", at_least="21 days", among=range(-9, 9)).best == -4


def test_solving_keeps_a_rule_number_from_going_negative_unless_asked():
    solution = solve(FAMINE, "starving.dl", "time-to-death", at_least="21 days")
    assert (solution.best, solution.nearest, solution.axis.values[0]) == (None, 0, 0)
    assert whole_range(FAMINE.input("starving.dl"), high=-2, book=FAMINE.book).values[0] == -50
    assert solve(FALL, "size", "death", at_most="99%").axis.values[0] == -6


def test_solving_for_a_range_gives_the_values_that_meet_both_bounds():
    both = solve(FALL, "height", "death", at_least="20%", at_most="60%")
    each = [set(solve(FALL, "height", "death", **bound).values) for bound in ({"at_least": 0.2}, {"at_most": 0.6})]
    ((first, last),) = both.stretches
    assert (first, last) == (min(each[0]), max(each[1]))
    assert both.tried[both.best] == min(both.tried.values(), key=lambda chance: abs(chance - 0.4))
    assert both.sentence().startswith(f"To keep the chance of death at 20% to 60%, “Fall: Height” can be {first} ft to")
    with pytest.raises(InputError, match="ends at 20%, before it begins at 60%"):
        solve(FALL, "height", "death", at_least="60%", at_most="20%")


def test_solving_finds_a_narrow_range_between_two_values_that_were_tried():
    blow = trial("0 rounds", do("hurt", damage=5), max_hp=9000)
    along = span(blow.input("damage"), 0, 1000, most=11)
    assert finish(solving(blow, along, Target.read(blow.measure("damage"), 431, 433))).stretches == [(431, 433)]


def test_solving_an_outcome_that_is_not_monotonic():
    tiny = trial("0 rounds", do("fall", height=5, gymnastics_total=0, guard_total=0), size=-6, max_hp=99)
    assert solve(tiny, "height", "damage", at_most=4, among=range(0, 30, 5)).stretches == [(0, 0), (10, 10)]


def test_solving_for_a_height_is_good_to_the_foot():
    solution = solve(FALL, "height", "death", at_most="50%")
    assert solution.stretches == [(0, 64)]
    assert FALL.change(height=solution.best).odds().dead <= 0.5 < FALL.change(height=solution.best + 1).odds().dead


def test_solving_for_a_time_says_how_far_out_it_may_be_and_a_narrow_range_is_finer():
    assert "out by up to 1 day" in solve(FAMINE, "until", "death", at_most="50%").caveats()[0]
    narrow = whole_range(FAMINE.input("until"), "7 days", "9 days")
    assert list(narrow.values) == list(range(7 * DAY, 9 * DAY + 1, HOUR))


def test_a_comparison_finds_its_input_in_each_version():
    burnt = trial("0 rounds", do("ignite"), do("fall", height=60))
    sweeps = compare({"plain": FALL, "burnt": burnt}, "death", along="height").sweeps
    assert sweeps["plain"].values == pytest.approx(sweeps["burnt"].values)
    assert len(set(sweeps["burnt"].values)) > 1


def test_a_comparison_varies_an_input_left_blank_and_holds_level_where_there_is_none():
    sturdy = trial("0 rounds", do("fall", height=60), max_hp=40)
    sweeps = compare({"sturdy": sturdy, "by Size": FALL}, "death", along="max_hp").sweeps
    assert sweeps["sturdy"].values == sweeps["by Size"].values
    level = compare({"fall": FALL, "famine": FAMINE}, "death", along="height").sweeps["famine"]
    assert set(level.values) == {FAMINE.odds().dead}


def test_solving_says_when_no_value_works():
    solution = solve(FALL, "intellect", "death", at_most="10%")
    assert solution.best is None
    assert solution.sentence().startswith("No value of “Intellect” from 0 to 50")


def test_a_comparison_says_the_difference():
    comparison = compare(against_the_book(FALL.change({"fall.damage_per_step": 4})), "death", along="height")
    assert comparison.sentence().startswith(
        "The chance of death is 45% for the book and 24% for your house rules, a gap of 21 points."
    )
    assert len(compare(cast(example("across-the-salt-flats"))).values) == 5
    assert list(compare(cast(example("sample-route"))).values) == ["Scout alone", "Clerk alone"]


@given(ordeals())
def test_a_one_roll_table_has_a_hundred_faces_and_the_right_share_of_deaths(ordeal):
    (roll,) = one_roll_tables(ordeal)
    assert [face for row in roll.table for face in range(row.first, row.last + 1)] == list(range(1, 101))
    deaths = sum(row.last - row.first + 1 for row in roll.table if row.outcome.startswith("Dead"))
    assert deaths == pytest.approx(100 * ordeal.odds().dead, abs=0.501)


def flagged(*args, **keys):
    return " ".join(finding.text for finding in audit(*args, **keys).findings if finding.flagged)


def test_the_audit_finds_what_the_maths_is_known_to_show():
    for known in (
        "on day 9",
        "Eat once every 2 days",
        "every hour, and exposure",
        "At Size −6, a drop of 10 ft",
        "never pass a check against thirst",
    ):
        assert known in flagged()
    assert "never fail the first 7 checks against hunger" in flagged(character=samples.VETERAN)
    assert "faster than encumbered" in flagged(game="incarna")


def test_the_audit_follows_the_house_rules():
    text = flagged({"starving.dl": 0, "recovery.marks_on_relief": 0, "fall.feet_per_size": 1000})
    assert "month without food" not in text
    assert "exposure never leaves" not in text
    assert "At Size" not in text


def test_a_version_with_no_answer_is_left_out_and_named():
    spent = trial("0 rounds", do("check", dl=12), dice=["1 after"], fate=0)
    comparison = compare({"famine": FAMINE, "fall": FALL, "spent": spent}, "death")
    assert list(comparison.values) == ["famine", "fall"]
    assert comparison.caveats() == ["This leaves out spent. There is no Fate point left to spend on this roll."]


def test_a_solution_says_where_the_outcome_passes_over_its_range():
    found = solve(example("no-food"), "until", "death", at_least="20%", at_most="40%")
    assert found.sentence().endswith("It goes from 16% at 7 days to 46% at 8 days.")


def test_putting_a_fall_after_the_end_is_not_what_matters_most():
    levers = what_matters(example("off-the-battlements"), "death", rules=False).levers
    assert levers
    assert not {"events.1.at", "until"} & {each.input.path for each in levers if each.outcome == 0}
