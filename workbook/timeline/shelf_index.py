"""The names on a stored shelf, and any one of its things, without the wait to read them all."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import takewhile
from typing import Any

from hazards_core.engine.scheduler import Scheduler
from hazards_core.engine.tasks import T, Work, part
from hazards_core.errors import InputError
from hazards_core.schema.names import plain
from hazards_core.schema.records import Many, Tagged, slots_of
from hazards_core.timeline.calibration import trial
from hazards_core.timeline.game import TimelineGame
from hazards_core.timeline.hazard import BaseHazard, used
from hazards_core.timeline.shelf import BaseShelf, Thing, name_of, names_for

from ..ui.raw_inputs import GONE
from ..ui.store import Store
from ..ui.stored_kinds import game_key

LISTS = ("hazards", "afflictions")


class ShelfIndex:
    """Only the outline of the `document` is checked here. A damaged thing raises `InputError` when it is asked for."""

    def __init__(self, game: TimelineGame, document: dict[str, Any]) -> None:
        self.game, self.document = game, document
        game.shelf.from_document({key: value for key, value in document.items() if key not in LISTS})
        try:
            self.hazards = {each["name"]: each for each in document.get("hazards", ())}
            self.afflictions = {
                each.get("name") or each.get("label") or each["do"]: each for each in document.get("afflictions", ())
            }
            self.names = [*self.hazards, *self.afflictions]
            self.spelled = {plain(name): name for name in self.names}
        except (AttributeError, KeyError, TypeError):
            raise InputError("Something on it has no name.") from None

    @cached_property
    def whole(self) -> BaseShelf:
        return self.game.shelf.from_document(self.document)

    @cached_property
    def key(self) -> str:
        """Its content, as part of a task's key."""
        return repr(self.document)

    @property
    def _affliction(self) -> Tagged:
        field = slots_of(self.game.shelf)["afflictions"].field
        assert isinstance(field, Many) and isinstance(field.item, Tagged)
        return field.item

    def ask_each(self, ask: Callable[[BaseShelf, str], T]) -> Work[list[T]]:
        """`ask` gets each thing's part of the shelf, and its name."""
        answers = []
        for done, name in enumerate(self.names):
            with suppress(InputError):  # it is damaged, as the workshop says
                answering = Scheduler().as_work(partial(ask, self.part(name), name))
                answers.append((yield from part(answering, done, len(self.names))))
            yield (done + 1) / len(self.names)
        return answers

    def fitting(self, kinds: tuple[type, ...]) -> list[str]:
        """The names of the afflictions of these kinds."""
        tags = [do for do, kind in self._affliction.records.items() if issubclass(kind, kinds)]
        return [name for name, each in self.afflictions.items() if each.get("do") in tags]

    def part(self, *names: str) -> BaseShelf:
        """A shelf of those of these things that it has, and the hazards that they use."""
        found: dict[str, Any] = {}
        pending = list(names)
        while pending:
            name = self.spelled.get(plain(pending.pop(0)))
            if name is None or name in found:
                continue
            if name in self.afflictions:
                found[name] = self._affliction.read(self.afflictions[name])
            else:
                found[name] = self.game.hazard.read(self.hazards[name])
                pending += found[name].names()
        hazards = tuple(each for each in found.values() if isinstance(each, BaseHazard))
        shelf = self.game.shelf(
            hazards=hazards, afflictions=tuple(each for each in found.values() if each not in hazards)
        )
        shelf.validate()
        return shelf

    def trial(self, name: str) -> Any:
        if name not in (shelf := self.part(name)).things:
            raise InputError(GONE)
        return trial(shelf.things[name], uses=shelf.hazards)

    def holds(self, thing: Thing, uses: Sequence[BaseHazard]) -> bool:
        brought = (thing, *(used(thing.names(), uses) if isinstance(thing, BaseHazard) else ()))
        taken = (takewhile(lambda name: plain(name) in self.spelled, names_for(name_of(each))) for each in brought)
        return self.part(*(name for names in taken for name in names)).holds(thing, uses)


def shelf_key(game: str) -> str:
    return game_key(BaseShelf.kind, game)


def stored_index(store: Store, game: TimelineGame) -> ShelfIndex:
    """One that cannot be read raises."""
    return store.read(shelf_key(game.book.game), partial(ShelfIndex, game)) or ShelfIndex(game, game.shelf().document())


def shelf_index(store: Store, game: TimelineGame) -> ShelfIndex:
    """It is empty if the shelf cannot be read."""
    with suppress(InputError):
        return stored_index(store, game)
    return stored_index(Store(), game)
