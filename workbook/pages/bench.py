"""The designer's tools, for any scenario."""

import re
from collections.abc import Callable
from copy import deepcopy
from functools import cached_property, partial
from math import isinf
from time import monotonic
from typing import Annotated, Any, ClassVar

from hazards_core import InputError, example, example_names
from hazards_core.analysis import against_the_book, cast, one_roll_tables
from hazards_core.analysis.compare import Comparison, comparing
from hazards_core.analysis.sensitivity import ranking
from hazards_core.analysis.solve import Solution, read_target, solving, whole_range
from hazards_core.analysis.sweep import Axis, Sweep, can_vary, span, sweeping
from hazards_core.analysis.work import Reader, Work
from hazards_core.engine.fields import Choice, Flag, Text, Whole
from hazards_core.engine.records import Input, Part, Record, with_value
from hazards_core.engine.scenario import Measure, Scenario
from hazards_core.files import KINDS
from hazards_core.immortal_legacy.quantities import duration

from ..analysis_charts import chart
from ..calculator import Edited, Editor, HasCharacter
from ..chapters import EDITORS

TOOLS = {
    "compare": "Compare",
    "sweep": "Sweep",
    "solve": "Solve",
    "matters": "What matters most",
    "table": "One-roll table",
}
# How long to work before answering the browser: briefly at first, so that a slider stays quick.
FIRST_SLICE, SLICE = 0.04, 0.15
NOTHING = "nothing"
TELLING = ("height", "until", "people", "strength_modifier", "simple", "aptitude", "max_hp")


class Range(Record):
    """An input by its path. The ends are text, since which input it is decides how they are read."""

    input: Annotated[str, Text("Input", longest=200)] = ""
    low: Annotated[str, Text("From", longest=40, hint="Blank: we pick")] = ""
    high: Annotated[str, Text("To", longest=40, hint="Blank: we pick")] = ""


class Inputs(Edited):
    scenario: Annotated[Scenario, KINDS]
    tool: Annotated[str, Choice("Tool", TOOLS)] = "sweep"
    outcome: Annotated[str, Text("Outcome to watch", longest=40)] = ""
    x: Annotated[Range, Part("First input", Range)] = Range()
    y: Annotated[Range, Part("Second input", Range)] = Range()
    steps: Annotated[int, Whole("Most values of each", 2, 101)] = 21
    versus: Annotated[str, Choice("Compare", {"book": "With the book", "characters": "Characters"})] = "book"
    bound: Annotated[str | None, Choice("Keep it", {"at-most": "At most", "at-least": "At least"})] = None
    target: Annotated[str, Text("Target", longest=40)] = ""
    rules: Annotated[bool, Flag("Rank rule numbers too")] = True


class Job:
    """Work done a slice at a time, between the browser's messages, so that it can always be stopped."""

    def __init__(self, inputs: Inputs, work: Work[Any]) -> None:
        self.inputs, self.work = inputs, work
        self.progress, self.cancelled = 0.0, False
        self.result: Any = None

    def advance(self, seconds: float) -> None:
        deadline = monotonic() + seconds
        try:
            while self.running and monotonic() < deadline:
                self.progress = next(self.work)
        except StopIteration as done:
            self.result = done.value
        except Exception:
            self.cancelled = True
            raise

    @property
    def running(self) -> bool:
        return self.result is None and not self.cancelled


class Question:
    """The inputs made sense of. A choice that the scenario no longer has gives way to a default."""

    def __init__(self, inputs: Inputs) -> None:
        self.inputs, self.scenario = inputs, inputs.scenario
        self.measures = self.scenario.measures()
        self.outcome = inputs.outcome if inputs.outcome in self.measures else next(iter(self.measures))
        self.measure: Measure = self.measures[self.outcome]
        self.variables = {
            each.path: each
            for each in self.scenario.inputs()
            if can_vary(each) and not (each.path == "until" and self.measure.run_on)
        }
        telling = (
            each
            for name in TELLING
            for path, each in self.variables.items()
            if path.split(".")[-1] == name and each.value
        )
        self.x = self.variables.get(inputs.x.input) or next(telling, next(iter(self.variables.values())))
        self.y = self.variables.get(inputs.y.input)
        self.bound = inputs.bound or ("at-most" if self.measure.harm > 0 else "at-least")

    @cached_property
    def target(self) -> str:
        """By default, even odds, or else what the scenario gives as it stands."""
        if self.inputs.target or self.measure.unit == "chance":
            return self.inputs.target or "50%"
        now = Reader(self.measure).read(self.scenario)
        return "7 days" if isinf(now) else duration(int(now) - 1 or 1) if self.measure.unit == "time" else f"{now:.3g}"

    def axis(self, name: str, input: Input, make: Callable[..., Axis]) -> Axis:
        typed: Range = getattr(self.inputs, name)
        for end in ("low", "high") if isinstance(input.field, Whole) else ():
            try:
                if getattr(typed, end):
                    input.field.read(getattr(typed, end))
            except InputError as error:
                raise error.under(f"{name}.{end}") from None
        try:
            return make(input, typed.low or None, typed.high or None)
        except InputError as error:
            raise error.under(f"{name}.high") from None

    def work(self) -> Work[Any]:
        inputs, scenario, measure = self.inputs, self.scenario, self.measure
        spanning = partial(span, most=inputs.steps)
        if inputs.tool == "table":
            return one_roll_tables(scenario) if scenario.kind == "ordeal" else []
        if inputs.tool == "matters":
            return (yield from ranking(scenario, measure, inputs.rules))
        if inputs.tool == "solve":
            try:
                target = read_target(self.target, measure)
            except InputError as error:
                raise error.under("target") from None
            return (
                yield from solving(
                    scenario, measure, self.axis("x", self.x, whole_range), target, self.bound == "at-most"
                )
            )
        across = self.axis("x", self.x, spanning)
        if inputs.tool == "sweep":
            return (
                yield from sweeping(
                    scenario, measure, [across, *([self.axis("y", self.y, spanning)] if self.y else [])]
                )
            )
        versions = against_the_book(scenario) if inputs.versus == "book" else cast(scenario)
        # Members of a party are compared alone, and so each is then the first of their party.
        alone = across._replace(input=across.input._replace(path=re.sub(r"^party\.\d+", "party.1", self.x.path)))
        along = None if inputs.x.input == NOTHING else across if inputs.versus == "book" else alone
        return (yield from comparing(versions, measure, along))


