"""What the bench's controls ask, as work for one of the designer's tools."""

from collections.abc import Callable
from functools import cached_property, partial
from math import isinf
from operator import contains
from typing import Annotated, Any

from hazards_core.analysis import Variant, against_the_book, cast
from hazards_core.analysis.compare import comparing
from hazards_core.analysis.outcomes import Estimated, MeasureReader, lowered
from hazards_core.analysis.relevance import every_input, inputs_that_matter
from hazards_core.analysis.sensitivity import ranking
from hazards_core.analysis.solve import solving, whole_range
from hazards_core.analysis.suggest import moving_outcome
from hazards_core.analysis.sweep import Axis, can_vary, span, sweeping
from hazards_core.analysis.target import Target
from hazards_core.analysis.variant import KIND
from hazards_core.engine.effort import BRIEFLY
from hazards_core.engine.scheduler import Scheduler
from hazards_core.engine.tasks import Work
from hazards_core.errors import InputError
from hazards_core.games import KINDS, game_of
from hazards_core.schema.documents import FORMAT
from hazards_core.schema.fields import Choice, Field, Flag, Text, Whole
from hazards_core.schema.game import alone
from hazards_core.schema.records import Input, Part, Record, keyed
from hazards_core.schema.scenario import Measure, Scenario

from .links import link
from .raw_inputs import Edited

TOOLS = {
    "compare": "Compare",
    "sweep": "Sweep",
    "solve": "Solve",
    "matters": "What matters most",
    "table": "One-roll table",
}
NOTHING = "nothing"
BOUNDS = {"at-most": "At most", "at-least": "At least", "between": "Between"}


class InputRange(Record):
    """An input by its path. The ends are text, since which input it is decides how they are read."""

    input: Annotated[str, Text("Input", longest=200)] = ""
    low: Annotated[str, Text("From", longest=40, hint="Blank: we pick")] = ""
    high: Annotated[str, Text("To", longest=40, hint="Blank: we pick")] = ""


class Rival(Field):
    """A variant, held whole so that a link shows it to someone who does not keep it."""

    hidden = True

    def read(self, raw: Any) -> Variant:
        return Variant.read({"format": FORMAT, "kind": KIND, **keyed(raw)})

    def write(self, value: Variant) -> dict[str, Any]:
        return value.write()


class Inputs(Edited):
    scenario: Annotated[Scenario, KINDS]
    tool: Annotated[str, Choice("Tool", TOOLS)] = "sweep"
    outcome: Annotated[str, Text("Outcome to watch", longest=40)] = ""
    x: Annotated[InputRange, Part("First input", InputRange)] = InputRange()
    y: Annotated[InputRange, Part("Second input", InputRange)] = InputRange()
    steps: Annotated[int, Whole("Most values of each", 2, 101)] = 21
    versus: Annotated[str, Choice("Compare", {"book": "With the book", "characters": "Characters"})] = "book"
    against: Annotated[Variant | None, Rival("The variant in place of the book")] = None
    bound: Annotated[str | None, Choice("Keep it", BOUNDS)] = None
    target: Annotated[str, Text("Target", longest=40)] = ""
    up_to: Annotated[str, Text("At most", longest=40, hint="Blank: no limit")] = ""  # the far end, for "between"
    rules: Annotated[bool, Flag("Rank rule numbers too")] = True
    from_here: Annotated[bool, Flag("From here: keep the dice already rolled")] = False


def _for_everyone(input: Input) -> tuple[str, Input]:
    """When a party's members are compared, one's score stands for that score in each."""
    if input.path.startswith("party."):
        input = input._replace(path=alone(input.path), label=f"{input.field.label} of each")
    return input.path, input


def _measures(scenario: Scenario) -> dict[str, Measure]:
    """A scenario's measures, and any other by which a variant's report may show it."""
    own, reported = scenario.measures(), game_of(scenario).short_measures(scenario)
    chances = {name: each for name, each in reported.items() if name not in own and each.unit == "chance"}
    return {**own, **{name: each._replace(label=f"Chance of {lowered(each.label)}") for name, each in chances.items()}}


