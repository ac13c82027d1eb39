"""Fifth edition's rules. Each figure is worked out here by hand, or by a plain enumeration."""

from collections import Counter
from fractions import Fraction
from functools import cache

import pytest
from pytest import approx

from hazards_core import InputError, dumps, loads
from hazards_core.analysis.sweep import sweep
from hazards_core.engine.clock import FOREVER, Moment
from hazards_core.engine.values import replace
from hazards_core.games import GAMES
from hazards_core.timeline.remainder import remainder

from .build import do

GAME = GAMES["srd"]
MINUTE, HOUR, DAY = 10, 600, 14_400


def ordeal(until, *events, dice=(), house_rules=None, **character):
    keys = {"until": f"{until} rounds", "events": events, "dice": dice, "character": {"max_hp": 100} | character}
    return GAME.ordeal.read(keys | {"house_rules": house_rules or {}})


def at(rounds, name, **keys):
    return do(name, at=f"{rounds} rounds", **keys)


def end(*arguments, **keys):
    return ordeal(*arguments, **keys).play().body


def working(*arguments, **keys):
    return " ".join(note.text for note in ordeal(*arguments, **keys).play().log)


def track(name, *arguments, **keys):
    return dict(ordeal(*arguments, **keys).odds().members[0].track(name))


def passes(skill, dc, edge=None, **character):
    check = do("check", skill=skill, dl=dc, on_failure=[do("hurt", damage=1000)], **({"edge": edge} if edge else {}))
    return 1 - ordeal(0, check, **character).odds().dead


def levels_come_at(what, until, **character):
    story = ordeal(until, do("start", what=what), **character).play()
    return [note.time for note in story.log if note.rule == "exhaustion.level"]


def test_a_d20_test_adds_the_modifier_and_proficiency():
    for score, modifier in {1: -5, 9: -1, 10: 0, 11: 0, 12: 1, 20: 5}.items():
        assert passes("wisdom", 12, wisdom=score) == approx((9 + modifier) / 20)
    assert passes("athletics", 12, strength=14, proficient=["athletics"], proficiency=3) == approx(14 / 20)
    assert passes("strength", 12, strength=14, proficient=["athletics"]) == approx(11 / 20)
    assert (passes("wisdom", 21), passes("wisdom", 1)) == approx((0, 1))


def test_advantage_keeps_the_better_die_and_disadvantage_the_worse():
    assert (passes("wisdom", 11, "advantage"), passes("wisdom", 11, "disadvantage")) == approx((0.75, 0.25))
    check = do("check", skill="wisdom", dl=11, edge="disadvantage")
    assert "rolled 17 + 0 = 17. Against DC 11, the two have failed" in working(0, check, dice=[4, 17])


def test_inspiration_rerolls_a_death_save():
    body = end(1, hp=0, inspiration=1, dice=["1 reroll", 20])
    assert (body.hp, body.inspiration) == (1, 0)
    assert end(1, hp=0, inspiration=1, dice=["19 reroll", 1]).failures == 2
    with pytest.raises(InputError, match="no Inspiration point left"):
        end(1, hp=0, dice=["1 reroll", 20])


def test_inspiration_rerolls_one_die_of_a_pair():
    best = {"inspiration": 1, "spend_inspiration": "best"}
    assert passes("wisdom", 11, "disadvantage", **best) == approx(1 / 4 + 1 / 2 * 1 / 2)
    assert passes("wisdom", 11, "advantage", **best) == approx(1 - 1 / 8)
    check = do("check", skill="wisdom", dl=11, edge="disadvantage", on_failure=[do("hurt", damage=1)])
    assert end(0, check, inspiration=1, dice=[4, "17 reroll", 11]).hp == 100
    assert end(0, check, inspiration=1, dice=[9, "4 reroll", 20]).hp == 99


def test_the_best_play_of_inspiration_in_death_saves():
    @cache
    def lives(passed, failed, points):
        if failed >= 3 or passed >= 3:
            return Fraction(failed < 3)

        def after(face, left):
            return 1 if face == 20 else lives(passed + (face >= 10), failed + (face < 10) + (face == 1), left)

        again = sum(after(face, points - 1) for face in range(1, 21)) / 20 if points else 0
        return sum(max(after(face, points), again) for face in range(1, 21)) / 20

    dying = ordeal(MINUTE, hp=0, inspiration=1)
    assert dying.odds().dead == approx(1 - lives(0, 0, 0))
    assert dying.best_odds().dead == approx(1 - lives(0, 0, 1))


