"""The reader's shelf, on any page that can fill it or use what is on it."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import cached_property, partial
from typing import Any, TypeVar

from hazards_core import InputError
from hazards_core.engine.tasks import Task
from hazards_core.immortal_legacy.catalogue import EVENTS, HAZARDS
from hazards_core.immortal_legacy.event import Event
from hazards_core.immortal_legacy.shelf import Affliction, Hazard, Shelf
from hazards_core.schema.names import among, capital, same
from hazards_core.schema.records import Many, Part, Tagged
from hazards_core.timeline.hazard import renaming, used
from hazards_core.timeline.shelf import Thing, itself, name_of

from ..ui.effects import Effects
from ..ui.page import I, Page
from ..ui.raw_inputs import GONE
from . import event_menu
from .acts import ConsciousBoxes
from .shelf_index import ShelfIndex

T = TypeVar("T")
EMPTY = ShelfIndex(Shelf().document())
FEW = 12  # things on a shelf, up to which a page need not put off reading them


class HasShelf(Page[I]):
    """The browser keeps the shelf as its file's table, format and all."""

    hazards_path = ""  # where this page's inputs define the hazards that they use

    def stored_shelf(self) -> Shelf:
        """One that cannot be read raises, so that nothing is ever written over it."""
        try:
            return self.stored_index().whole
        except InputError as error:
            raise InputError(f"Your shelf is safe, but cannot be read here. {error}") from None

    def stored_index(self) -> ShelfIndex:
        return self.stored.read(Shelf.kind, ShelfIndex) or EMPTY

    def shelf_index(self) -> ShelfIndex:
        """For drawing a page, which must not wait for the whole shelf to be read."""
        with suppress(InputError):
            return self.stored_index()
        return EMPTY

    def shelf(self) -> Shelf:
        with suppress(InputError):
            return self.stored_shelf()
        return Shelf()

    def has_few_shelved(self) -> bool:
        return len(self.shelf_index().names) <= FEW

    def shelf_task(self, key: Hashable, ask: Callable[[Shelf, str], T], wait: bool) -> Task[list[T]]:
        """The task of asking something about each thing on the shelf. A report will `wait` for it."""
        index = self.shelf_index()
        task = self.tasks.task((key, index.key), partial(index.ask_each, ask), at_once=self.has_few_shelved())
        if wait:
            task.run()
        return task

    def store_shelf(self, shelf: Shelf) -> None:
        self.stored.keep(Shelf.kind, shelf.document())

    def defined(self) -> tuple[Hazard, ...]:
        return HAZARDS.read(self.entered.get(self.hazards_path, [])) if self.hazards_path else ()

    def take_from_menu(self, choice: str) -> dict[str, Any]:
        """The event's keys, once the page defines any hazard that it uses."""
        shelf = self.shelf() if choice.startswith(event_menu.SHELVED) else Shelf()
        if isinstance(brought := shelf.things.get(choice.removeprefix(event_menu.SHELVED)), Hazard):
            self.give_way(brought, shelf)
        event, hazards = event_menu.chosen(choice, shelf, self.defined())
        self.entered.put(self.hazards_path, HAZARDS.write(hazards) or None)
        return event

    def give_way(self, brought: Hazard, shelf: Shelf) -> None:
        """A hazard from the shelf keeps its name: a namesake here takes the one that the shelf would give it."""
        scenario = self.hazards_path.rpartition(".")[0]
        if not scenario or self.entered.get(f"{scenario}.journal"):  # what has been played goes by the old names
            return
        named, coming = shelf.naming(self.defined()), [each.name for each in used([brought.name], shelf.hazards)]
        if clashes := [old for old, kept in named.items() if among(old, coming) and not same(old, kept.name)]:
            names = {old: kept.name for old, kept in named.items()}
            events = renaming(map(EVENTS.read, self.entered.get(f"{scenario}.events", [])), names)
            self.entered.put(f"{scenario}.events", list(map(EVENTS.write, events)))
            self.entered.put(self.hazards_path, HAZARDS.write(tuple(dict.fromkeys(named.values()))))
            self.notice = f"The “{clashes[0]}” that was here is now “{names[clashes[0]]}”, since yours has that name."

    @cached_property
    def conscious_boxes(self) -> ConsciousBoxes:
        return ConsciousBoxes()

    def set(self, path: str, typed: Any) -> None:
        self.conscious_boxes.before_setting(self.entered, path, typed)
        super().set(path, typed)

    def shelved_for(self, path: str) -> dict[str, str]:
        """The afflictions on the shelf that fit the record, or the list of them, at a path."""
        field = self.entered.slot(path).field
        item = field.item if isinstance(field, Many) else field
        assert isinstance(item, Part)
        kinds = tuple(item.records.values()) if isinstance(item, Tagged) else (item.record,)
        return {name: capital(name) for name in self.shelf_index().fitting(kinds)}

    def can_shelve(self, thing: Any) -> bool:
        """Whether it is of a kind that the shelf keeps, and is not there yet."""
        with suppress(InputError):
            return isinstance(thing, Thing) and not self.stored_index().holds(thing, self.defined())
        return False

    def on_shelve(self, path: str) -> None:
        thing = self.entered.slot(path).field.read(self.entered.get(path))
        shelf, kept = self.stored_shelf().adding(thing, self.defined())
        self.store_shelf(shelf)
        renamed = kept != itself(thing) and name_of(kept) != name_of(thing)
        self.notice = f"“{name_of(kept)}” is on your shelf." + (" Something else had its name." if renamed else "")

    def shelved(self, name: str) -> Thing:
        if name not in (things := self.stored_shelf().things):
            raise InputError(GONE)
        return things[name]

    def on_from_shelf(self, path: str, name: str) -> Effects:
        thing, field = self.shelved(name), self.entered.slot(path).field
        assert isinstance(thing, Event) and isinstance(thing, Affliction)
        if isinstance(field, Many):
            yield from self.edits.append(path, field.item.write(thing), opened=False)
        else:
            if not self.is_kept(path):
                self.offer_undo(f"What you had was replaced by “{name}”, from your shelf.")
            self.entered.put(path, field.write(thing))

    def is_kept(self, path: str) -> bool:
        """Whether the thing at a path is on the shelf as it stands, however its boxes were typed."""
        with suppress(InputError):
            thing = self.entered.slot(path).field.read(self.entered.get(path))
            return isinstance(thing, Thing) and self.stored_index().holds(thing, self.defined())
        return False
