"""What a reader has made is there tomorrow, whatever links they open, and a backup brings it back."""

import json
import re
from copy import deepcopy

import pytest

from hazards_core.files import to_toml
from workbook.chapters import CHAPTERS, persistent
from workbook.ui.links import link

from ..test_stored import BROWSERS
from .reader import Reader

PARTY = "party:immortal-legacy"
EDITS = {
    "ordeal": lambda reader: reader.set("scenario.until", "5 hours"),
    "workshop": lambda reader: reader.set("hazard.name", "Quicksand"),
    "hunger": lambda reader: press(reader, "Wait a day"),
    "practice": lambda reader: reader.act("hint").act("solution"),
}


def ordeal(title, store=None):
    return Reader("ordeal", store).set("scenario.title", title)


def title(reader):
    return reader.page.inputs.scenario.title


def press(reader, words):
    """The button with these words on it, or this name."""
    pattern = rf'<button[^>]*data-act="(\w+)" data-args="([^"]*)"(?:[^>]*aria-label="{words}[^>]*>|[^>]*>{words}<)'
    action, args = re.search(pattern, reader.html).groups()
    return reader.act(action, *json.loads(args.replace("&#34;", '"')))


def backup(reader):
    return press(reader, "Back up everything").reply["file"]["text"]


def members(store):
    return {each.name: each.hp for each in Reader("party", store).page.parties.party().members}


def shelved(dl, store=None, name="Acid"):
    reader = Reader("workshop", store).act("afresh").set("hazard.name", name).set("hazard.events.1.dl", dl)
    return reader.act("shelve", "hazard")


@pytest.mark.parametrize("slug", persistent())
def test_a_chapter_opens_tomorrow_as_it_was_left(slug):
    reader = Reader(slug)
    assert reader.store == {}
    if slug in EDITS:
        EDITS[slug](reader)
    elif reader.page.title_path:
        reader.set(reader.page.title_path, "Mine")
    elif slug == "variants":
        reader.set("variant.name", "Mine")
    elif slug == "beside":
        reader.set("hazard", "cold")
    elif slug == "audit":
        reader.set("game", "incarna")
    else:
        reader.act(*reader.form.buttons[0])
    kept = deepcopy(reader.store)
    tomorrow = Reader(slug, reader.store)
    assert f"work:{slug}" in kept
    assert (tomorrow.page.document(), tomorrow.page.error) == (reader.page.document(), None)
    assert tomorrow.reload().sync().store == kept
    assert tomorrow.act("afresh").page.error is None
    assert tomorrow.store != kept


def test_work_beside_a_mistake_lasts_too():
    store = ordeal("Mine").set("scenario.until", "soon").set("scenario.title", "The mine").store
    assert title(Reader("ordeal", store).set("scenario.until", "1 hour")) == "The mine"


def test_work_takes_the_character_and_rules_of_today():
    store = Reader("falling").set("height", 85).store
    Reader("fire", store).act("sample", "veteran").set("house_rules.fire.damage", 9)
    inputs = Reader("falling", store).page.inputs
    assert (inputs.height, inputs.character.name, dict(inputs.house_rules)) == (85, "Veteran", {"fire.damage": 9})


def test_borrowed_rules_do_not_last_in_my_work():
    theirs = Reader("fire").set("house_rules.fire.damage", 9).link
    store = Reader(theirs).visit("falling").set("height", 85).store
    assert Reader("falling", store).page.inputs.house_rules == ()


def test_two_tabs_share_one_work():
    first = ordeal("Mine")
    second = Reader("ordeal", first.store).set("scenario.until", "5 hours")
    assert not first.sync().reply["keep"]
    first.set("scenario.title", "The mine")
    assert second.reload().page.document() == first.page.document()
    assert first.page.document()["until"] == "5 hours"


def test_an_edit_that_another_tab_overtook_is_drawn_when_it_is_made_again():
    reader, edit = Reader("falling"), {"type": "set", "path": "height", "value": 85}
    reader.session.answer([edit])  # the browser drops this reply
    reader.send(type="again", stored=reader.stored, draft=reader.reply["draft"], messages=[edit])
    assert "From 85 ft" in reader.text
    assert Reader("falling", reader.store).page.inputs.height == 85


