"""The glossary's terms, and their meanings in any prose."""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from hazards_core.games import GAMES
from hazards_core.schema.names import capital
from hazards_core.schema.rulebook import Overlay

TERM = Markup('<button type="button" class="hz-term" data-term="{}" data-means="{}">{}</button>')
UNBROKEN = Markup('<span class="hz-unbroken">{}{}{}</span>')  # a line may break beside a button, even at a full stop


class Term(NamedTuple):
    name: str
    game: str
    page: str
    means: str  # with `{group.name}` where a rule number goes
    also: tuple[str, ...] = ()
    everyday: bool = False  # so common a word that linking it would underline every sentence
    rule: str = ""  # whose source label it shows


@cache
def terms() -> list[Term]:
    games = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return [Term(name, game, **entry) for game, entries in games.items() for name, entry in entries.items()]


@cache
def _spellings(game: str) -> tuple[re.Pattern[str], dict[str, Term]]:
    linked = [term for term in terms() if term.game == game and not term.everyday]
    names = {spelling: term for term in linked for spelling in (term.name, *term.also)}
    spellings = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.compile(rf"([(“]*)\b({spellings})\b((?:['’]s\b)?[.,;:!?)”]*)"), names


@lru_cache(maxsize=512)
def explained(text: str, game: str, house_rules: Overlay = ()) -> Markup:
    """The text, in which the first use of each term opens its meaning."""
    pattern, names = _spellings(game)
    pieces, seen, done = [], set(), 0
    for found in pattern.finditer(text):
        before, word, after = found.groups()
        if (term := names[word]).name not in seen:
            seen.add(term.name)
            button = TERM.format(capital(term.name), GAMES[game].book.fill(term.means, house_rules), word)
            pieces += [
                text[done : found.start()],
                UNBROKEN.format(before, button, after) if before or after else button,
            ]
            done = found.end()
    return Markup().join([*pieces, text[done:]])
