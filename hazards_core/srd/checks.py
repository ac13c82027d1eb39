"""D20 tests: saves and skill checks, with advantage, disadvantage and Heroic Inspiration."""

from collections.abc import Callable
from typing import Annotated, Any, ClassVar

from hazards_core.engine.dice import Die, M, reaches, throw_of
from hazards_core.engine.table import Roll
from hazards_core.engine.values import replace
from hazards_core.schema.fields import Choice
from hazards_core.timeline.check import BaseCheck
from hazards_core.timeline.points import Points, Use

from .body import Body, Table
from .book import BOOK, Rules
from .character import ABILITIES, TESTS

ADVANTAGE, DISADVANTAGE = "advantage", "disadvantage"
BOTH_FAIL = -1
MINDLESS = ("constitution", "intelligence", "wisdom", "charisma")  # the saves that the unconscious still roll


class Pair(Die):
    """Two dice, of which one counts. Its natural face is how far the higher is above that one."""

    edge: str

    @property
    def words(self) -> str:
        return self.edge

    def throw(self, face: Callable[[], int]) -> tuple[int, int]:
        low, high = sorted((face(), face()))
        return (0, high) if self.edge == ADVANTAGE else (high - low, low)


def _of_a_pair(spare: int, margin: int, edge: str) -> int:
    """A failure tells whether a reroll of one die could mend it."""
    return 1 if margin >= 0 else BOTH_FAIL if edge == DISADVANTAGE and margin + spare < 0 else 0


def _regardless(natural: int, margin: int, passes: bool) -> bool:
    return passes


class Inspiration(Points):
    def again(self, check: Roll[Any], meant: Any) -> Roll[Any]:
        """Only the lower die of a pair is rolled again, so the other may settle it."""
        if not isinstance(check.die, Pair):
            return check
        one = replace(check, die=throw_of(check.die.dice), meaning=reaches, detail=None, says="check.roll")
        if meant == (1 if check.die.edge == ADVANTAGE else BOTH_FAIL):
            return replace(one, meaning=_regardless, passes=_regardless, detail=meant > 0, says="check.edge.moot")
        return one


INSPIRATION = Inspiration("Inspiration", "inspiration", {"reroll": Use()}, "inspiration.spend")


def name_of(test: str) -> str:
    return f"{test.capitalize()} {'save' if test in ABILITIES else 'check'}"


def penalty(levels: int, rules: Rules) -> int:
    return levels * rules.exhaustion.penalty


def roll(body: Body, table: Table, check: Roll[M]) -> tuple[Body, M]:
    return INSPIRATION.roll(body, table, check, table.character.spend_inspiration == "best")


def check(
    body: Body, table: Table, test: str, dc: int, rule: str = "check.roll", bonus: int = 0, edge: str | None = None
) -> tuple[Body, bool]:
    """The character's own save or check, which `rule` asks for."""
    if test not in MINDLESS and not body.hp:
        table.note("hp.unconscious" if test in ABILITIES else "hp.helpless.check", test=name_of(test))
        return body, False
    rules, about = table.rules, {"test": name_of(test), "edge": edge}
    modifier = table.character.modifier(test, rules) + bonus - penalty(body.exhaustion, rules)
    asked: Roll[Any] = Roll(throw_of(rules.check.die), reaches, modifier, dc, None, rule, "check.roll", about)
    if edge:
        pair = throw_of(rules.check.die, Pair, edge=edge)
        asked = replace(asked, die=pair, meaning=_of_a_pair, detail=edge, says="check.edge")
    body, meant = roll(body, table, asked)
    return body, meant > 0


class Check(BaseCheck):
    book: ClassVar = BOOK

    skill: Annotated[str, Choice("Save or skill", {test: name_of(test) for test in TESTS})]
    edge: Annotated[str | None, Choice("Rolled with", (ADVANTAGE, DISADVANTAGE), hint="One die")] = None

    @property
    def test(self) -> str:
        return name_of(self.skill)

    def roll(self, body: Body, table: Any, dl: int) -> tuple[Body, bool]:
        return check(body, table, self.skill, dl, bonus=self.bonus, edge=self.edge)
