"""`hazards serve`: Voila, with only the routes that a reader needs."""

import asyncio
import ipaddress
import logging
import os
import signal
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NoReturn

from tornado.httpserver import HTTPServer
from tornado.web import Application, RedirectHandler, RequestHandler, authenticated
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration
from voila.tornado.handler import TornadoVoilaHandler

from hazards_core.errors import InputError
from hazards_core.games import GAMES, is_ours

from ..ui.render import render, stylesheet
from .chapter_files import ChapterFiles, Prose
from .client import CLIENT
from .folder import Contents, check
from .game_cells import try_on_pages
from .kernels import POSIX, Full, Lease, LeasedKernels, OwnPython
from .limits import make_room
from .paths import EXTENSIONS, NOTEBOOKS, TEMPLATE, claim, use_our_template

FRONT_PAGE = "voila/render/index.ipynb"
# Of Voila's routes, those that serve its scripts and talk to a kernel. Its file and folder routes are left out.
KEPT_ROUTES = ("api/kernels/", "voila/static/", "voila/labextensions/", "voila/api/shutdown/", "voila/api/themes/")
# An author's picture or widget may name another host. Older Safari does not count a websocket as 'self'.
NO_OTHER_HOST = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob: ws: wss:"
LARGEST_REQUEST = 10_000_000  # all that a browser can keep, or its backup encoded for the journey


@dataclass(frozen=True)
class Options:
    host: str
    port: int
    open_browser: bool
    most_readers: int
    idle_minutes: float
    folder: Path = NOTEBOOKS
    base_url: str = "/"  # with a slash at each end
    public_hosts: tuple[str, ...] = ()
    grace_seconds: float = 90  # long enough for a slow phone to connect, or to come back from a short sleep
    heartbeat_seconds: int = 10  # keeps a proxy waiting for a slow kernel


def notice(handler: RequestHandler, status: int, title: str, text: str, navigation: str = "") -> None:
    handler.set_status(status)
    frame = {"css": stylesheet(), "base": handler.settings["base_url"], "navigation": navigation}
    handler.finish(str(render("hosting/server_notice.html", title=title, text=text, retry=status == 503, **frame)))


def no_such_page(handler: RequestHandler) -> None:
    notice(handler, 404, "There is no such page", "The link may have been cut short.")


class ChapterHandler(TornadoVoilaHandler):  # type: ignore[misc]
    contents_manager: ChapterFiles | None = None  # this request's own, in place of the server's

    @property
    def content_security_policy(self) -> str:
        return f"frame-ancestors 'self'; {NO_OTHER_HOST}"

    def initialize(self, folder: Path, **settings: Any) -> None:
        super().initialize(**settings)
        self.folder = folder
        # kernel.js sets both cookies.
        self.lease = Lease(reader=self.get_cookie("_xsrf", ""), replaces=self.get_cookie("hazards-leaving", ""))

    def on_connection_close(self) -> None:
        self.lease.leaving |= self.lease.loading
        super().on_connection_close()

    @authenticated
    async def get(self, slug: str) -> None:
        contents = await asyncio.to_thread(Contents, self.folder)  # it may have to try a notebook's game
        if slug not in contents.chapters:
            no_such_page(self)
        elif fault := contents.notebooks[slug].fault:
            print(f"Cannot read {slug}.ipynb. {fault}", file=sys.stderr, flush=True)
            text = "Its notebook is damaged. Tell whoever runs the server."
            notice(self, 500, "This chapter cannot be opened", text, contents.navigation(slug))
        else:
            self.contents_manager = ChapterFiles(
                contents.for_voila(slug, self.get_query_argument("game", "")), self.folder
            )
            await self.build(f"{slug}.ipynb")

    async def build(self, path: str) -> None:
        try:
            async with self.kernel_manager.leasing(self.lease):
                async for html in self.get_generator(path):
                    if self.lease.kernel not in self.kernel_manager:  # it died, and Voila would wait for ever
                        break
                    self.write(html)
                    self.flush()
        except Full:
            self.set_header("Retry-After", "20")
            text = "Every seat is taken just now. This page will try again by itself, and your link will still work."
            notice(self, 503, "The workbook is full", text)


class Missing(RequestHandler):
    def prepare(self) -> None:
        no_such_page(self)


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


