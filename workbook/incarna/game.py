"""Incarna, as the shared pages see it."""

from ..games import GameUI


class IncarnaUI(GameUI):
    chapters = (
        ("encumbrance", "encumbrance:EncumbrancePage", "Encumbrance", "Can I carry all this?"),
        ("exhaustion", "exhaustion:ExhaustionPage", "Exhaustion", "How long until I am rested?"),
        ("journey", "journey:JourneyPage", "Survival journeys", "Will we get there?"),
        ("chi", "chi:ChiPage", "Chi", "Will my Chi last?"),
    )
