"""What is on the screen is what is kept. What needs a browser is in `tests/browser/test_keeping.py`."""

import json
import re
import zlib
from base64 import urlsafe_b64encode

import pytest

from workbook.chapters import CHAPTERS
from workbook.pages import page_class
from workbook.ui.links import decode, encode, link

from .reader import Reader
from .test_every_page import wander

ANSWERING = [slug for slug in CHAPTERS if page_class(slug).keeps and page_class(slug).title_path]


def names(reader, path):
    return [each.get("name", "").lower() for each in reader.page.entered.get(path, [])]


def two_illnesses():
    reader = Reader("illness").act("add", "illnesses").set("illnesses.2.name", "ague")
    assert names(reader, "illnesses") == ["marsh fever", "ague"]
    return reader


def at_the_table():
    return Reader("ordeal").act("show", "table")


def dice(reader):
    return [entry.die.value for entry in reader.page.inputs.scenario.journal if entry.do == "roll"]


def days(reader):
    return sum(entry.do == "wait" for entry in reader.page.inputs.journal)


def test_a_reload_keeps_a_bad_box_and_every_later_edit():
    reader = Reader("falling").act("sample", "scholar").set("height", "very high").set("soft", True)
    reader.set("character.name", "Wren").set("house_rules.fall.damage_per_step", "4")
    before = reader.html
    assert reader.reload().html == before
    inputs = reader.set("height", "80").page.inputs
    assert (inputs.soft, inputs.character.name, inputs.house_rules) == (True, "Wren", (("fall.damage_per_step", 4),))
    assert reader.store["character"]["name"] == "Wren"


@pytest.mark.parametrize("slug", CHAPTERS)
def test_a_reload_finds_every_page_as_it_was_left(slug):
    reader = wander(slug, seed=f"reload {slug}", steps=15).wait()
    before = reader.link, reader.headline, reader.page.feedback.folds, reader.page.feedback.undo
    reader.reload().wait()
    assert (reader.link, reader.headline, reader.page.feedback.folds, reader.page.feedback.undo) == before


def test_a_reload_applies_what_had_not_been_answered_but_stays_on_the_page():
    reader = Reader("hunger").act("turn", "day")
    reader.reload(reader.tap("turn", "day"), {"type": "set", "path": "title", "value": "Adrift"})
    reader.reload(reader.tap("send", "bench"))
    assert (reader.page.slug, days(reader), reader.page.inputs.title) == ("hunger", 2, "Adrift")


@pytest.mark.parametrize("draft", ["{", "[]", '{"page": {"answered": {"wings": 2}}}'])
def test_a_draft_that_cannot_be_read_gives_way_to_the_address(draft):
    reader = Reader("falling").set("height", "85")
    assert "From 85 ft" in reader.visit(reader.link, own_link=True, draft=draft).headline


@pytest.mark.parametrize("slug", ANSWERING)
def test_nothing_is_handed_over_while_a_box_is_invalid(slug):
    reader = Reader(slug).wait()
    reader.set(reader.page.title_path, "x" * 500)
    requests = [{"type": "download", "what": what, "chart": "any"} for what in ("toml", "html", "svg", "csv")]
    requests += [{"type": "share", "purpose": purpose} for purpose in ("copy", "follow", "print")]
    for request in [*requests, {"type": "act", "action": "send", "args": ["ordeal"]}]:
        reader.send(**request)
        assert (reader.page.slug, reader.reply["stale"], reader.reply.get("file")) == (slug, True, None)
        assert re.search(f"{reader.page.feedback.refusal} Mend .*Title.* first", reader.text)


def test_a_refused_button_does_not_stop_a_save():
    assert Reader("falling").act("nothing").download("toml")


def test_a_button_that_fails_changes_nothing():
    reader = Reader("hunger").set("ahead", "soon").act("turn", "day").set("ahead", "9 days")
    assert reader.page.inputs.journal == ()


def test_a_chart_asked_for_along_with_an_edit_is_the_new_one():
    reader = Reader("temperature")
    chart = next(iter(reader.form.charts))
    edit = {"type": "set", "path": "character.stamina", "value": 9}
    saved = reader.batch(edit, {"type": "download", "what": "csv", "chart": chart}).reply["file"]["text"]
    assert saved == reader.download("csv", chart) != Reader("temperature").download("csv", chart)