def configuration(options: Options, capacity: int) -> Config:
    settings: dict[str, Any] = {
        "Voila": {"root_dir": str(options.folder), "log_level": logging.ERROR, "base_url": options.base_url},
        "VoilaConfiguration": {
            "template": TEMPLATE,
            "allow_template_override": "NO",
            "allow_theme_override": "NO",
            "http_keep_alive_timeout": options.heartbeat_seconds,
            "extension_allowlist": EXTENSIONS,
            "multi_kernel_manager_class": LeasedKernels,
            "kernel_spec_manager_class": OwnPython,
        },
        "LeasedKernels": {"most": capacity, "grace": options.grace_seconds},
        "MappingKernelManager": {
            "cull_idle_timeout": int(options.idle_minutes * 60),
            "cull_interval": max(1, int(options.grace_seconds / 9)),
            "cull_connected": True,
        },
        # A restarted kernel would hold a lease while knowing nothing of its page.
        "KernelRestarter": {"restart_limit": 0},
        # Sockets in a private folder, where there are such, so that a rush of kernels cannot race for ports.
        "KernelManager": {"transport": "ipc" if POSIX else "tcp", "client_class": CLIENT},
        "VoilaExporter": {"markdown_renderer_class": Prose},
        # A whole class may arrive at once, and a fast drag sends many small replies.
        "VoilaExecutor": {"startup_timeout": 180},
        "ZMQChannelsWebsocketConnection": {"limit_rate": False},
    }
    return Config(settings)


def application(voila: Voila, options: Options) -> Application:
    base = options.base_url
    settings = voila.init_settings()
    stock = voila.init_handlers()
    rendering = next(route[2] for route in stock if route[1] is TornadoVoilaHandler)
    statics = next(route[1] for route in stock if route[0].startswith(f"{base}voila/templates/"))
    routes: list[Any] = [
        (f"{base}?", RedirectHandler, {"url": base + FRONT_PAGE, "permanent": False}),
        (rf"{base}voila/render/([^/]+)\.ipynb", ChapterHandler, rendering | {"folder": options.folder}),
        (rf"{base}voila/templates/({TEMPLATE}/static/(?:fonts/)?[\w-]+\.\w+)", statics),
        *(route for route in stock if route[0].removeprefix(base).startswith(KEPT_ROUTES)),
    ]
    settings |= {
        # Refusing other host names keeps a web page from reaching the server by DNS rebinding.
        "allow_remote_access": not (is_loopback(options.host) or options.public_hosts),
        "local_hostnames": ["localhost", *options.public_hosts],
        "xsrf_cookie_kwargs": {"path": base},
        "default_handler_class": Missing,
        "websocket_max_message_size": LARGEST_REQUEST,
        "log_function": lambda handler: None,
    }
    return Application(routes, **settings)


def announce(options: Options, capacity: int) -> None:
    host = options.host
    shown = socket.gethostname() if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    if options.public_hosts and not is_loopback(host):
        shown = options.public_hosts[0]  # any other name would be refused
    url = f"http://{shown}:{options.port}{options.base_url}"
    print(f"The workbook is at {url}  (Ctrl-C stops it)", flush=True)
    if options.folder != NOTEBOOKS:
        print(f"It publishes the notebooks in {options.folder}, and runs their code for each reader.", flush=True)
    if not is_loopback(host):
        print("Anyone who can reach this machine can read it.", flush=True)
    if capacity < options.most_readers:
        print(f"The limit on open files (ulimit -Hn) leaves room for only {capacity} readers.", flush=True)
    if options.open_browser:
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


async def run(sockets: list[socket.socket], options: Options, capacity: int) -> NoReturn:
    voila = Voila(config=configuration(options, capacity))
    voila.voila_configuration = VoilaConfiguration(parent=voila)
    voila.setup_template_dirs()
    voila.connection_dir = ""  # LeasedKernels makes its own
    stopping = asyncio.Event()
    loop = asyncio.get_running_loop()
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: loop.call_soon_threadsafe(stopping.set))
    server = HTTPServer(application(voila, options), max_body_size=LARGEST_REQUEST)
    server.add_sockets(sockets)
    announce(options, capacity)
    loop.run_in_executor(None, Contents, options.folder)  # so that a game's fault is told before any reader comes
    await stopping.wait()
    server.stop()
    await voila.kernel_manager.close()
    # An orderly exit would wait for the threads and sockets of half-built pages, which may never finish.
    os._exit(0)


def serve(options: Options) -> None:
    """Serve until a signal comes, and then end the process."""
    check(options.folder)
    options = replace(options, folder=options.folder.absolute())
    capacity = make_room(options.most_readers)
    if not capacity:
        raise InputError("The limit on open files (ulimit -Hn) leaves no room for a reader.")
    if not all(map(is_ours, GAMES)):
        try_on_pages()
    use_our_template()
    logging.getLogger("tornado.general").setLevel(logging.ERROR)  # it warns about Jupyter's own ping settings
    asyncio.run(run(claim(options.host, options.port), options, capacity))