def test_exhaustion_weighs_on_tests_and_kills_at_six():
    assert passes("wisdom", 5, exhaustion=2) == approx(12 / 20)
    assert "level 5: 10 off each test, and 25 ft off speed" in working(0, do("exhaust", levels=5))
    assert end(0, do("exhaust", levels=6)).dead
    assert end(1, hp=0, exhaustion=1, dice=[11]).failures == 1


def test_what_is_left_over_kills_at_the_most_hp():
    assert [end(0, do("hurt", damage=damage), hp=30).dead for damage in (129, 130)] == [False, True]
    assert [end(0, do("hurt", damage=damage), hp=0).dead for damage in (99, 100)] == [False, True]
    assert [ordeal(0, do("hurt", damage=damage)).play().status for damage in (99, 100)] == ["conscious", "unconscious"]


def test_resistance_halves_damage():
    for damage, kind, left in ((101, "fire", 50), (100, "fire", 50), (7, "acid", 93)):
        assert end(0, do("hurt", damage=damage, type=kind), resists=["fire"]).hp == left
    assert end(0, do("fall", height=10), resists=["bludgeoning"], dice=[5]).hp == 98


def test_the_unconscious_fail_what_takes_strength_or_skill():
    for skill in ("strength", "dexterity", "perception"):
        assert passes(skill, 0, hp=0) == 0
    assert passes("constitution", 11, hp=0) == approx(0.5)


def test_healing_stops_at_the_most_hp_and_clears_the_death_saves():
    assert end(0, do("heal", hp="2d4"), hp=97, dice=[8]).hp == 100
    body = end(5, at(2, "heal", hp=3), hp=0, dice=[12, 2])
    assert (body.hp, body.successes, body.failures, body.processes) == (3, 0, 0, ())


def test_from_0_hp_with_no_help_59_5125_percent_live():
    assert 1 - ordeal(MINUTE, hp=0).odds().dead == approx(0.595125, abs=1e-12)
    assert end(1, hp=0, dice=[20]).hp == 1


def test_damage_at_0_hp_is_a_failure_and_ends_being_stable():
    stable = {"hp": 0, "running": [do("stable", wakes="1 hour")]}
    body = end(0, do("hurt", damage=1), **stable)
    assert (body.failures, GAME.ongoing(body, 0)) == (1, ["dying"])
    assert end(HOUR, do("hurt", damage=0), **stable).hp == 1
    again = {"dice": [10, 10, 10, 2], **stable}
    assert [end(time, do("hurt", damage=1), **again).hp for time in (2 * HOUR + 2, 2 * HOUR + 3)] == [0, 1]


def test_an_ally_stabilises_at_dc_10():
    for face, state in ((7, "dying"), (8, "stable but not yet awake")):
        assert GAME.ongoing(end(0, do("stabilise", modifier=2), hp=0, exhaustion=3, dice=[face, 1]), 0) == [state]
    with pytest.raises(InputError, match="ally's"):
        end(0, do("stabilise"), hp=0, inspiration=1, dice=["2 reroll", 20])


def test_the_stable_wake_in_1d4_hours():
    for time, awake in ((HOUR - 1, 0), (HOUR, 0.25), (3 * HOUR, 0.75), (4 * HOUR, 1)):
        assert track("hp", time, do("stabilise", modifier=10), hp=0).get(1, 0) == approx(awake)


def test_long_rests_end_a_day_apart():
    for second, level in ((DAY - 1, 2), (DAY, 1)):
        body = end(DAY, do("sleep"), at(second, "sleep"), hp=1, exhaustion=3)
        assert (body.hp, body.exhaustion) == (100, level)


def test_nobody_rests_at_0_hp():
    assert end(0, do("sleep"), hp=0).hp == 0
    stable = [{"do": "stable", "wakes": "3 hours"}]
    assert end(9 * HOUR, do("rest"), hp=0, running=stable).hp == 1
    dropped = at(HOUR, "hurt", damage=5), at(HOUR, "heal", hp=2)
    assert end(9 * HOUR, do("rest"), *dropped, hp=5).hp == 2


