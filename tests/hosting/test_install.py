"""The package as others get it: from a wheel, from git, and as Binder would build it. These need a package index."""

import os
import re
import shutil
import subprocess
import sys
from importlib.resources import files

import pytest

from hazards_core import InputError, load
from workbook.hosting.binder import PAGES, links
from workbook.ui.links import decode, link

from ..serving import ROOT, fetch, free_port, running, serving
from .sharing import CLIPBOARD, copy_link, in_new_tab, offered_file, run_notebook

TOKEN = "for-this-test"
SOURCES = ("hazards_core", "workbook", "notebooks", "binder")


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone")
    for name in SOURCES:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, folder)
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "commit", "-m", "Copy", cwd=folder)
    return folder


def left_from_binders_image():
    """The image's Jupyter applications that our pins do not replace."""
    lock = (files("repo2docker") / "buildpacks/conda/environment.py-3.11-linux-64.lock").read_text()
    image = re.findall(r"/(notebook|jupyterlab|jupyter-offlinenotebook|jupyter-resource-usage)-([\d.]+)-", lock)
    assert len(image) == 4
    pins = (ROOT / "binder/requirements.txt").read_text()
    return [f"{name}=={version}" for name, version in image if f"\n{name}==" not in pins]


@pytest.fixture(scope="module")
def binder_bin(clone, tmp_path_factory):
    """A clean environment, made from Binder's own files. Pins that conflict with Binder's image do not install."""
    folder = tmp_path_factory.mktemp("environment")
    run(sys.executable, "-m", "venv", folder)
    wanted = ["-r", "binder/requirements.txt", *left_from_binders_image()]
    run(folder / "bin/pip", "install", "--no-compile", *wanted, cwd=clone)
    return folder / "bin"


@pytest.fixture(scope="module")
def binder(clone, binder_bin, tmp_path_factory):
    """A session's address. Its user's name could be taken for one of JupyterLab's routes."""
    env = {
        "PATH": f"{binder_bin}{os.pathsep}{os.environ['PATH']}",
        "JUPYTER_CONFIG_DIR": str(tmp_path_factory.mktemp("settings")),
        "BINDER_REPO_URL": clone.as_uri(),
        "JUPYTERHUB_USER": "lab",
        "JUPYTERHUB_SERVICE_PREFIX": "/user/lab/",
    }
    run(clone / "binder/postBuild", env=os.environ | env, cwd=clone)
    port = free_port()
    options = [
        f"--port={port}",
        "--ip=127.0.0.1",
        "--ServerApp.base_url=/user/lab/",
        f"--IdentityProvider.token={TOKEN}",
    ]
    with running(
        [binder_bin / "jupyter-lab", "--no-browser", "--allow-root", "-y", *options], port, clone, env
    ) as server:
        yield f"{server.url}/user/lab/"


def test_binders_route_has_the_template_and_navigation_and_offers_the_file(binder, new_tab):
    tab = new_tab(**CLIPBOARD).visit(f"{binder}{PAGES['workbook']}?token={TOKEN}")
    tab.go("Immortal Legacy", "Falling").type("Height", "75")
    assert "Alegreya" in tab.page.evaluate("getComputedStyle(document.querySelector('h1')).fontFamily")
    shared, message = copy_link(tab)
    assert "only until this Binder session ends" in message
    other = new_tab(**CLIPBOARD).visit(f"{binder}voila/render/notebooks/falling.ipynb?token={TOKEN}")
    assert TOKEN not in copy_link(other)[0] + shared
    other.page.get_by_label("Open file").set_input_files(offered_file(tab))
    other.page.get_by_text("File opened").first.wait_for()
    assert other.headline == tab.headline
    assert [url for url in tab.requests if not url.startswith((binder, "blob:", "data:"))] == []
    assert fetch(f"{binder}{PAGES['JupyterLab']}?token={TOKEN}")[0] == 200
    assert not tab.page.get_by_text("lost its link").is_visible()


def test_links_from_notebook_7_keep_their_scenario(binder, new_tab):
    tab = run_notebook(new_tab(**CLIPBOARD), f"{binder}notebooks/notebooks/falling.ipynb?token={TOKEN}")
    shared, message = copy_link(tab.type("Height", "75"))
    assert "only until this Binder session ends" in message
    assert shared.startswith(f"{binder}voila/render/notebooks/falling.ipynb#s=")
    bench = in_new_tab(tab, tab.page.get_by_role("button", name="Take to the bench").click)
    assert bench.startswith(f"{binder}voila/render/notebooks/bench.ipynb#s=")
    assert decode(bench.split("#")[1])["events"][0]["height"] == "75 ft"
    assert "From 75 ft" in tab.visit(shared).headline


def test_a_link_to_a_chapter_from_jupyterlab_keeps_its_scenario_with_either_button(binder, new_tab):
    tab = run_notebook(new_tab(), f"{binder}lab/tree/notebooks/index.ipynb?token={TOKEN}")
    why = tab.page.get_by_role("link", name="See why, step")
    for click in (why.click, lambda: why.click(button="middle")):
        assert in_new_tab(tab, click).startswith(f"{binder}voila/render/notebooks/falling.ipynb#s=")


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_serve_and_lab_work_from_an_install_outside_the_checkout(source, clone, binder_bin, new_tab, tmp_path):
    if source == "wheel":
        run(binder_bin / "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, clone)
    package = next(tmp_path.glob("*.whl")) if source == "wheel" else f"git+{clone.as_uri()}"
    run(binder_bin / "pip", "install", "--force-reinstall", "--no-deps", package)
    with serving(hazards=binder_bin / "hazards") as server:
        assert "From 70 ft" in new_tab().visit(server.page(link("falling", height=70))).headline

    (edited := tmp_path / "hazards-notebooks/basics.ipynb").parent.mkdir()
    edited.write_text("my own edits")
    port = free_port()
    with running(
        [binder_bin / "hazards", "lab", "--no-browser", "--port", port], port, tmp_path, {"JUPYTER_TOKEN": TOKEN}
    ) as lab:
        tab = run_notebook(new_tab(**CLIPBOARD), f"{lab.url}/lab/tree/fire.ipynb?token={TOKEN}")
        assert "you take 4 damage" in tab.type("Put it out in round", "2").headline
        shared, message = copy_link(tab)
        assert TOKEN not in shared
        assert "this Jupyter server is yours alone" in message
        assert load(offered_file(tab)).odds()
        assert "you take 4 damage" in tab.visit(shared).headline
        assert copy_link(tab) == (shared, message)
    assert edited.read_text() == "my own edits"


def test_the_binder_links_are_made_from_the_address_given():
    printed = links("git@github.com:someone/their-copy.git", "main")
    assert "/v2/gh/someone/their-copy/main?urlpath=voila%2Frender%2Fnotebooks%2Findex.ipynb" in printed
    assert "/v2/gl/group%2Fsub%2Fcopy/HEAD?urlpath=lab%2Ftree" in links("https://gitlab.com/group/sub/copy/", "HEAD")
    with pytest.raises(InputError, match="public address"):
        links("https://github.com/someone/copy/tree/main", "HEAD")
