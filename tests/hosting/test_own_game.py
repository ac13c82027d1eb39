"""A game that a served folder defines, or that a package brings."""

import re
import shutil
from html import unescape

import pytest

from workbook.hosting import folder_games
from workbook.hosting.folder import Contents
from workbook.hosting.paths import GAME_STARTER, NOTEBOOKS

from ..packaging import environment, install, install_delve
from ..pages.test_own_reports import words_of_ours
from ..serving import BIN, fetch, free_port, running, serving
from .authoring import code, prose, write

STARTER = (NOTEBOOKS / GAME_STARTER).read_text(encoding="utf-8")
ENTRIES = ["The table", "The workshop", "Your party", "Ordeals", "GM's sheet", "House rules", "Variants"]


def menu(html):
    found = re.findall(r"<summary>(.*?)</summary><ul>(.*?)</ul>", html.partition("</nav>")[0], re.S)
    return {unescape(name): list(map(unescape, re.findall(r">([^<]+)</a>", links))) for name, links in found}


def copy(path, *changes):
    text = STARTER
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    path.write_text(text, encoding="utf-8")


def test_only_a_folders_copy_of_the_starter_is_published(tmp_path):
    assert "your-game" not in Contents(NOTEBOOKS).chapters and not Contents(NOTEBOOKS).games
    shutil.copy(NOTEBOOKS / GAME_STARTER, tmp_path)
    sections = menu(Contents(tmp_path).navigation("index"))
    assert sections["The Salt Road"] == ["The Salt Road", *ENTRIES]
    assert list(sections)[-3:] == ["The Salt Road", "Play", "Design"]


def test_the_starter_yields_to_its_duplicate_and_the_terminal_says_so_once(tmp_path, capsys):
    copy(tmp_path / GAME_STARTER)
    copy(tmp_path / "zinc.ipynb", ("The Salt Road", "The Zinc Road"))
    for _ in range(2):
        sections = menu(Contents(tmp_path).navigation("index"))
    assert "The Zinc Road" in sections and sections["Homebrew"] == ["The Salt Road"]
    (said,) = capsys.readouterr().err.splitlines()
    assert "your-game.ipynb is not published" in said and 'zinc.ipynb has the same name, "salt-road"' in said


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (("WATER = Steps", "1 / 0; WATER = Steps"), "code cell 2, line 1: ZeroDivisionError"),
        (("WATER = Steps", "import os; os._exit(1); WATER = Steps"), "Python stopped"),
        (("salt-road", "shelf"), "its own use for the word “shelf”"),
        (("The Salt Road", "Play"), "The menu has “Play” already"),
    ],
)
def test_a_game_that_fails_is_in_no_other_page_and_the_terminal_says_why(tmp_path, capsys, change, why):
    copy(tmp_path / "mine.ipynb", change)
    contents = Contents(tmp_path)
    assert contents.for_voila("table").cells == list(contents.notebooks["table"].cells)
    assert contents.chapters["mine"].section == "Homebrew"
    assert why in capsys.readouterr().err


def test_cells_that_never_end_are_given_up_on(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(folder_games, "PATIENCE", 1)
    write(tmp_path / "stuck.ipynb", code("while True: pass\nregister(1)"))
    assert not Contents(tmp_path).games and "took more than" in capsys.readouterr().err


def test_a_notebook_that_registers_only_an_event_is_a_chapter_like_any_other(tmp_path, capsys):
    event = "from hazards_core import register\nfrom hazards_core.immortal_legacy.event import Event\n"
    write(tmp_path / "rocks.ipynb", prose("# Rocks"), code(f"{event}@register\nclass Rock(Event):\n    do = 'rock'"))
    assert Contents(tmp_path).chapters["rocks"].section == "Homebrew" and not capsys.readouterr().err


def test_pages_have_its_name_and_run_only_its_defining_cells_and_follow_an_edit(tmp_path):
    noisy = ("WATER = Steps", "print('Noise' * 2); WATER = Steps")
    copy(
        tmp_path / GAME_STARTER,
        noisy,
        ("from hazards_core import scenario", "open('rest', 'w'); from hazards_core import scenario"),
    )
    with serving(tmp_path) as server:
        for slug in ("table", "workshop", "party", "ordeal", "sheet", "house-rules", "variants", "bench", "audit"):
            html = fetch(server.page(f"{slug}.ipynb?game=salt-road"))[1]
            assert "· The Salt Road</title>" in html and "hazard rules of The Salt Road," in html
            assert "NoiseNoise" not in html and "Carter" not in html.partition("<main")[0]
            assert not words_of_ours(re.sub(r"<nav.*?</nav>|<script.*?</script>", "", html, flags=re.S)), slug
        assert not (tmp_path / "rest").exists()
        assert "· Hazards Workbook</title>" in fetch(server.page("table.ipynb?game=%3Cb%3E"))[1]
        copy(tmp_path / GAME_STARTER, ("The Salt Road", "The Dry Sea"))
        assert "The table · The Dry Sea" in fetch(server.page("table.ipynb?game=salt-road"))[1]
        assert "not published" not in server.output()


FLOODS = """
from typing import Annotated
from hazards_core.schema.fields import Whole
from hazards_core.schema.records import Record
from workbook.ui.page import Page
from workbook.ui.widget import PageWidget

class Inputs(Record):
    depth: Annotated[int, Whole("Depth", 1, 9)] = 2

class Floods(Page):
    slug, shape = "floods", Inputs

class FloodsPage(PageWidget):
    model = Floods
"""
UI = """
from pathlib import Path
from workbook.games import GameUI

class DelveUI(GameUI):
    folder, credit = Path(__file__).parent, "The Long Delve is by Ann."
    chapters = (("floods", "long_delve.floods:FloodsPage", "Floods", "Will I get out?"),)
"""


def test_a_packaged_game_has_the_same_section_and_its_own_chapter(tmp_path, new_tab):
    folder = install_delve(tmp_path, more='\nDelve.ui = "long_delve.ui:DelveUI"', ui=UI, floods=FLOODS)
    (folder / "pages").mkdir()
    (folder / "pages" / "floods.html").write_text("<p>The water is {{ inputs.depth }} deep.</p>")
    write(folder / "floods.ipynb", prose("# Floods"), code("from long_delve.floods import FloodsPage\nFloodsPage()"))
    install(tmp_path, "bad", "bad:Game", __init__="1 / 0")
    port = free_port()
    command = [BIN / "hazards", "serve", "--no-browser", "--port", port]
    with running(command, port, env=environment(tmp_path)) as server:
        tab = new_tab().visit(server.page("floods"))
        assert "The water is 2 deep." in tab.text
        assert menu(tab.page.content())["The Long Delve"] == ["Floods", *ENTRIES]
        assert "Miner" in tab.go("The Long Delve", "Your party").text
        assert tab.page.inner_text("footer") == "The Long Delve is by Ann. Made with the Hazards Workbook."
        assert server.output().count("The game in the package bad") == 1
