"""A very small game with no side in the workbook, as a notebook might define."""

from pathlib import Path
from typing import Annotated, ClassVar

from hazards_core.engine.values import Value
from hazards_core.schema.fields import Whole
from hazards_core.schema.game import Game
from hazards_core.schema.matchup import Matchup
from hazards_core.schema.rulebook import HouseRules, Overlay, Rulebook
from hazards_core.schema.scenario import Answer, Measure, Scenario


class Swimming(Value):
    target: int


class Rules(Value):
    swim: Swimming


BOOK = Rulebook("high-tides", "High Tides", Rules, Path(__file__).parent)


class Swum(Answer):
    def __init__(self, lost):
        self.lost = lost

    def sentence(self):
        return f"The sea takes {self.lost:.0%}."


class Swim(Scenario):
    kind: ClassVar[str] = "swim"
    book: ClassVar = BOOK
    house_rules: Annotated[Overlay, HouseRules(BOOK)] = ()
    grit: Annotated[int, Whole("Grit", 0, 5)] = 0

    def odds(self):
        target = BOOK.under(self.house_rules).swim.target
        return Swum(sum(face + self.grit < target for face in range(1, 13)) / 12)

    def measures(self):
        return {"lost": Measure("Lost at sea", lambda answer: answer.lost)}


class Tides(Game):
    book = BOOK
    folder = Path(__file__).parent
    kinds: ClassVar = {Swim: "bench"}
    target = "target"
    first_inputs = ("grit",)

    def cases(self, character=None):
        yield Swim()

    def hazards(self, rule_sets):
        yield Matchup("The sea", "A sailor", Swim())

    def audit(self, house_rules, character=None):
        return []
