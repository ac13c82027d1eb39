"""All that a game of your own needs, in one import. The manual's "your-own-game.md" explains each part."""

from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

from .engine.dice import Result
from .engine.values import replace
from .errors import GameError, InputError
from .games import register
from .schema.dice_fields import Amount, is_dice
from .schema.fields import Choice, Flag, Steps, Whole
from .schema.rulebook import keys_in
from .schema.times import Calendar, Time
from .timeline.book import DICE, PARTIAL, TimelineBook
from .timeline.character import BaseCharacter as Character
from .timeline.event import BaseEvent as Event
from .timeline.game import TimelineGame as Game
from .timeline.mechanics import Track, mechanics_of
from .timeline.points import Points, Use
from .timeline.referee import Mistake
from .timeline.state import CONSCIOUS, DEAD, UNCONSCIOUS, Process, Table
from .timeline.state import BaseBody as Body

__all__ = [
    "CONSCIOUS",
    "DEAD",
    "UNCONSCIOUS",
    "Amount",
    "Annotated",
    "Body",
    "Book",
    "Character",
    "Choice",
    "Event",
    "Flag",
    "Game",
    "Points",
    "Process",
    "Result",
    "Steps",
    "Time",
    "Track",
    "Use",
    "Whole",
    "check",
    "number",
    "register",
    "replace",
    "rule",
]

Entry = dict[str, Any]  # a number or a rule, as a book's file holds one
OWN = "rule"  # the source label of whatever a game states


def number(value: int | str, name: str, low: int = 0, high: int = 100, **more: Any) -> Entry:
    """What a house rule can change: a whole number, True or False, dice, a time, or one of some `choices`."""
    entry = {"value": value, "name": name, "range": [low, high]}
    if isinstance(value, str) and "choices" not in more:
        entry |= {"dice": "round down", "range": [max(2, low), high]} if is_dice(value) else {"type": "interval"}
    return entry | more


def rule(name: str, text: str, says: str | Mapping[str, str] = "", **more: Any) -> Entry:
    """`text` states it, with `{group.name}` for a number. `says` is its line of working, with `{fact}` for a fact."""
    return {"name": name, "text": text, "says": says or f"{name}.", "asks": name} | more


class Book(TimelineBook[Any]):
    """A game's numbers and rules, each under a key such as `"harm.fatal"`.

    A check rolls `dice`, and succeeds only in part if it beats its target by less than `partial`.
    `words` has the templates of any events and processes, by the names of their classes.
    """

    def __init__(
        self,
        game: str,
        title: str,
        *,
        dice: str,
        partial: int = 0,
        numbers: Mapping[str, Entry] | None = None,
        rules: Mapping[str, Entry] | None = None,
        words: Mapping[str, Mapping[str, Any]] | None = None,
        round_seconds: int = 6,
        target: str = "target",
    ) -> None:
        if round_seconds < 1 or 60 % round_seconds:
            raise GameError("A minute must be a whole number of rounds. Make `round_seconds` 5, 6 or 10, say.")
        usual = {DICE: number(dice, "Dice to roll", dice="round down", range=[2, 100])}
        text = (
            "Roll {check.dice}, and add your score and any bonus. You succeed if the total reaches the {game.target}."
        )
        if partial:
            usual[PARTIAL] = number(partial, "Margin for a full success")
            text += " If you beat it by less than {check.partial}, that is only a partial success."
        groups: dict[str, dict[str, Entry]] = {}
        for key, entry in _entries("number", {**usual, **(numbers or {})}).items():
            group, name = key.split(".")
            groups.setdefault(group, {})[name] = entry
        data = {
            "label": OWN,
            "source": title,
            "page": "ordeal",
            "labels": {OWN: f"is a rule of {title}"},
            "numbers": groups,
            "rules": {"check.roll": {"name": "Checks", "text": text}, **_entries("rule", rules or {})},
            "records": {kind: dict(templates) for kind, templates in (words or {}).items()},
        }
        try:
            super().__init__(game, title, None, data, Calendar(round_seconds), target)
        except InputError as error:
            what = "The book's `dice`" if error.path == DICE else f"The value of the number `{error.path}`"
            raise GameError(f"{what} cannot be used. {error.reason}") from None
        for each in self.rules.values():
            for key in set(each.numbers) - self.numbers.keys():
                raise GameError(f"The rule `{each.id}` names {{{key}}}, which is not one of the book's `numbers`.")


def _entries(sort: str, entries: Mapping[str, Entry]) -> Mapping[str, Entry]:
    for key, entry in entries.items():
        if keys_in(f"{{{key}}}") != [key] or [part.isidentifier() for part in key.split(".")] != [True, True]:
            raise GameError(f'The {sort} `{key}` needs a key of two words in lower case, as in "harm.fatal".')
        if not isinstance(entry, dict):
            raise GameError(f"Give `{key}` as {sort}(...), with its name.")
    return entries


class Checked(NamedTuple):
    """The body comes back, since a point may have been spent. The `result` is false only on a failure."""

    body: Any
    result: Any

    def __bool__(self) -> bool:
        raise Mistake("tests all that `check` gives, which is two things. Write body, result = check(...).")


def check(body: Any, table: Table, skill: str, target: int, bonus: int = 0) -> Checked:
    """The character's own check of one of their scores."""
    game = mechanics_of(table.character)
    return Checked(*(game.referee or game).check(body, table, skill, target, bonus))
