"""An audit of the rules in force: what the maths says that the text does not."""

from collections.abc import Mapping
from typing import Any

from ..engine.errors import unknown
from ..engine.fields import count
from ..engine.rulebook import HouseRules
from ..engine.scenario import Shown
from ..immortal_legacy import book as legacy
from ..immortal_legacy.character import Character
from ..immortal_legacy.samples import FARMER
from ..incarna import book as incarna
from .audit_incarna import incarna_findings
from .audit_legacy import LegacyAudit
from .finding import TOPICS, Finding


class Audit(Shown):
    def __init__(self, findings: list[Finding]) -> None:
        self.findings = sorted(findings, key=lambda finding: TOPICS.index(finding.topic))

    def sentence(self) -> str:
        flagged = sum(finding.flagged for finding in self.findings)
        return f"{count(len(self.findings), 'finding')}, of which {flagged} may need a designer's eye."

    def rows(self) -> list[tuple[Any, ...]]:
        return [("!" if finding.flagged else "", finding.topic, finding.text) for finding in self.findings]


def audit(
    house_rules: Mapping[str, Any] | None = None, character: Character = FARMER, game: str = legacy.BOOK.game
) -> Audit:
    """Work every finding out afresh under these house rules. `character` is for Immortal Legacy."""
    if game == legacy.BOOK.game:
        return Audit(LegacyAudit(character, HouseRules(legacy.BOOK).read(house_rules or {})).findings())
    if game == incarna.BOOK.game:
        return Audit(list(incarna_findings(HouseRules(incarna.BOOK).read(house_rules or {}))))
    raise unknown("game", game, (legacy.BOOK.game, incarna.BOOK.game))
