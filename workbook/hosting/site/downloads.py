"""What the site ships that is not ours: Pyodide from npm, and wheels from pip. Each is fetched once."""

import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from hazards_core.errors import InputError

PYODIDE = "314.0.8"
PYTHON, PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"  # those of that Pyodide
WHEELS = {
    "jinja2": "3.1.6",
    "markupsafe": "3.0.4",
    "msgspec": "0.23.0",
    "numpy": "2.6.0",
    "segno": "1.6.6",
    "tomli": "2.5.0",
    "tomli-w": "1.2.0",
}
# MarkupSafe has no wheel for the browser. Any other will do, since it works without its C module.
OTHER_PLATFORMS = {"markupsafe": "win_amd64"}


def program(name: str) -> str:
    found = shutil.which(name)
    if not found:
        raise InputError(f"Building the site needs {name}, which is not on PATH. Install Node.js, with npm.")
    return found


def run(purpose: str, *command: str | Path) -> None:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise InputError(f"Could not {purpose}.\n{done.stderr.strip()[-2000:]}")


def _cached(name: str, fetch: Callable[[Path], None]) -> Path:
    """A folder appears whole or not at all, even if a build is stopped, or two run at once."""
    folder = user_cache_path("hazards-workbook", ensure_exists=True) / name
    if not folder.is_dir():
        with TemporaryDirectory(dir=folder.parent) as scratch:
            fetched = Path(scratch, name)
            fetched.mkdir()
            fetch(fetched)
            try:
                fetched.rename(folder)
            except OSError:
                if not folder.is_dir():
                    raise
    return folder


def pyodide() -> Path:
    npm, wanted = program("npm"), f"pyodide@{PYODIDE}"
    options = ["--ignore-scripts", "--no-audit", "--no-fund", "--no-package-lock"]

    def fetch(folder: Path) -> None:
        run(f"get {wanted} with npm", npm, "install", "--prefix", folder, *options, wanted)

    return _cached(f"pyodide-{PYODIDE}", fetch) / "node_modules" / "pyodide"


def wheel(name: str, pins: dict[str, str] = WHEELS) -> Path:
    """The folder into which it has been unpacked."""
    wanted, platform = f"{name}=={pins[name]}", OTHER_PLATFORMS.get(name, PLATFORM)
    options = ["--no-deps", "--no-compile", "--only-binary=:all:", "--python-version", PYTHON, "--platform", platform]
    options.append("--ignore-requires-python")  # pip would test that against the Python that it runs on

    def fetch(folder: Path) -> None:
        run(f"get {wanted} with pip", sys.executable, "-m", "pip", "install", "--target", folder, *options, wanted)

    return _cached(f"{name}-{pins[name]}-{PYTHON}-{platform}", fetch)
