"""Notebooks as an author would save them."""

import nbformat
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as prose
from nbformat.v4 import new_notebook, new_output

__all__ = ["code", "prose", "teaching_cells", "write"]


def write(path, *cells, **metadata):
    nbformat.write(new_notebook(cells=list(cells), metadata=metadata), path)
    return path


def teaching_cells(trace):
    """Each says "Teaching", and the code would make the file `trace`."""
    tagged = {"tags": ["skip-execution"]}
    saved = [new_output("display_data", {"text/html": "<p>Teaching output</p>"})]
    return [prose("# Teaching", metadata=tagged), code(f"open({str(trace)!r}, 'w')", metadata=tagged, outputs=saved)]
