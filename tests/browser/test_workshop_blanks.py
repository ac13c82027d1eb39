"""The controls in a rule's sentence."""

import pytest

from workbook.ui.links import link

FITS = """select => {
    const free = select.cloneNode(true);
    free.style.cssText = "width: auto; max-width: none; position: absolute";
    select.after(free);
    const spare = select.offsetWidth - free.offsetWidth;
    free.remove();
    return spare >= 0 && select.getBoundingClientRect().right <= innerWidth;
}"""


@pytest.mark.parametrize("width", [1300, 390])
def test_a_list_is_as_wide_as_its_words(visit, width):
    page = visit(link("workshop", game="srd")).page
    page.set_viewport_size({"width": width, "height": 900})
    lists = page.locator(".hz-sentence select").all()
    assert lists[0].input_value() == "dexterity"
    assert all(each.evaluate(FITS) for each in lists)
