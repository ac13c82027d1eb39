"""`hazards serve FOLDER`: what it publishes, and what it keeps to itself."""

import json
import re
import shutil
from itertools import takewhile
from time import monotonic
from urllib.request import ProxyHandler, build_opener

import nbformat
import pytest

from workbook import cli
from workbook.chapters import CHAPTERS
from workbook.hosting import lab
from workbook.hosting.folder import Contents
from workbook.hosting.paths import NOTEBOOKS, PACKAGE

from ..serving import BIN, PATIENCE, ROOT, eventually, fetch, free_port, running, serving
from .authoring import code, prose, teaching_cells, write


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebooks")
    for name in ("starter.ipynb", "designer.ipynb", "working-back.ipynb"):
        shutil.copy(NOTEBOOKS / name, folder)
    (folder / ".ipynb_checkpoints").mkdir()
    write(folder / ".ipynb_checkpoints/draft-checkpoint.ipynb", prose("# Private"))
    write(folder / ".hidden.ipynb", prose("# Private"))
    (folder / "notes.txt").write_text("Private")
    (folder / "broken.ipynb").write_text('{"cells": ["Private')
    return folder


@pytest.fixture(scope="module")
def site(folder):
    with serving(folder) as started:
        yield started


def homebrew(folder):
    return [chapter.title for chapter in Contents(folder).in_section("Homebrew")]


@pytest.mark.parametrize(
    ("markdown", "title"),
    [
        ("Some words\n\n## *Thin* `air` & ice\n\n# Later", "Thin air & ice"),
        ("```\n# a comment\n```\n\nThin air\n===", "Thin air"),
        ("No heading", "my file"),
    ],
)
def test_a_title_is_the_first_heading_or_the_files_name(markdown, title, tmp_path):
    write(tmp_path / "my file.ipynb", code("# a comment"), *teaching_cells(tmp_path), prose(markdown))
    assert homebrew(tmp_path) == [title]


@pytest.mark.parametrize("saved", [b"", b"[]", b"{}", b"\xff", b'{"nbformat": 4, "metadata": {}, "cells": [3]}'])
def test_a_damaged_notebook_is_listed_by_its_name(saved, tmp_path):
    (tmp_path / "odd.ipynb").write_bytes(saved)
    assert homebrew(tmp_path) == ["odd"]
    assert Contents(tmp_path).notebooks["odd"].fault


def test_a_lab_folder_adds_nothing_until_its_starter_is_changed(tmp_path):
    lab.copy_notebooks(tmp_path)
    (tmp_path / "your-game.ipynb").unlink()  # which is published even unchanged
    starter = nbformat.read(tmp_path / "starter.ipynb", 4)
    write(tmp_path / "starter.ipynb", *starter.cells, code(""))  # running the last cell adds an empty one
    assert Contents(tmp_path).chapters == CHAPTERS
    write(tmp_path / "starter.ipynb", *starter.cells, code("1 + 1"))
    assert homebrew(tmp_path) == ["Marsh fever"]


def test_a_notebook_added_or_retitled_is_in_every_menu_as_text(site, folder):
    path = write(folder / "höhe #1?.ipynb", prose("# Up"))
    assert "<title>Up · Hazards Workbook</title>" in fetch(site.page("h%C3%B6he%20%231%3F"))[1]
    write(path, prose("# `<i>Up</i>` & away"))
    home = fetch(site.page("index"))[1]
    assert '<a href="h%C3%B6he%20%231%3F.ipynb">&lt;i&gt;Up&lt;/i&gt; &amp; away</a>' in home
    assert "<i>Up" not in home
    linked = set(re.findall(r'href="([\w-]+)\.ipynb"', home))
    assert set(CHAPTERS) <= linked <= set(Contents(folder).chapters)


def test_a_released_copy_of_a_chapter_is_served_with_one_menu_and_no_stock_styles(site, folder):
    first, second = json.loads((ROOT / "tests/stored/0.1.0/notebooks.json").read_text(encoding="utf-8"))["fire"]
    write(folder / "fire.ipynb", code(first), prose("# Our fire"), code(second))
    page = fetch(site.page("fire"))[1]
    assert (page.count("<nav"), page.count('class="hz-slot"'), "/stock." in page) == (1, 1, False)
    assert 'aria-current="page">Our fire</a>' in page
    assert 'href="broken.ipynb"' in page


