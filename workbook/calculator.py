"""The two kinds of page that answer a scenario."""

from contextlib import suppress
from copy import deepcopy
from random import randrange
from typing import Annotated, Any, ClassVar, Generic, TypeVar

from hazards_core import InputError, example, example_names
from hazards_core.engine.table import Face
from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.book import BOOK, Rules
from hazards_core.immortal_legacy.character import RACES, SKILLS, Character
from hazards_core.immortal_legacy.event import Event
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.ordeal.outcome import Story
from hazards_core.immortal_legacy.ordeal.run_on import run_on
from hazards_core.immortal_legacy.samples import CHARACTERS, FARMER
from hazards_core.schema.dice_fields import TypedFace
from hazards_core.schema.fields import Flag, ListOf, Text, Whole
from hazards_core.schema.records import Part, Record
from hazards_core.schema.rulebook import HouseRules, Overlay, Rulebook
from hazards_core.schema.scenario import Scenario

from .page import I, Page

ALLY = Flag("An ally helps if you pass out")  # for every page on which the character helps themselves
SEEDS = 1_000_000
SEED = Whole("Seed", 0, SEEDS - 1)


class HasCharacter(Page[I]):
    """A page with the character panel."""

    character_path: ClassVar[str] = "character"
    skills: ClassVar[tuple[str, ...]] = ("stamina",)  # those that matter here, shown first
    races, samples = RACES, CHARACTERS

    def scores(self) -> list[str]:
        return [*dict.fromkeys(key for skill in self.skills for key in (SKILLS[skill], skill))]

    def on_sample(self, name: str) -> None:
        self.replace_own(self.character_path, CHARACTERS[name].write(), [each.write() for each in CHARACTERS.values()])


class Situation(Record):
    """What every Immortal Legacy calculator takes. `seed` and `faces` are for its worked example alone."""

    title: Annotated[str, Text("Title", longest=120)] = ""
    character: Annotated[Character, Part("Character", Character)] = Character()
    house_rules: Annotated[Overlay, HouseRules(BOOK)] = ()
    seed: Annotated[int, SEED] = 1
    faces: Annotated[tuple[Face, ...], ListOf("Your own dice", TypedFace(), hint="In order, such as 7, 3")] = ()

    @property
    def rules(self) -> Rules:
        return BOOK.under(self.house_rules)

    def ordeal(self, until: int, *events: Event) -> Ordeal:
        ordeal = Ordeal(
            title=self.title, until=until, character=self.character, events=events, house_rules=self.house_rules
        )
        ordeal.validate()
        return ordeal

    def telling(self, ordeal: Ordeal) -> Story:
        try:
            return replace(ordeal, dice=self.faces).play(self.seed)
        except InputError as error:
            raise InputError(error.reason, "faces" if error.path == "dice" else error.path) from None


S = TypeVar("S", bound=Situation)
MIRRORED = ("title", "character", "house_rules")


class Calculator(HasCharacter[S]):
    """A ready-shaped ordeal with a few controls."""

    carried: ClassVar[dict[str, str]] = {"character": "character", BOOK.game: "house_rules"}
    keeps, title_path = True, "title"

    def __init__(self, **entered: Any) -> None:
        super().__init__(**{"character": FARMER.write(), **entered})

    @property
    def book(self) -> Rulebook[Any]:
        return BOOK

    def scenario(self, inputs: S) -> Ordeal:
        raise NotImplementedError

    def stands_for(self, inputs: S, ordeal: Ordeal) -> bool:
        """Whether a file's ordeal is the one that these inputs make."""
        return self.scenario(inputs) == ordeal

    def guess(self, ordeal: Ordeal) -> dict[str, Any]:
        """The inputs that might have made an ordeal. A wrong guess is caught, so it need not check."""
        return {}

    def own_inputs(self) -> dict[str, Any]:
        return {key: value for key, value in self.inputs.write().items() if key not in MIRRORED}

    def entered_from(self, scenario: Scenario | None, own: dict[str, Any] | None) -> dict[str, Any] | None:
        if scenario is None:
            return super().entered_from(scenario, own)
        if not isinstance(scenario, Ordeal):
            return None
        mirrored = {key: value for key, value in scenario.write().items() if key in MIRRORED}
        tries = ([] if own is None else [own]) + ([self.guess(scenario)] if scenario.events else [])
        # A file in which help comes whether or not the character is conscious has an ally, even if it names none.
        for inputs in (*tries, *(each | {"ally": True} for each in tries)):
            entered = {key: value for key, value in inputs.items() if value is not None} | mirrored
            with suppress(InputError):
                if self.stands_for(self.shape.read(entered), scenario):
                    return entered
        return None

    def on_reroll(self) -> None:
        self.entry.put("seed", randrange(SEEDS))
        self.entry.put("faces", None)


