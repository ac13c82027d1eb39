"""A game that is found through the entry point `hazards.games`."""

import json
import re
import sys

import pytest

from . import starter
from .packaging import install, install_delve, python, run
from .serving import BIN, ROOT

FLOOD = """format = 1
kind = "ordeal"
game = "delve"
until = "3 minutes"
character = {grit = 1}
events = [{do = "flood"}]
"""
WITH_A_UI = '\nDelve.ui = "long_delve.ui:DelveUI"\n'
UI = """
from pathlib import Path
from workbook.games import GameUI
from workbook.timeline.members import Members

class Cards(Members):
    template = "long_delve/cards.html"

class DelveUI(GameUI):
    folder, cards = Path(__file__).parent / "look", "long_delve.ui:Cards"
"""
PAGES = """
from tests.pages.reader import Reader
for slug in ("falling", "party", "table", "house-rules", "audit"):
    assert Reader(slug).text
from hazards_core.games import GAMES
print(*GAMES)
"""


def test_the_command_answers_its_file_and_without_it_says_which_game_is_needed(tmp_path):
    (tmp_path / "flood.toml").write_text(FLOOD)
    without = run(tmp_path, BIN / "hazards", "odds", "flood.toml")
    assert without.returncode == 2 and "This needs the game “delve”" in without.stderr
    assert "Install the game's package, or open the file in a notebook" in without.stderr
    install_delve(tmp_path)
    done = run(tmp_path, BIN / "hazards", "odds", "--json", "flood.toml")
    assert done.stderr == ""
    assert json.loads(done.stdout)["dead"] == pytest.approx((10 / 36) ** 3)  # Grit +1 fails 7 on 5 or less


@pytest.mark.parametrize("first", ["long_delve", "hazards_core", "workbook.pages.party"])
@pytest.mark.parametrize(
    "more",
    ["", "\nfrom hazards_core import register\nregister(Delve)", "\nimport workbook.pages.party"],
    ids=["plain", "registers itself", "imports a page"],
)
def test_it_is_found_whichever_is_imported_first(tmp_path, first, more):
    folder = install_delve(tmp_path, more=more)
    asks_early = "import hazards_core\nhazards_core.example_names()\n"  # which looks at every game
    (folder / "__init__.py").write_text(asks_early + (folder / "__init__.py").read_text())
    done = python(tmp_path, f"import {first}, hazards_core\nprint(hazards_core.loads({FLOOD!r}).book.title)")
    assert (done.stdout, done.stderr) == ("The Long Delve\n", "")


def test_a_question_about_our_games_loads_no_package(tmp_path):
    install_delve(tmp_path)
    code = (
        "import sys, hazards_core as core\ncore.ordeal(core.samples.FARMER, '1 round').then('fall', height=30).odds()"
    )
    assert python(tmp_path, f"{code}\nprint('long_delve' in sys.modules)").stdout == "False\n"


def test_its_templates_styles_and_data_are_found(tmp_path):
    look = install_delve(tmp_path, more=WITH_A_UI, ui=UI.replace("long_delve/cards", "look/cards")) / "look"
    look.mkdir()
    (look / "cards.html").write_text("{% macro track(card) %}<p>A lamp for {{ card.name }}</p>{% endmacro %}")
    (look / "lamp.css").write_text(".lamp { color: gold; }")
    (look / "emblems.toml").write_text("lamp = '<path/>'")
    code = """
from tests.pages.reader import Reader
from workbook.games import ui_of
from workbook.pages.party import PartyPage
assert "A lamp for Miner" in Reader("party").set("game", "delve").act("enlist", "miner").text
assert ".lamp {" in PartyPage()._css and "lamp" in ui_of("delve").data("emblems")
"""
    assert python(tmp_path, code).stderr == ""


BROKEN = {
    "ZeroDivisionError": lambda site: install(site, "bad", "bad:Game", __init__="1 / 0"),
    "SystemExit": lambda site: install(site, "bad", "bad:Game", __init__="raise SystemExit(1)"),
    "No module named 'gone'": lambda site: install(site, "bad", "gone:Game"),
    "must name a game's class": lambda site: install(site, "bad", "bad:Game", __init__="Game = 3"),
    "one of the workbook's own games": lambda site: install_delve(site, "bad", game="incarna"),
    'a game called "delve" already': lambda site: install_delve(site, "bad"),
    "its own use for the word “table”": lambda site: install_delve(site, "bad", game="table"),
    "No module named 'bad.ui'": lambda site: install_delve(site, "bad", game="other", more='\nDelve.ui = "bad.ui:UI"'),
}


@pytest.mark.parametrize("reason", BROKEN)
def test_a_broken_package_gets_one_message_and_stops_no_other_game(tmp_path, reason):
    install_delve(tmp_path, "a_delve")
    BROKEN[reason](tmp_path)
    done = python(tmp_path, PAGES)
    (message,) = done.stderr.splitlines()
    assert message.startswith("The game in the package bad (") and reason in message
    assert done.stdout.startswith("immortal-legacy incarna") and done.stdout.endswith(" delve\n")


def test_the_site_is_built_without_it_and_says_so(tmp_path):
    install_delve(tmp_path)
    code = """
from unittest.mock import patch
from workbook.cli import main
from workbook.hosting.site.chapters import opening
with patch("workbook.hosting.site.build.build_site", lambda folder: print("Delve" in str(opening("party"))) or {}):
    main(["site", "out"])
"""
    said, is_offered, *_ = python(tmp_path, code).stdout.splitlines()
    assert said.startswith("The Long Delve is left out") and is_offered == "False"


@pytest.mark.slow
def test_the_manuals_package_installs(tmp_path):
    manual = (ROOT / "docs/your-own-game.md").read_text()
    (source := tmp_path / "source").mkdir()
    (source / "pyproject.toml").write_text(re.search("```toml\n(.*?)```", manual, re.S)[1])
    (source / "salt_road.py").write_text("\n\n".join(starter.DEFINING).replace("@register\n", ""))
    command = re.search("^python (-m pip install .*)", manual, re.M)[1].split()
    done = run(source, sys.executable, *command, "--target", tmp_path / "site")
    assert done.returncode == 0, done.stderr
    assert "salt-road" in python(tmp_path / "site", "from hazards_core.games import GAMES; print(*GAMES)").stdout
