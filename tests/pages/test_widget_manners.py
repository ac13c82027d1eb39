"""A page holds notifications, validates and closes as any ipywidget does."""

import pytest
from traitlets import TraitError, validate

from hazards_core import InputError
from workbook.pages.encumbrance import EncumbrancePage
from workbook.pages.falling import FallingPage

from .test_widgets import Browser


class LowFall(FallingPage):
    @validate("height")
    def _low(self, proposal):
        if proposal["value"] == 13:
            raise TraitError("Unlucky.")
        return min(proposal["value"], 80)


def test_held_changes_are_announced_once_at_the_end():
    fall, heard = FallingPage(), []
    fall.observe(lambda change: heard.append((change.name, change.old, change.new)), ["height", "soft"])
    fall.observe(lambda change: heard.append(change.name), ["scenario", "odds"])
    browser = Browser(fall)
    with fall.hold_trait_notifications():
        fall.height = 70
        fall.height, fall.soft = "85 ft", True
        assert (fall.height, heard) == (85, [])
    assert heard == [("height", 60, 85), ("soft", False, True), "scenario", "odds"]
    assert (len(browser.replies), fall.scenario.events[0].height) == (2, 85)


def test_held_inputs_need_make_sense_only_together():
    page = EncumbrancePage()
    with pytest.raises(InputError):
        page.variant = "icore"
    with page.hold_trait_notifications():
        page.variant, page.capacity = "icore", 9
    assert page.odds.burden.capacity == 9


def test_a_validator_alters_or_refuses_a_value_from_python():
    fall = LowFall(height=200)
    assert fall.height == 80
    fall.height = 20
    fall.height = "30 m"
    with pytest.raises(TraitError, match="Unlucky"):
        fall.height = 13
    with pytest.raises(TraitError, match="Unlucky"), fall.hold_trait_notifications():
        fall.soft, fall.height = True, 13
    assert (fall.height, fall.soft) == (80, False)


def test_a_validator_has_its_say_on_what_the_reader_does():
    fall, heard = LowFall(), []
    fall.observe(lambda change: heard.append(change.new), "height")
    browser = Browser(fall)
    assert "From 80 ft" in browser.say(type="set", path="height", value="120")["parts"]["body"]
    assert "From 80 ft" in browser.say(type="set", path="height", value="13")["parts"]["body"]
    assert (fall.height, heard) == (80, [80])


def test_a_closed_part_is_made_afresh_and_a_closed_page_closes_its_parts():
    fall = FallingPage()
    first = fall.answer
    first.close()
    parts = [fall.answer, fall.controls, fall.chart("heights")]
    assert parts[0] is not first
    assert all(part.comm is not None for part in parts)
    fall.close()
    assert [widget.comm for widget in (fall, *parts)] == [None] * 4
