"""The manual's JupyterHub, with a teacher and pupils. Its proxy comes from npm."""

import os
import random
import runpy
import shutil
import string
import subprocess
import sys

import pytest
from traitlets.config import Config

from hazards_core import files
from workbook.ui.links import DROPPED, decode, link

from ..serving import BIN, ROOT, Tab, eventually, fetch, free_port, running
from .sharing import CLIPBOARD, copy_link, run_notebook

CONFIG = ROOT / "docs/jupyterhub_config.py"
PASSWORD = "for-this-test"


@pytest.fixture(scope="module")
def hub(browser, tmp_path_factory):
    """Its address, which has a sub-path."""
    if not shutil.which("npm"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("npm is not on PATH. Install Node.js to test the hub.")
    folder = tmp_path_factory.mktemp("hub")
    install = ["npm", "install", "--no-audit", "--no-fund", "--prefix", folder, "configurable-http-proxy@5"]
    subprocess.run(install, check=True)
    port = free_port()
    url = f"http://127.0.0.1:{port}/school/"
    options = [
        f"--JupyterHub.bind_url={url}",
        f"--JupyterHub.hub_bind_url=http://127.0.0.1:{free_port()}",
        f"--ConfigurableHTTPProxy.api_url=http://127.0.0.1:{free_port()}",
        f"--SimpleLocalProcessSpawner.home_dir_template={folder}/{{username}}",
        "--Spawner.http_timeout=90",
    ]
    path = os.pathsep.join([str(BIN), str(folder / "node_modules/.bin"), os.environ["PATH"]])
    with running([BIN / "jupyterhub", "-f", CONFIG, *options], port, env={"PATH": path, "HUB_PASSWORD": PASSWORD}):
        eventually(lambda: fetch(f"{url}hub/login")[0] == 200)
        yield url


def log_in(tab, name, url):
    tab.page.goto(url)
    tab.page.get_by_label("Username").fill(name)
    tab.page.get_by_label("Password").fill(PASSWORD)
    tab.page.get_by_role("button", name="Sign in").click()
    return tab.settle()


@pytest.fixture(scope="module")
def teacher(hub, browser):
    with browser.new_context(**CLIPBOARD) as context:
        tab = log_in(Tab(context), "teacher", hub)
        assert tab.page.url.startswith(f"{hub}user/teacher/voila/render/index.ipynb")
        yield tab
        assert tab.errors == []


def page(hub, address):
    return f"{hub}user/teacher/voila/render/{address}"


def test_a_teachers_link_opens_for_a_pupil_who_is_logged_out_and_has_no_server(hub, teacher, new_tab):
    shared, message = copy_link(teacher.visit(page(hub, "falling.ipynb")).type("Height", "75"))
    assert message == "Link copied."
    assert shared.startswith(f"{hub}hub/user-redirect/voila/render/falling.ipynb?s=")
    pupil = log_in(new_tab(**CLIPBOARD), "ann@school", shared)
    assert "/user/ann@school/" in pupil.page.url
    assert "From 75 ft" in pupil.headline

    # The query does not come back over the pupil's own work, which goes on to other chapters and other readers.
    pupil.type("Height", "35").link()
    pupil.page.reload()
    assert "From 35 ft" in pupil.settle().headline
    assert "From 35 ft" in teacher.visit(copy_link(pupil)[0]).headline
    pupil.follow(pupil.page.get_by_role("button", name="Take to the bench").click)
    assert pupil.link().startswith(f"{hub}user/ann@school/voila/render/bench.ipynb")
    assert decode(pupil.link().split("#")[1])["events"][0]["height"] == "35 ft"
    assert pupil.errors == []


def test_practices_link_deals_a_pupil_the_same_set(hub, teacher, new_tab):
    shared, _ = copy_link(teacher.visit(page(hub, link("practice", set=42))), "Copy a link to this set")
    assert log_in(new_tab(), "ann@school", shared).page.get_by_label("Set number", exact=True).input_value() == "42"


def test_a_link_from_the_teachers_jupyterlab_opens_for_a_pupil(hub, teacher, new_tab):
    run_notebook(teacher, f"{hub}user/teacher/lab/tree/falling.ipynb").type("Height", "85")
    shared, message = copy_link(teacher)
    assert message == "Link copied."
    assert "From 85 ft" in log_in(new_tab(), "ann@school", shared).headline


def test_a_link_too_long_for_a_login_says_so_and_opens_the_second_time(hub, teacher, new_tab):
    letters = random.Random(0)
    items = [{"name": "".join(letters.choices(string.ascii_letters, k=60)), "enc": 1} for _ in range(40)]
    pack = files.read({"format": 1, "kind": "load", "items": items})
    shared, _ = copy_link(teacher.visit(page(hub, link("encumbrance", pack))))
    pupil = log_in(new_tab(), "ann@school", shared)
    assert DROPPED in pupil.text
    assert pupil.visit(shared).headline == teacher.headline


def test_a_bookmark_that_loses_its_scenario_to_a_login_says_so(hub, teacher, new_tab):
    bookmark = teacher.visit(page(hub, "falling.ipynb")).type("Height", "95").link()
    later = log_in(new_tab(), "teacher", bookmark)
    assert DROPPED in later.text
    later.page.goto("about:blank")
    assert "From 95 ft" in later.visit(bookmark).headline


def test_the_hubs_machine_needs_no_workbook_and_names_no_path_on_the_users(monkeypatch):
    monkeypatch.setenv("HUB_PASSWORD", PASSWORD)
    for name in [name for name in sys.modules if name.startswith("workbook")]:
        monkeypatch.setitem(sys.modules, name, None)
    config = runpy.run_path(str(CONFIG), {"get_config": Config})["c"]
    assert "notebook_dir" not in config.Spawner
    assert not any(os.sep in word for word in config.Spawner.cmd + config.Spawner.args)
