"""Playing an evening, which goes on past its ordeal's end, and waits when a stock will not go round."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce
from typing import Any

from hazards_core.errors import InputError
from hazards_core.timeline.evening import Evening
from hazards_core.timeline.ordeal_sitting import OrdealSitting
from hazards_core.timeline.seating import served_last, unsettled_shortage

from ..ui.effects import Focus, Fold, Refused
from ..ui.raw_inputs import GONE
from .ordeal_play import OrdealPlay


class EveningPlay(OrdealPlay):
    """Its page has `evenings`, and gives the next shortage in its view as `short`."""

    page: Any

    def has_more(self, sitting: OrdealSitting) -> bool:
        return not sitting.is_over or sitting.next_stop(sitting.book.calendar.longest, True) is not None

    def pass_time(self, sitting: OrdealSitting) -> None:
        """To the end of a prepared ordeal, and after that to whatever is coming."""
        sitting.go_on(sitting.book.calendar.longest if sitting.is_over else None)

    def horizon(self, sitting: OrdealSitting) -> int:
        return sitting.horizon(self.page.inputs.ahead)

    def start(self) -> None:
        """Let a prepared ordeal's first instant happen, unless the GM must first say who goes without."""
        ordeal = self.inputs.scenario
        if ordeal.events and not ordeal.journal and not ((short := unsettled_shortage(ordeal)) and not short.time):
            sitting = ordeal.sitting()
            sitting.wait(0)
            self.record(sitting)

    @contextmanager
    def pressing(self) -> Iterator[Any]:
        """Time does not pass a share that will not go round until the GM has said who goes without."""
        self.page.evenings.changed()
        with super().pressing() as sitting:
            yield sitting
            if (short := self.page.context.get("short")) and sitting.now >= short.time:
                raise Refused("Choose first who goes without.", Fold("short"), Focus("short"))

    def on_go_without(self, place: int) -> None:
        if not (short := self.page.context.get("short")):
            raise InputError(GONE)
        evening = self.page.evenings.changed()
        says = f"{evening.members[place].name} is chosen to go without {short.key}."
        self.page.evenings.become(evening.replanned(served_last(evening.ordeal, place, short.key), says))

    def after_set(self, path: str) -> None:
        """What is left of a stock goes into the journal, and its box then shows that."""
        page = self.page
        if path in page.inputs.scenario.stocks and not page.error and page.context["shown"]:
            with self.pressing() as sitting:
                sitting.restock(**{path: getattr(page.inputs, path)})
            for member in self.entered.get("scenario.party"):  # the next shortage is a new choice
                member["served_last"] = [key for key in member.get("served_last", ()) if key != path]
            self.entered.put(path, None)

    def on_undo(self, entries: int | None = None) -> None:
        """`entries` is the journal's length when the button was drawn, so that it takes back only what it named."""
        evening = self.page.evenings.changed()
        if entries not in (None, len(evening.ordeal.journal)):
            raise InputError(GONE)
        self._go_to(evening.after_undo())

    def on_redo(self) -> None:
        self._go_to(self.page.evenings.changed().after_redo())

    def _go_to(self, evening: Evening) -> None:
        """Names and scores stay as they are now, whichever plan it goes back to."""
        self.page.evenings.become(reduce(Evening.with_scores, self.page.evenings.party().members, evening))
