"""A reader's long words, large text and right-to-left names leave a page in shape."""

import pytest

from hazards_core.immortal_legacy.ordeal import Ordeal
from workbook.chapters import CHAPTERS, LEARN, in_section, sections
from workbook.pages import page_class
from workbook.ui.links import encode, link

PHONE = {"width": 390, "height": 844}
LARGE_TEXT = "html { font-size: 200% }"
LONGEST = {"name": 40, "label": 40, "title": 120, "about": 400}
TOO_WIDE = """(width) => document.documentElement.scrollWidth <= width ? [] : [
    document.documentElement.scrollWidth,
    ...[...document.querySelectorAll('body *')]
        .filter((each) => each.getBoundingClientRect().right > width && !each.closest('.hz-scroll *, svg *'))
        .slice(0, 4).map((each) => each.outerHTML.slice(0, 90))]"""


def unbroken(table, words):
    """The table with each name, title and story as one long word. `words` keeps mentions of a name in step."""
    if isinstance(table, list):
        return [unbroken(each, words) for each in table]
    if not isinstance(table, dict):
        return words.get(table.lower(), table) if isinstance(table, str) else table
    for key, longest in LONGEST.items():
        if key in table:
            words.setdefault(table[key].lower(), str(len(words)).rjust(longest, "W"))
    return {key: unbroken(value, words) for key, value in table.items()}


def long_worded(slug):
    """The address of a chapter as it opens, but with the longest words that it takes."""
    kind = page_class(slug)
    page = kind()
    if kind.title_path:
        page.set(kind.title_path, "A title")
    if "search" in page.entered.slots(""):
        page.set("search", "W" * 60)
    return f"{slug}.ipynb#{encode(kind(**unbroken(page.entered.raw, {})).document())}"


@pytest.mark.parametrize("slug", CHAPTERS)
def test_long_words_never_widen_a_page(slug, visit):
    tab = visit(long_worded(slug), viewport=PHONE)
    assert "was not opened" not in tab.text
    tab.page.locator("main summary").evaluate_all("all => all.forEach((each) => each.click())")
    assert tab.settle().page.evaluate(TOO_WIDE, PHONE["width"]) == []
    tab.page.set_viewport_size({"width": 1240, "height": 900})
    assert tab.page.evaluate(TOO_WIDE, 1240) == []


@pytest.mark.parametrize("slug", [chapter.slug for chapter in in_section(LEARN)])
def test_large_text_never_widens_a_page_for_learners(slug, visit):
    tab = visit(slug, viewport=PHONE)
    tab.page.add_style_tag(content=LARGE_TEXT)
    assert tab.page.evaluate(TOO_WIDE, PHONE["width"]) == []


def test_with_large_text_the_menu_stays_on_a_phone(visit):
    tab = visit("glossary", viewport=PHONE)
    tab.page.add_style_tag(content=LARGE_TEXT)
    assert tab.page.evaluate("getComputedStyle(document.querySelector('nav summary')).fontSize") == "27.2px"
    for section in sections():
        menu = tab.page.locator("nav details", has=tab.page.get_by_text(section, exact=True))
        menu.locator("summary").click()
        for each in menu.locator("summary, a").all():
            box = each.bounding_box()
            assert 0 <= box["x"] <= box["x"] + box["width"] <= PHONE["width"]


def test_a_right_to_left_name_does_not_reorder_what_is_beside_it(visit):
    party = [{"name": "שרה", "endurance": 4}, {"name": "علي", "endurance": 4}]
    scenario = {"until": "0 rounds", "party": party, "events": [{"do": "fall", "height": "40 ft"}]}
    tab = visit(link("ordeal", Ordeal.read(scenario)))
    names = tab.page.locator(".hz-party b", has_text="שרה")
    assert names.count()
    # A number straight after the name is what the name would draw to its left.
    assert names.evaluate_all(
        """all => all.every((name) => {
            const after = document.createTextNode(": 27%"), range = document.createRange();
            name.after(after);
            range.selectNode(after);
            return range.getBoundingClientRect().left >= name.getBoundingClientRect().right - 1;
        })"""
    )
