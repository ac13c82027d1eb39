"""Cliffs, loopholes and broken promises."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any

from hazards_core.analysis.audit import Audit, audit
from hazards_core.engine.tasks import Task
from hazards_core.games import GAMES, timeline_games
from hazards_core.schema.finding import Finding
from hazards_core.schema.game import Game, of_the_rules
from hazards_core.schema.lengths import IN_METRES
from hazards_core.schema.records import Slot
from hazards_core.schema.rulebook import HouseRules
from hazards_core.timeline.calibration import findings
from hazards_core.timeline.game import TimelineGame

from ..timeline.character_panel import CharacterPanel
from ..timeline.shelving import Shelving
from ..ui.any_game import GameInputs, for_each_game, rules_path
from ..ui.page import Page
from ..ui.stored_kinds import game_key
from ..ui.widget import PageWidget


def character_path(game: str) -> str:
    return rules_path(game_key("character", game)).replace(":", "_")


class Inputs(GameInputs):
    """Each game with a timeline has a character of its own here."""

    @classmethod
    def slots_for(cls, games: Sequence[Game]) -> dict[str, Slot]:
        kinds = {game.book.game: game.character for game in games if isinstance(game, TimelineGame)}
        characters = {character_path(game): Slot(kind.alone(), kind()) for game, kind in kinds.items()}
        return characters | super().slots_for(games)

    @property
    def audited(self) -> Any:
        return getattr(self, character_path(self.game), None)


class AuditedCharacter(CharacterPanel):
    @property
    def path(self) -> str:
        return character_path(self.page.inputs.game)


@of_the_rules
@lru_cache(maxsize=4)
def _kept(*question: Any) -> list[Audit]:
    """A place for an audit, once all of its odds are final."""
    return []


class AuditModel(Page[Inputs]):
    slug = "audit"
    shape = for_each_game(Inputs)
    character = AuditedCharacter()
    shelf = Shelving()
    keeps = True

    def __init__(self, **entered: Any) -> None:
        games = timeline_games()
        self.characters = {game_key("character", name): character_path(name) for name in games}
        super().__init__(**{character_path(name): game.ordinary.write() for name, game in games.items()} | entered)

    @property
    def carried_paths(self) -> dict[str, str]:
        return super().carried_paths | self.characters

    def view(self, inputs: Inputs) -> dict[str, Any]:
        kept = _kept(inputs.game, inputs.house_rules, inputs.audited, IN_METRES.get())
        rules = HouseRules(GAMES[inputs.game].book).write(inputs.house_rules)
        result = kept[0] if kept else audit(rules, inputs.audited, inputs.game)
        if not kept and all(task.done for task in self.tasks.asking_now.values()):
            kept.append(result)
        topics = {topic: list(found) for topic, found in groupby(result.findings, key=lambda finding: finding.topic)}
        return {"headline": result.sentence(), "topics": topics, "result": result}

    def own_findings(self, wait: bool) -> Task[list[list[Finding]]] | None:
        who, rules = self.inputs.audited, self.inputs.house_rules
        if who is None:
            return None
        return self.shelf.task((who, rules), lambda shelf, _: list(findings(shelf, who, rules)), wait)

    def summary(self) -> str:
        return "\n".join([super().summary(), *(finding.text for finding in self.context["result"].findings)])


class AuditPage(PageWidget):
    model = AuditModel
