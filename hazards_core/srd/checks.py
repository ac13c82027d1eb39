"""D20 tests: saves and skill checks, with advantage, disadvantage and Heroic Inspiration."""

from typing import Annotated, Any, ClassVar

from hazards_core.engine.dice import M, reaches, throw_of
from hazards_core.engine.table import Roll
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.fields import Choice
from hazards_core.timeline.check import BaseCheck
from hazards_core.timeline.points import Points, Use

from .body import Body, Table
from .book import BOOK, Rules
from .character import ABILITIES, TESTS

ADVANTAGE, DISADVANTAGE = "advantage", "disadvantage"
BOTH_FAIL = -1
MINDLESS = ("constitution", "intelligence", "wisdom", "charisma")  # the saves that the unconscious still roll


def _second(natural: int, margin: int, first: tuple[str, bool]) -> int:
    """What two dice mean, given the edge and whether the first passed. Two failures are past one reroll's mending."""
    edge, has_passed = first
    passed = int(has_passed) + (margin >= 0)
    return min(passed, 1) if edge == ADVANTAGE else passed - 1


def _pair_passes(natural: int, margin: int, first: tuple[str, bool]) -> bool:
    return _second(natural, margin, first) > 0


def _regardless(natural: int, margin: int, passes: bool) -> bool:
    return passes


class Inspiration(Points):
    def again(self, check: Roll[Any], meant: Any) -> Roll[Any]:
        """Only the lower die of a pair is rolled again, so the other may settle it."""
        if check.meaning is not _second:
            return check
        one = replace(check, grade=None, about={**check.about, "edge": None})
        if meant == (1 if check.about["edge"] == ADVANTAGE else BOTH_FAIL):
            return replace(one, meaning=_regardless, passes=_regardless, detail=meant > 0, says="check.edge.moot")
        return replace(one, meaning=reaches, passes=None, detail=None, says="check.roll")


INSPIRATION = Inspiration("Inspiration", "inspiration", {"reroll": Use()}, "inspiration.spend")


def name_of(test: str) -> str:
    return f"{test.capitalize()} {'save' if test in ABILITIES else 'check'}"


def penalty(levels: int, rules: Rules) -> int:
    return levels * rules.exhaustion.penalty


def roll(body: Body, table: Table, check: Roll[M]) -> tuple[Body, M]:
    return INSPIRATION.roll(body, table, check, table.character.spend_inspiration == "best")


def uninspired(table: Table, check: Roll[M], why: str) -> M:
    if table.tag():
        raise InputError(f"Inspiration cannot be spent on that roll. {why}", "dice")
    return table.roll(check)


def check(
    body: Body, table: Table, test: str, dc: int, rule: str = "check.roll", bonus: int = 0, edge: str | None = None
) -> tuple[Body, bool]:
    """The character's own save or check, which `rule` asks for."""
    if test not in MINDLESS and not body.hp:
        table.note("hp.unconscious" if test in ABILITIES else "hp.helpless.check", test=name_of(test))
        return body, False
    rules = table.rules
    about: dict[str, Any] = {"test": name_of(test), "edge": edge}
    modifier = table.character.modifier(test, rules) + bonus - penalty(body.exhaustion, rules)
    asked: Roll[Any] = Roll(throw_of(rules.check.die), reaches, modifier, dc, None, rule, "check.roll", about)
    if edge:  # Inspiration goes on the second die, when both have been seen
        first = replace(asked, about=about | {"which": "first"}, says="check.edge.first", takes_tag=False)
        detail, about = (edge, uninspired(table, first, "Put the tag on the second die.")), about | {"which": "second"}
        asked = replace(asked, meaning=_second, passes=_pair_passes, grade=_pair_passes, detail=detail)
        asked = replace(asked, says="check.edge", about=about)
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
