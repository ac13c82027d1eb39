"""The i20 check with its six outcomes."""

from collections.abc import Callable
from typing import Any

from hazards_core.engine.dice import Die, M, Meaning
from hazards_core.engine.notation import plain_die
from hazards_core.engine.table import BaseTable, Question
from hazards_core.schema.dice_fields import Amount
from hazards_core.schema.fields import Whole, signed

from .book import CheckNumbers, Rules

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

    def throw(self, face: Callable[[], int]) -> tuple[int, int]:
        kept = (max if self.better else min)(face(), face())
        return kept, kept


def outcome(natural: int, margin: int, numbers: CheckNumbers) -> int:
    """The measure of a check, from −3 to 3."""
    if natural == 1:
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


def check(
    table: BaseTable[Rules, Any], name: str, bonus: int, dc: int, meaning: Meaning[M], rule: str, edge: int = 0
) -> M:
    """Roll against a DC. `edge` is above 0 for advantage and below it for disadvantage."""
    numbers = table.rules.check
    die = TwoDice(dice=plain_die(numbers.die), better=edge > 0) if edge else Die(dice=plain_die(numbers.die))
    if table.log is None:
        return table.roll(die, meaning, bonus - dc, numbers)
    table.asking = Question(name, bonus, dc)
    meant = table.roll(die, meaning, bonus - dc, numbers)
    rolled = f"{table.value}"
    if edge:
        rolled += f" (the {'better' if edge > 0 else 'worse'} of {table.thrown[0]} and {table.thrown[1]})"
    sign, total = signed(bonus), table.value + bonus
    result = OUTCOMES[outcome(table.value, total - dc, numbers)]
    table.note(rule, "{}: rolled {} {} {} = {} against DC {}. {}.", name, rolled, sign[0], sign[1:], total, dc, result)
    return meant
