"""Reading the journals, evenings and parties that earlier releases stored. A game adds its `as_once_played`."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from hashlib import sha256
from itertools import count
from typing import Any

from hazards_core.engine.values import replace
from hazards_core.errors import InputError

from .ids import identified
from .journal import JOURNAL, VERSION, Journal, Planned, planning
from .names import plain
from .party import Party


def is_outdated(journal: Journal) -> bool:
    return bool(journal) and isinstance(journal[0], Planned) and journal[0].version < VERSION


def upgraded(scenario: Any, journal: Journal, undone: Journal = (), salt: str = "") -> tuple[Any, Journal]:
    """A scenario with its version 1 journal, and what can be redone in that, as they are in version 2.

    Version 1 had no ids. They are made from the journal, so that one file always reads the same.
    """
    kind = type(scenario)
    plans: list[Any] = []
    stem = sha256(json.dumps([salt, JOURNAL.write(journal)]).encode()).hexdigest()[:10]
    ids = (f"{stem}{number:02}" for number in count())

    def identify(plan: Any) -> Any:
        plans.append(_with_ids(plan, plans[-1] if plans else None, ids))
        return plans[-1]

    try:
        entries = scenario.as_once_played(with_plans(kind, journal + undone, identify))
    except InputError:
        return replace(scenario, journal=journal), undone  # replaying it will say which entry is at fault
    made = plans[: max(1, sum(isinstance(entry, Planned) for entry in journal))]
    scenario = _with_ids(scenario, made[-1] if made else None, ids)
    return replace(scenario, journal=entries[: len(journal)]), entries[len(journal) :]


def with_plans(kind: Any, journal: Journal, change: Callable[[Any], Any]) -> Journal:
    """The journal with each of its plans changed, in order."""
    entries, before = list(journal), None
    keys: dict[str, Any] = {}
    for place, entry in enumerate(journal):
        if isinstance(entry, Planned):
            keys = {key: value for key, value in keys.items() if key not in entry.dropped} | json.loads(entry.keys)
            plan = change(kind.read(keys | {"journal": None}))
            step, before = planning(before, plan), plan
            entries[place] = replace(entry, keys=step.keys, dropped=step.dropped, version=step.version)
    return tuple(entries)


def upgraded_evening(kind: Any, table: dict[str, Any], undone: Journal, id: str) -> tuple[Any, Journal]:
    """The scenario of an evening that a browser has kept, and what can be redone in it."""
    journal, unplayed = JOURNAL.read(table.get("journal", [])), kind.read(table | {"journal": None})
    if is_outdated(journal + undone) or not all(member.id for member in unplayed.party):
        scenario, undone = upgraded(unplayed, journal, undone, id)
    else:
        scenario = replace(unplayed, journal=journal)
    scenario.validate()
    return scenario, undone


def upgraded_party(party: Party, evening: Any, document: dict[str, Any]) -> tuple[Party, Any]:
    """A browser's party with ids, and its open evening, whose `document` names those who were `linked` to it.

    Both held those members' state. The party's was the later, if they differ.
    """
    linked = document.get("page", {}).get("linked", ())
    ids = {plain(member.name): member.id for member in (evening.members if evening else ()) if member.name in linked}
    members = identified([replace(each, id=each.id or ids.get(plain(each.name), "")) for each in party.members])
    for member in members if ids else ():
        with suppress(InputError):
            evening = evening if evening.fits(member) else evening.amended(member)
    return replace(party, members=members), evening


def _with_ids(plan: Any, before: Any, ids: Any) -> Any:
    earlier = _paired(before.party if before else (), plan.party)
    party = (replace(member, id=was.id if was else next(ids)) for member, was in zip(plan.party, earlier, strict=True))
    return replace(plan, party=tuple(party))


def _paired(before: Sequence[Any], after: Sequence[Any]) -> list[Any]:
    """Who version 1 took each of a party to be: their namesake, else their twin, else whoever was left over."""

    def called(party: Sequence[Any], place: int) -> Any:
        return plain(party[place].name) or place

    def scores(party: Sequence[Any], place: int) -> Any:
        return replace(party[place], name="", id="")

    pairs: dict[int, int] = {}
    for key in (called, scores):
        for new in range(len(after)):
            twins = (
                old for old in range(len(before)) if old not in pairs.values() and key(before, old) == key(after, new)
            )
            if new not in pairs and (twin := next(twins, None)) is not None:
                pairs[new] = twin
    come = [new for new in range(len(after)) if new not in pairs]
    gone = [old for old in range(len(before)) if old not in pairs.values()]
    if len(come) == len(gone):
        pairs.update(zip(come, gone, strict=True))
    return [before[pairs[new]] if new in pairs else None for new in range(len(after))]
