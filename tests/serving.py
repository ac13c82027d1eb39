"""Servers and a browser for tests and benchmarks. Everything listens on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.request import ProxyHandler, Request, build_opener

import psutil
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[1]
BIN = Path(sys.executable).parent
PATIENCE = 90  # seconds: a guard against a hang, not a speed target
CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
NO_OTHER_HOST = "--host-resolver-rules=MAP workbook.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
READY = ".hz-page[data-drawn][aria-busy=false]"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        return listening.getsockname()[1]


def fetch(url, method="GET", data=None, **headers):
    """The status and text of a reply."""
    try:
        with build_opener(ProxyHandler({})).open(Request(url, data, headers, method=method), timeout=PATIENCE) as reply:
            return reply.status, reply.read().decode(errors="replace")
    except HTTPError as error:
        return error.code, error.read().decode(errors="replace")


def eventually(test):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(URLError, ConnectionError):
            if result := test():
                return result
        time.sleep(0.1)
    raise TimeoutError


def step_left(handle):
    """Move a stock slider one step. JupyterLab may take the focus back as a cell finishes, and the key with it."""
    before = handle.get_attribute("aria-valuenow")
    eventually(lambda: handle.press("ArrowLeft") or handle.get_attribute("aria-valuenow") != before)


class Server:
    def __init__(self, process, port, log):
        self.process, self.port, self.log = process, port, log
        self.url = f"http://127.0.0.1:{port}"

    def page(self, address):
        return f"{self.url}/voila/render/{address if '.ipynb' in address else address + '.ipynb'}"

    def family(self):
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]

    def kernels(self):
        found = []
        for child in self.family():
            with suppress(psutil.Error):
                found += [child] * ("ipykernel_launcher" in child.cmdline())
        return found

    def output(self):
        return self.log.read_text()

    def interrupt(self):
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGINT)
        return self.process.wait(PATIENCE)


@contextmanager
def running(command, port, cwd=None, env=None):
    """A server in a scratch folder, with Jupyter settings of its own."""
    with tempfile.TemporaryDirectory() as scratch:
        log = Path(scratch, "server.log")
        own = {name: f"{scratch}/{name}" for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")}
        with log.open("w") as output:
            process = subprocess.Popen(
                list(map(str, command)),
                cwd=cwd or scratch,
                env=os.environ | own | (env or {}),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                # A shell starts its background jobs deaf to Ctrl-C, and children inherit that.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
        server = Server(process, port, log)
        try:
            eventually(lambda: process.poll() is not None or fetch(f"{server.url}/nothing"))
            assert process.poll() is None, server.output()
            yield server
        finally:
            try:
                server.interrupt()
            finally:
                process.kill()


def serving(*options, port=None, hazards=BIN / "hazards", ulimit=None):
    port = port or free_port()
    limited = ["sh", "-c", f'ulimit {ulimit} && exec "$@"', "sh"] if ulimit else []
    return running([*limited, hazards, "serve", "--no-browser", "--port", port, *options], port)


def serving_with(**options):
    """With options that the command does not offer, such as short waits."""
    port = free_port()
    options = {
        "host": "127.0.0.1",
        "port": port,
        "open_browser": False,
        "most_readers": 5,
        "idle_minutes": 30,
    } | options
    code = f"from workbook.hosting.server import Options, serve; serve(Options(**{options}))"
    return running([sys.executable, "-c", code], port)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic", NO_OTHER_HOST])


class Tab:
    """A reader in a real browser. It finds things by the words on the page."""

    def __init__(self, context):
        self.page = context.new_page()
        self.page.set_default_timeout(PATIENCE * 1000)
        self.errors, self.requests = [], []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("request", lambda request: self.requests.append(request.url))

    def visit(self, url):
        self.page.goto(url)
        return self.settle()

    def settle(self):
        self.page.wait_for_selector(READY)
        return self

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).first.click()
        return self.settle()

    def unfold(self, words):
        self.page.locator("main summary", has_text=words).first.click()
        return self.settle()

    def type(self, label, text):
        box = (
            self.page.get_by_role("textbox", name=label, exact=True)
            .or_(self.page.get_by_role("searchbox", name=label))
            .first
        )
        box.fill(text)
        box.press("Enter")
        return self.settle()

    def tick(self, label):
        self.page.get_by_label(label, exact=True).first.click()
        return self.settle()

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label, exact=True).first.select_option(label=option)
        return self.settle()

    def go(self, section, chapter):
        menu = self.page.locator("nav details", has=self.page.get_by_text(section, exact=True))
        menu.locator("summary").click()
        return self.follow(menu.get_by_role("link", name=chapter, exact=True).click)

    def follow(self, click):
        """Do something that leads to another chapter."""
        here = self.page.url.split("#")[0]
        click()
        self.page.wait_for_url(lambda url: url.split("#")[0] != here)
        return self.settle()

    def link(self):
        """The page's address, once the latest change is in it."""
        self.page.evaluate("new Promise((done) => setTimeout(done, 250))")  # queued behind the page's own timer
        return self.page.evaluate("location.href")

    @property
    def headline(self):
        return self.page.inner_text(".hz-headline")

    @property
    def text(self):
        return " ".join(self.page.inner_text("main").split())
