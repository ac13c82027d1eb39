"""Every number and ruling of every game, in a form made from the rule data."""

from typing import Annotated, Any

from hazards_core.analysis.suggest import case_showing
from hazards_core.games import GAMES
from hazards_core.schema.fields import Text, count
from hazards_core.schema.rulebook import HouseRules
from hazards_core.schema.scenario import Scenario

from ..chapters import CHAPTERS
from ..games import ui_of
from ..ui.any_game import GameInputs, for_each_game
from ..ui.charts import Chart
from ..ui.effects import Effects, Go, Say
from ..ui.links import link
from ..ui.page import Page
from ..ui.widget import PageWidget


class Inputs(GameInputs):
    search: Annotated[str, Text("Find a number or ruling", longest=60)] = ""


class HouseRulesModel(Page[Inputs]):
    slug = "house-rules"
    shape = for_each_game(Inputs)
    keeps = True

    def view(self, inputs: Inputs) -> dict[str, Any]:
        book, changed = inputs.book, dict(inputs.house_rules)
        groups = book.numbers_matching(inputs.search)
        in_force = (
            f"{count(len(changed), 'house rule')} in force" if changed else "no house rules: it is all by the book"
        )
        return {"headline": f"{book.title} has {in_force}.", "groups": groups, "changed": changed}

    def rules_shown(self) -> list[str]:
        return []

    def rules_using(self, keys: list[str]) -> list[str]:
        return [rule.id for rule in self.inputs.book.rules.values() if set(rule.numbers) & set(keys)]

    def chart_of(self, keys: list[str]) -> Chart | None:
        return ui_of(self.inputs.game).rules_chart(keys, self.inputs.house_rules)

    def on_compare(self) -> Effects:
        character = ui_of(self.inputs.game).own_character(self.stored)
        if found := case_showing(self.inputs.game, self.inputs.house_rules, character):
            yield Go(link("bench", found[0], tool="compare", outcome=found[1]))
        else:
            slugs = dict.fromkeys(self.inputs.book.numbers[key].page for key, _ in self.inputs.house_rules)
            pages = " and ".join(CHAPTERS[slug].title for slug in slugs if slug in CHAPTERS)
            yield Say(
                "That changes no outcome in any case that we tried. It may only be quoted, as AP are, or be too small a"
                " step to tell." + (f" See it at work in {pages}." if pages else "")
            )

    def variant_link(self) -> str:
        """To the rules in force as a variant that has yet to be named."""
        house_rules = HouseRules(self.inputs.book).write(self.inputs.house_rules)
        return link("variants", variant={"game": self.inputs.game, "house_rules": house_rules})

    def summary(self) -> str:
        books = (game.book for game in GAMES.values())
        numbers = (f"{book.name(key)}: {book.show(key)}" for book in books for key in book.numbers)
        return "\n".join(["The numbers and rulings that can be changed, with their defaults.", *numbers])

    def entered_from(self, scenario: Scenario | None, own: dict[str, Any] | None) -> dict[str, Any] | None:
        if scenario is None:
            return super().entered_from(scenario, own)
        game = scenario.book.game
        return super().entered_from(
            None, {"game": game, self.carried_paths[game]: scenario.write().get("house_rules", {})}
        )


class HouseRulesPage(PageWidget):
    model = HouseRulesModel
