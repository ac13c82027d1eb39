"""The i20 check with its six outcomes, and damage dice."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from ..engine.dice import Die, M, Meaning
from ..engine.errors import InputError, quoted
from ..engine.fields import Field, Whole, signed
from ..engine.table import Question, Table
from .book import CheckNumbers, Rules

OUTCOMES = {-3: "Disastrous", -2: "Dire", -1: "Failure", 1: "Simple success", 2: "Major success", 3: "Extraordinary"}
BEST = max(OUTCOMES)
MOST_THROWS = 25_000


def ability_field(name: str) -> Whole:
    return Whole(f"{name} modifier", -5, 15)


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


def check(table: Table[Rules, Any], name: str, bonus: int, dc: int, meaning: Meaning[M], rule: str, edge: int = 0) -> M:
    """Roll against a DC. `edge` is above 0 for advantage and below it for disadvantage."""
    numbers = table.rules.check
    die = TwoDice(sides=numbers.die, better=edge > 0) if edge else Die(sides=numbers.die)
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


class Handful(Die):
    count: int

    def throw(self, face: Callable[[], int]) -> tuple[int, int]:
        total = sum([face() for _ in range(self.count)])
        return total, total


def _divided(natural: int, total: int, divisor: int) -> int:
    return max(0, -(-total // divisor))


class Damage(NamedTuple):
    """Such as `d4/2` or `2d6+1`. A division rounds up."""

    dice: int
    sides: int
    plus: int = 0
    divisor: int = 1

    def __str__(self) -> str:
        if not self.dice:
            return str(self.plus)
        dice = f"{self.dice if self.dice > 1 else ''}d{self.sides}"
        return dice + (f"{self.plus:+}" if self.plus else "") + (f"/{self.divisor}" if self.divisor > 1 else "")

    def roll(self, table: Table[Rules, Any]) -> int:
        if not self.dice:
            return self.plus
        if table.log is not None:
            table.asking = Question(f"Damage, {self}")
        return table.roll(Handful(sides=self.sides, count=self.dice), _divided, self.plus, self.divisor)


class DamageField(Field):
    def read(self, raw: Any) -> Damage:
        text = "".join(raw[:80].lower().split()).replace("−", "-") if isinstance(raw, str) else quoted(raw).strip('"')
        if re.fullmatch("[0-9]{1,3}", text):
            return Damage(0, 0, int(text))
        typed = re.fullmatch(r"([1-9]?)d([1-9][0-9]?)([+-][0-9]{1,2})?(?:/([1-9]))?", text)
        if not typed:
            raise InputError(f'{quoted(raw)} is not allowed. Give dice or a number, such as "d4/2", "2d6+1" or 3.')
        damage = Damage(int(typed[1] or 1), int(typed[2]), int(typed[3] or 0), int(typed[4] or 1))
        if damage.sides**damage.dice > MOST_THROWS:
            raise InputError(f"{quoted(raw)} is too many dice. Use fewer (up to 5d6 or 4d12), and add a number.")
        return damage

    def write(self, value: Damage) -> str:
        return str(value)
