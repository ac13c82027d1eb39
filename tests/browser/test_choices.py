"""A choice is built, and a score raised, on a phone."""

from .phone import PHONE, Phone
from .test_workshop import add


def test_a_gm_builds_a_choice_and_raises_a_score(server, browser):
    with browser.new_context(**PHONE) as context:
        phone = Phone(context).visit(server.page("ordeal")).press("Clear the timeline")
        add(phone, "Add an event", "A choice")
        for name, event in (("Do it", "Fall"), ("Wait", "Hours of cold or heat")):
            option = phone.page.locator(".hz-many .hz-many summary", has_text=name).first
            option.tap()
            add(phone.settle(), f"Add to “{name}”", event)
            assert phone.page.evaluate("document.documentElement.scrollWidth") <= 390
            option.tap()
            phone.settle()
        phone.until("Do it: 100% lives")
        phone.press("Jump, or take the stairs").unfold("Which score should I raise?").until("Raise Endurance to 7")
        phone.press("Raise Endurance to 7").until("Raised Endurance to 7.").press("Undo").until("Jump: 57% lives")
        assert not phone.errors
