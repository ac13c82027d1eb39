"""What each page says, on the cases that matter."""

import html
import re
from html import unescape

import pytest

from hazards_core.analysis import audit
from workbook.games import ui_of
from workbook.ui.links import link

from .reader import Reader


def test_the_books_fall_for_each_race():
    text = Reader("falling").act("book_example").text
    assert "deals 25 damage" in text
    assert "23 to a firna, 25 to a human and 27 to a kulgeri" in text
    assert "Sure to walk away up to 44 ft Certain death from 80 ft" in text


def test_the_last_round_that_saves_you_from_fire():
    reader = Reader("fire").set("character.max_hp", 28)
    assert "save yourself round 4 Last chance for an ally round 5" in reader.text
    assert "unconscious, with nobody to help" in reader.set("round", 5).headline
    assert "left with 0 HP" in reader.set("ally", True).headline
    assert "not enough" in reader.set("how", "water").headline


def test_stepping_through_hunger_with_typed_dice():
    reader = Reader("hunger").set("own_dice", True).act("turn", "day")
    for face in (10, 1, 9):
        reader.act("turn", "day").roll(face)
    odds = reader.page.context["odds"]
    assert odds.at("9 days") == pytest.approx({"conscious": 0.02, "unconscious": 0.18, "dead": 0.8})
    assert len(reader.act("turn", "sleep").page.context["player"].state.marks) == 1
    assert len(reader.act("turn", "eat").page.context["player"].state.marks) == 0
    assert "d10 +4 against DL 12" in reader.act("undo").act("undo").act("undo").text


def test_a_defined_illness_gets_its_stat_line_and_a_removal_can_be_undone():
    reader = (
        Reader("illness").act("add", "illnesses").set("illnesses.2.name", "Grey Lung").set("illnesses.2.limited", "36h")
    )
    line = "Grey Lung (DL 14; severity 2; fightable every day; limited to 1 day 12 hours) yours"
    assert line in reader.text
    assert line not in reader.act("remove", "illnesses.2").text
    assert line in reader.act("take_back").text


def test_a_long_sweep_shows_progress_and_can_be_cancelled(monkeypatch):
    monkeypatch.setattr("hazards_core.engine.scheduler.FIRST_SLICE", 0)
    reader = Reader("bench").set("y.input", "character.stamina")
    assert reader.reply["again"]
    assert "<progress" in reader.html
    assert not reader.act("cancel").reply["again"]
    assert reader.act("resume").wait().form.charts["result"].form == "heat"


@pytest.mark.parametrize("game", ["immortal-legacy", "incarna"])
def test_each_finding_of_the_audit_opens_in_its_calculator(game):
    reader = Reader("audit").set("game", game).unfold("calm-the-prose-against-the-maths")
    page = reader.unfold("calm-too-harsh-or-too-mild").html
    for finding in audit(game=game).findings:
        address = link(finding.page, finding.scenario)
        opened = Reader(address).page
        assert address in html.unescape(page)
        assert (opened.slug, opened.scenario(opened.inputs)) == (finding.page, finding.scenario)


def test_a_term_carries_its_meaning_under_the_rules_in_force():
    reader = Reader("basics").set("house_rules.knockout.fatal_marks", 9)
    means = re.search(r'data-term="Death Mark" data-means="([^"]+)"', reader.html)[1]
    assert "9" in means
    assert unescape(means) in reader.visit("glossary").text


def test_the_sheet_has_the_house_rules():
    reader = (
        Reader("house-rules")
        .set("immortal_legacy.fire.growth", 7)
        .act("preset", "immortal_legacy.fall.table", "doubling")
    )
    assert "★ A fire deals 4 Continual Damage a round at first, and 7 more" in reader.visit("sheet").text
    assert "10: 5, 20: 10, 30: 20" in reader.text


def test_every_event_on_the_menu_starts_out_allowed_and_renaming_a_member_carries_through():
    for words in (
        choice for group in ui_of("immortal-legacy").event_menu().for_a_timeline(()).values() for choice in group
    ):
        reader = Reader("ordeal").act("event", "Marrow leech (symbiote)").act("event", words)
        assert reader.page.error is None, words
    flats = Reader("ordeal").act("example", "across-the-salt-flats").set("scenario.party.5.name", "Mira")
    assert "Mira" in flats.page.inputs.scenario.events[4].who


def test_a_party_gets_a_one_roll_table_each():
    text = Reader("ordeal").act("recruit", "veteran").act("send", "bench").act("tool", "table").text
    assert "d100 for Farmer" in text
    assert "d100 for Veteran" in text


def test_a_journeys_working_is_headed_by_the_leg_that_it_belongs_to():
    reader = Reader("journey.ipynb").act("example", "the-high-pass").unfold("table")
    for row in reader.page.context["route"][:2]:
        reader.act("roll_all")
        last = reader.page.play_view()["sitting"].log[-1]
        assert reader.page.stamp(last) == (row["leg"].heading() if row["number"] else "Planning")
