"""Downloading a variant's edition, which is written only when it is asked for."""

from functools import partial

from markupsafe import Markup

from hazards_core.analysis.variant import Variant
from hazards_core.engine.tasks import Task, Work
from hazards_core.errors import InputError
from hazards_core.games import timeline_games

from ..edition import Edition, writing
from ..timeline.shelf_index import ShelfIndex, shelf_key, stored_index
from ..ui.component import Component
from ..ui.downloads import file_stem
from ..ui.effects import Download, Effects
from ..ui.forms import Form
from ..ui.raw_inputs import GONE
from ..ui.render import macros

FORMATS = {"html": ("text/html", Edition.html), "md": ("text/markdown", Edition.markdown)}


def _writing(variant: Variant, shelf: ShelfIndex | None, marked: bool) -> Work[Edition]:
    return (yield from writing(variant, shelf.whole if shelf else None, marked))


class EditionPanel(Component):
    """For a page whose inputs have a `variant`, and the switches `marked` and `with_shelf`."""

    wanted = ""  # the format of the download that is on its way

    def task(self, variant: Variant, marked: bool, with_shelf: bool) -> Task[Edition] | None:
        """An edit made meanwhile starts it again, so the download is of what is on the screen."""
        if not self.wanted:
            return None
        try:
            game = timeline_games().get(variant.game)
            shelf = stored_index(self.stored, game) if game and with_shelf else None
            key = "edition", variant, shelf and shelf.key, marked
            return self.page.tasks.task(key, partial(_writing, variant, shelf, marked))
        except Exception:
            self.wanted = ""  # or the page could show nothing else
            raise

    def has_shelf(self) -> bool:
        """Even one that cannot be read, so that the reader can leave it out."""
        return bool(self.stored.get(shelf_key(self.page.context["variant"].game)))

    def html(self, form: Form) -> Markup:
        return macros("goals/edition.html").edition(self, form, self.page.context["edition"])

    def on_edition(self, ending: str) -> None:
        if ending not in FORMATS:
            raise InputError(GONE)
        self.page.require_answer("Nothing was saved.")
        self.wanted = ending

    def on_stop_edition(self) -> None:
        self.wanted = ""

    def after_answer(self) -> Effects:
        task = self.page.context["edition"]
        if self.wanted and task and not task.running and not self.page.error:
            ending, self.wanted = self.wanted, ""
            if task.result:
                kind, write = FORMATS[ending]
                stem = file_stem(self.page.context["variant"].name) or "Edition"
                yield Download(f"{stem}.{ending}", kind, write(task.result))
