"""A page has components, and an action's edits and effects happen only if it succeeds."""

import pytest

from hazards_core import InputError
from workbook.chapters import CHAPTERS
from workbook.pages import page_class
from workbook.pages.falling import FallingModel
from workbook.ui.component import Component
from workbook.ui.effects import Fold, OfferUndo, Refused, Say
from workbook.ui.page import Page


class Ladder(Component):
    def __init__(self):
        self.heard = []

    def after_set(self, path):
        self.heard.append(path)

    def on_climb(self, error=None):
        self.entered.put("height", 90)
        self.stored.keep("ladder", {"rungs": 9})
        yield OfferUndo("You have climbed.")
        yield Fold("ladder")
        if error:
            raise error


class Climbing(FallingModel):
    ladder = Ladder()


def test_a_components_action_is_the_pages_and_can_be_undone():
    page = Climbing(height=10)
    page.act("climb")
    assert (page.inputs.height, page.feedback.notice, page.feedback.folds) == (
        90,
        "You have climbed.",
        {"ladder": True},
    )
    assert page.stored.news()["keep"] == {"ladder": {"rungs": 9}}
    page.act("take_back")
    assert page.inputs.height == 10


@pytest.mark.parametrize(("error", "notice"), [(InputError("No."), ""), (Refused("No.", Say("Rest.")), "Rest.")])
def test_an_action_that_fails_changes_and_stores_nothing(error, notice):
    page = Climbing(height=10)
    with pytest.raises(InputError, match="No"):
        page.act("climb", error)
    assert (page.entered.get("height"), page.feedback.notice, page.feedback.folds) == (10, notice, {})
    assert not page.stored.own and not page.stored.news()["keep"]


def test_each_page_has_its_own_components():
    first, second = Climbing(), Climbing()
    first.set("height", "20")
    assert (first.ladder.heard, second.ladder.heard) == (["height"], [])


@pytest.mark.parametrize("slug", CHAPTERS)
def test_a_page_has_one_base_and_is_at_most_three_classes_deep(slug):
    classes = [each for each in page_class(slug).__mro__ if issubclass(each, Page)]
    assert len(classes) <= 3
    assert all(len(each.__bases__) == 1 for each in classes)
