"""The games: ours, and any that are registered."""

import re
from typing import Any, TypeVar

from .errors import InputError
from .immortal_legacy.game import ImmortalLegacy
from .incarna.game import Incarna
from .schema.game import Game
from .schema.names import plain, same
from .schema.records import Part, Record, Tagged, keyed
from .srd.game import FifthEdition
from .timeline.event import BaseEvent
from .timeline.game import TimelineGame

T = TypeVar("T", bound=type)

GAMES: dict[str, Game] = {}
EDITORS: dict[str, str] = {}  # the chapter that can show any scenario of a kind


def game_named(name: Any) -> Game:
    if game := next((game for key, game in GAMES.items() if plain(key) == plain(str(name))), None):
        return game
    raise InputError(
        f"This needs the game “{str(name)[:60]}”, which is not here. These are: {', '.join(GAMES)}.", "game"
    )


def game_of(record: Any) -> Game:
    return GAMES[record.book.game]


def timeline_games() -> dict[str, TimelineGame]:
    """Those that have ordeals. Whatever names no game is of the first."""
    return {name: game for name, game in GAMES.items() if isinstance(game, TimelineGame)}


def timeline_game(name: Any = None) -> TimelineGame:
    game = next(iter(timeline_games().values())) if name is None else game_named(name)
    if not isinstance(game, TimelineGame):
        raise InputError(f"{game.book.title} has no ordeals.", "game")
    return game


class OfAnyGame(Part):
    """One of the timeline's records, such as `BaseOrdeal`, in the game that its key `game` names."""

    def __init__(self, label: str, base: Any) -> None:
        super().__init__(label, base.in_game(timeline_game().book))
        self.base = base

    def shape(self, raw: Any) -> Any:
        return type(raw) if isinstance(raw, Record) else self.base.in_game(timeline_game(keyed(raw).get("game")).book)

    def read(self, raw: Any) -> Any:
        return self.shape(raw).read(raw)


class Kinds(Tagged):
    """Any scenario. Its `records` are those of the first game that has each kind."""

    def shape(self, raw: Any) -> type[Record]:
        kind: Any = super().shape(raw)
        if isinstance(raw, Record) or "game" not in keyed(raw):
            return kind  # type: ignore[no-any-return]
        return next((own for own in game_named(keyed(raw)["game"]).kinds if own.kind == kind.kind), kind)


KINDS = Kinds("Kind", "kind", {})


def _add(game: Game) -> None:
    GAMES[game.book.game] = game
    for kind, chapter in game.kinds.items():
        if kind.kind not in EDITORS:
            KINDS.add(kind, kind.kind.capitalize())
            EDITORS[kind.kind] = chapter


OURS = (ImmortalLegacy(), Incarna(), FifthEdition())
for _game in OURS:
    _add(_game)


def register(kind: T) -> T:
    """Add your own `Event` class to its game's, or a whole `TimelineGame` to ours, for as long as this Python runs.

    It can be a decorator. Registering the same name again replaces the class, as when a cell is run twice.
    """
    if isinstance(kind, type) and issubclass(kind, TimelineGame):
        if any(same(kind.book.game, game.book.game) for game in OURS):
            raise InputError(f'"{kind.book.game}" is one of the workbook\'s own games. Choose another name.')
        if not re.fullmatch("[a-z][a-z0-9-]*", kind.book.game):
            raise InputError(f'A game cannot be called "{kind.book.game}". Give a name such as "my-game".')
        _add(kind())
    elif isinstance(kind, type) and issubclass(kind, BaseEvent) and isinstance(getattr(kind, "do", None), str):
        if any(same(kind.do, taken.do) for taken in kind.book.mechanics.own_events):
            raise InputError(f'"{kind.do}" is one of the workbook\'s own events. Choose another name.', "do")
        kind.book.events.add(kind, kind.do.capitalize())
    else:
        raise InputError(
            'Give a game class, or a subclass of Event that names itself, as in do: ClassVar[str] = "rockfall".'
        )
    return kind
