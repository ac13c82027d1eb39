"""Every chapter is driven once, and checked for access: by axe-core, at 390 px, in light and dark."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from workbook.chapters import CHAPTERS

# What to do on each page, and words that are there afterwards but not before.
SCRIPTS = {
    "index": (lambda tab: tab.type("Drag the figure up the cliff", "60"), "45%"),
    "course": (lambda tab: tab.press("Incarna").press("Show me"), "unencumbered"),
    "practice": (lambda tab: tab.tick("Answer key"), ": answer key"),
    "puzzles": (lambda tab: tab.press("Let it stand"), "That is the best move"),
    "adventure": (lambda tab: tab.press("Drop 55 ft to the riverbed"), "Roll a d10"),
    "glossary": (lambda tab: tab.type("Search", "unfetter"), "1 term for"),
    "sheet": (lambda tab: tab.choose("Game", "Incarna"), "Unfettered"),
    "basics": (lambda tab: tab.press("Take a tiring stage").press("Take a Death Mark"), "DL 12 is 10%"),
    "falling": (
        lambda tab: tab.unfold("your own totals").choose("Trade stages with Guard for", "No trade"),
        "No stage is traded",
    ),
    "fire": (lambda tab: tab.choose("How", "Do nothing"), "kills you as round 5 ends"),
    "hunger": (lambda tab: tab.tick("Rationed").type("A meal every", "2 days"), "alive after 30 days is 100%"),
    "bleeding": (lambda tab: tab.unfold("How much does a kit").tick("Nobody"), "wounds, you are certain to die"),
    "exertion": (lambda tab: tab.press("Labor").type("First DL", "30").unfold("One roll"), "1–100 Unconscious"),
    "temperature": (lambda tab: tab.type("Time in the open", "8h").tick("Dressed for the climate"), "85% to die"),
    "suffocation": (lambda tab: tab.tick("Swimming or fighting"), "hold your breath for 48 rounds (4 minutes)"),
    "wakefulness": (lambda tab: tab.unfold("Count lost MP").type("MP a night restores", "3"), "up to 12 MP"),
    "illness": (
        lambda tab: tab.press("Define an illness of your own").tick("Cures").type("Name", "Grey lung"),
        "Grey lung (DL 14",
    ),
    "disease": (lambda tab: tab.choose("What people share", "Shared food"), "brings 2 cases"),
    "poison": (lambda tab: tab.tick("An antidote is at hand").type("Taken after", "2 rounds"), "Most damage 8"),
    "concoctions": (lambda tab: tab.press("Medication").type("Miss dose number", "3"), "A dose was missed"),
    "symbiotes": (lambda tab: tab.unfold("Hunger eel").press("Remove symbiote 2"), "certain to stay conscious"),
    "ordeal": (
        lambda tab: (
            tab.choose("Add a companion", "Veteran")
            .press("Add: add a companion")
            .press("Play it here ↓")
            .press("Farmer rolled 1")
        ),
        "Farmer: Death Mark number 1",
    ),
    "encumbrance": (
        lambda tab: tab.press("Add a pack animal").press("Put Camp kit on the animal"),
        "capacity of 5: unencumbered",
    ),
    "exhaustion": (lambda tab: tab.type("Extreme measures", "4"), "which is death"),
    "journey": (
        lambda tab: (
            tab.unfold("Clerk").unfold("Play it leg by leg").press("Roll the next leg").press("Roll the next leg")
        ),
        "Waypoint 2, 3 days from the start",
    ),
    "chi": (lambda tab: tab.unfold("Demonstrate for 3").type("Points", "9"), "You run short of Chi"),
    "party": (lambda tab: tab.press("Add Scholar").unfold("How they are now").type("HP now", "7"), "7 of 30 HP"),
    "table": (
        lambda tab: (
            tab.press("Try it with four of our samples")
            .press("Do something to Farmer")
            .press("A bite…")
            .press("Do it now")
        ),
        "Vitality against a dose of venom",
    ),
    "house-rules": (lambda tab: tab.unfold("Falling").press("Triangular"), "1 house rule in force"),
    "variants": (lambda tab: tab.press("Our sample: Pack mules").unfold("untouched"), "A growing load moves most"),
    "workshop": (lambda tab: tab.press("Crumbling ledge").type("The risk that you want", "10%"), "The nearest is DL"),
    "bench": (
        lambda tab: tab.press("Solve").choose("By changing", "Stamina ranks"),
        "“Stamina ranks” can be 4 or more",
    ),
    "audit": (lambda tab: tab.unfold("Farmer").press("Veteran"), "can never fail the first 7 checks"),
    "beside": (lambda tab: tab.choose("Hazard", "Thirst").type("Days without water", "6"), "After 6 days without"),
}


@pytest.mark.parametrize("slug", CHAPTERS)
def test_a_chapter_works_and_everyone_can_use_it(slug, visit):
    script, words = SCRIPTS[slug]
    tab = visit(slug, viewport={"width": 390, "height": 800})
    assert words not in tab.text
    script(tab).page.locator("main", has_text=words.split()[-1]).wait_for()
    assert words in tab.text
    tab.page.wait_for_function("document.querySelector('[role=status]').textContent")
    for width, scheme in ((390, "dark"), (1240, "light")):
        tab.page.set_viewport_size({"width": width, "height": 800})
        tab.page.emulate_media(color_scheme=scheme)
        assert tab.page.evaluate("document.documentElement.scrollWidth") <= width
        found = Axe().run(tab.page).response["violations"]
        serious = [
            (each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")
        ]
        assert serious == []
    # Whatever can be clicked is something that the keyboard can reach.
    clickable = tab.page.locator("main :is([data-act], [data-path], [data-download], [data-local], summary)")
    assert clickable.evaluate_all("all => all.filter((each) => each.tabIndex < 0).length") == 0
