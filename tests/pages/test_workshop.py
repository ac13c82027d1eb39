"""Building a hazard, keeping it on the shelf, and finding it on the other pages."""

import pytest

from hazards_core import Hazard, Shelf, samples
from hazards_core.engine.values import replace
from hazards_core.files import to_toml
from workbook.ui.page import FAULT

from ..core.test_own_hazards import wither  # noqa: F401
from .reader import Reader

CHECK = "hazard.events.1"


def acid(store=None, dl=12):
    reader = Reader("workshop", store).act("blank").set("hazard.name", "acid").act("line", "hazard.events", "A check")
    reader.set(f"{CHECK}.repeat", "1 round").set(f"{CHECK}.dl", dl).act("line", f"{CHECK}.on_failure", "Damage")
    return reader.set(f"{CHECK}.on_failure.1.damage", "2d6").set("hazard.usually", "5 rounds").wait()


def shelf_of(reader):
    return Shelf.from_document(reader.store["shelf"])


def test_acid_is_built_from_nothing_and_reads_like_a_rule():
    reader = acid()
    assert "Every round, roll Guard against DL 12. On a failure, take 2d6 damage." in reader.text
    assert "Acid: Guard Check (DL 12; every round; failure: take 2d6 damage) yours" in reader.text
    assert [series.name for series in reader.page.context["chart"].series] == [
        who.name for who in samples.CHARACTERS.values()
    ]
    assert reader.page.context["chart"].series[0].values[-1] == pytest.approx(reader.page.context["chance"])


def test_the_solved_dl_gives_the_risk_that_it_promised():
    reader = acid().set("wanted", "20%").wait()
    path, dl, chance, in_reach = reader.page.context["solved"]
    assert (in_reach, reader.act("put", path, dl).wait().page.context["chance"]) == (True, chance)
    assert "No DL gives that" in reader.set("wanted", "99%").wait().text


def test_a_mistake_in_a_line_is_shown_there():
    reader = acid().set(f"{CHECK}.on_failure.1.damage", "2q6")
    assert reader.page.error.path == f"{CHECK}.on_failure.1.damage"
    assert "Mend Hazard, Event 1, Event 1, Damage" in reader.text


def test_the_shelf_is_offered_on_the_other_pages():
    store = acid().act("shelve", "hazard").store
    ordeal = Reader("ordeal", store).act("clear").act("event", "shelf: acid")
    assert "Acid, for 5 rounds" in ordeal.text
    stranger = Reader(ordeal.link)
    assert (stranger.headline, "shelf" in stranger.store) == (ordeal.headline, False)
    assert not ordeal.act("remove", "scenario.events.1").page.inputs.scenario.hazards
    assert "From your shelf Acid: Guard Check" in Reader("sheet", store).wait().text
    assert "Your “acid” has a chance of death of" in Reader("audit", store).wait().text
    assert Reader("bench", store).act("example", "shelf: acid").wait().page.inputs.scenario.hazards[0].name == "acid"


def test_a_link_with_a_namesake_overwrites_nothing():
    mine = acid().act("shelve", "hazard")
    theirs = Reader("ordeal", acid(dl=20).act("shelve", "hazard").store).act("clear").act("event", "shelf: acid")
    opened = Reader(theirs.link, mine.store).act("event", "shelf: acid").act("shelve", "scenario.hazards.1")
    dls = [
        [(each.name, each.events[0].dl) for each in holder.hazards]
        for holder in (opened.page.inputs.scenario, shelf_of(opened))
    ]
    assert dls == [[("acid 2", 20), ("acid", 12)], [("acid", 12), ("acid 2", 20)]]


def test_the_shelfs_file_opens_from_any_chapter_and_only_adds():
    text = acid(dl=20).act("shelve", "hazard").act("save_shelf").reply["file"]["text"]
    reader = Reader("falling", acid().act("shelve", "hazard").store).upload(text)
    assert (reader.page.slug, list(shelf_of(reader).things)) == ("workshop", ["acid"])
    assert list(shelf_of(reader.act("take_in")).things) == ["acid", "acid 2"]


def test_what_is_replaced_or_taken_off_can_be_put_back():
    reader = acid().act("shelve", "hazard").set(f"{CHECK}.dl", 15).act("replace")
    assert [each.events[0].dl for each in shelf_of(reader).hazards] == [15]
    assert [each.events[0].dl for each in shelf_of(reader.act("put_back")).hazards] == [15, 12]
    assert list(shelf_of(reader.act("unshelve", "acid")).things) == ["acid 2"]
    assert set(shelf_of(reader.act("put_back")).things) == {"acid", "acid 2"}


