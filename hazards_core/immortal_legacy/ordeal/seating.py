"""Changing who an ordeal is for. Its events follow the members whom they name."""

from collections.abc import Mapping, Sequence

from hazards_core.engine.values import replace
from hazards_core.schema.ids import identified
from hazards_core.schema.names import listed, same
from hazards_core.schema.party import free_name
from hazards_core.schema.rulebook import Overlay

from ..character import Character
from ..party import Member, fitted
from . import Ordeal
from .stock import Shortage, draws_on, shortages


def _calling(ordeal: Ordeal, names: Mapping[str, str | None]) -> Ordeal:
    """With each `who` by these new names. One whose name is None has gone, and so have events for them alone."""
    known, events = [member.name for member in ordeal.members], []
    for event in ordeal.events:
        who = dict.fromkeys(filter(None, (names.get(name, name) for name in listed(event.who, known))))
        if who or not event.who:
            events.append(replace(event, who=tuple(who)) if set(names) & set(listed(event.who, known)) else event)
    return replace(ordeal, events=tuple(events))


def renamed(ordeal: Ordeal, id: str, name: str) -> Ordeal:
    ordeal = _calling(ordeal, {member.name: name for member in ordeal.party if member.id == id and member.name != name})
    return replace(ordeal, party=tuple(replace(each, name=name) if each.id == id else each for each in ordeal.party))


def making_room(ordeal: Ordeal, member: Member) -> Ordeal:
    """Anyone else who has the member's name gets a number after it."""
    for other in ordeal.party:
        if other.id != member.id and same(other.name, member.name):
            return renamed(ordeal, other.id, free_name(other.name, (each.name for each in ordeal.party)))
    return ordeal


def under(ordeal: Ordeal, house_rules: Overlay) -> Ordeal:
    ordeal = replace(ordeal, house_rules=house_rules)
    return replace(ordeal, party=tuple(fitted(member, ordeal.rules) for member in ordeal.party))


def without(ordeal: Ordeal, id: str) -> Ordeal:
    ordeal = _calling(ordeal, {member.name: None for member in ordeal.party if member.id == id})
    return replace(ordeal, party=tuple(member for member in ordeal.party if member.id != id))


def with_party(ordeal: Ordeal, members: Sequence[Member]) -> Ordeal:
    """From the start, for other members. Events for anyone who is not among them go to them in turn."""
    stay = {member.id: member for member in members if member.id}
    names = {old.name: stay.get(old.id, members[at % len(members)]).name for at, old in enumerate(ordeal.members)}
    party = tuple(fitted(member, ordeal.rules) for member in members)
    return replace(_calling(ordeal.unrolled(), names), party=party, character=Character())


def served_last(ordeal: Ordeal, place: int, stock: str) -> Ordeal:
    member = ordeal.party[place]
    member = replace(member, served_last=tuple(dict.fromkeys((*member.served_last, stock))))
    return replace(ordeal, party=(*ordeal.party[:place], member, *ordeal.party[place + 1 :]))


def unsettled_shortage(ordeal: Ordeal) -> Shortage | None:
    """The next meal or drink that someone would miss only for being listed late."""
    if len(ordeal.party) < 2 or not any(map(draws_on, ordeal.events)):
        return None
    setups = [setup for setup, _ in ordeal.setups()]
    past = ordeal.sitting().now if ordeal.journal else -1
    unsettled = (
        short
        for short in shortages([setup.script for setup in setups], ordeal.until)
        if short.time > past and any(short.key not in ordeal.party[place].served_last for place in short.unserved)
    )
    return min(unsettled, default=None)


def as_a_party(ordeal: Ordeal) -> Ordeal:
    """Everyone at a table has an id, a name and a line of their own, and any dice are in the journal."""
    if ordeal.is_rolled:
        ordeal = ordeal.sitting().scenario
    if ordeal.party:
        party = [replace(member, name=name) for name, member in ordeal.by_name().items()]
    elif ordeal.events or ordeal.journal or ordeal.character.write():
        party = [Member.read({"name": "You", **ordeal.character.write()})]
    else:
        return ordeal
    return replace(ordeal, party=identified(party), character=Character())
