"""Incarna, as the shared pages see it."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ..games import GameUI

if TYPE_CHECKING:
    from ..learning.lessons import Lesson
    from ..learning.problems import Maker


class IncarnaUI(GameUI):
    folder = Path(__file__).parent
    accent = ("#1f5c4a", "#93d3b8")
    cards = "workbook.incarna.travellers:Travellers"
    worth_varying = "a DC, an item's ENC, a score"
    chapters = (
        ("encumbrance", "encumbrance:EncumbrancePage", "Encumbrance", "Can I carry all this?"),
        ("exhaustion", "exhaustion:ExhaustionPage", "Exhaustion", "How long until I am rested?"),
        ("journey", "journey:JourneyPage", "Survival journeys", "Will we get there?"),
        ("chi", "chi:ChiPage", "Chi", "Will my Chi last?"),
    )

    def lessons(self) -> Sequence[Lesson]:
        from .lessons import LESSONS

        return LESSONS

    def problems(self) -> dict[str, Maker]:
        from .problems import MAKERS

        return MAKERS
