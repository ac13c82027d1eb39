"""A game's rules as data: numbers with their sources, rules in words, and house rules laid over them.

A game keeps a folder of TOML files, or gives the same tables as Python values.
`[numbers.<group>]` tables give the values that steps read as `rules.<group>.<name>`.
`[rules."<id>"]` tables state each rule, with `{group.name}` where a number goes.
Dice may be given in one of the `DICE_FORMS`, as `{group.name:form}`.
A rule also has what it `says` in the working, and what it `asks` a player to roll. `[records.<class>]` tables have the
templates of each kind of record. `wording.py` fills in all of these.
"""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar, cast, get_type_hints

from hazards_core.engine.notation import as_dice
from hazards_core.engine.values import Value, replace
from hazards_core.errors import InputError

from .dice_fields import DICE_FORMS, CheckDice
from .fields import Choice, Field, Flag, Length, ListOf, Whole
from .lengths import feet
from .names import plain, unknown
from .records import keyed
from .wording import Phrasing, Wording

R = TypeVar("R", bound=Value)
Overlay = tuple[tuple[str, Any], ...]  # house rules, as sorted (number's key, value) pairs
FieldMaker = Callable[[dict[str, Any]], Field]
Source = Path | dict[str, Any]  # a folder of files, or what one file would hold

HOUSE_RULE = "house rule"
LENGTH = re.compile(r"\{(\d+) ft\}")
PLACEHOLDER = re.compile(rf"\{{([a-z_0-9.]+)(?::({'|'.join(DICE_FORMS)}))?\}}")


class Number(NamedTuple):
    """A value that a designer can change."""

    key: str
    field: Field
    value: Any
    label: str
    source: str
    page: str
    prints: tuple[Any, ...] = ()  # the values that a fit may try, where the usual ones would look odd in a book


class Rule(NamedTuple):
    """A rule in our own words. `numbers` are the keys that its text mentions.

    One with no number and nothing to say in the working names the function that holds it, as `code`.
    """

    id: str
    name: str
    text: str
    label: str
    source: str
    page: str
    test: str
    numbers: tuple[str, ...]
    code: str


def keys_in(text: str) -> list[str]:
    """The numbers that some prose names."""
    return list(dict.fromkeys(key for key, _ in PLACEHOLDER.findall(text)))


def _field(entry: dict[str, Any], makers: Mapping[str, FieldMaker]) -> Field:
    if "type" in entry:
        return makers[entry["type"]](entry)
    if "dice" in entry:
        hint = "Such as d12, 2d6 or 2d10kh1. A bare number is one die's sides"
        return CheckDice(entry["name"], *entry["range"], rounds_up=entry["dice"] == "round up", hint=hint)
    if "choices" in entry:
        return Choice(entry["name"], entry["choices"])
    if isinstance(entry["value"], bool):
        return Flag(entry["name"])
    if entry.get("unit") == "ft":
        return Length(entry["name"], *entry["range"], step=1)
    whole = Whole(entry["name"], *entry["range"], unit=entry.get("unit", ""))
    if isinstance(entry["value"], list):
        return ListOf(entry["name"], whole, fewest=len(entry["value"]), most=len(entry["value"]))
    return whole


def _keyed(rule: str, templates: str | dict[str, str]) -> dict[str, str]:
    """A rule has one template, or several by name. Of those, `plain` has the rule's id alone for its key."""
    named = {"plain": templates} if isinstance(templates, str) else templates
    return {f"{rule}.{name}".removesuffix(".plain"): template for name, template in named.items()}


def _tables(source: Source) -> list[dict[str, Any]]:
    if isinstance(source, dict):
        return [source]
    return [tomllib.loads(file.read_text(encoding="utf-8")) for file in sorted(source.glob("*.toml"))]


class Numbers(Value):
    """A book's numbers, or one group of them, where its game has written no class for them."""


def _shaped(name: str, fields: Mapping[str, Any]) -> Any:
    return type(name, (Numbers,), {"__annotations__": dict(fields)})


_READ: ContextVar[set[str] | None] = ContextVar("read", default=None)


@contextmanager
def recording() -> Iterator[set[str]]:
    """Collects the key of every number that the rules read meanwhile."""
    read: set[str] = set()
    token = _READ.set(read)
    try:
        yield read
    finally:
        _READ.reset(token)


def is_recording() -> bool:
    return _READ.get() is not None


class _Watched:
    """Stands in for the numbers, or one group of them. It equals nothing else, so no cache can hide a reading."""

    def __init__(self, numbers: Value, read: set[str], group: str = "") -> None:
        self._numbers, self._read, self._group = numbers, read, group

    def __getattr__(self, name: str) -> Any:
        value = getattr(self._numbers, name)
        if self._group:
            self._read.add(f"{self._group}.{name}")
        else:
            value = _Watched(value, self._read, name)
        setattr(self, name, value)
        return value


