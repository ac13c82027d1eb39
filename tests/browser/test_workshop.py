"""A designer builds a hazard, uses it, passes it on, and writes notes for playtesters."""

import pytest

from hazards_core import Shelf, samples

from .test_variants import download


def add(tab, where, what):
    return tab.choose(where, what).press(f"Add: {where.lower()}")


def test_acid_from_nothing_to_an_ordeal_a_link_and_notes_for_2d6(visit):
    tab = visit("workshop").press("Start from nothing").type("Name", "acid").type("It usually lasts", "5 rounds")
    add(tab, "Add a line to the rule", "A check").type("Repeat every", "1 round")
    add(tab, "Add what a failure does", "Damage").type("Damage", "2d6").press("Keep it on my shelf")
    assert "Every round, roll Guard against DL 12. On a failure, take 2d6 damage." in tab.text
    assert tab.page.evaluate("document.activeElement.tagName") != "INPUT"  # or a phone's keyboard would open
    odds = tab.headline.partition(", as the Farmer, ")[2]

    tab.go("Play", "Ordeals").press("Clear the timeline").type("How long it lasts", "1 minute")
    add(tab, "Add an event", "Acid")
    assert tab.headline == f"After 1 minute, {odds}"
    stranger = visit(tab.link())
    assert (stranger.headline, "Keep “Acid” on my shelf" in stranger.text) == (tab.headline, True)

    tab.go("Design", "Variants").unfold("Start a new variant").press("New for Immortal Legacy").type("Name", "Bell")
    tab.unfold("Change rules by hand").unfold("Checks").type("Dice to roll", "2d6").press("Save variant")
    notes = download(tab, "Notes as Markdown")[1]
    assert "| Checks: Dice to roll | d10 | 2d6 |" in notes
    assert "Acid (yours)" in notes


BOXES = """(boxes) => boxes.map((box) => {
  const own = box.getBoundingClientRect(), room = box.closest(".hz-sentence > *").getBoundingClientRect();
  return [Math.min(own.right, room.right) - own.left, Math.min(own.bottom, room.bottom) - own.top];
})"""


@pytest.mark.parametrize("width", [390, 1240])
def test_the_rules_boxes_are_big_enough_to_use_and_a_shelfs_offer_is_in_sight(visit, width, tmp_path):
    tab = visit("workshop")
    tab.page.set_viewport_size({"width": width, "height": 800})
    for hazard in samples.HAZARDS.values():
        sizes = tab.press(hazard.heading()).page.locator(".hz-sentence :is([type=text], select)").evaluate_all(BOXES)
        assert sizes
        assert all(across >= 44 and down >= 32 for across, down in sizes), hazard.name

    Shelf().plus(samples.HAZARDS["quicksand"]).save(tmp_path / "shelf.toml")
    tab.page.locator("[type=file]:not([data-largest])").last.set_input_files(tmp_path / "shelf.toml")
    assert 0 <= tab.page.get_by_role("button", name="Add these to my shelf").bounding_box()["y"] < 760
