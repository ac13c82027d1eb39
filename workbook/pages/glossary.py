"""Every term, in a line or two."""

from typing import Annotated, Any

from hazards_core.games import GAMES
from hazards_core.schema.fields import Text, count
from hazards_core.schema.names import plain

from ..chapters import CHAPTERS
from ..games import ui_of
from ..ui.any_game import GameInputs, for_each_game, games_in
from ..ui.glossary import Term, terms
from ..ui.page import Page
from ..ui.widget import PageWidget

ENDINGS = ("s", "es", "d", "ed", "ing", "y")  # so that "poisoned" finds poison


class Inputs(GameInputs):
    search: Annotated[str, Text("Search", longest=60)] = ""


def _rank(term: Term, wanted: str) -> int | None:
    """How well a term answers a search, 1 being best. None if it does not."""
    names = [plain(name) for name in (term.name, *term.also)]
    matches = (
        wanted in names,
        any(wanted in name for name in names),
        any(wanted.removeprefix(name) in ENDINGS for name in names if wanted.startswith(name)),
        wanted in plain(term.means),
        wanted in plain(CHAPTERS[term.page].title),
    )
    return matches.index(True) + 1 if any(matches) else None


class GlossaryModel(Page[Inputs]):
    slug = "glossary"
    shape = for_each_game(Inputs)

    def view(self, inputs: Inputs) -> dict[str, Any]:
        wanted, uis = plain(inputs.search), [ui_of(game) for game in games_in(self.shape)]
        filled = (
            term._replace(means=ui.book.fill(term.means, inputs.rules_of(term.game)))
            for ui in uis
            for term in terms(ui)
        )
        ranked = sorted((rank, plain(term.name), term) for term in filled if (rank := _rank(term, wanted)))
        found = [term for _, _, term in ranked]
        order = [term.game for term in found] if wanted else [ui.book.game for ui in uis if terms(ui)]
        games = {GAMES[game].book.title: [term for term in found if term.game == game] for game in dict.fromkeys(order)}
        return {"headline": count(len(found), "term") + (f" for “{inputs.search}”." if wanted else "."), "games": games}

    def source_of(self, term: Term) -> str:
        return GAMES[term.game].book.label(term.rule, self.inputs.rules_of(term.game))

    def summary(self) -> str:
        meanings = (f"{term.name}: {term.means}" for terms in self.context["games"].values() for term in terms)
        return "\n".join([super().summary(), *meanings])


class GlossaryPage(PageWidget):
    model = GlossaryModel
