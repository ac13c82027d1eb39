"""A choice is built, and a score raised, on a phone."""

from .phone import PHONE, Phone


def add(phone, picker, words, which=0):
    phone.page.get_by_role("combobox", name=picker, exact=True).nth(which).select_option(label=words)
    phone.page.get_by_role("button", name=f"Add: {picker.lower()}", exact=True).nth(which).tap()
    return phone.settle()


def test_a_gm_builds_a_choice_and_raises_a_score(server, browser):
    with browser.new_context(**PHONE) as context:
        phone = Phone(context).visit(server.page("ordeal.ipynb")).press("Clear the timeline")
        add(phone, "Add an event", "A choice")
        for name, event in (("Do it", "Fall"), ("Wait", "Hours of cold or heat")):
            option = phone.page.locator(".hz-many .hz-many summary", has_text=name).first
            option.tap()
            add(phone.settle(), "Add an event", event)
            assert phone.page.evaluate("document.documentElement.scrollWidth") <= 390
            option.tap()
            phone.settle()
        phone.until("Do it: 100% lives")
        phone.press("Jump, or take the stairs").unfold("Which score should I raise?").until("Raise Endurance to 7")
        phone.press("Raise Endurance to 7").until("Raised Endurance to 7.").press("Undo").until("Jump: 57% lives")
        assert not phone.errors