class Question:
    """The inputs made sense of. A choice that the scenario no longer has gives way to a default."""

    def __init__(self, inputs: Inputs) -> None:
        self.inputs, self.rolled = inputs, inputs.scenario != inputs.scenario.unrolled()
        self.scenario = inputs.scenario if inputs.from_here else inputs.scenario.unrolled()
        self.measures = _measures(self.scenario)
        self.against = inputs.against if inputs.against and inputs.against.book is self.scenario.book else None
        self.outcome = inputs.outcome if inputs.outcome in self.measures else next(iter(self.measures))
        self.measure: Measure = self.measures[self.outcome]
        self.matter = self._paths_that_matter()
        able = [each for each in every_input(self.scenario) if can_vary(each)]
        able = [each for each in able if not (each.path == "until" and self.measure.run_on)]
        offered = [each for each in able if each.path in self.matter] or able
        # One that was chosen stays on offer, even while it cannot change the answer.
        known_as = alone if self.compares_characters else str
        chosen = {known_as(inputs.x.input), known_as(inputs.y.input)}
        offered += [each for each in able if known_as(each.path) in chosen]
        self.variables, wanted = {each.path: each for each in offered}, known_as(inputs.x.input)
        if self.compares_characters:
            self.variables = dict(map(_for_everyone, self.variables.values()))
        likely = (
            each
            for name in game_of(self.scenario).first_inputs
            for path, each in self.variables.items()
            if path.split(".")[-1] == name and each.value and (path != inputs.y.input or inputs.tool != "sweep")
        )
        self.x = self.variables.get(wanted) or next(likely, next(iter(self.variables.values())))
        self.y = self.variables.get(inputs.y.input)
        self.bound = inputs.bound or ("at-most" if self.measure.harm > 0 else "at-least")

    @property
    def compares_characters(self) -> bool:
        return self.inputs.tool == "compare" and self.inputs.versus == "characters"

    def _paths_that_matter(self) -> set[str]:
        """The inputs that can change the answer. In a comparison, that is the answer of any version."""
        scenario = self.scenario

        def of(version: Scenario) -> set[str]:
            return {each.path for each in inputs_that_matter(version, self.measure)}

        if self.inputs.tool == "table":  # which shows more than one outcome
            return {each.path for each in scenario.inputs()}
        if self.inputs.tool != "compare":
            return of(scenario)
        if not self.compares_characters:
            return set().union(*map(of, self.versions().values()))
        each_has, places = [of(version) for version in cast(scenario).values()], game_of(scenario).cast_paths
        paths = {each.path for each in every_input(scenario)}
        own = {path for path in paths if path.startswith("house_rules.") and any(path in has for has in each_has)}
        paths = {path for path in paths if not path.startswith("house_rules.")}
        own |= {path for path in paths if any(map(contains, each_has, places(scenario, path)))}
        return own | set(map(alone, own))

    def rule_numbers(self) -> list[str]:
        """Those to offer for changing: any that can change the answer, or that has been changed."""
        changed = dict(self.scenario.house_rules)
        return [key for key in self.scenario.book.numbers if key in changed or f"house_rules.{key}" in self.matter]

    def caveats(self) -> list[str]:
        """Which of the choices gave way, so that nobody takes the answer for that of another question."""
        inputs, tool = self.inputs, self.inputs.tool
        caveats = []
        if self.rolled:
            caveats.append(
                "These are the odds from here, with the dice already rolled."
                if inputs.from_here
                else "These are the odds before any dice were rolled."
            )
        if inputs.outcome not in ("", self.outcome) and tool != "table":
            caveats.append(f"There is no outcome “{inputs.outcome}” here, so this shows “{self.measure.label}”.")
        if alone(inputs.x.input) not in ("", NOTHING, alone(self.x.path)) and tool in ("compare", "sweep", "solve"):
            caveats.append(f"“{self.label(inputs.x.input)}” cannot be varied here, so this varies “{self.x.label}”.")
        if inputs.y.input not in ("", NOTHING) and not self.y and tool == "sweep":
            caveats.append(f"“{self.label(inputs.y.input)}” cannot be varied here, so this is a curve.")
        if self.x.path not in self.matter and self._varies_x() and not (self.y and tool == "sweep"):
            caveats.append(f"As things stand, “{self.x.label}” cannot change the {lowered(self.measure.label)}.")
        return caveats

    def _varies_x(self) -> bool:
        tool = self.inputs.tool
        return tool in ("sweep", "solve") or (tool == "compare" and self.inputs.x.input != NOTHING)

    def label(self, path: str) -> str:
        return next((each.label for each in every_input(self.scenario) if each.path == path), path)

    def versions(self) -> dict[str, Scenario]:
        if not self.against:
            return against_the_book(self.scenario)
        rival = self.scenario.with_house_rules(self.against.house_rules)
        return {f"“{self.against.name}”": rival, "your house rules": self.scenario}

    @cached_property
    def target(self) -> str:
        """What to solve for: by default even odds, or else what the scenario gives as it stands."""
        if self.inputs.target or self.measure.unit == "chance":
            return self.inputs.target or "50%"
        with BRIEFLY.in_force():
            now = MeasureReader(self.measure).read_at_once(self.scenario)
        if (time := self.measure.time) and self.measure.run_on:
            return time.show(time.read("1 week") if isinf(now) else max(0, int(now) - 1))
        now = float(f"{now:.2g}") if isinstance(now, Estimated) else now
        return "0" if isinf(now) else f"{now:.2f}".rstrip("0").rstrip(".")

    def wanted(self) -> Target:
        """The range to solve for. A mistake is laid at the box that it was typed in."""
        boxes = {"at_most": "target"} if self.bound == "at-most" else {"at_least": "target"}
        boxes |= {"at_most": "up_to"} if self.bound == "between" else {}
        typed = {"target": self.target, "up_to": self.inputs.up_to}
        try:
            return Target.read(self.measure, **{end: typed[box] for end, box in boxes.items()})
        except InputError as error:
            raise InputError(error.reason, boxes.get(error.path, "target")) from None

    def axis(self, name: str, input: Input, make: Callable[..., Axis]) -> Axis:
        typed: InputRange = getattr(self.inputs, name)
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
        if inputs.tool == "table":
            return Scheduler().as_work(lambda: list(game_of(scenario).one_roll_tables(scenario)))
        if inputs.tool == "matters":
            return ranking(scenario, measure, inputs.rules)
        if inputs.tool == "solve":
            return solving(scenario, self.axis("x", self.x, partial(whole_range, book=scenario.book)), self.wanted())
        spanning = partial(span, most=inputs.steps)
        across = self.axis("x", self.x, spanning)
        if inputs.tool == "sweep":
            return sweeping(scenario, measure, [across, self.axis("y", self.y, spanning)] if self.y else [across])
        along = None if inputs.x.input == NOTHING else across
        if inputs.versus == "book":
            return comparing(self.versions(), measure, along, [self.x.path] * 2)
        return comparing(cast(scenario), measure, along, game_of(scenario).cast_paths(scenario, self.x.path))


def bench_link(scenario: Scenario) -> str:
    """A link to the bench, on an outcome that moves: a short fire kills nobody, but does damage."""
    question = Question(Inputs(scenario=scenario))
    targets = [
        each for path, each in question.variables.items() if path.endswith(f".{game_of(scenario).target.lower()}")
    ]
    for input in (question.x, *targets[:1]):
        if outcome := moving_outcome(question.scenario, input):
            return link("bench", scenario, outcome=outcome, x={"input": input.path})
    return link("bench", scenario)
