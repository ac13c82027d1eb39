"""Beside fifth edition, by touch on a slow line."""

from workbook.pages.beside import HAZARDS

from .phone import PHONE, Phone


def test_the_first_screen_answers_and_a_variant_travels(server, browser, visit):
    with browser.new_context(**PHONE) as context:
        phone = Phone(context).visit(server.page("beside"))
        for hazard in HAZARDS.values():
            phone.choose("Hazard", hazard.name).until(f"{hazard.name}: the chance")
            for part in ("h1", ".hz-scene", "input[type=range]", ".hz-headline"):
                box = phone.page.locator(part).first.bounding_box()
                assert 0 <= box["y"] < box["y"] + box["height"] <= PHONE["viewport"]["height"], (hazard.name, part)
        phone.page.locator("input[type=range]").tap()
        phone.until("After 14 hours on the march").choose("Choose a variant", "Our sample: No death spiral")
        phone.press("Show: choose a variant").until("No death spiral, hero")
        link = phone.link()
        assert phone.errors == []
    text = visit(link).text
    assert ("After 14 hours on the march" in text, "No death spiral, hero" in text) == (True, True)
