"""How a member is has one owner, and only a press changes it."""

from copy import deepcopy

import pytest

from hazards_core import loads, ordeal, samples
from hazards_core.immortal_legacy.quantities import DAY, HOUR
from workbook.ui.links import link

from .reader import Reader
from .test_table import at_the_table, hurt, log, now, party, with_a_party

RULES = "immortal-legacy"


def hp(reader):
    return {
        name: "dead" if each.died_of else each.hp for name, each in party(reader).items() if each.died_of or each.hp
    }


def leave(reader, name, *sure):
    return reader.act(
        "unseat", next(each.id for each in reader.page.evenings.shown.members if each.name == name), *sure
    )


def seated(reader):
    return [player.name for player in reader.page.play.sitting().players]


def prepared(reader, *events, until="1 day", **keys):
    """The Ordeals page, with these events for the reader's party."""
    reader.visit(link("ordeal", ordeal(samples.FARMER, until, events=list(events), **keys)))
    return reader.act("my_party")


def begun(reader, *events, **keys):
    return prepared(reader, *events, **keys).act("send", "table").act("begin")


def two_evenings():
    reader = hurt(at_the_table(), "Farmer", "-2")
    old = {"id": reader.page.inputs.evening, "link": reader.link, "file": reader.download("toml"), "log": log(reader)}
    hurt(hurt(reader.act("new_evening"), "Farmer", "-23"), "Scholar", "-99")
    return reader, old


@pytest.mark.parametrize("way", ["file", "link", "id"])
def test_an_old_evening_is_only_read(way):
    reader, old = two_evenings()
    before = deepcopy(reader.store)
    {"file": reader.upload, "link": reader.visit, "id": lambda id: reader.act("view", id)}[way](old[way])
    for _ in range(2):
        assert (log(reader), reader.store) == (old["log"], before)
        assert not {button[0] for button in reader.form.buttons} & {"undo", "now", "die", "go_on", "new_evening"}
        reader.act("undo").act("go_on").reload()
    assert hp(reader.act("back")) == {"Farmer": 5, "Scholar": "dead"}


def test_playing_on_from_an_old_evening_rolls_nobody_back():
    reader, old = two_evenings()
    record = deepcopy(reader.store[f"evening:{old['id']}"])
    hurt(reader.act("view", old["id"]).act("begin"), "Farmer", "-1").act("undo").act("undo")
    assert (hp(reader), reader.store[f"evening:{old['id']}"]) == ({"Farmer": 5, "Scholar": "dead"}, record)


def test_an_evening_closed_by_mistake_goes_on_with_its_log():
    reader = now(at_the_table(), "Scholar", "A bite").roll(1)
    id, before = reader.page.inputs.evening, log(reader)
    assert log(reader.act("new_evening").act("view", id).act("begin")) == before


@pytest.mark.parametrize("first", ["seat", "leave"])
def test_nobody_inherits_a_death(first):
    reader = hurt(leave(at_the_table(), "Veteran"), "Scholar", "-99")
    for step in sorted(["seat", "leave"], key=lambda step: step != first):
        reader.act("seat", "Veteran") if step == "seat" else leave(reader, "Scholar")
    assert (hp(reader), seated(reader)) == ({"Scholar": "dead"}, ["Firna acrobat", "Farmer", "Veteran"])


def test_a_rename_in_mid_evening_keeps_the_wounds_and_the_events():
    blow = {"do": "hurt", "damage": 1, "at": "1 hour"}
    table = prepared(with_a_party(), blow).set("scenario.events.1.who", ["Farmer"]).act("send", "table").act("begin")
    hurt(table, "Farmer", "-5")
    Reader("party", table.store).set("members.3.name", "Bob")
    assert "Farmer is now called Bob" in table.sync().text
    assert hp(hurt(table, "Bob", "-20")) == {"Bob": 5}
    assert hp(table.act("go_on")) == {"Bob": 4}


def test_a_prepared_ordeal_is_played_by_the_party_as_they_are_now():
    page = prepared(with_a_party(), {"do": "hurt", "damage": 2})
    address = page.link
    Reader("party", page.store).set("members.3.endurance", 9).set("members.3.hp", 21)
    for reader in (page.sync(), Reader(address, page.store)):
        farmer = reader.page.inputs.scenario.party[2]
        assert (farmer.endurance, farmer.hp) == (9, 21)
    table = Reader(address.replace("ordeal", "table"), page.store).act("begin")
    assert (list(party(table)), party(table)["Farmer"].endurance, hp(table)["Farmer"]) == (seated(table), 9, 19)


