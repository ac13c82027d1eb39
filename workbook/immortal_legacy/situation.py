"""The inputs that every Immortal Legacy calculator has."""

from typing import Annotated, ClassVar

from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.book import BOOK, Rules
from hazards_core.immortal_legacy.character import Character
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.schema.fields import Flag
from hazards_core.timeline.event import BaseEvent

from ..timeline.calculator import BaseSituation

ALLY = Flag("An ally helps if you pass out")  # for every page on which the character helps themselves


class Situation(BaseSituation):
    book: ClassVar = BOOK

    character: Annotated[Character, Character.alone()] = Character()

    @property
    def rules(self) -> Rules:
        return BOOK.under(self.house_rules)

    def ordeal(self, until: int, *events: BaseEvent) -> Ordeal:
        ordeal = Ordeal(
            title=self.title, until=until, character=self.character, events=events, house_rules=self.house_rules
        )
        ordeal.validate()
        return ordeal

    def to_the_end(self, *events: BaseEvent) -> Ordeal:
        """An ordeal that goes on until nothing is left going."""
        return replace(self.ordeal(0, *events), runs_on=True)
