"""A page's sentences are made in its reader's unit of length."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from hazards_core.schema.lengths import told_in_metres

from .state import I, PageState


class Measured(PageState[I]):
    metres = False  # whether its answer was worded in them

    @contextmanager
    def asking(self, asker: str) -> Iterator[None]:
        with told_in_metres(self.metres), super().asking(asker):
            yield

    def act(self, action: str, *args: Any) -> None:
        with told_in_metres(self.metres):
            super().act(action, *args)

    @contextmanager
    def drawn_in(self, metres: bool) -> Iterator[None]:
        """Around drawing the page. An answer that was worded in the other unit is worded again."""
        if metres != self.metres:
            self.metres = metres
            self.context = self.first_view(self.inputs)
        with told_in_metres(metres):
            yield
