"""One reader's conversation with a page: their messages in, and whatever has changed out."""

import json
from base64 import b64decode
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from typing import Any

from hazards_core.engine.effort import BRIEFLY, NotYet
from hazards_core.errors import InputError, quoted
from hazards_core.files import read
from hazards_core.games import EDITORS
from hazards_core.schema.documents import parse_toml, versioned
from hazards_core.schema.ids import new_id
from hazards_core.schema.records import keyed
from hazards_core.schema.scenario import Scenario

from ..chapters import CHAPTERS, KEPT_IN, LASTING
from . import links
from .backup import is_a_backup, read_backup
from .changes import Undo, merge
from .downloads import download
from .page import Page
from .qr import qr_code
from .raw_inputs import RawInputs
from .render import render
from .store import Store
from .works import Works

MOST_MESSAGES = 200
REFUSALS = {"copy": "No link was copied.", "follow": "That link is out of date.", "print": "Nothing was printed."}


class Session:
    def __init__(self, page: Page[Any]) -> None:
        self.page = page
        self.sent: dict[str, str] = {}
        self.reply: dict[str, Any] = {}
        # Screens are numbered by the messages that led to them, and a tap says which one it was made on.
        self.screen = 0
        self.greeted = self.has_tried = False
        self.last_action = 0  # the screen that the latest action to change anything led to
        self.drawn = -1  # the screen that the page's `buttons` and `charts` belong to
        self.in_step = self.carried()  # what follows the reader, as of when the page and the store last agreed
        self.wanted: tuple[str, str] | None = None  # a download that is waiting for its answer
        self.latest: dict[str, dict[str, Any]] = {}  # the last reply to each view of the page
        # Paths that Python has set. The browser's store neither overrides a character given so, nor is given it.
        self.given: set[str] = set()

    def answer(self, messages: list[dict[str, Any]]) -> dict[str, Any]:
        """Reply to a batch. One that starts with its number may be sent again after a lost line, and is done once."""
        if not messages or messages[0].get("type") != "batch":
            return self.take(messages)
        view, number = messages[0]["view"], messages[0]["number"]
        if view not in self.latest or number > self.latest[view]["number"]:
            self.latest[view] = self.take(messages[1:]) | {"view": view, "number": number}
        return self.latest[view]

    def take(self, messages: list[dict[str, Any]]) -> dict[str, Any]:
        """Take a batch of messages in order, and draw the page once."""
        page, self.reply = self.page, {}
        page.refusal = ""
        for message in messages[:MOST_MESSAGES]:
            self.handle(message)
        with page.guard():
            self.deliver()
        self.reply |= page.stored.news()
        parts: dict[str, Any] = {}
        with page.guard():
            parts, self.drawn = page.parts(), self.screen
            self.reply["link"] = links.encode(page.document())
            self.reply["draft"] = self.draft()
        if not parts:
            parts = {"notice": render("fault.html", reason=page.error)}
        self.reply["parts"] = {name: str(html) for name, html in parts.items() if self.sent.get(name) != html}
        self.sent |= self.reply["parts"]
        announced = [page.refusal, page.error.reason] if page.error else [page.notice, page.context["headline"]]
        said = " ".join(filter(None, announced))
        self.reply |= {
            "say": said,
            "again": page.busy(),
            "go": page.going,
            "focus": page.focus,
            "stale": bool(page.error),
            "screen": self.screen,
            "visiting": page.is_visiting,
        }
        if page.handing:
            self.reply["file"] = page.handing
        page.going = page.focus = page.handing = None
        return self.reply

    def handle(self, message: dict[str, Any]) -> None:
        page = self.page
        with page.guard():
            details = {key: value for key, value in message.items() if key != "type"}
            is_edit = message["type"] in ("set", "act") and details.get("action") != "continue"
            before = page.made() if is_edit and self.lasts else None
            getattr(self, f"handle_{message['type']}")(**details)
            if before is not None and before != page.made():
                page.store_work()
            if page.backups.has_restored:
                page.backups.has_restored = False
                self.take_in_store()
            if self.keeps_work:
                page.notify("write_store")
        page.finish_change()
        self.screen += 1

    def redraw(self) -> None:
        """Bring the page's `buttons` and `charts` up to date with the messages so far."""
        if self.drawn != self.screen:
            self.page.parts()
            self.drawn = self.screen

    def draft(self) -> str:
        """All that a new kernel needs to carry on from here. The browser keeps it, and never looks inside."""
        state = {"screen": self.screen, "last_action": self.last_action, "in_step": self.in_step}
        state["work"] = self.page.work_stamp, self.page.beside
        return json.dumps(state | {"page": self.page.draft()}, separators=(",", ":"))

    def resume(self, draft: str) -> bool:
        try:
            state = json.loads(draft)
            self.page.resume(state["page"])
            self.screen, self.last_action, self.in_step = state["screen"], state["last_action"], state["in_step"]
            # Release 0.2.0 kept no work in hand, so its tabs stand beside any that has been made since.
            self.page.work_stamp, self.page.beside = state.get("work") or (0, new_id() if self.page.works.get() else "")
        except (ValueError, LookupError, TypeError):  # another release wrote it
            return False
        return True

    def carried(self) -> dict[str, Any]:
        """What follows the reader, as the page last accepted it."""
        accepted = RawInputs(self.page.shape, self.page.inputs.write() if self.page.shared() else {})
        return {name: accepted.get(path, {}) for name, path in self.page.shared().items()}

    def is_given(self, name: str) -> bool:
        path = self.page.shared()[name]
        return any(f"{given}.".startswith(f"{path}.") for given in self.given)

    def update_store(self) -> None:
        """After the reader's own change."""
        if self.page.error:
            return
        before, self.in_step = self.in_step, self.carried()
        for name, value in self.in_step.items():
            if value != before.get(name, value) and not self.is_given(name):
                self.page.stored.change(name, value)
        if self.in_step.keys() - before.keys():  # such as the character, when a party has gone
            self.follow_store()

    def follow_store(self) -> None:
        """Take in what has changed in the store, and keep any edits here that it has yet to be given."""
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

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Around a change from Python. Unlike a reader's, one that has no answer raises, and leaves no trace."""
        page = self.page
        draft, notice, given = deepcopy(page.draft()), page.notice, set(self.given)
        try:
            if page.error:  # a box that the reader has yet to mend goes back to its last good value
                page.show(page.inputs.write())
            yield
            while page.waiting:
                page.act("continue")
            if page.error:
                raise page.error
        except Exception:
            page.resume(draft)
            page.notice, page.undone, self.given = notice, None, given
            raise
        finally:
            self.in_step = self.carried()
        self.screen += 1
        self.last_action = self.screen

    def set_inputs(self, values: dict[str, Any]) -> None:
        """Python's values, by path. They go the way that a control's would."""
        with self.all_or_nothing():
            for path, value in values.items():
                self.given.add(path)
                self.handle_set(path, self.page.entered.as_typed(path, value))

    def load(self, scenario: Scenario) -> None:
        """Python's scenario, whole: with its own character and house rules."""
        if not isinstance(scenario, Scenario):
            raise InputError(f"Give a scenario, or name the input that {quoted(scenario)} is for.")
        entered = self.page.entered_from(scenario, None)
        if entered is None:
            editor = CHAPTERS[EDITORS[scenario.kind]].page.partition(":")[2]
            raise InputError(f"This page cannot show that scenario. {editor} can.")
        with self.all_or_nothing():
            self.page.show(entered)
            self.page.undo = None
            self.given |= {*self.page.shared().values()}

    def handle_hello(
        self,
        stored: dict[str, Any],
        link: str = "",
        own_link: bool = False,
        draft: str = "",
        unanswered: list[dict[str, Any]] | None = None,
        joining: bool = False,
    ) -> None:
        """The reader has arrived: by a link, or back at a `draft`, with the messages that were `unanswered` then.

        A draft, or a link that this tab wrote itself, yields to what the reader has changed elsewhere since. A
        view that is `joining` may not be the first, and then takes the page as it is.
        """
        page = self.page
        self.sent.clear()
        if joining and self.greeted:
            return
        self.greeted = True
        page.notice, page.undo, self.wanted = "", None, None
        page.work_stamp, page.beside, page.in_notebook = 0, "", joining
        self.reply["ignore"] = [Works(page.stored, slug).key() for slug in LASTING if slug != page.slug]
        self.replace_store(stored)
        resumed = self.resume(draft)
        if joining and not resumed:
            page.stand_aside()
        if link and own_link and not resumed:
            with suppress(InputError):
                self.open(links.decode(link))
            page.undo = None
        self.take_in_store()
        if resumed:
            self.drawn = -1
            for message in (unanswered or [])[:MOST_MESSAGES]:
                self.handle(message)
            page.going = page.focus = None  # they have just come here, and to where they were on the page
        elif link and not own_link:
            self.handle_link(link)

    def handle_stored(self, stored: dict[str, Any]) -> None:
        """What the browser holds, after another tab has changed it."""
        self.replace_store(stored)
        self.take_in_store()

    def replace_store(self, stored: dict[str, Any]) -> None:
        changed, self.page.stored = self.page.stored.changed, Store(**stored)
        self.page.stored.changed = changed

    def take_in_store(self) -> None:
        if self.lasts and self.page.is_behind:
            self.follow_store()
            self.take_in_work()
        if self.keeps_work:
            before = self.carried()
            self.page.notify("read_store")
            if self.carried() != before:
                self.in_step = self.carried()
        self.follow_store()

    def take_in_work(self) -> None:
        """Work that cannot be shown is set aside, or the chapter would fail on it every time."""
        page, before = self.page, self.page.inputs.write()
        try:
            page.catch_up()
            if page.error:
                with suppress(NotYet):
                    page.parts()
        except Exception:
            page.stored.set_aside(page.works.key())
            page.show(before)

    def handle_again(self, stored: dict[str, Any], draft: str, messages: list[dict[str, Any]]) -> None:
        """Another tab changed the store while these were on their way, so what they stored would be out of date."""
        self.sent.clear()  # the browser never drew the first reply
        self.resume(draft)
        self.handle_stored(stored)
        self.drawn = -1
        for message in messages[:MOST_MESSAGES]:
            self.handle(message)

    @property
    def keeps_work(self) -> bool:
        """What Python has given a page is neither replaced by the browser's own, nor stored over it."""
        return self.greeted and not any(given.split(".")[0] in self.page.kept_paths for given in self.given)

    @property
    def lasts(self) -> bool:
        return self.greeted and self.page.lasts and not self.given

    def handle_kept(self, refused: bool) -> None:
        """Whether the browser failed to store what it was last given."""
        self.page.unkept = refused

    def handle_set(self, path: str, value: Any) -> None:
        if path.startswith("@"):
            self.page.look(path[1:], value)
            return
        self.wanted, self.page.step, self.has_tried = None, None, True
        self.page.set(path, value)
        self.page.finish_change(path)
        self.update_store()
        self.page.tick()

    def handle_act(self, action: str, args: list[Any], screen: int | None = None) -> None:
        if screen is not None and not self.still_offers(action, args, screen):
            return
        if action != "continue":
            self.wanted = None
        before = deepcopy(self.page.entered.raw)
        self.page.act(action, *args)
        self.page.finish_change()
        if self.page.entered.raw != before:
            self.last_action, self.page.step, self.has_tried = self.screen + 1, None, True
        self.update_store()
        if self.has_tried and (action == "continue" or self.page.entered.raw != before):
            self.page.tick()

    def still_offers(self, action: str, args: list[Any], screen: int) -> bool:
        """Whether a button that was tapped on an earlier screen is still there, and means what it did."""
        if screen == self.screen:
            return True
        if screen < self.last_action and self.page.is_once_per_screen(action):
            return False
        self.redraw()
        # A picker's choice comes after its button's own arguments.
        return any([action, *args][: len(button)] == button for button in self.page.buttons)

    def handle_fold(self, name: str, is_open: bool) -> None:
        self.page.folds[name] = is_open

    def handle_link(self, link: str) -> None:
        self.try_opening("link", lambda: links.decode(link))
        self.page.link_notice = self.page.notice

    def handle_file(self, data: str) -> None:
        page, content = self.page, b64decode(data)
        if not is_a_backup(content):
            self.try_opening("file", lambda: parse_toml(content))
            if self.lasts and page.beside and not page.works.get():  # it has nothing to displace
                page.store_work()
            return
        try:
            page.backups.offered = read_backup(content)
            page.act("restore")
        except InputError as error:
            page.notice = f"That file was not opened, and nothing has changed. {error}"

    def try_opening(self, what: str, load: Callable[[], Any]) -> None:
        page, before = self.page, self.carried()
        try:
            self.open(load())
        except InputError as error:
            page.notice = f"That {what} was not opened, and nothing has changed. {error}"
            return
        if page.going:
            return
        before = {name: page.stored.get(name) or {} for name in self.in_step} | before
        borrowed = {name: value for name, value in self.in_step.items() if value != before[name]}
        for name, value in borrowed.items():
            page.stored.borrow(name, value)
        if borrowed:
            things = " and ".join(dict.fromkeys("character" if name == "character" else "rules" for name in borrowed))
            page.notice = f"In this tab, every chapter now uses that {what}'s {things}."
        else:
            page.notice = page.opened(what)
        page.focus = page.focus or ("answer" if what == "file" else None)
        page.undo = page.undo._replace(notice=page.notice) if page.undo and page.notice else None

    def open(self, document: Any) -> None:
        """Show a file's document here if this page can, or else send the reader to a page that can."""
        page, raw = self.page, versioned(document)
        own = keyed(raw.pop("page", {}))
        name = own.pop("name", None)
        if is_kept := isinstance(kind := raw.get("kind"), str) and kind in KEPT_IN:
            del raw["kind"]
            name, own, raw = KEPT_IN[kind], {kind: raw}, {}
        name = name if isinstance(name, str) and name in CHAPTERS else None
        scenario = read(document) if raw or not name else None
        entered = page.entered_from(scenario, own if name == page.slug else None)
        if entered is not None:
            before, shown = page.entered.raw, page.shown_scenario() if is_kept else None
            page.show(entered)
            if not shown:  # a shelf's file leaves the work as it is
                page.stand_aside()
            page.undo = Undo("", before, deepcopy(page.entered.raw), "", opened=True)
            self.in_step, self.wanted = self.carried(), None
            return
        if scenario:
            with BRIEFLY.in_force():
                scenario.odds()  # if it has no answer, say so here and not on another page
        if name and name != page.slug:
            try:
                page.going = f"{name}.ipynb#{links.encode(document)}"
            except TypeError:
                raise InputError("This holds a value that no page takes.", "page") from None
        elif scenario:
            page.going = links.link(EDITORS[scenario.kind], scenario)

    def handle_ping(self) -> None:
        """The browser only wants to know that everything before this has been received."""

    def handle_share(self, purpose: str) -> None:
        """The browser is about to copy a link, follow one or print, unless the reply says that the page is stale."""
        self.page.is_answered(REFUSALS[purpose])

    def handle_qr(self, url: str) -> None:
        self.reply["qr"] = qr_code(url)

    def handle_download(self, what: str, chart: str = "") -> None:
        if not self.page.is_answered("Nothing was saved."):
            return
        if self.page.busy() and what != "toml":
            self.wanted, self.page.notice = (what, chart), "The download will start when the answer is ready."
        else:
            self.redraw()
            self.reply["file"] = download(self.page, what, chart)

    def deliver(self) -> None:
        if self.wanted and not self.page.busy():
            wanted, self.wanted, self.page.notice = self.wanted, None, ""
            self.handle_download(*wanted)
