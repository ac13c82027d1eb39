"""The manual's examples run, its tables are fresh, and nbval really checks the notebooks."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys

import nbformat
import pytest

from hazards_core import loads
from hazards_core.games import GAMES
from workbook import cli
from workbook.chapters import CHAPTERS
from workbook.ui import links

from .doc_tables import PAGES
from .serving import ROOT

DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))


def blocks(language):
    return [
        block
        for path in DOCS
        for block in re.findall(f"```{language}\n(.*?)```", path.read_text(encoding="utf-8"), re.S)
    ]


@pytest.mark.parametrize(
    "path", [path for path in DOCS if ">>>" in path.read_text(encoding="utf-8")], ids=lambda path: path.name
)
def test_python_examples(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(GAMES, "loaded", dict(GAMES))  # an example may register a game
    examples = doctest.DocTestParser().get_doctest(
        path.read_text(encoding="utf-8").replace("```", ""), {}, path.name, None, 0
    )
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(examples)
    assert (failed, tried > 0) == (0, True)


def test_scenario_examples_are_answered():
    scenarios = [loads(block) for block in blocks("toml") if block.startswith("format")]
    assert len(scenarios) >= 3
    assert all(scenario.odds().sentence() for scenario in scenarios)


def test_commands_are_ones_that_exist():
    lines = [shlex.split(line, comments=True) for block in blocks("sh") for line in block.splitlines()]
    makefile = (ROOT / "Makefile").read_text()
    assert all(f"\n{words[1]}:" in makefile for words in lines if words[:1] == ["make"])
    assert all(cli.parser().parse_args(words[1:]).run for words in lines if words[:1] == ["hazards"])


def test_links_between_pages_lead_somewhere():
    targets = [
        (path, target)
        for path in DOCS
        for target in re.findall(r"\]\((?!http)([^)#]+)", path.read_text(encoding="utf-8"))
    ]
    assert [target for path, target in targets if not (path.parent / target).exists()] == []
    assert {path.name for path in DOCS[1:]} <= {target.removeprefix("docs/") for _, target in targets}


def unpacked(text):
    """Builds of zlib pack the same link differently."""
    return re.sub(r"#(s=[\w-]+)", lambda found: str(links.decode(found[1])), text)


@pytest.mark.parametrize("name", PAGES)
def test_generated_pages_are_fresh(name):
    assert unpacked((ROOT / "docs" / name).read_text(encoding="utf-8")) == unpacked(PAGES[name]()), (
        "Run `make refresh`."
    )


def test_every_chapter_has_a_notebook_with_saved_values_for_nbval_to_check():
    assert {path.stem for path in NOTEBOOKS} == {*CHAPTERS, "designer", "starter", "working-back", "your-game"}
    for path in NOTEBOOKS:
        cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
        saved = "".join(output.data["text/plain"] for cell in cells for output in cell.outputs)
        assert re.search(r"\d", saved), path.name
        assert all(cell.execution_count for cell in cells), path.name


def test_a_changed_rule_number_makes_nbval_fail(tmp_path):
    shutil.copytree(ROOT / "hazards_core", tmp_path / "hazards_core")
    shutil.copy(ROOT / "notebooks/falling.ipynb", tmp_path)
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "falling.ipynb"]
    env = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(ROOT)])}
    assert subprocess.run(command, cwd=tmp_path, env=env, capture_output=True).returncode == 0
    data = tmp_path / "hazards_core/immortal_legacy/data/02-falling.toml"
    data.write_text(
        data.read_text(encoding="utf-8").replace("damage_per_step = { value = 5", "damage_per_step = { value = 6"),
        encoding="utf-8",
    )
    failed = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True).stdout
    assert len(re.findall("^FAILED falling.ipynb", failed, re.M)) > 1, "the calculator, and the teaching cells"
