"""What the Ordeals page says in a game's own terms."""

from hazards_core.files import example
from hazards_core.schema.scenario import Scenario
from hazards_core.timeline.game import TimelineGame
from hazards_core.timeline.outcome import CharacterOdds

from ..ui.challenge import Challenge
from ..ui.charts import Chart


class OrdealExtras:
    """These defaults serve any game with a timeline. A game names its subclass in its `GameUI`."""

    first_example = ""  # of its own, for the page to open with
    challenges: tuple[Challenge, ...] = ()
    stock_use = "Each event that needs it"  # takes one share of a stock

    def __init__(self, game: TimelineGame) -> None:
        self.game = game

    def first_ordeal(self) -> Scenario:
        game = self.game
        if self.first_example:
            return example(self.first_example)
        return game.ordeal(until=game.book.calendar.hour, character=game.ordinary)

    def easings(self) -> str:
        """The changes that its advice tries."""
        return f"half the time, or 2 off a {self.game.target}"

    def recovery(self, member: CharacterOdds) -> str:
        """How long a survivor takes to be whole, once every cause has ended. Blank if the game does not say."""
        return ""

    def recovery_chart(self, member: CharacterOdds) -> Chart | None:
        return None
