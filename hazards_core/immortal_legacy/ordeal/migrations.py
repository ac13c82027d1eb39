"""Keeping the past of a version 1 journal as it was played, where today's rules would tell it otherwise."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial, reduce
from itertools import combinations
from typing import Any

from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.journal import Journal
from hazards_core.schema.migrations import with_plans

from .sitting import OrdealSitting

OLD_NIGHTS = {"recovery.night_gap": 0, "rulings.night_ends": "all"}
OLD_OVERLAPS = {"rulings.spells": "first"}


def as_once_played(kind: Any, journal: Journal) -> Journal:
    """The journal with as few of the old ways in its plans as will tell the same story."""
    ways: list[Callable[[Any], Any]] = [partial(_under, OLD_NIGHTS), partial(_under, OLD_OVERLAPS), _with_last_spells]

    def played(some: Sequence[Callable[[Any], Any]]) -> Journal:
        return with_plans(kind, journal, lambda plan: reduce(lambda each, way: way(each), some, plan))

    old = played(ways)
    if OrdealSitting.replayed(kind, old).differs:  # it has been tampered with, and must go on saying so
        return old
    for some in (each for size in range(len(ways)) for each in combinations(ways, size)):
        with suppress(InputError):
            if _story(kind, newer := played(some)) == _story(kind, old):
                return OrdealSitting.replayed(kind, newer).with_outcomes()
    return old


def _under(house_rules: dict[str, Any], plan: Any) -> Any:
    return replace(plan, house_rules=tuple(sorted((dict(plan.house_rules) | house_rules).items())))


def _with_last_spells(plan: Any) -> Any:
    """A repeating spell used to begin once more at the ordeal's last instant."""
    events = []
    for event in plan.events:
        events.append(event)
        if plan.within_its_time(event) != event:
            events.append(replace(event, at=plan.until, repeat=None, times=None))
    return replace(plan, events=tuple(events))


def _story(kind: Any, journal: Journal) -> Any:
    sitting = OrdealSitting.replayed(kind, journal)
    return sitting.now, len(sitting.due), [(line.time, line.player, line.text) for line in sitting.log if line.rule]