def test_a_whole_long_rest_takes_its_length_and_waits_for_the_gap():
    assert [end(until, do("rest"), at(HOUR, "rest"), hp=1).hp for until in (8 * HOUR - 1, 8 * HOUR)] == [1, 100]
    assert end(HOUR, do("rest"), hp=1, house_rules={"rest.length": "1 hour"}).hp == 100
    levels = [end(2 * DAY, do("rest"), at(second, "rest"), exhaustion=3).exhaustion for second in (DAY - 1, DAY)]
    assert levels == [2, 1]


def test_the_working_speaks_plainly():
    assert "A natural 1 counts as 2 failures, for 2 in all." in working(1, hp=0, dice=[1])
    assert "Travel begins. The first save comes after 9 hours." in working(0, do("start", what="marching"))
    assert "The first level of exhaustion comes after 1 day." in working(0, do("start", what="dehydrated"))


def test_rest_leaves_the_levels_that_hunger_holds():
    hunger = do("start", what="starving"), at(6 * DAY, "sleep", repeat="1 day")
    assert end(7 * DAY, *hunger, exhaustion=1).exhaustion == 3
    assert end(7 * DAY, at(6 * DAY, "stop", what="starving"), *hunger).exhaustion == 0
    scraps = at(6 * DAY, "start", what="underfed"), at(6 * DAY, "stop", what="starving")
    assert end(6 * DAY, *scraps, *hunger).exhaustion == 2


def test_a_death_save_comes_before_the_fire_and_both_before_events():
    body = end(1, do("ignite"), at(1, "extinguish"), hp=0, dice=[20, 1])
    assert (body.hp, body.failures, GAME.ongoing(body, 1)) == (0, 0, ["dying"])
    assert end(6 * HOUR, do("start", what="cold", lasts="6 hours"), dice=[20] * 5 + [1]).exhaustion == 1


def test_a_fall_is_a_d6_for_each_full_ten_feet():
    for height, dice in ((9, 0), (10, 1), (19, 1), (199, 19), (200, 20), (900, 20)):
        left = track("hp", 0, do("fall", height=height), max_hp=200)
        assert (min(left), max(left)) == (200 - 6 * dice, 200 - dice)


def test_a_clean_dive_halves_a_fall():
    dive = do("fall", height=200, water=True)
    for face, damage, left in ((12, 100, 150), (12, 101, 150), (11, 100, 100)):
        assert end(0, dive, max_hp=200, dexterity=16, dice=[face, damage]).hp == left
    assert "no check" in working(0, dive, hp=0, dice=[20])


def test_fire_burns_for_a_d4_until_it_is_put_out():
    assert track("hp", 5, do("ignite"), do("ignite"), at(1, "extinguish")) == approx(
        dict.fromkeys(range(96, 100), 0.25)
    )
    assert "The fire is out" in working(0, do("ignite"), do("extinguish"))
    assert "burning" in GAME.ongoing(end(0, do("ignite"), do("extinguish", unaided=True), hp=0), 0)


def test_the_three_poisons():
    for what, dc, dice in (("serpent venom", 11, 3), ("wyvern poison", 14, 7), ("purple worm poison", 21, 10)):
        dose = do("poison", what=what)
        assert min(track("hp", 0, dose)) == 100 - 6 * dice
        assert [end(0, dose, constitution=12, dice=[face, 18]).hp for face in (dc - 2, dc - 1)] == [82, 91]
    big = {"house_rules": {"worm.dice": 20, "worm.dc": 1}}
    assert end(0, do("poison", what="purple worm poison"), dice=[1, 100], **big).hp == 50


def test_no_food_tells_from_the_fifth_day():
    assert levels_come_at("starving", 20 * DAY) == [day * DAY for day in range(5, 11)]


def test_thirst_is_a_level_a_day():
    assert levels_come_at("dehydrated", 20 * DAY) == [day * DAY for day in range(1, 7)]


def test_breath_lasts_by_the_constitution_modifier():
    for score, breath in ((3, 5), (9, 5), (10, 10), (14, 30)):
        assert levels_come_at("suffocating", HOUR, constitution=score) == list(range(breath + 1, breath + 7))


def test_air_removes_only_its_own_levels():
    assert end(MINUTE * 2, do("start", what="suffocating", lasts="13 rounds"), exhaustion=2).exhaustion == 2