@pytest.mark.parametrize(
    ("chapter", "path", "listed"),
    [
        ("poison", "poison", ""),
        ("illness", "illnesses", ".1"),
        ("symbiotes", "symbiotes", ".1"),
        ("concoctions", "concoction", ""),
        ("disease", "scenario.illness", ""),
    ],
)
def test_a_chapter_keeps_its_affliction_and_takes_it_back(chapter, path, listed):
    maker = Reader(chapter).set(f"{path}{listed}.{'label' if chapter == 'concoctions' else 'name'}", "grue")
    assert "Keep “Grue” on my shelf" in maker.text
    store = maker.act("shelve", path + listed).store
    reader = Reader(chapter, store)
    assert "from your shelf" in reader.text
    assert "Grue (" in reader.act("from_shelf", path, "grue").text
    assert "grue" in Reader("ordeal", store).act("event", "shelf: grue").text.lower()


def test_a_shelf_from_a_later_release_is_left_alone():
    later = {"format": 2, "kind": "shelf", "hazards": [{"name": "x"}]}
    reader = acid({"shelf": dict(later)}).act("shelve", "hazard")
    assert (reader.store["shelf"], "Your shelf is safe" in reader.text) == (later, True)


def test_a_hazard_can_use_another_from_the_shelf():
    store = {"shelf": Shelf().plus(replace(samples.HAZARDS["quicksand"], name="bog")).document()}
    reader = acid(store).act("line", f"{CHECK}.on_failure", "shelf: bog").wait()
    assert Hazard.read(Reader(reader.link).page.entered.get("uses.1")).name == "bog"
    assert reader.act("remove", f"{CHECK}.on_failure.2").page.inputs.uses == ()


def test_a_fault_in_a_registered_event_is_reported_each_time_and_never_waited_for(wither, monkeypatch):  # noqa: F811
    monkeypatch.setattr(wither, "happen", lambda *_: 1 / 0)
    page = Reader("ordeal").act("clear").page
    page.act("event", "Wither")
    page.recompute()
    assert (page.error.reason, page.busy()) == (FAULT, False)


def test_a_registered_event_is_in_the_menu(wither):  # noqa: F811
    reader = Reader("ordeal").act("clear").act("event", "Wither").set("scenario.events.1.percent", 100)
    assert "certain to end up unconscious" in reader.headline


def test_a_shelfs_file_from_another_chapter_puts_the_focus_on_its_offer():
    reader = Reader("falling").upload(to_toml(Shelf().plus(samples.HAZARDS["quicksand"]).document()))
    assert reader.reply["focus"] == "offer"
    assert "Your shelf Add that file's shelf to yours? It holds: quicksand." in reader.text


def test_a_line_says_what_is_set_under_more():
    reader = Reader("workshop")
    assert reader.page.rule.riders(CHECK) == []
    assert reader.act("ours", "thin air").page.rule.riders(CHECK) == []
    assert reader.act("ours", "desert nights").page.rule.riders(CHECK) == []
    assert "with the DL rising by 1 until the first success" in reader.act("ours", "quicksand").text
    assert reader.set(f"{CHECK}.step", "0").set(f"{CHECK}.stop_on", "").page.rule.riders(CHECK) == []


def test_a_time_that_we_chose_is_owned_up_to():
    reader = acid()
    assert "is blank" not in reader.text
    assert "is blank, so it goes on for as long as it can." in reader.set("hazard.usually", "").wait().text
    assert reader.set(f"{CHECK}.repeat", "1 hour").wait().headline.count("over 99.9% to die") == 1
    assert "is blank" not in reader.set(f"{CHECK}.times", 3).wait().text


def test_the_headline_reads_well_with_no_time_and_with_an_aftermath():
    reader = Reader("workshop")
    assert reader.act("ours", "crumbling ledge").wait().headline.startswith("Crumbling ledge: as the Farmer, your")
    assert reader.act("ours", "sleeper wasps").wait().headline.endswith("its after-effects, for about 1 hour.")


def test_a_risk_with_no_neighbour_says_so():
    assert "none of the book's hazards comes near that" in Reader("workshop").act("ours", "thin air").wait().text
