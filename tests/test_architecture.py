"""The shape of the code, and of the rule data."""

import ast
import re
from importlib.util import resolve_name
from pathlib import Path

import pytest

from workbook.both_games import BOOKS
from workbook.chapters import CHAPTERS

ROOT = Path(__file__).parents[1]
GAMES = ("hazards_core.immortal_legacy", "hazards_core.incarna")
UI = ("workbook", "ipywidgets", "anywidget", "IPython", "jinja2", "voila", "traitlets", "markupsafe")
ABOVE_THE_GAMES = ("hazards_core.analysis", "hazards_core.files", *UI)
FORBIDDEN = {
    "hazards_core/engine": (*GAMES, *ABOVE_THE_GAMES),
    "hazards_core/immortal_legacy": (GAMES[1], *ABOVE_THE_GAMES),
    "hazards_core/incarna": (GAMES[0], *ABOVE_THE_GAMES),
    "hazards_core": UI,
}


def imports(path):
    package = ".".join(path.relative_to(ROOT).parent.parts)
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("folder", FORBIDDEN)
def test_imports_point_one_way(folder):
    found = [(path.name, name) for path in (ROOT / folder).rglob("*.py") for name in imports(path)]
    assert found
    assert [pair for pair in found if pair[1].startswith(FORBIDDEN[folder])] == []


@pytest.mark.parametrize("book", BOOKS.values(), ids=BOOKS)
def test_every_rule_has_its_label_page_and_test(book):
    tests = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "tests/core").glob("*.py"))
    labels = {"chapter", "wiki", "ruling"} if book.game == "immortal-legacy" else {"source", "site", "SRD", "ruling"}
    for each in (*book.rules.values(), *book.numbers.values()):
        assert each.label in labels
        assert each.page in CHAPTERS
    for rule in book.rules.values():
        assert f"def {rule.test}(" in tests
        assert "{" not in book.fill(rule.text)


@pytest.mark.parametrize(("book", "folder"), list(zip(BOOKS.values(), GAMES, strict=True)), ids=BOOKS)
def test_the_working_cites_only_rules_that_exist(book, folder):
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / folder.replace(".", "/")).glob("*.py"))
    families = "|".join({rule.split(".")[0] for rule in book.rules})
    cited = set(re.findall(rf'"((?:{families})\.[a-z_]+)"', source))
    assert len(cited) > 20
    assert cited <= {*book.rules, *book.constants}
