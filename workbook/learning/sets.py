"""Numbered sets of problems or puzzles: a learner's place in one, its link, and putting it away for another."""

from random import randrange
from typing import Any, TypeVar

from hazards_core.schema.records import Record

from ..ui.component import Component, once_per_screen
from ..ui.effects import Effects, Focus, OfferUndo
from ..ui.links import link
from .problems import SETS

R = TypeVar("R", bound=Record)
PUT_AWAY = "This is a new set. The last one and its score have been put away."


class NumberedSets(Component):
    """For a page whose `game`, `topic` and `set` pick one. `place` are its inputs that say where the learner is."""

    def __init__(self, place: tuple[str, ...], opens_at: str) -> None:
        self.place, self.opens_at = place, opens_at

    def rewound(self, inputs: R) -> R:
        return inputs.read({key: value for key, value in inputs.write().items() if key not in self.place})

    def link(self, inputs: Record) -> str:
        """To the start of the set, to be solved on the screen, under these house rules and no others."""
        own = {key: value for key, value in self.rewound(inputs).write().items() if key != "show"}
        own = {path: {} for path in self.page.carried_paths.values()} | own
        return link(self.page.slug, **{key: own[key] for key in own if key not in self.page.unlinked_paths()})

    def keep(self, place: Record | None) -> None:
        """Put the learner where some inputs say, or else at the start."""
        written = place.write() if place else {}
        for path in self.place:
            self.entered.put(path, written.get(path))

    def _has_begun(self) -> bool:
        return any(self.entered.get(path) for path in self.place)

    def before_set(self, path: str, typed: Any) -> Effects:
        if path in ("game", "topic", "set"):
            if self._has_begun():
                yield OfferUndo(PUT_AWAY)
            self.keep(None)
        if path == "game":
            self.entered.put("topic", None)

    @once_per_screen
    def on_new_set(self) -> Effects:
        """If this set is untouched, Undo goes on offering the one that was put away for it."""
        undo = self.page.feedback.undo
        earlier = undo if undo and undo.notice == PUT_AWAY and not self._has_begun() else None
        yield OfferUndo(PUT_AWAY, earlier.applied_to(self.page.shape, self.entered.raw) if earlier else None)
        self.keep(None)
        self.entered.put("set", randrange(1, SETS))
        yield Focus(self.opens_at)
