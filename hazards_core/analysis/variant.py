"""A named set of house rules, and its file."""

from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any, NamedTuple, Self

from hazards_core.engine.tasks import finish
from hazards_core.errors import InputError
from hazards_core.files import to_toml
from hazards_core.games import GAMES, game_named
from hazards_core.schema.documents import FORMAT, parse_toml, read_file, versioned
from hazards_core.schema.fields import Name, Text, count
from hazards_core.schema.names import unknown
from hazards_core.schema.rulebook import HouseRules, Overlay, Rulebook
from hazards_core.schema.shown import Columns, Shown

from .goal import Goal, Goals, Verdicts, checking_all

KIND = "variant"
NAME, REASON = Name("Name"), Text("Reason", longest=400)
KEYS = ("name", "reason", "game", "house_rules", "goals")


class Variant(Shown):
    """House rules for one game, with a name, the reason for them, and the goals that they should meet.

    >>> Variant("Slow hunger", {"starving.step": 0}, reason="A month without food should be possible.").house_rules
    {'starving': {'step': 0}}
    """

    def __init__(
        self,
        name: str,
        house_rules: Mapping[str, Any] | None = None,
        reason: str = "",
        game: str | None = None,
        goals: Sequence[Goal] = (),
    ) -> None:
        """With no `game`, it is that of its goals, or else the first."""
        self.name: str = NAME.read_at("name", name)
        self.reason: str = REASON.read_at("reason", reason)
        game = None if game is None else game_named(game).book.game
        self.goals: tuple[Goal, ...] = Goals(game).read_at("goals", goals)
        self.game: str = game or (self.goals[0].game if self.goals else next(iter(GAMES)))
        self.overlay: Overlay = HouseRules(self.book).read_at("house_rules", house_rules or {})

    @property
    def book(self) -> Rulebook[Any]:
        return GAMES[self.game].book

    @property
    def house_rules(self) -> dict[str, Any]:
        """Its rules as a file holds them, and as `with_house_rules` and `audit` take them."""
        return HouseRules(self.book).write(self.overlay)

    def named(self, name: str) -> Self:
        return type(self)(name, self.house_rules, self.reason, self.game, self.goals)

    def check(self) -> Verdicts:
        """Each of its goals, met or missed under its rules."""
        return finish(checking_all(self.goals, self.overlay))

    def write(self) -> dict[str, Any]:
        keys = {key: getattr(self, key) for key in KEYS} | {"goals": Goals().write(self.goals)}
        return {key: value for key, value in keys.items() if value}

    def document(self) -> dict[str, Any]:
        """The variant as its file holds it."""
        return {"format": FORMAT, "kind": KIND, **self.write()}

    @classmethod
    def read(cls, document: Any) -> Self:
        """The variant in a file's table."""
        keys = versioned(document)
        if keys.pop("kind", None) != KIND:
            raise InputError(f'This is not a variant, whose file has the line: kind = "{KIND}"', "kind")
        for key in keys:
            if key not in KEYS:
                raise unknown("key", key, KEYS)
        return cls(**{"name": "", **keys})

    def dumps(self) -> str:
        return to_toml(self.document())

    @classmethod
    def loads(cls, text: str) -> Self:
        return cls.read(parse_toml(text.encode(errors="replace")))

    def save(self, path: str | Path) -> None:
        """Write it to a TOML file, which `Variant.load` and any chapter's "Open file" can read."""
        Path(path).write_text(self.dumps(), encoding="utf-8")

    @classmethod
    def load(cls, path: str | Path) -> Self:
        return cls.read(read_file(path))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Variant) and self.write() == other.write()

    def __hash__(self) -> int:
        return hash((self.name, self.game, self.overlay))

    def sentence(self) -> str:
        rules = count(len(self.overlay), "house rule") + (
            f" and {count(len(self.goals), 'goal')}" if self.goals else ""
        )
        return f"{self.name}: {rules} for {self.book.title}. {self.reason}".strip()

    def rows(self) -> list[tuple[Any, ...]]:
        return [
            (each.name, each.after, f"book: {each.before}") for each in changed_numbers(self.book, (), self.overlay)
        ]

    def columns(self) -> Columns:
        numbers = changed_numbers(self.book, (), self.overlay)
        return {
            "key": [each.key for each in numbers],
            "book": [each.before for each in numbers],
            "variant": [each.after for each in numbers],
        }


class Rewording(NamedTuple):
    """A rule or one of its numbers, in words, under two sets of house rules."""

    key: str
    name: str
    before: str
    after: str

    def marked(self) -> tuple[list[tuple[str, bool]], list[tuple[str, bool]]]:
        """The old wording and the new, each in runs of words, with whether that run differs."""
        old, new = self.before.split(), self.after.split()
        runs = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
        return (
            [(" ".join(old[start:end]), how != "equal") for how, start, end, _, _ in runs if start < end],
            [(" ".join(new[start:end]), how != "equal") for how, _, _, start, end in runs if start < end],
        )


def changed_numbers(book: Rulebook[Any], before: Overlay, after: Overlay) -> list[Rewording]:
    """The rule numbers that differ, in the book's order."""
    old, new = dict(before), dict(after)
    return [
        Rewording(key, book.name(key), book.show(key, before), book.show(key, after))
        for key, number in book.numbers.items()
        if old.get(key, number.value) != new.get(key, number.value)
    ]


def changed_rules(book: Rulebook[Any], before: Overlay, after: Overlay) -> list[Rewording]:
    rules = (
        Rewording(rule.id, rule.name, book.fill(rule.text, before), book.fill(rule.text, after))
        for rule in book.rules.values()
    )
    return [rule for rule in rules if rule.before != rule.after]
