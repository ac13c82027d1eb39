"""The coach's figures, and luck and choice, against figures that are reached another way."""

from random import Random

import pytest

from hazards_core import ordeal, samples
from hazards_core.engine import planner
from hazards_core.engine.values import replace
from hazards_core.games import timeline_game
from hazards_core.timeline.review import CHOICE

ONE_POINT = replace(samples.FARMER, fate=1)
WAYS = [
    {"name": "Jump", "events": [{"do": "fall", "height": "70 ft"}]},
    {
        "name": "Climb",
        "events": [{"do": "check", "skill": "guard", "dl": 14, "on_failure": [{"do": "hurt", "damage": 99}]}],
    },
]


def ledge(who=ONE_POINT, dl=14, damage=99, **keys):
    """The Farmer's Guard is +6."""
    harm = [{"do": "hurt", "damage": damage}]
    return ordeal(who, "1 minute").then("check", skill="guard", dl=dl, on_failure=harm, **keys)


def begun(scenario, *faces):
    play = scenario.sitting()
    play.wait(0)
    for face in faces:
        play.roll(face)
    return play


def lives(advice):
    return {name: pytest.approx(float(each.lives)) for name, each in advice.items()}


def test_a_roll_that_is_still_to_come_is_coached_before_time_has_passed():
    play = ledge(at="3 rounds").sitting()
    coaching = play.coach()
    # With no point first: 8 to 10 pass, 3 to 7 take the +5, and the rest are rolled again.
    assert lives(coaching.next) == {"none": 0.8 + 0.2 * 0.3, "before": 1}
    assert (coaching.next.best, str(coaching.best), coaching.last, play.now) == (["before"], "100%", {}, 0)


def test_a_roll_that_has_just_killed_can_still_be_turned():
    play = begun(ledge(), 6)
    coaching = play.coach()
    assert play.players[0].state.dead
    assert lives(coaching.last) == {"keep": 0, "after": 1, "reroll": 0.3}
    assert (coaching.last.best, coaching.last.why, str(coaching.best)) == (["after"], "", "100%")


def test_a_tie_says_what_differs():
    passed = begun(ledge(), 9).coach().last
    assert (passed.best, passed.why) == (["keep"], "no worse, and spends less")
    knocked_out = begun(ledge(damage=30), 6).coach().last
    assert (knocked_out.best, knocked_out.why) == (["after"], "no worse, and conscious 100% against 30%")


@pytest.mark.parametrize("first", [1, 6, 10])
def test_a_half_rolled_fall_has_the_odds_of_its_dice(first):
    fall = ordeal(replace(ONE_POINT, fate=2), "0 rounds").then("fall", height="85 ft")
    coaching = begun(fall, first).coach()

    def best(*dice):
        return float(fall.rolled(*dice).best_odds().dead.opposite)

    assert lives(coaching.last) == {"keep": best(first)} | {use: best(f"{first} {use}") for use in ("after", "reroll")}
    faces = range(1, 11)
    seen = (max(best(first, f"{face} {use}".strip()) for use in ("", "after", "reroll")) for face in faces)
    boosted = (best(first, f"{face} before") for face in faces)
    assert lives(coaching.next) == {"none": sum(seen) / 10, "before": sum(boosted) / 10}


def test_each_option_of_a_choice_has_the_odds_of_taking_it():
    start = ordeal(ONE_POINT, "0 rounds")
    advice = start.then("choose", options=WAYS).sitting().coach().next
    assert lives(advice) == {"Jump": 1 - start.then("fall", height="70 ft").best_odds().dead, "Climb": 1}


def test_a_roll_beyond_the_horizon_is_not_coached():
    assert ledge(at="3 rounds").sitting().coach(ahead="2 rounds").next == {}


def test_a_simple_plan_says_at_least_marks_no_best_and_gives_no_review(monkeypatch):
    monkeypatch.setattr(planner, "MOST_STATES", 0)
    play = begun(ledge(replace(ONE_POINT, fate=3), repeat="1 round", times=2), 6)
    assert (str(play.coach().best)[:9], play.coach().last.best) == ("at least ", [])
    assert play.review() == {"Farmer": None}


