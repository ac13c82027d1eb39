"""One hazard against one character, as an impact report runs it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from .scenario import Scenario


class Matchup(NamedTuple):
    """It is tried at each of `doses`, mildest first: values of the input at `path`, such as a height or a time.

    With no doses it is run as it stands. `who` is blank if the scenario brings its own characters.
    """

    hazard: str
    who: str
    scenario: Scenario
    path: str = ""
    doses: Sequence[Any] = ()
    dosed: str = "after {}"  # a dose in words
    sample: bool = False  # whether the hazard is one of our samples, as against the book's or the reader's
    page: str = ""  # the chapter that shows it, if not the one for any scenario of its kind

    @property
    def is_timed(self) -> bool:
        return self.path == "until"

    def at(self, dose: Any) -> Scenario:
        """Its scenario at a dose. If that is how long something lasts, the end moves too, for as much aftermath."""
        base = self.scenario
        if dose is None:
            return base
        scenario = base.with_input(self.path, dose)
        if self.path.endswith(".lasts"):
            return scenario.with_input("until", base.input("until").value + dose - base.input(self.path).value)
        return scenario
