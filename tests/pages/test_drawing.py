"""Drawing a page only reads it."""

import json

import pytest

from workbook.chapters import CHAPTERS
from workbook.ui.drawing import draw

from .reader import Reader
from .test_every_page import wander


def state_of(page):
    """Every attribute of a page and of its components, and a copy of those that can be changed in place."""
    attributes = [
        {name: id(value) for name, value in vars(each).items()} for each in (page, page.feedback, *page.components)
    ]
    stored = page.stored.own, page.stored.borrowed, page.stored.kept
    contents = page.entered.raw, page.entered.shown.keys(), page.feedback.folds, page.feedback.outbox, stored
    return attributes, json.dumps(contents, default=list), list(page.context)


@pytest.mark.parametrize("slug", CHAPTERS)
def test_drawing_a_page_twice_gives_the_same_and_changes_nothing(slug):
    page = wander(slug, seed=f"drawing {slug}", steps=4).wait().page
    before = state_of(page)
    first = draw(page)
    draw(page, printed=bool(page.title_path))
    assert (draw(page).html, state_of(page)) == (first.html, before)


def test_a_fold_that_opens_on_a_mistake_does_so_in_the_drawing_and_then_stays_open():
    reader = Reader("falling")
    reader.page.set("character.size", "vast")
    assert (draw(reader.page).form.folds["character"], reader.page.feedback.folds) == (True, {})
    assert reader.send(type="ping").set("character.size", 4).form.folds["character"]
