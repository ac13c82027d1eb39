"""The second figure in a real browser."""

import pytest

from .phone import PHONE

PLACES = """window.places = new Set();
new MutationObserver(() => {
  const below = document.querySelector(".hz-answer");
  if (document.querySelector(".hz-well-spent summary")) places.add(below.offsetTop);
}).observe(document.querySelector(".hz-page"), { subtree: true, childList: true, characterData: true });"""


@pytest.mark.slow
@pytest.mark.parametrize("screen", [PHONE, {}], ids=["phone", "wide"])
def test_nothing_moves_as_the_second_figure_arrives(screen, visit):
    tab = visit("falling", **screen)
    tab.page.evaluate(PLACES)
    box = tab.page.get_by_role("textbox", name="Height", exact=True).first
    box.fill("65")
    box.press("Enter")
    tab.page.locator(".hz-headline", has_text="From 65 ft").wait_for()
    tab.page.locator(".hz-well-spent", has_text="100% to live").wait_for()
    assert tab.page.evaluate("places.size") == 1
    line = tab.page.locator(".hz-well-spent").bounding_box()
    assert line["y"] + line["height"] <= 844
