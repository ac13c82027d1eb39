"""A set of puzzles is the same in the browser's Python."""

import pytest

from workbook.learning.puzzles import deal
from workbook.ui.links import link

from .test_site import count_numpy_loads

pytestmark = pytest.mark.slow


def test_a_link_deals_the_same_puzzles_with_no_numpy(host, phone):
    count_numpy_loads(phone)
    phone.visit(host.page(link("puzzles", set=42)))
    for number in range(1, 13):
        puzzle = deal(number, 42)
        assert puzzle.story() in " ".join(phone.body.split())
        phone.tap(puzzle.best.words).until(puzzle.verdict(puzzle.best)).tap("Next puzzle").until(f"no. {number + 1}")
    assert phone.page.evaluate("numpyLoads") == 0
