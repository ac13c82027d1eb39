"""Every calculator is an ipywidget, which Python and the browser change by the same path."""

import re
from base64 import b64decode
from pkgutil import resolve_name

import numpy as np
import pytest
from ipywidgets import DOMWidget, IntSlider, VBox, link
from traitlets import TraitError

from hazards_core import Character, InputError, example, samples
from hazards_core.schema.records import slots_of
from workbook.chapters import CHAPTERS
from workbook.pages.falling import FallingPage
from workbook.pages.hunger import HungerPage
from workbook.pages.ordeal import OrdealPage
from workbook.pages.practice import PracticePage
from workbook.ui.traits import InputTrait

GIANT = {"name": "Giant", "size": 3}


class Browser:
    """One view's end of the line."""

    def __init__(self, view, **own):
        self.view, self.replies = view, []
        view.send = self.replies.append
        self.say(type="hello", stored={"own": own})

    def say(self, **message):
        self.view._handle_custom_msg({"messages": [message]}, [])
        return self.replies[-1]


@pytest.mark.parametrize("slug", CHAPTERS)
def test_every_input_is_a_trait_that_takes_its_own_value_back(slug):
    page = resolve_name(f"workbook.pages.{CHAPTERS[slug].page}")()
    assert isinstance(page, DOMWidget)
    assert VBox([page, page.controls, page.answer]).children[1] is page.controls
    names = [name for name, trait in page.traits().items() if isinstance(trait, InputTrait)]
    assert set(slots_of(page.model.shape)) - {"scenario", "answer"} <= set(names)
    assert all(f"{name}: " in type(page).__mro__[1].__doc__ for name in names)
    for name in names:
        value = getattr(page, name)
        setattr(page, name, value)
        assert getattr(page, name) == value, name


def test_a_value_from_python_is_read_by_its_field_and_redraws_every_view():
    fall = FallingPage(height="70 ft")
    whole, part = Browser(fall), Browser(fall.chart("heights"))
    assert (fall.height, fall.odds.dead) == (70, pytest.approx(0.86))
    fall.height = "30 m"
    assert (fall.height, fall.scenario.events[0].height) == (98, 98)
    assert all("From 98 ft" in each.replies[-1]["parts"]["body"] for each in (whole, part))
    fall.height, fall.guard_total = np.int64(50), 12
    fall.guard_total = None
    assert (fall.odds.dead, fall.guard_total) == (pytest.approx(0.09), None)


@pytest.mark.parametrize(
    ("path", "value"),
    [("height", "tall"), ("height", -5), ("height", None), ("character.hp", 900), ("faces", [99]), ("heigth", 5)],
)
def test_a_bad_value_raises_and_changes_nothing(path, value):
    fall, heard = FallingPage(height=70), []
    browser, before = Browser(fall), fall.page.draft()
    fall.observe(heard.append)
    with pytest.raises(InputError, match=path.split(".")[0]):
        fall.set_input(path, value)
    assert (fall.page.draft(), heard, len(browser.replies)) == (before, [], 1)


def test_mistakes_are_named():
    with pytest.raises(InputError, match="height"):
        FallingPage(heigth=70)
    with pytest.raises(InputError, match="OrdealPage can"):
        FallingPage(example("shipwrecked"))
    with pytest.raises(InputError, match="Give a scenario"):
        FallingPage(70)
    with pytest.raises(InputError, match="damage, heights"):
        FallingPage().chart("height")
    with pytest.raises(InputError, match='Did you mean "height"'):
        FallingPage().heigth = 20
    with pytest.raises(InputError, match="Give a Character"):
        FallingPage(character="veteran")
    for name in ("scenario", "odds"):
        with pytest.raises(TraitError, match="read-only"):
            setattr(FallingPage(), name, None)


def test_observers_hear_python_and_the_browser_and_find_the_page_up_to_date():
    fall, heard = FallingPage(), []
    fall.observe(lambda change: heard.append((change.old, change.new, str(fall.odds.dead))), "height")
    fall.observe(lambda change: heard.append((str(change.old.dead), str(change.new.dead))), "odds")
    browser = Browser(fall.controls)
    fall.height = 70
    fall.height = "70 ft"
    browser.say(type="set", path="height", value="50")
    browser.say(type="set", path="height", value="tall")
    assert heard == [(60, 70, "86%"), ("45%", "86%"), (70, 50, "9%"), ("86%", "9%")]
    fall.soft = True  # the box that is wrong does not stand in Python's way
    assert (fall.height, fall.soft, browser.replies[-1]["stale"]) == (50, True, False)


def test_a_link_works_both_ways():
    slider, fall = IntSlider(30, max=200), FallingPage()
    link((slider, "value"), (fall, "height"))
    slider.value = 45
    assert fall.height == 45
    Browser(fall).say(type="act", action="book_example", args=[])
    assert slider.value == 70


def test_a_time_links_to_a_slider_in_rounds():
    page = OrdealPage(example("no-food"), until="9 days")
    link((page, "until"), (slider := IntSlider(max=10**6), "value"))
    slider.value = 7 * 17280
    assert page.scenario == example("no-food").change(until="7 days")


def test_arguments_beat_what_the_browser_remembers_and_do_not_replace_it():
    stored = {"character": GIANT, "immortal-legacy": {"fall": {"damage_per_step": 4}}}
    plain, given, loaded = FallingPage(), FallingPage(character=samples.VETERAN), OrdealPage(example("a-fall"))
    browsers = [Browser(page, **stored) for page in (plain, given, loaded)]
    assert (plain.character.name, plain.house_rules) == ("Giant", {"fall.damage_per_step": 4})
    assert (given.character, given.house_rules) == (samples.VETERAN, plain.house_rules)
    assert loaded.scenario == example("a-fall")
    plain.character, plain.house_rules = Character(size=1), {"fall.damage_per_step": 6}
    browsers[1].say(type="set", path="character.size", value="2")
    assert [reply["keep"] for browser in browsers for reply in browser.replies if reply["keep"]] == []


def test_a_choice_takes_the_words_on_its_button_and_the_docstring_lists_its_names():
    assert FallingPage(guard="No trade").guard == "none"
    assert '"least-damage", "stay-conscious", "none"' in FallingPage.__doc__


def test_the_order_of_arguments_does_not_matter():
    assert PracticePage(topic="encumbrance", game="incarna").topic == "encumbrance"


def test_an_editor_takes_a_scenario_and_its_keys():
    page = OrdealPage(example("shipwrecked"))
    assert page.scenario == example("shipwrecked")
    page.load(example("a-fall"))
    page.set_input("events.1.height", "70 ft")
    assert page.scenario == example("a-fall").change(height=70)
    assert FallingPage(page.scenario).height == 70


def test_what_a_notebook_saves_is_words_and_a_chart():
    saved, _ = HungerPage(title="<b>")._repr_mimebundle_()
    assert "As things stand" in saved["text/html"]
    assert b64decode(re.search('base64,([^"]*)', saved["text/html"])[1]).startswith(b"<svg")
    assert "['" not in saved["text/plain"]
    assert "<b>" not in saved["text/html"]
