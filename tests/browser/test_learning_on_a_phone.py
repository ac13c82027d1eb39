"""Where the focus lands in the course, the adventure and practice."""

import pytest

from workbook.pages.practice import problem_set
from workbook.ui.links import link

from .phone import PHONE


def is_in_view(tab, selector):
    box = tab.page.locator(selector).first.bounding_box()
    return 0 <= box["y"] <= PHONE["viewport"]["height"] - box["height"]


def test_next_opens_a_lesson_at_its_teaching(visit):
    tab = visit(link("course", lesson="marks", revealed=True), **PHONE)
    for title in ("A fall", "On fire"):
        tab.press(f"Next: {title}")
        assert is_in_view(tab, "article h2")
        assert is_in_view(tab, "article .hz-lead")
        tab.press("Show me")


@pytest.mark.parametrize(("problems", "stays"), [(1, "3 of 3 steps right"), (2, "problem 1 of 2")])
def test_a_second_enter_on_a_last_answer_does_nothing(visit, problems, stays):
    tab = visit(link("practice", topic="fire", set=5, problems=problems))
    for step in problem_set("immortal-legacy", "fire", 5, 1, ())[0].steps:
        tab.type("Your answer", str(step.answer))
    tab.page.keyboard.press("Enter")
    assert stays in tab.settle().text
