"""Outside a game's folders and its own chapters, nothing names it, or knows of its points or its ways to die."""

import re
from pathlib import Path

import pytest

from workbook.games import game_uis

ROOT = Path(__file__).parent.parent
NAMED = re.compile(
    r"immortal|legacy|incarna|fifth.?edition|(?<![a-z])(fate|srd)(?![a-z])|death.?(mark|save)|inspiration",
    re.IGNORECASE,
)
SOURCE = (".py", ".html", ".j2", ".css", ".js", ".mjs", ".toml")
# The files that may, and why.
EXCEPTIONS = {
    "hazards_core/__init__.py": "offers the names that the manual imports",
    "hazards_core/games.py": "is the list of our games",
    "workbook/chapters.py": "has the title of the chapter that compares two games",
    "workbook/cli.py": "has the product's title",
    "workbook/hosting/voila/templates/hazards/credits.html": "has the credits",
    "workbook/learning/adventure.py": "is where readers' notebooks import the adventure from",
    "workbook/migrations.py": "reads what two chapters of an older release stored",
    "workbook/pages/adventure.html": "tells a story of one game",
    "workbook/pages/adventure.py": "tells a story of one game",
    "workbook/pages/beside.html": "compares two games",
    "workbook/pages/beside.py": "compares two games",
    "workbook/pages/beside.toml": "compares two games",
    "workbook/pages/beside_scene.html": "compares two games",
    "workbook/pages/index.py": "opens the front page with a fall",
}


def is_a_games_own(path):
    return any(
        path.is_relative_to(ui.game.folder)
        or path.is_relative_to(ui.folder)
        or (path.parent.name == "pages" and path.stem.split("_")[0] in [slug for slug, *_ in ui.chapters])
        for ui in game_uis()
    )


def lines_naming_a_game(name):
    return [line.strip() for line in (ROOT / name).read_text(encoding="utf-8").splitlines() if NAMED.search(line)]


def test_no_shared_file_names_a_game():
    paths = [path for top in ("hazards_core", "workbook") for path in (ROOT / top).rglob("*") if path.suffix in SOURCE]
    shared = {path.relative_to(ROOT).as_posix() for path in paths if not is_a_games_own(path)}
    assert "workbook/ui/page.py" in shared
    assert {name: lines for name in sorted(shared - EXCEPTIONS.keys()) if (lines := lines_naming_a_game(name))} == {}


@pytest.mark.parametrize("name", EXCEPTIONS)
def test_each_exception_is_still_needed(name):
    assert lines_naming_a_game(name)
