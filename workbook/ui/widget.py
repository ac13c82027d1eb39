"""The one ipywidget that every page lives in. `scripts/page.js` is its other half."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from ipykernel.connect import get_connection_file

from hazards_core.schema.documents import LARGEST

from .drawing import DrawnPage
from .render import HERE, chapter_styles, stylesheet
from .session import Session

SCRIPTS = ("morph.js", "readout.js", "memory.js", "taps.js", "sharing.js", "page.js")


def whereabouts() -> dict[str, Any]:
    """What `sharing.js` needs to know of this kernel's server. No token is among it."""
    env = os.environ
    found: dict[str, Any] = {"binder": "BINDER_REPO_URL" in env}
    if "JUPYTERHUB_USER" in env:
        found["hub"] = f"{env.get('JUPYTERHUB_HOST', '')}{env.get('JUPYTERHUB_BASE_URL', '/')}hub/"
        found["prefix"] = env.get("JUPYTERHUB_SERVICE_PREFIX")
    with suppress(RuntimeError, OSError):  # outside a kernel
        found["connection"] = Path(get_connection_file()).name  # it holds the kernel's id
    return found


def script() -> str:
    parts = [(HERE / "scripts" / name).read_text(encoding="utf-8") for name in SCRIPTS]
    return "\n".join([f"const KERNEL = {json.dumps(whereabouts())};", *parts])


class PageWidget(anywidget.AnyWidget):
    _esm = script()
    # Our Voila template has the shared styles already; JupyterLab gets them from here.
    _css = chapter_styles() if "VOILA_KERNEL_ID" in os.environ else stylesheet()
    slug = traitlets.Unicode().tag(sync=True)
    largest = traitlets.Int(LARGEST).tag(sync=True)

    def __init__(self, page: DrawnPage[Any]) -> None:
        super().__init__(slug=page.slug)
        self.session = Session(page)
        self.on_msg(self._receive)

    def _receive(self, widget: Any, batch: dict[str, Any], buffers: Any) -> None:
        self.send(self.session.answer(batch["messages"]))
