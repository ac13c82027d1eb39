"""Packages with a game in them, installed in a folder outside the checkout."""

import os
import subprocess
import sys

from .serving import ROOT

DELVE = ROOT / "tests" / "delve"


def install(site, name, target, **files):
    """As pip leaves one. Each of `files` is the text of a module."""
    (site / name).mkdir(parents=True, exist_ok=True)
    for module, text in files.items():
        (site / name / f"{module}.py").write_text(text)
    (record := site / f"{name}-1.0.dist-info").mkdir()
    (record / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
    (record / "entry_points.txt").write_text(f"[hazards.games]\n{name} = {target}\n")
    return site / name


def install_delve(site, name="long_delve", game="delve", more="", **files):
    source = (DELVE / "__init__.py").read_text().replace('"delve"', f'"{game}"')
    return install(site, name, f"{name}:Delve", __init__=source + more, **files)


def environment(site):
    return {"PYTHONPATH": os.pathsep.join([str(site), str(ROOT)])}


def run(site, *command):
    return subprocess.run(command, cwd=site, env=os.environ | environment(site), capture_output=True, text=True)


def python(site, code):
    done = run(site, sys.executable, "-c", code)
    assert done.returncode == 0, done.stderr
    return done
