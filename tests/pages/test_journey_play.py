"""A journey's past stays as it was played, and Undo takes back what it names."""

import json

import pytest

from hazards_core import scenario
from workbook.ui.links import link

from ..core.test_journey_deaths import RELEASED
from .reader import Reader

ANVIL, ROPE = {"name": "Anvil", "enc": 7}, {"name": "Rope", "enc": 1, "use": "worn"}
PARTY = [{"name": "Ana", "max_hp": 30}, {"name": "Bo", "max_hp": 30, "items": [ANVIL, ROPE]}]


def setting_out(party=PARTY):
    """Each day's check fails, but for a natural 20, and deals 3."""
    legs = [{"to": to, "rests": 1, "checks": [{"dc": 50, "damage": 3}]} for to in ("Ford", "Ridge", "Tarn", "Home")]
    return Reader(link("journey", scenario("journey", party=party, legs=legs))).unfold("table")


def fail(reader, legs=1):
    for _ in range(legs):
        reader.act("go_on")
        while reader.page.play.sitting().due:
            reader.roll(2)
    return reader


def peaks(reader):
    return [(leg.days, leg.hp) for leg in reader.page.scene().facts["legs"]]


def log(reader):
    page = reader.page
    return [(page.stamp(line), line.text, line.label) for line in page.play.sitting().log]


def packs(reader):
    return [[item.name for item in each.items] for each in reader.page.inputs.scenario.party]


def wounds(reader):
    return {each.name: each.real_damage for each in reader.page.play.sitting().members}


EDITS = {
    "a pack dropped": lambda reader: reader.act("pack", 1, "drop"),
    "a pack handed over": lambda reader: reader.act("pack", 1, "0"),
    "planning": lambda reader: reader.set("scenario.plan", True),
    "roads": lambda reader: reader.set("scenario.way", "roads"),
    "a walked leg's days": lambda reader: reader.set("scenario.legs.1.rests", 5),
    "a walked leg's damage": lambda reader: reader.set("scenario.legs.2.checks.1.damage", 9),
    "a walked leg's name": lambda reader: reader.set("scenario.legs.2.to", "Elsewhere"),
    "a leg ahead": lambda reader: reader.set("scenario.legs.4.rests", 9),
    "a score": lambda reader: reader.set("scenario.party.1.constitution_modifier", 5),
    "a newcomer": lambda reader: reader.act("add", "scenario.party"),
    "a leaver": lambda reader: reader.act("remove", "scenario.party.2"),
    "a rule": lambda reader: reader.set("scenario.house_rules.rest.healing", 9),
}


@pytest.mark.parametrize("edit", EDITS)
def test_no_edit_redraws_the_legs_that_were_walked(edit):
    reader = fail(setting_out(), 2)
    told, before = log(reader), reader.page.scene()
    assert peaks(reader) == [(2, 12), (2, 12), (0, 0), (0, 0)]
    after = EDITS[edit](reader).page.scene()
    assert not reader.page.error
    assert len(log(reader)) > len(told)
    assert log(reader)[: len(told)] == told
    assert (after.facts["legs"], after.facts["done"], after.reel) == (before.facts["legs"], 2, before.reel)
    assert "Ridge, 4 days from the start" in reader.text
    assert peaks(reader.act("roll_all"))[:2] == [(2, 12), (2, 12)]


def test_planning_stays_in_the_picture_once_it_is_done():
    reader = fail(setting_out().set("scenario.plan", True), 2).set("scenario.plan", False)
    assert peaks(reader) == [(2, 0), (2, 12), (0, 0), (0, 0), (0, 0)]


def test_an_edit_between_two_dice_is_not_drawn_as_damage():
    reader = setting_out().act("go_on").roll(2, 2).set("scenario.party.1.real_damage", 20)
    assert peaks(reader.act("add", "scenario.party").roll(2))[0] == (2, 6)


@pytest.mark.parametrize(
    ("taker", "moved", "said"),
    [("0", [["Anvil"], ["Rope"]], "Ana takes Bo’s pack"), ("drop", [[], ["Rope"]], "Bo’s pack is dropped")],
)
def test_undo_redo_and_restart_move_a_pack(taker, moved, said):
    reader = fail(setting_out())
    told, start = log(reader), packs(reader)
    assert packs(reader.act("pack", 1, taker)) == moved
    assert reader.page.play.sitting().last_press() == said
    assert (packs(reader.reload().act("undo")), log(reader)) == (start, told)
    assert packs(reader.act("redo")) == moved
    assert packs(fail(reader).act("restart")) == start
    assert packs(reader.act("take_back")) == moved


