"""A check: a die plus a modifier, against a DL or for its total."""

from collections.abc import Callable, Hashable

from hazards_core.engine.chance import Chance, Spread
from hazards_core.engine.dice import Die, M, Meaning, odds_of, reaches, throw_of
from hazards_core.engine.table import Roll
from hazards_core.engine.values import Bundle, replace

from . import fate
from .body import Body, Table
from .book import Rules
from .track import penalty, stage

HOPELESS = -1_000_000  # the modifier of a check that fails outright


class CheckDie(Die):
    """One roll. Its natural is counted up from the lowest possible roll, which so is a natural 1 on any dice."""

    def throw(self, face: Callable[[], int]) -> tuple[int, int]:
        rolled = face()
        return rolled - self.dice.lowest + 1, rolled


class OpenEnded(CheckDie):
    """The highest roll adds one more roll and the lowest subtracts one, once only."""

    def throw(self, face: Callable[[], int]) -> tuple[int, int]:
        natural, rolled = super().throw(face)
        if rolled == self.dice.highest:
            return natural, rolled + face()
        return natural, (rolled - face() if natural == 1 else rolled)


def die_of(rules: Rules) -> Die:
    return throw_of(rules.check.die, OpenEnded if rules.rulings.criticals == "open-ended" else CheckDie)


# What a check can mean, from its margin over the DL. A meaning above 0 is a success.


def passes_or_fumbles(natural: int, margin: int, detail: None) -> int:
    """1 for a success, 0 for a failure, and −1 for a Critical Failure."""
    return 1 if margin >= 0 else -1 if natural == 1 else 0


def points_above(natural: int, margin: int, most: int) -> int:
    return max(0, min(margin, most))


def full_steps(natural: int, total: int, points: int) -> int:
    return total // points if total > 0 else 0


def modifier(body: Body, table: Table, skill: str) -> int:
    """What the character adds to the die for a skill, as they are now."""
    rules = table.rules
    if rules.rulings.stage_five == "fails" and stage(body, rules) == rules.knockout.stages:
        return HOPELESS
    total = table.character.modifier(skill) - penalty(body, rules)
    for active in body.effects:
        total = total + active.effect.bonus(skill)
    return total


def fails_outright(bonus: int) -> bool:
    return bonus < HOPELESS // 2


def chance_to_pass(rules: Rules, bonus: int, dl: int, begun: tuple[int, ...] = ()) -> Chance:
    """Before the roll, or once the faces `begun` are down."""
    return Spread(dict(odds_of(die_of(rules), reaches, bonus - dl, None, begun))).chance(bool)


class Attempt(Bundle):
    """Anyone's check. `rule` calls for it, and `what` is the thing that it is about, if its name needs one."""

    rule: str
    skill: str
    modifier: int
    dl: int | None
    what: str = ""


def attempt(body: Body, table: Table, check: Attempt, meaning: Meaning[M], detail: Hashable = None) -> tuple[Body, M]:
    """Roll it, and learn what it means. The body comes back too, since Fate may have been spent."""
    about = {"skill": check.skill, "what": check.what}
    roll = Roll(die_of(table.rules), meaning, check.modifier, check.dl, detail, check.rule, "check.roll", about)
    if table.rules.rulings.stage_five == "fails" and fails_outright(check.modifier):
        roll = replace(roll, says="track.stage_five", cites="track.stage_five")
    return fate.roll(body, table, roll)


def check(body: Body, table: Table, skill: str, dl: int, what: str, rule: str, bonus: int = 0) -> tuple[Body, bool]:
    """The character's own check, which passes if it reaches the DL."""
    return attempt(body, table, Attempt(rule, skill, modifier(body, table, skill) + bonus, dl, what), reaches)
