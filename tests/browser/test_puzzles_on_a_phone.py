"""Each kind of puzzle, solved by touch."""

from workbook.learning.puzzles import deal

from .phone import PHONE
from .test_learning_on_a_phone import is_in_view


def test_the_first_screen_has_the_whole_puzzle_and_the_verdict_comes_into_view(visit):
    tab = visit("puzzles", **PHONE)
    for number in range(1, 7):
        puzzle = deal(number)
        assert is_in_view(tab, ".hz-puzzle h2")
        tab.page.evaluate("scrollTo({top: 0, behavior: 'instant'})")
        assert is_in_view(tab, ".hz-scene")
        assert is_in_view(tab, ".hz-moves")
        tab.page.get_by_role("button", name=puzzle.best.words, exact=True).tap()
        tab.page.get_by_text(puzzle.verdict(puzzle.best)).wait_for()
        assert is_in_view(tab.settle(), ".hz-verdict")
        tab.press("Next puzzle")
    assert "6 of 6 right" in tab.text
