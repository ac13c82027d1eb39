"""Incarna, as the shared pages see it."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ..games import GameUI, SheetParts

if TYPE_CHECKING:
    from hazards_core.schema.rulebook import Overlay

    from ..learning.lessons import Lesson
    from ..learning.problems import Maker


class IncarnaUI(GameUI):
    folder = Path(__file__).parent
    accent = ("#1f5c4a", "#93d3b8")
    cards = "workbook.incarna.travellers:Travellers"
    worth_varying = "a DC, an item's ENC, a score"
    credit = (
        "Incarna is by Kelly Berger (CC BY-NC-SA 3.0). "
        "Exhaustion is from the System Reference Document 5.1 by Wizards of the Coast LLC (CC BY 4.0)."
    )
    notices = (
        "Incarna is at incarna.net, and its licence is at creativecommons.org/licenses/by-nc-sa/3.0.",
        "The System Reference Document 5.1 is at dnd.wizards.com/resources/systems-reference-document, "
        "and its licence is at creativecommons.org/licenses/by/4.0/legalcode.",
    )
    edition = "workbook.incarna.edition:IncarnaEdition"
    chapters = (
        ("encumbrance", "encumbrance:EncumbrancePage", "Encumbrance", "Can I carry all this?"),
        ("exhaustion", "exhaustion:ExhaustionPage", "Exhaustion", "How long until I am rested?"),
        ("journey", "journey:JourneyPage", "Survival journeys", "Will we get there?"),
        ("chi", "chi:ChiPage", "Chi", "Will my Chi last?"),
    )

    def sheet_parts(self, house_rules: Overlay) -> SheetParts:
        return SheetParts(left_out=("journey.sample", "journey.guide"))

    def lessons(self) -> Sequence[Lesson]:
        from .lessons import LESSONS

        return LESSONS

    def problems(self) -> dict[str, Maker]:
        from .problems import MAKERS

        return MAKERS
