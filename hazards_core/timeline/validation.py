"""Refusing an ordeal whose keys are each allowed, but make no sense together."""

from typing import Any

from hazards_core.engine.notation import Dice
from hazards_core.engine.table import CHOSEN, Face
from hazards_core.errors import InputError
from hazards_core.schema.fields import Choice
from hazards_core.schema.names import among, listed, unknown
from hazards_core.schema.records import inputs_of
from hazards_core.schema.times import RolledTime

from .event import MOST_REPEATS, every_event
from .hazard import Meet, validate_hazards
from .mechanics import mechanics_of


def validate_ordeal(ordeal: Any) -> None:
    _validate_members(ordeal)
    names = [member.name for member in ordeal.members]
    for number, event in enumerate(ordeal.events, 1):
        for name in listed(event.who, names) if event.who else ():
            if name not in names:
                raise unknown("member of the party", name, filter(None, names)).under(f"events.{number}.who")
    if ordeal.hazards or any(isinstance(event, Meet) or event.children() for event in ordeal.events):
        validate_hazards(ordeal.hazards, ordeal.events)
    _validate_needs(ordeal)
    repeats = sum([event.occurrences(ordeal.until) for event in ordeal.events]) * len(names)
    if repeats > MOST_REPEATS:
        advice = "Repeat less often, set fewer times, or end sooner."
        raise InputError(f"These happen {repeats:,} times, and the limit is {MOST_REPEATS:,}. {advice}", "events")
    if ordeal.journal:
        ordeal.played_by.replayed(type(ordeal), ordeal.journal)


def _validate_members(ordeal: Any) -> None:
    if ordeal.party and (ordeal.dice or ordeal.character != type(ordeal.character)()):
        key = "dice" if ordeal.dice else "character"
        raise InputError("With a party, each member has their own scores and dice. Move this to one.", key)
    rules, names = ordeal.rules, [member.name for member in ordeal.members]
    for number, member in enumerate(ordeal.members, 1):
        try:
            member.validate_under(rules)
            if member.name and among(member.name, names[: number - 1]):
                raise InputError("Two of the party have this name. Change one.", "name")
            if faces := ordeal.dice_of(number - 1):
                _validate_dice(ordeal, faces, rules)
        except InputError as error:
            if error.path == "dice" and not ordeal.party:
                raise
            raise error.under(f"party.{number}" if ordeal.party else "character") from None


def _validate_dice(ordeal: Any, faces: tuple[Face, ...], rules: Any) -> None:
    """Where other dice are rolled besides those of checks, only play can tell which a face is for."""
    mechanics = mechanics_of(ordeal)
    for tag in filter(None, dict.fromkeys(face.tag for face in faces if face.tag != CHOSEN)):
        Choice("Tag", mechanics.points.uses if mechanics.points else ()).read_at("dice", tag)
    values = (each.value for holder in (*ordeal.events, *ordeal.hazards, *ordeal.members) for each in inputs_of(holder))
    if not mechanics.rules_roll_amounts and not any(isinstance(value, Dice | RolledTime) for value in values):
        for face in (face for face in faces if face.tag != CHOSEN):
            mechanics.die(rules).dice.shown(face.value)


def _validate_needs(ordeal: Any) -> None:
    """A cure for an illness that nothing brings is a slip of the pen."""
    needs = [
        (f"events.{number}.{need[2]}" if each is event else f"events.{number}", each, need)
        for number, event in enumerate(ordeal.linked_events(), 1)
        for each in every_event((event,))
        if (need := each.needs()) and event.tie_break is None  # what remains of a plan may outlast its cause
    ]
    begun = ordeal.begins() if needs else set()
    for path, event, (sort, name, _) in needs:
        known = sorted(each for kind, each in begun if kind == sort)
        if not among(name, known):
            raise event.missing(sort, name, known).under(path)
