"""One reader's conversation with a page: their messages in, and whatever has changed out."""

import re
from base64 import b64decode
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from typing import Any

from hazards_core import InputError, files
from hazards_core.engine.records import keyed

from . import links
from .chapters import CHAPTERS, EDITORS
from .entry import GONE, Entry
from .page import Page
from .render import render, stylesheet
from .store import Store

MOST_MESSAGES = 200


class Session:
    def __init__(self, page: Page[Any]) -> None:
        self.page = page
        self.sent: dict[str, str] = {}
        self.reply: dict[str, Any] = {}

    def answer(self, messages: list[dict[str, Any]]) -> dict[str, Any]:
        """Take a batch of messages in order, and draw the page once."""
        page, self.reply = self.page, {}
        for message in messages[:MOST_MESSAGES]:
            before = self.carried()
            with page.guard():
                details = {key: value for key, value in message.items() if key != "type"}
                getattr(self, f"hear_{message['type']}")(**details)
            if message.get("type") in ("set", "act"):
                for name, value in self.carried().items():
                    if value != before.get(name, value):
                        page.stored.change(name, value)
        self.reply |= page.stored.news()
        parts: dict[str, Any] = {}
        with page.guard():
            parts = page.parts()
            self.reply["link"] = links.encode(page.document())
        if not parts:
            parts = {"notice": render("fault.html", reason=page.error)}
        self.reply["parts"] = {name: str(html) for name, html in parts.items() if self.sent.get(name) != html}
        self.sent |= self.reply["parts"]
        said = page.error.reason if page.error else " ".join(filter(None, [page.notice, page.context["headline"]]))
        self.reply |= {
            "say": said,
            "again": page.busy(),
            "go": page.going,
            "focus": page.focus,
            "stale": bool(page.error),
        }
        page.going = page.focus = None
        return self.reply

    def carried(self) -> dict[str, Any]:
        """What follows the reader, as the page last accepted it."""
        table = Entry(self.page.shape, self.page.inputs.write())
        return {name: table.get(path, {}) for name, path in self.page.shared().items()}

    def hear_hello(self, stored: dict[str, Any], link: str = "", own_link: bool = False) -> None:
        """The page has opened. A link that this tab wrote itself yields to what the reader has changed since."""
        self.sent.clear()
        if link and own_link:
            with suppress(InputError):
                self.open(links.decode(link))
        self.hear_stored(stored)
        if link and not own_link:
            self.hear_link(link)

    def hear_stored(self, stored: dict[str, Any]) -> None:
        """What the browser holds, at the start or after another tab has changed it."""
        page = self.page
        page.stored, before = Store(**stored), deepcopy(page.entry.table)
        for name, path in page.shared().items():
            if (value := page.stored.get(name)) is not None:
                page.entry.put(path, deepcopy(value) or None)
        if page.entry.table != before:
            page.settle()

    def hear_set(self, path: str, value: Any) -> None:
        self.page.set(path, value)

    def hear_act(self, action: str, args: list[Any]) -> None:
        self.page.act(action, *args)

    def hear_fold(self, name: str, is_open: bool) -> None:
        self.page.folds[name] = is_open

    def hear_link(self, link: str) -> None:
        self.try_opening("link", lambda: links.decode(link))

    def hear_file(self, data: str) -> None:
        self.try_opening("file", lambda: files.parse_toml(b64decode(data)))

    def try_opening(self, what: str, read: Callable[[], Any]) -> None:
        page, before = self.page, self.carried()
        try:
            self.open(read())
        except InputError as error:
            page.notice, page.undone = f"That {what} was not opened, and nothing has changed. {error}", None
            return
        if page.going:
            return
        lent = {
            name: value
            for name, value in self.carried().items()
            if value != before.get(name, page.stored.get(name) or {})
        }
        for name, value in lent.items():
            page.stored.lend(name, value)
        if lent:
            things = " and ".join(dict.fromkeys("character" if name == "character" else "rules" for name in lent))
            page.notice = f"In this tab, every chapter now uses that {what}'s {things}."
        else:
            page.notice, page.undone = ("File opened.", page.undone) if what == "file" else ("", None)

    def open(self, document: Any) -> None:
        """Show a file's table here if this page can, or else send the reader to a page that can."""
        page, table = self.page, files.versioned(document)
        own = keyed(table.pop("page", {}))
        name = own.pop("name", None)
        name = name if isinstance(name, str) and name in CHAPTERS else None
        scenario = files.read(document) if table or not name else None
        entered = page.entered_from(scenario, own if name == page.slug else None)
        if entered is not None:
            inputs = page.shape.read(entered)
            context = page.view(inputs)
            page.offer_undo("")
            page.entry.table, page.inputs, page.context, page.error = inputs.write(), inputs, context, None
            return
        if scenario:
            scenario.odds()  # if it has no answer, say so here and not on another page
        if name and name != page.slug:
            try:
                page.going = f"{name}.ipynb#{links.encode(document)}"
            except TypeError:
                raise InputError("This holds a value that no page takes.", "page") from None
        elif scenario:
            page.going = links.link(EDITORS[scenario.kind], scenario)

    def hear_download(self, what: str, chart: str = "") -> None:
        page = self.page
        scenario = page.scenario(page.inputs)
        stem = re.sub(r"\W+", "-", scenario.title.lower() if scenario else "").strip("-") or page.slug
        if what == "toml":
            text, kind = files.to_toml(page.document()), "application/toml"
        elif what == "html":
            title = (scenario and scenario.title) or CHAPTERS[page.slug].title
            parts = page.parts(printed=True)
            text, kind = str(render("report.html", title=title, page=page, parts=parts, css=stylesheet())), "text/html"
        elif what in ("svg", "csv") and chart in page.charts:
            stem, drawn = f"{stem}-{chart}", page.charts[chart]
            # The byte-order mark is how a spreadsheet knows that the file is UTF-8.
            text, kind = (drawn.svg(), "image/svg+xml") if what == "svg" else ("\ufeff" + drawn.csv(), "text/csv")
        else:
            raise InputError(GONE)
        self.reply["file"] = {"name": f"{stem}.{what}", "type": kind, "text": text}
