"""Checks, and the Fate points that can bend them."""

from collections.abc import Callable, Hashable
from functools import cache
from typing import Any

from hazards_core.engine.chance import Chance, Spread
from hazards_core.engine.dice import Die, M, Meaning, odds_of
from hazards_core.engine.notation import plain_die
from hazards_core.engine.table import Question
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.fields import signed

from .body import Body, Table
from .book import Rules
from .track import penalty, stage

FATE_USES = ("reroll", "before", "after")
HOPELESS = -1_000_000  # the modifier of a check that fails outright


class OpenEnded(Die):
    """The top face adds one more die and a 1 subtracts one, once only."""

    def throw(self, face: Callable[[], int]) -> tuple[int, int]:
        natural = face()
        if natural == self.dice.highest:
            return natural, natural + face()
        return natural, (natural - face() if natural == 1 else natural)


@cache
def _die(sides: int, criticals: str) -> Die:
    return (OpenEnded if criticals == "open-ended" else Die)(dice=plain_die(sides))


def die_of(rules: Rules) -> Die:
    return _die(rules.check.die, rules.rulings.criticals)


# What a check can mean, from its margin over the DL. A meaning above 0 is a success.


def passes(natural: int, margin: int, detail: None) -> bool:
    return margin >= 0


def passes_or_fumbles(natural: int, margin: int, detail: None) -> int:
    """1 for a success, 0 for a failure, and −1 for a Critical Failure."""
    return 1 if margin >= 0 else -1 if natural == 1 else 0


def points_above(natural: int, margin: int, most: int) -> int:
    return max(0, min(margin, most))


def full_steps(natural: int, total: int, points: int) -> int:
    return total // points if total > 0 else 0


def _and_boosted(natural: int, margin: int, detail: tuple[Meaning[M], Hashable, int]) -> tuple[M, M]:
    meaning, inner, boost = detail
    return meaning(natural, margin, inner), meaning(natural, margin + boost, inner)


def modifier(body: Body, table: Table, skill: str) -> int:
    """What the character adds to the die for a skill, as they are now."""
    rules = table.rules
    if rules.rulings.stage_five == "fails" and stage(body, rules) == rules.knockout.stages:
        return HOPELESS
    total = table.character.modifier(skill)
    if not (body.marks or body.tiring or body.effects):
        return total
    total = total - penalty(body, rules)
    for active in body.effects:
        total = total + active.effect.bonus(skill)
    return total


def chance_to_pass(rules: Rules, bonus: int, dl: int, begun: tuple[int, ...] = ()) -> Chance:
    """Before the roll, or once the faces `begun` are down."""
    return Spread(dict(odds_of(die_of(rules), passes, bonus - dl, None, begun))).chance(bool)


def check(body: Body, table: Table, skill: str, dl: int, why: str, rule: str, bonus: int = 0) -> tuple[Body, bool]:
    """The character's own check against a DL. The body comes back too, since Fate may have been spent."""
    return roll(body, table, skill, modifier(body, table, skill) + bonus, dl, passes, None, why, rule)


def roll(
    body: Body,
    table: Table,
    skill: str,
    bonus: int,
    dl: int | None,
    meaning: Meaning[M],
    detail: Hashable,
    why: str,
    rule: str,
) -> tuple[Body, M]:
    """Anyone's check: the die plus `bonus`, against a DL or for its total."""
    rules = table.rules
    die = _die(rules.check.die, rules.rulings.criticals)
    plan = table.character.spend_fate
    if table.log is None and plan == "never" and not table.tagged:
        return body, table.roll(die, meaning, bonus if dl is None else bonus - dl, detail)
    asked = Question(f"{skill.capitalize()} {why}".strip(), bonus, dl)
    if use := table.tag():
        if not body.fate:
            raise InputError("There is no Fate point left to spend on this roll.", "dice")
        return _spend(body, table, use, asked, meaning, detail, rule)
    if plan == "never" or dl is None or not body.fate:
        return body, _throw(table, asked, meaning, detail, rule)
    return _follow_plan(body, table, asked, meaning, detail, rule)


