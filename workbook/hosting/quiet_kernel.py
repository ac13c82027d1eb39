"""The kernel of a published page. Tracebacks and warnings go to the author's terminal, and code goes nowhere."""

import logging
import os
import sys
from typing import Any
from urllib.parse import unquote

from ipykernel.ipkernel import IPythonKernel
from ipykernel.zmqshell import ZMQInteractiveShell
from traitlets import Type

APOLOGY = "This part of the page could not be built."


class QuietShell(ZMQInteractiveShell):
    def _showtraceback(self, etype: Any, evalue: Any, stb: list[str]) -> None:
        """Called for cells and for widgets' callbacks, whose errors an `Output` would show to the reader."""
        chapter = unquote(os.environ.get("SCRIPT_NAME", "").rpartition("/")[2])
        print(f"An error in {chapter}:", *stb, sep="\n", file=sys.stderr, flush=True)
        super()._showtraceback(Exception, Exception(APOLOGY), [APOLOGY])


class QuietKernel(IPythonKernel):
    shell_class = Type(QuietShell)

    def start(self) -> None:
        sys.stderr = sys.__stderr__  # a warning quotes a path and a line of code
        logging.getLogger("Comm").setLevel(logging.ERROR)  # it warns of the closing that ends every page's load
        logging.getLogger("hazards_core.games").setLevel(logging.ERROR)  # the server has named any broken package
        super().start()

    def _publish_execute_input(self, *cell: Any) -> None:
        """Jupyter would send each cell's code to whoever is connected."""
