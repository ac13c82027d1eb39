"""All that a browser keeps, as one file, and bringing such a file back among what is there now."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

from hazards_core.errors import InputError
from hazards_core.games import GAMES
from hazards_core.schema.documents import FORMAT, versioned
from hazards_core.schema.fields import count
from hazards_core.schema.nesting import parse_json
from hazards_core.schema.party import Party

from .roster import Roster
from .store import BACKUP, Store, checksum
from .stored_kinds import described
from .works import Works, is_same, title_of

LARGEST_BACKUP = 7_000_000  # a browser holds about 5 million characters

# Each brings one key from a backup's store into the reader's, and names whatever the two have in different versions.
# Those are replaced, if the last argument says so. If not, both are kept.
Join = Callable[[Store, Store, str, bool], list[str]]


def differences(party: Party, members: Iterable[Any], source: str) -> Iterator[str]:
    """Each of a party of whom `members` has another version, and a hint of how they differ."""
    for member in members:
        for own in party.differing([member]):
            mine, theirs = own.write(), member.write()
            keys = [key for key in mine | theirs if key not in ("id", "hp") and mine.get(key) != theirs.get(key)]
            here, there = mine.get("hp", "full"), theirs.get("hp", "full")
            hints = [f"{here} HP here, {there} HP in the {source}"] if here != there else []
            hints += [f"not the same {', '.join(keys).replace('_', ' ')}"] if keys else []
            yield f"{own.name}, in your party: {'; '.join(hints)}"


def write_backup(store: Store) -> str:
    for game in GAMES:
        with suppress(InputError):
            Roster(store, game).party()  # which gives ids to members who have none
    store.flush()
    kept = {name: value for name, value in store.own.items() if value is not None and name != BACKUP}
    document = {"format": FORMAT, "kind": BACKUP, "kept": kept | store.asides()}
    return json.dumps(document, separators=(",", ":"))


def is_a_backup(data: bytes) -> bool:
    return data.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{")


def read_backup(data: bytes) -> dict[str, Any]:
    try:
        document = versioned(parse_json(data.decode("utf-8-sig"), parse_constant=int))  # no browser reads NaN
    except InputError:
        raise
    except ValueError:
        raise InputError("It is not a whole backup. If it is a large one, use “Restore a backup”.") from None
    if document.get("kind") != BACKUP or not isinstance(document.get("kept"), dict):
        raise InputError("It is not a backup of this workbook.")
    return dict(document["kept"])


def restored(store: Store, backup: dict[str, Any], replace: bool) -> tuple[dict[str, Any], list[str]]:
    """What to store, and whatever differs. Anything that only the reader has stays, in either case."""
    mine, theirs, clashes = Store(store.own), Store(backup), []
    parties = {game: (_party(mine, game), _party(theirs, game)) for game in GAMES}  # before their evenings change
    for name, value in list(theirs.own.items()):
        kind = name.partition(":")[0]
        if value is None or kind == BACKUP or value == mine.own.get(name):
            continue
        if kind != "party" or name.partition(":")[2] not in GAMES:  # a party whose game is here is joined below
            clashes += JOINS.get(kind, only_one)(mine, theirs, name, replace)
    for game, (own, brought) in parties.items():
        roster = Roster(mine, game)
        if own.members or brought.members:
            clashes += differences(own, brought.members, "backup")
            roster.put((own.replacing if replace else own.plus)(*brought.members))
    return mine.kept | theirs.asides(), clashes


def _party(store: Store, game: str) -> Any:
    roster = Roster(store, game)
    try:
        return roster.party()
    except InputError:
        store.set_aside(roster.key)
        return roster.party()


def only_one(mine: Store, theirs: Store, name: str, replace: bool) -> list[str]:
    had = mine.get(name)
    if replace or not had:
        mine.keep(name, theirs.own[name])
    return [described(name)] if had else []


def _ticks(mine: Store, theirs: Store, name: str, replace: bool) -> list[str]:
    """Whatever either has done is done."""
    own = mine.get(name) or {}
    both = {
        key: [*own[key], *(each for each in done if each not in own[key])]
        for key, done in theirs.own[name].items()
        if isinstance(done, list) and isinstance(own.get(key), list)
    }
    mine.keep(name, theirs.own[name] | own | both)
    return []


def _evening(mine: Store, theirs: Store, name: str, replace: bool) -> list[str]:
    document, had = theirs.own[name], mine.get(name)
    if replace or not had:
        here, there = (count(len(each.get("journal") or ()), "step") for each in (had or {}, document))
        return [f"{each}: {here} here, {there} in the backup" for each in only_one(mine, theirs, name, replace)]
    kind, _, id = name.partition(":")
    id = id[:17] + checksum(json.dumps(document))  # it keeps its date and time
    mine.keep(f"{kind}:{id}", document | {"page": document.get("page", {}) | {"evening": id}})
    return [described(name)]


def _variant(mine: Store, theirs: Store, name: str, replace: bool) -> list[str]:
    from .kept_variants import KeptVariants  # here, so that a page opens without the designer's tools

    variant = KeptVariants(theirs).named(name.partition(":")[2])
    if replace or not mine.get(name) or not variant:
        return only_one(mine, theirs, name, replace)
    KeptVariants(mine).add(variant)
    return [described(name)]


def _work(mine: Store, theirs: Store, name: str, replace: bool) -> list[str]:
    slug, _, id = name.partition(":")[2].partition(":")
    works, work = Works(mine, slug), theirs.own[name]
    had = works.get(id)
    if is_same(work, had):
        return []
    if had and not replace:
        works.put_by(work)
    elif id:
        mine.keep(name, work)
    else:
        works.put(work)  # with a new stamp, so that open tabs follow it
    if not had:
        return []
    here, there = (f"“{title_of(each)}”" if title_of(each) else "untitled" for each in (had, work))
    titles = f"{here} here, {there} in the backup; " if here != there else f"{here}; " if title_of(had) else ""
    newer = "yours" if had["stamp"] > work["stamp"] else "the backup's"
    return [f"{described(name)}: {titles}{newer} is newer"]


# The layers above add their own.
JOINS: dict[str, Join] = {
    "challenges": _ticks,
    "progress": _ticks,
    "evening": _evening,
    "variant": _variant,
    "work": _work,
}
