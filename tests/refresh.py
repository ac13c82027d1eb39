"""Rewrites what is generated: the notebooks' saved outputs, and the docs' tables. Run with `make refresh`.

Given the paths of notebooks, it does only those.
"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from traitlets.config import Config

from workbook.hosting.client import CLIENT

from .doc_tables import PAGES
from .serving import ROOT

WIDGET = "application/vnd.jupyter.widget-view+json"


def rerun(path):
    """Keeps each page's plain-text summary, which nbval checks, and drops the widget, which needs a live kernel."""
    notebook = nbformat.read(path, as_version=4)
    config = Config({"KernelManager": {"client_class": CLIENT}})
    # The teaching cells, which Voila skips by their tag, run too.
    NotebookClient(notebook, config=config, record_timing=False, skip_cells_with_tag="").execute()
    notebook.metadata.pop("language_info", None)
    notebook.metadata.pop("widgets", None)  # nbclient cannot run an `Output` unless it stores this
    for cell in notebook.cells:
        if "nbval-ignore-output" in cell.metadata.get("tags", ()):
            cell.outputs = []
        for output in cell.get("outputs", ()):
            output.get("data", {}).pop(WIDGET, None)
            output["metadata"] = {}
    nbformat.write(notebook, path)


if __name__ == "__main__":
    chosen = [Path(name) for name in sys.argv[1:]]
    if not chosen:
        for name, write in PAGES.items():
            (ROOT / "docs" / name).write_text(write(), encoding="utf-8")
    for path in chosen or sorted((ROOT / "notebooks").glob("*.ipynb")):
        rerun(path)
