"""Ordeals, the workshop, the sheet and the audit, for a game that has no side in the workbook."""

import re
from copy import deepcopy

import pytest

from hazards_core.games import GAMES
from workbook.ui.links import link

from .reader import Reader

OUR_WORDS = r"(?i)\b(DL|HP|fate|death marks?|tiring|stamina|drains?|farmer|rations|nights?|poison|acid)\b"
CHECK = "hazard.events.1"
RULE = "Roll Grit against target 7. On a failure, take 3 wounds. On a partial success, fright (stress 4)."


@pytest.fixture
def store():
    """A browser with a hazard on Immortal Legacy's shelf."""
    return Reader("workshop").act("shelve", "hazard").store


def build_rockfall(store):
    reader = Reader("workshop", store).act("game", "delve").set("hazard.name", "rockfall")
    reader.act("line", "hazard.events", "A check").unfold(f"{CHECK}.more")
    assert ["line", f"{CHECK}.on_partial"] in reader.form.buttons
    reader.act("line", f"{CHECK}.on_failure", "A wound").set(f"{CHECK}.on_failure.1.wounds", "3")
    return reader.act("line", f"{CHECK}.on_partial", "A fright").set(f"{CHECK}.on_partial.1.stress", "4").wait()


def test_the_choice_of_game_comes_with_a_second_game(request, monkeypatch):
    monkeypatch.delitem(GAMES, "srd")
    assert not any(["game", "immortal-legacy"] in Reader(slug).form.buttons for slug in ("ordeal", "workshop"))
    request.getfixturevalue("delve")
    assert all(["game", "delve"] in Reader(slug).form.buttons for slug in ("ordeal", "workshop"))


def test_a_check_names_its_target_and_hides_what_only_play_sets():
    text = Reader("workshop").unfold(f"{CHECK}.more").text
    assert "against DL DL" in text  # the sentence's words, and then its box's label
    assert "Turns already taken" not in text


def test_an_ordeal_is_built_from_the_menu_and_played(delve):
    reader = Reader("ordeal").act("game", "delve")
    assert list(reader.page.shelf.menu()["Events"]) == [
        "A wound",
        "A fright",
        "A flood",
        "Climb out",
        "Any check",
        "A choice",
    ]
    reader.act("event", "A flood").set("scenario.until", "3 minutes").wait()
    assert reader.page.context["odds"].dead == pytest.approx((10 / 36) ** 3)  # Grit +1 fails 7 on 5 or less
    reader.unfold("table").unfold("character").unfold("advice").wait()
    while reader.page.play_view().sitting.now == 0 and not reader.page.play_view().asking:
        reader.act("go_on")
    assert not re.findall(OUR_WORDS, reader.text)
    assert "Dead of drowning" in reader.roll(2, 2, 2).text
    assert "Dead of drowning" in Reader("ordeal", reader.store).text


def test_a_hazard_with_a_partial_success_is_shelved_and_met(store, delve):
    ours = deepcopy(store["shelf"])
    reader = build_rockfall(store)
    assert RULE in reader.text
    assert "book's hazards" not in reader.text  # it lists none to compare with
    assert not re.findall(OUR_WORDS, reader.set("wanted", "50%").unfold("character").wait().text)
    reader.act("shelve", "hazard")
    ordeal = Reader("ordeal", store).act("game", "delve")
    assert list(ordeal.page.shelf.menu()["Your own"]) == ["shelf: rockfall"]
    odds = ordeal.act("event", "shelf: rockfall").wait().page.context["odds"]
    assert (odds.dead, odds.unconscious) == pytest.approx((10 / 36, 16 / 36))
    assert store["shelf"] == ours
    assert list(ordeal.act("game", "immortal-legacy").page.shelf.menu()["Your own"]) == ["shelf: acid mist"]


@pytest.mark.parametrize(
    ("slug", "words"),
    [("sheet", "on a partial success, fright"), ("audit", "Your “rockfall” has a chance of death of 28%")],
)
def test_the_sheet_and_the_audit_have_its_shelf_and_none_of_our_words(store, delve, slug, words):
    build_rockfall(store).act("shelve", "hazard")
    reader = Reader(slug, store).set("game", "delve").wait()
    assert words in reader.text
    assert not re.findall(OUR_WORDS, reader.text)


def test_each_game_keeps_its_own_character_and_house_rules(delve):
    reader = Reader("workshop").act("sample", "veteran").act("game", "delve").act("sample", "guide")
    reader.set("house_rules.harm.fatal", "5")
    ordeal = Reader("ordeal", reader.store).act("game", "delve").page.inputs.scenario
    assert (ordeal.character.name, ordeal.rules.harm.fatal) == ("Guide", 5)
    audit = Reader("audit", reader.store)
    assert [audit.set("game", game).page.inputs.audited.name for game in ("delve", "immortal-legacy")] == [
        "Guide",
        "Veteran",
    ]
    assert reader.act("game", "immortal-legacy").page.inputs.character.name == "Veteran"


def test_undo_brings_back_the_work_of_the_other_game(delve):
    reader = Reader("workshop").set("hazard.name", "lye").act("game", "delve").act("take_back")
    assert (reader.page.book.game, reader.page.inputs.hazard.name) == ("immortal-legacy", "lye")


def test_a_link_or_a_file_opens_in_its_own_game(store, delve):
    reader = build_rockfall({}).act("shelve", "hazard")
    for opened in (Reader(reader.link), Reader("falling").upload(reader.download("toml"))):
        assert RULE in opened.text
    assert Reader(link("ordeal", reader.page.shown_scenario())).page.book is delve.book
    assert [Reader(link(slug, game="delve")).page.book for slug in ("ordeal", "workshop")] == [delve.book] * 2

    shelf = reader.act("save_shelf").reply["file"]["text"]
    Reader("workshop", store).set("hazard.name", "lye").upload(shelf).act("take_in")
    assert [each["name"] for each in store["shelf:delve"]["hazards"]] == ["rockfall"]
    assert Reader("workshop", store).page.inputs.hazard.name == "lye"


def test_a_backup_carries_every_shelf_even_while_a_game_is_away(store, delve, monkeypatch):
    backup = build_rockfall(store).act("shelve", "hazard").act("back_up").reply["file"]["text"]
    shelves = {key: deepcopy(store[key]) for key in ("shelf", "shelf:delve")}
    assert Reader("workshop").upload(backup).store.items() >= shelves.items()
    with monkeypatch.context() as patch:
        patch.delitem(GAMES, "delve")
        assert Reader("sheet").upload(backup).store.items() >= shelves.items()
        for slug in ("workshop", "sheet", "audit", "bench"):
            assert "cannot be read" not in Reader(slug, store).wait().text
        Reader("workshop", store).set("hazard.name", "lye")
    assert store.items() >= shelves.items()
    reader = Reader("workshop", store)
    (rockfall,) = (id for id, words in reader.page.persistence.other_works() if "Rockfall" in words)
    assert RULE in reader.act("my_work", rockfall).text
