"""Following the coach through a fall, by touch on a phone."""

from hazards_core import ordeal, samples

from .test_table import opened  # noqa: F401


def starred(tab, within):
    return tab.page.locator(f"{within} :has(> .hz-starred)")


def test_a_farmer_who_follows_the_coach_lives_through_a_fall_on_the_worst_dice(opened):  # noqa: F811
    with opened("party") as tab:
        tab.press("Add Farmer").follow(tab.page.get_by_role("link", name="Go to the table").tap)
        tab.press("Now…").press("A fall…").type("Height", "75 ft").press("Do it now").until("100% with Fate")
        unaided = ordeal(samples.FARMER, "1 day").then("fall", height="75 ft").odds().dead.opposite
        assert f"{unaided} lives" in tab.page.inner_text(".hz-seat-odds")
        for _ in ("Gymnastics", "Guard"):
            if "before the roll" in starred(tab, ".hz-ask").get_attribute("aria-label"):
                starred(tab, ".hz-ask").tap()
            tab.settle().press("I rolled 1").until("100% with Fate")
            if starred(tab, "p.hz-spend").and_(tab.page.locator("button")).count():
                starred(tab, "p.hz-spend").tap()
                tab.settle()
        assert "100% lives" in tab.until("100% lives").page.inner_text(".hz-seat-odds")
        assert "3 Fate" not in tab.page.inner_text(".hz-seat-tags").replace("\xa0", " ")
        tab.unfold("Luck and choice").until("From 100% to 100%. In percentage points: luck 0, choice 0")

        # The page is measured as the press leaves it, and again once the figures have come.
        tab.press("Now…").press("A fall…").hold_replies().tap("Do it now")
        tab.page.evaluate("""new MutationObserver(() => {
            const hints = [...document.querySelectorAll(".hz-ask .hz-hint")].map((each) => each.textContent);
            const boxes = [...document.querySelectorAll(".hz-table-play .hz-button")].map((each) => {
                const { x, y, width, height } = each.getBoundingClientRect();
                return [x, y + scrollY, width, height];
            });
            if (hints.length) (window.seen ??= {})[hints.includes("…") ? "before" : "after"] = boxes;
        }).observe(document.querySelector("main"), { subtree: true, childList: true, characterData: true })""")
        tab.release_replies().page.wait_for_function("window.seen?.after")
        assert tab.page.evaluate("seen.before") == tab.page.evaluate("seen.after")
