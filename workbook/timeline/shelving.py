"""The reader's shelf, on any page that can fill it or use what is on it."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from hazards_core.engine.tasks import Task
from hazards_core.errors import InputError
from hazards_core.games import timeline_game
from hazards_core.schema.names import among, capital, same
from hazards_core.schema.records import Many, Part, Tagged
from hazards_core.timeline.game import TimelineGame
from hazards_core.timeline.hazard import BaseHazard, hazards_field, named_in, renaming, used
from hazards_core.timeline.shelf import BaseShelf, Thing, itself, name_of

from ..games import ui_of
from ..ui.component import Component
from ..ui.effects import Effect, Effects, OfferUndo, Say
from ..ui.raw_inputs import GONE
from .event_menu import SHELVED
from .shelf_index import ShelfIndex, shelf_index, shelf_key, stored_index

T = TypeVar("T")
FEW = 12  # things on a shelf, up to which a page need not put off reading them


@dataclass
class Shelving(Component):
    """The shelf of the game that the page is showing. The browser keeps it as its file's table, format and all."""

    hazards_path: str = ""  # where the page's inputs define the hazards that they use

    @property
    def game(self) -> TimelineGame:
        assert self.page.book
        return timeline_game(self.page.book.game)

    @property
    def index(self) -> ShelfIndex:
        """For drawing a page, which must not wait for the whole shelf to be read."""
        return shelf_index(self.stored, self.game)

    @property
    def has_few(self) -> bool:
        return len(self.index.names) <= FEW

    def whole(self) -> BaseShelf:
        """One that cannot be read raises, so that nothing is ever written over it."""
        try:
            return stored_index(self.stored, self.game).whole
        except InputError as error:
            raise InputError(f"Your shelf is safe, but cannot be read here. {error}") from None

    def readable(self) -> BaseShelf:
        with suppress(InputError):
            return self.whole()
        return self.game.shelf()

    def problem(self) -> str:
        try:
            self.whole()
        except InputError as error:
            return error.reason
        return ""

    def thing(self, name: str) -> Thing:
        if name not in (things := self.whole().things):
            raise InputError(GONE)
        return things[name]

    def store(self, shelf: BaseShelf) -> None:
        self.stored.keep(shelf_key(shelf.game), shelf.document())

    def task(self, key: Hashable, ask: Callable[[BaseShelf, str], T], wait: bool) -> Task[list[T]]:
        """The task of asking something about each thing on the shelf. A report will `wait` for it."""
        index = self.index
        task = self.page.tasks.task((key, index.key), partial(index.ask_each, ask), at_once=self.has_few)
        if wait:
            task.run()
        return task

    # The hazards that the page defines

    def defined(self) -> tuple[BaseHazard, ...]:
        entered = self.entered.get(self.hazards_path, []) if self.hazards_path else []
        return hazards_field(self.game.book).read(entered)

    def define(self, hazards: tuple[BaseHazard, ...]) -> None:
        self.entered.put(self.hazards_path, hazards_field(self.game.book).write(hazards) or None)

    def drop_unused(self, events_path: str) -> None:
        with suppress(InputError):
            names = named_in(self.entered.slot(events_path).field.read(self.entered.get(events_path, [])))
            self.define(used(names, self.defined()))

    def take_from_menu(self, choice: str) -> tuple[dict[str, Any], list[Effect]]:
        """The event's keys, once the page defines any hazard that it uses, and anything to say of that."""
        shelf = self.readable() if choice.startswith(SHELVED) else self.game.shelf()
        brought = shelf.things.get(choice.removeprefix(SHELVED))
        said = list(self._give_way(brought, shelf)) if isinstance(brought, BaseHazard) else []
        event, hazards = ui_of(shelf.game).event_menu().chosen(choice, shelf, self.defined())
        self.define(hazards)
        return event, said

    def _give_way(self, brought: BaseHazard, shelf: BaseShelf) -> Effects:
        """A hazard from the shelf keeps its name: a namesake here takes the one that the shelf would give it."""
        scenario, field = self.hazards_path.rpartition(".")[0], self.game.book.events
        if not scenario or self.entered.get(f"{scenario}.journal"):  # what has been played goes by the old names
            return
        named, coming = shelf.naming(self.defined()), [each.name for each in used([brought.name], shelf.hazards)]
        if clashes := [old for old, kept in named.items() if among(old, coming) and not same(old, kept.name)]:
            names = {old: kept.name for old, kept in named.items()}
            events = renaming(map(field.read, self.entered.get(f"{scenario}.events", [])), names)
            self.entered.put(f"{scenario}.events", list(map(field.write, events)))
            self.define(tuple(dict.fromkeys(named.values())))
            yield Say(f"The “{clashes[0]}” that was here is now “{names[clashes[0]]}”, since yours has that name.")

    # Between the shelf and a form

    def offered(self, path: str) -> dict[str, str]:
        """The afflictions on the shelf that fit the record, or the list of them, at a path."""
        field = self.entered.slot(path).field
        item = field.item if isinstance(field, Many) else field
        assert isinstance(item, Part)
        kinds = tuple(item.records.values()) if isinstance(item, Tagged) else (item.record,)
        return {name: capital(name) for name in self.index.fitting(kinds)}

    def can_keep(self, thing: Any) -> bool:
        """Whether it is of a kind that the shelf keeps, and is not there yet."""
        with suppress(InputError):
            return isinstance(thing, Thing) and not stored_index(self.stored, self.game).holds(thing, self.defined())
        return False

    def is_kept(self, path: str) -> bool:
        """Whether the thing at a path is on the shelf as it stands, however its boxes were typed."""
        with suppress(InputError):
            thing = self.entered.slot(path).field.read(self.entered.get(path))
            return isinstance(thing, Thing) and self.index.holds(thing, self.defined())
        return False

    def on_shelve(self, path: str) -> Effects:
        thing = self.entered.slot(path).field.read(self.entered.get(path))
        shelf, kept = self.whole().adding(thing, self.defined())
        self.store(shelf)
        renamed = kept != itself(thing) and name_of(kept) != name_of(thing)
        yield Say(f"“{name_of(kept)}” is on your shelf." + (" Something else had its name." if renamed else ""))

    def on_from_shelf(self, path: str, name: str) -> Effects:
        thing, field = self.thing(name), self.entered.slot(path).field
        if isinstance(field, Many):
            yield from self.page.edits.append(path, field.item.write(thing), opened=False)
        else:
            if not self.is_kept(path):
                yield OfferUndo(f"What you had was replaced by “{name}”, from your shelf.")
            self.entered.put(path, field.write(thing))