def test_a_tab_whose_work_was_refused_does_not_go_back_to_the_older():
    reader = ordeal("Old")
    older = deepcopy(reader.store)
    reader.set("scenario.title", "New").store = older
    assert title(reader.reload()) == "New"


@pytest.mark.parametrize("how", ["link", "file"])
def test_a_friends_work_never_displaces_mine(how):
    friend, reader = ordeal("Theirs"), ordeal("Mine")
    before = deepcopy(reader.store)
    reader.visit(friend.link) if how == "link" else reader.upload(friend.download("toml"))
    assert (title(reader), reader.reply["visiting"], reader.store) == ("Theirs", True, before)
    reader.set("scenario.title", "Theirs, edited").reload().set("scenario.until", "5 hours")
    tomorrow = Reader("ordeal", reader.store).unfold("works")
    assert (title(tomorrow), len(tomorrow.page.persistence.other_works())) == ("Mine", 1)
    assert press(tomorrow, "Open Theirs, edited").page.document()["until"] == "5 hours"
    assert title(press(Reader("ordeal", reader.store).unfold("works"), "Open Mine")) == "Mine"


def test_the_banner_leads_back_or_swaps_and_loses_neither():
    theirs, reader = ordeal("Theirs").link, ordeal("Mine")
    assert title(press(reader.visit(theirs), "Back to my work")) == "Mine"
    assert not reader.reply["visiting"]
    press(reader.visit(theirs), "Work on this instead")
    assert title(reader.visit("ordeal")) == "Theirs"
    assert title(press(reader.unfold("works"), "Open Mine")) == "Mine"


def test_a_bookmark_of_my_work_and_an_undone_file_are_mine():
    reader = ordeal("Mine")
    assert not reader.visit(reader.link).reply["visiting"]
    assert not reader.upload(ordeal("Theirs").download("toml")).act("take_back").reply["visiting"]
    assert [name for name in reader.store if name.startswith("work")] == ["work:ordeal"]


def test_an_evening_that_is_only_read_is_not_where_the_menu_leads():
    reader = Reader("table").act("sample_party")
    assert not reader.reply["visiting"]
    assert reader.visit(Reader("table").act("sample_party").link).reply["visiting"]
    assert not any(name.startswith("work") for name in reader.store)


def test_a_calculator_in_a_notebook_opens_as_its_cell_says_and_keeps_its_work_beside():
    store = ordeal("Mine").store
    reader = Reader("index", store).visit("ordeal", joining=True)
    assert title(reader) == title(Reader("ordeal"))
    reader.set("scenario.title", "In Lab")
    assert title(press(Reader("ordeal", store).unfold("works"), "Open In Lab")) == "In Lab"


def test_ordeals_are_kept_by_name_and_replaced_only_when_asked():
    reader = ordeal("The mine").set("scenario.until", "5 hours").act("keep_by_name")
    reader.set("scenario.until", "6 hours").act("keep_by_name")
    assert "You keep another called “The mine”" in reader.text
    reader.act("dismiss").set("scenario.title", "The pass").act("keep_by_name")
    tomorrow = press(Reader("ordeal", reader.store).unfold("works"), "Open The mine")
    assert tomorrow.page.document()["until"] == "5 hours"
    assert sorted(words for _, words in tomorrow.page.persistence.other_works()) == ["The mine", "The pass"]
    press(press(tomorrow, "Forget The pass"), "Forget it")
    assert [words for _, words in tomorrow.page.persistence.other_works()] == ["The mine"]


def test_starting_afresh_can_be_undone():
    reader = ordeal("Mine").act("afresh")
    assert title(Reader("ordeal", reader.store)) == title(Reader("ordeal"))
    assert title(Reader("ordeal", reader.act("take_back").store)) == "Mine"


def test_prepare_an_ordeal_opens_on_my_party_and_keeps_what_was_there():
    reader = Reader("party", ordeal("Mine").store).act("enlist", "farmer").act("enlist", "scholar")
    party = reader.page.parties.party().members
    assert press(reader, "Prepare an ordeal").page.inputs.scenario.party == party
    reader.set("scenario.title", "Next week")
    assert title(press(reader.visit("party"), "Prepare an ordeal")) == "Next week"
    assert title(press(reader.unfold("works"), "Open Mine")) == "Mine"


