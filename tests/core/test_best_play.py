"""Decisions, and the best way to make them."""

from functools import cache
from random import Random

import pytest

from hazards_core import Character, InputError, dumps, loads, ordeal, samples, scenario, sweep
from hazards_core.engine import planner
from hazards_core.engine.effort import Effort
from hazards_core.engine.play import play
from hazards_core.engine.values import replace
from hazards_core.timeline.evening import Evening
from hazards_core.timeline.seating import as_a_party

FARMER = samples.FARMER
BEST = replace(FARMER, spend_fate="best")
MEAL = [{"name": "Eat", "most": 1, "events": [{"do": "relieve", "what": "starving"}]}, {"name": "Wait"}]
JUMP = [
    {"name": "Jump", "events": [{"do": "fall", "height": "60 ft"}]},
    {
        "name": "Stairs",
        "events": [{"do": "check", "skill": "guard", "dl": 10, "on_failure": [{"do": "hurt", "damage": 99}]}],
    },
]
HAZARDS = [
    lambda random: {"do": "fall", "height": random.randrange(30, 110, 5), "guard": random.choice(["best", "none"])},
    lambda random: {
        "do": "poison",
        "level": random.randint(2, 5),
        "dl": random.randint(10, 24),
        "duration": "5 rounds",
    },
    lambda random: {"do": "start", "what": random.choice(["exposed", "dehydrated", "jogging"])},
    lambda random: {"do": "check", "dl": random.randint(8, 20), "repeat": "1 hour", "failure": "mark"},
    lambda random: {"do": "wound", "count": random.randint(1, 3)},
    lambda random: {"do": "staunch", "repeat": "1 round", "times": 3},
    lambda random: {"do": "choose", "options": JUMP},
]


def famine(who=FARMER, days=12):
    return ordeal(who, f"{days} days").then("start", what="starving")


def last_meal(who=FARMER, days=12):
    return famine(who, days).then("choose", at="1 day", repeat="1 day", options=MEAL)


def any_ordeal(seed):
    random = Random(seed)
    who = replace(FARMER, fate=random.randint(1, 3), endurance=random.randint(2, 8))
    events = [make(random) | {"at": f"{random.choice([0, 0, 2])} hours"} for make in random.sample(HAZARDS, 2)]
    rules = {"rulings.criticals": "open-ended"} if seed % 5 == 4 else {}
    return ordeal(who, "7 hours", events=events, house_rules=rules)


def test_fate_agrees_with_working_back_by_hand():
    """Four checks of d10 + 6 against DL 14, where two failures kill."""

    @cache
    def dead(checks, fate, failures):
        if failures == 2 or not checks:
            return failures == 2

        def after(spent, passes):
            return dead(checks - 1, fate - spent, failures + (not passes))

        def kept_or_spent(face):
            reroll = sum(after(1, again >= 8) for again in range(1, 11)) / 10
            return min(after(0, face >= 8), after(1, face >= 3), reroll)

        if not fate:
            return sum(after(0, face >= 8) for face in range(1, 11)) / 10
        return min(after(1, True), sum(map(kept_or_spent, range(1, 11))) / 10)

    who = Character(endurance=6, max_hp=10, fate=2, spend_fate="best")
    hurt = [{"do": "hurt", "damage": 6}]
    checks = ordeal(who, "3 rounds").then("check", dl=14, repeat="1 round", on_failure=hurt)
    assert 0 < checks.odds().dead == pytest.approx(dead(4, 2, 0))


def test_a_choice_takes_the_option_that_kills_least():
    for hp in (12, 30):
        start = ordeal(replace(FARMER, hp=hp), "0 rounds")
        each = [ordeal(start.character, "0 rounds", events=option["events"]).odds().dead for option in JUMP]
        assert start.then("choose", options=JUMP).odds().dead == pytest.approx(min(each))
        assert each[0] != each[1]


def test_between_equals_it_stays_conscious_and_then_spends_least():
    safe = ordeal(BEST, "0 rounds").then("fall", height="20 ft", guard="best")
    assert {(body.fate, body.tiring) for body in safe.odds().members[0].end} == {(3, 0)}
    march = ordeal(BEST, "14 hours").then("start", what="marching")
    assert march.odds().conscious > march.change(spend_fate="never").odds().conscious
    assert last_meal(days=2).play(1).body.processes == ()


@pytest.mark.parametrize("seed", range(30))
def test_the_best_play_is_never_worse_than_a_standing_plan(seed):
    trial = any_ordeal(seed)
    best = trial.best_odds()
    assert best.exact
    assert best.dead == pytest.approx(trial.change(spend_fate="best").odds().dead)
    assert best.dead == pytest.approx(
        best.members[0].history.plan.worth.dead if best.members[0].history.plan else best.dead
    )
    for plan in ("never", "reroll", "after", "before"):
        standing = trial.change(spend_fate=plan)
        assert best.dead <= standing.odds().dead + 1e-12
        assert standing.best_odds().dead == pytest.approx(best.dead)


@pytest.mark.parametrize("seed", [*range(6), "famine", "meal"])
def test_seeded_play_by_the_plan_gets_its_odds(seed):
    trial = {"famine": famine(), "meal": last_meal(replace(FARMER, fate=1), 14)}.get(seed) or any_ordeal(seed)
    odds, runs = trial.change(spend_fate="best").odds().members[0], 400
    plays = [play(odds.setup, seed=run, plan=odds.history.plan) for run in range(runs)]
    assert all(each.state in odds.end for each in plays)
    for test in (lambda body: body.dead, lambda body: body.fate > 0):
        chance = float(odds.end.chance(test))
        assert (
            abs(sum(test(each.state) for each in plays) / runs - chance)
            <= 4 * (chance * (1 - chance) / runs) ** 0.5 + 1e-9
        )


