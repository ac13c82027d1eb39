"""One reader's conversation with a page: their messages in, and whatever has changed out."""

import json
from base64 import b64decode
from contextlib import suppress
from copy import deepcopy
from typing import Any

from hazards_core.errors import InputError

from ..chapters import SERVE_ANY_GAME, persistent
from ..migrations import upgraded_draft
from . import links
from .component import is_once_per_screen
from .downloads import download
from .drawing import Drawing, draw
from .effects import Say
from .opening import open_document, open_file, open_link
from .page import Page
from .qr import qr_code
from .render import render
from .store_sync import StoreSync
from .works import Works

MOST_MESSAGES = 200
REFUSALS = {"copy": "No link was copied.", "follow": "That link is out of date.", "print": "Nothing was printed."}


class Session:
    """A message of type `x` goes to `handle_x`."""

    def __init__(self, page: Page[Any]) -> None:
        self.page, self.sync = page, StoreSync(page)
        self.sent: dict[str, str] = {}
        self.reply: dict[str, Any] = {}
        # Screens are numbered by the messages that led to them, and a tap says which one it was made on.
        self.screen = 0
        self.last_action = 0  # the screen that the latest action to change anything led to
        self.drawn: dict[int, Drawing] = {}  # the latest drawing, under its screen
        self.has_tried = False  # whether the reader has changed anything, and so may have met a challenge
        self.pending_download: tuple[str, str] | None = None  # it is waiting for its answer
        self.latest: dict[str, dict[str, Any]] = {}  # the last reply to each view of the page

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
        page, feedback = self.page, self.page.feedback
        self.reply, feedback.refusal = {"go": None, "focus": None}, ""
        self.handle_all(messages)
        with page.guard():
            self.deliver()
        self.reply |= page.stored.news()
        html: dict[str, Any] = {}
        with page.guard():
            self.drawn.clear()
            html = self.drawing().html
            document = page.document()
            self.reply |= {"link": links.encode(document), "game": links.other_game(document)}
            self.reply["draft"] = self.draft()
        html = html or {"notice": render("fault.html", reason=page.error)}
        self.reply["parts"] = {name: str(piece) for name, piece in html.items() if self.sent.get(name) != piece}
        self.sent |= self.reply["parts"]
        announced = [feedback.refusal, page.error.reason] if page.error else [feedback.notice, page.context["headline"]]
        self.reply |= feedback.outbox | {
            "say": " ".join(filter(None, announced)),
            "again": page.busy(),
            "stale": bool(page.error),
            "screen": self.screen,
            "visiting": page.persistence.is_visiting,
        }
        feedback.outbox.clear()
        return self.reply

    def handle_all(self, messages: list[dict[str, Any]]) -> None:
        page, sync = self.page, self.sync
        for message in messages[:MOST_MESSAGES]:
            with page.guard():
                details = {key: value for key, value in message.items() if key != "type"}
                is_edit = message["type"] in ("set", "act") and details.get("action") != "continue"
                before = page.persistence.made() if is_edit and sync.persists else None
                getattr(self, f"handle_{message['type']}")(**details)
                if before is not None and before != page.persistence.made():
                    page.persistence.save()
                if page.feedback.outbox.pop("read_store", False):
                    sync.pull()
                if sync.uses_store:
                    page.notify("write_store")
            self.screen += 1

    def drawing(self) -> Drawing:
        """The page after the messages so far. From then on, the reader is taken to have seen it."""
        if self.screen not in self.drawn:
            page = self.page
            page.display.reword()
            drawing = draw(page)
            self.drawn = {self.screen: drawing}
            page.feedback.folds, page.entered.shown = drawing.form.folds, drawing.form.shown
        return self.drawn[self.screen]

    def draft(self) -> str:
        """All that a new kernel needs to carry on from here. The browser keeps it, and never looks inside."""
        state = {"screen": self.screen, "last_action": self.last_action, "in_step": self.sync.in_step}
        state["work"] = self.page.persistence.stamp, self.page.persistence.beside
        return json.dumps(state | {"page": self.page.draft()}, separators=(",", ":"))

    def resume(self, draft: str) -> bool:
        persistence = self.page.persistence
        self.drawn.clear()
        try:
            state = upgraded_draft(json.loads(draft), bool(persistence.works.get()))
            self.page.resume(state["page"])
            self.screen, self.last_action, self.sync.in_step = state["screen"], state["last_action"], state["in_step"]
            persistence.stamp, persistence.beside = state["work"]
        except (ValueError, LookupError, TypeError):  # another release wrote it
            return False
        return True

    def handle_hello(
        self,
        stored: dict[str, Any],
        link: str = "",
        own_link: bool = False,
        draft: str = "",
        unanswered: list[dict[str, Any]] | None = None,
        joining: bool = False,
        game: str = "",
    ) -> None:
        """The reader has arrived: by a link, or back at a `draft`, with the messages that were `unanswered` then.

        A draft, or a link that this tab wrote itself, yields to what the reader has changed elsewhere since. A
        view that is `joining` may not be the first, and then takes the page as it is. An address with no link
        may still name a `game`.
        """
        page, sync, persistence = self.page, self.sync, self.page.persistence
        self.sent.clear()
        if joining and sync.connected:
            return
        sync.connected = True
        page.feedback.notice, page.feedback.undo, self.pending_download = "", None, None
        persistence.stamp, persistence.beside, persistence.in_notebook = 0, "", joining
        self.reply["ignore"] = [Works(page.stored, slug).key() for slug in persistent() if slug != page.slug]
        sync.replace(stored)
        resumed = self.resume(draft)
        if joining and not resumed:
            persistence.stand_aside()
        if link and own_link and not resumed:
            with suppress(InputError):
                open_document(sync, links.decode(link))
            page.feedback.undo = None
        sync.pull()
        if resumed:
            self.handle_all(unanswered or [])
            page.feedback.outbox.update(go=None, focus=None)  # they have just come back to where they were
        elif link and not own_link:
            self.handle_link(link)
        elif not link and game and page.slug in SERVE_ANY_GAME and not (page.book and page.book.game == game):
            self.handle_link(links.link(page.slug, game=game).partition("#")[2])

    def handle_stored(self, stored: dict[str, Any]) -> None:
        """What the browser holds, after another tab has changed it."""
        self.sync.replace(stored)
        self.sync.pull()

    def handle_again(self, stored: dict[str, Any], draft: str, messages: list[dict[str, Any]]) -> None:
        """Another tab changed the store while these were on their way, so what they stored would be out of date."""
        self.sent.clear()  # the browser never drew the first reply
        self.resume(draft)
        self.handle_stored(stored)
        self.handle_all(messages)

    def handle_kept(self, refused: bool) -> None:
        """Whether the browser failed to store what it was last given."""
        self.page.cannot_store = refused

    def handle_set(self, path: str, value: Any) -> None:
        if path.startswith("@"):
            self.page.look(path[1:], value)
            return
        self.pending_download, self.page.step, self.has_tried = None, None, True
        self.page.set(path, value)
        self.sync.push()
        self.page.checklist.tick()

    def handle_act(self, action: str, args: list[Any], screen: int | None = None) -> None:
        if screen is not None and not self.still_offers(action, args, screen):
            return
        if action != "continue":
            self.pending_download = None
        before = deepcopy(self.page.entered.raw)
        self.page.act(action, *args)
        if self.page.entered.raw != before:
            self.last_action, self.page.step, self.has_tried = self.screen + 1, None, True
        self.sync.push()
        if self.has_tried and (action == "continue" or self.page.entered.raw != before):
            self.page.checklist.tick()

    def still_offers(self, action: str, args: list[Any], screen: int) -> bool:
        """Whether a button that was tapped on an earlier screen is still there, and means what it did."""
        if screen == self.screen:
            return True
        if screen < self.last_action and any(map(is_once_per_screen, self.page.hooks(f"on_{action}"))):
            return False
        # A picker's choice comes after its button's own arguments.
        return any([action, *args][: len(button)] == button for button in self.drawing().form.buttons)

    def handle_fold(self, name: str, is_open: bool) -> None:
        self.page.feedback.folds[name] = is_open

    def handle_link(self, link: str) -> None:
        if open_link(self.sync, link):
            self.pending_download = None

    def handle_file(self, data: str) -> None:
        if open_file(self.sync, b64decode(data)):
            self.pending_download = None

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
        if self.must_wait(what):
            self.pending_download = what, chart
            self.page.feedback.apply([Say("The download will start when the answer is ready.")])
        else:
            self.page.feedback.apply([download(self.page, what, chart, self.drawing().form.charts)])

    def must_wait(self, what: str) -> bool:
        """A report waits for all that its drawing asks for. A chart needs no afterthought, and a file no work."""
        if what == "html":
            self.drawing()
        return (
            self.page.busy() and what not in self.page.ready_files and (what == "html" or not self.page.tasks.is_whole)
        )

    def deliver(self) -> None:
        if self.pending_download and not self.must_wait(self.pending_download[0]):
            wanted, self.pending_download, self.page.feedback.notice = self.pending_download, None, ""
            self.handle_download(*wanted)
