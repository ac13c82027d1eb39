"""An author's chapters, read in a browser under `hazards serve FOLDER`."""

import nbformat
import pytest

from hazards_core import Character, ordeal
from workbook.hosting.lab import copy_notebooks

from ..hosting.authoring import code, prose, write
from ..serving import READY, serving
from .phone import PHONE, SLOW_LINE

STOCK = """
import pandas
from ipywidgets import *

play, slider, button = Play(), IntSlider(100, description="Height"), Button(description="Fail", icon="check")
table, errors = Output(), Output()
button.on_click(errors.capture()(lambda button: {}["Private key"]))
with table:
    display(pandas.DataFrame({f"column {at}": [at] for at in range(12)}))
choices = [Dropdown(options=["a"]), Checkbox(), Text(), RadioButtons(options=["a"]), ToggleButtons(options=["a", "b"])]
VBox([HBox([play, slider, button]), *choices, Tab([table], titles=["Table"]), Accordion([HTML("Words")]), errors])
"""
CALCULATORS = """
from ipywidgets import Output, VBox
from workbook.pages.falling import FallingPage
from workbook.pages.fire import FirePage

both = Output()
with both:
    display(FallingPage(), FirePage())
VBox([both])
"""
WAITING = """[...document.querySelectorAll("main > *")].some(
    (part) => getComputedStyle(part, "::before").content.includes("Setting the table"))"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebooks")
    copy_notebooks(folder)
    write(folder / "stock.ipynb", code(STOCK))
    write(folder / "boxed.ipynb", code(CALCULATORS))
    write(folder / "words.ipynb", prose("# Only words\n\n![A map](http://workbook.test/map.png)"))
    return folder


@pytest.fixture(scope="module")
def server(folder):
    with serving(folder) as started:
        yield started


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_an_altitude_chapter_written_from_the_starter_is_read_on_a_slow_phone(server, folder, new_tab):
    chapter = nbformat.read(folder / "starter.ipynb", 4)
    edits = {"Marsh fever": "Altitude sickness", "marsh": "mountain", "severity=3": "severity=4"}
    for cell in chapter.cells:
        for old, new in edits.items():
            cell.source = cell.source.replace(old, new)
    nbformat.write(chapter, folder / "thin air.ipynb")

    tab = new_tab(**PHONE)
    page = tab.page
    page.add_init_script(SLOW_LINE)
    tab.visit(server.page("falling"))
    page.locator("nav summary", has_text="Homebrew").tap()
    assert not page.get_by_role("link", name="Marsh fever").count()
    page.get_by_role("link", name="Altitude sickness").tap()
    track = page.locator(".noUi-base").first
    track.tap(position={"x": 1, "y": 2})

    one_day = ordeal(Character(endurance=4, stamina=2, vitality=2), "7 days").then(
        "illness", name="altitude", dl=9, severity=4, progressive="2 days", fightable="1 day"
    )
    page.locator(".widget-output").get_by_text(one_day.odds().sentence()).wait_for()
    page.locator(".widget-output :is(img, svg)").first.wait_for()
    assert page.title() == "Altitude sickness · Hazards Workbook"
    assert not any(words in tab.text for words in ("import", "Publish it", "could not be built"))
    assert (fits(page), page.evaluate(WAITING), tab.errors) == (True, False, [])
    assert [url for url in tab.requests if not url.startswith((server.url, "blob:", "data:"))] == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_stock_widgets_match_fit_and_tell_no_traceback(scheme, server, new_tab):
    tab = new_tab(**PHONE, color_scheme=scheme)
    page, heard = tab.page, []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: heard.append(str(frame))))
    page.goto(server.page("stock"))
    page.get_by_role("button", name="Fail").tap()
    page.get_by_text("could not be built").wait_for()
    page.wait_for_function("[...document.fonts].some((font) => /Awesome/.test(font.family) && font.status == 'loaded')")
    inks = {
        page.locator(part).first.evaluate("(part) => getComputedStyle(part).color")
        for part in ("body", ".widget-label", ".widget-readout", "select", ".widget-text input", "td")
    }
    assert (len(inks), fits(page), tab.errors) == (1, True, [])
    assert [url for url in tab.requests if not url.startswith((server.url, "blob:", "data:"))] == []
    assert ("Private" in "".join(heard), "Private key" in server.output()) == (False, True)


def test_calculators_in_a_box_and_a_page_of_words_finish_loading(server, new_tab):
    page = new_tab().page
    page.goto(server.page("boxed"))
    page.locator(READY).nth(1).wait_for()
    assert not page.evaluate(WAITING)
    with page.expect_console_message(lambda message: "Content Security Policy" in message.text):
        page.goto(server.page("words"))
    assert (page.inner_text("h1"), page.evaluate(WAITING)) == ("Only words", False)


def test_a_page_of_stock_widgets_comes_back_from_a_lost_line_and_reports_a_dead_kernel(server, new_tab):
    page, others = new_tab().page, server.kernels()
    page.goto(server.page("stock"))
    page.get_by_role("button", name="Fail").wait_for()
    page.context.set_offline(True)
    page.get_by_text("trying to reconnect").wait_for()
    assert not page.get_by_text("Your work is kept").is_visible()
    with page.expect_websocket():
        page.context.set_offline(False)
    page.get_by_role("button", name="Fail").click()
    page.get_by_text("could not be built").wait_for()
    (kernel,) = set(server.kernels()) - set(others)
    kernel.kill()
    page.get_by_text("Reload to carry on").wait_for()
