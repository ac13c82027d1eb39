"""Which scores to raise."""

from itertools import combinations_with_replacement

import pytest

from hazards_core import Character, InputError, example, ordeal, scenario, what_to_raise
from hazards_core.analysis import raising
from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.samples import FARMER

FALL = example("a-fall")
KILLS = [{"do": "hurt", "damage": 99}]


def raised(ordeal, keys):
    who = ordeal.character
    return replace(ordeal, character=replace(who, **{key: getattr(who, key) + keys.count(key) for key in keys}))


@pytest.mark.parametrize("name", ["a-fall", "lost-in-the-snow", "a-snake-bite"])
def test_no_way_to_spend_two_points_beats_the_one_found(name):
    case = example(name)
    every_way = combinations_with_replacement(case.book.mechanics.controlled, 2)
    found = what_to_raise(case, 2)
    assert found.before.lives == pytest.approx(1 - case.odds().dead)
    assert found.ways[0].lives == pytest.approx(1 - min(raised(case, keys).odds().dead for keys in every_way))
    for spent, way in found.tried.items():
        assert way.lives == pytest.approx(1 - raised(case, spent).odds().dead)


def test_it_tries_only_the_scores_that_are_read():
    assert set(what_to_raise(FALL, 1).tried) == {(), ("agility",), ("endurance",), ("guard",), ("gymnastics",)}


def test_it_finds_a_score_that_is_read_only_once_another_is_raised():
    climb = {"do": "check", "skill": "might", "dl": 11, "on_failure": KILLS}
    wall = ordeal(Character(), "0 rounds").then("check", skill="lore", dl=11, on_failure=KILLS, on_success=[climb])
    found = what_to_raise(wall, 2, among=["lore", "might"])
    assert [(way.scores, str(way.lives)) for way in found.ways] == [({"lore": 1, "might": 1}, "1%")]


def test_no_point_is_wasted_and_no_score_passes_its_most():
    near = ordeal(Character(intellect=10, lore=8), "0 rounds").then("check", skill="lore", dl=20, on_failure=KILLS)
    found = what_to_raise(near, 5)
    assert [way.words for way in found.ways] == ["Lore ranks to 9"]
    assert (len(found.tried), found.caveats()) == (3, [])


def test_the_best_play_spends_fate_before_and_after():
    cliff = replace(FALL, character=replace(FALL.character, fate=1)).change(height="75 ft")
    found = what_to_raise(cliff, 1, best_play=True)
    assert found.before.lives == pytest.approx(1 - cliff.best_odds().dead)
    assert found.tried["guard",].lives == pytest.approx(1 - raised(cliff, ["guard"]).best_odds().dead)
    assert found.before.lives > what_to_raise(cliff, 1).before.lives


def test_a_member_is_weighed_by_what_befalls_them():
    party = ordeal([FARMER, Character(name="Bo")], "0 rounds")
    party = party.then("check", skill="might", dl=5, on_failure=KILLS, who=["Bo"])
    assert what_to_raise(party, 2).sentence() == "No way to spend 2 points helps. The chance of living is 100%."
    assert what_to_raise(party, 2, member=1, among="muscle").sentence() == (
        "Raise Muscle to 2. That takes the chance of living from 60% to 80%."
    )


def test_where_nobody_dies_it_keeps_them_conscious():
    tiring = ordeal(Character(stages=4, endurance=8), "0 rounds").then("check", dl=6)
    assert what_to_raise(tiring, 1).sentence().endswith("the chance of ending conscious from 50% to 60%.")


def test_it_says_where_it_stopped(monkeypatch):
    monkeypatch.setattr(raising, "MOST_WAYS", 20)
    found = what_to_raise(FALL, 5)
    assert (found.reached, len(found.tried)) == (2, 15)
    assert found.caveats() == ["We stopped at 2 points, since more would make over 20 ways to try."]


def test_its_progress_only_rises():
    shares = list(raising.raising(FALL, 3, 0, ["guard", "agility"], False))
    assert shares == sorted(shares)
    assert 0 <= shares[0] < 0.5 < shares[-1] <= 1


@pytest.mark.parametrize("keys", [{"points": 0}, {"points": 6}, {"member": 1}, {"among": ["size"]}])
def test_a_bad_argument_is_named(keys):
    with pytest.raises(InputError) as error:
        what_to_raise(FALL, **keys)
    assert error.value.path in keys


def test_another_game_raises_its_skills_as_far_as_their_fields_go(delve):
    flood = scenario("ordeal", game="delve", until="10 minutes", character={"grit": 1}, events=[{"do": "flood"}])
    assert [way.scores for way in what_to_raise(flood, 3).ways] == [{"grit": 3}, {"grit": 2}]
