"""Taking back a pack that changed hands in play, or handing it over again."""

from collections.abc import Sequence
from itertools import zip_longest

from hazards_core.engine.values import replace
from hazards_core.timeline.journal import Entry, Planned

from ..rules.encumbrance import Item
from ..rules.route import Traveller

Carried = dict[str, list[Item]]  # by each traveller's id


def is_handover(entry: Entry) -> bool:
    """Any other change to a journey's plan goes with the press before it, and outlasts an Undo."""
    return isinstance(entry, Planned) and not entry.follows


def _carried(party: Sequence[Traveller]) -> Carried:
    return {each.id: list(each.items) for each in party}


def _only_in(these: Carried, those: Carried) -> list[tuple[str, Item]]:
    found = []
    for who, items in these.items():
        others = list(those.get(who, items))
        for item in items:
            if item in others:
                others.remove(item)
            else:
                found.append((who, item))
    return found


def repacked(
    party: Sequence[Traveller], before: Sequence[Traveller], after: Sequence[Traveller]
) -> tuple[Traveller, ...]:
    """`party`, with the items moved that moved from `before` to `after`. One that has been edited since stays put."""
    now, old, new = _carried(party), _carried(before), _carried(after)
    for lost, gained in zip_longest(_only_in(old, new), _only_in(new, old)):
        if lost and lost[0] in now:
            if lost[1] not in now[lost[0]]:
                continue
            now[lost[0]].remove(lost[1])
        if gained and gained[0] in now:
            now[gained[0]].append(gained[1])
    unedited = {each.id: new[each.id] for each in party if list(each.items) == old.get(each.id)}
    in_order = {who: items for who, items in unedited.items() if len(items) == len(now[who])}
    return tuple(replace(each, items=tuple((now | in_order)[each.id])) for each in party)
