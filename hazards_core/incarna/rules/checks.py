"""The i20 check with its six outcomes."""

from collections.abc import Callable
from typing import Any

from hazards_core.engine.dice import Die, M, Meaning, throw_of
from hazards_core.engine.notation import as_dice
from hazards_core.engine.table import BaseTable, Roll
from hazards_core.engine.values import Bundle
from hazards_core.schema.dice_fields import Amount
from hazards_core.schema.fields import Whole

from ..book import CheckNumbers, Rules

OUTCOMES = {-3: "Disastrous", -2: "Dire", -1: "Failure", 1: "Simple success", 2: "Major success", 3: "Extraordinary"}
BEST = max(OUTCOMES)


def ability_field(name: str) -> Whole:
    return Whole(f"{name} modifier", -5, 15)


def damage_field() -> Amount:
    return Amount("Damage", 0, 10_000, rounds_up=True)


def skill_field(name: str) -> Whole:
    return Whole(name, 0, 5)


class TwoDice(Die):
    """Advantage keeps the better of two, and disadvantage the worse."""

    better: bool

    @property
    def words(self) -> str:
        return "advantage: the better of two rolls" if self.better else "disadvantage: the worse of two rolls"

    def throw(self, face: Callable[[], int]) -> tuple[int, int]:
        kept = (max if self.better else min)(face(), face())
        return kept, kept


def outcome(natural: int, margin: int, numbers: CheckNumbers) -> int:
    """The measure of a check, from −3 to 3."""
    if natural == as_dice(numbers.die).lowest:
        return -BEST
    if natural >= numbers.critical:
        return BEST
    if margin < 0:
        return -2 if margin <= -numbers.degree else -1
    return 2 if margin >= numbers.degree else 1


def rc(natural: int, margin: int, numbers: CheckNumbers) -> int:
    return max(0, outcome(natural, margin, numbers))


def succeeds(natural: int, margin: int, numbers: CheckNumbers) -> bool:
    return outcome(natural, margin, numbers) > 0


class Attempt(Bundle):
    """A check that `rule` calls for. `edge` is above 0 for advantage and below it for disadvantage."""

    rule: str
    modifier: int
    dc: int
    edge: int = 0


def _outcome_name(natural: int, margin: int, numbers: CheckNumbers) -> str:
    return OUTCOMES[outcome(natural, margin, numbers)]


def check(table: BaseTable[Rules, Any], attempt: Attempt, meaning: Meaning[M], who: str = "", **about: Any) -> M:
    numbers, edge = table.rules.check, attempt.edge
    die = throw_of(numbers.die, TwoDice, better=edge > 0) if edge else throw_of(numbers.die)
    about |= {"who": who, "advantage": edge > 0}
    working = attempt.rule, "journey.checks", about, _outcome_name, "", succeeds
    return table.roll(Roll(die, meaning, attempt.modifier, attempt.dc, numbers, *working))
