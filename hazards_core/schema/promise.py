"""Something that a book says in prose, as a range that its maths should be in."""

from typing import NamedTuple

from .scenario import Scenario


class Promise(NamedTuple):
    """The figures are our reading of the book's words."""

    name: str
    scenario: Scenario
    outcome: str
    at_least: str | None = None
    at_most: str | None = None
