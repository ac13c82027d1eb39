"""One module for each chapter, beside its template and any styles of its own."""

from pkgutil import resolve_name
from typing import Any, cast

from ..chapters import CHAPTERS
from ..timeline.shelf_backup import join_shelves
from ..ui.backup import JOINS
from ..ui.page import Page

JOINS.update(shelf=join_shelves)


def page_class(slug: str) -> type[Page[Any]]:
    """The plain page behind a chapter's widget. It imports only that chapter."""
    page = CHAPTERS[slug].page
    return cast(type[Page[Any]], resolve_name(page if "." in page else f"{__name__}.{page}").model)
