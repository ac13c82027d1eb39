"""What a folder publishes: its own notebooks, and the shipped chapters that it lacks."""

import os
from functools import partial
from pathlib import Path

import nbformat
from markupsafe import Markup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from hazards_core.errors import InputError

from ..chapters import CHAPTERS, HOMEBREW, IN_A_GAMES_MENU, SERVE_ANY_GAME, Chapter, sections
from ..games import ui_of
from ..ui.render import made_with, render
from .folder_games import Offered, offered
from .notebook import Notebook, read
from .paths import FOR_LAB, GAME_STARTER, NOTEBOOKS, STARTER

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
    if path == NOTEBOOKS / GAME_STARTER:
        return False
    return path.name != STARTER or read(path).sources() != read(NOTEBOOKS / STARTER).sources()


def _shipped(slug: str) -> Path:
    """A packaged game keeps its chapters' notebooks in its own folder."""
    game = CHAPTERS[slug].game
    return ((ui_of(game).folder if game else None) or NOTEBOOKS) / f"{slug}.ipynb"


def _chapter(slug: str, notebook: Notebook, game: Offered | None) -> Chapter:
    if slug not in CHAPTERS:
        chapter = Chapter(slug, "", notebook.heading or slug, HOMEBREW, "")
        return chapter.of_game(game.name, game.title) if game else chapter
    if notebook.heading in ("", read(_shipped(slug)).heading):
        return CHAPTERS[slug]
    return CHAPTERS[slug]._replace(title=notebook.heading)


class Contents:
    """A folder's chapters and games as they are at this moment."""

    def __init__(self, folder: Path) -> None:
        own = {path.stem: path for path in sorted(folder.glob("*.ipynb")) if _is_published(path)}
        self.games = offered({slug: path for slug, path in own.items() if slug not in CHAPTERS})
        homes = {game.slug: game for game in reversed(self.games.values())}
        self.notebooks = {
            slug: read(path) for slug, path in ({slug: _shipped(slug) for slug in CHAPTERS} | own).items()
        }
        self.chapters = {slug: _chapter(slug, notebook, homes.get(slug)) for slug, notebook in self.notebooks.items()}

    def in_section(self, section: str) -> list[Chapter]:
        games = (game for game in self.games.values() if game.title == section)
        return [
            *(chapter for chapter in self.chapters.values() if chapter.section == section),
            *(self.chapters[slug].of_game(game.name, game.title) for game in games for slug in IN_A_GAMES_MENU),
        ]

    def chapter(self, slug: str, game: str = "") -> Chapter:
        """One that serves any game is headed with the `game` that its address names, if that is not ours."""
        if slug in SERVE_ANY_GAME and game in self.games:
            return self.chapters[slug].of_game(game, self.games[game].title)
        return self.chapters[slug]

    def navigation(self, slug: str, game: str = "") -> Markup:
        titles = (game.title for game in self.games.values())
        listed = partial(filter, self.in_section, (*sections(titles), HOMEBREW))
        return render("navigation.html", here=self.chapter(slug, game), sections=listed, in_section=self.in_section)

    def for_voila(self, slug: str, game: str = "") -> nbformat.NotebookNode:
        """A chapter's cells, with the metadata from which our template builds the rest of its page."""
        notebook, chapter, home = self.notebooks[slug], self.chapter(slug, game), CHAPTERS["index"]
        defining = dict.fromkeys(each.cell for each in self.games.values() if each.slug not in ("", slug))
        cells = [*map(new_code_cell, defining), *notebook.cells]
        if not notebook.heading:
            cells.insert(0, new_markdown_cell(str(Markup("<h1>{}</h1>").format(chapter.title))))
        whole = chapter.section if chapter.game and chapter.section != chapter.title else home.title
        metadata = {
            "kernelspec": KERNEL,
            "title": chapter.title if slug == home.slug else f"{chapter.title} · {whole}",
            "description": chapter.description,
            "navigation": str(self.navigation(slug, game)),
        }
        if chapter.game in self.games:
            metadata["credits"] = str(made_with(self.games[chapter.game].credits))
        if slug == home.slug and (homebrew := self.in_section(HOMEBREW)):
            metadata["appendix"] = str(render("hosting/homebrew.html", section=HOMEBREW, homebrew=homebrew))
        page: nbformat.NotebookNode = new_notebook(cells=nbformat.from_dict(cells), metadata=metadata)
        return page