class BenchPage(Editor[Inputs], HasCharacter[Inputs]):
    slug = "bench"
    shape = Inputs
    first_example = "no-food"
    character_path = "scenario.character"
    skills = ("stamina", "vitality", "gymnastics", "guard")
    tools: ClassVar = TOOLS
    job: Job | None = None

    def has_character(self) -> bool:
        scenario = self.inputs.scenario
        return scenario.kind in ("ordeal", "outbreak") and not getattr(scenario, "party", ())

    def shared(self) -> dict[str, str]:
        return super().shared() | ({"character": self.character_path} if self.has_character() else {})

    def table_of(self, scenario: Scenario) -> dict[str, Any]:
        return KINDS.write(scenario)

    def takes(self, scenario: Scenario) -> bool:
        return True

    def rules_shown(self) -> list[str]:
        return []

    def busy(self) -> bool:
        return bool(self.job and self.job.running and not self.error)

    def view(self, inputs: Inputs) -> dict[str, Any]:
        question = Question(inputs)
        asked = with_value(inputs, "scenario.title", "")  # a new title is no new question
        if not self.job or self.job.inputs != asked:
            job = Job(asked, question.work())
            job.advance(FIRST_SLICE)
            self.job = job
        result = self.job.result
        if result is None:
            headline = "Cancelled." if self.job.cancelled else "Working it out…"
        elif isinstance(result, list):
            headline = (
                "One roll can stand in for all of it."
                if result
                else "Only an ordeal collapses to one roll. Start from one of Immortal Legacy's."
            )
        else:
            headline = result.sentence()
        return {
            "headline": headline,
            "question": question,
            "job": self.job,
            "result": result,
            "chart": chart(result) if isinstance(result, Sweep | Solution | Comparison) else None,
            "variables": {path: each.label for path, each in question.variables.items()},
            "outcomes": {name: measure.label for name, measure in question.measures.items()},
            "editor": EDITORS[inputs.scenario.kind],
        }

    def summary(self) -> str:
        while self.busy():
            self.act("continue")
        return repr(self.context["result"])

    def set(self, path: str, typed: Any) -> None:
        """A range or target belongs to the input or outcome that it was typed for."""
        stale = {"x.input": ("x.low", "x.high"), "y.input": ("y.low", "y.high"), "outcome": ("target", "bound")}
        for each in stale.get(path, ()):
            self.entry.put(each, None)
        super().set(path, typed)

    def examples(self) -> dict[str, str]:
        names = dict.fromkeys([*example_names("simple"), *example_names()])
        return {name: f"{example(name).title} ({example(name).book.title})" for name in names}

    def on_example(self, name: str) -> None:
        self.offer_undo(f"Loaded “{example(name).title}”.")
        scenario = self.table_of(example(name))
        if house_rules := self.stored.get(example(name).book.game):
            scenario["house_rules"] = deepcopy(house_rules)
        if self.stored.get("character") and example(name).kind in ("ordeal", "outbreak") and "party" not in scenario:
            scenario["character"] = deepcopy(self.stored.get("character"))
        self.entry.table = {"scenario": scenario, "tool": self.inputs.tool}

    def on_tool(self, tool: str) -> None:
        """A mistake in one tool's settings must not keep the reader from another."""
        if self.error and self.error.path and not self.error.path.startswith("scenario"):
            self.entry.put(self.error.path, None)
        self.entry.type_in("tool", tool)

    def on_continue(self) -> None:
        if self.job:
            self.job.advance(SLICE)

    def on_cancel(self) -> None:
        if self.job:
            self.job.cancelled = True

    def on_resume(self) -> None:
        self.job = None