def test_a_score_tried_out_in_ordeals_is_not_the_partys():
    page = prepared(with_a_party(), {"do": "hurt", "damage": 2}).set("scenario.party.3.endurance", 9).reload()
    assert "Farmer is not here as in your party" in page.text
    assert (page.page.inputs.scenario.party[2].endurance, party(page)["Farmer"].endurance) == (9, 4)
    assert page.act("as_they_are").page.inputs.scenario.party[2].endurance == 4


def test_wounds_from_ordeals_never_replace_newer_ones_unasked():
    page = prepared(with_a_party(), {"do": "hurt", "damage": 2, "at": "1 hour"}).act("go_on")
    hurt(Reader("table", page.store), "Farmer", "-9")
    assert "In your party, Farmer changed since this began" in page.sync().act("bring_back").text
    assert hp(page) == {"Farmer": 21}
    assert hp(page.act("bring_back", True))["Farmer"] == 28
    assert len(party(page)) == 4


@pytest.mark.parametrize("event", [{"do": "hurt", "damage": 10}, {"do": "ignite"}, {"do": "start", "what": "starving"}])
def test_what_the_first_instant_brings_comes_once_and_can_be_undone(event):
    whole = party(reader := with_a_party())
    struck = party(begun(reader, event))["Farmer"]
    for score in (5, 6, 4):
        Reader("party", reader.store).set("members.3.agility", score)
        assert party(reader.visit("table"))["Farmer"].hp == struck.hp
    assert party(reader)["Farmer"] == struck != whole["Farmer"]
    for _ in range(4):
        reader.act("undo")
    assert (party(reader), ["begin"] in reader.form.buttons) == (whole, True)


def test_an_idle_table_writes_nothing():
    table = hurt(at_the_table(), "Farmer", "-5")
    Reader("party", table.store).set("members.4.hp", 7)
    Reader("house-rules", table.store).set("immortal_legacy.fate.most", 1)
    assert not table.sync().reply["keep"]
    assert (hp(table), table.page.inputs.scenario.house_rules) == ({"Farmer": 25, "Scholar": 7}, ())
    assert dict(table.act("own_rules").page.inputs.scenario.house_rules) == {"fate.most": 1}
    assert table.act("undo").page.inputs.scenario.house_rules == ()


def test_two_tables_with_nothing_played_write_nothing():
    store = with_a_party().store
    before, tabs = deepcopy(store), [Reader("table", store), Reader("table", store)]
    assert [tab.sync().reload().reply["keep"] for tab in tabs] == [{}, {}]
    assert store == before


def test_undo_takes_back_what_it_names():
    table = hurt(at_the_table(), "Farmer", "-5")
    assert "Undo takes back: For Farmer. Take 5 damage" in table.text
    stale = table.tap("undo", len(table.page.play.journal()))
    Reader("party", table.store).set("members.4.hp", 7)
    assert "Undo takes back: Scholar: HP is set from 30 to 7" in table.sync().batch(stale).text
    assert hp(table) == {"Farmer": 25, "Scholar": 7}
    assert (hp(table.act("undo")), hp(table.act("undo"))) == ({"Farmer": 25}, {})


def test_undo_does_not_take_back_an_edit_made_after_someone_left():
    table = leave(hurt(at_the_table(), "Farmer", "-5"), "Farmer")
    Reader("party", table.store).set("members.3.hp", 7)
    assert "Farmer has been hurt or healed in your party" in table.sync().act("undo").text
    assert hp(table) == {"Farmer": 7}


def test_undo_leaves_a_new_name_and_a_new_score():
    table = leave(hurt(at_the_table(), "Farmer", "-5"), "Farmer")
    Reader("party", table.store).set("members.3.name", "Bob").set("members.4.endurance", 6)
    for action, wounds in (("undo", {"Bob": 25}), ("undo", {}), ("redo", {"Bob": 25})):
        assert (hp(table.sync().act(action)), party(table)["Scholar"].endurance) == (wounds, 6)


def test_fate_can_still_be_spent_after_an_edit_elsewhere():
    table = now(at_the_table(), "Scholar", "A check").roll(8)
    Reader("party", table.store).set("members.4.name", "Sage").set("members.3.hp", 9)
    table.sync().act(*next(button for button in table.form.buttons if button[0] == "spend"))
    assert (party(table)["Sage"].stages, party(table)["Sage"].fate, hp(table)) == (0, 2, {"Farmer": 9})


def test_a_drains_roll_is_not_named_for_its_start():
    row = now(at_the_table(), "Farmer", "Cold or heat").page.context["shown"].rows[2]
    assert (row.about, row.asked.asking.request.name) == ("", "Stamina against exposure")


