"""A game that no shared file knows of gets all that the timeline has."""

import pytest

from hazards_core import (
    InputError,
    Variant,
    against_the_book,
    cast,
    dl_for,
    dumps,
    impact,
    loads,
    one_roll_tables,
    register,
    scenario,
    sweep,
    trial,
)
from hazards_core.engine.values import replace
from hazards_core.timeline import rating
from hazards_core.timeline.calibration import findings
from hazards_core.timeline.evening import Evening
from hazards_core.timeline.seating import as_a_party

from ..delve import Delve

MINER = Delve.samples["miner"]
SINKS = 10 / 36  # 2d6 + 1 falls short of 7
LEAP = {
    "do": "check",
    "skill": "wits",
    "dl": 7,
    "on_failure": [{"do": "wound", "wounds": 3}],
    "on_partial": [{"do": "fright", "stress": 4}],
}
pytestmark = pytest.mark.usefixtures("delve")


def flood(until="3 minutes", **keys):
    keys = keys or {"character": MINER}
    return scenario("ordeal", game="delve", until=until, **keys).then("flood")


def test_its_odds_are_in_its_own_rounds_and_tracks():
    odds = flood().odds()
    assert (odds.until, odds.dead) == (18, pytest.approx(SINKS**3))
    assert odds.as_json()["wounds"][0] == pytest.approx((1 - SINKS) ** 3)
    assert "Mean Wounds if alive" in repr(odds)
    assert flood().change({"harm.fatal": 1}).odds().dead == pytest.approx(1 - (1 - SINKS) ** 3)


def test_a_check_can_have_a_third_result():
    odds = scenario("ordeal", game="delve", until="0 rounds", events=[LEAP]).odds()
    assert list(odds.statuses().values()) == pytest.approx([6 / 36, 15 / 36, 15 / 36])


def test_its_file_names_it_and_ours_do_not():
    assert loads(dumps(flood())) == flood()
    assert 'game = "delve"' in dumps(flood())
    assert "game" not in dumps(scenario("ordeal", until="1 day"))
    with pytest.raises(InputError, match="needs the game “spire”"):
        loads(dumps(flood()).replace("delve", "spire"))
    with pytest.raises(InputError, match="fall"):
        flood().then("fall", height=10)


def test_it_is_played_with_its_own_points():
    sitting = flood(party=[{"name": "Ash", "luck": 1}]).sitting()
    sitting.go_on()
    sitting.roll(2)
    assert sitting.members[0].wounds == 1
    sitting.spend("again")
    sitting.roll(12)
    assert (sitting.members[0].wounds, sitting.members[0].luck) == (0, 0)
    sitting.act("wound", wounds=2)
    sitting.set_state(replace(sitting.members[0], stress=4))
    assert sitting.log[-1].text.startswith("Their state is set to: Stress 4, Wounds 2")
    assert loads(dumps(sitting.scenario)).sitting().members == sitting.members


def test_what_is_running_is_carried_to_the_next_evening(delve):
    sitting = as_a_party(flood("5 minutes").then("fright", stress=1, at="4 minutes")).sitting()
    sitting.go_on()
    sitting.roll(2)
    evening = delve.read_evening(Evening(id="a", ordeal=sitting.scenario).document())
    rest = loads(dumps(evening.rest()))
    assert rest.odds().as_json()["wounds"] == pytest.approx(sitting.scenario.odds().as_json()["wounds"])
    party = delve.party().plus(*evening.members)
    assert delve.party.from_document(party.document()).members[0].wounds == 1


def test_the_designers_tools_serve_it():
    assert sweep(flood(), {"grit": [0, 1]}).columns()["death"] == pytest.approx([(15 / 36) ** 3, SINKS**3])
    assert list(cast(flood())) == ["Miner", "Guide"]
    assert "Wounds 0" in repr(one_roll_tables(flood()))
    harder = against_the_book(flood().change({"flood.target": 8})).values()
    assert [each.odds().dead for each in harder] == pytest.approx([SINKS**3, (15 / 36) ** 3])
    assert "A flood" in repr(impact(Variant("Dry", {"flood.target": 3}, game="delve")))


def test_it_has_a_shelf_and_ratings(delve):
    chasm = delve.hazard.read({"name": "chasm", "events": [LEAP]})
    shelf = delve.shelf().plus(chasm)
    assert delve.shelf.from_document(shelf.document()) == shelf
    assert rating.rating(trial(chasm).odds()) == "Dangerous"
    assert dl_for(trial(chasm), "hazards.1.events.1.dl", 0.03)[0] == 3
    assert [each.words for each in rating.changes(trial(chasm))] == [
        "Take 2 off the target of “Wits check against target 7”, in “chasm”"
    ]
    assert "At target 8 in place of 7" in next(findings(shelf)).text


def test_a_game_cannot_take_the_name_of_ours(monkeypatch):
    monkeypatch.setattr(Delve.book, "game", "Incarna")
    with pytest.raises(InputError, match="own games"):
        register(Delve)


def test_a_game_needs_a_name_that_a_link_can_hold(monkeypatch):
    monkeypatch.setattr(Delve.book, "game", "My Game")
    with pytest.raises(InputError, match="my-game"):
        register(Delve)
