"""Hunger's last meal, and a plan as a page draws it."""

import re
from xml.etree import ElementTree

import pytest

from hazards_core import ordeal
from hazards_core.engine.values import replace
from tests.core.test_best_play import BEST, FARMER, JUMP, famine, last_meal
from workbook.analysis_charts import chart

from .reader import Reader


@pytest.fixture
def reader():
    reader = Reader("hunger")
    reader.set("own_dice", True)
    reader.unfold("last-meal")
    return reader


def go_hungry(reader, *faces):
    """The first day is free."""
    reader.act("turn", "day")
    for face in faces:
        reader.act("turn", "day")
        reader.roll(face)
    reader.wait()


def test_at_the_start_it_is_the_ordeal_with_a_choice(reader):
    reader.wait()
    plain, best = last_meal().odds(), last_meal().best_odds()
    assert (
        f"Not yet. Keep it for the best day, and your chance to be alive after 12 days is {plain.dead.opposite}."
        in reader.text
    )
    assert f"With your 3 Fate well spent: {best.dead.opposite}" in reader.text
    assert plain.plan.rule.words in reader.text
    assert "Death Marks 1" in reader.download("csv", "meal-0-0")


def test_a_report_has_the_plan_if_the_reader_asked_for_it(reader):
    assert "last meal" not in Reader("hunger").download("html")
    assert last_meal().odds().plan.rule.words in reader.download("html")


def test_eating_now_is_worth_what_the_button_gives(reader):
    go_hungry(reader, 10, 10, 1)
    said = re.search(r"Eat it now\. Your chance to be alive after 12 days is then (\S+), and (\S+) if", reader.text)
    assert said[1] != said[2]
    reader.act("turn", "eat")
    reader.set("ahead", "12 days")
    assert str(reader.page.context["odds"].dead.opposite) == said[1]


def test_asking_changes_nothing_in_the_story(reader):
    go_hungry(reader, 10)
    journal = reader.page.inputs.journal
    reader.set("rescue", "9 days")
    assert "after 9 days" in reader.text
    assert reader.page.inputs.journal == journal


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("rescue", "1 day", "That time has come"),
        ("rescue", "30 days", "One meal is not enough"),
        ("food", "rationed", "Set Food to None"),
    ],
)
def test_it_says_why_there_is_no_plan(reader, path, value, words):
    go_hungry(reader)
    reader.set(path, value)
    reader.wait()
    assert words in reader.text
    assert "A rule of thumb" not in reader.text


def test_the_second_figure_is_for_the_day_that_the_headline_names():
    reader = Reader("hunger")
    reader.wait()
    day = int(re.search(r"dead on day (\d+)", reader.headline)[1])
    assert f"well spent: {famine(days=day).best_odds().dead.opposite} to be alive after {day} days" in reader.text


def test_a_chart_has_a_tile_and_signs_for_each_cell():
    plan = last_meal(BEST, 14).odds().plan
    for grid in plan.grids:
        svg = ElementTree.fromstring(chart(grid).svg())
        signs = [each.text for each in svg.iter() if each.get("class") == "hz-sign"]
        assert signs == [sign for cell in grid.cells.values() for sign in grid.signs(cell)]
        dashed = [each for each in svg.iter() if each.get("stroke-dasharray") and each.get("x").endswith("%")]
        assert len(dashed) == sum(bool(cell.depends) for cell in grid.cells.values())
    assert repr(chart(plan)) == repr(plan.grids[0])


def test_an_options_name_stays_text():
    options = [JUMP[0], JUMP[1] | {"name": "=<b>Go"}]
    drawn = chart(ordeal(replace(FARMER, hp=9), "0 rounds").then("choose", options=options).odds().plan)
    assert "<b>" not in drawn.svg() + drawn.html
    assert "'=<b>Go" in drawn.csv()
