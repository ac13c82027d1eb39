"""What a folder publishes: its own notebooks, and the shipped chapters that it lacks."""

import os
from functools import partial
from pathlib import Path

import nbformat
from markupsafe import Markup
from nbformat.v4 import new_markdown_cell, new_notebook

from hazards_core.errors import InputError

from ..chapters import CHAPTERS, HOMEBREW, Chapter, sections
from ..ui.render import render
from .notebook import Notebook, read
from .paths import FOR_LAB, NOTEBOOKS, STARTER

KERNEL = {"name": "python3", "display_name": "Python", "language": "python"}


def check(folder: Path) -> None:
    try:
        os.scandir(folder).close()
    except FileNotFoundError:
        raise InputError(f"There is no folder {folder}. `hazards lab {folder}` makes one.") from None
    except NotADirectoryError:
        raise InputError(f"{folder} is a file. Give the folder that holds your notebooks.") from None
    except OSError as error:
        raise InputError(f"Cannot read {folder}: {error.strerror}.") from None


def _is_published(path: Path) -> bool:
    undecodable = path.name != path.name.encode(errors="replace").decode()  # no link could name it
    if undecodable or path.name.startswith(".") or path.name in FOR_LAB or not path.is_file():
        return False
    return path.name != STARTER or read(path).sources() != read(NOTEBOOKS / STARTER).sources()


def _chapter(slug: str, notebook: Notebook) -> Chapter:
    if slug not in CHAPTERS:
        return Chapter(slug, "", notebook.heading or slug, HOMEBREW, "")
    if notebook.heading in ("", read(NOTEBOOKS / f"{slug}.ipynb").heading):
        return CHAPTERS[slug]
    return CHAPTERS[slug]._replace(title=notebook.heading)


class Contents:
    """A folder's chapters as they are at this moment."""

    def __init__(self, folder: Path) -> None:
        paths = {slug: NOTEBOOKS / f"{slug}.ipynb" for slug in CHAPTERS}
        paths |= {path.stem: path for path in sorted(folder.glob("*.ipynb")) if _is_published(path)}
        self.notebooks = {slug: read(path) for slug, path in paths.items()}
        self.chapters = {slug: _chapter(slug, notebook) for slug, notebook in self.notebooks.items()}

    def in_section(self, section: str) -> list[Chapter]:
        return [chapter for chapter in self.chapters.values() if chapter.section == section]

    def navigation(self, slug: str) -> Markup:
        listed = partial(filter, self.in_section, (*sections(), HOMEBREW))
        return render("navigation.html", here=self.chapters[slug], sections=listed, in_section=self.in_section)

    def for_voila(self, slug: str) -> nbformat.NotebookNode:
        """A chapter's cells, with the metadata from which our template builds the rest of its page."""
        notebook, title, home = self.notebooks[slug], self.chapters[slug].title, CHAPTERS["index"]
        cells = list(notebook.cells)
        if not notebook.heading:
            cells.insert(0, new_markdown_cell(str(Markup("<h1>{}</h1>").format(title))))
        metadata = {
            "kernelspec": KERNEL,
            "title": title if slug == home.slug else f"{title} · {home.title}",
            "description": self.chapters[slug].description,
            "navigation": str(self.navigation(slug)),
        }
        if slug == home.slug and (homebrew := self.in_section(HOMEBREW)):
            metadata["appendix"] = str(render("hosting/homebrew.html", section=HOMEBREW, homebrew=homebrew))
        page: nbformat.NotebookNode = new_notebook(cells=nbformat.from_dict(cells), metadata=metadata)
        return page
