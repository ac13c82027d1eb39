"""Fate: a point buys a reroll, a bonus before a roll, or a smaller one after it."""

from typing import Any

from hazards_core.engine.chance import TINY
from hazards_core.engine.dice import M, odds_of
from hazards_core.engine.table import Roll
from hazards_core.timeline.points import Points, Use, roll_with

from .body import Body, Table

USES = {"reroll": Use(), "before": Use(is_before=True, bonus="fate.before"), "after": Use(bonus="fate.after")}
FATE = Points("Fate", "fate", USES, "fate.spend")


def roll(body: Body, table: Table, check: Roll[M]) -> tuple[Body, M]:
    """Make a check, and spend a point on it if the player says so or the character's standing plan does."""
    plan = table.character.spend_fate
    if plan in USES and check.target is not None and body.fate:
        tag = table.tag()
        if not tag and not (tag is None and table.plays_best):
            return _by_plan(body, table, check, plan)
    return FATE.roll(body, table, check, plan == "best")


def _by_plan(body: Body, table: Table, check: Roll[Any], plan: str) -> tuple[Body, Any]:
    """A plan spends a point only where it could help. A meaning above 0 is a success."""
    if plan == "after":
        plain, boosted = roll_with(table, check, (table.rules.fate.after,))
        return (FATE.add_after(body, table, check, plan), boosted) if plain <= 0 < boosted else (body, plain)
    if plan == "before" and _chance(check, table.rules.fate.before) > _chance(check, 0) + TINY:
        return FATE.add_before(body, table, check, plan)
    result = table.roll(check)
    if plan == "reroll" and result <= 0 and _chance(check, 0) > 0:
        return FATE.reroll(body, table, check)
    return body, result


def _chance(check: Roll[Any], boost: int) -> float:
    return sum(
        chance for meant, chance in odds_of(check.die, check.meaning, check.shift + boost, check.detail) if meant > 0
    )
