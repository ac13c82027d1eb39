"""Reading a notebook file: the cells that a reader sees, and its title."""

import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import mistune
import nbformat
from markupsafe import Markup
from nbformat.v4 import new_code_cell, new_markdown_cell

UNPUBLISHED = "skip-execution"  # a cell's tag; the Voila template knows it too


class Notebook(NamedTuple):
    cells: tuple[nbformat.NotebookNode, ...] = ()
    heading: str = ""
    fault: str = ""  # why the file cannot be read

    def sources(self) -> list[str]:
        return [cell.source.strip() for cell in self.cells]


def read(path: Path) -> Notebook:
    try:
        status = path.stat()
        return _read(path, status.st_mtime_ns, status.st_size)
    except OSError as error:
        return Notebook(fault=str(error))


@lru_cache(maxsize=512)
def _read(path: Path, *version: int) -> Notebook:
    """Every page's menu needs every title, so a file is parsed once for each `version` of it."""
    saved = path.read_bytes()
    try:
        whole = nbformat.convert(nbformat.reader.reads(saved.decode("utf-8-sig")), 4)
        cells = tuple(_fresh(cell) for cell in whole.cells if _is_published(cell))
    except Exception as error:  # nbformat has no one error for JSON of the wrong shape
        return Notebook(fault=f"{type(error).__name__}: {error}")
    headings = (_heading(cell.source) for cell in cells if cell.cell_type == "markdown")
    return Notebook(cells, next(filter(None, headings), ""))


def _is_published(cell: nbformat.NotebookNode) -> bool:
    tags = cell.metadata.get("tags", ())
    return cell.cell_type in ("code", "markdown") and bool(cell.source.strip()) and UNPUBLISHED not in tags


def _fresh(cell: nbformat.NotebookNode) -> nbformat.NotebookNode:
    """A cell with no saved output, and sure to be valid: Voila never finishes a page that has an invalid one."""
    fresh: nbformat.NotebookNode
    if cell.cell_type == "code":
        fresh = new_code_cell(cell.source, metadata={"tags": cell.metadata.get("tags", [])})
    else:
        fresh = new_markdown_cell(cell.source, attachments=cell.get("attachments", {}))
    return fresh


def _heading(markdown: str) -> str:
    found = re.search(r"<h([1-6])\b[^>]*>(.*?)</h\1>", str(mistune.html(markdown)), re.S)
    return Markup(found[2]).striptags() if found else ""
