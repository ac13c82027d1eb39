"""The one list of games."""

from .immortal_legacy.game import ImmortalLegacy
from .incarna.game import Incarna
from .schema.game import Game, kinds_field
from .schema.scenario import Scenario

GAMES: dict[str, Game] = {game.book.game: game for game in (ImmortalLegacy(), Incarna())}
KINDS = kinds_field(GAMES.values())
EDITORS = {kind.kind: chapter for game in GAMES.values() for kind, chapter in game.kinds.items()}


def game_of(scenario: Scenario) -> Game:
    return GAMES[scenario.book.game]
