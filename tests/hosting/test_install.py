"""The package as others get it: from a wheel, from git, and as Binder would build it. These need a package index."""

import os
import shutil
import subprocess
import sys

import pytest

from hazards_core import InputError
from workbook.hosting.binder import PAGES, links
from workbook.links import link

from ..serving import ROOT, fetch, free_port, running, serving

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


@pytest.fixture(scope="module")
def binder_bin(clone, tmp_path_factory):
    """A clean environment, made from Binder's own files."""
    folder = tmp_path_factory.mktemp("environment")
    run(sys.executable, "-m", "venv", folder)
    run(folder / "bin/pip", "install", "--no-compile", "-r", "binder/requirements.txt", cwd=clone)
    return folder / "bin"


def test_binders_route_has_the_template_navigation_and_share_links(clone, binder_bin, new_tab, tmp_path):
    env = {"PATH": f"{binder_bin}{os.pathsep}{os.environ['PATH']}", "JUPYTER_CONFIG_DIR": str(tmp_path)}
    run(clone / "binder/postBuild", env=os.environ | env, cwd=clone)
    port = free_port()
    options = [
        f"--port={port}",
        "--ip=127.0.0.1",
        "--ServerApp.base_url=/user/someone/",
        f"--IdentityProvider.token={TOKEN}",
    ]
    with running(
        [binder_bin / "jupyter-lab", "--no-browser", "--allow-root", "-y", *options], port, clone, env
    ) as server:
        base = f"{server.url}/user/someone/"
        tab = (
            new_tab()
            .visit(f"{base}{PAGES['workbook']}?token={TOKEN}")
            .go("Immortal Legacy", "Falling")
            .type("Height", "75")
        )
        assert "Alegreya" in tab.page.evaluate("getComputedStyle(document.querySelector('h1')).fontFamily")
        shared = tab.link()
        assert TOKEN not in shared
        other = new_tab().visit(shared.replace("#", f"?token={TOKEN}#"))
        assert other.headline == tab.headline
        assert [url for url in tab.requests if not url.startswith((base, "blob:", "data:"))] == []
        assert fetch(f"{base}{PAGES['JupyterLab']}?token={TOKEN}")[0] == 200
        assert not tab.page.get_by_text("lost its link").is_visible()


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
        tab = new_tab()
        tab.page.goto(f"{lab.url}/lab/tree/fire.ipynb?token={TOKEN}")
        tab.page.get_by_text("Python 3 (ipykernel) | Idle").wait_for()
        tab.page.get_by_role("menuitem", name="Run", exact=True).click()
        tab.page.get_by_text("Run All Cells", exact=True).click()
        assert "you take 4 damage" in tab.settle().type("Put it out in round", "2").headline
    assert edited.read_text() == "my own edits"


def test_the_binder_links_are_made_from_the_address_given():
    printed = links("git@github.com:someone/their-copy.git", "main")
    assert "/v2/gh/someone/their-copy/main?urlpath=voila%2Frender%2Fnotebooks%2Findex.ipynb" in printed
    assert "/v2/gl/group%2Fsub%2Fcopy/HEAD?urlpath=lab%2Ftree" in links("https://gitlab.com/group/sub/copy/", "HEAD")
    with pytest.raises(InputError, match="public address"):
        links("https://github.com/someone/copy/tree/main", "HEAD")
