"""Setting up a small ordeal for a problem, and reading its answers from the core."""

from collections.abc import Callable
from random import Random

from hazards_core.engine.records import replace
from hazards_core.engine.rulebook import Overlay
from hazards_core.engine.table import Face
from hazards_core.immortal_legacy.body import Body, Table
from hazards_core.immortal_legacy.book import BOOK
from hazards_core.immortal_legacy.character import Character
from hazards_core.immortal_legacy.checks import modifier
from hazards_core.immortal_legacy.event import Event
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.quantities import LONGEST
from hazards_core.immortal_legacy.track import stage

STURDY = 500  # HP enough that a question about damage is not cut short by death

FREE_OF_PENALTY = {"knockout.penalty_per_stage": 0}


def ordeal_of(house: Overlay, who: Character, until: int, *events: Event, dice: list[int] | None = None) -> Ordeal:
    faces = tuple(map(Face, dice or ()))
    return Ordeal(house_rules=house, character=who, until=min(until, LONGEST), events=events, dice=faces)


def some_dice(random: Random, house: Overlay, number: int) -> list[int]:
    """Never the top or bottom face, which under open-ended criticals would need a second die."""
    sides = BOOK.under(house).check.die
    return [random.randint(2, sides - 1) if sides > 2 else 1 for _ in range(number)]


def listed(dice: list[int]) -> str:
    return ", ".join(map(str, dice))


def end_of(ordeal: Ordeal) -> Body:
    return ordeal.play(seed=0).body


def marks_of(ordeal: Ordeal) -> int:
    body = end_of(ordeal)
    return ordeal.rules.knockout.fatal_marks if body.ended else len(body.marks)


def stage_of(ordeal: Ordeal) -> int:
    body = end_of(ordeal)
    return ordeal.rules.knockout.stages if body.ended else stage(body, ordeal.rules)


def damage_of(ordeal: Ordeal) -> int:
    return ordeal.setup().start.hp - end_of(ordeal).hp


def modifier_of(skill: str, ordeal: Ordeal) -> int:
    """With the bonus of any drain. A check that fails outright is asked about as if it only had its penalty."""
    body, rules = end_of(ordeal), ordeal.rules
    table = Table(replace(rules, rulings=replace(rules.rulings, stage_five="penalty")), ordeal.character)
    return modifier(body, table, skill) + sum(getattr(timer, "bonus", 0) for timer in body.timers)


def working_of(ordeal: Ordeal, *rules: str) -> str:
    """The log's own lines, as a solution."""
    return " ".join(note.text for note in ordeal.play(seed=0).log if not rules or note.rule in rules)


def followed_by(*events: Event) -> Callable[[Ordeal], Ordeal]:
    return lambda ordeal: replace(ordeal, events=(*ordeal.events, *events))
