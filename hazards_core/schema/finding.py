"""One result of an audit."""

from typing import NamedTuple

from .scenario import Scenario

TOPICS = PROSE, CLIFF, BACKWARDS, FOREGONE, LOOPHOLE, SPIRAL = (
    "The prose against the maths",
    "Cliffs",
    "More danger that hurts less",
    "Checks that are settled before the roll",
    "Loopholes",
    "Death spirals",
)
STEEP = 0.25  # a jump of this much in one step counts as a cliff


class Finding(NamedTuple):
    """`scenario` shows it, and `page` is the chapter that it belongs to. It is `flagged` if something looks amiss.

    `subject` tells it from the others of its topic, and stays the same when house rules change its figures.
    `aside` is any ending of `text` that compares it with the book.
    `severity` is the figure behind the flag, where more is worse. It compares only findings of one subject.
    """

    topic: str
    text: str
    flagged: bool
    page: str
    scenario: Scenario
    subject: str = ""
    aside: str = ""
    severity: float = 0
