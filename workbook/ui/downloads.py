"""The files that a page hands over."""

import re
from typing import Any, NamedTuple, Protocol, runtime_checkable

from hazards_core.errors import InputError
from hazards_core.files import to_toml

from ..chapters import CHAPTERS
from .page import Page
from .raw_inputs import GONE
from .render import render, stylesheet
from .store import is_a_file

REFUSED_IN_NAMES = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*]')
LONGEST_STEM = 200  # bytes, which leaves room for a chart's name within the usual limit of 255


class File(NamedTuple):
    name: str
    type: str
    text: str


@runtime_checkable
class HasFiles(Protocol):
    """A page with files of its own. It gives None for those that any page has."""

    def file(self, what: str, which: str) -> File | None: ...


def file_stem(title: str) -> str:
    """A title as typed, less what file systems refuse."""
    stem = " ".join(REFUSED_IN_NAMES.sub(" ", title).split())
    return stem.encode(errors="ignore")[:LONGEST_STEM].decode(errors="ignore").strip(". ")


def kept_file(document: Any) -> File:
    return File(f"My {file_stem(str(document['kind']))}.toml", "application/toml", to_toml(document))


def download(page: Page[Any], what: str, chart: str) -> dict[str, str]:
    if chart.startswith("kept:") and is_a_file(kept := page.stored.own.get(chart.removeprefix("kept:"))):
        return kept_file(kept)._asdict()
    if isinstance(page, HasFiles) and (own := page.file(what, chart)):
        return own._asdict()
    scenario = page.shown_scenario()
    title = scenario.title if scenario else ""
    stem = file_stem(title) or page.slug
    if what == "toml":
        text, kind = to_toml(page.document()), "application/toml"
    elif what == "html":
        title, parts = title or CHAPTERS[page.slug].title, page.parts(printed=True)
        text, kind = str(render("report.html", title=title, page=page, parts=parts, css=stylesheet())), "text/html"
    elif what in ("svg", "csv") and chart in page.charts:
        stem, drawn = f"{stem}-{chart}", page.charts[chart]
        # The byte-order mark is how a spreadsheet knows that the file is UTF-8.
        text, kind = (drawn.svg(), "image/svg+xml") if what == "svg" else ("\ufeff" + drawn.csv(), "text/csv")
    else:
        raise InputError(GONE)
    return {"name": f"{stem}.{what}", "type": kind, "text": text}
