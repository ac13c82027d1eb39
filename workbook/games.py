"""What a game tells the workbook about itself."""

from functools import cache
from pkgutil import resolve_name

from hazards_core.games import GAMES
from hazards_core.schema.game import Game


class GameUI:
    """A game's side of the workbook. A game names a subclass as its `ui`, or else gets these defaults.

    Every chapter imports every game's subclass, so a method imports what it returns only when it is called.
    """

    chapters: tuple[tuple[str, str, str, str], ...] = ()  # each one's slug, page, title and blurb, in the menu's order

    def __init__(self, game: Game) -> None:
        self.game, self.book = game, game.book


@cache
def _described(game: Game) -> GameUI:
    kind: type[GameUI] = resolve_name(game.ui) if game.ui else GameUI
    return kind(game)


def ui_of(game: str) -> GameUI:
    return _described(GAMES[game])


def game_uis() -> tuple[GameUI, ...]:
    """Of the games that there are now: a notebook may yet register another."""
    return tuple(map(_described, GAMES.values()))
