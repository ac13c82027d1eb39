"""What the reader entered, and the last answer that it gave. It knows nothing of HTML, widgets or browsers."""

import logging
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from copy import deepcopy
from inspect import signature
from time import monotonic
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from hazards_core.engine.effort import Backlog, NotYet
from hazards_core.errors import InputError
from hazards_core.schema.documents import FORMAT
from hazards_core.schema.records import Record
from hazards_core.schema.rulebook import Overlay, Rulebook
from hazards_core.schema.scenario import Scenario

from .changes import Undo
from .charts import Chart
from .entry import GONE, Entry
from .store import Store

I = TypeVar("I", bound=Record)  # noqa: E741
LOG = logging.getLogger(__name__)
MOMENT = 0.1  # seconds of work between the browser's messages
FAULT = "Something went wrong on our side, so the answer has not changed. What you entered is still here."


class Waiting(InputError):
    """What was entered is good, but has no answer yet, not even an estimate. The last answer stays meanwhile."""

    def __init__(self) -> None:
        super().__init__("The answer shown is for what you had before. The new one is being worked out.")


class Question(NamedTuple):
    """Something to ask before an action. Each answer is a button's words, its action and its arguments."""

    text: str
    answers: tuple[tuple[Any, ...], ...]
    listed: tuple[str, ...] = ()  # what it is about


class Edited(Record):
    """An editor's inputs: a subclass declares `scenario` as a `Part` of its kind."""

    scenario: Scenario


