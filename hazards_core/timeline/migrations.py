"""Reading the journals, evenings and parties that earlier releases stored."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial, reduce
from hashlib import sha256
from itertools import combinations, count
from typing import Any, ClassVar, Self

from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.ids import identified
from hazards_core.schema.names import plain
from hazards_core.schema.party import Party
from hazards_core.schema.records import keyed
from hazards_core.schema.scenario import Scenario

from .journal import JOURNAL, VERSION, Journal, Planned, planning


class Played(Scenario):
    """A kind of scenario that has a `party` and a `journal`."""

    played_by: ClassVar[Any]  # its class of `Sitting`
    former_rules: ClassVar[tuple[dict[str, Any], ...]] = ()  # house rules, each for a way in which version 1 played

    @classmethod
    def read(cls, raw: Any, without: tuple[str, ...] = ()) -> Self:
        keys = keyed(raw)
        with suppress(InputError):  # reading it as it stands will say what is wrong
            if isinstance(entries := keys.get("journal"), list) and is_outdated(JOURNAL.read(entries[:1])):
                unplayed = super().read(keys | {"journal": None}, without)
                keys = upgraded(unplayed, JOURNAL.read(entries))[0].write()
        return super().read(keys, without)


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
        entries = _as_once_played(kind, with_plans(kind, journal + undone, identify))
    except InputError:
        return replace(scenario, journal=journal), undone  # replaying it will say which entry is at fault
    made = plans[: max(1, sum(isinstance(entry, Planned) for entry in journal))]
    scenario = _with_ids(scenario, made[-1] if made else None, ids)
    return replace(scenario, journal=entries[: len(journal)]), entries[len(journal) :]


def _as_once_played(kind: Any, journal: Journal) -> Journal:
    """The journal with as few of the old ways in its plans as will tell the same story."""
    if not kind.former_rules:
        return journal
    ways: list[Callable[[Any], Any]] = [*(partial(_under, rules) for rules in kind.former_rules), _with_last_spells]

    def played(some: Sequence[Callable[[Any], Any]]) -> Journal:
        return with_plans(kind, journal, lambda plan: reduce(lambda each, way: way(each), some, plan))

    def story(entries: Journal) -> Any:
        sitting = kind.played_by.replayed(kind, entries)
        return sitting.now, len(sitting.due), [(line.time, line.player, line.text) for line in sitting.log if line.rule]

    old = played(ways)
    if kind.played_by.replayed(kind, old).differs:  # it has been tampered with, and must go on saying so
        return old
    for some in (each for size in range(len(ways)) for each in combinations(ways, size)):
        with suppress(InputError):
            if story(newer := played(some)) == story(old):
                return tuple(kind.played_by.replayed(kind, newer).with_outcomes())
    return old


def _under(house_rules: dict[str, Any], plan: Any) -> Any:
    return replace(plan, house_rules=tuple(sorted((dict(plan.house_rules) | house_rules).items())))


def _with_last_spells(plan: Any) -> Any:
    """In version 1, a repeating spell began once more at the ordeal's last instant."""
    events = []
    for event in plan.events:
        events.append(event)
        if plan.within_its_time(event) != event:
            events.append(replace(event, at=plan.until, repeat=None, times=None))
    return replace(plan, events=tuple(events))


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


def upgraded_evening(kind: Any, keys: dict[str, Any], undone: Journal, id: str) -> tuple[Any, Journal]:
    """The scenario of an evening that a browser has kept, and what can be redone in it."""
    journal, unplayed = JOURNAL.read(keys.get("journal", [])), kind.read(keys | {"journal": None})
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
