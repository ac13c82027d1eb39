from collections import Counter

import pytest

from hazards_core import InputError, example
from hazards_core.engine.values import replace
from hazards_core.incarna.book import BOOK
from hazards_core.incarna.rules.checks import outcome
from hazards_core.incarna.rules.route import Traveller
from hazards_core.incarna.scenarios.trek import Progress

from ..seeded import then_slow
from .build import incarna

NO_HEALING = {"rest.healing": 0}


def journey(*legs, party=({},), rules=None, **keys):
    return incarna(
        "journey", legs=list(legs), party=[{"max_hp": 20} | each for each in party], house_rules=rules or {}, **keys
    )


def hazard(damage=4, dc=10, rests=1, **keys):
    return {"rests": rests, "checks": [{"dc": dc, "damage": damage} | keys]}


def played(trip, *dice):
    """The state at the end. Every die must be typed, and every typed die used."""
    play = trip.play(dice=dice)
    assert (play.waiting, play.unused) == (None, ())
    return play.state


def wear(trip, *dice):
    return played(trip, *dice).party[0]


def failing(trip, place=0):
    """The chance that a traveller ends up hurt."""
    return trip.odds().arrivals[place].end.chance(lambda each: each.real)


def test_the_six_outcomes():
    throws = [(1, 9), (5, -5), (5, -4), (10, 0), (10, 4), (10, 5), (19, 0), (20, -9)]
    assert [outcome(natural, margin, BOOK.values.check) for natural, margin in throws] == [-3, -2, -1, 1, 1, 2, 1, 3]
    assert failing(journey(hazard(dc=2))) == pytest.approx(1 / 20)


def test_hand_checks_on_the_sample_route():
    route = replace(example("sample-route"), party=(Traveller(max_hp=20),))
    assert [failing(journey(hazard(dc=dc))) for dc in (5, 7)] == pytest.approx([0.2, 0.3])
    arrival = route.odds().arrivals[0]
    assert arrival.dealt == pytest.approx({1: 0, 2: 0.6, 3: 0.6 + 0.45})
    assert arrival.carrying("malaise") == pytest.approx(0.45)
    assert route.odds().worst_leg() == 3
    second_leg = replace(route, legs=route.legs[1:2]).change(NO_HEALING)
    assert second_leg.odds().arrivals[0].hp[20] == pytest.approx(0.64)


@then_slow("name", "sample-route", "the-high-pass", "snowed-in")
def test_exact_journey_odds_agree_with_seeded_play(name):
    trip, runs = example(name).change(plan=True), 1200
    ends = [trip.play(seed).state for seed in range(runs)]
    for place, arrival in enumerate(trip.odds().arrivals):
        seen = Counter(each.party[place].hp(arrival.who.max_hp) for each in ends)
        assert set(seen) <= set(arrival.hp)
        for hp, chance in arrival.hp.items():
            assert seen[hp] / runs == pytest.approx(chance, abs=4 * (chance * (1 - chance) / runs) ** 0.5 + 2 / runs)


def test_the_odds_from_a_waypoint_average_to_the_odds_from_the_start():
    trip = replace(example("sample-route"), party=example("sample-route").party[1:])
    arrival = trip.odds().arrivals[0]
    halfway = arrival.history.at(arrival.trek.ends[2])
    onward = halfway.mean(lambda now: trip.odds_from(Progress(now, 2, (99,), None), []).weakest.chances["dead"])
    assert onward == pytest.approx(arrival.chances["dead"])


LADEN = {"items": [{"enc": 7}]}


def test_a_load_slows_the_party_and_gives_disadvantage():
    assert journey({}).kilometres(journey({"rests": 3}).legs[0]) == pytest.approx(3 * 8 * 4.8)
    assert journey({"rests": 3}, party=[{}, LADEN]).odds().days == {6: 1}
    assert failing(journey(hazard(dc=11), party=[{"items": [{"enc": 4}]}])) == pytest.approx(0.75)
    assert journey({}, party=[LADEN | {"exhaustion": 2}]).walkers()[0].max_hp == 10


def test_enduring_a_condition_ignores_speed():
    assert journey({"rests": 3, "finding": 30}, party=[LADEN], form="condition").odds().days == {3: 1}


