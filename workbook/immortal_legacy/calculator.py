"""Pages that answer a ready-shaped ordeal."""

from contextlib import suppress
from random import randrange
from typing import Annotated, Any, ClassVar, TypeVar

from hazards_core import InputError
from hazards_core.engine.effort import NotYet
from hazards_core.engine.table import Face
from hazards_core.engine.values import replace
from hazards_core.games import EDITORS
from hazards_core.immortal_legacy.book import BOOK, Rules
from hazards_core.immortal_legacy.character import Character
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.samples import FARMER
from hazards_core.schema.dice_fields import TypedFace
from hazards_core.schema.fields import Flag, ListOf, Text
from hazards_core.schema.records import Record
from hazards_core.schema.rulebook import HouseRules, Overlay, Rulebook
from hazards_core.schema.scenario import Scenario
from hazards_core.timeline.event import BaseEvent
from hazards_core.timeline.outcome import Story

from ..timeline.conscious import ConsciousBoxes
from ..timeline.shelving import Shelving
from ..ui.editor import SEED, SEEDS
from ..ui.page import Page
from .character_panel import CharacterPanel
from .playback import Playback

ALLY = Flag("An ally helps if you pass out")  # for every page on which the character helps themselves


class Situation(Record):
    """What every Immortal Legacy calculator takes. `seed` and `faces` are for its worked example alone."""

    title: Annotated[str, Text("Title", longest=120)] = ""
    character: Annotated[Character, Character.alone()] = Character()
    house_rules: Annotated[Overlay, HouseRules(BOOK)] = ()
    seed: Annotated[int, SEED] = 1
    faces: Annotated[tuple[Face, ...], ListOf("Your own dice", TypedFace(), hint="In order, such as 7, 3")] = ()

    @property
    def rules(self) -> Rules:
        return BOOK.under(self.house_rules)

    def ordeal(self, until: int, *events: BaseEvent) -> Ordeal:
        ordeal = Ordeal(
            title=self.title, until=until, character=self.character, events=events, house_rules=self.house_rules
        )
        ordeal.validate()
        return ordeal

    def to_the_end(self, *events: BaseEvent) -> Ordeal:
        """An ordeal that goes on until nothing is left going."""
        return replace(self.ordeal(0, *events), runs_on=True)

    def story(self, ordeal: Ordeal) -> Story:
        try:
            return replace(ordeal, dice=self.faces).play(self.seed)
        except InputError as error:
            raise InputError(error.reason, "faces" if error.path == "dice" else error.path) from None


S = TypeVar("S", bound=Situation)
MIRRORED = ("title", "character", "house_rules", "journal")


class Calculator(Page[S]):
    """A ready-shaped ordeal with a few controls."""

    carried: ClassVar[dict[str, str]] = {"character": "character", BOOK.game: "house_rules"}
    character = CharacterPanel()
    shelf = Shelving()
    boxes = ConsciousBoxes()
    is_for_players = True
    hurries, keeps, title_path, full_editor = True, True, "title", EDITORS[Ordeal.kind]

    def __init__(self, **entered: Any) -> None:
        super().__init__(**{"character": FARMER.write(), **entered})

    @property
    def book(self) -> Rulebook[Any]:
        return BOOK

    def scenario(self, inputs: S) -> Ordeal:
        raise NotImplementedError

    def playback(self) -> Playback:
        """The view's `story`, at the reader's step."""
        return Playback(self.context["story"], self.inputs.character, self.stamp, self.step)

    def shown_scenario(self) -> Scenario | None:
        """One that runs on is given the time that it came to, once that is known, so that it can be played through."""
        ordeal = super().shown_scenario()
        if isinstance(ordeal, Ordeal) and ordeal.runs_on:
            with suppress(NotYet, InputError), self.asking("scenario"):
                odds = ordeal.odds()
                if odds.exact or not self.tasks.busy:
                    longer = replace(ordeal, until=odds.until)
                    longer.validate()
                    return longer
        return ordeal

    def stands_for(self, inputs: S, ordeal: Ordeal) -> bool:
        """Whether a file's ordeal is the one that these inputs make."""
        own = self.scenario(inputs)
        return own == (replace(ordeal, until=own.until) if own.runs_on and ordeal.runs_on else ordeal)

    def guess(self, ordeal: Ordeal) -> dict[str, Any]:
        """The inputs that might have made an ordeal. A wrong guess is caught, so it need not check."""
        return {}

    @staticmethod
    def mirrored(scenario: Scenario) -> dict[str, Any]:
        return {key: value for key, value in scenario.write().items() if key in MIRRORED}

    def own_inputs(self) -> dict[str, Any]:
        return {key: value for key, value in self.inputs.write().items() if key not in MIRRORED}

    def entered_from(self, scenario: Scenario | None, own: dict[str, Any] | None) -> dict[str, Any] | None:
        if scenario is None:
            return super().entered_from(scenario, own)
        if not isinstance(scenario, Ordeal):
            return None
        mirrored = self.mirrored(scenario)
        tries = ([] if own is None else [own]) + ([self.guess(scenario)] if scenario.events else [])
        # A file in which help comes whether or not the character is conscious has an ally, even if it names none.
        for inputs in (*tries, *(each | {"ally": True} for each in tries)):
            entered = {key: value for key, value in inputs.items() if value is not None} | mirrored
            with suppress(InputError):
                read = self.shape.read(entered)
                # A file of this page's own may have a set time, where the page runs on.
                runs_on = scenario.runs_on or (own is not None and self.scenario(read).runs_on)
                if self.stands_for(read, replace(scenario, runs_on=runs_on)):
                    return entered
        return None

    def on_reroll(self) -> None:
        self.entered.put("seed", randrange(SEEDS))
        self.entered.put("faces", None)
