"""Every file of the site. All but the pages have their version in their path, so two builds can never be mixed."""

import json
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from typing import Any

from hazards_core.errors import InputError
from hazards_core.schema.documents import LARGEST

from ...chapters import CHAPTERS
from ...ui.render import render, stylesheet
from ...ui.stored_kinds import only_changes
from ...ui.widget import page_script
from ..paths import PACKAGE, TEMPLATE
from . import downloads
from .addresses import with_site_links
from .archives import archives
from .chapters import Chapter, chapters
from .licences import licences
from .writing import write

STATIC = Path(__file__).parent / "static"
VOILA_STATIC = PACKAGE / "hosting" / "voila" / "templates" / TEMPLATE / "static"
# A browser runs no module that is served without a type, and some hosts have none for ".mjs". Those become ".js".
RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
PAPER = "#f8f3e8"  # behind an installed site while it opens


def _version(*contents: bytes) -> str:
    return sha256(b"".join(contents)).hexdigest()[:12]


def _text(*paths: Path) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def _script(settings: dict[str, Any], *parts: str) -> bytes:
    return "\n".join([f"const SITE = {json.dumps(settings)};", *parts]).encode()


def python_files() -> tuple[dict[str, str], dict[str, bytes]]:
    """Where the worker finds each part of Python, and the files. A new build's readers fetch only those that differ."""
    runtime = f"python/pyodide-{downloads.PYODIDE}/"
    places, files = (
        {"runtime": runtime},
        {runtime + name.replace(".mjs", ".js"): (downloads.pyodide() / name).read_bytes() for name in RUNTIME},
    )
    for name, data in archives().items():
        places[name] = f"python/{name}-{_version(data)}.bin"  # some hosts would inflate a ".gz" on its way
        files[places[name]] = data
    return places, files


def _assets(places: dict[str, str]) -> dict[str, bytes]:
    ours = _text(VOILA_STATIC / "menus.js", *(STATIC / name for name in ("python.js", "updates.js", "chapters.js")))
    pictures = [VOILA_STATIC / "icon.svg", *STATIC.glob("*.png")]
    return {
        "site.js": _script(
            {"chapters": list(CHAPTERS), "largest": LARGEST, "only_changes": only_changes()},
            "const KERNEL = {};",
            page_script(),
            ours,
        ),
        "worker.js": _script(places, _text(STATIC / "worker.js")),
        "site.css": (_text(VOILA_STATIC / "fonts.css") + stylesheet() + _text(STATIC / "site.css")).encode(),
        **{path.name: path.read_bytes() for path in sorted(pictures)},
        **{f"fonts/{path.name}": path.read_bytes() for path in sorted(VOILA_STATIC.glob("fonts/*.woff2"))},
    }


def _pages(shown: list[Chapter], build: str) -> dict[str, bytes]:
    pages = {f"{each.slug}.html": render("hosting/site/chapter.html", chapter=each, build=build) for each in shown}
    pages["licences.html"] = render(
        "hosting/site/licences.html", licences=licences(VOILA_STATIC / "fonts"), pyodide=downloads.PYODIDE, build=build
    )
    manifest = {
        "name": CHAPTERS["index"].title,
        "short_name": "Hazards",
        "start_url": "./",
        "display": "standalone",
        "background_color": PAPER,
        "icons": [{"src": f"{build}/icon-{size}.png", "sizes": f"{size}x{size}"} for size in (192, 512)],
    }
    files = {name: with_site_links(str(html)).encode() for name, html in pages.items()}
    return files | {"manifest.json": json.dumps(manifest, indent=1).encode()}


def site_files(places: dict[str, str], python: dict[str, bytes], shown: list[Chapter]) -> dict[str, bytes]:
    """Each comes after those that it names."""
    assets, keeper = _assets(places), _text(STATIC / "offline.js")
    build = f"build-{_version(*assets.values(), *_pages(shown, '').values(), keeper.encode())}"
    lasting = python | {f"{build}/{name}": data for name, data in assets.items()}
    pages = _pages(shown, build)
    digests = {path: b64encode(sha256(data).digest()).decode() for path, data in lasting.items()}
    offline = _script({"build": build, "lasting": digests, "pages": list(pages)}, keeper)
    return lasting | pages | {"offline.js": offline}


def build_site(folder: Path) -> dict[str, bytes]:
    try:
        downloads.pyodide()  # first, so that a lack of npm leaves nothing behind
        folder.mkdir(parents=True, exist_ok=True)
        files = site_files(*python_files(), chapters())
        write(folder, files)
    except OSError as error:
        raise InputError(f"Cannot write {error.filename or folder}: {error.strerror or error}.") from None
    return files
