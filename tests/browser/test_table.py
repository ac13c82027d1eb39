"""An evening at the table, by touch on a phone with a slow line."""

from contextlib import contextmanager

import pytest

from ..serving import CHROMIUM, NO_OTHER_HOST
from .evenings import hp, hurt, seats, three_evenings
from .phone import PHONE, Phone

NAMES = ["Veteran", "Firna acrobat", "Farmer", "Scholar"]


@pytest.fixture
def opened(browser, server, tmp_path):
    """Each use starts the phone's browser, and closes it for good."""

    @contextmanager
    def open_browser(chapter, script=""):
        options = {"executable_path": CHROMIUM, "args": ["--disable-quic", NO_OTHER_HOST], **PHONE}
        context = browser.browser_type.launch_persistent_context(tmp_path / "profile", **options)
        context.add_init_script(script)
        tab = Phone(context)
        try:
            yield tab.visit(server.page(chapter))
        finally:
            tab.page.goto("about:blank")  # which ends its kernel
            context.close()
        assert tab.errors == []

    return open_browser


def is_on_one_screen(tab):
    boxes = [each.bounding_box() for each in tab.page.locator(".hz-clock, .hz-seat").all()]
    dock = tab.page.locator(".hz-dock").bounding_box()
    return all(0 <= box["y"] <= dock["y"] + 1 - box["height"] for box in boxes) and dock["y"] + dock["height"] <= 845


def test_an_evening_for_four_carries_on_after_the_browser_is_closed(opened):
    with opened("party") as tab:
        for name in NAMES:
            tab.press(f"Add {name}")
        tab.follow(tab.page.get_by_role("link", name="Go to the table").tap)
        tab.press("Now…").press("Everyone").press("A fall…").type("Height", "45 ft").press("Do it now")
        assert tab.page.locator(".hz-ask").count() == 4
        assert is_on_one_screen(tab)
        tab.hold_replies()
        for name in reversed(NAMES):
            tab.tap(f"{name} rolled 2")
        tab.release_replies().settle().press("Roll for all")
        assert tab.page.locator(".hz-ask").count() == 0
        tab.press("Do something to Veteran").press("A bite…").type("DL", "22").press("Do it now")
        tab.press("Veteran rolled 8").press("Veteran rolled 1")
        assert "Veteran: Vitality against venom: rolled 1" in tab.page.inner_text(".hz-result")
        assert is_on_one_screen(tab)
        before = seats(tab)
        assert "poisoned (venom)" in before[1]
        assert "30 /30" not in before[-2]
    with opened("table") as tab:
        assert seats(tab) == before
        tab.press("Do something to Veteran").press("An antidote")
        assert "poisoned" not in seats(tab)[1]
        assert tab.unfold("The log of the evening").text.count("Gymnastics check: rolled 2") == 4
        tab.page.emulate_media(media="print")
        assert "rolled 2" in tab.page.inner_text(".hz-working")
        assert not tab.page.locator(".hz-dock").is_visible()
        tab.page.emulate_media(media="screen")
        assert "4 members, 4 hurt" in tab.go("Play", "Your party").text


def test_a_browser_that_refuses_to_store_says_so_and_offers_the_file(opened):
    full = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"
    with opened("party", full) as tab:
        tab.press("Add Farmer").until("This browser will not store your work")
        with tab.page.expect_download() as download:
            tab.tap("Save the party as a file")
        assert 'name = "Farmer"' in download.value.path().read_text(encoding="utf-8")


def test_three_evenings_end_with_every_wound_where_it_belongs(opened):
    with opened("party") as tab:
        three_evenings(tab)


def test_an_edit_and_a_press_that_cross_on_a_slow_line_both_count(opened):
    with opened("party") as party:
        party.press("Add Farmer").press("Add Scholar").unfold("How they are now")
        table = Phone(party.page.context).visit(party.page.url.split("#")[0].replace("party", "table"))
        hurt(table, "Scholar", 1).press("Do something to Scholar").half_type("HP, as -5, -2d6 or +3", "-4")
        table.hold_replies().tap("Apply")
        party.settle().type("HP now", "7")
        assert hp(table.release_replies().until("HP falls from 29 to 25")) == {"Farmer": 7, "Scholar": 25}
        assert "7 of 30 HP" in party.until("25 of 30 HP").text
        table.page.goto("about:blank")


def test_four_rolls_and_four_offers_of_fate_fit_on_a_phone(opened):
    with opened("table") as tab:
        tab.press("Try it with four of our samples").press("Now…").press("Everyone").press("A bite…")
        tab.type("DL", "18").press("Do it now")
        for name in NAMES:
            tab.press(f"{name} rolled 1")
        assert (tab.page.locator(".hz-ask").count(), tab.page.locator(".hz-spend").count()) == (4, 4)
        counts = tab.page.locator(".hz-seat-points:visible").all_inner_texts()
        assert [each.split()[1] for each in counts if each[0].isdigit()] == ["Fate"] * 4
        tab.page.locator(".hz-clock").evaluate("(clock) => clock.scrollIntoView({behavior: 'instant'})")
        assert is_on_one_screen(tab)
