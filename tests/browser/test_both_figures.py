"""The second figure in a real browser."""

import pytest

from .phone import PHONE

PLACES = """window.places = {};
new MutationObserver(() => {
  const [headline, pending, below] = ["headline", "pending", "answer"].map((it) => document.querySelector(`.hz-${it}`));
  if (headline.textContent.includes("65 ft")) places[pending ? "before" : "after"] = below.offsetTop;
}).observe(document.querySelector(".hz-page"), { subtree: true, childList: true, characterData: true });"""


@pytest.mark.slow
@pytest.mark.parametrize("screen", [PHONE, {}], ids=["phone", "wide"])
def test_nothing_moves_as_the_second_figure_arrives(screen, visit):
    tab = visit("falling", **screen)
    tab.page.evaluate(PLACES)
    assert "From 65 ft" in tab.type("Height", "65").headline
    tab.page.locator(".hz-well-spent", has_text="100% to live").wait_for()
    places = tab.page.evaluate("places")
    assert places["before"] == places["after"]
