"""A game that is registered after the pages were imported, and that has no folder in the workbook."""

import pytest

from workbook.chapters import CHAPTERS, sections
from workbook.games import GameUI
from workbook.pages.house_rules import HouseRulesPage
from workbook.ui.bench_question import TOOLS

from .reader import Reader

HARDER = {"flood": {"target": 10}}


def test_its_house_rules_are_its_own_and_are_stored_under_its_name(delve):
    reader = Reader("house-rules").set("game", "delve").set("delve.flood.target", "10")
    assert "The Long Delve has 1 house rule in force." in reader.text
    assert Reader("house-rules", reader.store).page.inputs.rules_of("delve") == (("flood.target", 10),)
    assert "no house rules" in reader.set("game", "immortal-legacy").text


def test_its_house_rules_are_a_trait(delve):
    page = HouseRulesPage(game="delve", delve=HARDER)
    assert page.delve == {"flood.target": 10}


def test_a_variant_of_it_is_measured_and_put_in_force(delve):
    reader = Reader("variants").act("new", "delve").set("variant.house_rules.flood.target", "10").wait()
    assert "A flood" in reader.text and reader.page.context["report"].rows
    assert reader.act("enforce").page.inputs.rules_of("delve") == (("flood.target", 10),)


@pytest.mark.parametrize("tool", TOOLS)
def test_a_house_rule_of_it_goes_to_the_bench_and_each_tool_answers(delve, tool):
    reader = Reader("house-rules").set("game", "delve").set("delve.flood.target", "10").act("compare").wait()
    page = reader.act("tool", tool).unfold("edit").wait().page
    assert (page.slug, page.book, page.error) == ("bench", delve.book, None)
    assert page.inputs.scenario.house_rules == (("flood.target", 10),)
    assert page.context["result"]
    assert "character" not in reader.store


@pytest.mark.parametrize("slug", ["course", "practice", "puzzles", "glossary"])
def test_a_page_that_has_nothing_of_it_leaves_it_out(delve, slug):
    assert "The Long Delve" not in Reader(slug).text


def test_a_page_that_was_open_already_keeps_the_games_that_it_had(request):
    reader = Reader("house-rules")
    request.getfixturevalue("delve")
    assert "The Long Delve" not in reader.set("search", "fall").text
    assert "The Long Delve" in Reader("house-rules").text


class DelveUI(GameUI):
    chapters = (("floods", "floods:FloodsPage", "Floods", "Will I get out?"),)


def test_its_chapters_come_after_those_of_our_games(delve):
    delve.ui = f"{__name__}:DelveUI"
    assert sections() == ["Learn", "Immortal Legacy", "Incarna", "The Long Delve", "Play", "Design"]
    assert CHAPTERS["floods"].section == "The Long Delve"
