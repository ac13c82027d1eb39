"""A reader with no browser: it sends a page the messages that `page.js` would, and reads the HTML that comes back."""

import json
import re
from base64 import b64encode
from html import unescape
from html.parser import HTMLParser

from workbook.pages import page_class
from workbook.ui.page import FAULT
from workbook.ui.session import Session


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.found.append((tag, dict(attrs)))


class Reader:
    def __init__(self, address, store=None):
        self.store = {} if store is None else store
        self.borrowed = {}
        self.visit(address)

    def visit(self, address, own_link=False, **greeting):
        path, _, link = address.partition("#")
        path, _, game = path.partition("?game=")
        self.page = page_class(path.removesuffix(".ipynb"))()
        self.session, self.parts = Session(self.page), {}
        return self.send(type="hello", stored=self.stored, link=link, game=game, own_link=own_link, **greeting)

    def reload(self, *unanswered):
        """`unanswered` are messages whose reply had not come."""
        return self.visit(self.link, own_link=True, draft=self.reply["draft"], unanswered=unanswered)

    def send(self, **message):
        return self.batch(message)

    def batch(self, *messages):
        self.reply = json.loads(json.dumps(self.session.answer(json.loads(json.dumps(messages)))))
        assert self.reply["say"] != FAULT, messages
        self.parts |= self.reply["parts"]
        self.store |= self.reply["keep"]
        if self.reply["borrowed"] is not None:
            self.borrowed = self.reply["borrowed"]
        return self.visit(self.reply["go"]) if self.reply["go"] else self

    def tap(self, action, *args):
        """The message for a tap on the screen as it is now, to be sent later."""
        return {"type": "act", "action": action, "args": args, "screen": self.reply["screen"]}

    def sync(self):
        """Hear what another tab has stored."""
        return self.send(type="stored", stored=self.stored)

    def set(self, path, value):
        return self.send(type="set", path=path, value=value)

    def act(self, action, *args):
        return self.send(type="act", action=action, args=args)

    def die(self, face=None, who=None):
        """A button for the first roll on the screen, or for that of `who`: one face, or else "Roll" itself."""
        buttons = (button for button in self.form.buttons if button[0] == "die" and who in (None, button[1]))
        return next(button for button in buttons if button[3:] == ([] if face is None else [face]))

    def roll(self, *faces, who=None):
        for face in faces:
            self.act(*self.die(face, who))
        return self

    def unfold(self, name):
        return self.send(type="fold", name=name, is_open=True)

    def wait(self):
        while self.reply["again"]:
            self.act("continue")
        return self

    def upload(self, text):
        return self.send(type="file", data=b64encode(text.encode()).decode())

    def download(self, what, chart=""):
        self.send(type="download", what=what, chart=chart)
        return (self if "file" in self.reply else self.wait()).reply["file"]["text"]

    @property
    def form(self):
        return self.session.drawing().form

    @property
    def stored(self):
        return {"own": self.store, "borrowed": self.borrowed}

    @property
    def link(self):
        return f"{self.page.slug}.ipynb#{self.reply['link']}"

    @property
    def headline(self):
        return self.page.context["headline"]

    @property
    def html(self):
        return "".join(self.parts.values())

    @property
    def text(self):
        return " ".join(unescape(re.sub("<[^>]*>", " ", self.html)).split())

    def tags(self):
        return Tags(self.html).found