def test_a_fast_pace_keeps_every_check():
    hurried = journey(hazard(damage=1, rests=3), pace="fast", rules=NO_HEALING)
    end = played(hurried, 11, 11, 12)
    assert (end.days, end.party[0].real) == (2, 2)
    assert [journey({"rests": rests}, pace="fast").play(seed=1).state.days for rests in (20, 57)] == [13, 38]


def test_losing_the_way_adds_a_day():
    assert journey({"rests": 2, "finding": 7}).odds().days == pytest.approx({2: 0.5, 3: 0.5})  # four missing skills: −4


def test_known_roads_make_arrival_certain():
    odds = journey(hazard(damage=99, dc=30, rests=6) | {"fast": 4}, party=[{"streetwise": 1}], way="roads").odds()
    assert odds.weakest.chances["standing"].certain
    assert odds.days == pytest.approx({4: 0.35, 5: 0.25, 6: 0.4})


def test_planning_costs_time_and_softens_a_leg():
    guide = {"survival": 3, "orienteering": 2, "geography": 4}  # the lowest is 2, and one is missing
    trip = journey({"rests": 2}, hazard(), hazard(), party=[guide], plan=True, rations=9, rules=NO_HEALING)
    good, bad = played(trip, 14, 7, 7), played(trip, 8, 8, 10)
    assert (good.days, good.party[0].meals, good.party[0].real) == (6, 6, (4 - 2) + 4)
    assert bad.party[0].real == 4
    assert wear(trip, 14, 8, 8).real == 0
    assert wear(trip.change({"planning.share": "half"}), 14, 7, 8).real == 3


def test_teamwork_adds_the_lowest_survival():
    leg = hazard(dc=15, skill="survival")
    assert failing(journey(leg, party=[{"survival": 2}, {"survival": 3}, {"survival": 1}])) == pytest.approx(0.55)
    assert failing(journey(leg, party=[{"survival": 2}, {"survival": 3}, {}])) == pytest.approx(0.6)


def test_gear_reduces_damage_or_gives_advantage():
    assert (
        wear(
            journey(
                hazard(),
                party=[{"gear": [{"against": "cold", "reduces": 3}, {"against": "heat", "reduces": 1}]}],
                rules=NO_HEALING,
            ),
            2,
        ).real
        == 1
    )
    assert failing(journey(hazard(dc=11), party=[{"gear": [{"against": "cold", "advantage": True}]}])) == pytest.approx(
        0.25
    )
    halved = journey(hazard("d4/2", dc=50), rules=NO_HEALING).odds().arrivals[0].hp
    assert halved == pytest.approx({18: 0.475, 19: 0.475, 20: 0.05})


def test_fatigue_knocks_out_and_never_kills():
    assert wear(journey(hazard(99, type="fatigue") | {"harsh_camp": 10}), 2, 2).state(20) == "carried"
    assert wear(journey(hazard(99, type="fatigue")), 2).hp(20) == 20
    assert wear(journey(hazard(20)), 2).dead


def test_unfamiliar_climate_and_terrain_each_cost_two():
    leg = hazard() | {"climate": "Arctic", "terrain": "marsh"}
    chances = [failing(journey(leg, party=[{"unfamiliar": names}])) for names in ([], ["arctic"], ["arctic", "marsh"])]
    assert chances == pytest.approx([0.45, 0.55, 0.65])


def test_a_failed_harsh_camp_gives_no_healing():
    trip = journey(hazard(5) | {"harsh_camp": 7}, party=[{"constitution_modifier": 2}])
    assert [wear(trip, 2, camp).real for camp in (6, 7)] == [5, 2]


def test_a_lack_holds_its_fatigue_and_then_turns_real():
    dry = {"rests": 3, "lacking": ["hydration", "warmth"]}
    assert wear(journey(dry)).tired == 6
    assert wear(journey(dry, {})).tired == 0
    spent = wear(journey(dry, party=[{"max_hp": 4}], rules=NO_HEALING))
    assert (spent.tired, spent.real) == (4, 2)
    sleepless = wear(journey(dry | {"harsh_camp": 10}), 2)
    assert (sleepless.tired, sleepless.real) == (3, 3)
    assert wear(journey({"rests": 5}, rations=2, iron_rations=1)).tired == 2


