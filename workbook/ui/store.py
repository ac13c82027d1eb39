"""What follows a reader between chapters. The browser keeps it; this is the page's copy."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any
from zlib import crc32

from hazards_core.errors import InputError
from hazards_core.games import missing_game
from hazards_core.schema.documents import FORMAT

from .stored_kinds import is_sound

BACKUP, ASIDE = "backup", "damaged:"


def checksum(text: str) -> str:
    return f"{crc32(text.encode(errors='replace')):08x}"


def is_a_file(value: Any) -> bool:
    """Whether something in the store is the document of a file of its own, as a shelf or a party is."""
    return isinstance(value, dict) and "kind" in value and "page" not in value


class Store:
    """`own` values last. `borrowed` ones came in a link or file, and hold for one tab over the reader's own.

    A value that cannot be read stays where it is until its place is needed, and then moves to a key of its own.
    """

    def __init__(self, own: dict[str, Any] | None = None, borrowed: dict[str, Any] | None = None) -> None:
        self.own, self.borrowed = dict(own or {}), dict(borrowed or {})
        # What the browser has yet to be told.
        self.kept: dict[str, Any] = {}
        self.amended: dict[str, Any] = {}  # what it is to be told with the next change, since opening writes nothing
        self.records: dict[str, Any] = {}  # each of `own` that has been read
        self.changed: dict[str, None] = {}  # the names of all that this page has kept
        self.borrowed_before, self.newly_borrowed = dict(self.borrowed), False
        self.damaged: dict[str, tuple[str, dict[str, Any]]] = {}  # for each name, that key and what would go there
        for name in [name for name, value in self.own.items() if not is_sound(name, value)]:
            self.set_aside(name)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """If the block fails, nothing that it stored is kept. Any damage that it found is remembered."""
        before = {name: copy(value) for name, value in vars(self).items()}
        try:
            yield
        except Exception:
            vars(self).update(before, damaged=before["damaged"] | self.damaged)
            raise

    def note_damage(self, name: str) -> None:
        if (value := self.own.get(name)) is not None and name not in self.damaged:
            text = value if isinstance(value, str) else json.dumps(value)
            self.damaged[name] = ASIDE + checksum(name + text), {"format": FORMAT, "in_place_of": name, "text": text}

    def set_aside(self, name: str) -> None:
        """Go on as if there were nothing under this name."""
        self.note_damage(name)
        self.own.pop(name, None)

    def asides(self) -> dict[str, dict[str, Any]]:
        moved = {key: value for key, value in self.own.items() if key.startswith(ASIDE) and value}
        return moved | dict(self.damaged.values())

    def get(self, name: str) -> dict[str, Any] | None:
        value = self.borrowed.get(name, self.own.get(name))
        return value if isinstance(value, dict) else None

    def covers(self, name: str) -> bool:
        """Whether something borrowed is hiding something of the reader's."""
        return name in self.borrowed and bool(self.own.get(name)) and self.borrowed[name] != self.own[name]

    def read(self, name: str, parse: Callable[[dict[str, Any]], Any]) -> Any:
        """A value as a record, or None. It is parsed once. One that cannot be raises."""
        if name not in self.records and (document := self.get(name)):
            try:
                self.records[name] = parse(document)
            except InputError:
                if not missing_game(document):  # it is whole, and waits for its game
                    self.note_damage(name)
                raise
        return self.records.get(name)

    def amend(self, name: str, value: Any) -> None:
        """Bring something that an earlier release stored up to date."""
        self.own[name] = self.amended[name] = value
        self.records.pop(name, None)

    def flush(self) -> None:
        self.kept |= self.amended
        self.amended = {}

    def keep(self, name: str, value: Any, record: Any = None) -> None:
        """Store a value, or with None remove one. `record` is what reading it would give."""
        if name in self.damaged:
            self.amend(*self.damaged.pop(name))
        if name != BACKUP and (last := self.get(BACKUP)) and not last.get("behind"):
            self.amend(BACKUP, last | {"behind": True})
        self.amend(name, value)
        self.flush()
        if record is not None:
            self.records[name] = record
        self.changed[name] = None
        self.borrowed.pop(name, None)

    def borrow(self, name: str, value: Any) -> None:
        """A link or file has brought this. The browser keeps the earlier ones too, for its Back button."""
        self.borrowed[name], self.newly_borrowed = value, True
        if value == self.own.get(name):
            del self.borrowed[name]

    def change(self, name: str, value: Any) -> None:
        """Tinkering with someone else's rules must not wipe out one's own."""
        if self.covers(name) and value != self.own[name]:
            self.borrowed[name] = value
        else:
            self.keep(name, value)

    def news(self) -> dict[str, Any]:
        borrowed = None if self.borrowed == self.borrowed_before else dict(self.borrowed)
        news = {"keep": self.kept, "borrowed": borrowed, "newly_borrowed": self.newly_borrowed}
        self.kept, self.borrowed_before, self.newly_borrowed = {}, dict(self.borrowed), False
        return news


class Collection:
    """Things of one kind, each stored under a key of its own.

    So a tab writes only the one that it changed, and can never put back a list that lacks another tab's.
    """

    def __init__(self, store: Store, kind: str, parse: Callable[[dict[str, Any]], Any] = dict) -> None:
        self.store, self.kind, self.parse = store, kind, parse

    def key(self, id: str = "") -> str:
        return f"{self.kind}:{id}" if id else self.kind

    def get(self, id: str = "") -> dict[str, Any]:
        """One as it is stored. Empty if there is none."""
        return self.store.get(self.key(id)) or {}

    def read(self, id: str) -> Any:
        """One as a record, or None. One that cannot be read raises."""
        return self.store.read(self.key(id), self.parse)

    def by_id(self) -> dict[str, dict[str, Any]]:
        ids = (key.removeprefix(f"{self.kind}:") for key in self.store.own if key.startswith(f"{self.kind}:"))
        return {id: document for id in ids if id and (document := self.get(id))}

    def remove(self, id: str) -> None:
        if self.get(id):
            self.store.keep(self.key(id), None)