def test_who_and_warm_clothes_are_in_view_for_a_party():
    reader = press(Reader("party").act("enlist", "farmer").act("enlist", "scholar"), "Prepare an ordeal")
    cold = next(
        choice for group in reader.page.shelf.menu().values() for choice, words in group.items() if "of cold" in words
    )
    paths = {attributes.get("data-path") for _, attributes in reader.act("event", cold).tags()}
    assert {"scenario.events.1.who", "scenario.events.1.clothed"} <= paths


def full_store():
    reader = shelved(12).visit("variants").set("variant.name", "Mules").act("save")
    reader.visit("party").act("enlist", "farmer").visit("table").act("new_evening")
    reader.visit("course").act("reveal").visit("falling").act("sample", "veteran").set("@metres", True)
    reader.set("house_rules.fire.damage", 9).visit("ordeal").set("scenario.title", "Mine").act("keep_by_name")
    return reader.store | {"challenges": {"format": 1, "met": ["ordeal.cold"]}}


@pytest.fixture(scope="module")
def full():
    return full_store()


MALFORMED = {
    "challenges": {"met": 5},
    "progress": {"done": 7},
    "display": {"metres": []},
    "character": {"size": "vast"},
    "immortal-legacy": {"fire": {"damage": "much"}},
    "table": {"evening": []},
    "work:ordeal": {"stamp": 1, "file": {"format": 1, "kind": "ordeal", "events": 5}},
    "work:falling": {"stamp": "today", "file": {}},
    "work:fire": {"stamp": 1, "file": {"format": 1, "page": {"name": "fire"}}, "typed": {"character": 5}},
    PARTY: {"format": 1, "kind": "party", "members": 5},
    "shelf": {"format": 1, "kind": "shelf", "hazards": 5},
}


@pytest.mark.parametrize("slug", CHAPTERS)
def test_no_page_fails_on_damaged_data_or_writes_on_seeing_it(slug, full):
    for store in ({name: json.dumps(value)[:-9] for name, value in full.items()}, full | MALFORMED):
        before = deepcopy(store)
        reader = Reader(slug, store)
        assert (reader.page.error, reader.store) == (None, before)
        assert "cannot be read. It is set aside" in reader.text


@pytest.mark.parametrize(
    ("name", "edit"),
    [
        (PARTY, lambda store: Reader("party", store).act("enlist", "scholar")),
        ("shelf", lambda store: shelved(9, store)),
        ("variant:mules", lambda store: Reader("variants", store).set("variant.name", "Mules").act("save")),
        ("table", lambda store: Reader("table", store).act("new_evening")),
        ("work:ordeal", lambda store: ordeal("New", store)),
        ("character", lambda store: Reader("fire", store).act("sample", "scholar")),
    ],
)
def test_truncated_data_is_set_aside_before_its_place_is_used(name, edit, full):
    cut = json.dumps(full[name])[:-9]
    store = edit({**deepcopy(full), name: cut}).store
    assert isinstance(store[name], dict)
    tomorrow = Reader("glossary", store)
    assert press(tomorrow, "Save it as a file").reply["file"]["text"] == cut
    assert "set aside" not in press(press(tomorrow, "Discard it"), "Discard").text


def test_a_party_that_does_not_read_makes_way_once_it_is_saved():
    reader = press(Reader("party", {PARTY: MALFORMED[PARTY]}), "Save it as a file")
    assert json.loads(reader.reply["file"]["text"]) == MALFORMED[PARTY]
    assert list(members(reader.act("enlist", "farmer").store)) == ["Farmer"]


def test_a_backup_restores_everything_to_an_empty_browser(full):
    def unstamped(store):
        return {name: value | {"stamp": 0} for name, value in store.items() if name != "backup"}

    text = backup(Reader("index", deepcopy(full) | {"variant:cut": '{"form'}))
    reader = Reader("ordeal").upload(text)
    assert (title(reader), reader.page.feedback.asked) == ("Mine", None)
    assert [each["text"] for each in reader.page.stored.asides().values()] == ['{"form']
    assert unstamped({name: reader.store[name] for name in full}) == unstamped(full)


def test_a_backup_is_offered_when_work_is_newer():
    assert "Back up everything" not in Reader("ordeal").text
    reader = ordeal("Mine")
    assert "has no backup" in reader.text
    backup(reader)
    assert "has all of your work" in reader.visit("fire").text
    assert "has changed since its backup" in reader.act("sample", "veteran").text


