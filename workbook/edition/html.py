"""An edition as one HTML file, with its fonts and no scripts."""

import re
from base64 import b64encode
from functools import cache
from pathlib import Path

from markupsafe import Markup

from ..ui.render import render
from .document import Document
from .markdown import anchor

HERE = Path(__file__).parent
STATIC = HERE.parent / "hosting/voila/templates/hazards/static"
# Spaces at which no line should break: before a unit, after a label such as DL, and within a sum.
TIED = re.compile(
    r"(?<=\d) (?=(?:ft|m|[A-Z]{2,3}|(?:round|minute|hour|day|year)s?)\b|[+−=] )"
    r"|(?:(?<=\b[A-Z]{2})|(?<=Stage|Level)|(?<= [+−=])) (?=[−\d])"
)


def html(document: Document) -> str:
    context = {"css": _styles(), "anchor": anchor, "typeset": _typeset, "css_string": _css_string}
    return str(render("edition/templates/edition.html", document=document, **context))


def _typeset(words: str) -> str:
    return re.sub(r"(?<=\w)'", "’", TIED.sub("\N{NO-BREAK SPACE}", words))


def _css_string(words: str) -> Markup:
    """Every character is escaped, so that no title can end the string or the style sheet that holds it."""
    return Markup('"{}"').format("".join(f"\\{ord(letter):06x}" for letter in words))


@cache
def _styles() -> Markup:
    fonts = (STATIC / "fonts.css").read_text(encoding="utf-8")
    for path in STATIC.glob("fonts/*.woff2"):
        fonts = fonts.replace(f"fonts/{path.name}", f"data:font/woff2;base64,{b64encode(path.read_bytes()).decode()}")
    return Markup(fonts + (HERE / "templates/edition.css").read_text(encoding="utf-8"))
