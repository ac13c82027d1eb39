"""An audit of the rules in force: what the maths says that the text does not."""

from collections.abc import Mapping
from typing import Any

from hazards_core.games import GAMES
from hazards_core.schema.fields import count
from hazards_core.schema.finding import TOPICS, Finding
from hazards_core.schema.names import unknown
from hazards_core.schema.rulebook import HouseRules
from hazards_core.schema.shown import Columns, Shown


class Audit(Shown):
    def __init__(self, findings: list[Finding]) -> None:
        self.findings = sorted(findings, key=lambda finding: TOPICS.index(finding.topic))

    def sentence(self) -> str:
        flagged = sum(finding.flagged for finding in self.findings)
        return f"{count(len(self.findings), 'finding')}, of which {flagged} may need a designer's eye."

    def columns(self) -> Columns:
        return {
            key: [getattr(finding, key) for finding in self.findings] for key in ("topic", "flagged", "text", "page")
        }

    def rows(self) -> list[tuple[Any, ...]]:
        return [("!" if finding.flagged else "", finding.topic, finding.text) for finding in self.findings]


def audit(house_rules: Mapping[str, Any] | None = None, character: Any = None, game: str = next(iter(GAMES))) -> Audit:
    """Work every finding out afresh under these house rules, for this character or else the game's usual sample."""
    if game not in GAMES:
        raise unknown("game", game, GAMES)
    return Audit(GAMES[game].audit(HouseRules(GAMES[game].book).read(house_rules or {}), character))