def test_a_lower_maximum_keeps_the_present_hp():
    table = hurt(with_a_party().set("members.3.hp", 28).visit("table"), "Farmer", "-18")
    Reader("party", table.store).set("members.3.max_hp", 20)
    card = table.sync().page.context["shown"].rows[2].card
    assert (card.hp, card.full_hp, hp(table)) == (10, 20, {"Farmer": 10})


def test_a_friends_farmer_is_not_mine():
    mine = hurt(at_the_table(), "Farmer", "-5")
    before = deepcopy(mine.store)
    assert mine.visit(hurt(at_the_table(), "Farmer", "-5").link).store == before
    assert hp(hurt(mine.act("begin"), "Farmer", "-1")) == {"Farmer": 25}
    assert seated(mine.act("seat", "Farmer"))[2:] == ["Farmer 2", "Scholar", "Farmer"]
    assert hp(hurt(hurt(mine, "Farmer", "-3"), "Farmer 2", "-9")) == {"Farmer": 22}


def test_a_friends_ordeal_can_be_played_by_my_party():
    reader = with_a_party().visit(
        link("table", ordeal([samples.FARMER], "1 hour").then("hurt", damage=4, who="Farmer"))
    )
    assert "Farmer is not of your party" in reader.text
    assert hp(reader.act("my_party").act("begin")) == {"Veteran": 26}


@pytest.mark.parametrize("played", [True, False])
def test_borrowed_rules_reach_neither_my_evening_nor_my_party(played):
    reader = with_a_party().set("members.3.fate", 4).visit("table")
    before = deepcopy((hurt(reader, "Farmer", "-5") if played else reader).store)
    reader.visit(
        link("falling", ordeal(samples.FARMER, "0 rounds", house_rules={"fate.most": 1}).then("fall", height=9))
    )
    assert reader.borrowed[RULES]
    assert (reader.visit("party").page.error, reader.visit("table").store) == (None, before)
    assert (party(hurt(reader, "Farmer", "-1"))["Farmer"].fate, reader.page.inputs.scenario.house_rules) == (4, ())


def test_leaving_with_events_to_come_is_asked_and_undone_whole():
    table = prepared(with_a_party(), {"do": "hurt", "damage": 3, "at": "1 hour"}).set(
        "scenario.events.1.who", ["Farmer"]
    )
    leave(table.act("send", "table").act("begin"), "Farmer")
    assert ("they miss “Take 3 damage”" in table.text, "Farmer" in seated(table)) == (True, True)
    assert "Farmer" not in seated(leave(table, "Farmer", True))
    assert hp(table.act("undo").act("go_on")) == {"Farmer": 27}


def test_a_new_evening_asks_about_a_fall_that_is_half_rolled():
    table = now(at_the_table(), "Farmer", "A fall").roll(1)
    id = table.page.inputs.evening
    assert "Farmer is in the midst of a roll" in table.act("new_evening").text
    assert "Farmer is in the midst of a roll" in table.act("example", "shipwrecked").act("begin").text
    assert table.act("back").page.inputs.evening == id


def test_a_new_evening_can_carry_the_rest_of_an_ordeal():
    table = begun(with_a_party(), {"do": "hurt", "damage": 3, "at": "1 hour", "repeat": "1 hour"}, until="2 hours")
    assert "has 1 hour still to run" in table.act("go_on").act("new_evening").text
    table.act("new_evening", "carry").act("go_on")
    assert (table.page.play.sitting().now, hp(table)["Farmer"], "is over" in table.text) == (HOUR, 24, True)


def test_a_good_edit_is_kept_beside_a_bad_one():
    page = with_a_party().set("members.1.hp", "lots").set("members.2.hp", 7).set("members.1.stages", 1)
    assert (hp(page), party(page)["Veteran"].stages) == ({"Firna acrobat": 7}, 1)
    hurt(Reader("table", page.store), "Farmer", "-5")
    for _ in range(2):
        assert (page.sync().page.entered.get("members.1.hp"), page.page.entered.get("members.3.hp")) == ("lots", 25)
        page.reload()
    assert hp(page.set("members.1.hp", 3)) == {"Veteran": 3, "Firna acrobat": 7, "Farmer": 25}


def test_undoing_a_removal_keeps_what_another_tab_did_since():
    page = with_a_party().act("remove", "members.1")
    hurt(Reader("party", page.store).act("enlist", "porter").visit("table"), "Farmer", "-5")
    assert (len(party(page.sync().act("take_back"))), hp(page)) == (5, {"Farmer": 25})


