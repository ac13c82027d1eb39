"""Lengths are worded in the reader's unit where they are made, so a reader's own text is never touched."""

import re

import pytest

from hazards_core import example, scenario
from workbook.ui.links import link

from .reader import Reader
from .taught import LESSONS


def test_a_length_in_a_name_or_story_stays_as_typed_under_metres():
    keys = {
        "title": "The 60 ft well",
        "character": {"name": "Old 60 ft Tom"},
        "items": [{"name": "50 ft rope", "enc": 1}],
    }
    reader = Reader(link("encumbrance", scenario("load", **keys))).set("@metres", True)
    assert "50 ft rope" in reader.text
    assert "speed of 9.1 m" in reader.text
    assert not re.search(r"(15\.2|18\.3) m", reader.html + reader.reply["say"])
    reader = Reader("falling").set("@metres", True).set("character.name", "Old 70 ft Tom")
    assert ("Old 70 ft Tom" in reader.text, "From 18.3 m" in reader.reply["say"]) == (True, True)


@pytest.mark.parametrize("slug", ["index", "falling", "encumbrance", "exhaustion", "adventure", "ordeal"])
def test_a_page_that_opens_under_metres_has_no_feet(slug):
    reader = Reader(slug, Reader("falling").set("@metres", True).store)
    spoken = " ".join(attrs.get(key) or "" for _, attrs in reader.tags() for key in ("aria-label", "data-means"))
    assert not re.findall(r".{20}\d (?:ft|feet)\b", reader.text + spoken + reader.reply["say"])


def test_the_log_of_play_follows_the_readers_unit_and_python_keeps_feet():
    reader = Reader(link("ordeal", example("a-fall"))).unfold("table").act("finish")
    assert " ft, which leaves" in reader.text
    assert " ft, which leaves" not in reader.set("@metres", True).text
    assert any(" ft, which leaves" in line.text for line in reader.page.play.sitting().log)


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_is_all_in_one_unit(name):
    reader = Reader("course").set("@metres", True).act("lesson", name)
    text = reader.text + reader.act("reveal").text
    assert not re.findall(r".{20}\d (?:ft|feet)\b" if reader.page.display.metres else r".{20}\d m\b", text)


def test_the_table_tells_a_fall_in_metres():
    reader = Reader(link("table", example("a-fall"))).act("begin").act("roll_all").set("@metres", True).unfold("log")
    assert " m, which leaves" in reader.text
    assert not re.findall(r".{20}\d ft\b", reader.text)
