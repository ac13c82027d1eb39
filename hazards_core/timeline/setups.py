"""What the engine is given for each member of an ordeal."""

from collections.abc import Mapping, Sequence
from typing import Any

from hazards_core.engine.clock import FOREVER, Agenda, Moment
from hazards_core.engine.history import Read
from hazards_core.engine.setup import Setup
from hazards_core.engine.table import Face
from hazards_core.engine.values import replace

from .event import Happening
from .mechanics import mechanics_of
from .state import begins_at
from .stock import rationed

Setups = list[tuple[Setup[Any], tuple[Face, ...]]]  # each member's, with their first dice


def scripts(ordeal: Any, since: int, stock: Mapping[str, int], living: Sequence[bool]) -> list[list[Happening]]:
    """The turns that the events have for each member from a time on, with so much left in stock."""
    timers = [
        (event, (replace(event, who=()) if event.who else event).scheduled(place))
        for place, event in enumerate(ordeal.linked_events())
    ]
    if since:
        turn_of = Agenda((), FOREVER, Moment(since)).turn_of
        turns = ((event, timer, turn_of(timer)) for event, timer in timers)
        timers = [(event, replace(timer, first=turn)) for event, timer, turn in turns if turn is not None]
    own = [
        [timer for event, timer in timers if is_alive and event.befalls(member, ordeal.members)]
        for member, is_alive in zip(ordeal.members, living, strict=True)
    ]
    return rationed(own, stock, ordeal.limit, [member.served_last for member in ordeal.members]) if stock else own


def aiming(setups: Setups, plays_best: bool = False) -> Setups:
    """With the goal of any decisions in them."""
    goals = (Read((mechanics_of(setup.character).peril, setup.rules)) for setup, _ in setups)
    return [
        (setup._replace(goal=goal, plays_best=plays_best), dice)
        for (setup, dice), goal in zip(setups, goals, strict=True)
    ]


def from_the_start(ordeal: Any) -> Setups:
    """They hold no name, so that a new name asks no new question."""
    rules, wording, setups = ordeal.rules, ordeal.book.wording, []
    bodies = [mechanics_of(ordeal).body_of(member, rules) for member in ordeal.members]
    own = scripts(ordeal, 0, ordeal.stock, [not body.dead for body in bodies])
    for place, (member, body, script) in enumerate(zip(ordeal.members, bodies, own, strict=True)):
        scores, since = replace(member, name="", id=""), begins_at(0) if member.running else None
        setups.append(
            (Setup(rules, scores, body, tuple(script), ordeal.until, wording, None, since), ordeal.dice_of(place))
        )
    return aiming(setups)
