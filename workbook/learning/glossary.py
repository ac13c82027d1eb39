"""The glossary's terms, and links to them from any prose."""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup, escape

from ..ui.links import link


class Term(NamedTuple):
    name: str
    game: str
    page: str
    means: str  # with `{group.name}` where a rule number goes
    also: tuple[str, ...] = ()
    everyday: bool = False  # so common a word that linking it would underline every sentence


@cache
def terms() -> list[Term]:
    games = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return [Term(name, game, **entry) for game, entries in games.items() for name, entry in entries.items()]


@cache
def _spellings(game: str) -> tuple[re.Pattern[str], dict[str, str]]:
    linked = [term for term in terms() if term.game == game and not term.everyday]
    names = {spelling: term.name for term in linked for spelling in (term.name, *term.also)}
    return re.compile(rf"\b({'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})\b"), names


@lru_cache(maxsize=512)
def explained(text: str, game: str) -> Markup:
    """The text, with the first use of each term linked to the glossary."""
    pattern, names = _spellings(game)
    pieces, seen = [], set()
    for at, piece in enumerate(pattern.split(text)):
        if at % 2 and names[piece] not in seen:
            seen.add(names[piece])
            pieces.append(
                Markup('<a class="hz-term" href="{}">{}</a>').format(link("glossary", search=names[piece]), piece)
            )
        else:
            pieces.append(escape(piece))
    return Markup().join(pieces)
