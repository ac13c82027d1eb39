"""One module for each chapter, beside its template and any styles of its own."""

from pkgutil import resolve_name
from typing import Any, cast

from hazards_core.immortal_legacy.quantities import DAY, HOUR, duration
from hazards_core.schema.lengths import feet

from ..chapters import CHAPTERS
from ..immortal_legacy.shelf_backup import join_shelves
from ..immortal_legacy.views import hurts
from ..ui.backup import JOINS
from ..ui.forms import spelled_out
from ..ui.page import Page
from ..ui.render import TEMPLATES

TEMPLATES.filters.update(duration=duration, hurts=hurts, spelled_out=spelled_out)
TEMPLATES.filters.update(feet=feet)
TEMPLATES.globals.update(day=DAY, hour=HOUR)
JOINS.update(shelf=join_shelves)


def page_class(slug: str) -> type[Page[Any]]:
    """The plain page behind a chapter's widget. It imports only that chapter."""
    return cast(type[Page[Any]], resolve_name(f"{__name__}.{CHAPTERS[slug].page}").model)