def test_another_game_is_coached(delve):
    check = {"do": "check", "skill": "grit", "dl": 7, "on_failure": [{"do": "wound", "wounds": 10}]}
    scenario = timeline_game("delve").ordeal.read({"until": "0 rounds", "character": {"luck": 1}, "events": [check]})
    play = begun(scenario, 3)
    assert lives(play.coach().last) == {"keep": 0, "again": 21 / 36}
    assert play.review(final=True)[""].choice == pytest.approx(-21 / 36)


def test_not_spending_is_a_choice():
    review = begun(ledge(), 6).review(final=True)["Farmer"]
    assert review.sentence() == "From 100% to 0%. In percentage points: luck +14, choice −114."
    assert [each.what for each in review.mattered()] == [
        "Guard: chose not to spend Fate before the roll, where it was best to add 10 before the roll.",
        "Guard: rolled 6.",
        "Guard, on a 6: chose to keep it, where it was best to add 5 after the roll.",
    ]


def played_at_random(seed, meddles):
    random = Random(seed)
    party = [replace(ONE_POINT, spend_fate=random.choice(["never", "best", "after", "before", "reroll"]))]
    party.append(replace(samples.FARMER, name="Twin", fate=2, hp=20))
    rules = {"rulings.criticals": "open-ended"} if seed % 4 == 3 else {}
    scenario = ordeal(party, "3 rounds", house_rules=rules).then("hurt", damage="1d4")
    scenario = scenario.then("check", skill="guard", dl=12, repeat="1 round", on_failure=[{"do": "hurt", "damage": 8}])
    play = scenario.then("choose", at="2 rounds", options=WAYS).sitting()
    while not play.is_over:
        if not play.due:
            play.go_on()
            if meddles and not play.is_over:
                play.act("hurt", damage=random.randint(1, 4))
            continue
        player = random.choice(play.due)
        options, can_boost = player.asking.request.options, player.asking.can_take_a_tag and play.points_left(player)
        tag = "before" if can_boost and random.random() < 0.15 else ""
        play.roll(random.randint(1, 2) if options else None, player.name, tag, random)
        if play.can_spend(player) and random.random() < 0.2:
            play.spend(random.choice(["after", "reroll"]), player.name)
    return scenario.then("choose", at="2 rounds", options=WAYS), play


@pytest.mark.parametrize("seed", range(6))
def test_the_start_luck_choice_and_the_gm_add_up_to_now(seed):
    scenario, play = played_at_random(seed, meddles=seed % 3 == 0)
    for player, review, odds in zip(
        play.players, play.review(final=True).values(), scenario.best_odds().members, strict=True
    ):
        start = 1 - odds.statuses()["dead"]
        assert start + review.luck + review.choice + review.gm == pytest.approx(float(not player.state.dead), abs=1e-9)
        assert all(each.change < 0 for each in review.moments if each.kind == CHOICE)
        assert review.gm == 0 or seed % 3 == 0


def test_following_the_coach_leaves_it_all_to_luck_and_that_is_fair():
    fall, luck = ordeal(ONE_POINT, "0 rounds").then("fall", height="80 ft"), []
    for face in range(1, 11):
        play = begun(fall)
        play.roll(face, tag="before" if play.coach().next.best == ["before"] else "")
        if (last := play.coach().last) and "keep" not in last.best:
            play.spend(last.best[0])
        review = play.review()["Farmer"]
        assert review.choice == 0
        luck.append(review.luck)
    assert any(luck)
    assert sum(luck) == pytest.approx(0)


def test_an_improvised_fall_is_the_gms_doing():
    play = ordeal([ONE_POINT], "0 rounds").sitting()
    play.act("fall", height="80 ft")
    review, odds = play.review()["Farmer"], ordeal(ONE_POINT, "0 rounds").then("fall", height="80 ft").best_odds()
    assert (review.start, review.gm, review.luck) == (1, pytest.approx(-odds.dead), 0)
    assert "80 ft" in review.mattered()[0].what
