"""A chapter's page: what the reader entered, and its last answer. It knows nothing of HTML, widgets or browsers."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from functools import cached_property
from inspect import signature
from typing import Any, ClassVar, Generic, TypeVar

from hazards_core.engine.effort import NotYet
from hazards_core.engine.scheduler import Scheduler
from hazards_core.engine.table import Note
from hazards_core.errors import GameError, InputError
from hazards_core.games import GAMES, is_ours
from hazards_core.schema.documents import FORMAT
from hazards_core.schema.fields import Whole
from hazards_core.schema.lengths import told_in_metres
from hazards_core.schema.records import Record
from hazards_core.schema.rulebook import Overlay, Rulebook
from hazards_core.schema.scenario import Scenario

from .actions import Borrowed, Edits
from .any_game import games_in
from .challenge import Challenge, Checklist
from .changes import Undo
from .component import Component
from .display import Display
from .effects import Effects, Refused
from .feedback import Feedback
from .persistence import Persistence
from .raw_inputs import GONE, RawInputs
from .safekeeping import Backups
from .scene import Scene
from .store import Store, is_a_file
from .stored_kinds import game_key

I = TypeVar("I", bound=Record)  # noqa: E741
LOG = logging.getLogger(__name__)
STEP = Whole("Step", 0, 10**9)
FAULT = "Something went wrong on our side, so the answer has not changed. What you entered is still here."
# What was entered is good, but has no answer yet, not even an estimate.
WAITING = InputError("The answer shown is for what you had before. The new one is being worked out.")


class Unanswered(Exception):
    """Stops an action that needs an answer, while there is none for what is entered."""


class Page(Generic[I]):
    """A subclass gives the `shape` of its inputs and a `view` of them, and lists any components of its own."""

    slug: ClassVar[str]
    shape: type[I]
    opening: ClassVar[dict[str, Any]] = {}
    hurries = False  # whether a long answer starts as an estimate, which `on_continue` refines
    keeps = False  # whether it offers links and files
    title_path = ""  # where its scenario's title is, if it has one and so can make a report
    full_editor = ""  # the chapter in which more can be added to its scenario
    # What follows the reader between chapters: each name in the browser's store, with its path in the inputs.
    carried: ClassVar[dict[str, str]] = {}
    kept_paths: ClassVar[tuple[str, ...]] = ()  # the inputs that `read_store` and `write_store` are for
    private_paths: ClassVar[tuple[str, ...]] = ()  # the inputs that its stored work holds, and no link or file
    is_for_players = False  # whether it offers metres, and fewer source labels
    ready_files: ClassVar[tuple[str, ...]] = ("toml",)  # the downloads that hold no odds, and so wait for no work
    has_dice = True  # whether "Roll again" could change its scene

    edits = Edits()
    borrowed = Borrowed()
    persistence = Persistence()
    backups = Backups()
    display = Display()
    checklist = Checklist()

    def __init__(self, **entered: Any) -> None:
        self.entered = RawInputs(self.shape, deepcopy({**self.opening, **entered}))
        self.error: InputError | None = None
        self.feedback = Feedback()
        self.step: int | None = None  # of its scene, if the reader has chosen one
        self.stored = Store()
        self.cannot_store = False  # whether the browser has refused to store something
        self.tasks = Scheduler(self.hurries)
        self.progress = 0.0  # of its tasks, since the last change
        self.inputs: I = self.shape.read(self.entered.raw)
        self.context = self.first_view(self.inputs)

    @property
    def book(self) -> Rulebook[Any] | None:
        """The game that the page is showing."""
        return getattr(self.inputs, "book", None)

    @property
    def challenges(self) -> tuple[Challenge, ...]:
        return ()

    def view(self, inputs: I) -> dict[str, Any]:
        """What the template needs. `headline` is the answer as a sentence."""
        return {"headline": ""}

    def scenario(self, inputs: I) -> Scenario | None:
        return None

    def shown_scenario(self) -> Scenario | None:
        """The scenario of the answer that is shown."""
        return self.scenario(self.inputs)

    @property
    def carried_paths(self) -> dict[str, str]:
        """What is `carried`, and each game's house rules on a page that serves them all."""
        return games_in(self.shape) | self.carried

    def shared(self) -> dict[str, str]:
        return self.carried_paths

    @cached_property
    def components(self) -> list[Component]:
        listed = (name for cls in type(self).__mro__ for name, each in vars(cls).items() if isinstance(each, Component))
        return [getattr(self, name) for name in dict.fromkeys(listed)]

    def hooks(self, name: str) -> list[Callable[..., Any]]:
        """The methods of this name: the page's own, and then its components'."""
        return [getattr(each, name) for each in (self, *self.components) if hasattr(each, name)]

    def notify(self, hook: str, *args: Any) -> None:
        for method in self.hooks(hook):
            self.feedback.apply(tuple(method(*args) or ()))

    def house_rules(self) -> Overlay:
        return getattr(self.inputs, "house_rules", ())

    def busy(self) -> bool:
        """Whether `on_continue` has more to do."""
        return self.tasks.busy and (not self.error or self.waiting)

    @property
    def waiting(self) -> bool:
        return self.error is WAITING

    @contextmanager
    def asking(self, asker: str) -> Iterator[None]:
        """Around anything that may ask for odds or a task. What each asker asks again is not worked out again."""
        with told_in_metres(self.display.metres), self.tasks.asking(asker):
            yield

    def first_view(self, inputs: I) -> dict[str, Any]:
        """A view, however long its first answer takes, for when there is no earlier one to show meanwhile."""
        self.progress = 0
        while True:
            with suppress(NotYet), self.asking("view"):
                return self.view(inputs)
            while not self.tasks.step():
                pass

    def on_continue(self) -> None:
        """Work for a moment, and show any better answer. The browser's other messages are taken between moments."""
        better = self.tasks.advance()
        progress = max(self.progress, self.tasks.progress)
        if better:
            self.recompute()
        self.progress = progress

    def on_cancel(self) -> None:
        self.tasks.cancel()

    def on_resume(self) -> None:
        self.tasks.resume()

    def finish_work(self) -> None:
        while self.busy():
            self.act("continue")

    def recompute(self) -> None:
        """Answer what has been entered. If it cannot be answered, the last answer stays beside a message."""
        self.error, self.progress = None, 0
        with self.guard():
            self.notify("before_answer")
            with suppress(InputError):  # answering it as it stands will say what is wrong
                self.entered.raw = self.amended(self.entered.raw)
            inputs = self.shape.read(self.entered.raw)
            with self.asking("view"):
                self.context, self.inputs = self.view(inputs), inputs
        self.notify("after_answer")

    def amended(self, raw: dict[str, Any]) -> dict[str, Any]:
        for amendments in self.hooks("amendments"):
            raw = raw | amendments(raw)
        return raw

    @contextmanager
    def guard(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.error = error
        except GameError as error:
            self.error = InputError(error.told)
        except NotYet:
            self.error = WAITING
        except Exception:
            LOG.exception("The %s page failed", self.slug)
            self.error = InputError(FAULT)

    def set(self, path: str, typed: Any) -> None:
        """As if the reader had used the control at `path`. An offer to undo outlasts this."""
        self.feedback.begin_change()
        self.change([*self.hooks("before_set"), self.entered.type_in], path, typed)
        self.recompute()
        self.follow_up("after_set", path)
        self.feedback.finish_change(self.entered, path)

    def act(self, action: str, *args: Any) -> None:
        """As if the reader had pressed a button."""
        try:
            method = self.hooks(f"on_{action}")[0]
            signature(method).bind(*args)
        except (IndexError, TypeError):
            raise InputError(GONE) from None
        if action == "continue":
            method()
            return
        self.feedback.begin_change()
        has_changed = self.change([*self.hooks("before_act"), lambda *_: method(*args)], action, args)
        self.recompute()
        if has_changed:
            if action != "put":  # which is only a control in the shape of a button
                self.feedback.undo = None
            self.follow_up("after_act", action)
            self.feedback.finish_change(self.entered)
        if self.feedback.outbox.get("go") and not self.is_answered("Nothing was taken there."):
            del self.feedback.outbox["go"]

    def look(self, name: str, value: Any) -> None:
        """A control that changes how the page is shown, and not what it asks."""
        if name == "step":
            self.step = STEP.read(value)
        else:
            self.display.choose(name, value)
            self.recompute()

    def follow_up(self, hook: str, cause: str) -> None:
        if (hooks := self.hooks(hook)) and self.change(hooks, cause):
            self.recompute()

    def change(self, steps: list[Callable[..., Effects | None]], *args: Any) -> bool:
        """Run these on a copy of the inputs, and say whether they changed it. If one fails, none has any effect."""
        before = self.entered.raw
        self.entered.raw = deepcopy(before)
        try:
            with told_in_metres(self.display.metres), self.stored.transaction():
                effects = [effect for step in steps for effect in step(*args) or ()]
        except Exception as error:
            self.entered.raw = before
            if isinstance(error, Unanswered):
                return False
            self.feedback.apply(error.effects if isinstance(error, Refused) else (), before)
            raise
        self.feedback.apply(effects, before)
        return self.entered.raw != before

    def is_answered(self, refusal: str) -> bool:
        """Whether the answer is for what is entered, and so fit to hand over. If not, the reader is told `refusal`."""
        if self.error:
            self.recompute()  # the error may only be that of a button that was refused
        if self.error:
            self.feedback.refusal = refusal
        return not self.error

    def require_answer(self, refusal: str) -> None:
        """For an action that hands the answer over. If there is none, it stops, and the reader is told `refusal`."""
        if not self.is_answered(refusal):
            raise Unanswered

    def show(self, entered: dict[str, Any]) -> None:
        """Replace all of the inputs, or raise `InputError` and change nothing."""
        inputs = self.shape.read(self.amended(entered))
        self.context = self.first_view(inputs)
        self.entered.raw, self.inputs, self.error = inputs.write(), inputs, None

    def draft(self) -> dict[str, Any]:
        """The page as the reader has it, mistakes and all, for `resume`."""
        return self.draft_of(self.inputs)

    def draft_of(self, answered: I) -> dict[str, Any]:
        unanswered = self.entered.raw if self.error else None
        return {
            "answered": answered.write(),
            "unanswered": unanswered,
            "folds": self.feedback.folds,
            "undo": self.feedback.undo,
        }

    def resume(self, draft: dict[str, Any]) -> None:
        self.show(draft["answered"])
        if draft["unanswered"] is not None:
            self.entered.raw = draft["unanswered"]
            self.recompute()
        self.feedback.folds, self.feedback.undo = draft["folds"], Undo(*draft["undo"]) if draft["undo"] else None

    def opened(self, what: str) -> str:
        """What to say once a "file" or a "link" has been opened."""
        return "File opened." if what == "file" else ""

    def document(self) -> dict[str, Any]:
        """What a saved file or a link holds: the scenario, and the page's own inputs."""
        scenario = self.shown_scenario()
        document = scenario.document() if scenario else {"format": FORMAT}
        unsaved = [key for keys in self.hooks("unsaved") for key in keys()] + self.unlinked_paths()
        own = {key: value for key, value in self.own_inputs().items() if key not in unsaved}
        return document | {"page": {"name": self.slug, **own}}

    def unlinked_paths(self) -> list[str]:
        """Other games' rules and characters, unless both games are ours: a link must need no game but its own."""
        own = self.book.game if self.book else next(iter(GAMES))
        others = (game for game in GAMES if game != own and not (is_ours(game) and is_ours(own)))
        names = {name for game in others for name in (game, game_key("character", game))}
        return [path for name, path in self.carried_paths.items() if name in names]

    def own_inputs(self) -> dict[str, Any]:
        """The inputs that the scenario does not already hold."""
        # That there are no house rules is worth saying, or whoever opens the link would see their own.
        return {path: {} for path in self.carried_paths.values()} | self.inputs.write()

    def entered_from(self, scenario: Scenario | None, own: dict[str, Any] | None) -> dict[str, Any] | None:
        """The inputs that show a file's scenario and its `[page]` section here, or None if this page cannot."""
        if scenario is not None or own is None:
            return None
        return {path: self.entered.get(path, {}) for path in self.carried_paths.values()} | own

    # What templates read

    def scene(self) -> Scene | None:
        """The picture for the answer that is shown, at `step`."""
        return None

    @property
    def target(self) -> str:
        """What its game calls the number that a check must reach."""
        return GAMES[self.book.game].target if self.book else ""

    @property
    def needs_feet(self) -> bool:
        """Whether what it shows now must be in feet, whatever the reader prefers."""
        return False

    def summary(self) -> str:
        """The page's answer as plain text, for a notebook to save."""
        self.finish_work()
        return str(self.context["headline"])

    def fill(self, text: str) -> str:
        """Prose with this page's game's numbers in it."""
        return self.book.fill(text, self.house_rules()) if self.book else text

    def label(self, rule: str) -> str:
        return self.book.label(rule, self.house_rules()) if self.book else ""

    def stamp(self, note: Note) -> str:
        """When a line of working happens."""
        time = GAMES[self.book.game].time if self.book else None
        return (
            f"{'Just after' if note.late else 'After'} {time.show(note.time)}" if time and note.time else "At the start"
        )

    def rescues(self) -> dict[str, str]:
        """The files to offer when the browser will not store: each button's words, and which download it is."""
        kept = [name for name in self.stored.changed if is_a_file(self.stored.own.get(name))]
        return {"Save this page as a file": ""} | {
            f"Save the {name.partition(':')[0]}": f"kept:{name}" for name in kept
        }

    def options(self, path: str) -> dict[str, str] | None:
        """The choices to offer for a name or a list of names, where the page knows them."""
        return None

    def menu_at(self, path: str) -> dict[str, Any] | None:
        """What to offer for a list of records, in place of its plain kinds. The choice goes to `on_from_menu`."""
        return None

    def also_first(self, path: str) -> list[str]:
        """The keys of a record that its form shows outside "More", beyond the usual ones."""
        return []

    def rules_shown(self) -> list[str]:
        """The ids of the rules that the page states."""
        return [rule.id for rule in self.book.rules.values() if rule.page == self.slug] if self.book else []

    def numbers_shown(self) -> list[str]:
        if not self.book:
            return []
        stated = (key for rule in self.rules_shown() for key in self.book.rules[rule].numbers)
        return list(
            dict.fromkeys([*stated, *(key for key, each in self.book.numbers.items() if each.page == self.slug)])
        )
