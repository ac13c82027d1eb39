"""The party, the table, and play on the other pages."""

import json
from datetime import date
from pathlib import Path

import pytest

from hazards_core import InputError, dumps, example, loads, ordeal, samples
from hazards_core.immortal_legacy.quantities import DAY, HOUR
from hazards_core.timeline.journal import ENTRIES
from workbook.chapters import CHAPTERS
from workbook.games import ui_of
from workbook.ui.from_python import set_inputs
from workbook.ui.links import link

from .reader import Reader

PARTY = "party:immortal-legacy"
NAMES = ["Veteran", "Firna acrobat", "Farmer", "Scholar"]
STORED = Path(__file__).parents[1] / "stored"


def with_a_party():
    reader = Reader("party")
    for name in NAMES:
        reader.act("enlist", name.split()[-1].lower())
    return reader


def at_the_table():
    return with_a_party().visit("table")


def party(reader):
    return {member.name: member for member in Reader("party", dict(reader.store)).page.parties.party().members}


def log(reader):
    return [(line.who, line.text, line.label) for line in reader.page.play.sitting().log]


def now(reader, who, deed):
    reader.act("now", who).act("quick", deed)
    return reader.act("do_it") if reader.page.inputs.deed else reader


def hurt(reader, who, typed):
    return reader.act("now", who).set("hp", typed).act("hp")


def test_wounds_go_to_the_party_as_they_come_and_undo_takes_them_back():
    before = party(reader := at_the_table())
    now(reader, "Scholar", "A bite").roll(1).roll(1)
    scholar = party(reader)["Scholar"]
    assert (scholar.hp, [each.words() for each in scholar.running]) == (28, ["Poisoned (venom)"])
    assert party(now(reader, "Scholar", "An antidote"))["Scholar"].running == ()
    for _ in range(4):
        reader.act("undo")
    assert party(reader) == before
    for _ in range(3):
        reader.act("redo")
    assert party(reader)["Scholar"] == scholar


def test_the_evening_goes_on_in_a_new_browser_session_even_from_an_old_address():
    reader = hurt(at_the_table(), "Farmer", "-5")
    old = reader.link
    hurt(hurt(reader, "Farmer", "−2"), "Firna acrobat", "-1").act("undo")
    for address, own_link in (("table", False), (old, True), (old, False)):
        again = Reader("index", reader.store).visit(address, own_link)
        assert log(again) == log(reader)
    assert party(again.act("redo"))["Firna acrobat"].hp == 24


def test_quick_taps_for_several_members_all_count_in_any_order():
    reader = at_the_table().act("now").act("whom").act("quick", "A check").set("deed.dl", 11).act("do_it")
    assert "Stamina cannot fail" in reader.text
    taps = [
        reader.tap(*reader.die(face, who))
        for who, face in (("Scholar", 1), ("Farmer", 9), ("Farmer", 1), ("Firna acrobat", 1))
    ]
    assert [each.stages for each in party(reader.batch(*taps)).values()] == [0, 1, 0, 1]


def test_a_change_in_the_party_applies_from_now():
    table = now(at_the_table(), "Scholar", "A bite").roll(1).roll(1)
    before = log(table)
    Reader("party", table.store).set("members.4.vitality", 9).set("members.4.hp", 10)
    for reader in (table.sync().act("dismiss"), Reader("table", table.store)):
        assert log(reader)[: len(before)] == before
        assert (party(reader)["Scholar"].hp, "d10 +11 against DL 14" in reader.text) == (10, True)


def test_a_second_tab_follows_the_first():
    first = hurt(at_the_table(), "Farmer", "-5")
    second = Reader("table", first.store)
    hurt(first, "Farmer", "-1")
    assert party(hurt(second.sync(), "Farmer", "-1"))["Farmer"].hp == 23


def test_the_next_ordeal_starts_from_their_wounds():
    reader = (
        now(hurt(at_the_table(), "Farmer", "-25"), "Farmer", "A wound").visit("ordeal").act("clear").act("my_party")
    )
    assert reader.page.context["odds"].members[2].causes == {"bleeding": 1}
    reader.act("send", "table").act("begin").act("go_on")
    assert party(reader)["Farmer"].hp == 4
    assert "4 of 30 HP" in reader.visit("falling").act("member", "Farmer").text


def test_a_night_passes_and_ends_a_march():
    reader = hurt(at_the_table(), "Farmer", "-9").act("now", "Farmer").act("event", "A long jog").act("do_it")
    reader.act("now").act("whom").act("sleep")
    assert (reader.page.play.sitting().now, party(reader)["Farmer"].hp, party(reader)["Farmer"].afflictions) == (
        8 * HOUR,
        27,
        [],
    )


