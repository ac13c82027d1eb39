"""What people type into a page, or tap on it, is taken as they meant it."""

import re
from html import unescape

import pytest

from hazards_core import example, scenario
from workbook.ui.links import link

from .reader import Reader


def box(reader, path):
    return next(attrs for tag, attrs in reader.tags() if attrs.get("data-path") == path and attrs.get("type") == "text")


def test_a_bare_number_takes_the_unit_that_its_box_showed():
    reader = Reader("suffocation").set("lasts", "3 rounds").set("lasts", "5")
    assert box(reader, "lasts")["value"] == "5 rounds"
    reader.set("lasts", "2 minutes").set("lasts", "soon").set("lasts", "").set("lasts", "three")
    assert box(reader, "lasts")["value"] == "3 minutes"
    assert (
        Reader("illness").set("lasts", "1½").page.inputs.lasts
        == Reader("illness").set("lasts", "36 h").page.inputs.lasts
    )


def test_a_box_that_showed_no_unit_asks_for_one():
    reader = Reader(link("ordeal", example("a-fall"))).unfold("scenario.events.1").unfold("scenario.events.1.more")
    assert box(reader, "scenario.events.1.repeat")["value"] == ""
    assert "has no unit" in reader.set("scenario.events.1.repeat", "5").text


def test_a_bare_height_is_in_metres_if_its_box_is_and_the_slider_stays_in_feet():
    reader = Reader("falling").set("@metres", True).set("height", "20")
    slider = next(
        attrs for _, attrs in reader.tags() if attrs.get("type") == "range" and attrs.get("data-path") == "height"
    )
    assert reader.page.inputs.height == 66
    assert reader.set("height", "20" + slider["data-suffix"]).page.inputs.height == 20


def assert_mistakes_name_their_boxes(reader):
    """Gives how many boxes refused the nonsense."""
    labels = {name: unescape(words) for name, words in re.findall(r'<label for="([^"]*)">([^<]*)', reader.html)}
    boxes = [attrs for _, attrs in reader.tags() if attrs.get("type") == "text" and "data-path" in attrs]
    refused = 0
    for each in boxes:
        path = each["data-path"]
        before = reader.page.entered.get(path)
        if named := re.search("Mend <b>(.*?)</b>", reader.set(path, "?" * 500).html):
            refused += 1
            assert labels[each["id"]].startswith(unescape(named[1]).rpartition(", ")[2]) or labels[
                each["id"]
            ] == unescape(named[1]), path
        reader.set(path, before)
    return refused


@pytest.mark.parametrize("slug", ["index", "suffocation", "temperature", "wakefulness", "exhaustion", "chi", "ordeal"])
def test_a_mistake_names_the_label_on_its_box(slug):
    assert assert_mistakes_name_their_boxes(Reader(slug))


def test_a_mistake_in_a_lesson_names_the_label_on_its_box():
    reader = Reader("course")
    assert assert_mistakes_name_their_boxes(reader)
    assert assert_mistakes_name_their_boxes(reader.act("reveal"))


def test_a_name_keeps_its_own_capitals():
    reader = Reader(link("ordeal", scenario("ordeal", until="1 day", party=[{"name": "mcCoy"}, {"name": "Bo"}])))
    assert "McCoy" not in reader.unfold("scenario.party.1").html
    assert "mcCoy" in reader.text


def test_a_file_whose_kind_has_a_capital_opens():
    text = 'format = 1\nkind = "Variant"\nname = "Kinder"\n[house_rules]\n"fall.damage_per_step" = 3\n'
    reader = Reader("falling").upload(text)
    assert (reader.page.slug, "Kinder" in reader.text) == ("variants", True)


def test_at_the_table_the_dice_are_typed_as_they_show():
    blow = scenario("ordeal", until="0 rounds", events=[{"do": "hurt", "damage": "d6+d4+1"}])
    reader = Reader(link("table", blow)).act("begin")
    press = next(button for button in reader.form.buttons if button[0] == "total")
    assert "give 2 numbers" in reader.set("total", "7").act(*press).text
    assert "HP falls from 30 to 22" in reader.set("total", "5 2").act(*press).text
