"""What every kind of scenario has in common. The designer's tools and the pages need no more than this."""

from collections.abc import Callable, Mapping
from html import escape
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from .chance import Chance
from .errors import InputError, unknown
from .fields import Text
from .records import Input, Record, inputs_of, replace, with_value
from .rulebook import HouseRules, Overlay, Rulebook

FORMAT = 1


class Shown:
    """A result that reads as a sentence and a small table, in a terminal or in JupyterLab."""

    def sentence(self) -> str:
        raise NotImplementedError

    def rows(self) -> list[tuple[Any, ...]]:
        return []

    def caveats(self) -> list[str]:
        """What a reader must know before trusting it."""
        return []

    def __repr__(self) -> str:
        rows = [[str(cell) for cell in row] for row in self.rows()]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ("  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
        return "\n".join([self.sentence(), *lines, *self.caveats()])

    def _repr_html_(self) -> str:
        def cell(value: Any) -> str:
            meter = f'<meter value="{float(value):.3f}"></meter> ' if isinstance(value, Chance) else ""
            return f'<td style="text-align:left">{meter}{escape(str(value))}</td>'

        rows = "".join(f"<tr>{''.join(map(cell, row))}</tr>" for row in self.rows())
        caveats = "".join(f"<p><em>{escape(caveat)}</em></p>" for caveat in self.caveats())
        return f"<p><strong>{escape(self.sentence())}</strong></p><table>{rows}</table>{caveats}"


class Answer(Shown):
    """What `Scenario.odds` returns."""

    exact = True

    def as_json(self) -> dict[str, Any]:
        """What `hazards odds --json` prints."""
        raise NotImplementedError


class Measure(NamedTuple):
    """One number read from an answer, for comparing, sweeping and solving.

    `read` gives infinity for a time that is never reached.
    `harm` is 1 if more is worse for the character and -1 if more is better.
    `in_lanes` reads it from an answer whose weights are a sweep's arrays; a chance comes with its opposite.
    `run_on` lengthens a scenario before it is answered, for a time that may lie past its end.
    """

    label: str
    read: Callable[[Any], float]
    unit: str = "chance"
    harm: int = 1
    in_lanes: Callable[[Any], Any] | None = None
    run_on: Callable[[Any], Any] | None = None


class Scenario(Record):
    """A question about one game. A kind declares `house_rules` again, with its game's `HouseRules` field."""

    kind: ClassVar[str]
    book: ClassVar[Rulebook[Any]]

    title: Annotated[str, Text("Title", longest=120)] = ""
    about: Annotated[str, Text("Story", longest=400)] = ""
    house_rules: Overlay = ()

    def odds(self) -> Answer:
        raise NotImplementedError

    def ending(self, budget: int) -> Answer:
        """Exact odds for the end alone, or `OverBudget`. A kind whose measures work `in_lanes` needs this."""
        raise NotImplementedError

    def measures(self) -> Mapping[str, Measure]:
        """What can be asked of its answer, the most telling first."""
        raise NotImplementedError

    def measure(self, name: str | None = None) -> Measure:
        """A measure by name, or the most telling one."""
        measures = self.measures()
        if name is not None and name not in measures:
            raise unknown("outcome of this scenario", name, measures)
        return measures[name or next(iter(measures))]

    def rule_groups(self) -> tuple[str, ...]:
        """The groups of rule numbers, and any single numbers, that can bear on its answer."""
        return tuple(self.book.groups)

    def rule_numbers(self) -> list[str]:
        members = self.book.members
        return [key for group in self.rule_groups() for key in members.get(group, [group])]

    def inputs(self) -> list[Input]:
        """Every value in the scenario, and every rule number that can bear on it."""
        book, house = self.book, dict(self.house_rules)
        numbers = (
            Input(
                f"house_rules.{key}", book.name(key), book.numbers[key].field, house.get(key, book.numbers[key].value)
            )
            for key in self.rule_numbers()
        )
        return [*(each for each in inputs_of(self) if each.path != "house_rules"), *numbers]

    def input(self, name: str) -> Input:
        """The input with this path, or the only one whose path ends so: `height`, `starving.dl`."""
        inputs = self.inputs()
        found = [each for each in inputs if each.path == name] or [
            each for each in inputs if each.path.endswith(f".{name}")
        ]
        own = [each for each in found if not each.path.startswith("house_rules.")]
        if len(own or found) == 1:
            return (own or found)[0]
        if found:
            raise InputError(f'"{name}" could be any of: {", ".join(each.path for each in found)}.')
        raise unknown("input of this scenario", name, (each.path for each in inputs))

    def with_input(self, path: str, value: Any) -> Self:
        """A copy with one input, given by its whole path, set to a value that its field has already read."""
        if not path.startswith("house_rules."):
            return with_value(self, path, value)  # type: ignore[no-any-return]
        key = path.removeprefix("house_rules.")
        others = [pair for pair in self.house_rules if pair[0] != key]
        is_book = type(value) is type(self.book.numbers[key].value) and value == self.book.numbers[key].value
        changed = replace(self, house_rules=tuple(sorted(others if is_book else [*others, (key, value)])))
        changed.vet()
        return changed

    def change(self, changes: Mapping[str, Any] | None = None, **named: Any) -> Self:
        """A copy with inputs or rule numbers changed: `change(height="70 ft")`, `change({"starving.dl": 12})`."""
        scenario = self
        for name, typed in {**(changes or {}), **named}.items():
            if name in self.book.numbers:
                path, field = f"house_rules.{name}", self.book.numbers[name].field
            else:
                path, _, field, _ = scenario.input(name)
            try:
                scenario = scenario.with_input(path, field.read(typed))
            except InputError as error:
                raise InputError(error.reason, name) from None
        return scenario

    def with_house_rules(self, house_rules: Mapping[str, Any]) -> Self:
        """A copy under these house rules alone. `{}` gives the book."""
        changed = replace(self, house_rules=HouseRules(self.book).read(house_rules))
        changed.vet()
        return changed

    def document(self) -> dict[str, Any]:
        """The scenario as its file holds it."""
        return {"format": FORMAT, "kind": self.kind, **self.write()}
