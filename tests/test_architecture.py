"""The shape of the code, and of the rule data."""

import ast
from importlib.util import resolve_name
from pathlib import Path

import pytest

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
