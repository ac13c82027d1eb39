"""The shelf, on the page that looks after it. That page's inputs hold a `hazard`, and any `shelf` from a file."""

from contextlib import suppress

from hazards_core.errors import InputError
from hazards_core.files import to_toml
from hazards_core.timeline.hazard import BaseHazard, used
from hazards_core.timeline.shelf import BaseShelf, name_of

from ..ui.component import once_per_screen
from ..ui.effects import Download, Effects, Say
from .shelf_index import shelf_key
from .shelving import FEW, Shelving


class ShelfEditor(Shelving):
    taken_off: BaseShelf | None = None  # what the latest removal or replacement took, with the hazards that it uses

    def in_hand(self) -> BaseHazard:
        return self.game.hazard.read(self.entered.get("hazard"))

    def namesake(self) -> BaseHazard | None:
        with suppress(InputError):
            return next(iter(self.index.part(self.page.inputs.hazard.name).hazards), None)
        return None

    def taken_name(self) -> str:
        """Blank if there is nothing to put back on this game's shelf."""
        is_own = isinstance(self.taken_off, self.game.shelf)
        return name_of(list(self.taken_off.things.values())[-1]) if self.taken_off and is_own else ""

    def _take_off(self, name: str, rest: BaseShelf) -> None:
        self.taken_off = self.game.shelf().adding(self.thing(name), self.whole().hazards)[0]
        self.store(rest)

    def on_shelve(self, path: str) -> Effects:
        """The hazard in hand takes the name that it is kept under, so that "Replace" goes on meaning this one."""
        yield from super().on_shelve(path)
        hazard, shelf = self.in_hand(), self.whole()
        kept = shelf.naming((hazard, *used(hazard.names(), self.defined())))[hazard.name]
        if kept != hazard:
            self.entered.put("hazard", kept.write())
            self.define(used(kept.names(), shelf.hazards))

    def on_replace(self) -> Effects:
        if old := self.namesake():
            self.page.require_answer("Nothing was kept.")
            inputs = self.page.inputs
            self._take_off(old.name, self.whole().replacing(inputs.hazard, inputs.uses))
            yield Say(f"“{inputs.hazard.name}” on your shelf is now this one.")

    @once_per_screen
    def on_unshelve(self, name: str) -> None:
        self._take_off(name, self.whole().without(name))

    def on_put_back(self) -> None:
        if self.taken_off and self.taken_name():
            self.store(self.whole().plus(self.taken_off))
            self.taken_off = None

    def on_take_in(self) -> Effects:
        before, brought = self.whole(), self.page.inputs.shelf or self.game.shelf()
        after = before.plus(brought)
        self.store(after)
        self.entered.put("shelf", None)
        added = [name for name in after.things if name not in before.things]
        which = ", ".join(added) if len(added) <= FEW else f"{len(added)} things"
        notice = f"Added to your shelf: {which}." if added else "Your shelf has all of those already."
        if any(name not in brought.things for name in added):
            notice += " Where you had something else of the same name, the new one has a number."
        yield Say(notice)

    def on_save_shelf(self) -> Effects:
        document = self.stored.get(shelf_key(self.game.book.game)) or self.game.shelf().document()
        yield Download("shelf.toml", "application/toml", to_toml(document))
