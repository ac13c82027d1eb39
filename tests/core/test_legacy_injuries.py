"""Falls, fire, bleeding and poison."""

import pytest

from hazards_core.immortal_legacy.fall_table import doubling, triangular
from hazards_core.immortal_legacy.hazards.fire import ap_to_put_out, engulfed
from hazards_core.immortal_legacy.mechanics import ongoing

from .build import do, end, trial


def fall(height, gymnastics, guard_total, rules=None, scores=None, **keys):
    """Damage and stages."""
    event = do("fall", height=height, gymnastics_total=gymnastics, guard_total=guard_total, **keys)
    body = end("0 rounds", event, rules=rules, max_hp=1000, **scores or {})
    return 1000 - body.hp, body.tiring


def test_the_books_example():
    assert [fall(70, 22, 17, scores={"size": size}) for size in (0, 1, -1)] == [(25, 3), (27, 3), (23, 3)]
    assert fall(70, 22, 17, soft=True) == (12, 3)
    assert [fall(70, total, 0)[0] for total in (19, 20, 24, 25)] == [55, 50, 50, 45]
    assert fall(200, 0, 0, soft=True) == (100, 0)


def test_guard_stops_at_half_and_at_the_end_of_the_track():
    assert fall(40, 0, 50) == (20, 2)
    assert fall(200, 0, 50, scores={"stages": 3}) == (180, 5)
    assert [fall(200, 0, total) for total in (4, 5, 9, 10)] == [(200, 0), (190, 1), (190, 1), (180, 2)]
    assert [fall(height, 0, 50, {"fall.feet_per_step": 1, "fall.damage_per_step": 1})[0] for height in (98, 99)] == [
        49,
        50,
    ]


def test_the_trade_takes_the_fewest_stages_for_the_least_damage():
    assert fall(24, 0, 20) == (10, 1)  # a second stage would take off 2 ft more, and save nothing
    assert fall(200, 0, 50, guard="stay-conscious") == (160, 4)
    assert fall(200, 0, 50, guard="none") == (200, 0)


def test_fall_rounding():
    assert fall(19, 4, 4) == (15, 0)
    assert fall(19, -30, -30, soft=True) == (7, 0)
    assert fall(10, 99, 0) == (0, 0)
    assert fall(10, 0, 0, rules={"fall.damage_per_step": 1}, scores={"size": -6}) == (0, 0)


def test_a_designers_table_replaces_step_three():
    assert fall(40, 0, 0)[0] == 40
    assert [fall(height, 0, 0, {"fall.table": "10: 1, 20 ft: 7, 100: 900"})[0] for height in (9, 10, 99, 500)] == [
        0,
        1,
        7,
        900,
    ]
    assert fall(40, 0, 0, {"fall.table": triangular()})[0] == 5 + 10 + 15 + 20
    assert fall(40, 0, 0, {"fall.table": doubling()})[0] == 40


def test_fire_grows_each_round():
    assert [30 - end(f"{rounds} rounds", do("ignite")).hp for rounds in range(5)] == [0, 4, 10, 18, 28]
    assert end("3 rounds", do("ignite"), do("ignite", at="2 rounds")).hp == 12


def test_putting_out_costs_three_ap_and_then_six():
    rules = trial("0 rounds").rules
    assert [ap_to_put_out(end(f"{past} rounds", do("ignite")).flames, rules) for past in range(4)] == [3, 3, 6, 6]
    assert [ap_to_put_out(rate, rules) for rate in (6, 7)] == [3, 6]


def test_water_is_no_use_once_engulfed():
    assert end("1 minute", do("ignite"), do("extinguish", at="1 round", how="water")).hp == 26
    assert end("1 minute", do("ignite"), do("extinguish", at="2 rounds", how="water")).cause == "fire"
    rules = trial("0 rounds").rules
    assert [engulfed(rate, rules) for rate in (6, 7)] == [False, True]
    assert ap_to_put_out(7, rules) == 6


def test_fire_can_grow_before_it_deals_damage():
    assert end("2 rounds", do("ignite")).hp == 30 - 4 - 6
    assert end("2 rounds", do("ignite"), rules={"rulings.fire_growth": "before-damage"}).hp == 30 - 6 - 8


def test_fire_and_bleeding_run_side_by_side():
    assert end("2 rounds", do("ignite"), do("wound")).hp == 30 - 10 - 2


def test_wounds_compound():
    assert end("3 rounds", do("wound", count=2), do("wound", at="2 rounds")).hp == 30 - 2 - 2 - 3


def test_pressure_slows_by_each_point_over_the_dl():
    assert [
        end("0 rounds", do("wound", count=3), do("staunch", modifier=4), dice=[face]).wounds for face in (6, 7, 10)
    ] == [3, 2, 0]
    assert end("0 rounds", do("staunch", modifier=4)).wounds == 0  # no bleeding, so no die
    assert (
        end("0 rounds", do("wound"), do("staunch"), dice=[10], healing=2, stages=1).wounds == 1
    )  # one's own penalty counts
    assert trial("0 rounds").rules.bleeding.staunch_ap == 6  # only quoted: no outcome counts AP


def test_a_kit_adds_four_until_it_is_used_up():
    events = do("wound", count=20), do("staunch", modifier=0, kit=True, repeat="1 round")
    assert end("6 rounds", *events, dice=[7] * 7, max_hp=999).wounds == 15


def test_remedies_and_items_close_wounds():
    wounded = do("wound", count=3)
    assert end("0 rounds", wounded, do("remedy", wounds=2)).wounds == 1
    body = end("0 rounds", wounded, do("heal", hp=5), hp=10)
    assert (body.hp, body.wounds) == (15, 2)
    assert end("0 rounds", wounded, do("heal", hp=5), rules={"rulings.item_closes": "all"}).wounds == 0


def dose(**keys):
    return do("poison", **{"level": 1, "dl": 14, "duration": "2 rounds"} | keys)


def test_passing_the_first_check_ends_a_poison():
    assert end("1 minute", dose(), dice=[8]).hp == 30
    assert end("1 minute", dose(), dice=[7, 8, 7]).hp == 29


def test_poison_levels_double():
    assert [30 - end("1 round", dose(level=level), dice=[1, 1]).hp for level in range(1, 6)] == [1, 2, 4, 8, 16]


def test_doses_run_side_by_side():
    assert end("1 minute", dose(), dose(level=3), dice=[1, 1, 1, 10, 10, 1]).hp == 30 - 1 - 4
    assert end("1 minute", dose(), dice=[1, 10], rules={"rulings.poison_first_round": "automatic"}).hp == 29


def test_a_poison_needs_its_route():
    assert end("1 minute", dose(routes=["injury"], via="ingested")).hp == 30
    assert end("1 minute", dose(routes=["injury"], via="injury"), dice=[1, 1, 1]).hp == 28


@pytest.mark.parametrize(
    ("names", "left"), [([], ["c"]), (["A"], ["b", "c"]), (["a", "b", "c"], ["c"]), (["d"], ["a", "b", "c"])]
)
def test_an_antidote_matches_one_poison_several_or_none(names, left):
    doses = dose(name="a"), dose(name="b"), dose(name="c", no_antidote=True)
    body = end("0 rounds", *doses, do("antidote", name=names), dice=[1, 1, 1])
    assert ongoing(body, 0) == [f"poisoned ({name})" for name in left]