@pytest.mark.parametrize(
    ("what", "saves", "resisted"),
    [
        ("underfed", [(DAY, 10), (2 * DAY, 10)], None),
        ("cold", [(HOUR, 10), (2 * HOUR, 10)], "cold"),
        ("heat", [(HOUR, 5), (2 * HOUR, 6)], "fire"),
        ("frigid water", [(14 * MINUTE, 10), (15 * MINUTE, 10)], "cold"),
        ("marching", [(9 * HOUR, 11), (10 * HOUR, 12)], None),
    ],
)
def test_each_hardships_saves_and_their_times(what, saves, resisted):
    until, start = saves[-1][0], do("start", what=what)
    story = ordeal(until, start, constitution=13, dice=[20, 1]).play()
    assert [(note.time, note.roll.target) for note in story.log if note.roll] == saves
    assert story.body.exhaustion == 1
    assert not resisted or track("exhaustion", until, start, resists=[resisted]) == {0: 1}


def test_armour_gives_disadvantage_in_the_heat():
    for armor, chance in (("light", 0.8), ("medium", 0.64), ("heavy", 0.64)):
        assert track("exhaustion", HOUR, do("start", what="heat"), armor=armor)[0] == approx(chance)


def test_only_travel_ends_when_you_drop():
    events = do("start", what="marching"), do("start", what="cold"), do("hurt", damage=100)
    assert GAME.ongoing(end(0, *events), 0) == ["extreme cold", "dying"]


def test_spells_that_overlap_are_one():
    def saves(*spells):
        events = (
            at(start * HOUR, "start", what="heat", **({"lasts": f"{n} hours"} if n else {})) for start, n in spells
        )
        return [note.roll.target for note in ordeal(6 * HOUR, *events, dice=[20] * 6).play().log if note.roll]

    assert saves((0, 2), (1, 3)) == saves((0, 4), (1, 1)) == [5, 6, 7, 8]
    assert saves((0, 2), (1, None)) == saves((0, None), (1, 1)) == [5, 6, 7, 8, 9, 10]
    assert saves((0, 2), (3, 2)) == [5, 6, 5, 6]


def endings(scenario):
    return dict(scenario.odds().members[0].end.map(lambda body: body.cause or (body.hp, body.exhaustion)))


def test_a_nightly_rest_does_not_keep_an_ordeal_going_for_ever():
    cold = ordeal(DAY, do("start", what="cold", lasts="9 hours"), at(DAY, "sleep", repeat="1 day"))
    odds = replace(cold, runs_on=True).odds()
    assert (odds.is_cut_short, odds.until, odds.dead) == (False, 5 * DAY, approx(cold.odds().dead))


EVERYTHING = (
    do("start", what="heat", lasts="3 hours"),
    do("start", what="suffocating", lasts="12 rounds"),
    at(2, "ignite"),
    at(5, "extinguish"),
    at(4 * HOUR, "sleep", repeat="1 hour"),
)


@pytest.mark.parametrize("time", [0, 3, 6, 11, HOUR, HOUR + 9, 4 * HOUR])
def test_what_is_running_is_carried_into_the_next_ordeal(time):
    whole, split = ordeal(6 * HOUR, *EVERYTHING, max_hp=6, exhaustion=1, armor="heavy"), Counter()
    for body, chance in whole.odds().members[0].history.at(time).items():
        member = GAME.carrying(whole.character, whole.rules, body, Moment(time, False, (FOREVER,)))
        rest = replace(remainder(whole, time), character=GAME.character(), party=(member,))
        split.update({each: chance * share for each, share in endings(loads(dumps(rest))).items()})
    assert dict(split) == approx(endings(whole))


@pytest.mark.parametrize(
    ("name", "values"),
    [("constitution", [6, 13, 20]), ("max_hp", [5, 9]), ("heat.dc", [5, 9]), ("burning.sides", [4, 8])],
)
def test_a_sweep_agrees_with_each_of_its_cells(name, values):
    whole = ordeal(6 * HOUR, *EVERYTHING, max_hp=6, exhaustion=1, armor="heavy")
    cells = [whole.change({name: value}).odds().dead for value in values]
    assert list(sweep(whole, {name: values}, "death").values) == approx(cells)
