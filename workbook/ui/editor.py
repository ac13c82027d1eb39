"""The page whose form is a whole scenario."""

from contextlib import suppress
from copy import deepcopy
from typing import Any, ClassVar, TypeVar

from hazards_core.errors import InputError
from hazards_core.files import example, example_names
from hazards_core.schema.fields import Whole
from hazards_core.schema.rulebook import Overlay, Rulebook
from hazards_core.schema.scenario import Scenario

from .effects import Effects, OfferUndo, ResetFolds
from .page import Page
from .raw_inputs import Edited

SEEDS = 1_000_000
SEED = Whole("Seed", 0, SEEDS - 1)
E = TypeVar("E", bound=Edited)


class Editor(Page[E]):
    """A page whose form is a whole scenario, so that it can show any scenario of its kind."""

    first_example: ClassVar[str]
    is_for_players = True
    hurries, keeps, title_path = True, True, "scenario.title"

    def __init__(self, **entered: Any) -> None:
        first = self.first_scenario()
        self.kind = first.kind
        super().__init__(**{"scenario": self.written(first), **entered})

    def first_scenario(self) -> Scenario:
        return example(self.first_example)

    @property
    def book(self) -> Rulebook[Any]:
        return self.inputs.scenario.book

    def scenario(self, inputs: E) -> Scenario:
        return inputs.scenario

    def takes(self, scenario: Scenario) -> bool:
        return scenario.kind == self.kind

    def written(self, scenario: Scenario) -> dict[str, Any]:
        return scenario.write()

    def shared(self) -> dict[str, str]:
        return {**self.carried, self.book.game: "scenario.house_rules"}

    def house_rules(self) -> Overlay:
        return self.inputs.scenario.house_rules

    def after_answer(self) -> None:
        # An error found while answering names a key of the scenario, which here lies one level down.
        if self.error and self.error.path.split(".")[0] in self.entered.slots("scenario"):
            self.error = self.error.under("scenario")

    def examples(self) -> dict[str, str]:
        return {name: example(name).title for name in example_names(self.kind)}

    def on_example(self, name: str) -> Effects:
        kept = {path: self.entered.get(path) for path in self.shared().values()}
        self.entered.raw = {**deepcopy(self.opening), "scenario": example(name).write()}
        for path, value in kept.items():
            self.entered.put(path, value)
        return OfferUndo(f"Loaded “{example(name).title}”."), ResetFolds()

    def own_inputs(self) -> dict[str, Any]:
        return {key: value for key, value in self.inputs.write().items() if key != "scenario"}

    def entered_from(self, scenario: Scenario | None, own: dict[str, Any] | None) -> dict[str, Any] | None:
        if scenario is None:
            return None if own is None else own | {"scenario": self.entered.get("scenario")}
        if not self.takes(scenario):
            return None
        entered = {"scenario": self.written(scenario)}
        # The scenario opens whole even if the page's own settings, such as a tool's range, no longer read.
        with suppress(InputError):
            self.shape.read((own or {}) | entered)
            return (own or {}) | entered
        return entered
