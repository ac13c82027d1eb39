"""Cliffs, loopholes and broken promises."""

from functools import lru_cache
from itertools import groupby
from typing import Annotated, Any, ClassVar

from hazards_core.analysis.audit import Audit, audit
from hazards_core.engine.tasks import Task
from hazards_core.games import GAMES
from hazards_core.immortal_legacy.book import BOOK as LEGACY
from hazards_core.immortal_legacy.character import Character
from hazards_core.immortal_legacy.samples import FARMER
from hazards_core.schema.finding import Finding
from hazards_core.schema.rulebook import HouseRules, Overlay
from hazards_core.timeline.calibration import findings

from ..immortal_legacy.character_panel import CharacterPanel
from ..timeline.shelving import Shelving
from ..ui.any_game import GameInputs, for_each_game
from ..ui.page import Page
from ..ui.widget import PageWidget


class Inputs(GameInputs):
    character: Annotated[Character, Character.alone()] = Character()


@lru_cache(maxsize=4)
def audited(game: str, house_rules: Overlay, character: Character) -> Audit:
    return audit(HouseRules(GAMES[game].book).write(house_rules), character, game)


class AuditModel(Page[Inputs]):
    slug = "audit"
    shape = for_each_game(Inputs)
    opening: ClassVar = {"character": FARMER.write()}
    carried: ClassVar = {"character": "character"}
    character = CharacterPanel(("stamina", "gymnastics", "guard"))
    shelf = Shelving()
    keeps = True

    def view(self, inputs: Inputs) -> dict[str, Any]:
        result = audited(inputs.game, inputs.house_rules, inputs.character)
        topics = {topic: list(found) for topic, found in groupby(result.findings, key=lambda finding: finding.topic)}
        return {"headline": result.sentence(), "topics": topics, "result": result}

    def own_findings(self, wait: bool) -> Task[list[list[Finding]]] | None:
        who, rules = self.inputs.character, self.inputs.house_rules
        if self.book is not LEGACY:
            return None
        return self.shelf.task((who, rules), lambda shelf, _: list(findings(shelf, who, rules)), wait)

    def summary(self) -> str:
        return "\n".join([super().summary(), *(finding.text for finding in self.context["result"].findings)])


class AuditPage(PageWidget):
    model = AuditModel
