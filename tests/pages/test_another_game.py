"""A game that is registered after the pages were imported, and that has no folder in the workbook."""

import pytest

from hazards_core.games import GAMES
from workbook.chapters import CHAPTERS, sections
from workbook.games import GameUI
from workbook.pages.house_rules import HouseRulesPage

from .reader import Reader
from .tides import Tides

HARDER = {"swim": {"target": 10}}


@pytest.fixture
def tides(monkeypatch):
    monkeypatch.setitem(GAMES, "high-tides", game := Tides())
    return game


def test_its_house_rules_are_its_own_and_are_stored_under_its_name(tides):
    reader = Reader("house-rules").set("game", "high-tides").set("high_tides.swim.target", "10")
    assert "High Tides has 1 house rule in force." in reader.text
    assert Reader("house-rules", reader.store).page.inputs.rules_of("high-tides") == (("swim.target", 10),)
    assert "no house rules" in reader.set("game", "immortal-legacy").text


def test_its_house_rules_are_a_trait(tides):
    page = HouseRulesPage(game="high-tides", high_tides=HARDER)
    assert page.high_tides == {"swim.target": 10}


def test_a_variant_of_it_is_measured_and_put_in_force(tides):
    reader = Reader("variants").act("new", "high-tides").set("variant.house_rules.swim.target", "10").wait()
    assert "The sea" in reader.text and "50%" in reader.text and "75%" in reader.text
    assert reader.act("enforce").page.inputs.rules_of("high-tides") == (("swim.target", 10),)


@pytest.mark.parametrize("slug", ["course", "practice", "glossary"])
def test_a_page_that_has_nothing_of_it_leaves_it_out(tides, slug):
    assert "High Tides" not in Reader(slug).text


def test_a_page_that_was_open_already_keeps_the_games_that_it_had(monkeypatch):
    reader = Reader("house-rules")
    monkeypatch.setitem(GAMES, "high-tides", Tides())
    assert "High Tides" not in reader.set("search", "fall").text
    assert "High Tides" in Reader("house-rules").text


class TidesUI(GameUI):
    chapters = (("swimming", "swimming:SwimmingPage", "Swimming", "Will I reach the shore?"),)


def test_its_chapters_come_after_those_of_our_games(tides):
    tides.ui = f"{__name__}:TidesUI"
    assert sections() == ["Learn", "Immortal Legacy", "Incarna", "High Tides", "Play", "Design"]
    assert CHAPTERS["swimming"].section == "High Tides"
