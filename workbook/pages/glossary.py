"""Every term, in a line or two."""

from typing import Annotated, Any

from hazards_core.engine.fields import Text, count, plain

from ..both_games import BOOKS, BothGames, Games
from ..glossary import Term, terms


class Inputs(Games):
    search: Annotated[str, Text("Search", longest=60)] = ""


class GlossaryPage(BothGames[Inputs]):
    slug = "glossary"
    shape = Inputs

    def view(self, inputs: Inputs) -> dict[str, Any]:
        wanted = plain(inputs.search)

        def rank(term: Term) -> tuple[int, str]:
            names = [plain(name) for name in (term.name, *term.also)]
            return 0 if wanted in names else 1 if any(wanted in name for name in names) else 2, plain(term.name)

        filled = (
            term._replace(means=BOOKS[term.game].fill(term.means, inputs.rules_of(term.game))) for term in terms()
        )
        found = sorted((term for term in filled if rank(term)[0] < 2 or wanted in plain(term.means)), key=rank)
        games = {
            BOOKS[game].title: [term for term in found if term.game == game]
            for game in dict.fromkeys([*(term.game for term in found if wanted), *(BOOKS if not wanted else ())])
        }
        return {"headline": count(len(found), "term") + (f" for “{inputs.search}”." if wanted else "."), "games": games}

    def summary(self) -> str:
        return "\n".join(f"{term.name}: {term.means}" for terms in self.context["games"].values() for term in terms)
