"""The menu of chapters, as a notebook shows it."""

from ..chapters import CHAPTERS
from .render import render


class Navigation:
    def __init__(self, slug: str) -> None:
        self.slug = slug

    def _repr_html_(self) -> str:
        return str(render("navigation.html", here=CHAPTERS[self.slug]))

    def __repr__(self) -> str:
        return f"Navigation({self.slug!r})"
