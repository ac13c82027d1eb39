"""The stock widgets that the three headline chapters build, used in JupyterLab."""

import pytest
from playwright.sync_api import expect

from ..hosting.sharing import run_all
from ..serving import BIN, PATIENCE, free_port, running, step_left

TOKEN = "showpieces"


@pytest.fixture(scope="module")
def lab():
    port = free_port()
    with running([BIN / "hazards", "lab", "--no-browser", "--port", port], port, env={"JUPYTER_TOKEN": TOKEN}) as lab:
        yield lab


@pytest.fixture
def showpiece(lab, new_tab):
    """Run a chapter, and return the output of the cell whose widget has these words."""

    def run(chapter, words):
        # Tall enough for every cell, since JupyterLab draws only those in view.
        tab = new_tab(viewport={"width": 1240, "height": 12_000})
        run_all(tab, f"{lab.url}/lab/workspaces/{chapter}/tree/{chapter}.ipynb?token={TOKEN}")
        page = tab.page
        widget = page.locator(".jp-OutputArea-output:has(.widget-vbox)", has_text=words)
        widget.wait_for()
        page.locator(".jp-InputPrompt", has_text="*").last.wait_for(state="detached")  # later cells may move it
        return widget

    return run


def shows(widget, words):
    expect(widget).to_contain_text(words, timeout=PATIENCE * 1000)


def test_the_slider_changes_the_odds_of_a_fall(showpiece):
    fall = showpiece("falling", "Drop in feet")
    shows(fall, "From 65 ft.")
    step_left(fall.get_by_role("slider"))
    shows(fall, "From 60 ft. At once: conscious 30%, unconscious 25%, dead 45%.")
    fall.get_by_label("Soft ground").check()
    shows(fall, "dead 0%.")


def test_play_runs_a_fire_to_its_end(showpiece):
    fire = showpiece("fire", "Rounds gone")
    shows(fire, "On fire: the next round deals 4.")
    fire.locator(".widget-play button").first.click()
    shows(fire, "Dead of fire after 5 rounds.")
    fire.get_by_label("Plan").select_option(label="Drop and roll")
    shows(fire, "Conscious at stage 0, with 20 HP")


def test_the_buttons_step_through_a_famine_and_back(showpiece):
    famine = showpiece("hunger", "Go hungry")
    shows(famine, "Day 5. Conscious at stage 1")
    for name, answer in [
        ("Undo", "Day 4. Conscious at stage 2"),
        ("Go hungry", "Day 5. Conscious at stage 3"),
        ("Eat and rest", "Day 6. Conscious at stage 1"),
    ]:
        famine.get_by_role("button", name=name, exact=True).click()
        shows(famine, answer)