@pytest.mark.parametrize("seed", range(8))
def test_a_storys_dice_tell_it_again(seed):
    trial = any_ordeal(seed).change(spend_fate="best")
    story = trial.play(seed)
    rolled = loads(dumps(replace(trial, dice=story.play.faces)))
    assert [line.text for line in rolled.play().log] == [line.text for line in story.log]
    assert list(rolled.odds().members[0].end) == [story.body] == [rolled.sitting().players[0].state]


@pytest.mark.parametrize("seed", range(8))
def test_arrays_give_the_same_plan(seed, monkeypatch):
    trial = any_ordeal(seed).change(spend_fate="best")
    plain, story = trial.odds(), trial.play(seed)
    monkeypatch.setattr(planner, "ARRAYS_FROM", 0)
    monkeypatch.setattr(planner, "ROWS_OF_AN_ARRAY", 0)
    assert dict(trial.odds().members[0].end) == pytest.approx(dict(plain.members[0].end))
    assert trial.play(seed).play.faces == story.play.faces


def test_one_that_is_too_large_has_a_simple_plans_odds_and_says_so():
    with Effort(400).in_force():
        odds = famine(BEST).odds()
    assert (odds.exact, odds.is_simple, odds.as_json()["simple_plan"]) == (False, True, True)
    assert "by a simple plan" in odds.sentence()
    assert "at least" in odds.caveats()[0]
    assert odds.dead > famine(BEST).odds().dead


def test_one_that_runs_on_is_played_best_to_its_end():
    bite = ordeal(replace(BEST, fate=1), "0 rounds").then("poison", level=4, dl=20, duration="8 rounds")
    odds = replace(bite, runs_on=True).odds()
    assert 0 < odds.dead == pytest.approx(bite.change(until="1 hour").odds().dead)
    assert not odds.left_going.possible


def test_a_sweep_plays_each_cell_best():
    trial = famine(BEST)
    cells = sweep(trial, {"stamina": [1, 2]}).values
    assert cells == pytest.approx([trial.change(stamina=ranks).odds().dead for ranks in (1, 2)])


def test_members_decide_apart_each_with_their_own_limit():
    party = last_meal([FARMER, replace(FARMER, name="Twin")])
    assert [each.statuses()["dead"] for each in party.odds().members] == pytest.approx([0.584452] * 2)


def test_in_play_a_choice_is_asked_like_a_roll():
    sitting = last_meal().sitting()
    while not (sitting.due and sitting.due[0].asking.request.options):
        sitting.roll(10) if sitting.due else sitting.go_on()
    assert sitting.due[0].asking.request.options == ("Eat", "Wait")
    sitting.choose("eat")
    assert "The choice is: Eat." in [line.text for line in sitting.log]
    sitting.finish(Random(1))
    assert [line.text for line in sitting.log].count("The choice is: Eat.") == 1


def test_a_choice_that_is_left_to_the_table_is_the_best():
    for hp, option in ((30, "Stairs"), (100, "Jump")):
        sitting = ordeal(replace(FARMER, max_hp=hp * 9 // 10), "0 rounds").then("choose", options=JUMP).sitting()
        sitting.finish(Random(0))
        assert f"The choice is: {option}." in [line.text for line in sitting.log]


@pytest.mark.parametrize("option", ["Eat", "Wait"])
def test_an_options_count_is_carried_over(option):
    sitting = as_a_party(last_meal()).sitting()
    while sitting.now < 2 * 17280 or sitting.due:
        if not sitting.due:
            sitting.go_on()
        elif sitting.due[0].asking.request.options:
            sitting.choose(option)
        else:
            sitting.roll(10)
    rest = loads(dumps(Evening(ordeal=sitting.scenario).rest()))
    assert 0 < rest.odds().dead == pytest.approx(sitting.scenario.odds().dead)


def test_dice_cannot_pass_over_a_choice():
    choice = ordeal(FARMER, "0 rounds").then("choose", options=JUMP)
    with pytest.raises(InputError, match='"2 choose" for Stairs'):
        choice.rolled(5).odds()
    assert choice.rolled("2 choose", 1).odds().dead == 1


@pytest.mark.parametrize(("options", "reason"), [(MEAL[:1], "two options"), ([MEAL[1], {"name": "wait"}], "this name")])
def test_a_choice_needs_two_different_options(options, reason):
    with pytest.raises(InputError, match=reason):
        famine().then("choose", options=options)


def test_a_choice_can_follow_a_check_and_lead_to_a_hazard():
    pit = {"name": "pit", "events": [{"do": "hurt", "damage": 99}]}
    options = [{"name": "In", "events": [{"do": "hazard", "name": "pit"}]}, JUMP[1]]
    trap = (
        ordeal(FARMER, "0 rounds").knowing(pit).then("check", dl=12, on_failure=[{"do": "choose", "options": options}])
    )
    assert trap.odds().dead == pytest.approx(0.5 * 0.3)


def test_any_games_points_and_choices_are_played_best(delve):
    flood = scenario("ordeal", game="delve", until="3 minutes", character={"grit": 1, "luck": 1}).then("flood")
    sinks = 10 / 36
    assert flood.best_odds().dead == pytest.approx(sinks**4)
    options = [{"name": "Stay"}, {"name": "Climb", "events": [{"do": "wound"}, {"do": "escape"}]}]
    assert flood.then("choose", options=options).odds().dead == 0
