import os
import shutil

import pytest

from workbook.hosting.site.build import build_site

from ..browser.phone import PHONE, Phone
from .host import Host


@pytest.fixture(scope="session")
def npm():
    if not shutil.which("npm"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Install npm to build and test the static site.")


@pytest.fixture(scope="session")
def built(npm, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    build_site(folder)
    return folder


@pytest.fixture
def host(built):
    with Host(built) as started:
        yield started


@pytest.fixture
def phone(browser):
    """A new reader. Afterwards no script has failed, and nothing was asked of another host."""
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"], **PHONE)
    asked = []
    context.on("request", lambda request: asked.append(request.url))
    tab = Phone(context)
    tab.workers = []
    tab.page.on("worker", lambda worker: tab.workers.append(worker))
    yield tab
    context.close()
    assert tab.errors == []
    assert [url for url in asked if not url.startswith(("http://127.0.0.1:", "blob:", "data:"))] == []
