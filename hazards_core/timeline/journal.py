"""A journal: all that has been rolled and done in play, in order. Only Undo takes anything out of one."""

import json
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Any, ClassVar

from hazards_core.engine.table import Face
from hazards_core.errors import InputError
from hazards_core.schema.dice_fields import TypedFace
from hazards_core.schema.fields import Field, Flag, ListOf, Text, Whole, count
from hazards_core.schema.records import Many, Record, Tagged, keyed

# With these limits, a scenario with a full journal still fits in a file.
MOST_ENTRIES, MOST_TEXT = 3_000, 350_000
FULL = "This journal is full. Keep the party's wounds, and start a new one from there."
TICKS = Whole("Time", 0, 10**9)
VERSION = 2
UNPLANNED = ("title", "about", "journal")
FACE = TypedFace(tagged=True)


class Keys(Field):
    """Keys that only a game can read. They are held as JSON, which can be hashed."""

    def read(self, raw: Any) -> str:
        try:
            return json.dumps(keyed(raw), sort_keys=True)
        except TypeError:
            raise InputError("This holds a value that no key takes.") from None

    def write(self, value: str) -> Any:
        return json.loads(value)


KEYS = Keys("Keys")


class Entry(Record):
    """`at` is in ticks of the game's clock. `came` is its outcome: how each one whom it changed stood afterwards.

    One that `follows` was made by the same press as the one before it, and is undone with that.
    """

    do: ClassVar[str]

    at: Annotated[int, TICKS] = 0
    who: Annotated[tuple[str, ...], ListOf("Who", Text("Name"), most=12)] = ()
    came: Annotated[str, Text("What came of it", longest=2_000)] = ""
    follows: Annotated[bool, Flag("Follows")] = False


class Planned(Entry):
    """The keys of the scenario that changed here. The first entry has all of them, and the journal's `version`."""

    do: ClassVar[str] = "plan"

    keys: Annotated[str, KEYS] = "{}"
    dropped: Annotated[tuple[str, ...], ListOf("Dropped", Text("Key"))] = ()
    says: Annotated[str, Text("What the log says of it", longest=400)] = ""
    version: Annotated[int, Whole("Version", 1, VERSION)] = 1


def planning(before: Any, after: Any) -> Planned:
    """The entry that takes a journal from one plan, or from None, to another."""
    old, new = before.write() if before else {}, after.unrolled().write()
    keys = {key: value for key, value in new.items() if key not in UNPLANNED and old.get(key) != value}
    dropped = tuple(key for key in old if key not in new)
    return Planned(keys=json.dumps(keys, sort_keys=True), dropped=dropped, version=1 if before else VERSION)


class Waited(Entry):
    """Time passes, pausing for each roll. If `late`, the checks that come just after `until` fall due too."""

    do: ClassVar[str] = "wait"

    until: Annotated[int, TICKS]
    late: Annotated[bool, Flag("Late")] = False


class Thrown(Entry):
    do: ClassVar[str] = "roll"

    die: Annotated[Face, FACE]
    foregone: Annotated[bool, Flag("Could go only one way")] = False


class Queued(Entry):
    """Dice that were rolled before their rolls fell due. Each goes to that member's next."""

    do: ClassVar[str] = "dice"

    dice: Annotated[tuple[Face, ...], ListOf("Dice", FACE, most=10_000)] = ()


class Acted(Entry):
    do: ClassVar[str] = "act"

    event: Annotated[str, KEYS]


class Restated(Entry):
    """Someone's present state was typed in."""

    do: ClassVar[str] = "state"

    keys: Annotated[str, KEYS] = "{}"


class Restocked(Entry):
    """What is left of a stock was typed in. One that is not among the `keys` is no longer counted."""

    do: ClassVar[str] = "stock"

    keys: Annotated[str, KEYS] = "{}"


Journal = tuple[Entry, ...]
KINDS: dict[type[Record], str] = {
    kind: kind.do for kind in (Planned, Waited, Thrown, Queued, Acted, Restated, Restocked)
}
ENTRIES = Many("Journal", Tagged("Entry", "do", KINDS), most=MOST_ENTRIES + 100)


_keys_of = lru_cache(maxsize=4 * MOST_ENTRIES)(ENTRIES.item.write)


class Written(list[dict[str, Any]]):
    """A journal as a file holds it, for a page that handles it at each press. It is shared, so it is never changed."""

    def __init__(self, journal: Journal) -> None:
        super().__init__(map(_keys_of, journal))
        self.journal = journal

    def __deepcopy__(self, memo: Any) -> "Written":
        return self


written = lru_cache(maxsize=4)(Written)


class JournalField(Field):
    """To forms, sweeps and Undo, a journal is one value, with no inputs inside it."""

    def read(self, raw: Any) -> Journal:
        return raw.journal if isinstance(raw, Written) else ENTRIES.read(raw)

    def write(self, value: Journal) -> list[dict[str, Any]]:
        return ENTRIES.write(value)

    def show(self, value: Journal) -> str:
        return count(len(value), "entry", "entries")


JOURNAL = JournalField("Journal")


def size_of(entry: Entry) -> int:
    """The length of its text."""
    return len(getattr(entry, "keys", "") + getattr(entry, "event", "") + entry.came + "".join(entry.who))


def presses(journal: Journal) -> list[int]:
    """Where each press begins."""
    return [place for place, entry in enumerate(journal) if not entry.follows]


def press_of(entries: Sequence[Entry], entry: int) -> int:
    """Where the press that made an entry begins."""
    return next((place for place in range(entry, -1, -1) if not entries[place].follows), 0)


def undo(journal: Journal, undone: Journal) -> tuple[Journal, Journal]:
    """The journal less its last press, and all that can then be redone."""
    begins = presses(journal)
    cut = begins[-1] if len(begins) > 1 else 0
    return journal[:cut], journal[cut:] + undone


def redo(journal: Journal, undone: Journal) -> tuple[Journal, Journal]:
    cut = [*presses(undone), len(undone), len(undone)][1]
    return journal + undone[:cut], undone[cut:]