@pytest.mark.parametrize(
    ("typed", "hp", "words"), [("+3", 23, ""), ("+99", None, ""), ("5", 20, "Give a sign"), ("-x", 20, "not allowed")]
)
def test_hp_is_typed_with_its_sign(typed, hp, words):
    reader = hurt(hurt(at_the_table(), "Farmer", "-10"), "Farmer", typed)
    assert (party(reader)["Farmer"].hp, words in reader.text) == (hp, True)


def test_a_hazard_from_the_shelf_can_strike_now():
    reader = at_the_table().visit("workshop").act("shelve", "hazard").visit("table").act("now", "Farmer")
    (name,) = reader.page.controls.menu()["Your own"]
    assert "Guard" in reader.act("event", name).act("do_it").text
    assert len(loads(reader.download("toml")).hazards) == 1


def test_everything_on_the_menu_can_be_done_now():
    for words in (words for items in ui_of("immortal-legacy").event_menu().groups().values() for words in items):
        reader = Reader("table").act("sample_party").act("now", "Farmer").act("event", words).act("do_it")
        assert (words, reader.page.error, bool(reader.page.inputs.scenario.journal)) == (words, None, True)


def test_the_log_is_a_page_of_its_own_and_names_stay_text():
    reader = with_a_party().set("members.3.name", "<b>x</b>").visit("table")
    text = hurt(reader, "<b>x</b>", "-5").download("html")
    assert ("HP falls from 30 to 25" in text, "<b>x</b>" in text + reader.html) == (True, False)


def test_a_partys_file_joins_the_party_from_any_chapter_and_replaces_nobody():
    text = (reader := with_a_party()).download("toml")
    reader.set("members.3.hp", 4).visit("fire").upload(text).act("bring_in", False)
    assert (reader.page.slug, list(party(reader))) == ("party", [*NAMES, "Farmer 2"])
    assert list(party(reader.act("take_back"))) == NAMES


@pytest.mark.parametrize(("key", "page"), [(PARTY, "party"), (PARTY, "table"), ("evening", "table")])
def test_what_a_later_release_stored_is_never_written_over(key, page):
    reader = hurt(at_the_table(), "Farmer", "-5")
    key = next(name for name in reader.store if name.startswith(key))
    reader.store[key] = later = reader.store[key] | {"format": 2}
    reader.visit(page)
    assert (key == PARTY and page == "table") or "is safe, but cannot be read here" in reader.text
    reader.act("enlist", "porter") if page == "party" else hurt(reader, "Farmer", "-1")
    assert reader.store[key] == later


def test_what_a_browser_stored_in_format_1_opens_whole():
    stored = json.loads((STORED / "format-1.browser.json").read_text(encoding="utf-8"))
    reader = Reader("table", dict(stored))
    sitting = reader.page.play.sitting()
    assert (sitting.differs, reader.store, len(sitting.entries) > 15) == (None, stored, True)
    assert sitting.members == list(reader.page.evenings.party().members)
    assert [member.hp for member in sitting.members] == [None, 20, 28, None]


def test_a_browser_that_will_not_store_is_offered_the_files():
    reader = hurt(at_the_table(), "Farmer", "-5").send(type="kept", refused=True)
    assert "This browser will not store your work" in reader.text
    files = [reader.download("toml", which) for which in reader.page.rescues().values()]
    assert loads(files[0]).journal
    assert party(Reader("party").upload(files[1])) == party(reader)


@pytest.mark.parametrize("slug", [slug for slug in CHAPTERS if slug not in ("party", "table")])
def test_a_wounded_member_works_in_every_chapter_that_has_a_character(slug):
    reader = now(now(hurt(at_the_table(), "Farmer", "-9"), "Farmer", "Cold or heat").roll(1), "Farmer", "A bite").roll(
        1
    )
    reader.visit("basics").act("member", "Farmer").visit(slug).wait()
    assert not reader.page.error
    assert ("Poisoned (venom)" in reader.text) == ('data-key="character"' in reader.html)


@pytest.mark.parametrize(
    ("slug", "words"),
    [("encumbrance", "capacity of 6"), ("exhaustion", "of 17"), ("chi", "Well 7"), ("journey", "Ulf")],
)
def test_incarnas_chapters_can_pick_a_member(slug, words):
    reader = Reader("party").set("game", "incarna").act("enlist", "blank").act("add", "travellers.1.chi")
    for key, value in {"name": "Ulf", "strength_modifier": 3, "max_hp": 17, "chi.aptitude": 5}.items():
        reader.set(f"travellers.1.{key}", value)
    assert words in reader.visit(slug).act("member", "Ulf").text


