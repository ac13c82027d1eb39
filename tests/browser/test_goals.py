"""An author prepares a second edition on a phone with a slow line: goals, a fit, what got worse, and the chapter."""

from hazards_core import Variant, impact

from ..edition_check import assert_agrees
from .phone import PHONE, Phone
from .test_variants import download


def test_four_goals_are_fitted_and_the_edition_agrees_with_the_engine(server, new_tab):
    tab = Phone(new_tab(**PHONE).page.context).visit(server.page("variants"))
    tab.unfold("Start a new variant").press("New for Immortal Legacy").half_type("Name", "Second edition")
    tab.choose("Hazard", "Hunger").choose("Outcome", "median time to death")
    tab.half_type("At least", "19 days").half_type("At most", "23 days").press("Add the goal")
    tab.choose("Who", "Veteran").half_type("At least", "5 weeks").press("Add the goal")
    tab.choose("Hazard", "Thirst").half_type("At most", "1 week").press("Add the goal")
    tab.choose("Who", "Farmer").choose("Outcome", "chance of death").half_type("How much of it", "4 days")
    tab.half_type("At most", "5%").half_type("Name it, if you like", "Four dry days").press("Add the goal")
    assert "1 of 4 goals met." in tab.reload().text

    tab.press("Fit the rules")
    assert "What else it moves" in tab.text and "The search was" in tab.text
    assert "4 of 4 goals met." in tab.press("Use this way: way 1").text

    variant = Variant.loads(download(tab, "Save file")[1])
    assert (len(variant.goals), variant.check().met) == (4, True)
    worse = [f"{each.label}. {each.latest.text}" for each in impact(variant).worse]
    shown = [text.splitlines()[0] for text in tab.page.locator(".hz-finding-changes li").all_inner_texts() if text]
    assert worse and [text.strip() for text in shown[: len(worse)]] == worse

    name, text = download(tab, "Edition as Markdown")
    assert name == "Second edition.md"
    assert_agrees(text, variant)
    assert tab.page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    assert tab.errors == []


def test_a_chapters_scenario_arrives_in_sight_and_joins_the_unsaved_variant(server, new_tab):
    tab = Phone(new_tab(**PHONE).page.context).visit(server.page("variants"))
    tab.press("Our sample: Pack mules").visit(server.page("encumbrance"))
    tab.follow(lambda: tab.tap("Make this a goal"))
    tab.page.wait_for_function(
        "document.querySelector('[data-key=sentence]').getBoundingClientRect().bottom < innerHeight"
    )
    tab.half_type("At least", "5").press("Add the goal")
    assert "Pack mules Incarna · 1 house rule · 1 goal" in tab.text
