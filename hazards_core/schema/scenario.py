"""What every kind of scenario has in common. The designer's tools and the pages need no more than this."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from hazards_core.engine.effort import BRIEFLY, UNHURRIED
from hazards_core.engine.tasks import Work
from hazards_core.engine.values import replace
from hazards_core.errors import InputError

from .documents import FORMAT
from .fields import Text
from .names import unknown
from .records import Input, Record, inputs_of, with_value
from .rulebook import HouseRules, Overlay, Rulebook, recording
from .shown import Shown, text_table
from .times import Time


class Answer(Shown):
    """What `Scenario.odds` returns."""

    exact = True
    is_simple = False  # whether it follows a simple plan, since the best play was too large to find

    @property
    def is_estimate(self) -> bool:
        return not self.exact

    def as_json(self) -> dict[str, Any]:
        """What `hazards odds --json` prints."""
        raise NotImplementedError


class Measure(NamedTuple):
    """One number read from an answer, for comparing, sweeping and solving.

    `read` gives infinity for a time that is never reached.
    `harm` is 1 if more is worse for the character and -1 if more is better.
    `in_lanes` reads it from an answer whose weights are a sweep's arrays; a chance comes with its opposite.
    `time` is the game's clock, for a measure that is a time.
    `run_on` lengthens a scenario before it is answered, for a time that may lie past its end.
    """

    label: str
    read: Callable[[Any], float]
    unit: str = "chance"
    harm: int = 1
    in_lanes: Callable[[Any], Any] | None = None
    time: Time | None = None
    run_on: Callable[[Any], Any] | None = None
    name: str = "outcome"

    def __repr__(self) -> str:
        return repr(self.label)


class Scenario(Record):
    """A question about one game. A kind declares `house_rules` again, with its game's `HouseRules` field."""

    kind: ClassVar[str]
    book: ClassVar[Rulebook[Any]]

    title: Annotated[str, Text("Title", longest=120)] = ""
    about: Annotated[str, Text("Story", longest=400)] = ""
    house_rules: Overlay = ()

    @property
    def has_one_character(self) -> bool:
        """Whether it is about one `character`, whose place the reader's own could take."""
        return False

    def odds(self) -> Answer:
        """Its answer: exact if that takes no more than a few seconds, and otherwise an estimate that says so."""
        raise NotImplementedError

    def exact_odds(self) -> Answer:
        """Its answer, however long that takes. It is still an estimate if the exact one would not fit in memory."""
        with UNHURRIED.in_force():
            return self.odds()

    def final_odds(self, others: Sequence[Self] = ()) -> Work[Answer]:
        """Exact odds for the end alone, or `OverBudget`. A kind whose measures work `in_lanes` needs this.

        With `others` of the same `batch_key`, each weight is an array: its own chance, and then theirs.
        """
        raise NotImplementedError

    def batch_key(self) -> Hashable:
        """Scenarios with equal batch keys can share one run. None if this one would gain nothing by it."""
        return None

    def measures(self) -> Mapping[str, Measure]:
        """What can be asked of its answer, the most useful first."""
        raise NotImplementedError

    def measure(self, name: str | None = None) -> Measure:
        """A measure by name, or the most useful one."""
        measures = self.measures()
        if name is not None and name not in measures:
            raise unknown("outcome of this scenario", name, measures)
        name = name or next(iter(measures))
        return measures[name]._replace(name=name)

    def rule_numbers(self) -> list[str]:
        """The rule numbers that its answer reads, and any that it has a house rule for, in the book's order."""
        used = _numbers_read(replace(self, title="", about="")) | dict(self.house_rules).keys()
        return [key for key in self.book.numbers if key in used]

    def own_inputs(self) -> list[Input]:
        """Every value in the scenario itself."""
        return [each for each in inputs_of(self) if each.path not in ("house_rules", "journal")]

    def inputs(self) -> list[Input]:
        """Every value in the scenario, and every rule number that bears on it."""
        return [*self.own_inputs(), *map(self._rule_input, self.rule_numbers())]

    def _rule_input(self, key: str) -> Input:
        number = self.book.numbers[key]
        return Input(
            f"house_rules.{key}", self.book.name(key), number.field, dict(self.house_rules).get(key, number.value)
        )

    def input(self, name: str) -> Input:
        """The input with this path, or the only one whose path ends so: `height`, `starving.dl`."""
        if (key := name.removeprefix("house_rules.")) in self.book.numbers:
            return self._rule_input(key)
        found = _named(self.own_inputs(), name) or _named(self.inputs(), name)
        if len(found) == 1:
            return found[0]
        if found:
            raise InputError(f'"{name}" could be any of: {", ".join(each.path for each in found)}.')
        raise unknown("input of this scenario", name, (each.path for each in self.inputs()))

    def with_input(self, path: str, value: Any) -> Self:
        """A copy with one input, given by its whole path, set to a value that its field has already read."""
        if not path.startswith("house_rules."):
            return with_value(self, path, value)  # type: ignore[no-any-return]
        key = path.removeprefix("house_rules.")
        others = [pair for pair in self.house_rules if pair[0] != key]
        is_book = type(value) is type(self.book.numbers[key].value) and value == self.book.numbers[key].value
        changed = replace(self, house_rules=tuple(sorted(others if is_book else [*others, (key, value)])))
        changed.validate()
        return changed

    def change(self, changes: Mapping[str, Any] | None = None, **named: Any) -> Self:
        """A copy with inputs or rule numbers changed. `inputs()` lists their names.

        For example, `fall.change(height="70 ft")` or `famine.change({"starving.dl": 12})`.
        """
        scenario = self
        for name, typed in {**(changes or {}), **named}.items():
            path, _, field, _ = scenario.input(name)
            try:
                scenario = scenario.with_input(path, field.read(typed))
            except InputError as error:
                raise InputError(error.reason, name) from None
        return scenario

    def with_house_rules(self, house_rules: Mapping[str, Any]) -> Self:
        """A copy under these house rules alone. `{}` gives the book."""
        changed = replace(self, house_rules=HouseRules(self.book).read(house_rules))
        changed.validate()
        return changed

    def unrolled(self) -> Self:
        """A copy without the dice that have been rolled already, or a journal."""
        return self

    def words(self) -> str:
        return f"{self.title or self.kind.capitalize()} ({self.book.title})"

    def settings(self) -> list[tuple[str, str]]:
        return Record.settings(replace(self, title=""))

    def __repr__(self) -> str:
        return "\n".join([self.words(), *text_table(self.settings())])

    def document(self) -> dict[str, Any]:
        """The scenario as its file holds it."""
        return {"format": FORMAT, "kind": self.kind, **self.write()}


def _named(inputs: list[Input], name: str) -> list[Input]:
    return [each for each in inputs if each.path == name] or [each for each in inputs if each.path.endswith(f".{name}")]


@lru_cache(maxsize=128)
def _numbers_read(scenario: Scenario) -> frozenset[str]:
    measures = scenario.measures().values()
    with recording() as read, BRIEFLY.in_force(), suppress(InputError):
        answer = scenario.odds()
        for measure in measures:
            measure.read(answer)
    return frozenset(read)