def test_a_journeys_wounds_come_home_and_its_walked_legs_stay():
    reader = Reader("journey").act("example", "the-high-pass").unfold("table").act("roll_all").act("roll_all")
    assert "have been walked" in reader.act("remove", "scenario.legs.1").text
    before = log(reader)
    assert log(reader.act("pack", 0, "drop"))[: len(before)] == before
    reader.act("finish").act("bring_back")
    assert reader.page.parties.party().members == tuple(reader.page.play.sitting().members)


def test_fate_and_undo_in_an_ordeal():
    reader = Reader("ordeal").unfold("table").roll(1)
    assert "Death Mark number 1" in reader.text
    assert "Death Mark number 1" not in reader.act("spend", "Farmer", 1, "after").text
    assert "2 Fate" in reader.text
    assert "3 Fate" in reader.act("undo").text
    assert "(reroll)" in reader.roll(1).act("spend", "Farmer", 1, "reroll").text
    assert "adds 10 before" in reader.act("undo").act("boost", "Farmer").roll(1).text
    assert reader.act("finish").page.context["odds"].members[0].end.chance(bool).certain
    assert not reader.act("restart").page.inputs.scenario.journal


def test_one_who_joins_does_not_inherit_the_wounds_of_one_who_left():
    reader = Reader("ordeal").act("recruit", "scholar").unfold("table").roll(1, who="Scholar")
    reader.set("scenario.party.2.name", "Sage")
    assert len(reader.page.play.sitting().members[1].marks) == 1
    reader.act("remove", "scenario.party.2").act("recruit", "acrobat")
    assert reader.page.play.sitting().members[1].marks == ()


def test_hungers_supplies_change_from_now():
    reader = Reader("hunger").set("own_dice", True).act("turn", "day").act("turn", "day").roll(1)
    before = log(reader)
    reader.set("food", "plenty").set("water", "none").act("turn", "day")
    assert log(reader)[: len(before)] == before
    (member,) = reader.page.play.sitting().members
    assert (member.marks, [(each.what, each.checks) for each in member.running]) == ((), [("dehydrated", 0)])
    assert reader.page.play.sitting().now == 3 * DAY


def test_cold_and_then_warming_up_is_what_a_gm_means():
    reader = Reader(link("ordeal", ordeal([samples.FARMER], "2 days"))).act("event", "Hours of cold or heat")
    reader.act("event", "Warm up or cool down, in shelter").wait()
    assert not reader.page.context["odds"].dead.possible
    assert [track.marks for track in reader.page.context["lines"]] == [[(0, 3.12)], [(3.12, 0)]]
    assert len(reader.act("event", "March ten hours a day").page.context["lines"][1].marks) == 2
    events = reader.act("event", "Sleep every night").page.inputs.scenario.events
    assert [event.do for event in events[2:]] == ["sleep", "start"]


def test_the_advice_gives_the_odds_that_following_it_would():
    reader = Reader("ordeal").upload(dumps(example("the-poisoned-feast"))).wait()
    assert "Cut “A dose of bitter almond (level 3, DL 14)” (after 1 round) to 5 rounds" in reader.text
    feast = example("the-poisoned-feast")
    before, after = feast.odds().dead, feast.change({"events.2.duration": "5 rounds"}).odds().dead
    assert f"dies from {before} to {after}." in reader.text


def test_rolls_made_while_preparing_do_not_cut_the_table_off_from_the_party():
    reader = with_a_party().visit("ordeal").act("clear").act("my_party").act("event", "Hours of cold or heat")
    reader.unfold("table").roll(1, who="Scholar").act("send", "table").act("begin").roll(1, who="Farmer")
    assert [len(member.marks) for member in party(reader).values()] == [0, 0, 1, 1]


def test_a_night_stops_for_harm_and_then_goes_on_to_the_morning():
    reader = now(at_the_table(), "Farmer", "A wound").act("now").act("whom").act("sleep")
    assert (reader.page.play.sitting().now, party(reader)["Farmer"].hp) == (1, 29)
    reader.act("now", "Farmer").act("event", "An item restores HP").act("do_it").act("go_on")
    assert reader.page.play.sitting().now == 8 * HOUR


def test_a_stock_is_typed_as_what_is_left_and_goes_on_to_the_next_evening():
    reader = now(at_the_table().set("rations", 1), "Farmer", "A meal")
    assert "Rations: 4 left" in reader.set("rations", 4).text
    assert "Rations: 0 left" in reader.act("undo").text
    assert "Rations: 4 left" in reader.act("redo").act("new_evening").text


@pytest.mark.parametrize(("edit", "checks"), [("10 minutes", 1), ("5 hours", 5), (None, 1)])
def test_a_spell_that_is_under_way_takes_its_new_length(edit, checks):
    cold = ordeal(samples.CHARACTERS["veteran"], "1 day").then("start", what="exposed", lasts="3 hours", bonus=-3)
    reader = Reader(link("ordeal", cold)).unfold("table").roll(10)
    reader.set("scenario.events.1.lasts", edit) if edit else reader.act("remove", "scenario.events.1")
    assert sum("against exposure" in text for _, text, _ in log(reader.act("finish"))) == checks


