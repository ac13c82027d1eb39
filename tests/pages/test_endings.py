"""Pages give the answer that the run came to."""

from ..core.test_endings import MINE
from .reader import Reader


def test_the_workshop_follows_the_mine_to_its_end():
    reader = Reader("workshop").act("put", "hazard", MINE.write()).set("wanted", "10%").wait()
    assert "50% to stay conscious and 50% to die" in reader.headline
    assert "The nearest is DL 8" in reader.text


def test_falling_says_that_a_fate_plan_passed_it_over():
    reader = Reader("falling").set("height", 0).wait()
    assert not reader.page.context["caveats"]
    assert "passed over the fall" in reader.set("height", 65).set("character.spend_fate", "reroll").wait().text
