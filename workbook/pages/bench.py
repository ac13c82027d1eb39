"""The designer's tools, for any scenario."""

from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from functools import partial
from typing import Any, ClassVar

from hazards_core.analysis.compare import Comparison
from hazards_core.analysis.solve import Solution
from hazards_core.analysis.sweep import Sweep
from hazards_core.errors import InputError
from hazards_core.files import example, example_names
from hazards_core.games import EDITORS, KINDS, game_named, timeline_games
from hazards_core.schema.game import alone
from hazards_core.schema.names import capital
from hazards_core.schema.records import with_value
from hazards_core.schema.scenario import Scenario
from hazards_core.schema.shown import Shown

from ..analysis_charts import chart
from ..games import game_uis, ui_of
from ..timeline.character_panel import CharacterPanel
from ..timeline.conscious import ConsciousBoxes
from ..timeline.shelf_index import shelf_index, shelf_key
from ..ui.bench_question import TOOLS, Inputs, Question
from ..ui.challenge import Challenge
from ..ui.editor import Editor
from ..ui.effects import Effects, OfferUndo
from ..ui.raw_inputs import GONE
from ..ui.stored_kinds import game_key
from ..ui.widget import PageWidget

CHARACTER = "scenario.character"
CHALLENGES = (
    Challenge(
        "map",
        "Sweep two inputs at once, for a heat map.",
        lambda inputs, view: inputs.tool == "sweep" and inputs.y.input,
    ),
    Challenge("solve", "Solve for a target.", lambda inputs, view: inputs.tool == "solve"),
    Challenge(
        "book",
        "Change a rule, and compare it with the book.",
        lambda inputs, view: inputs.tool == "compare" and inputs.scenario.house_rules,
    ),
)


class BenchModel(Editor[Inputs]):
    slug = "bench"
    shape = Inputs
    challenges = CHALLENGES
    is_for_players = False  # its axes and ranges are in the rules' own units
    first_example = "no-food"
    character = CharacterPanel(at=CHARACTER)
    boxes = ConsciousBoxes()
    tools: ClassVar = TOOLS

    def has_character(self) -> bool:
        return self.book.game in timeline_games() and self.inputs.scenario.has_one_character

    def shared(self) -> dict[str, str]:
        return super().shared() | ({self.character.key: CHARACTER} if self.has_character() else {})

    def written(self, scenario: Scenario) -> dict[str, Any]:
        return KINDS.write(scenario)

    def takes(self, scenario: Scenario) -> bool:
        return True

    def rules_shown(self) -> list[str]:
        return []

    def view(self, inputs: Inputs) -> dict[str, Any]:
        question = Question(inputs)
        asked = with_value(inputs, "scenario.title", "")  # a new title is no new question
        task = self.tasks.task(asked, question.work)
        result = task.result
        if result is None:
            headline = "Cancelled." if task.cancelled else "Working it out…"
        elif isinstance(result, list):
            whose = " or ".join(f"{ui.book.title}'s" for ui in game_uis() if "ordeal" in ui.game.kinds.values())
            only = f"Only an ordeal collapses to one roll. Start from one of {whose}."
            headline = "One roll can stand in for all of it." if result else only
        else:
            headline = result.sentence()
        return {
            "headline": headline,
            "question": question,
            "caveats": question.caveats() + (result.caveats() if isinstance(result, Shown) else []),
            "task": task,
            "result": result,
            "chart": chart(result) if isinstance(result, Sweep | Solution | Comparison) else None,
            "variables": {path: each.label for path, each in question.variables.items()},
            "outcomes": {name: measure.label for name, measure in question.measures.items()},
            "game_ui": ui_of(inputs.scenario.book.game),
            "editor": EDITORS[inputs.scenario.kind],
        }

    def before_set(self, path: str, typed: Any) -> None:
        """A range or target belongs to the input or outcome that it was typed for."""
        stale = {
            "x.input": ("x.low", "x.high"),
            "y.input": ("y.low", "y.high"),
            "outcome": ("target", "up_to", "bound"),
        }
        for each in stale.get(path, ()):
            self.entered.put(each, None)
        if path in ("x.low", "x.high") and self.entered.get("x.input") not in self.context["variables"]:
            self.entered.put("x.input", self.context["question"].x.path)

    def before_answer(self) -> None:
        """If the input that is varied has to give way to another, its range goes with it."""
        if self.entered.get("x.low") or self.entered.get("x.high"):
            with suppress(InputError):
                shown, now = self.context["question"].x, Question(self.shape.read(self.entered.raw)).x
                if alone(now.path) not in (alone(shown.path), alone(self.entered.get("x.input", ""))):
                    self.entered.put("x.low", None)
                    self.entered.put("x.high", None)

    def shelved(self) -> dict[str, Callable[[], Scenario]]:
        """A trial of each thing on each game's shelf."""
        shelves = {shelf_key(name): shelf_index(self.stored, game) for name, game in timeline_games().items()}
        return {f"{key}: {name}": partial(each.trial, name) for key, each in shelves.items() for name in each.names}

    def examples(self) -> dict[str, str]:
        names = dict.fromkeys([*example_names("simple"), *example_names()])
        own = {choice: f"{capital(choice.partition(': ')[2])} (your shelf)" for choice in self.shelved()}
        return own | {name: f"{example(name).title} ({example(name).book.title})" for name in names}

    def on_example(self, name: str) -> Effects:
        trial = self.shelved().get(name)
        if not trial and ": " in name:
            raise InputError(GONE)
        loaded = trial() if trial else example(name)
        yield OfferUndo(f"Loaded “{loaded.title}”.")
        self.entered.raw = {"scenario": self.made_own(loaded), "tool": self.inputs.tool}

    def made_own(self, loaded: Scenario) -> dict[str, Any]:
        """With the reader's house rules and character."""
        scenario = self.written(loaded)
        if house_rules := self.stored.get(loaded.book.game):
            scenario["house_rules"] = deepcopy(house_rules)
        if loaded.has_one_character and (character := self.stored.get(game_key("character", loaded.book.game))):
            scenario["character"] = deepcopy(character)
        return scenario

    def entered_from(self, scenario: Scenario | None, own: dict[str, Any] | None) -> dict[str, Any] | None:
        if scenario is None and own and "game" in own:
            if not (case := next(iter(game_named(own["game"]).cases()), None)):
                raise InputError("That game has no case to begin with. Bring one from Ordeals.")
            return {"scenario": self.made_own(case)}
        return super().entered_from(scenario, own)

    def on_tool(self, tool: str) -> None:
        """A mistake in one tool's settings must not keep the reader from another."""
        if self.error and self.error.path and not self.error.path.startswith("scenario"):
            self.entered.put(self.error.path, None)
        self.entered.type_in("tool", tool)


class BenchPage(PageWidget):
    model = BenchModel