def test_undo_takes_back_a_change_of_supplies_before_any_day():
    reader = Reader("hunger").act("turn", "day").act("turn", "day")
    before = log(reader)
    assert (log(reader.set("food", "plenty").act("undo")), reader.page.inputs.food) == (before, "none")
    assert reader.act("redo").page.inputs.food == "plenty"


def test_the_log_says_what_was_changed():
    reader = Reader("ordeal").unfold("table").roll(5).set("scenario.character.endurance", 7)
    assert "Changed from here on. “Endurance” goes from 4 to 7." in reader.text


@pytest.mark.parametrize("slug", [slug for slug in CHAPTERS if slug not in ("party", "table", "practice")])
def test_a_party_and_its_evening_change_no_other_opening_answer(slug):
    """The static site counts on this, to show those answers at once."""
    store = json.loads((Path(__file__).parents[1] / "stored" / "format-1.browser.json").read_text())
    del store["immortal-legacy"]
    assert Reader(slug, store).page.context.get("headline") == Reader(slug).page.context.get("headline")


def test_a_card_counts_down_to_the_end_of_a_dose():
    reader = at_the_table().act("now", "Farmer").act("event", "Sedative").act("do_it").act("wait", "10 minutes")
    assert "sedative wears off in 50 minutes" in reader.text
    assert "venom wears off in 6 rounds" in now(reader, "Scholar", "A bite").roll(1).text


def test_any_time_can_pass_and_the_clock_is_read_at_a_glance():
    reader = at_the_table().act("now")
    assert "Type a time" in reader.act("wait").text
    reader.set("time", "9 hours 59 minutes 9 rounds").act("wait")
    assert (reader.page.play.sitting().now, "After about 10 hours" in reader.text) == (10 * HOUR - 3, True)


def test_the_log_has_its_title_and_date():
    reader = hurt(at_the_table(), "Farmer", "-5").set("scenario.title", "The pass")
    heading = f"The pass, {date.today()}"
    assert (heading in reader.text, f"<h1>{heading}</h1>" in reader.download("html")) == (True, True)


def test_fate_spent_late_is_the_result_that_is_shown():
    reader = at_the_table().act("now").act("whom").act("quick", "A check").act("do_it")
    reader.roll(2, who="Farmer").roll(1, who="Scholar").act("spend", "Farmer", 1, "after")
    assert {line.who for line in reader.page.context["latest"]} == {"Farmer"}
    assert [player.name for player in reader.act("undo").page.play.sitting().due] == ["Firna acrobat", "Farmer"]


def farmers_hp(reader):
    return reader.page.evenings.party().member("Farmer").hp


def test_a_press_neither_reads_nor_writes_the_entries_before_it(monkeypatch):
    reader = at_the_table()
    for _ in range(20):
        hurt(reader, "Farmer", "-1")
    handled = []
    for name, whole in {"read": ENTRIES.read, "write": ENTRIES.write}.items():
        monkeypatch.setattr(ENTRIES, name, lambda entries, whole=whole: handled.append(len(entries)) or whole(entries))
    assert (farmers_hp(hurt(reader, "Farmer", "-1")), max(handled, default=0) <= 1) == (9, True)


def test_a_refused_value_from_python_leaves_the_open_evening_alone():
    reader = hurt(at_the_table(), "Farmer", "-5")
    with pytest.raises(InputError):
        set_inputs(reader.session, {"ahead": "soon"})
    assert (farmers_hp(reader.act("dismiss")), reader.reply["keep"]) == (25, {})


def test_healing_can_be_dice_and_closes_no_wound():
    reader = hurt(now(hurt(at_the_table(), "Farmer", "-10"), "Farmer", "A wound"), "Farmer", "+2d4").roll(5)
    assert (farmers_hp(reader), reader.page.play.sitting().player("Farmer").state.wounds) == (25, 1)


def test_a_leg_that_is_renamed_is_not_said_to_be_removed():
    reader = Reader("journey").act("roll_all").set("scenario.legs.3.to", "The ford")
    assert log(reader)[-1][1].endswith("goes from Waypoint 3 to The ford.")


def test_rolling_the_rest_of_years_of_rounds_is_refused():
    weary = {"name": "weariness", "events": [{"do": "tire", "repeat": "1 round"}]}
    endless = ordeal(samples.FARMER, "2 years").knowing(weary).then("hazard", name="weariness")
    reader = Reader(link("ordeal", endless)).act("finish")
    assert ("too long to roll at once" in reader.text, reader.page.play.journal()) == (True, ())
