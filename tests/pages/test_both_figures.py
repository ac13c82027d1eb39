"""Under each headline, its odds again with the game's points well spent."""

import re
import subprocess
import sys
from html import unescape

import pytest

from hazards_core import example
from hazards_core.analysis import compare, sweep
from hazards_core.engine import planner
from hazards_core.engine.chance import AT_LEAST, AT_MOST, Chance
from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.ordeal import ordeal
from hazards_core.immortal_legacy.samples import FARMER
from hazards_core.timeline.one_roll import OneRoll
from workbook.pages import page_class
from workbook.ui.links import link
from workbook.ui.saved import saved_output

from .reader import Reader

BEST = replace(FARMER, spend_fate="best")
CHAPTERS = {
    "index": "100% to live",
    "basics": "100% to pass",
    "falling": "100% to live",
    "bleeding": "100% to live",
    "exertion": "100% to be on your feet",
    "temperature": "100% to be alive by then",
    "suffocation": "100% to be alive by then",
    "wakefulness": "100% to be awake",
    "illness": "100% to be well by then",
    "poison": "100% to live",
    "concoctions": "100% to be spared its ill effects",
    "symbiotes": "100% to live",
    "workshop": "over 99.9% to live",
    "ordeal": "100% to live, which is rated Safe",
}
PENDING = "With your 3 Fate well spent: …"


def second(reader):
    found = re.search(r'data-fold="spend".*?<summary>(.*?)<small>', reader.html, re.S)
    return (
        " ".join(unescape(re.sub("<[^>]*>", "", found[1].split('<span class="hz-others">')[0])).split())
        if found
        else ""
    )


def famine(who=FARMER):
    return ordeal(who, "12 days").then("start", what="starving")


@pytest.fixture
def too_large(monkeypatch):
    monkeypatch.setattr(planner, "MOST_STATES", 5)


@pytest.mark.parametrize("slug", CHAPTERS)
def test_each_chapter_gives_its_first_figure_and_only_then_its_second(slug):
    reader = Reader(slug)
    first = reader.headline
    assert second(reader) == PENDING
    assert second(reader.wait()) == f"With your 3 Fate well spent: {CHAPTERS[slug]}."
    assert reader.headline == first


@pytest.mark.parametrize("slug", [*CHAPTERS, "fire", "disease"])
def test_each_chapter_answers_for_one_who_spends_at_best(slug):
    reader = Reader(slug)
    reader.set(f"{reader.page.character.path}.spend_fate", "best")
    assert not reader.page.error
    assert ("Nobody here spends Fate" in reader.text) == (slug == "disease")


def test_the_second_figure_is_the_best_plays_and_never_that_of_an_earlier_answer():
    reader = Reader("falling").wait()
    assert second(reader.set("height", 85)) == PENDING
    lives = ordeal(FARMER, "0 rounds").then("fall", height="85 ft").best_odds().dead.opposite
    assert 0 < lives < 1
    assert second(reader.wait()) == f"With your 3 Fate well spent: {lives} to live."


def test_a_check_is_passed_more_often_with_the_greatest_bonus():
    reader = Reader("basics").set("dl", 22).wait()
    assert reader.headline.endswith("is 0%.")
    assert second(reader).endswith("50% to pass.")  # 6 or more on a d10, with +6 and +10


def test_where_nothing_kills_it_is_about_staying_conscious():
    reader = Reader("falling").set("character.stages", 4).set("height", 30).wait()
    assert not reader.page.context["chances"]["dead"].possible
    assert second(reader) == "With your 3 Fate well spent: 84% to walk away."


def test_fire_has_one_only_with_something_to_roll():
    reader = Reader("fire")
    assert not second(reader)
    venom = {"do": "poison", "name": "venom", "level": 3, "dl": 13, "duration": "4 rounds"}
    reader.set("character.running", [venom]).set("character.hp", 20)
    assert second(reader.wait()) == "With your 3 Fate well spent: 100% to live."


@pytest.mark.parametrize(("path", "value"), [("height", 10), ("character.fate", 0)])
def test_with_no_points_or_no_danger_nothing_is_worked_out(path, value):
    reader = Reader("falling").set(path, value)
    assert (second(reader), reader.reply["again"]) == ("", False)


def test_there_is_none_where_points_change_nothing():
    assert not second(Reader("falling").set("height", 120).wait())


def test_a_party_has_one_for_them_all():
    flats = example("across-the-salt-flats")
    said = second(Reader(link("ordeal", flats)).wait())
    assert said.startswith(f"With their Fate well spent: {flats.best_odds().dead.opposite} that all are alive")


