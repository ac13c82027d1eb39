"""The GM's reference sheet, made from the rule data."""

from pkgutil import resolve_name
from typing import Any

from hazards_core.games import timeline_games
from hazards_core.schema.names import capital

from ..chapters import CHAPTERS
from ..games import SIGNS, ui_of
from ..timeline.shelving import Shelving
from ..ui.any_game import GameInputs, for_each_game
from ..ui.page import Page
from ..ui.widget import PageWidget


class SheetModel(Page[GameInputs]):
    slug = "sheet"
    shape = for_each_game(GameInputs)
    shelf = Shelving()
    signs = SIGNS

    def view(self, inputs: GameInputs) -> dict[str, Any]:
        book, house = inputs.book, inputs.house_rules
        parts = ui_of(book.game).sheet_parts(house)
        sections: dict[str, list[tuple[str, str, str]]] = {}
        ui = ui_of(book.game)
        # A game with no chapters to sort its rules by has the sections of its edition.
        cited = {slug for slug, *_ in ui.chapters} & {rule.page for rule in book.rules.values()}
        edition = None if cited else resolve_name(ui.edition)(ui.game, house)
        for rule in book.rules.values():
            if rule.id not in parts.left_out:
                topic = edition.title(edition.topic(rule.id, rule.page)) if edition else rule.page
                sections.setdefault(topic, []).append(
                    (rule.name, book.fill(rule.text, house), book.label(rule.id, house))
                )
        titles = {slug: chapter.title for slug, chapter in CHAPTERS.items()}
        titles |= {page: capital(page) for page in sections if page not in titles}
        return {
            "headline": f"The sheet for {book.title}.",
            "topics": [(titles[slug], sections[slug]) for slug in titles if slug in sections],
            "parts": parts,
            "credit": ui.credit,
            # All are listed, since some numbers are in no rule's text.
            "changed": [(book.name(key), book.show(key, house), book.show(key)) for key, _ in house],
        }

    def own_lines(self, wait: bool) -> list[str] | None:
        book, house = self.inputs.book, self.inputs.house_rules
        if book.game not in timeline_games():
            return []
        return self.shelf.task(house, lambda shelf, name: shelf.things[name].stat_line(book.under(house)), wait).result

    def summary(self) -> str:
        return "\n".join([super().summary(), *self.context["parts"].lines])


class SheetPage(PageWidget):
    model = SheetModel
