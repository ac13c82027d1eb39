"""A run of spending and resting as a scenario, and the Chi that it leaves."""

from collections.abc import Mapping
from operator import attrgetter
from typing import Annotated, Any, ClassVar, Self

from hazards_core.engine import effort
from hazards_core.engine.chance import Chance, Spread
from hazards_core.engine.history import History
from hazards_core.engine.play import Play, play
from hazards_core.engine.question import Question
from hazards_core.engine.setup import Setup
from hazards_core.engine.table import Face
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.caveats import run_caveats
from hazards_core.schema.dice_fields import TypedFace
from hazards_core.schema.fields import ListOf
from hazards_core.schema.records import Many, Part
from hazards_core.schema.rulebook import HouseRules, Overlay, Rulebook
from hazards_core.schema.scenario import Answer, Measure, Scenario
from hazards_core.schema.shown import Columns, column

from ..book import BOOK, Rules
from ..rules.chi import ACTS, Act, Adept, Reservoir
from ..rules.steps import in_order


class Chi(Scenario):
    kind: ClassVar[str] = "chi"
    book: ClassVar[Rulebook[Rules]] = BOOK

    house_rules: Annotated[Overlay, HouseRules(BOOK)] = ()
    dice: Annotated[tuple[Face, ...], ListOf("Dice already rolled", TypedFace(), most=200)] = ()
    character: Annotated[Adept, Part("Character", Adept)] = Adept()
    steps: Annotated[tuple[Act, ...], Many("Steps", ACTS, most=200)] = ()

    def validate(self) -> None:
        for number, act in enumerate(self.steps, 1):
            if reason := act.barred(self.character):
                raise InputError(reason, f"steps.{number}")

    def setup(self) -> Setup[Reservoir]:
        start = Reservoir(well=self.character.well, pool=self.character.pool)
        return in_order(
            BOOK.under(self.house_rules), self.character, start, ((type(act).apply, act) for act in self.steps)
        )

    def odds(self) -> "ChiOdds":
        return ChiOdds(effort.odds(Question(self.setup(), self.dice)))

    def unrolled(self) -> Self:
        return replace(self, dice=())

    def play(self, seed: int | None = None) -> Play[Reservoir]:
        return play(self.setup(), self.dice, seed)

    def measures(self) -> Mapping[str, Measure]:
        return {
            "chi": Measure("Mean usable Chi at the end", lambda odds: odds.usable.mean(), "Chi", -1),
            "short": Measure("Chance of running short", lambda odds: odds.runs_short),
        }


class ChiOdds(Answer):
    def __init__(self, history: History[Reservoir]) -> None:
        self.history, self.exact = history, not history.runs
        self.usable: Spread[int] = history.end.map(lambda chi: chi.usable).sorted()
        self.runs_short: Chance = history.end.chance(lambda chi: chi.went_without)

    def sentence(self) -> str:
        low, high = min(self.usable), max(self.usable)
        left = f"You end with {low if low == high else f'{low} to {high}'} Chi to use."
        if not self.runs_short.possible:
            return left
        if self.runs_short.certain and self.exact:
            return f"You run short of Chi on the way, and go without. {left}"
        return f"{left} The chance of running short on the way is {self.runs_short}."

    def rows(self) -> list[tuple[Any, ...]]:
        return [(f"{chi} Chi", chance) for chi, chance in self.usable.chances().items()]

    def columns(self) -> Columns:
        """A row for the start and for each step, with the mean Chi after it."""
        steps = range(self.history.until + 1)
        columns: Columns = {"step": list(steps)}
        for name in ("usable", "well", "pool"):
            columns |= column(name, (self.history.at(step).mean(attrgetter(name)) for step in steps))
        return columns

    def caveats(self) -> list[str]:
        return run_caveats([self.history])

    def as_json(self) -> dict[str, Any]:
        end = self.history.end
        spreads = {name: dict(end.map(attrgetter(name)).sorted()) for name in ("usable", "well", "pool")}
        unused = [face.value for face in self.history.unused]
        return {**spreads, "runs_short": self.runs_short, "unused_dice": unused, "exact": self.exact}
