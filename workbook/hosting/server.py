"""`hazards serve`: Voila, with only the routes that a reader needs."""

import asyncio
import ipaddress
import logging
import os
import signal
import socket
import tempfile
import threading
import webbrowser
from contextlib import suppress
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.web import Application, RedirectHandler, RequestHandler, authenticated
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration
from voila.tornado.handler import TornadoVoilaHandler

from ..chapters import CHAPTERS
from ..render import render, stylesheet
from .kernels import Full, OwnPython, Seats
from .paths import EXTENSIONS, NOTEBOOKS, TEMPLATE, claim, use_our_template

FRONT_PAGE = "/voila/render/index.ipynb"
# Of Voila's routes, those that serve its scripts and talk to a kernel. Its file and folder routes are left out.
KEPT_ROUTES = ("/api/kernels/", "/voila/static/", "/voila/labextensions/", "/voila/api/shutdown/", "/voila/api/themes/")
POSIX = os.name == "posix"  # where /tmp keeps a socket's path within its length limit
LARGEST_REQUEST = 4_000_000  # a 1 MB file, encoded for its journey, with room to spare


def notice(handler: RequestHandler, status: int, title: str, text: str) -> None:
    handler.set_status(status)
    handler.finish(str(render("server_notice.html", title=title, text=text, css=stylesheet(), retry=status == 503)))


class Chapter(TornadoVoilaHandler):  # type: ignore[misc]
    @authenticated
    async def get(self, path: str | None = None) -> None:
        try:
            await super().get(path)
        except Full:
            self.set_header("Retry-After", "20")
            text = "Every seat is taken just now. This page will try again by itself, and your link will still work."
            notice(self, 503, "The workbook is full", text)


class Missing(RequestHandler):
    def prepare(self) -> None:
        notice(self, 404, "There is no such page", "The link may have been cut short.")


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


def configuration(most_readers: int, idle_minutes: float) -> Config:
    settings: dict[str, Any] = {
        "Voila": {"root_dir": str(NOTEBOOKS), "log_level": logging.ERROR},
        "VoilaConfiguration": {
            "template": TEMPLATE,
            "allow_template_override": "NO",
            "allow_theme_override": "NO",
            "extension_allowlist": EXTENSIONS,
            "multi_kernel_manager_class": Seats,
            "kernel_spec_manager_class": OwnPython,
        },
        "Seats": {"most": most_readers},
        "MappingKernelManager": {
            "cull_idle_timeout": int(idle_minutes * 60),
            "cull_interval": 10,
            "cull_connected": True,
        },
        # A restarted kernel would hold a seat while knowing nothing of its page.
        "KernelRestarter": {"restart_limit": 0},
        # Sockets in a private folder, where there are such, so that a rush of kernels cannot race for ports.
        "KernelManager": {"transport": "ipc" if POSIX else "tcp"},
        "FileContentsManager": {"root_dir": str(NOTEBOOKS)},
        "NotebookNotary": {"db_file": ":memory:", "secret": b"read-only"},
        # A whole class may arrive at once, and a fast drag sends many small replies.
        "VoilaExecutor": {"startup_timeout": 180},
        "ZMQChannelsWebsocketConnection": {"limit_rate": False},
    }
    return Config(settings)


def application(voila: Voila, loopback: bool) -> Application:
    settings = voila.init_settings()
    stock = voila.init_handlers()
    rendering = next(route[2] for route in stock if route[1] is TornadoVoilaHandler)
    statics = next(route[1] for route in stock if route[0].startswith("/voila/templates/"))
    routes: list[Any] = [
        ("/", RedirectHandler, {"url": FRONT_PAGE, "permanent": False}),
        (rf"/voila/render/((?:{'|'.join(CHAPTERS)})\.ipynb)", Chapter, rendering),
        (rf"/voila/templates/({TEMPLATE}/static/(?:fonts/)?[\w-]+\.\w+)", statics),
        *(route for route in stock if route[0].startswith(KEPT_ROUTES)),
    ]
    settings |= {
        # On loopback, refusing other host names keeps a web page from reaching the server by DNS rebinding.
        "allow_remote_access": not loopback,
        "default_handler_class": Missing,
        "websocket_max_message_size": LARGEST_REQUEST,
        "log_function": lambda handler: None,
    }
    return Application(routes, **settings)


async def run(sockets: list[socket.socket], host: str, open_browser: bool, config: Config) -> None:
    voila = Voila(config=config)
    voila.voila_configuration = VoilaConfiguration(parent=voila)
    voila.setup_template_dirs()
    stopping = asyncio.Event()
    loop = asyncio.get_running_loop()
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: loop.call_soon_threadsafe(stopping.set))
    with tempfile.TemporaryDirectory(prefix="hazards-", dir="/tmp" if POSIX else None) as voila.connection_dir:
        server = HTTPServer(application(voila, is_loopback(host)), max_body_size=LARGEST_REQUEST)
        server.add_sockets(sockets)
        shown = socket.gethostname() if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        url = f"http://{shown}:{sockets[0].getsockname()[1]}/"
        print(f"The workbook is at {url}  (Ctrl-C stops it)", flush=True)
        if not is_loopback(host):
            print("Anyone who can reach this machine can read it.", flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        await stopping.wait()
        server.stop()
        await voila.kernel_manager.shutdown_all(now=True)


def serve(host: str, port: int, open_browser: bool, most_readers: int, idle_minutes: float) -> None:
    use_our_template()
    logging.getLogger("tornado.general").setLevel(logging.ERROR)  # it warns about Jupyter's own ping settings
    asyncio.run(run(claim(host, port), host, open_browser, configuration(most_readers, idle_minutes)))