class Rulebook(Generic[R]):
    """Everything in one game's sources, where the first to give a rule or a template stands.

    `values` holds the book's numbers in the typed shape `R`. With no `shape`, one is made to fit them.
    """

    def __init__(
        self,
        game: str,
        title: str,
        shape: type[R] | None,
        *sources: Source,
        makers: Mapping[str, FieldMaker] | None = None,
        constants: Mapping[str, str] | None = None,
        forms: Mapping[str, Phrasing] | None = None,
    ) -> None:
        self.game, self.title = game, title
        self.constants = dict(constants or {})
        self.wording = Wording(forms)
        self.labels: dict[str, str] = {}  # what each source label means
        self.numbers: dict[str, Number] = {}
        self.rules: dict[str, Rule] = {}
        self.groups: dict[str, str] = {}  # each group's heading
        for data in (data for source in sources for data in _tables(source)):
            self._add(data, makers or {})
        groups: dict[str, dict[str, Any]] = {group: {} for group in self.groups}
        for key, number in self.numbers.items():
            group, name = key.split(".")
            groups[group][name] = number.value
        if shape is None:
            shape = _shaped("rules", {key: _shaped(key, dict.fromkeys(names, Any)) for key, names in groups.items()})
        shapes = get_type_hints(shape)
        self.values: R = shape(**{group: shapes[group](**values) for group, values in groups.items()})

    def _add(self, data: dict[str, Any], makers: Mapping[str, FieldMaker]) -> None:
        """Entries inherit `label`, `source` and `page` from the top of their file."""
        shared = {key: data[key] for key in ("label", "source", "page") if key in data}

        def origin(entry: dict[str, Any]) -> tuple[str, str, str]:
            entry = shared | entry
            return entry["label"], "ours" if entry["label"] == "ruling" else entry["source"], entry["page"]

        for group, entries in data.get("numbers", {}).items():
            self.groups.setdefault(group, entries.pop("heading", group.replace("_", " ").capitalize()))
            for name, entry in entries.items():
                key, field = f"{group}.{name}", _field(entry, makers)
                prints = tuple(entry.get("prints", ()))
                self.numbers[key] = Number(key, field, field.read_at(key, entry["value"]), *origin(entry), prints)
        for rule, entry in data.get("rules", {}).items():
            said, asked = (_keyed(rule, entry.get(key, {})) for key in ("says", "asks"))
            self.wording.sentences, self.wording.roll_names = (
                said | self.wording.sentences,
                asked | self.wording.roll_names,
            )
            if rule in self.rules:
                continue
            keys = tuple(key for key in keys_in(entry["text"]) if key not in self.constants)
            self.rules[rule] = Rule(
                rule, entry["name"], entry["text"], *origin(entry), entry.get("test", ""), keys, entry.get("code", "")
            )
        self.wording.roll_names = _keyed("", data.get("asks", {})) | self.wording.roll_names
        for kind, templates in data.get("records", {}).items():
            self.wording.records[kind] = templates | self.wording.records.get(kind, {})
        self.labels |= data.get("labels", {})

    def under(self, house_rules: Overlay) -> R:
        """The numbers in force."""
        values = self.values
        for key, value in house_rules:
            group, name = key.split(".")
            values = replace(values, **{group: replace(getattr(values, group), **{name: value})})
        read = _READ.get()
        return values if read is None else cast(R, _Watched(values, read))

    def show(self, key: str, house_rules: Overlay = (), form: str | None = None) -> str:
        """A number in force, as a sentence holds it."""
        if key in self.constants:
            return self.constants[key]
        number = self.numbers[key]
        value = dict(house_rules).get(key, number.value)
        return DICE_FORMS[form](as_dice(value)) if form else number.field.show(value)

    def fill(self, text: str, house_rules: Overlay = ()) -> str:
        """Prose with each `{group.name}` replaced by the number in force, and `{40 ft}` in the reader's unit."""
        text = LENGTH.sub(lambda found: feet(int(found[1])), text)
        filled = PLACEHOLDER.sub(lambda found: self.show(found[1], house_rules, found[2]), text)
        return re.sub(r"\bevery 1 (?=[a-z]+\b(?! \d))", "every ", filled)

    def numbers_matching(self, search: str) -> dict[str, list[str]]:
        """The keys of the rule numbers that a search finds, by group."""
        # A roll such as "2d6" asks for whatever holds dice.
        words = re.sub(r"\b\d*d\d+\S*", "dice", plain(search)).split()
        groups: dict[str, list[str]] = {}
        for key, number in self.numbers.items():
            # Five letters are enough for "starvation" to find "starving".
            if all(word[:5] in plain(f"{self.name(key)} {key} {number.page}") for word in words):
                groups.setdefault(key.split(".")[0], []).append(key)
        return groups

    def label(self, rule: str, house_rules: Overlay = ()) -> str:
        """Where a rule comes from. It is a house rule once any of its numbers is."""
        stated = self.rules[rule]
        return HOUSE_RULE if any(key in stated.numbers for key, _ in house_rules) else stated.label

    def name(self, key: str) -> str:
        """A number's name with its group's, as in `Starvation: first DL`."""
        return f"{self.groups[key.split('.')[0]]}: {self.numbers[key].field.label}"


class HouseRules(Field):
    """The `[house_rules]` table of a scenario. A value equal to the book's is no house rule."""

    def __init__(self, book: Rulebook[Any]) -> None:
        super().__init__("House rules")
        self.book = book

    @staticmethod
    def _flat(raw: Any) -> Iterator[tuple[str, Any]]:
        for group, value in keyed(raw).items():
            if isinstance(value, Mapping):
                yield from ((f"{group}.{name}", each) for name, each in keyed(value).items())
            else:
                yield group, value

    def read(self, raw: Any) -> Overlay:
        values = {}
        for key, typed in self._flat(raw):
            if key not in self.book.numbers:
                raise unknown(f"rule number of {self.book.title}", key, self.book.numbers)
            if key in values:
                raise InputError("This is given twice. Keep one.", key)
            values[key] = self.book.numbers[key].field.read_at(key, typed)
        return tuple(sorted(pair for pair in values.items() if pair[1] != self.book.numbers[pair[0]].value))

    def show(self, value: Overlay) -> str:
        return "; ".join(f"{self.book.name(key)}: {self.book.show(key, value)}" for key, _ in value)

    def write(self, value: Overlay) -> dict[str, dict[str, Any]]:
        groups: dict[str, dict[str, Any]] = {}
        for key, each in value:
            group, name = key.split(".")
            groups.setdefault(group, {})[name] = self.book.numbers[key].field.write(each)
        return groups