@pytest.fixture
def sweeping(monkeypatch):
    monkeypatch.setattr("hazards_core.engine.scheduler.FIRST_SLICE", 0)
    reader = Reader("bench").send(type="download", what="html")
    assert reader.reply["again"]
    assert "file" not in reader.reply
    return reader


def test_a_report_asked_for_during_a_sweep_waits_for_the_answer(sweeping):
    assert "The download will start" in sweeping.text
    report = sweeping.wait().reply["file"]["text"]
    assert "Working it out" not in report
    assert report == sweeping.download("html")
    assert "The download will start" not in sweeping.text


def test_cancelling_a_sweep_cancels_its_report(sweeping):
    assert "file" not in sweeping.act("cancel").reply


def test_undo_leaves_another_tabs_edits_alone():
    first = two_illnesses().act("remove", "illnesses.1")
    Reader("falling", first.store).act("sample", "veteran").set("house_rules.fire.damage", 9)
    kept = dict(first.store)
    first.sync().act("take_back")
    assert names(first, "illnesses") == ["marsh fever", "ague"]
    assert (first.page.inputs.character.name, first.page.inputs.house_rules) == ("Veteran", (("fire.damage", 9),))
    assert first.store == kept | {"work:illness": first.store["work:illness"]}


def test_undoing_a_party_brings_back_the_character_as_it_now_is():
    first = Reader("ordeal").act("sample", "scholar").act("example", "across-the-salt-flats")
    Reader("falling", first.store).act("sample", "veteran")
    first.sync().act("take_back")
    assert first.page.inputs.scenario.character.name == first.store["character"]["name"] == "Veteran"


def test_undoing_a_reset_of_the_rules_keeps_a_rule_made_since():
    reader = Reader("fire").set("house_rules.fire.damage", 9).act("reset", "house_rules")
    reader.set("house_rules.fire.growth", 5).act("take_back")
    assert dict(reader.page.inputs.house_rules) == {"fire.damage": 9, "fire.growth": 5}


def test_undo_outlasts_edits_and_a_reload_and_keeps_them():
    reader = two_illnesses().act("remove", "illnesses.1")
    reader.set("lasts", "11 days").set("lasts", "12 days").set("illnesses.1.name", "grippe").reload()
    assert "Illness removed. Undo" in reader.text
    assert names(reader.act("take_back"), "illnesses") == ["marsh fever", "grippe"]
    assert reader.page.entered.get("lasts") == "12 days"
    assert "Undo" not in reader.text


def test_undoing_a_sample_of_another_kind_takes_none_of_its_keys():
    reader = Reader("concoctions").set("concoction.label", "mine")
    mine = reader.page.inputs.concoction
    other = next(name for name, each in reader.page.ours.items() if each.do == "medication")
    reader.act("concoction", other).set("concoction.doses", 7).act("take_back")
    assert (reader.page.error, reader.page.inputs.concoction) == (None, mine)


def test_loading_an_example_twice_can_still_be_undone():
    reader = Reader("ordeal").set("scenario.title", "Mine").act("example", "shipwrecked").act("example", "shipwrecked")
    assert reader.act("take_back").page.inputs.scenario.title == "Mine"


def test_another_tabs_edit_joins_those_waiting_on_a_bad_box():
    first = Reader("falling").act("sample", "scholar").set("height", "up").set("character.name", "Wren")
    second = Reader("fire", first.store)
    for stamina in (7, first.page.inputs.character.stamina, 6):
        second.set("character.stamina", stamina)
        assert (first.sync().page.entered.get("character.stamina") or 0) == stamina
    character = first.set("height", "30").store["character"]
    assert (character["name"], character["stamina"]) == ("Wren", 6)


def test_my_own_old_link_lends_me_nothing():
    reader = Reader("falling").act("sample", "scholar")
    mine = reader.link
    assert reader.visit(Reader("falling").act("sample", "porter").link).borrowed
    assert reader.visit(mine).borrowed == {}


def test_a_saved_illness_can_be_taken_without_its_character():
    reader = two_illnesses().act("sample", "scholar")
    saved = reader.download("toml")
    reader.visit("illness").act("sample", "veteran").upload(saved)
    assert "Keep my character" in reader.parts["notice"]
    reader.act("mine", "character").set("character.name", "Wren")
    assert names(reader, "illnesses") == ["marsh fever", "ague"]
    assert reader.page.inputs.character == Reader("fire", reader.store).page.inputs.character
    assert (reader.store["character"]["name"], reader.borrowed) == ("Wren", {})


