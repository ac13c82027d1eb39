"""Keeping a page and the browser's store in step."""

from contextlib import suppress
from copy import deepcopy
from typing import Any

from hazards_core.engine.effort import NotYet
from hazards_core.errors import InputError

from .changes import merge
from .drawing import draw
from .page import Page
from .raw_inputs import RawInputs
from .store import Store


class StoreSync:
    def __init__(self, page: Page[Any]) -> None:
        self.page = page
        self.connected = False  # whether a browser has sent its store
        self.in_step = self.carried()  # what follows the reader, as of when the page and the store last agreed
        # Paths that Python has set. The browser's store neither overrides a character given so, nor is given it.
        self.given: set[str] = set()

    @property
    def uses_store(self) -> bool:
        """Whether `read_store` and `write_store` apply, which they do not to inputs that Python has given."""
        return self.connected and not any(given.split(".")[0] in self.page.kept_paths for given in self.given)

    @property
    def persists(self) -> bool:
        return self.connected and self.page.persistence.applies and not self.given

    def carried(self) -> dict[str, Any]:
        """What follows the reader, as the page last accepted it."""
        accepted = RawInputs(self.page.shape, self.page.inputs.write() if self.page.shared() else {})
        return {name: accepted.get(path, {}) for name, path in self.page.shared().items()}

    def is_given(self, name: str) -> bool:
        path = self.page.shared()[name]
        return any(f"{given}.".startswith(f"{path}.") for given in self.given)

    def replace(self, stored: dict[str, Any]) -> None:
        changed, self.page.stored = self.page.stored.changed, Store(**stored)
        self.page.stored.changed = changed

    def push(self) -> None:
        """Store what follows the reader, after their own change."""
        if self.page.error:
            return
        before, self.in_step = self.in_step, self.carried()
        for name, value in self.in_step.items():
            if value != before.get(name, value) and not self.is_given(name):
                self.page.stored.change(name, value)
        if self.in_step.keys() - before.keys():  # such as the character, when a party has gone
            self._pull_carried()

    def pull(self) -> None:
        """Take in whatever has changed in the store."""
        if self.persists and self.page.persistence.is_behind:
            self._pull_carried()
            self._pull_work()
        if self.uses_store:
            before = self.carried()
            self.page.notify("read_store")
            if self.carried() != before:
                self.in_step = self.carried()
        self._pull_carried()

    def _pull_carried(self) -> None:
        """Any edits here that the store has yet to be given are kept."""
        page, before = self.page, deepcopy(self.page.entered.raw)
        for name, path in page.shared().items():
            if (value := page.stored.get(name)) is not None and not self.is_given(name):
                try:
                    if value != self.in_step.get(name) and name not in page.stored.borrowed:
                        page.entered.slot(path).field.read(value)
                except InputError:
                    page.stored.set_aside(name)
                    continue
                merged = merge(page.entered.slot(path), self.in_step.get(name), value, page.entered.get(path))
                page.entered.put(path, merged or None)
                self.in_step[name] = value
        if page.entered.raw != before:
            page.recompute()
        if not page.error:
            self.in_step = self.carried()

    def _pull_work(self) -> None:
        """Work that cannot be shown is set aside, or the chapter would fail on it every time."""
        page, before = self.page, self.page.inputs.write()
        try:
            page.persistence.catch_up()
            if page.error:
                with suppress(NotYet):
                    draw(page)
        except Exception:
            page.stored.set_aside(page.persistence.works.key())
            page.show(before)