@pytest.fixture
def played_on(full):
    """A backup, and the browser after more work."""
    reader = Reader("party", deepcopy(full))
    text = backup(reader)
    reader.set("members.1.hp", 5).act("enlist", "scholar").visit("ordeal").set("scenario.title", "Later")
    shelved(9, reader.store, "Lye")
    Reader("variants", reader.store).act("open", "Mules").set("variant.reason", "Later").act("save")
    return text, reader.store


def test_restoring_asks_first_and_replace_leaves_what_the_backup_lacks(played_on):
    text, store = played_on
    before = deepcopy(store)
    reader = Reader("ordeal", store).upload(text)
    assert "Farmer, in your party: 5 HP here, full HP in the backup" in reader.page.feedback.asked.listed
    assert store == before
    assert title(press(reader, "Replace")) == "Mine"
    assert members(store) == {"Farmer": None, "Scholar": None}
    assert sorted(reader.page.shelf.whole().things) == ["Acid", "Lye"]


def test_keep_both_loses_nothing(played_on):
    text, store = played_on
    reader = press(Reader("ordeal", store).upload(text), "Keep both")
    assert (title(reader), members(store)) == ("Later", {"Farmer": 5, "Scholar": None, "Farmer 2": None})
    assert len([name for name in store if name.startswith("evening:")]) == 2
    assert len([name for name in store if name.startswith("variant:")]) == 2


@pytest.mark.parametrize(("answer", "dls"), [("Replace", [12]), ("Keep both", [9, 12])])
def test_a_shelfs_namesakes_are_asked_about(answer, dls):
    reader = press(shelved(9).upload(backup(shelved(12))), answer)
    assert [each.events[0].dl for each in reader.page.shelf.whole().hazards] == dls


@pytest.mark.parametrize("name", BROWSERS)
def test_a_browser_of_the_last_release_backs_up_and_restores_without_doubles(name):
    reader = Reader("index", deepcopy(BROWSERS[name]["store"]))
    text, before = backup(reader), members(reader.store)
    assert (reader.upload(text).page.feedback.asked, members(reader.store)) == (None, before)
    assert members(Reader("index").upload(text).store) == before


@pytest.mark.parametrize(
    "text",
    ['{"format": 1, "kind": "backup", "ke', '{"a": 1}', '{"format": 2}', '{"format": NaN}', '{"a":' + "[" * 3000],
)
def test_a_bad_backup_changes_nothing(text):
    reader = ordeal("Mine")
    before = deepcopy(reader.store)
    assert "That file was not opened, and nothing has changed" in reader.upload(text).text
    assert reader.store == before


@pytest.mark.parametrize("has_ids", [True, False])
@pytest.mark.parametrize(
    ("answer", "after"),
    [("Replace", {"Farmer": None, "Scholar": None}), ("Keep both", {"Farmer": 5, "Scholar": None, "Farmer 2": None})],
)
def test_my_own_partys_file_asks_after_play(has_ids, answer, after):
    reader = Reader("party").act("enlist", "farmer").act("enlist", "scholar")
    document = deepcopy(reader.store[PARTY])
    for member in () if has_ids else document["members"]:
        del member["id"]
    reader.visit("table").act("new_evening").visit("party").set("members.1.hp", 5).visit("fire").upload(
        to_toml(document)
    )
    assert "another version of Farmer. Replace yours, or keep both?" in reader.text
    assert members(reader.store)["Farmer"] == 5
    assert members(press(reader, answer).store) == after


def test_a_renamed_member_is_known_by_id_and_a_friends_namesake_is_not():
    reader = Reader("party").act("enlist", "farmer")
    mine, theirs = reader.download("toml"), Reader("party").act("enlist", "farmer").download("toml")
    assert list(members(press(reader.set("members.1.name", "Ana").upload(mine), "Replace").store)) == ["Farmer"]
    assert list(members(reader.upload(theirs).store)) == ["Farmer", "Farmer 2"]


def test_a_kind_is_read_in_any_case():
    reader = Reader("fire").upload('format = 1\nkind = "Variant"\nname = "Mules"')
    assert (reader.page.slug, reader.page.inputs.variant.name) == ("variants", "Mules")


def test_a_link_to_some_inputs_is_a_visit_too():
    assert Reader(link("falling", height=85), Reader("falling").set("height", 20).store).reply["visiting"]
