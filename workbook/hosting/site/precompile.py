"""Runs in Pyodide at build time, so that bytecode is made by the very Python that will read it."""

import sys
from importlib import import_module
from pathlib import Path
from py_compile import PycInvalidationMode
from py_compile import compile as compile_file
from zipfile import ZipFile

from jinja2 import ChoiceLoader

from ...chapters import CHAPTERS
from ...pages import page_class
from ...ui.render import TEMPLATES
from .bridge import COMPILED_TEMPLATES, SITE, start

OURS = ("hazards_core", "workbook")
LIBRARY = Path("/library")  # the standard library, unpacked
# Of that library: tools for programmers, servers, and other languages' encodings.
NEVER_NEEDED = """
    _pyrepl/* multiprocessing/**/* unittest/* wsgiref/* xmlrpc/* xml/dom/* xml/etree/* sqlite3/* zoneinfo/*
    email/mime/* http/cookie* http/server logging/config logging/handlers concurrent/interpreters/*
    encodings/cp[5-9]* encodings/cp[01]* encodings/iso* encodings/mac* _pydatetime _pyio argparse bdb configparser
    doctest ftplib imaplib mailbox modulefinder optparse pdb pickletools plistlib poplib profile pstats pydoc
    smtplib socketserver trace wave
"""


def replace_with_bytecode(source: Path) -> None:
    mode = PycInvalidationMode.UNCHECKED_HASH
    ours = any(source.is_relative_to(SITE / package) for package in OURS)
    # Other people's docstrings would only lengthen the download. Our own modules run exactly as they do under Voila.
    compile_file(str(source), f"{source}c", doraise=True, optimize=0 if ours else 2, invalidation_mode=mode)
    source.unlink()


def main() -> None:
    COMPILED_TEMPLATES.mkdir()
    start(fetch_numpy=lambda: None)  # numpy is here already
    for slug in CHAPTERS:
        page_class(slug)
    assert isinstance(TEMPLATES.loader, ChoiceLoader)
    for name in TEMPLATES.loader.loaders[0].list_templates():  # the workbook's own: a game's cannot be listed
        if name.endswith(".html") and not name.startswith("ui/templates/"):  # those go by their short names
            TEMPLATES.get_template(name)
    import_module("numpy.random")

    # Bytecode is larger than source, so of other people's modules only those that are imported get it.
    packed = next(Path(entry) for entry in sys.path if entry.endswith(".zip"))
    ZipFile(packed).extractall(LIBRARY)
    files = {Path(getattr(module, "__file__", None) or "") for module in list(sys.modules.values())}
    sources = {LIBRARY / file.relative_to(packed) if file.is_relative_to(packed) else file for file in files}
    sources |= {source for package in OURS for source in SITE.glob(f"{package}/**/*.py")}
    for source in sorted(sources):
        if source.suffix == ".py" and source.is_file():
            replace_with_bytecode(source)
    for pattern in NEVER_NEEDED.split():
        for source in LIBRARY.glob(f"{pattern}.py"):  # one that turns out to be imported is bytecode by now, and stays
            source.unlink()