class RunsOn(Calculator[S]):
    """A calculator with no time of its own, which goes on until everything that it set going has ended."""

    def shortest(self, inputs: S) -> Ordeal:
        """The ordeal, as long as it plainly has to be."""
        raise NotImplementedError

    def scenario(self, inputs: S) -> Ordeal:
        return run_on(self.shortest(inputs))[0]

    def stands_for(self, inputs: S, ordeal: Ordeal) -> bool:
        return self.shortest(inputs) == ordeal or super().stands_for(inputs, ordeal)


class Edited(Record):
    """An editor's inputs: a subclass declares `scenario` as a `Part` of its kind."""

    scenario: Scenario


E = TypeVar("E", bound=Edited)


class Editor(Page[E], Generic[E]):
    """A page whose form is a whole scenario, so that it can show any scenario of its kind."""

    first_example: ClassVar[str]
    keeps, title_path = True, "scenario.title"

    def __init__(self, **entered: Any) -> None:
        first = example(self.first_example)
        self.kind = first.kind
        super().__init__(**{"scenario": self.table_of(first), **entered})

    @property
    def book(self) -> Rulebook[Any]:
        return self.inputs.scenario.book

    def scenario(self, inputs: E) -> Scenario:
        return inputs.scenario

    def takes(self, scenario: Scenario) -> bool:
        return scenario.kind == self.kind

    def table_of(self, scenario: Scenario) -> dict[str, Any]:
        return scenario.write()

    def shared(self) -> dict[str, str]:
        return {**self.carried, self.book.game: "scenario.house_rules"}

    def house_rules(self) -> Overlay:
        return self.inputs.scenario.house_rules

    def settle(self) -> None:
        super().settle()
        # An error found while answering names a key of the scenario, which here lies one level down.
        if self.error and self.error.path.split(".")[0] in self.entry.slots("scenario"):
            self.error = self.error.under("scenario")

    def examples(self) -> dict[str, str]:
        return {name: example(name).title for name in example_names(self.kind)}

    def on_example(self, name: str) -> None:
        self.offer_undo(f"Loaded “{example(name).title}”.")
        kept = {path: self.entry.get(path) for path in self.shared().values()}
        self.entry.table = {**deepcopy(self.opening), "scenario": example(name).write()}
        self.folds.clear()
        for path, value in kept.items():
            self.entry.put(path, value)

    def own_inputs(self) -> dict[str, Any]:
        return {key: value for key, value in self.inputs.write().items() if key != "scenario"}

    def entered_from(self, scenario: Scenario | None, own: dict[str, Any] | None) -> dict[str, Any] | None:
        if scenario is None:
            return None if own is None else own | {"scenario": self.entry.get("scenario")}
        if not self.takes(scenario):
            return None
        entered = {"scenario": self.table_of(scenario)}
        # The scenario opens whole even if the page's own settings, such as a tool's range, no longer read.
        with suppress(InputError):
            self.shape.read((own or {}) | entered)
            return (own or {}) | entered
        return entered
