"""The one ipywidget that every page lives in. `browser/page.js` is its other half."""

import os
from typing import Any

import anywidget
import traitlets

from hazards_core.files import LARGEST

from .page import Page
from .render import HERE, stylesheet
from .session import Session

SCRIPTS = ("morph.js", "readout.js", "memory.js", "taps.js", "sharing.js", "page.js")


class PageWidget(anywidget.AnyWidget):
    _esm = "\n".join((HERE / "browser" / name).read_text(encoding="utf-8") for name in SCRIPTS)
    # Our Voila template links the stylesheet itself; JupyterLab gets it from here.
    _css = "" if "VOILA_KERNEL_ID" in os.environ else stylesheet()
    slug = traitlets.Unicode().tag(sync=True)
    largest = traitlets.Int(LARGEST).tag(sync=True)

    def __init__(self, page: Page[Any]) -> None:
        super().__init__(slug=page.slug)
        self.session = Session(page)
        self.on_msg(self._hear)

    def _hear(self, widget: Any, batch: dict[str, Any], buffers: Any) -> None:
        self.send(self.session.answer(batch["messages"]))