def test_a_press_that_another_tab_overtook_is_made_again_on_what_that_stored():
    table = hurt(at_the_table(), "Farmer", "-5").act("now", "Farmer").set("hp", "-1")
    draft, tap = table.reply["draft"], table.tap("hp")
    table.session.answer([tap])  # its reply is on the way
    Reader("party", table.store).set("members.4.hp", 7)
    assert hp(table.send(type="again", stored=table.stored, draft=draft, messages=[tap])) == {
        "Farmer": 24,
        "Scholar": 7,
    }


def test_a_character_edited_in_a_chapter_is_no_longer_the_member():
    reader = with_a_party().visit("falling").act("member", "Farmer").set("character.agility", 9).act("enlist")
    assert [(name, each.agility) for name, each in party(reader).items()][2::2] == [("Farmer", 4), ("Farmer 2", 9)]


def tags(reader):
    return reader.page.context["shown"].rows[2].card.ongoing


def interrupted():
    """The Farmer is hurt, and three hours into a night."""
    table = begun(with_a_party().set("members.3.hp", 10), {"do": "hurt", "damage": 1, "at": "3 hours"})
    return table.act("now").act("whom").act("sleep")


@pytest.mark.parametrize("again", [["sleep_on"], ["now", "whom", "sleep"]])
def test_a_night_that_is_interrupted_is_resumed_and_heals_once(again):
    table = interrupted()
    assert tags(table) == ["night interrupted, 5 hours to go"]
    for action in again:
        table.act(action)
    assert (table.page.play.sitting().now, hp(table)["Farmer"], tags(table)) == (8 * HOUR, 15, [])


@pytest.mark.parametrize("way", ["get up", "march"])
def test_a_night_that_is_given_up_heals_nothing_and_ends_no_march(way):
    table = interrupted()
    if way == "march":
        table.act("now", "Farmer").act("event", "March ten hours a day").act("do_it")
    else:
        table.act("get_up", "Farmer")
    assert tags(table)[0] == "night given up"
    assert (hp(table.act("sleep_on"))["Farmer"], any("marching" in each for each in tags(table))) == (9, way == "march")


def test_a_night_at_the_table_and_the_ordeals_own_heal_once():
    table = begun(with_a_party().set("members.3.hp", 10), {"do": "sleep", "at": "6 hours"})
    assert hp(table.act("now").act("whom").act("sleep"))["Farmer"] == 16
    assert "This night does not count" in table.text


def test_marching_ten_hours_a_day_marches_each_day_and_none_starts_at_the_end():
    page = Reader(link("ordeal", ordeal([samples.CHARACTERS["veteran"]], "2 days"))).act(
        "event", "March ten hours a day"
    )
    assert not page.page.context["odds"].unfinished.possible
    table = page.act("send", "table").act("begin")
    while not table.page.play.sitting().is_over:
        table.act("roll_all" if table.page.context["shown"].asking else "go_on")
    sitting = table.page.play.sitting()
    assert sorted({line.time // DAY for line in sitting.log if "against marching" in line.text}) == [0, 1]
    assert (list(sitting.members[0].afflictions), "The prepared ordeal is over" in table.text) == ([], True)


@pytest.mark.parametrize(("rations", "day"), [(6, 1), (2, 0)])
def test_the_gm_chooses_who_goes_without(rations, day):
    meals = {"do": "relieve", "what": "starving", "repeat": "1 day"}
    table = begun(with_a_party(), meals, until="36 hours", rations=rations)
    assert "enough for 2 of 4. Choose 2 to go without" in table.text
    if day:
        assert "Choose first" in table.act("wait", "1 day").text
    table.act("go_without", 0).act("go_without", 2).act("go_on" if day else "begin")
    unfed = [
        line.who for line in table.page.play.sitting().log if line.rule == "stock.shared" and line.time == day * DAY
    ]
    assert (unfed, table.page.play.sitting().stock) == (["Veteran", "Farmer"], {"rations": 0})


def test_dice_become_journal_entries_as_they_come_in_and_none_is_lost():
    cold = ordeal([samples.FARMER.write() | {"dice": [1, 2, 3]}, samples.CHARACTERS["scholar"]], "3 hours")
    cold = cold.then("start", what="exposed")
    reader = Reader(link("ordeal", cold)).unfold("table")
    saved = loads(reader.download("toml"))
    assert ([each.dice for each in saved.party], saved.odds().dead) == ([(), ()], pytest.approx(cold.odds().dead))
    reader.act("finish")
    faces = [line.roll.value for line in reader.page.play.sitting().log if line.roll and line.who == "Farmer"]
    assert faces == [1, 2, 3]


def test_an_earlier_evening_is_listed_with_those_who_sat_at_it():
    assert "entries: Veteran, Firna acrobat, Farmer, Scholar" in two_evenings()[0].unfold("evening").text
