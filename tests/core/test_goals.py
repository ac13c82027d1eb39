import pytest

from hazards_core import Character, Goal, InputError, Variant, example, ordeal, promises, scenario
from hazards_core.analysis.goal import MOST_GOALS
from hazards_core.immortal_legacy.samples import FARMER
from workbook.cli import main

HUNGRY = ordeal(FARMER, "60 days").then("start", what="starving")
WEEKS = Goal("A farmer lasts three weeks", HUNGRY, "time-to-death", at_least="19 days", at_most="23 days")
FALL = example("a-fall")


def test_a_goal_is_met_only_inside_its_range():
    met = [WEEKS.met({"starving.interval": f"{days} days"}) for days in (1, 2, 3, 4)]
    assert (met, WEEKS.met()) == ([False, False, True, False], False)
    assert WEEKS.check().sentence() == (
        "Missed: A farmer lasts three weeks. The median time to death is just over 8 days, and the goal is 19 days to"
        " 23 days."
    )


def test_the_scenarios_own_house_rules_and_dice_do_not_count():
    rigged = HUNGRY.change({"starving.interval": "3 days"}).rolled(10, 10, 10)
    assert Goal(WEEKS.name, rigged, "time-to-death", "19 days", "23 days") == WEEKS


def test_a_time_that_never_comes_meets_only_a_least_time():
    harmless = {"starving.lethal": False}
    assert Goal("", HUNGRY, "time-to-death", at_least="1 year").met(harmless)
    assert not WEEKS.met(harmless)


def test_never_and_always_mean_that_nothing_else_can_happen():
    long_shot = ordeal(FARMER, "20 days").then("start", what="starving").change({"starving.step": 0})
    unlikely = {"starving.step": 0, "starving.dl": 8, "knockout.penalty_per_stage": 0, "knockout.fatal_marks": 12}
    never = Goal("", long_shot.change(until="14 days"), "death", at_most="0%")
    assert 0 < never.check(unlikely).value < 1e-9
    assert not never.met(unlikely)
    assert never.met({"starving.lethal": False})


def test_a_miss_never_prints_as_the_end_of_its_range():
    death = FALL.odds().dead
    assert str(death) == "45%"
    shifted = FALL.change({"check.die": 12})
    printed = str(shifted.odds().dead)
    verdicts = [Goal("", FALL, "death", **{end: printed}).check({"check.die": 12}) for end in ("at_least", "at_most")]
    assert sorted((each.met, each.figure().startswith("just ")) for each in verdicts) == [(False, True), (True, False)]


def test_rules_that_do_not_allow_the_scenario_miss_the_goal_and_say_why():
    lucky = ordeal(Character(fate=5), "9 days").then("start", what="starving")
    verdict = Goal("Lucky", lucky, "death", at_most="100%").check({"fate.most": 2})
    assert not verdict.met
    assert "Nobody holds that much Fate" in verdict.caveats[0]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"outcome": "death"}, "at_least: Give the least"),
        ({"outcome": "deth", "at_most": "5%"}, "outcome: "),
        ({"outcome": "death", "at_most": 50}, "at_most: .*Give a chance"),
        ({"outcome": "time-to-death", "at_least": 21}, "at_least: .*no unit"),
        ({"outcome": "time-to-death", "at_least": "3 weeks", "at_most": "2 weeks"}, "Swap them"),
    ],
)
def test_a_bad_goal_is_refused_by_name(keys, message):
    with pytest.raises(InputError, match=message):
        Goal("", HUNGRY, **keys)


def test_a_variant_keeps_its_goals_through_its_file_and_a_new_name():
    goals = [WEEKS, *promises(), Goal("", FALL, "damage", 1.25, 12), Goal("", FALL, "death", "0.05%", 1 / 3)]
    variant = Variant("Second edition", {"starving.interval": "3 days"}, goals=goals)
    again = Variant.loads(variant.dumps())
    assert again == variant
    assert again.goals[:-1] == tuple(goals[:-1])
    assert again.named("Third").goals == again.goals
    assert [each.met for each in again.check().verdicts] == [goal.met(variant.house_rules) for goal in goals]


def test_a_variant_takes_its_game_from_its_goals_and_refuses_anothers():
    trek = Goal("", example("sample-route"), at_least="50%")
    assert Variant("Trek", {"travel.road_dc": 12}, goals=[trek]).game == "incarna"
    with pytest.raises(InputError, match=r"goals\.2: This is a goal for Incarna"):
        Variant("Both", goals=[WEEKS, trek])
    with pytest.raises(InputError, match="Cut them"):
        Variant("Many", goals=[WEEKS] * (MOST_GOALS + 1))


def test_the_promise_about_food_has_two_sides():
    food = promises()[0]
    assert [food.met({"starving.interval": f"{days} days"}) for days in (1, 3, 44)] == [False, True, False]


@pytest.mark.parametrize(("rules", "code", "word"), [({}, 1, "MISSED"), ({"starving.interval": "3 days"}, 0, "met")])
def test_the_command_prints_each_goal_and_exits_with_1_on_a_miss(rules, code, word, tmp_path, capsys):
    Variant("Second edition", rules, goals=[WEEKS]).save(tmp_path / "v.toml")
    assert main(["check", str(tmp_path / "v.toml")]) == code
    first, second = capsys.readouterr().out.splitlines()
    assert first == f"Second edition: {1 - code} of 1 goal met."
    assert second.split()[:3] == [word, "A", "farmer"]


def test_the_command_exits_with_2_for_what_is_no_variant(tmp_path, capsys):
    (tmp_path / "v.toml").write_text('format = 1\nkind = "ordeal"')
    assert main(["check", str(tmp_path / "v.toml")]) == 2
    assert "This is not a variant" in capsys.readouterr().err


def test_a_goal_serves_any_game_in_its_own_words(delve):
    fright = scenario("ordeal", game="delve", until="0 rounds", events=[{"do": "fright", "stress": 1}])
    goal = Goal("", fright, "stress", at_most=1)
    assert (goal.check().figure(), Variant("Calm", goals=[goal]).game) == ("1 Stress", "delve")
