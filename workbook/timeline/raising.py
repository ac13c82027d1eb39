"""The fold that says which scores to raise. The page's inputs hold the ordeal as `scenario`, and have `raising`."""

from functools import partial
from typing import Annotated, Any

from hazards_core.analysis.raising import POINTS, Raises, raising
from hazards_core.engine.tasks import Task, Work
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.fields import Flag, Text
from hazards_core.schema.records import Record

from ..ui.component import Component, once_per_screen
from ..ui.effects import Effects, OfferUndo

ANY = "any"


class Asked(Record):
    """A name or a sort that the ordeal does not have counts as a blank."""

    points: Annotated[int, POINTS] = 3
    who: Annotated[str, Text("Whose", longest=40)] = ""
    sort: Annotated[str, Text("Spend them on", longest=40)] = ""
    best_play: Annotated[bool, Flag("With the best play")] = False


def _answer(*question: Any) -> Work[Raises | str]:
    """Or the reason that there is none, which takes nothing from the rest of the page."""
    try:
        return (yield from raising(*question))
    except InputError as error:
        return error.reason


class Raising(Component):
    @property
    def ordeal(self) -> Any:
        return self.page.inputs.scenario

    def names(self) -> dict[str, str]:
        return {name: name for name in self.ordeal.by_name()}

    def sorts(self) -> dict[str, str]:
        scores = self.ordeal.book.mechanics.controlled.values()
        return {ANY: "Any"} | {score.sort: score.sort for score in scores}

    @property
    def member(self) -> int:
        names, who = list(self.names()), self.page.inputs.raising.who
        return names.index(who) if who in names else 0

    def task(self) -> Task[Raises | str]:
        asked, ordeal = self.page.inputs.raising, replace(self.ordeal, title="", about="")
        scores = ordeal.book.mechanics.controlled
        among = tuple(key for key, score in scores.items() if score.sort == asked.sort) or tuple(scores)
        question = ordeal, asked.points, self.member, among, asked.best_play
        return self.page.tasks.task(("raising", *question), partial(_answer, *question))

    @once_per_screen
    def on_raise(self, words: str, scores: dict[str, int]) -> Effects:
        self.page.require_answer("Mend the ordeal first.")
        holder = f"scenario.party.{self.member + 1}" if self.ordeal.party else "scenario.character"
        for key, score in scores.items():
            for before_set in self.page.hooks("before_set"):  # as if typed, so that the reader's party is left alone
                before_set(f"{holder}.{key}", score)
            self.entered.type_in(f"{holder}.{key}", score)
        yield OfferUndo(f"Raised {words}.")
