"""Calculators among stock widgets, in JupyterLab and published."""

import nbformat
import pytest
from playwright.sync_api import expect

from ..hosting.sharing import run_notebook
from ..serving import BIN, PATIENCE, free_port, running, serving, step_left

TOKEN = "a-test-token"
CELLS = [
    """
import ipywidgets as widgets
from hazards_core import samples
from workbook.pages.falling import FallingPage

fall = FallingPage(height="70 ft", character=samples.FARMER)
slider, heard = widgets.IntSlider(70, max=200, step=10, description="Drop"), widgets.Label()
widgets.link((slider, "value"), (fall, "height"))
fall.observe(lambda change: setattr(heard, "value", f"Python heard {change.new.dead}"), "odds")
widgets.VBox([slider, heard, widgets.HBox([fall.controls, fall.answer]), fall.chart("heights")])
""",
    "widgets.VBox([FallingPage(height=20)])",
]


@pytest.fixture
def folder(tmp_path):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell.strip()) for cell in CELLS])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, tmp_path / "linked.ipynb")
    return tmp_path


@pytest.fixture
def lab(folder, new_tab):
    port = free_port()
    command = [BIN / "hazards", "lab", folder, "--no-browser", "--port", port]
    with running(command, port, env={"JUPYTER_TOKEN": TOKEN}) as server:
        tab = new_tab(viewport={"width": 1400, "height": 3600})
        tab.page.add_init_script("""localStorage["hazards-workbook:character"] = '{"name": "Giant", "size": 3}'""")
        yield run_notebook(tab, f"{server.url}/lab/tree/linked.ipynb?token={TOKEN}")
        tab.page.goto("about:blank")


def shows(locator, text):
    expect(locator).to_contain_text(text, timeout=PATIENCE * 1000)


def test_a_stock_slider_and_a_calculator_move_each_other(lab):
    parts, other = lab.page.locator(".hz-part"), lab.page.locator(".hz-page:not(.hz-part)")
    controls, answer, chart = (parts.nth(place) for place in range(3))
    shows(answer, "From 70 ft, your chances are 4% to walk away, 10% to end up unconscious and 86% to die.")
    shows(other, "Giant")
    assert (answer.locator(".hz-chart, .hz-controls").count(), chart.locator(".hz-chart").count()) == (0, 1)

    assert (answer.locator(".grip").is_visible(), other.locator(".grip").is_visible()) == (False, True)
    assert other.locator(".hz-play").bounding_box()["height"] == 44

    step_left(lab.page.locator(".noUi-handle"))
    shows(answer, "From 60 ft")
    shows(chart.locator("svg[role=img]"), "60 ft")
    shows(lab.page.locator(".jp-OutputArea").first, "Python heard 45%")
    assert controls.get_by_role("slider").input_value() == "60"

    box = controls.get_by_role("textbox", name="Height")
    box.fill("50")
    box.press("Enter")
    shows(lab.page.locator(".widget-readout"), "50")
    shows(lab.page.locator(".jp-OutputArea").first, "Python heard 9%")
    shows(answer, "From 50 ft")

    # A label belongs to its own calculator, though the one above has the same.
    other.get_by_text("Land on something soft").click()
    expect(other.get_by_label("Land on something soft")).to_be_checked()
    expect(controls.get_by_label("Land on something soft")).not_to_be_checked()
    shows(other.locator(".hz-headline"), "From 20 ft")


def test_every_calculator_on_a_published_page_keeps_its_work(folder, new_tab):
    with serving(folder) as server:
        page = new_tab().visit(server.page("linked")).page
        headlines = page.locator(".hz-headline")
        for place, (before, after) in enumerate([(70, 50), (20, 35)]):
            shows(headlines.nth(place), f"From {before} ft")
            expect(boxes := page.get_by_role("textbox", name="Height")).to_have_count(2, timeout=PATIENCE * 1000)
            boxes.nth(place).fill(str(after))
            boxes.nth(place).press("Enter")
            shows(headlines.nth(place), f"From {after} ft")
        page.reload()
        shows(headlines.nth(0), "From 50 ft")
        shows(headlines.nth(1), "From 35 ft")
        shows(page.locator(".widget-readout"), "50")
        page.goto("about:blank")
