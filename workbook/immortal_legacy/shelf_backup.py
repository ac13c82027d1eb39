"""Bringing a backup's shelf back among what is on the reader's."""

from hazards_core import InputError
from hazards_core.immortal_legacy.shelf import Shelf
from hazards_core.schema.names import among, plain

from ..ui.store import Store


def _shelf(store: Store) -> Shelf:
    try:
        return Shelf.from_document(document) if (document := store.get(Shelf.kind)) else Shelf()
    except InputError:
        store.set_aside(Shelf.kind)
        return Shelf()


def join_shelves(mine: Store, theirs: Store, name: str, replace: bool) -> list[str]:
    own, brought = _shelf(mine), _shelf(theirs)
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
    mine.keep(Shelf.kind, shelf.document())
    return [f"“{name}”, on your shelf" for name in clashes]
