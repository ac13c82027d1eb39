"""The rulebooks of our own games."""

from hazards_core.games import GAMES

BOOKS = {name: game.book for name, game in GAMES.items()}
LEGACY, INCARNA = BOOKS["immortal-legacy"], BOOKS["incarna"]
