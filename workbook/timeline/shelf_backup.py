"""Bringing a backup's shelf back among what is on the reader's."""

from hazards_core.errors import InputError
from hazards_core.games import timeline_games
from hazards_core.schema.names import among, plain
from hazards_core.timeline.game import TimelineGame
from hazards_core.timeline.shelf import BaseShelf

from ..ui.backup import only_one
from ..ui.store import Store
from .shelf_index import shelf_key, stored_index


def _shelf(store: Store, game: TimelineGame) -> BaseShelf:
    try:
        return stored_index(store, game).whole
    except InputError:
        store.set_aside(shelf_key(game.book.game))
        return game.shelf()


def join_shelves(mine: Store, theirs: Store, key: str, replace: bool) -> list[str]:
    game = next((game for name, game in timeline_games().items() if shelf_key(name) == key), None)
    if not game:  # its game is not here to read it
        return only_one(mine, theirs, key, replace)
    own, brought = _shelf(mine, game), _shelf(theirs, game)
    namesakes = {plain(name): thing for name, thing in brought.things.items()}
    clashes = [name for name, thing in own.things.items() if namesakes.get(plain(name), thing) != thing]
    if replace:
        shelf = brought
        uses = (*brought.hazards, *(each for each in own.hazards if not among(each.name, brought.things)))
        for name, thing in own.things.items():
            if plain(name) not in namesakes:
                shelf = shelf.adding(thing, uses)[0]
    else:
        shelf = own.plus(brought)
    mine.keep(key, shelf.document())
    return [f"“{name}”, on your shelf" for name in clashes]