class PageState(Generic[I]):
    slug: ClassVar[str]
    shape: type[I]
    opening: ClassVar[dict[str, Any]] = {}
    hurries = False  # whether a long answer starts as an estimate, which `on_continue` sharpens
    keeps = False  # whether it offers links and files
    title_path = ""  # where its scenario's title is, if it has one and so can make a report
    full_editor = ""  # the chapter in which more can be added to its scenario
    # What follows the reader between chapters: each name in the browser's store, with its path in the inputs.
    carried: ClassVar[dict[str, str]] = {}
    # Actions on "the one shown", such as the roll being asked for or an item by its place in a list. Once another
    # action has changed the page, the same button means something else, so a tap from before then is dropped.
    once_per_screen: ClassVar[frozenset[str]] = frozenset(
        {"face", "roll", "answer", "next", "remove", "move", "hand_over", "take_off", "take_back"}
    )
    kept_paths: ClassVar[tuple[str, ...]] = ()  # the inputs that `read_store` and `write_store` are for

    def __init__(self, **entered: Any) -> None:
        self.entry = Entry(self.shape, deepcopy({**self.opening, **entered}))
        self.error: InputError | None = None
        self.folds: dict[str, bool] = {}
        self.notice = ""
        self.link_notice = ""  # what was said of a link, which is read at the top of the page
        self.asked: Question | None = None
        self.undone: dict[str, Any] | None = None  # set during a change, to offer the inputs from before it
        self.undo: Undo | None = None  # the offer, once that change is complete
        self.refusal = ""  # what was not done because of `error`
        self.buttons: list[list[Any]] = []
        self.stored = Store()
        self.unkept = False  # whether the browser has refused to store something
        self.charts: dict[str, Chart] = {}
        self.going: str | None = None  # a link that the browser should follow
        self.handing: dict[str, str] | None = None  # a file that the browser should save
        self.focus: str | None = None  # the key of an element that should take the keyboard's focus
        self.backlog = Backlog()
        self.progress = 0.0  # of the backlog, since the last change
        self.inputs: I = self.shape.read(self.entry.raw)
        self.context = self.first_view(self.inputs)

    @property
    def book(self) -> Rulebook[Any] | None:
        """The game that the page is showing."""
        return None

    def view(self, inputs: I) -> dict[str, Any]:
        """What the template needs. `headline` is the answer as a sentence."""
        return {"headline": ""}

    def scenario(self, inputs: I) -> Scenario | None:
        return None

    def shown_scenario(self) -> Scenario | None:
        """The scenario of the answer that is shown."""
        return self.scenario(self.inputs)

    def shared(self) -> dict[str, str]:
        return self.carried

    def read_store(self) -> None:
        """Take in what the browser keeps of this page's own work, on arriving or after another tab's change."""

    def write_store(self) -> None:
        """Give the browser as much of that work as is good."""

    def house_rules(self) -> Overlay:
        return getattr(self.inputs, "house_rules", ())

    def busy(self) -> bool:
        """Whether `on_continue` has more to do."""
        return self.backlog.busy and (not self.error or self.waiting)

    @property
    def waiting(self) -> bool:
        return isinstance(self.error, Waiting)

    def asking(self, asker: str) -> AbstractContextManager[None]:
        """Around anything that may ask for odds. What each asker asks again is not worked out again."""
        return self.backlog.asking(asker) if self.hurries else nullcontext()

    def first_view(self, inputs: I) -> dict[str, Any]:
        """A view, however long its first answer takes, for when there is no earlier one to show meanwhile."""
        self.progress = 0
        while True:
            with suppress(NotYet), self.asking("view"):
                return self.view(inputs)
            while not self.backlog.step():
                pass

    def on_continue(self) -> None:
        """Work for a moment, and show any better answer. The browser's other messages are taken between moments."""
        deadline, better = monotonic() + MOMENT, False
        while self.backlog.busy and monotonic() < deadline:
            better = self.backlog.step() or better
        progress = max(self.progress, self.backlog.progress)
        if better:
            self.settle()
        self.progress = progress

    def finish_work(self) -> None:
        while self.busy():
            self.act("continue")

    def settle(self) -> None:
        """Answer what has been entered. If it cannot be answered, the last answer stays beside a message."""
        self.error, self.progress = None, 0
        with self.guard():
            inputs = self.shape.read(self.entry.raw)
            with self.asking("view"):
                self.context, self.inputs = self.view(inputs), inputs

    @contextmanager
    def guard(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.error = error
        except NotYet:
            self.error = Waiting()
        except Exception:
            LOG.exception("The %s page failed", self.slug)
            self.error = InputError(FAULT)

    def set(self, path: str, typed: Any) -> None:
        """As if the reader had used the control at `path`. An offer to undo outlasts this."""
        self.finish_change()
        self.notice, self.asked = "", None
        self.entry.type_in(path, typed)
        self.settle()

    def act(self, action: str, *args: Any) -> None:
        """As if the reader had pressed a button. One that fails changes nothing."""
        method = getattr(self, f"on_{action}", None)
        try:
            signature(method).bind(*args)  # type: ignore[arg-type]
        except TypeError:
            raise InputError(GONE) from None
        self.finish_change()
        if action == "continue":
            self.on_continue()
            return
        self.notice, self.asked = "", None
        before = deepcopy(self.entry.raw)
        try:
            method(*args)  # type: ignore[misc]
        except Exception:
            self.entry.raw, self.undone = before, None
            raise
        if self.entry.raw == before:
            self.undone = None
        elif action != "put":  # which is only a control in the shape of a button
            self.undo = None
        self.settle()
        if self.going and not self.is_answered("Nothing was taken there."):
            self.going = None

    def is_answered(self, refusal: str) -> bool:
        """Whether the answer is for what is entered, and so fit to hand over. If not, the reader is told `refusal`."""
        if self.error:
            self.settle()  # the error may only be that of a button that was refused
        if self.error:
            self.refusal = refusal
        return not self.error

    def finish_change(self, path: str = "") -> None:
        """Record what the latest change did, if it offered an undo. `path` is the control that made it."""
        if self.undone is None:
            return
        before, self.undone = self.undone, None
        if path and self.undo and self.undo.path == path:  # the notches of one drag are one change
            before = self.undo.applied_to(self.shape, before)
        self.undo = Undo(self.notice, before, deepcopy(self.entry.raw), path)

    def show(self, entered: dict[str, Any]) -> None:
        """Replace all of the inputs, or raise `InputError` and change nothing."""
        inputs = self.shape.read(entered)
        self.context = self.first_view(inputs)
        self.entry.raw, self.inputs, self.error = inputs.write(), inputs, None

    def draft(self) -> dict[str, Any]:
        """The page as the reader has it, mistakes and all, for `resume`."""
        unanswered = self.entry.raw if self.error else None
        return {"answered": self.inputs.write(), "unanswered": unanswered, "folds": self.folds, "undo": self.undo}

    def resume(self, draft: dict[str, Any]) -> None:
        self.show(draft["answered"])
        if draft["unanswered"] is not None:
            self.entry.raw = draft["unanswered"]
            self.settle()
        self.folds, self.undo = draft["folds"], Undo(*draft["undo"]) if draft["undo"] else None

    def opened(self, what: str) -> str:
        """What to say once a "file" or a "link" has been opened."""
        return "File opened." if what == "file" else ""

    def ask(self, text: str, *answers: tuple[Any, ...], listed: tuple[str, ...] = ()) -> None:
        self.asked, self.focus = Question(text, answers, listed), "question"

    def offer_undo(self, notice: str) -> None:
        """Call this before a change that throws away something the reader made."""
        self.notice, self.undone = notice, deepcopy(self.entry.raw)

    def document(self) -> dict[str, Any]:
        """What a saved file or a link holds: the scenario, and the page's own inputs."""
        scenario = self.shown_scenario()
        document = scenario.document() if scenario else {"format": FORMAT}
        return document | {"page": {"name": self.slug, **self.own_inputs()}}

    def own_inputs(self) -> dict[str, Any]:
        """The inputs that the scenario does not already hold."""
        # That there are no house rules is worth saying, or whoever opens the link would see their own.
        return {path: {} for path in self.carried.values()} | self.inputs.write()

    def entered_from(self, scenario: Scenario | None, own: dict[str, Any] | None) -> dict[str, Any] | None:
        """The inputs that show a file's scenario and its `[page]` table here, or None if this page cannot."""
        if scenario is not None or own is None:
            return None
        return {path: self.entry.get(path, {}) for path in self.carried.values()} | own
