"""What a page shows or does for the reader besides its answer. Effects are applied here, and nowhere else."""

from copy import deepcopy
from dataclasses import asdict
from typing import Any

from .changes import Undo
from .effects import Ask, Download, DropUndo, Effects, Focus, Fold, Go, OfferUndo, ReadStore, ResetFolds, Say
from .raw_inputs import RawInputs


class Feedback:
    def __init__(self) -> None:
        self.notice = ""
        self.link_notice = ""  # what was said of a link, which is read at the top of the page
        self.refusal = ""  # what was not done because the page has no answer
        self.asked: Ask | None = None
        self.folds: dict[str, bool] = {}
        self.undo: Undo | None = None
        self.undo_to: dict[str, Any] | None = None  # the inputs from before a change that is still under way
        self.outbox: dict[str, Any] = {}  # what is left for the session to carry out

    def apply(self, effects: Effects, before: dict[str, Any] | None = None) -> None:
        """`before` is what was entered before the change that has these effects."""
        for effect in effects:
            match effect:
                case Say(text):
                    self.notice = text
                case Ask():
                    self.asked, self.outbox["focus"] = effect, "question"
                case OfferUndo(text, earlier):
                    self.notice, self.undo_to = text, earlier or before
                case DropUndo():
                    self.undo = None
                case Fold(name, is_open):
                    self.folds[name] = is_open
                case ResetFolds(prefix):
                    self.folds = {name: is_open for name, is_open in self.folds.items() if not name.startswith(prefix)}
                case Focus(key):
                    self.outbox["focus"] = key
                case Go(link):
                    self.outbox["go"] = link
                case Download():
                    self.outbox["file"] = asdict(effect)
                case ReadStore():
                    self.outbox["read_store"] = True

    def begin_change(self) -> None:
        self.notice, self.asked, self.undo_to = "", None, None

    def finish_change(self, entered: RawInputs, path: str = "") -> None:
        """Record what it did, if it offered an undo. `path` is the control that made it."""
        if (before := self.undo_to) is None:
            return
        if path and self.undo and self.undo.path == path:  # the notches of one drag are one change
            before = self.undo.applied_to(entered.shape, before)
        self.undo = Undo(self.notice, before, deepcopy(entered.raw), path)
