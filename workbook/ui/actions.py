"""The buttons that any page can have."""

from copy import deepcopy
from itertools import count
from typing import Any

from hazards_core.engine.values import replace
from hazards_core.schema.names import plain
from hazards_core.schema.records import Many, Part, Tagged

from ..chapters import CHAPTERS
from .component import Component, once_per_screen
from .effects import DropUndo, Effects, Focus, Fold, Go, OfferUndo, ResetFolds
from .links import link


class Edits(Component):
    """The buttons of a form and of its notices."""

    def replace_own(self, path: str, sample: Any, samples: list[Any]) -> Effects:
        """Load a sample, with an undo if what it replaces is the reader's own work, and is kept nowhere else."""
        if self.entered.get(path) not in samples and not any(is_kept(path) for is_kept in self.page.hooks("is_kept")):
            yield OfferUndo("What you had was replaced by our sample.")
        self.entered.put(path, sample)

    @once_per_screen
    def on_take_back(self) -> Effects:
        if undo := self.page.feedback.undo:
            self.entered.raw = undo.applied_to(self.page.shape, self.entered.raw)
        yield DropUndo()

    def on_dismiss(self) -> Effects:
        yield DropUndo()

    def on_preset(self, path: str, name: str) -> Effects:
        presets = self.entered.slot(path).field.presets()
        return self.replace_own(path, presets[name], [None, *presets.values()])

    def on_send(self, chapter: str) -> Effects:
        from .bench_question import bench_link  # here, so that a page opens without the designer's tools

        scenario = self.page.shown_scenario()
        yield Go(bench_link(scenario) if scenario and chapter == "bench" else link(chapter, scenario))

    def on_make_goal(self) -> Effects:
        """With the outcome that the page is watching, if it has such an input."""
        if scenario := self.page.shown_scenario():
            titled = replace(scenario.unrolled(), title=scenario.title or CHAPTERS[self.page.slug].title)
            yield Go(link("variants", titled, goal={"outcome": getattr(self.page.inputs, "outcome", "")}))

    def on_show(self, fold: str) -> Effects:
        return Fold(fold), Focus(fold)

    def on_put(self, path: str, typed: Any) -> None:
        self.entered.type_in(path, typed)

    def on_reset(self, path: str) -> Effects:
        self.entered.slot(path)
        if isinstance(self.entered.get(path), dict | list):
            yield OfferUndo("Cleared.")
        self.entered.put(path, None)

    def on_add(self, path: str, kind: str | None = None) -> Effects:
        field = self.entered.slot(path).field
        if isinstance(field, Part):
            self.entered.put(path, field.record.starter())
        elif isinstance(field, Many):
            tag = {field.item.tag: kind} if isinstance(field.item, Tagged) else {}
            yield from self.append(path, tag | field.item.shape(tag).starter())

    def append(self, path: str, record: dict[str, Any], opened: bool = True) -> Effects:
        records = [*self.entered.get(path, []), self._named_apart(path, record)]
        self.entered.put(path, records)
        return ResetFolds(f"{path}."), Fold(f"{path}.{len(records)}", opened)

    def _named_apart(self, path: str, record: dict[str, Any]) -> dict[str, Any]:
        """A record for the list at `path`, with a number after its name if another of its kind there has that name."""
        field = self.entered.slot(path).field
        assert isinstance(field, Many)
        shape = field.item.shape(record)
        if not shape.known_by_name:
            return record
        others = [each for each in self.entered.get(path, []) if field.item.shape(each) is shape]
        taken = {plain(str(each.get("name", ""))) for each in others}
        name, numbers = record["name"], count(2)
        while plain(name) in taken:
            name = f"{record['name']} {next(numbers)}"
        return record | {"name": name}

    @once_per_screen
    def on_remove(self, path: str) -> Effects:
        label = self.entered.slot(path).field.label
        self.entered.put(path, None)
        return OfferUndo(f"{label} removed."), ResetFolds(path.rpartition(".")[0] + ".")

    @once_per_screen
    def on_move(self, path: str, by: int) -> Effects:
        self.entered.slot(path)
        above, _, number = path.rpartition(".")
        records, to = self.entered.get(above), int(number) + by
        if 1 <= to <= len(records):
            records.insert(to - 1, records.pop(int(number) - 1))
            yield from (ResetFolds(f"{above}."), Fold(f"{above}.{to}"), Focus(f"{above}.{to}"))


class Borrowed(Component):
    """The choice between the reader's own character or house rules, and those that a link or file has brought."""

    def overridden(self) -> list[str]:
        """The reader's own settings that borrowed ones are hiding."""
        return [name for name in self.page.shared() if self.stored.covers(name)]

    def on_mine(self, only: str = "") -> None:
        for name in self.overridden():
            if only in ("", name):
                self.entered.put(self.page.shared()[name], deepcopy(self.stored.own[name]))

    def on_adopt(self) -> None:
        for name in self.overridden():
            self.stored.keep(name, self.stored.borrowed[name])