@pytest.mark.parametrize("second", [9, 3, None])
def test_one_question_takes_one_die(second):
    reader = at_the_table()
    assert dice(reader.batch(reader.tap(*reader.die(9)), reader.tap(*reader.die(second)))) == [9]
    assert dice(reader.batch(reader.tap(*reader.die(9)))) == [9, 9]


def test_a_double_tap_removes_one_item():
    reader = two_illnesses().unfold("illnesses.1")
    tap = reader.tap("remove", "illnesses.1")
    assert names(reader.batch(tap).batch(tap), "illnesses") == ["ague"]
    assert "Illness removed. Undo" in reader.text


def test_a_double_tap_moves_one_item_to_the_animal_or_back():
    reader = Reader("encumbrance").act("add", "scenario.animals")
    for action, carried in (("hand_over", 1), ("hand_over", 2), ("take_off", 1)):
        reader.batch(*[reader.tap(action, 1, 1)] * 2)
        assert len(reader.page.inputs.scenario.animals[0].items) == carried


def test_a_tap_on_a_button_that_has_gone_or_is_greyed_out_is_dropped():
    reader = Reader("hunger").set("own_dice", True)
    reader.batch(*[reader.tap("turn", "day")] * 5)
    assert days(reader) == 2  # the second day asks for a die
    assert not reader.page.error


def test_taps_that_are_meant_to_repeat_or_follow_typing_all_count():
    reader = Reader("hunger")
    assert days(reader.batch(*[reader.tap("turn", "day")] * 3)) == 3
    reader = at_the_table()
    typed = {"type": "set", "path": "scenario.title", "value": "Tonight"}
    reader.batch(typed, reader.tap(*reader.die(9)), reader.tap("recruit", "veteran"))
    assert (dice(reader), len(reader.page.inputs.scenario.party)) == ([9], 2)


def test_no_link_ends_in_a_character_that_gets_dropped_and_older_ones_open_without_it():
    clipped = 0
    for number in range(2000):
        document = {"format": 1, "title": f"Trial {number * 7919}" + "z" * (number % 40)}
        assert encode(document)[-1].isalnum()
        assert decode(encode(document)) == document
        packed = zlib.compress(json.dumps(document, separators=(",", ":")).encode())
        released = "s=" + urlsafe_b64encode(packed).decode().rstrip("=")
        if not released[-1].isalnum():
            clipped += 1
            assert decode(released) == decode(released[:-1]) == document
    assert clipped


@pytest.mark.parametrize("after", ['"', "'", "”", "’", "%22", ").", "]", "}", ">", "`", "**", "»", "。"])
def test_what_follows_a_pasted_link_is_ignored(after):
    assert "From 85 ft" in Reader(link("falling", height=85) + after).headline


@pytest.mark.parametrize(("slug", "path"), [("illness", "illnesses"), ("symbiotes", "symbiotes")])
def test_each_illness_or_symbiote_starts_with_its_own_name(slug, path):
    reader = Reader(slug).act("add", path).act("add", path)
    reader.act("catch" if slug == "illness" else "meet", names(reader, path)[0])
    assert len(set(names(reader, path))) == len(names(reader, path)) >= 4
    assert not reader.page.error


def test_treatments_and_doses_keep_the_name_that_they_point_at():
    reader = Reader("ordeal").act("clear")
    for kind in ("illness", "illness", "treat", "treat", "poison", "poison"):
        reader.act("add", "scenario.events", kind)
    events = reader.page.inputs.scenario.events
    assert [event.name.lower() for event in events[:4]] == ["fever", "fever 2", "fever", "fever"]
    assert events[4].name == events[5].name


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("पहाड़ी से गिरना", "पहाड़ी से गिरना"),
        ("St. Órla's Leap", "St. Órla's Leap"),
        ('../What now: "up/down"?', "What now up down"),
        ("???", "falling"),
        ("गि" * 60, "गि" * 33),
    ],
)
def test_a_file_is_named_by_its_title_as_typed(title, name):
    reader = Reader("falling").set("title", title).send(type="download", what="toml")
    assert reader.reply["file"]["name"] == f"{name}.toml"
