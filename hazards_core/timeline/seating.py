"""Changing who an ordeal is for. Its events follow the members whom they name."""

from collections.abc import Mapping, Sequence

from hazards_core.engine.values import replace
from hazards_core.schema.ids import identified
from hazards_core.schema.names import listed, same
from hazards_core.schema.party import free_name
from hazards_core.schema.rulebook import Overlay

from .character import BaseCharacter
from .ordeal import BaseOrdeal
from .stock import Shortage, shortages


def calling(who: Sequence[str], names: Mapping[str, str | None]) -> tuple[str, ...]:
    """An event's `who`, with each member by their new name. One whose new name is None has gone."""
    return tuple(dict.fromkeys(filter(None, (names.get(name, name) for name in listed(who, names)))))


def _calling(ordeal: BaseOrdeal, names: Mapping[str, str | None]) -> BaseOrdeal:
    """With each `who` by these new names. Events for those alone who have gone go too."""
    known, events = {member.name: member.name for member in ordeal.members}, []
    for event in ordeal.events:
        who = calling(event.who, {**known, **names})
        if who or not event.who:
            events.append(replace(event, who=who) if set(names) & set(listed(event.who, known)) else event)
    return replace(ordeal, events=tuple(events))


def renamed(ordeal: BaseOrdeal, id: str, name: str) -> BaseOrdeal:
    ordeal = _calling(ordeal, {member.name: name for member in ordeal.party if member.id == id and member.name != name})
    return replace(ordeal, party=tuple(replace(each, name=name) if each.id == id else each for each in ordeal.party))


def making_room(ordeal: BaseOrdeal, member: BaseCharacter) -> BaseOrdeal:
    """Anyone else who has the member's name gets a number after it."""
    for other in ordeal.party:
        if other.id != member.id and same(other.name, member.name):
            return renamed(ordeal, other.id, free_name(other.name, (each.name for each in ordeal.party)))
    return ordeal


def under(ordeal: BaseOrdeal, house_rules: Overlay) -> BaseOrdeal:
    ordeal = replace(ordeal, house_rules=house_rules)
    return replace(ordeal, party=tuple(member.fitted(ordeal.rules) for member in ordeal.party))


def without(ordeal: BaseOrdeal, id: str) -> BaseOrdeal:
    ordeal = _calling(ordeal, {member.name: None for member in ordeal.party if member.id == id})
    return replace(ordeal, party=tuple(member for member in ordeal.party if member.id != id))


def with_party(ordeal: BaseOrdeal, members: Sequence[BaseCharacter]) -> BaseOrdeal:
    """From the start, for other members. Events for anyone who is not among them go to them in turn."""
    stay = {member.id: member for member in members if member.id}
    names = {old.name: stay.get(old.id, members[at % len(members)]).name for at, old in enumerate(ordeal.members)}
    party = tuple(member.fitted(ordeal.rules) for member in members)
    return replace(_calling(ordeal.unrolled(), names), party=party, character=type(ordeal.character)())


def served_last(ordeal: BaseOrdeal, place: int, stock: str) -> BaseOrdeal:
    member = ordeal.party[place]
    member = replace(member, served_last=tuple(dict.fromkeys((*member.served_last, stock))))
    return replace(ordeal, party=(*ordeal.party[:place], member, *ordeal.party[place + 1 :]))


def unsettled_shortage(ordeal: BaseOrdeal) -> Shortage | None:
    """The next meal or drink that someone would miss only for being listed late."""
    if len(ordeal.party) < 2 or not any(event.stock for event in ordeal.events):
        return None
    setups = [setup for setup, _ in ordeal.setups()]
    past = ordeal.sitting().now if ordeal.journal else -1
    unsettled = (
        short
        for short in shortages([setup.script for setup in setups], ordeal.until)
        if short.time > past and any(short.key not in ordeal.party[place].served_last for place in short.unserved)
    )
    return min(unsettled, default=None)


def as_a_party(ordeal: BaseOrdeal) -> BaseOrdeal:
    """Everyone at a table has an id, a name and a line of their own, and any dice are in the journal."""
    if ordeal.is_rolled:
        ordeal = ordeal.sitting().scenario
    if ordeal.party:
        party = [replace(member, name=name) for name, member in ordeal.by_name().items()]
    elif ordeal.events or ordeal.journal or ordeal.character.write():
        party = [replace(ordeal.character, name=ordeal.character.name or "You")]
    else:
        return ordeal
    return replace(ordeal, party=identified(party), character=type(ordeal.character)())
