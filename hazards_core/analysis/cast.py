"""The same scenario for several characters, to compare them."""

import re
from typing import TypeGuard

from ..engine.errors import InputError
from ..engine.records import replace
from ..engine.scenario import Scenario
from ..immortal_legacy.ordeal import Member, Ordeal
from ..immortal_legacy.outbreak import Outbreak
from ..immortal_legacy.samples import CHARACTERS
from ..incarna.chi import Chi
from ..incarna.encumbrance import Load
from ..incarna.journey import Journey

# Our own sample characters for Incarna, as changes to the scenario's.
BEARERS = {
    "a small, weak bearer": {"size_factor": 2, "strength_modifier": -1},
    "an average human": {"size_factor": 3, "strength_modifier": 0},
    "a strong human": {"size_factor": 3, "strength_modifier": 4},
}
ADEPTS = {"a novice": {"proficiency": 2, "aptitude": 1}, "a master": {"proficiency": 5, "aptitude": 5}}


def has_one_character(scenario: Scenario) -> TypeGuard[Ordeal | Outbreak]:
    """Whether it is about one character of Immortal Legacy, whose place another could take."""
    return isinstance(scenario, Outbreak) or (isinstance(scenario, Ordeal) and not scenario.party)


def _befalling(ordeal: Ordeal, member: Member) -> list[int]:
    """The numbers of the events that happen to one of a party."""
    return [number for number, each in enumerate(ordeal.events, 1) if each.befalls(member, ordeal.party)]


def alone(path: str) -> str:
    """Where a party member's input is, once they are the only one."""
    return re.sub(r"^party\.\d+", "party.1", path)


def cast_paths(scenario: Scenario, path: str) -> list[str | None]:
    """Where one of a scenario's inputs is in each of its `cast`. None for one who is spared that event."""
    if isinstance(scenario, Ordeal) and scenario.party and path.startswith("events."):
        _, number, key = path.split(".", 2)
        events = (_befalling(scenario, member) for member in scenario.party)
        return [f"events.{own.index(int(number)) + 1}.{key}" if int(number) in own else None for own in events]
    return [alone(path)] * len(cast(scenario))


def cast(scenario: Scenario) -> dict[str, Scenario]:
    """Each member of its party alone, or else its own character and then our samples."""
    if isinstance(scenario, Ordeal) and scenario.party:
        return {
            member.name or f"member {number}": replace(
                scenario,
                party=(member,),
                events=tuple(replace(scenario.events[place - 1], who=()) for place in _befalling(scenario, member)),
            )
            for number, member in enumerate(scenario.party, 1)
        }
    if has_one_character(scenario):
        others = {sample.name: sample for sample in CHARACTERS.values() if sample != scenario.character}
        own = scenario.character.name
        everyone = {own if own and own not in others else "your character": scenario.character, **others}
        return {name: replace(scenario, character=who) for name, who in everyone.items()}
    if isinstance(scenario, Journey):
        names = [who.name for who in scenario.walkers()]
        return {
            f"{name}{f' ({number})' * (names.count(name) > 1)} alone": replace(scenario, party=(traveller,))
            for number, (name, traveller) in enumerate(zip(names, scenario.party, strict=True), 1)
        }
    if isinstance(scenario, Load | Chi):
        samples = BEARERS if isinstance(scenario, Load) else ADEPTS
        changed = {
            name: replace(scenario, character=replace(scenario.character, **scores)) for name, scores in samples.items()
        }
        return {"your character": scenario, **changed}
    raise InputError("This scenario has no character to swap. Compare it with the book, or sweep one of its inputs.")
