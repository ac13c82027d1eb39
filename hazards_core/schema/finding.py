"""One result of an audit."""

from collections.abc import Callable
from typing import NamedTuple

from .promise import Promise
from .scenario import Scenario

TOPICS = PROSE, PACE, CLIFF, BACKWARDS, FOREGONE, LOOPHOLE, SPIRAL = (
    "The prose against the maths",
    "Too harsh or too mild",
    "Cliffs",
    "More danger that hurts less",
    "Checks that are settled before the roll",
    "Loopholes",
    "Death spirals",
)
STEEP = 0.25  # a jump of this much in one step counts as a cliff
FAR = 4  # a figure this many times the book's, or this many times less, is out of proportion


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
    sample: bool = False  # whether it is about one of our sample hazards


class Claim(NamedTuple):
    """A promise for the audit to check. `words` gives the finding for an outcome, in place of the usual wording."""

    promise: Promise
    page: str = ""
    words: Callable[[float], str] | None = None


def times_apart(one: float, other: float, least: float = 0.5) -> float:
    """The greater over the lesser. Anything under `least` counts as that, or two trifles could be far apart."""
    low, high = sorted(max(float(each), least) for each in (one, other))
    return 1 if low == high else high / low


def far_from_book(harsher: bool, figure: str) -> str:
    """The ending of a finding whose figure is `FAR` from the book's."""
    return f" That is far {'harsher' if harsher else 'milder'} than by the book ({figure})."
