"""Rewrites what is generated: the notebooks' saved outputs, and the docs' tables. Run with `make refresh`."""

import nbformat
from nbclient import NotebookClient

from .doc_tables import PAGES
from .serving import ROOT

WIDGET = "application/vnd.jupyter.widget-view+json"


def rerun(path):
    """Keeps each page's plain-text summary, which nbval checks, and drops the widget, which needs a live kernel."""
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, record_timing=False, store_widget_state=False).execute()
    notebook.metadata.pop("language_info", None)
    for cell in notebook.cells:
        if "nbval-ignore-output" in cell.metadata.get("tags", ()):
            cell.outputs = []
        for output in cell.get("outputs", ()):
            output.get("data", {}).pop(WIDGET, None)
            output["metadata"] = {}
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for name, write in PAGES.items():
        (ROOT / "docs" / name).write_text(write(), encoding="utf-8")
    for path in sorted((ROOT / "notebooks").glob("*.ipynb")):
        rerun(path)
