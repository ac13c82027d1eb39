"""All that Voila may read while it builds a page: one notebook, and the pictures that its prose shows."""

import base64
import mimetypes
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import nbformat
from nbconvert.filters.markdown_mistune import InvalidNotebook
from voila.exporter import VoilaMarkdownRenderer


@dataclass(frozen=True)
class ChapterFiles:
    """Stands in for Jupyter's contents manager."""

    notebook: nbformat.NotebookNode
    folder: Path

    def file_exists(self, path: str) -> bool:
        picture = Path(unquote(path))
        outside_or_hidden = picture.anchor or any(part.startswith(".") for part in picture.parts)
        kind = mimetypes.guess_type(picture.name)[0] or ""
        return kind.startswith("image/") and not outside_or_hidden and (self.folder / picture).is_file()

    def get(self, path: str, format: str = "json") -> dict[str, Any]:
        if format == "base64":
            return {"content": base64.b64encode((self.folder / unquote(path)).read_bytes()).decode()}
        return {"type": "notebook", "path": path, "content": self.notebook}


class Prose(VoilaMarkdownRenderer):  # type: ignore[misc]
    def image(self, text: str, url: str, title: str | None = None) -> str:
        """A picture that cannot be read leaves its description. Voila would never finish the page."""
        try:
            return str(super().image(text, url, title))
        except (InvalidNotebook, OSError, ValueError):
            return text