@pytest.mark.parametrize(
    "path",
    [
        "render/starter.ipynb",
        "render/designer.ipynb",
        "render/.hidden.ipynb",
        "render/.ipynb_checkpoints/draft-checkpoint.ipynb",
        "render/.ipynb_checkpoints%2Fdraft-checkpoint.ipynb",
        "render/notes.txt",
        "files/notes.txt",
        "files/broken.ipynb",
    ],
)
def test_nothing_else_is_served(path, site):
    assert fetch(f"{site.url}/voila/{path}")[0] == 404


def test_a_broken_notebook_gets_a_plain_page_with_the_menu(site):
    status, page = fetch(site.page("broken"))
    assert (status, "cannot be opened" in page, "<nav" in page, "Private" in page) == (500, True, True, False)
    assert "Cannot read broken.ipynb" in site.output()


def test_only_the_author_sees_a_traceback(site, folder):
    write(folder / "faulty.ipynb", code("import warnings; warnings.warn('Private warning')"), code("{}['Private key']"))
    page = fetch(site.page("faulty"))[1]
    assert ("could not be built" in page, "Private" in page, "</html>" in page) == (True, False, True)
    assert eventually(lambda: "KeyError: 'Private key'" in site.output())
    assert "Private warning" in site.output()


def test_a_chapter_has_its_folders_modules_and_pictures_but_sends_no_other_file(site, folder):
    (folder / "helper.py").write_text("WORDS = '<from a module>'")
    (folder / "a map.svg").write_text("<svg/>")
    pictures = "![map](a%20map.svg) ![notes](notes.txt) ![lost](attachment:lost.png)"
    write(folder / "rich.ipynb", prose(pictures), code("import helper; print(helper.WORDS)"))
    page = fetch(site.page("rich"))[1]
    assert re.findall(r'src="data:([^;]*)', page) == ["image/svg+xml"]
    assert "&lt;from a module&gt;" in page


def test_a_page_of_many_interacts_finishes(site, folder):
    """With Jupyter's own client, about one such cell in 25 never ends."""
    cell = "from ipywidgets import interact\ninteract(lambda n: display(n, n), n=3);"
    write(folder / "busy.ipynb", *(code(cell) for _ in range(60)))
    with build_opener(ProxyHandler({})).open(site.page("busy"), timeout=PATIENCE) as page:
        deadline = monotonic() + PATIENCE  # heartbeats would keep a stuck page open for ever
        assert b"</html>" in b"".join(takewhile(lambda _: monotonic() < deadline, page))


def test_teaching_cells_are_neither_shown_nor_run(site, folder, tmp_path):
    cells = [*teaching_cells(tmp_path / "ran"), prose("# Shown"), code("6 * 7"), *teaching_cells(tmp_path / "ran")]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    write(folder / "taught.ipynb", *cells, voila={"template": "hazards"}, kernelspec=kernel)
    port = free_port()
    command = [BIN / "jupyter-server", "--allow-root", "-y", "--ip=127.0.0.1", f"--port={port}"]
    env = {"JUPYTER_TOKEN": "for-this-test", "JUPYTER_PATH": f"{PACKAGE / 'hosting'}:{PACKAGE / 'ui'}"}
    with running(command, port, folder, env) as plain:
        pages = [fetch(server.page("taught.ipynb?token=for-this-test"))[1] for server in (site, plain)]
    assert [("<pre>42</pre>" in page, "Teaching" in page) for page in pages] == [(True, False)] * 2
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(("name", "words"), [("absent", "There is no folder"), ("notes.txt", "is a file")])
def test_what_is_not_a_folder_is_a_clear_error(name, words, folder, capsys):
    assert cli.main(["serve", str(folder / name)]) == 2
    assert words in capsys.readouterr().err


def test_the_lab_names_only_the_packages_that_are_missing(monkeypatch):
    assert lab.missing_packages_hint() == ""
    monkeypatch.setattr(lab, "find_spec", lambda name: name != "pandas")
    assert re.fullmatch(r"Some cells need pandas\. .* pip install '\.\[lab\]'", lab.missing_packages_hint())
