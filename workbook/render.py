"""Templates. Autoescaping is on for all of them, so a reader's text stays text."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, Protocol, cast

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from hazards_core.immortal_legacy.fall_table import PRESETS
from hazards_core.immortal_legacy.quantities import DAY, HOUR, duration, during, each, elapsed
from hazards_core.schema.fields import count, signed

from .chapters import CHAPTERS, SECTIONS, in_section
from .links import link

HERE = Path(__file__).parent
STATIC = HERE / "share/voila/templates/hazards/static"
STYLESHEETS = ("base.css", "forms.css", "parts.css", "chapters.css")

TEMPLATES = Environment(
    loader=FileSystemLoader([HERE / "templates", STATIC.parent]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    bytecode_cache=FileSystemBytecodeCache(),  # every page starts a new kernel, which need not compile them again
)
TEMPLATES.filters.update(counted=count, signed=signed, duration=duration, during=during, each=each, elapsed=elapsed)
TEMPLATES.globals.update(
    fall_presets=PRESETS, day=DAY, hour=HOUR, link=link, chapters=CHAPTERS, sections=SECTIONS, in_section=in_section
)

TEMPLATES.filters["group"] = lambda key: key.split(".")[0]
TEMPLATES.filters["titles"] = lambda records: {name: record.heading() for name, record in records.items()}


def render(template: str, /, **context: Any) -> Markup:
    return Markup(TEMPLATES.get_template(template).render(context))


class Macros(Protocol):
    def __getattr__(self, name: str) -> Callable[..., Markup]: ...


@cache
def macros(template: str) -> Macros:
    return cast(Macros, TEMPLATES.get_template(template).module)


@cache
def stylesheet() -> str:
    return "".join((STATIC / name).read_text(encoding="utf-8") for name in STYLESHEETS)
