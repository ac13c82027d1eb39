"""A reader with no browser: it sends a page the messages that `page.js` would, and reads the HTML that comes back."""

import json
import re
from base64 import b64encode
from html import unescape
from html.parser import HTMLParser

from workbook.chapters import CHAPTERS
from workbook.page import FAULT
from workbook.session import Session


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
        self.lent = {}
        self.visit(address)

    def visit(self, address, own_link=False):
        path, _, link = address.partition("#")
        self.page = CHAPTERS[path.removesuffix(".ipynb")].page()()
        self.session, self.parts = Session(self.page), {}
        return self.send(type="hello", stored={"own": self.store, "lent": self.lent}, link=link, own_link=own_link)

    def send(self, **message):
        self.reply = json.loads(json.dumps(self.session.answer([json.loads(json.dumps(message))])))
        assert self.reply["say"] != FAULT, message
        self.parts |= self.reply["parts"]
        self.store |= self.reply["keep"]
        self.lent = {
            name: value for name, value in (self.lent | self.reply["lend"]).items() if name not in self.reply["keep"]
        }
        return self.visit(self.reply["go"]) if self.reply["go"] else self

    def set(self, path, value):
        return self.send(type="set", path=path, value=value)

    def act(self, action, *args):
        return self.send(type="act", action=action, args=args)

    def unfold(self, name):
        return self.send(type="fold", name=name, is_open=True)

    def wait(self):
        while self.reply["again"]:
            self.act("continue")
        return self

    def upload(self, text):
        return self.send(type="file", data=b64encode(text.encode()).decode())

    def download(self, what, chart=""):
        return self.send(type="download", what=what, chart=chart).reply["file"]["text"]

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
