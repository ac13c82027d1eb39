"""An edition on paper and on a phone."""

import re
import shutil
import subprocess

import pytest

from workbook.edition import Edition

from ..test_edition import LEAN, SHELF

TOO_WIDE = "[...document.querySelectorAll('html, figure div')].filter(it => it.scrollWidth > it.clientWidth).length"


@pytest.fixture
def opened(browser):
    page = browser.new_page(viewport={"width": 390, "height": 844})
    page.set_content(Edition(LEAN, SHELF, marked=True).html())
    page.evaluate("document.fonts.ready")
    yield page
    page.close()


def test_nothing_is_wider_than_a_phone(opened):
    assert opened.evaluate(TOO_WIDE) == 0


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler")
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_each_page_has_its_number_and_all_but_the_first_a_running_head(opened, paper):
    text = subprocess.run(
        ["pdftotext", "-layout", "-", "-"], input=opened.pdf(format=paper), capture_output=True
    ).stdout
    pages = [re.sub(" +", "", page).split() for page in text.decode().split("\f")[:-1]]
    assert [page[-1] for page in pages] == [str(number) for number in range(1, len(pages) + 1)]
    assert [page[0].startswith("THELEANYEARS") for page in pages] == [False] + [True] * (len(pages) - 1)
    assert 8 < len(pages) < 16
