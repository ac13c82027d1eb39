"""A hazard's rule, as sentences with controls for their blanks. The page's inputs hold it as `hazard`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from hazards_core.errors import InputError
from hazards_core.schema.names import same
from hazards_core.timeline.choose import Choose
from hazards_core.timeline.event import BaseEvent

from ..games import GameUI, ui_of
from ..ui.component import Component, once_per_screen
from ..ui.effects import Effects, Focus
from .event_menu import Keys, Menu
from .shelf_editor import ShelfEditor

RULE = "hazard.events"
RIDERS = {
    "lasts": "for {}",
    "times": "{} times in all",
    "step": "with the {target} rising by {}",
    "stop_on": "until the first {}",
}


class RuleForm(Component):
    @property
    def shelf(self) -> ShelfEditor:
        return next(each for each in self.page.components if isinstance(each, ShelfEditor))

    @property
    def ui(self) -> GameUI:
        return ui_of(self.page.inputs.game)

    def kind(self, path: str) -> type[BaseEvent]:
        field: Any = self.entered.slot(path).field
        kind: type[BaseEvent] = field.shape(self.entered.get(path))
        return kind

    def branches(self, path: str) -> dict[str, str]:
        """The paths of its lists of events, within the event at a path, each with its label."""
        if issubclass(self.kind(path), Choose):
            options = enumerate(self.entered.get(f"{path}.options", []), 1)
            return {f"options.{number}.events": f"“{each.get('name', '')}”" for number, each in options}
        return {key: self.entered.slots(path)[key].field.label for key in self.kind(path).branches}

    def lines(self, path: str = RULE) -> Iterator[Keys]:
        """Every line as it is entered, at any depth."""
        for number, line in enumerate(self.entered.get(path, []), 1):
            yield line
            for key in self.branches(f"{path}.{number}"):
                yield from self.lines(f"{path}.{number}.{key}")

    def blanks(self, path: str) -> Iterator[tuple[str, str]]:
        """The event at a path as a sentence to fill in: each stretch of words, and the key that comes after it."""
        raw, kind = self.entered.get(path), self.kind(path)
        template = kind.wording.entry(kind, self.ui.event_forms().template(raw)).replace("{target}", kind.book.target)
        if not (template := template or kind.plain_blanks()):
            template = kind.book.events.choice.options[kind.do].lower()
            with suppress(InputError):
                template = kind.book.inner_events.read(raw).tell("does")
            yield template, ""
            return
        for words, key in re.findall(r"([^\[]*)(?:\[(\w+)\])?", template):
            if words.strip() or key:
                yield words.strip(), key
        if kind.is_spell:
            yield "for" if raw.get("lasts") else "with no end of its own, or for", "lasts"

    def riders(self, path: str) -> list[str]:
        """What is set under “More” and changes the sentence's sense. Its boxes stay there, so as not to jump about."""
        raw, blanks = self.entered.get(path), {key for _, key in self.blanks(path)}
        given = (key for key in RIDERS if key not in blanks and str(raw.get(key) or 0) != "0")
        conscious = ["if conscious"] if raw.get("unaided") and raw["do"] != "check" else []  # a check shows its box
        return [RIDERS[key].format(raw[key], target=self.page.target) for key in given] + conscious

    def menu(self) -> Menu:
        others = [name for name in self.shelf.index.names if not same(name, self.page.inputs.hazard.name)]
        return self.ui.event_menu().for_a_rule(others, self.page.context["trial"].linked_events())

    def on_line(self, path: str, choice: str) -> Effects:
        """Add a line to the rule, or to what follows one of its checks or options."""
        self.entered.slot(path)
        menu, shelf = self.ui.event_menu(), self.shelf
        event, hazards = menu.chosen(choice, shelf.readable(), (self.page.inputs.hazard, *shelf.defined()))
        shelf.define(hazards[1:])
        if path != RULE:
            above, _, branch = path.rpartition(".")
            check = self.entered.get(above)
            check.update(self.ui.event_forms().before_branching(check, branch))
        event = menu.in_a_rule(choice, event, self.page.context["trial"], is_inner=path != RULE)
        self.entered.put(path, [*self.entered.get(path, []), event])
        yield Focus(f"{path}.{len(self.entered.get(path))}")

    def before_set(self, path: str, typed: Any) -> None:
        forms = self.ui.event_forms()
        if path.rpartition(".")[2] in forms.naming_keys:
            self.entered.type_in(path, typed)
            with suppress(InputError):
                forms.follow_renaming(self.page.inputs.hazard, self.shelf.in_hand(), self.lines())

    @once_per_screen
    def on_remove(self, path: str) -> Effects:
        yield from self.page.edits.on_remove(path)
        if self.entered.get(above := path.rpartition(".")[0]) == []:
            self.entered.put(above, None)
        self.shelf.drop_unused(RULE)
