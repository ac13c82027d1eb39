"""Fate: a point buys a reroll, a bonus before a roll, or a smaller one after it."""

from collections.abc import Hashable
from typing import Any

from hazards_core.engine.chance import TINY
from hazards_core.engine.dice import M, Meaning, odds_of
from hazards_core.engine.table import Roll
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.fields import Choice
from hazards_core.timeline.mechanics import Points, Use

from .body import Body, Table

FATE = Points(
    "Fate",
    "fate",
    {"reroll": Use(), "before": Use(is_before=True, bonus="fate.before"), "after": Use(bonus="fate.after")},
)


def roll(body: Body, table: Table, check: Roll[M]) -> tuple[Body, M]:
    """Make a check, and spend a point on it if the player says so or the character's standing plan does."""
    if use := table.tag():
        if not body.fate:
            raise InputError("There is no Fate point left to spend on this roll.", "dice")
        return _as_told(body, table, check, Choice("Tag", FATE.uses).read_at("dice", use))
    if table.character.spend_fate == "never" or check.target is None or not body.fate:
        return body, table.roll(check)
    return _by_plan(body, table, check, table.character.spend_fate)


def _as_told(body: Body, table: Table, check: Roll[M], use: str) -> tuple[Body, M]:
    if use == "before":
        return _add_before(body, table, check)
    if use == "after":
        _, boosted = _roll_both_ways(table, check)
        return _add_after(body, table, check), boosted
    table.roll(check)
    return _reroll(body, table, check)


def _by_plan(body: Body, table: Table, check: Roll[Any], plan: str) -> tuple[Body, Any]:
    """A plan spends a point only where it could help. A meaning above 0 is a success."""
    if plan == "after":
        plain, boosted = _roll_both_ways(table, check)
        return (_add_after(body, table, check), boosted) if plain <= 0 < boosted else (body, plain)
    if plan == "before" and _chance(check, table.rules.fate.before) > _chance(check, 0) + TINY:
        return _add_before(body, table, check)
    result = table.roll(check)
    if plan == "reroll" and result <= 0 and _chance(check, 0) > 0:
        return _reroll(body, table, check)
    return body, result


def _chance(check: Roll[Any], boost: int) -> float:
    return sum(
        chance for meant, chance in odds_of(check.die, check.meaning, check.shift + boost, check.detail) if meant > 0
    )


def _spend(body: Body) -> Body:
    return replace(body, fate=body.fate - 1)


def _add_before(body: Body, table: Table, check: Roll[M]) -> tuple[Body, M]:
    body, boost = _spend(body), table.rules.fate.before
    table.note("fate.spend.before", body, boost=boost)
    return body, table.roll(replace(check, modifier=check.modifier + boost))


def _add_after(body: Body, table: Table, check: Roll[Any]) -> Body:
    body = _spend(body)
    if check.says == "check.roll" and table.landed:  # one that failed outright has no total to add to
        boost, target = table.rules.fate.after, check.target
        total = table.landed.total + boost
        passed = target is not None and total >= target
        table.note("fate.spend.after", body, boost=boost, total=total, target=target, passed=passed)
    return body


def _reroll(body: Body, table: Table, check: Roll[M]) -> tuple[Body, M]:
    body = _spend(body)
    table.note("fate.spend.reroll", body)
    if table.tag():
        raise InputError("Only one Fate point can be spent on a check.", "dice")
    return body, table.roll(replace(check, about={**check.about, "reroll": True}, takes_tag=False))


def _roll_both_ways(table: Table, check: Roll[M]) -> tuple[M, M]:
    """What one roll means as it fell, and what it would mean with a point added after it."""
    both: Roll[Any] = check
    return table.roll(replace(both, meaning=_both_ways, detail=(check.meaning, check.detail, table.rules.fate.after)))  # type: ignore[no-any-return]


def _both_ways(natural: int, margin: int, detail: tuple[Meaning[M], Hashable, int]) -> tuple[M, M]:
    meaning, inner, boost = detail
    return meaning(natural, margin, inner), meaning(natural, margin + boost, inner)
