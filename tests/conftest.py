import gc
import os
from pathlib import Path

import pytest

from hazards_core import register
from hazards_core.games import GAMES

from .delve import Delve
from .seeded import runs, seeded_rolls  # noqa: F401 (fixtures)
from .serving import CHROMIUM, Tab, chromium, serving

SLOW = [Path(__file__).with_name(name) for name in ("browser", "hosting", "site")]


@pytest.hookimpl(tryfirst=True)  # before `-m` selects
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent in SLOW and not item.get_closest_marker("smoke"):
            item.add_marker("slow")


def pytest_collection_finish():
    gc.freeze()  # or the garbage collector goes over every test module again and again


@pytest.fixture(scope="session")
def browser():
    if not CHROMIUM:
        missing = "Chromium is not on PATH. Install it, or set CHROMIUM to its path, to run the browser tests."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(missing)
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def server():
    with serving() as started:
        yield started


@pytest.fixture
def new_tab(browser):
    """Each call is a new reader, in a browser profile of their own."""
    contexts = []

    def make(**options):
        contexts.append(browser.new_context(**{"viewport": {"width": 1240, "height": 900}} | options))
        return Tab(contexts[-1])

    yield make
    for context in contexts:
        for page in context.pages:
            page.goto("about:blank")  # leaving a page ends its kernel; closing its profile would not
        context.close()


@pytest.fixture
def visit(server, new_tab):
    """Open a chapter. Afterwards no script has failed, and no request has left the server."""
    tabs = []

    def open_chapter(address, **options):
        tabs.append(new_tab(**options))
        return tabs[-1].visit(address if address.startswith("http") else server.page(address))

    yield open_chapter
    for tab in tabs:
        assert tab.errors == []
        assert [url for url in tab.requests if not url.startswith((server.url, "blob:", "data:"))] == []


@pytest.fixture
def delve():
    """A third game with a timeline, registered for one test."""
    register(Delve)
    yield GAMES["delve"]
    del GAMES["delve"]
