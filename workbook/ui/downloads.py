"""The files that a page hands over."""

import re
from typing import Any

from hazards_core.errors import InputError
from hazards_core.files import to_toml

from ..chapters import CHAPTERS
from .charts import Chart
from .drawing import draw
from .effects import Download
from .page import Page
from .raw_inputs import GONE
from .render import document
from .store import is_a_file

REFUSED_IN_NAMES = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*]')
LONGEST_STEM = 200  # bytes, which leaves room for a chart's name within the usual limit of 255


def file_stem(title: str) -> str:
    """A title as typed, less what file systems refuse."""
    stem = " ".join(REFUSED_IN_NAMES.sub(" ", title).split())
    return stem.encode(errors="ignore")[:LONGEST_STEM].decode(errors="ignore").strip(". ")


def kept_file(kept: Any) -> Download:
    return Download(f"My {file_stem(str(kept['kind']))}.toml", "application/toml", to_toml(kept))


def download(page: Page[Any], what: str, chart: str, charts: dict[str, Chart]) -> Download:
    if chart.startswith("kept:") and is_a_file(kept := page.stored.own.get(chart.removeprefix("kept:"))):
        return kept_file(kept)
    own: Download | None = next(filter(None, (file(what, chart) for file in page.hooks("file"))), None)
    if own:
        return own
    scenario = page.shown_scenario()
    title = scenario.title if scenario else ""
    stem = file_stem(title) or page.slug
    if what == "toml":
        text, kind = to_toml(page.document()), "application/toml"
    elif what == "html":
        title, parts = title or CHAPTERS[page.slug].title, draw(page, printed=True).html
        game = page.book.game if page.book else ""
        text, kind = document("report.html", game, title=title, page=page, parts=parts), "text/html"
    elif what in ("svg", "csv") and chart in charts:
        stem, drawn = f"{stem}-{chart}", charts[chart]
        # The byte-order mark is how a spreadsheet knows that the file is UTF-8.
        text, kind = (drawn.svg(), "image/svg+xml") if what == "svg" else ("\ufeff" + drawn.csv(), "text/csv")
    else:
        raise InputError(GONE)
    return Download(f"{stem}.{what}", kind, text)
