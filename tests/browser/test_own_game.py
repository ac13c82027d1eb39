"""The starter's game, published from `hazards lab`'s copy and played on a phone."""

import pytest

from workbook.hosting.lab import copy_notebooks

from ..serving import Tab, serving
from .phone import PHONE, Phone

GAME = "The Salt Road"


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebooks")
    copy_notebooks(folder)
    with serving(folder) as server:
        yield server
        assert "error" not in server.output() and "not published" not in server.output()


def fits(tab):
    return tab.page.evaluate("document.documentElement.scrollWidth <= 390")


def test_a_hazard_from_its_workshop_is_played_at_its_table(published, browser):
    with browser.new_context(**PHONE) as context:
        tab = Phone(context).visit(published.page("index"))
        assert GAME in tab.page.locator("main h2").all_inner_texts() and fits(tab)
        tab.go(GAME, "The workshop").type("Name", "sinkhole")
        tab.page.get_by_role("combobox").first.select_option(label="Thin crust")
        tab.press("Add: add a line to the rule").type("Wounds", "4").press("Keep it on my shelf")
        assert tab.page.title() == f"The workshop · {GAME}"
        tab.go(GAME, "Your party").press("Add Carter").press("Add Scout")
        tab.follow(tab.page.get_by_role("link", name="Go to the table").tap)
        tab.press("Now…").press("Everyone")
        tab.page.locator("select", has_text="Sinkhole").select_option(label="Sinkhole")
        tab.page.locator("[data-act=event][data-picked]").tap()
        tab.settle().press("Do it now")
        tab.press("Carter rolled 6").press("Scout rolled 5")
        assert "Dead of a fall through the crust" in tab.text and "a partial success" in tab.text and fits(tab)
        assert tab.page.inner_text("footer") == "Made with the Hazards Workbook."

        def is_the_same_evening(tab):
            return tab.page.title() == f"The table · {GAME}" and "Dead of a fall through the crust" in tab.text

        address = tab.link()
        tab.page.reload()
        assert is_the_same_evening(tab.settle())
        assert "Sinkhole" in tab.go(GAME, "The workshop").headline
        assert is_the_same_evening(tab.follow(tab.page.go_back))
        second = Tab(context).visit(address)
        assert is_the_same_evening(second)
        assert tab.errors == second.errors == []


def test_a_link_copied_from_its_chapter_opens_for_someone_else(published, new_tab):
    tab = new_tab(permissions=["clipboard-read", "clipboard-write"]).visit(published.page("your-game"))
    assert tab.page.title() == f"{GAME} · Hazards Workbook"
    tab.type("Title for the file and report", "My crossing").press("Copy link")
    tab.page.get_by_text("Link copied.").wait_for()
    other = new_tab().visit(tab.page.evaluate("navigator.clipboard.readText()"))
    assert other.page.title() == f"Ordeals · {GAME}"
    assert other.page.get_by_label("Title for the file and report").input_value() == "My crossing"
    assert "game=" not in other.press("Immortal Legacy").link()
    assert "?game=salt-road#" in other.press(GAME).link()


def test_an_address_with_only_its_name_opens_on_it_and_its_menu_and_list_of_games_fit(published, browser):
    with browser.new_context(**PHONE) as context:
        tab = Phone(context).visit(published.page("variants.ipynb?game=salt-road"))
        assert "Unnamed variant" in tab.text and "Our samples" not in tab.text
        assert tab.page.title() == f"Variants · {GAME}" and "game=salt-road" in tab.page.url
        assert f"{GAME} has no house rules" in tab.go(GAME, "House rules").text and fits(tab)
        games = tab.go(GAME, "The table").page.locator(".hz-games")
        assert games.bounding_box()["height"] < 60 and fits(tab)
        games.locator("select").select_option(label="Fifth edition")
        games.locator("button").tap()
        assert "Game: Fifth edition" in tab.settle().page.inner_text(".hz-games")
