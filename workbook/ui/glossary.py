"""The glossary's terms, and their meanings in any prose."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from markupsafe import Markup

from hazards_core.games import GAMES
from hazards_core.schema.names import capital
from hazards_core.schema.rulebook import Overlay

from ..games import GameUI, ui_of

TERM = Markup('<button type="button" class="hz-term" data-term="{}" data-means="{}">{}</button>')
UNBROKEN = Markup('<span class="hz-unbroken">{}{}{}</span>')  # a line may break beside a button, even at a full stop


class Term(NamedTuple):
    """An entry of a game's `glossary.toml`."""

    name: str
    game: str
    page: str  # the chapter that shows it
    means: str  # with `{group.name}` where a rule number goes
    also: tuple[str, ...] = ()  # other spellings that link to it
    everyday: bool = False  # so common a word that linking it would underline every sentence
    rule: str = ""  # whose source label it shows


@cache
def terms(ui: GameUI) -> list[Term]:
    return [Term(name, ui.book.game, **entry) for name, entry in ui.data("glossary").items()]


@cache
def _spellings(ui: GameUI) -> tuple[re.Pattern[str], dict[str, Term]]:
    linked = [term for term in terms(ui) if not term.everyday]
    names = {spelling: term for term in linked for spelling in (term.name, *term.also)}
    spellings = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.compile(rf"([(“]*)\b({spellings})\b((?:['’]s\b)?[.,;:!?)”]*)"), names


@lru_cache(maxsize=512)
def explained(text: str, game: str, house_rules: Overlay = ()) -> Markup:
    """The text, in which the first use of each term opens its meaning."""
    pattern, names = _spellings(ui_of(game))
    pieces, seen, done = [], set(), 0
    for found in pattern.finditer(text) if names else ():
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
