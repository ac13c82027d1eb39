"""Endless dilemmas: choose a move, then see what each was worth."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Annotated, Any
from zlib import crc32

from hazards_core.engine.tasks import Task
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.fields import Choice, Whole
from hazards_core.schema.game import Game
from hazards_core.schema.records import Slot

from ..games import ui_of
from ..learning.puzzles import MARGIN, MIXED, MOST_MOVES, NUMBER, SET, Puzzle, dealing, topics
from ..learning.sets import NumberedSets
from ..ui.any_game import GameInputs, for_each_game
from ..ui.component import once_per_screen
from ..ui.effects import Effects, Focus
from ..ui.links import link
from ..ui.page import Page
from ..ui.scene import Scene
from ..ui.widget import PageWidget

PLACE = ("number", "move", "right", "worked")
OPENING_STEPS = 40  # of dealing, about a tenth of a second


class Inputs(GameInputs):
    topic: str = MIXED
    set: Annotated[int, SET] = 1
    # Where the learner is. `right` counts the puzzles before this one.
    number: Annotated[int, NUMBER] = 1
    move: Annotated[int | None, Whole("Your move", 1, MOST_MOVES)] = None
    right: Annotated[int, Whole("Best moves found", 0, NUMBER.high)] = 0
    worked: Annotated[int | None, Whole("Checksum of the house rules played under", 0, 2**32)] = None

    @classmethod
    def slots_for(cls, games: Sequence[Game]) -> dict[str, Slot]:
        puzzling = [game for game in games if ui_of(game.book.game).puzzles()]
        topic = Choice("Topic", topics(*(game.book.game for game in puzzling)))
        return super().slots_for(puzzling) | {"topic": Slot(topic, MIXED)}

    def checksum(self) -> int:
        return crc32(repr(self.house_rules).encode())


class PuzzlesModel(Page[Inputs]):
    slug = "puzzles"
    shape = for_each_game(Inputs)
    is_for_players = True

    sets = NumberedSets(PLACE, "puzzle")

    def _dealing(self, place: Inputs, number: int) -> Task[Puzzle]:
        key = place.game, place.topic, place.set, number, place.house_rules
        return self.tasks.task(key, partial(dealing, *key), at_once=False)

    def first_view(self, inputs: Inputs) -> dict[str, Any]:
        """A puzzle that is quick to deal is there at once, so that a reload does not blank the one on the screen."""
        task = super().first_view(inputs)["task"]
        for _ in range(OPENING_STEPS):
            if task and task.running:
                task.step()
        return super().first_view(inputs)

    def view(self, inputs: Inputs) -> dict[str, Any]:
        changed = inputs.worked not in (None, inputs.checksum())
        place = self.sets.rewound(inputs) if changed else inputs
        task, refusal = None, ""
        try:
            task = self._dealing(place, place.number)
        except InputError as error:
            refusal = error.reason
        puzzle = task and task.result
        if puzzle:
            with suppress(InputError):  # the next is dealt while the learner thinks, and can fail when they get to it
                self._dealing(place, place.number + 1)
        move = puzzle.moves[place.move - 1] if puzzle and place.move and place.move <= len(puzzle.moves) else None
        told = puzzle and (puzzle.verdict(move) if move else puzzle.sentence())
        return {
            "headline": told or refusal or "Dealing a puzzle.",
            "place": place,
            "changed": changed,
            "task": task,
            "puzzle": puzzle,
            "move": move,
            "right": place.right + bool(puzzle and move == puzzle.best),
            "position": puzzle and move and link("ordeal", replace(puzzle.dilemma.position(), title=puzzle.title)),
            "margin": round(100 * MARGIN),
            "topics": topics(inputs.game),
            "has_other_games": len(self.carried_paths) > 1,
            "clean": self.sets.link(inputs),
        }

    def scene(self) -> Scene | None:
        return self.context["puzzle"].scene() if self.context["puzzle"] else None

    def rules_shown(self) -> list[str]:
        return ["check.roll", *self.context["puzzle"].cites] if self.context["puzzle"] else []

    def _go(self, **changes: Any) -> None:
        self.sets.keep(replace(self.context["place"], worked=self.inputs.checksum(), **changes))

    @once_per_screen
    def on_move(self, number: int) -> Effects:
        if not self.context["place"].move or (self.context["puzzle"] and not self.context["move"]):
            self._go(move=Whole("Move", 1, MOST_MOVES).read(number))
            yield Focus("verdict")

    @once_per_screen
    def on_next(self) -> Effects:
        if self.context["move"]:
            self._go(number=self.context["place"].number + 1, move=None, right=self.context["right"])
            yield Focus("puzzle")


class PuzzlesPage(PageWidget):
    model = PuzzlesModel
