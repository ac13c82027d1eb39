"""Each chapter as the site first shows it: the notebook's prose, around the page's opening answer."""

from typing import NamedTuple

import nbformat
from markupsafe import Markup
from nbconvert.filters.markdown_mistune import MarkdownWithMath

from hazards_core.errors import InputError

from ...chapters import CHAPTERS
from ...pages import page_class
from ...ui.session import Session
from ..chapter_files import ChapterFiles, Prose
from ..folder import Contents
from ..paths import NOTEBOOKS


class Chapter(NamedTuple):
    slug: str
    title: str
    description: str
    navigation: Markup
    cells: list[Markup | None]  # None is the calculator's place
    opening: dict[str, Markup]


def _drawn(slug: str) -> dict[str, Markup]:
    session = Session(page_class(slug)())
    reply = session.take([{"type": "hello", "stored": {}}])
    while reply["again"]:
        reply = session.take([{"type": "act", "action": "continue", "args": []}])
    return {name: Markup(html) for name, html in session.sent.items()}


def opening(slug: str) -> dict[str, Markup]:
    """Nothing for a page that opens at random: the reader would start on a problem that is then taken away."""
    parts = _drawn(slug)
    return parts if parts == _drawn(slug) else {}


def _cells(slug: str, notebook: nbformat.NotebookNode) -> list[Markup | None]:
    widget, files = CHAPTERS[slug].page.partition(":")[2], ChapterFiles(notebook, NOTEBOOKS)
    cells: list[Markup | None] = []
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            renderer = Prose(escape=False, attachments=cell.get("attachments", {}), contents_manager=files)
            cells.append(Markup(MarkdownWithMath(renderer=renderer).render(cell.source)))
        elif f"{widget}()" in cell.source:
            cells.append(None)
        elif f"{widget}.navigation()" not in cell.source:
            raise InputError(f"{slug}.ipynb publishes a cell that only a kernel can run:\n{cell.source}")
    return cells


def chapters() -> list[Chapter]:
    contents, found = Contents(NOTEBOOKS), []
    for slug in CHAPTERS:
        if fault := contents.notebooks[slug].fault:
            raise InputError(f"Cannot read {slug}.ipynb. {fault}")
        notebook = contents.for_voila(slug)
        title, description = notebook.metadata.title, notebook.metadata.get("description", "")
        found.append(
            Chapter(slug, title, description, contents.navigation(slug), _cells(slug, notebook), opening(slug))
        )
    return found
