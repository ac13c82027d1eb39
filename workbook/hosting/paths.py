"""Where the notebooks and the Voila template are, and how Jupyter is told."""

import errno
import os
import socket
from pathlib import Path

from tornado.netutil import bind_sockets

from hazards_core.errors import InputError

PACKAGE = Path(__file__).parent.parent
# A wheel carries the notebooks inside the package. A checkout has them beside it.
NOTEBOOKS = next(folder for folder in (PACKAGE / "notebooks", PACKAGE.parent / "notebooks") if folder.is_dir())
STARTER, FOR_LAB = "starter.ipynb", ("designer.ipynb", "working-back.ipynb")  # those that are not chapters
GAME_STARTER = "your-game.ipynb"  # only a folder's copy is published
TEMPLATE = "hazards"
EXTENSIONS = ["anywidget", "@jupyter-widgets/jupyterlab-manager", "@voila-dashboards/widgets-manager8"]


def use_our_template() -> None:
    folders = [str(PACKAGE / "hosting"), str(PACKAGE / "ui")]  # for voila/templates/, and the styles/ that it includes
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, [*folders, os.environ.get("JUPYTER_PATH")]))


def claim(host: str, port: int) -> list[socket.socket]:
    """Listen on a port, or say plainly why not."""
    try:
        return bind_sockets(port, host)
    except (OSError, UnicodeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise InputError(
                f"Port {port} is taken. Stop whatever is using it, or choose another with --port."
            ) from None
        raise InputError(f"Cannot listen on {host}, port {port}: {getattr(error, 'strerror', error)}.") from None