def test_another_game_has_one_for_its_own_points(delve):
    reader = Reader("workshop").act("game", "delve").act("line", "hazard.events", "A check")
    reader.act("line", "hazard.events.1.on_failure", "A wound").set("hazard.events.1.on_failure.1.wounds", "3")
    assert not second(reader.wait())
    lives = reader.set("character.luck", 1).wait().page.shown_scenario().best_odds().dead.opposite
    assert second(reader) == f"With your 1 Luck well spent: {lives} to live."


def test_a_report_and_a_notebook_carry_both_and_a_chart_waits_for_neither():
    reader = Reader("falling")
    assert "file" in reader.send(type="download", what="csv", chart="damage").reply
    reader.batch({"type": "set", "path": "height", "value": 65}, {"type": "download", "what": "html"})
    assert "With your 3 Fate well spent: <b>100%</b> to live." in reader.wait().reply["file"]["text"]
    assert "\nWith your 3 Fate well spent: 100% to live.\n" in saved_output(page_class("falling")())["text/plain"]


def test_the_plan_is_read_only_while_its_fold_is_open():
    reader = Reader("temperature").wait()
    assert "A rule of thumb" not in reader.text
    assert reader.unfold("spend").reply["again"]
    assert "A rule of thumb" in reader.wait().text


def test_an_ordeal_with_its_own_decisions_shows_each_members_plan():
    party = (replace(BEST, name="Ana"), replace(BEST, name="Bo", stamina=1))
    reader = Reader(link("ordeal", replace(famine(), character=None, party=party)))
    assert second(reader) == "Those are the odds of the best play."
    assert reader.unfold("spend").wait().text.count("A rule of thumb") == 2


@pytest.mark.slow
def test_a_second_figure_loads_no_numpy_that_the_first_did_without():
    program = """
import sys
from hazards_core.engine import planner
from tests.pages.reader import Reader
planner.ARRAYS_FROM = planner.ROWS_OF_AN_ARRAY = 0
assert "to live" in Reader("bleeding").wait().text and "numpy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_second_figure_that_is_too_large_is_a_simple_plans(too_large):
    reader = Reader(link("ordeal", famine())).wait().unfold("spend")
    assert re.match(r"With your 3 Fate and a simple plan: at least \d+% to be alive by then", second(reader))
    assert "well spent:" not in reader.text


def test_a_headline_and_a_rating_say_when_they_are_a_simple_plans(too_large):
    reader = Reader(link("ordeal", famine(BEST))).wait()
    assert re.search(r"is at least \d+% by a simple plan", reader.headline)
    assert "better play may make it less deadly" in reader.text
    assert "odds of the best play." not in second(reader)


def test_the_designers_tools_do_not_take_a_simple_plan_for_an_estimate(too_large):
    swept = sweep(famine(BEST), {"stamina": [1, 2]})
    compared = compare({"weak": famine(replace(BEST, stamina=1)), "plain": famine(BEST)})
    odds = famine(BEST).odds()
    assert all(str(chance).startswith("at most") for chance in swept.values)
    assert "dead at most" in odds.sentence()
    for shown in (swept, compared, odds, OneRoll(odds.members[0])):
        assert "simple plan" in repr(shown)
        assert "estimate" not in repr(shown)


@pytest.mark.parametrize(
    ("chance", "least", "most"),
    [
        (Chance(0.54), "at least 54%", "at most 54%"),
        (Chance(1, certain=True), "100%", "at most 100%"),
        (Chance(0, possible=False), "at least 0%", "0%"),
        (Chance(0.9999), "over 99.9%", "at most 100%"),
        (Chance(0, runs=400), "at least 0%", "under 1%"),
        (Chance(0.3).unsettled(Chance(0.1)), "at least 20%", "at most 40%"),
    ],
)
def test_a_bound_keeps_only_the_side_that_holds(chance, least, most):
    assert (str(chance.bounded(AT_LEAST)), str(chance.bounded(AT_MOST))) == (least, most)
    assert chance.bounded(AT_LEAST).opposite.bound == AT_MOST


def test_a_drains_chart_passes_through_the_best_plays_headline():
    view = Reader("temperature").set("character.spend_fate", "best").page.context
    assert view["further"].statuses(view["odds"].until) == view["odds"].statuses()


@pytest.mark.parametrize("plan", ["never", "best"])
def test_a_fall_played_best_lands_as_its_working_says(plan):
    reader = Reader("falling").set("guard", "best").set("character.spend_fate", plan)
    for seed in range(8):
        view = reader.set("seed", seed).page.context
        story, landing = view["story"], view["landing"]
        assert landing.damage == story.log[0].state.hp - story.body.hp == view["races"]["human"]
        assert replace(reader.page.shown_scenario(), dice=story.play.faces).play().body == story.body
