"""Pages that answer a ready-shaped ordeal."""

from contextlib import suppress
from random import randrange
from typing import Annotated, Any, TypeVar

from msgspec.structs import force_setattr

from hazards_core.engine.effort import NotYet
from hazards_core.engine.table import Face
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.games import EDITORS
from hazards_core.schema.dice_fields import TypedFace
from hazards_core.schema.fields import ListOf, Text
from hazards_core.schema.game_record import GameFile, PerGame
from hazards_core.schema.rulebook import HouseRules, Overlay
from hazards_core.schema.scenario import Scenario
from hazards_core.timeline.book import TimelineBook
from hazards_core.timeline.ordeal import ONE_CHARACTER, BaseOrdeal
from hazards_core.timeline.outcome import Story

from ..ui.editor import SEED, SEEDS
from ..ui.page import Page
from .character_panel import CharacterPanel
from .conscious import ConsciousBoxes
from .plan_panel import PlanPanel
from .shelving import Shelving
from .well_spent import WellSpent


class BaseSituation(GameFile):
    """What every calculator takes. `seed` and `faces` are for its worked example alone."""

    title: Annotated[str, Text("Title", longest=120)] = ""
    character: Annotated[Any, ONE_CHARACTER] = None
    house_rules: Annotated[Overlay, PerGame(HouseRules)] = ()
    seed: Annotated[int, SEED] = 1
    faces: Annotated[tuple[Face, ...], ListOf("Your own dice", TypedFace(), hint="In order, such as 7, 3")] = ()

    def __post_init__(self) -> None:
        if self.character is None:
            force_setattr(self, "character", self.book.mechanics.character())  # type: ignore[arg-type]

    def write(self) -> dict[str, Any]:
        """It names its game if that game's ordeals do."""
        is_named = self.book.mechanics.ordeal.names_game
        return {key: value for key, value in super().write().items() if key != "game" or is_named}

    def story(self, ordeal: BaseOrdeal) -> Story:
        try:
            return replace(ordeal, dice=self.faces).play(self.seed)
        except InputError as error:
            raise InputError(error.reason, "faces" if error.path == "dice" else error.path) from None


S = TypeVar("S", bound=BaseSituation)
MIRRORED = ("game", "title", "character", "house_rules", "journal")


class Calculator(Page[S]):
    """A ready-shaped ordeal with a few controls."""

    character = CharacterPanel()
    shelf = Shelving()
    boxes = ConsciousBoxes()
    well_spent = WellSpent()
    plans = PlanPanel()
    is_for_players = True
    hurries, keeps, title_path, full_editor = True, True, "title", EDITORS[BaseOrdeal.kind]

    def __init__(self, **entered: Any) -> None:
        ordinary = self.shape.shape_for(entered).book.mechanics.ordinary
        super().__init__(**{"character": ordinary.write(), **entered})

    @property
    def book(self) -> TimelineBook[Any]:
        book: TimelineBook[Any] = self.inputs.book
        return book

    @property
    def carried_paths(self) -> dict[str, str]:
        return {self.character.key: "character", self.book.game: "house_rules"} | self.carried

    def scenario(self, inputs: S) -> Any:
        raise NotImplementedError

    def shown_scenario(self) -> Scenario | None:
        """One that runs on is given the time that it came to, once that is known, so that it can be played through."""
        ordeal = super().shown_scenario()
        if isinstance(ordeal, BaseOrdeal) and ordeal.runs_on:
            with suppress(NotYet, InputError), self.asking("scenario"):
                odds = ordeal.odds()
                if odds.exact or self.tasks.is_whole:
                    longer = replace(ordeal, until=ordeal.ended(odds).until)
                    longer.validate()
                    return longer
        return ordeal

    def stands_for(self, inputs: S, ordeal: Any) -> bool:
        """Whether a file's ordeal is the one that these inputs make."""
        own: BaseOrdeal = self.scenario(inputs)
        return bool(own == (replace(ordeal, until=own.until) if own.runs_on and ordeal.runs_on else ordeal))

    def guess(self, ordeal: Any) -> dict[str, Any]:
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
        mirrored = self.mirrored(scenario)
        if not isinstance(scenario, BaseOrdeal) or self.shape.shape_for(mirrored).book is not scenario.book:
            return None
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