def test_iron_rations_turn_fatigue_to_malaise():
    def after(days):
        return wear(
            journey({"rests": days, "lacking": ["shelter"]}, party=[{"constitution": 3}], rations=0, iron_rations=9)
        )

    assert [(after(days).tired, after(days).malaise) for days in (3, 4)] == [(3, 0), (0, 4)]


def test_foraging_heals_by_its_rc():
    def left(face, **skills):
        return wear(journey(hazard(9), party=[{"forages": True} | skills], rules=NO_HEALING), 2, face).real

    assert [left(9), left(10), left(15), left(20)] == [9, 8, 7, 6]
    assert [left(9, botany=4), left(10, botany=4, zoology=3), left(15, botany=4, zoology=4)] == [9, 7, 6]


def test_hunting_feeds_one_person_for_each_rc():
    trip = journey({}, party=[{}, {}, {}], rations=0, hunting=True)
    assert [each.tired for each in played(trip, 15).party] == [0, 0, 1]
    assert [[each.tired for each in played(trip, face).party] for face in (9, 10)] == [[1, 1, 1], [0, 1, 1]]


def test_level_of_care():
    def healed(survival, face):
        return 9 - wear(journey(hazard(9), party=[{"survival": survival}], care=True), 2, face).real

    assert [healed(2, 19), healed(3, 19), healed(3, 2)] == [1, 2, 1]
    ailing = journey(hazard(3, type="malaise"), care=True, rules={"care.malaise": "per-rest"})
    assert [wear(ailing, 2, face).malaise for face in (9, 10)] == [3, 2]


@pytest.mark.parametrize(
    ("ruling", "days", "left"),
    [("modifier-weekly", 6, 18), ("modifier-weekly", 7, 16), ("score-weekly", 7, 4), ("per-rest", 7, 11)],
)
def test_malaise_heals_slowly_in_three_ways(ruling, days, left):
    trip = journey(
        hazard(18, type="malaise"),
        {"rests": days - 1},
        party=[{"constitution_modifier": 2}],
        rules={"care.malaise": ruling},
    )
    assert wear(trip, 2).malaise == left


def test_an_encounter_is_avoided_by_its_skill():
    def risk(what):
        leg = {"encounters": [{"what": what, "chance": 40, "dc": 15, "damage": 5}]}
        return failing(journey(leg, party=[{"meteorology": 4}, {}]), place=1)

    assert [risk("avalanche"), risk("predators")] == pytest.approx([0.4 * 0.5, 0.4 * 0.7])


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"party": [{}]}, "no legs"),
        ({"legs": [{}]}, "Nobody is on this journey"),
        ({"legs": [{}], "party": [{"guide": True}] * 2}, "one guide"),
        ({"legs": [{}], "party": [{"exhaustion": 5}]}, "cannot move"),
        ({"legs": [hazard(rests=2) | {"fast": 3}], "party": [{}]}, "cannot take longer"),
        ({"legs": [hazard("101d4")], "party": [{}]}, "too many dice"),
        ({"legs": [{"rests": 60}] * 13, "party": [{}]}, "the limit is 730"),
    ],
)
def test_a_journey_that_makes_no_sense_gets_a_plain_message(keys, message):
    with pytest.raises(InputError, match=message):
        incarna("journey", **keys)


def test_the_guide_rolls_with_wisdom_whatever_befalls_them():
    trip = journey(hazard(99), {"finding": 9}, party=[{}, {"guide": True, "wisdom_modifier": 3}])
    assert trip.odds().days == pytest.approx({2: 0.55, 3: 0.45})


PORTER = LADEN | {"max_hp": 3}  # at half speed, and with disadvantage


def test_the_dead_slow_nobody_from_the_next_leg():
    trip = journey(hazard(dc=11), {"rests": 3}, party=[{"max_hp": 50}, PORTER])
    lives = 0.25**2  # the first leg takes two days
    assert trip.odds().days == pytest.approx({2 + 3: 1 - lives, 2 + 6: lives})
    assert played(trip, 20, 1, 1, 20).days == 2 + 3
    assert journey({"rests": 3}, party=[{}, PORTER | {"real_damage": 3}]).odds().days == {3: 1}
