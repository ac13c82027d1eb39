"""The living go on: in the odds, in play, and after a journal in which they did not."""

import json
from pathlib import Path
from random import Random

import pytest

from hazards_core import loads
from hazards_core.engine import effort
from hazards_core.engine.question import Question

from .test_incarna_journey import NO_HEALING, PORTER, hazard, journey

RELEASED = json.loads((Path(__file__).parents[1] / "stored" / "0.2.0" / "journeys.json").read_text())
PEDLAR = {"max_hp": 5, "items": [{"enc": 4}]}
WAYS = [{}, {"pace": "fast"}, {"plan": True, "rations": 2}]


def laden_party(**keys):
    legs = hazard(damage=2), hazard(damage=1, rests=4) | {"finding": 8}, hazard(damage=1, rests=3)
    return journey(*legs, party=[{"max_hp": 9}, PORTER, PEDLAR], rules=NO_HEALING, **keys)


@pytest.mark.parametrize("keys", WAYS)
def test_each_travellers_odds_are_those_of_following_everyone(keys):
    trip = laden_party(**keys)
    odds = trip.odds()
    with effort.UNHURRIED.in_force():
        whole = effort.odds(Question(trip.trek().setup))
    assert odds.exact
    assert not whole.runs
    assert odds.days == pytest.approx(dict(whole.end.map(lambda now: now.days)))
    for place, arrival in enumerate(odds.arrivals):
        ends = whole.end.map(lambda now, place=place, most=arrival.who.max_hp: now.party[place].hp(most))
        assert arrival.hp == pytest.approx(dict(ends))


@pytest.mark.parametrize("keys", WAYS)
@pytest.mark.parametrize("seed", range(4))
def test_play_a_die_at_a_time_keeps_the_same_pace(keys, seed):
    trip = laden_party(**keys)
    sitting, whole = trip.sitting(), trip.play(seed)
    faces = iter(whole.faces)
    while sitting.due or sitting.now <= len(trip.legs):
        assert not sitting.is_over
        sitting.roll(next(faces).value) if sitting.due else sitting.go_on()
    assert sitting.players[0].state == whole.state


def test_a_hurried_leg_has_all_of_its_checks_at_either_pace():
    trip = journey(hazard(dc=11), hazard(damage=1, dc=50, rests=3), party=[{"max_hp": 50}, PORTER], pace="fast")
    checks = [note for note in trip.play(1, dice=(20, 1, 1, 20)).log if "DC 50" in note.text]
    assert len(checks) == 3


def test_the_odds_are_about_the_living():
    ghost, frail = {"name": "Ghost", "real_damage": 20}, {"name": "Frail", "max_hp": 4}
    assert journey({}, party=[ghost, {}]).odds().sentence() == "The living arrive after 1 day, on their feet."
    odds = journey(hazard(dc=11), party=[ghost, frail, {}]).odds()
    assert odds.sentence().startswith("Frail has a chance of 50%")
    assert odds.all_arrive == pytest.approx(0.5)
    assert journey({}, party=[ghost]).odds().sentence() == "Nobody is left alive."


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_journal_keeps_its_past(name):
    stored = RELEASED[name]
    sitting = loads(stored["file"]).sitting()
    assert not sitting.differs
    assert [line.text for line in sitting.log if line.rule] == stored["log"]
    assert sitting.players[0].state.days == stored["days"]
    assert [each.real_damage for each in sitting.members] == stored["wounds"]
    assert [len(each.pack) for each in sitting.members] == stored["packs"]


def test_the_living_go_on_from_where_a_released_journal_ends():
    trip = loads(RELEASED["two legs, the porter dead in the first"]["file"])
    assert trip.odds().days == {4 + 4 + 2: pytest.approx(1)}
    sitting = trip.sitting()
    sitting.finish(Random(1))
    assert [cost.days for cost in sitting.costs.values()] == [4, 4, 2]
    assert "The living go on without Porter and their pack." in [line.text for line in sitting.log]
