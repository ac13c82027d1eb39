"""Sentences as data. A rule reports facts, and a template in its game's data puts them into words.

    {damage}                  a fact. For a record, that is any attribute, or another of its own templates
    {wounds:count open wound} a fact in one of the `FORMS`
    {soft:?soft|hard}         the first text if the fact is true, and otherwise the second, which may be left out
    {target:given?...}        the same, for a fact that is not None
    {stages:many?...}         the same, for a number that is not 1

A list of templates gives those that are not empty, parted by semicolons.
"""

from collections.abc import Callable, Mapping
from functools import reduce
from string import Formatter
from typing import Any

from .fields import count, signed
from .lengths import feet
from .names import capital, uncapital

Template = str | list[str]
Phrasing = Callable[..., str]

TESTS: dict[str, Callable[[Any], bool]] = {
    "": bool,
    "given": lambda fact: fact is not None,
    "many": lambda fact: fact != 1,
}
FORMS: dict[str, Phrasing] = {
    "": lambda fact: fact.words() if hasattr(fact, "words") else str(fact),
    "capital": capital,
    "upper": str.upper,
    "lower": str.lower,
    "count": count,
    "signed": signed,
    "number": lambda number: signed(number).removeprefix("+"),
    "term": lambda number: f"{signed(number)[0]} {abs(number)}",
    "list": lambda names, word="": (f" {word} " if word else ", ").join(names),
    "uncapital": uncapital,
    "feet": feet,
    "clauses": lambda events: ", and ".join(event.tell("clause") for event in events) or "nothing happens",
    "sentences": lambda texts: "".join(f" {text}." for text in texts),
    "asides": lambda texts: "; ".join(map(uncapital, texts)),
    "lines": lambda records: "; ".join(record.tell("line") for record in records),
}


class Wording:
    """One game's templates. `forms` are its own, such as its way of saying a time."""

    def __init__(self, forms: Mapping[str, Phrasing] | None = None) -> None:
        self.forms = FORMS | dict(forms or {})
        self.sentences: dict[str, str] = {}
        self.roll_names: dict[str, str] = {}  # the game's is under "", and has a rule's `own` as a fact
        self.records: dict[str, dict[str, Any]] = {}  # by the name of a class

    def says(self, key: str, facts: Mapping[str, Any]) -> str:
        return self.fill(self.sentences[key], facts.__getitem__)

    def asks(self, key: str, facts: Mapping[str, Any]) -> str:
        name = self.fill(self.roll_names.get(key, ""), facts.__getitem__)
        return self.fill(self.roll_names[""], {**facts, "own": name}.get)

    def entry(self, kind: type, key: str, default: Any = "") -> Any:
        """What the data gives for a class, or else for the nearest class that it comes from."""
        entries = (self.records.get(each.__name__, {}) for each in kind.__mro__)
        return next((entry[key] for entry in entries if key in entry), default)

    def tell(self, thing: Any, key: str, **facts: Any) -> str:
        """One of a record's templates, filled in from `facts` and the record itself."""

        def fact(name: str) -> Any:
            if name in facts:
                return facts[name]
            return (
                self.tell(thing, name, **facts)
                if self.entry(type(thing), name, None) is not None
                else getattr(thing, name)
            )

        return self.fill(self.entry(type(thing), key), fact)

    def fill(self, template: Template, fact: Callable[[str], Any]) -> str:
        if isinstance(template, list):
            return "; ".join(filter(None, (self.fill(part, fact) for part in template)))
        return "".join(
            text + (self._field(name, spec or "", fact) if name else "")
            for text, name, spec, _ in Formatter().parse(template)
        )

    def _field(self, name: str, spec: str, fact: Callable[[str], Any]) -> str:
        first, *attributes = name.split(".")
        value = reduce(getattr, attributes, fact(first))
        value = value() if callable(value) else value
        test, asked, choices = spec.partition("?")
        if asked:
            yes, no = _choices(choices)
            return self.fill(yes if TESTS[test](value) else no, fact)
        form, _, argument = spec.partition(" ")
        return self.forms[form](value, argument) if argument else self.forms[form](value)


def _choices(text: str) -> tuple[str, str]:
    """The text on each side of the first bar that is not inside braces."""
    for place, letter in enumerate(text):
        if letter == "|" and text.count("{", 0, place) == text.count("}", 0, place):
            return text[:place], text[place + 1 :]
    return text, ""
