"""A browser three years old, simulated by making newer styles and scripts unknown to Chromium."""

import pytest

NEWER_STYLES = r"light-dark(?=\()|color-mix(?=\()|(?<=:)has(?=\()|oklch(?=\()"
NEWER_SCRIPT = """
for (const name of ["toSorted", "toReversed", "toSpliced", "with"]) delete Array.prototype[name];
delete Object.groupBy; delete Map.groupBy; delete Promise.withResolvers; delete AbortSignal.any; delete URL.canParse;
"""


def age(tab):
    script = "(all, newer) => all.forEach((s) => (s.innerHTML = s.innerHTML.replace(RegExp(newer, 'g'), 'unknown')))"
    tab.page.locator("style").evaluate_all(script, NEWER_STYLES)


def colour(tab, selector, part):
    return tab.page.locator(selector).first.evaluate("(found, part) => getComputedStyle(found)[part]", part)


@pytest.mark.parametrize(
    ("scheme", "card", "dead"),
    [("light", "rgb(255, 253, 248)", "rgb(122, 32, 56)"), ("dark", "rgb(38, 34, 30)", "rgb(173, 51, 80)")],
)
def test_an_old_browser_has_the_colours_and_the_controls(scheme, card, dead, new_tab, server):
    tab = new_tab(color_scheme=scheme)
    tab.page.add_init_script(NEWER_SCRIPT)
    age(tab.visit(server.page("falling")))
    assert colour(tab, ".hz-nav details ul", "backgroundColor") == card
    assert colour(tab, ".hz-plot .tone-dead", "color") == dead
    assert colour(tab, ".hz-scene .sky", "fill") != "rgb(0, 0, 0)"
    tab.unfold("your own totals")
    assert "No stage is traded" in tab.choose("Trade stages with Guard for", "No trade").text
    assert "From 70 ft" in tab.type("Height", "70").headline
    age(tab.visit(server.page("hunger")))
    assert colour(tab, ".hz-radios input:checked", "opacity") == "1"
    assert tab.errors == []