def _spend(
    body: Body, table: Table, use: str, asked: Question, meaning: Meaning[M], detail: Hashable, rule: str
) -> tuple[Body, M]:
    if use == "reroll":
        _throw(table, asked, meaning, detail, rule)
        return _reroll(body, table, asked, meaning, detail, rule)
    fate, spent = table.rules.fate, replace(body, fate=body.fate - 1)
    if use == "before":
        table.note("fate.spend", "A Fate point adds {} before the roll.", fate.before)
        return spent, _throw(table, asked._replace(modifier=asked.modifier + fate.before), meaning, detail, rule)
    _, boosted = _throw(table, asked, _and_boosted, (meaning, detail, fate.after), rule)
    _note_boost(table, asked)
    return spent, boosted


def _note_boost(table: Table, asked: Question) -> None:
    if table.log is not None and not fails_outright(asked.modifier):
        total = table.value + asked.modifier + table.rules.fate.after
        verdict = "" if asked.target is None else ": passed" if total >= asked.target else ": still failed"
        table.note("fate.spend", "A Fate point adds {}, which makes {}{}.", table.rules.fate.after, total, verdict)


def _reroll(
    body: Body, table: Table, asked: Question, meaning: Meaning[M], detail: Hashable, rule: str
) -> tuple[Body, M]:
    table.note("fate.spend", "A Fate point buys a reroll.")
    if table.tag():
        raise InputError("Only one Fate point can be spent on a check.", "dice")
    again = asked._replace(name=f"{asked.name} (reroll)")
    return replace(body, fate=body.fate - 1), _throw(table, again, meaning, detail, rule)


def _follow_plan(
    body: Body, table: Table, asked: Question, meaning: Meaning[Any], detail: Hashable, rule: str
) -> tuple[Body, Any]:
    """Spend a point as the character's standing plan says, but only where it could help."""
    fate, plan = table.rules.fate, table.character.spend_fate

    def successes(boost: int) -> list[float]:
        odds = odds_of(die_of(table.rules), meaning, asked.modifier + boost - (asked.target or 0), detail)
        return [chance for meant, chance in odds if meant > 0]

    if plan == "after":
        plain, boosted = _throw(table, asked, _and_boosted, (meaning, detail, fate.after), rule)
        if plain > 0 or boosted <= 0:
            return body, plain
        _note_boost(table, asked)
        return replace(body, fate=body.fate - 1), boosted
    if plan == "before" and sum(successes(fate.before)) > sum(successes(0)) + 1e-9:
        return _spend(body, table, plan, asked, meaning, detail, rule)
    meant = _throw(table, asked, meaning, detail, rule)
    if plan == "reroll" and meant <= 0 and successes(0):
        return _reroll(body, table, asked, meaning, detail, rule)
    return body, meant


def _throw(table: Table, asked: Question, meaning: Meaning[M], detail: Hashable, rule: str) -> M:
    table.asking = asked
    name, bonus, dl = asked.name, asked.modifier, asked.target
    meant = table.roll(die_of(table.rules), meaning, bonus if dl is None else bonus - dl, detail)
    if table.log is None:
        return meant
    if fails_outright(bonus):
        table.note("track.stage_five", "{}: at the end of the track it fails outright.", name)
        return meant
    total = table.value + bonus
    rolled = " then ".join(map(str, table.thrown)) + (f" ({table.value})" if len(table.thrown) > 1 else "")
    verdict = "" if dl is None else f" against DL {dl}: {'passed' if total >= dl else 'failed'}"
    sign = signed(bonus)
    table.note(rule, "{}: rolled {} {} {} = {}{}.", name, rolled, sign[0], sign[1:], signed(total).lstrip("+"), verdict)
    return meant


def fails_outright(bonus: int) -> bool:
    return bonus < HOPELESS // 2
