"""The Python that the browser runs, as three archives: the standard library, the workbook, and numpy."""

import gzip
import lzma
import shutil
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile, ZipInfo

import hazards_core

from ..paths import PACKAGE
from . import downloads

HERE = Path(__file__).parent
IN_THE_BROWSER = ("__init__.py", "addresses.py", "bridge.py", "precompile.py")  # of this folder
# What a wheel has for compilers, type checkers and its own tests.
NOT_RUN = ("*.dist-info", "bin", "share", "tests", "include", "f2py", "*.pyi", "*.pyd", "*.pxd", "*.a", "*.c")


def gather(site: Path) -> None:
    """Copy all that the site imports, but the standard library, into a folder."""
    for name in downloads.WHEELS:
        shutil.copytree(downloads.wheel(name), site, ignore=shutil.ignore_patterns(*NOT_RUN), dirs_exist_ok=True)
    left_out = shutil.ignore_patterns("__pycache__", ".*", "*.js", "hosting", "notebooks")
    for package in (Path(hazards_core.__file__).parent, PACKAGE):
        shutil.copytree(package, site / package.name, ignore=left_out)
    hosting = [HERE.parent / "__init__.py", *HERE.parent.glob("voila/**/*.html")]  # a report has the credits
    hosting += HERE.parent.glob("voila/**/fonts.css")  # and an edition has the fonts
    hosting += HERE.parent.glob("voila/**/*.woff2")
    for path in [*hosting, *(HERE / name for name in IN_THE_BROWSER)]:
        copy = site / path.relative_to(PACKAGE.parent)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
    shutil.copyfile(HERE / "plain_widget.py", site / PACKAGE.name / "ui" / "widget.py")


def _zipped(root: Path, paths: Iterable[Path]) -> bytes:
    """It has no dates, so the same files make the same archive, which a reader need not fetch again."""
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for path in sorted(paths):
            if path.is_file():
                archive.writestr(ZipInfo(path.relative_to(root).as_posix()), path.read_bytes())
    return packed.getvalue()


def archives() -> dict[str, bytes]:
    runtime, node = downloads.pyodide(), downloads.program("node")
    with TemporaryDirectory() as scratch:
        site, library = Path(scratch, "site"), Path(scratch, "library")
        library.mkdir()
        gather(site)
        downloads.run("compile the workbook with Pyodide", node, HERE / "precompile.mjs", runtime, site, library)
        numpy = set(site.glob("numpy/**/*"))
        # Each is compressed whole, which is smaller. Only gzip can be undone before Python has started.
        return {
            "library": gzip.compress(_zipped(library, library.rglob("*")), mtime=0),
            "workbook": lzma.compress(_zipped(site, set(site.rglob("*")) - numpy)),
            "numpy": lzma.compress(_zipped(site, numpy), preset=1),
        }
