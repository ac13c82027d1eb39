"""The list of an ordeal's events, and its buttons. The page's inputs hold the ordeal as `scenario`."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from hazards_core.errors import InputError
from hazards_core.schema.names import plain
from hazards_core.schema.records import Many
from hazards_core.timeline.event import BaseEvent
from hazards_core.timeline.warnings import span

from ..games import GameUI, ui_of
from ..ui.effects import Effects, Focus, OfferUndo, Say
from ..ui.raw_inputs import GONE
from .event_lines import whom_and_when
from .event_menu import Menu
from .shelving import Shelving

EVENTS = "scenario.events"


class EventList(Shelving):
    """It keeps the hazards that its events use, and can take them from the shelf or put them there."""

    @property
    def ordeal(self) -> Any:
        return self.page.inputs.scenario

    @property
    def ui(self) -> GameUI:
        return ui_of(self.ordeal.game)

    def menu(self) -> Menu:
        return self.ui.event_menu().for_a_timeline(self.index.names, self.ordeal.linked_events(), self.ordeal.members)

    def aside(self, event: BaseEvent) -> str:
        return whom_and_when(event, self.ordeal)

    def also_first(self, path: str) -> list[str]:
        if not re.fullmatch(r"scenario\.events\.\d+", path):
            return []
        return (["who"] if self.ordeal.party[1:] else []) + self.ui.event_forms().also_first(self.entered.get(path))

    def options(self, path: str) -> dict[str, str] | None:
        event, _, key = path.rpartition(".")
        if not event.rpartition(".")[0].endswith("events"):
            return None
        if key == "who":
            typed = self.entered.get(path) or []
            spelled = {plain(name): name for name in ([typed] if isinstance(typed, str) else typed)}
            return {spelled.get(plain(each.name), each.name): each.name for each in self.ordeal.members if each.name}
        return self.ui.event_forms().options(self.entered.get(event, {}), key, self.ordeal)

    def on_event(self, choice: str) -> Effects:
        event, said = self.take_from_menu(choice)
        events, notice = self.ui.event_menu().in_an_ordeal(choice, event, self.ordeal)
        yield from [Say(notice)] if notice else said
        for each in events:
            yield from self.page.edits.append(EVENTS, each)
            yield Focus(f"{EVENTS}.{len(self.entered.get(EVENTS))}")
        self._make_room(self.game.book.events.read(each) for each in events if each.keys() & {"lasts", "options"})

    def menu_at(self, path: str) -> Menu | None:
        """What follows an option or a check comes from the same menu as any other event."""
        field = self.entered.slot(path).field
        is_inner = isinstance(field, Many) and field.item is self.game.book.inner_events
        return self.menu() if is_inner and path.startswith(f"{EVENTS}.") else None

    def on_from_menu(self, path: str, choice: str) -> Effects:
        if not self.menu_at(path):
            raise InputError(GONE)
        event, said = self.take_from_menu(choice)
        aimed = self.ui.event_menu().aimed(event, self.ordeal)
        event |= {key: value for key, value in aimed.items() if key != "at"}  # which here counts from what it follows
        yield from (*said, *self.page.edits.append(path, event), Focus(f"{path}.{len(self.entered.get(path))}"))
        with suppress(InputError):
            self._make_room([self.game.book.events.read(self.entered.get(".".join(path.split(".")[:3])))])

    def _make_room(self, events: Iterable[Any]) -> None:
        """A spell that is added fits within the ordeal, and so does each option of a choice."""
        ends = (each.at + max([getattr(each, "lasts", None) or 0, *map(span, each.children())]) for each in events)
        if (end := max(ends, default=0)) > self.ordeal.until:
            self.entered.put("scenario.until", self.game.book.calendar.duration(end))

    def on_sort(self) -> Effects:
        events = sorted(self.page.shape.read(self.entered.raw).scenario.events, key=lambda event: event.at)
        self.entered.put(EVENTS, list(map(self.game.book.events.write, events)))
        yield OfferUndo("Sorted. Events at the same moment happen in the order of the list.")