def test_restart_takes_back_a_pack_that_changed_hands_twice():
    reader = fail(setting_out())
    assert packs(reader.act("pack", 1, "0").act("pack", 0, "drop").act("restart")) == [[], ["Anvil", "Rope"]]


def test_undoing_a_hand_over_keeps_later_edits():
    reader = fail(setting_out()).act("pack", 1, "0").set("scenario.party.1.name", "Anna")
    reader.act("add", "scenario.party.1.items").set("scenario.party.1.items.2.name", "Map")
    assert packs(reader.act("undo")) == [["Map"], ["Anvil", "Rope"]]
    assert list(wounds(reader)) == ["Anna", "Bo"]


def test_undoing_a_hand_over_leaves_newcomers_their_own_packs():
    reader = fail(setting_out()).act("pack", 1, "0")
    for place, name in ((3, "Map"), (4, "Lamp")):
        reader.act("add", "scenario.party").act("add", f"scenario.party.{place}.items")
        reader.set(f"scenario.party.{place}.items.1.name", name)
    assert packs(reader.act("undo")) == [[], ["Anvil", "Rope"], ["Map"], ["Lamp"]]


def test_a_hand_over_before_play_is_an_edit():
    reader = setting_out().act("pack", 1, "0")
    assert (packs(reader), reader.page.inputs.scenario.journal) == ([["Anvil"], ["Rope"]], ())
    assert packs(reader.act("take_back")) == [[], ["Anvil", "Rope"]]


@pytest.mark.parametrize("legs", [0, 1])
def test_a_refused_hand_over_shows_only_the_refusal(legs):
    reader = fail(setting_out([{"name": "Ana", "max_hp": 30, "exhaustion": 4, "size_factor": 1}, PARTY[1]]), legs)
    before = reader.page.document()
    assert "That pack is too much for Ana" in reader.act("pack", 1, "0").text
    assert "takes Bo" not in reader.text
    assert (reader.page.feedback.notice, reader.page.feedback.undo, reader.page.document()) == ("", None, before)


def test_the_living_go_on():
    reader = fail(setting_out([PARTY[0] | {"items": [{"name": "Map"}]}, PARTY[1] | {"max_hp": 3}]))
    assert reader.headline == "From here: The living arrive after 5 days, on their feet."
    assert (list(reader.page.takers(0)), list(reader.page.takers(1))) == (["drop"], ["drop", "0"])
    assert "Bo is dead, and can carry nothing" in reader.act("pack", 0, "1").text
    assert [days for days, _ in peaks(fail(reader, 3))] == [2, 1, 1, 1]
    assert reader.headline == "It is over after 5 days, with 1 of 2 on their feet."


def test_it_is_over_when_nobody_lives():
    assert fail(setting_out([{"max_hp": 3}])).headline == "It is over after 1 day, with 0 of 1 on their feet."


def test_a_released_hand_over_replays_as_it_did():
    reader = Reader("journey").upload(RELEASED["the dead porter's pack handed over"]["file"])
    assert (packs(reader), [days for days, _ in peaks(reader)]) == ([[], ["Anvil"]], [4, 4, 0])


def test_a_rename_keeps_wounds_and_a_newcomer_inherits_none():
    reader = fail(setting_out())
    hurt = wounds(reader)
    assert all(hurt.values())
    reader.set("scenario.party.2.name", "Cy").set("scenario.party.2.max_hp", 31)
    assert wounds(reader) == {"Ana": hurt["Ana"], "Cy": hurt["Bo"]}
    reader.act("add", "scenario.party").act("remove", "scenario.party.2").set("scenario.party.2.name", "Bo")
    assert wounds(reader) == wounds(reader.reload()) == {"Ana": hurt["Ana"], "Bo": 0}


def test_looking_at_a_journey_writes_nothing():
    reader = fail(setting_out()).set("scenario.party.1.max_hp", 31)
    before = json.dumps([reader.page.entered.raw, reader.store])
    reader.unfold("working").wait().sync()
    assert json.dumps([reader.page.entered.raw, reader.store]) == before
