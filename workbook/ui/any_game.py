"""The inputs of a page that serves whichever games there are when it is made, each under its own house rules."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Annotated, Any, TypeVar, cast

from hazards_core.errors import InputError
from hazards_core.games import GAMES
from hazards_core.schema.fields import Choice
from hazards_core.schema.game import Game
from hazards_core.schema.records import Record, Slot, slots_of
from hazards_core.schema.rulebook import HouseRules, Overlay, Rulebook

from ..games import game_uis
from .stored_kinds import KINDS

R = TypeVar("R", bound=Record)


def extended(record: type[R], slots: Mapping[str, Slot], **attributes: Any) -> type[R]:
    """A subclass with more keys, or other fields for those that it has."""
    hints = {key: Annotated[Any, slot.field] for key, slot in slots.items()}
    defaults = {key: slot.default for key, slot in slots.items()}
    return type(record)(record.__name__, (record,), {"__annotations__": hints, **defaults, **attributes})  # type: ignore[misc,no-any-return]


def rules_path(game: str) -> str:
    """The key of the input that holds a game's house rules."""
    return game.replace("-", "_")


class RulesByGame(Record):
    """Inputs that hold each game's house rules, under the game's name."""

    @classmethod
    def slots_for(cls, games: Sequence[Game]) -> dict[str, Slot]:
        """The keys that depend on which games there are."""
        return {rules_path(game.book.game): Slot(HouseRules(game.book), ()) for game in games}

    def rules_of(self, game: str) -> Overlay:
        return cast(Overlay, getattr(self, rules_path(game)))


class GameInputs(RulesByGame):
    """The same, with a choice of game."""

    game: str = ""

    @classmethod
    def slots_for(cls, games: Sequence[Game]) -> dict[str, Slot]:
        choice = Choice("Game", {game.book.game: game.book.title for game in games})
        return {"game": Slot(choice, games[0].book.game)} | super().slots_for(games)

    @property
    def book(self) -> Rulebook[Any]:
        return GAMES[self.game].book

    @property
    def house_rules(self) -> Overlay:
        return self.rules_of(self.game)


B = TypeVar("B", bound=RulesByGame)


def _refuse(names: Iterable[str]) -> None:
    """A game's name is the key of its house rules, in a page's inputs and in the browser's store."""
    for name in names:
        GAMES.refuse(name, InputError(f"The workbook has its own use for the word “{name}”. Rename that game."))


@cache
def _shape(inputs: type[RulesByGame], games: tuple[Game, ...]) -> type[Record]:
    return extended(inputs, inputs.slots_for(games))


class _Shape:
    def __init__(self, inputs: type) -> None:
        self.inputs = inputs

    def __get__(self, page: Any, owner: type) -> type[Record]:
        _refuse([name for name in GAMES if name in KINDS or rules_path(name) in ("game", *slots_of(self.inputs))])
        shape = _shape(self.inputs, tuple(ui.game for ui in game_uis()))
        if page is not None:
            page.shape = shape  # a page keeps the games that it was made with
        return shape


def for_each_game(inputs: type[B]) -> type[B]:
    """A page's `shape`: these inputs, with the keys of the games that there are when the page is made."""
    return cast(type[B], _Shape(inputs))


def games_in(shape: type[Record]) -> dict[str, str]:
    """The games whose house rules some inputs hold, each with its key."""
    keys = slots_of(shape) if issubclass(shape, RulesByGame) else {}
    _refuse(GAMES.keys() & KINDS.keys())
    return {game: rules_path(game) for game in GAMES if rules_path(game) in keys}
