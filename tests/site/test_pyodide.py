"""The engine's own tests, under the Pyodide and the wheels that the site ships."""

import shutil
import subprocess
from pathlib import Path

import pytest

from workbook.hosting.site import downloads
from workbook.hosting.site.archives import gather

TESTS = Path(__file__).parents[1]
TOOLS = {
    "hypothesis": "6.179.0",
    "icepool": "2.1.3",
    "iniconfig": "2.3.1",
    "packaging": "26.4",
    "pluggy": "1.7.0",
    "pygments": "2.21.1",
    "pytest": "9.2.0",
    "sortedcontainers": "2.4.0",
}
# The engine, all that uses numpy, and the rules' quick tests. The rest are slow there, or need pandas.
FILES = """
    engine packed slices every_host analysis against_icepool own_dice cases input
    legacy_basics legacy_contaminants legacy_drains legacy_injuries incarna_character
"""
OPTIONS = ["-q", "--noconftest", "-p", "tests.seeded", "-p", "no:faulthandler", "--capture=sys", "--tb=short"]
PATIENCE = 900  # seconds: a guard against a hang, not a speed target


def lay_out(folder):
    gather(folder)
    for name in TOOLS:
        shutil.copytree(downloads.wheel(name, TOOLS), folder, dirs_exist_ok=True)
    shutil.copytree(TESTS, folder / "tests", ignore=shutil.ignore_patterns("__pycache__"))
    return folder


@pytest.fixture(scope="module")
def folder(npm, tmp_path_factory):
    return lay_out(tmp_path_factory.mktemp("pyodide"))


def pytest_in_pyodide(folder, *arguments):
    command = [downloads.program("node"), TESTS / "site/pytest.mjs", downloads.pyodide(), folder, *OPTIONS, *arguments]
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=PATIENCE)


def test_the_engine_passes_its_tests_under_pyodide(folder):
    run = pytest_in_pyodide(folder, *(f"tests/core/test_{name}.py" for name in FILES.split()))
    assert run.returncode == 0, run.stdout[-20_000:]


def test_a_failure_there_is_a_failure_here(folder):
    (folder / "test_width.py").write_text("import numpy\ndef test_width(): assert numpy.array([1]).itemsize == 8")
    run = pytest_in_pyodide(folder, "test_width.py")
    assert (run.returncode, "assert 4 == 8" in run.stdout) == (1, True), run.stdout
