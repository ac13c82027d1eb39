"""What follows a reader between chapters. The browser keeps it; this is the page's copy."""

from collections.abc import Callable
from typing import Any


def is_a_file(value: Any) -> bool:
    """Whether something in the store is the table of a file of its own, as a shelf or a party is."""
    return isinstance(value, dict) and "kind" in value and "page" not in value


class Store:
    """`own` values last. `borrowed` ones came in a link or file, and hold for one tab over the reader's own."""

    def __init__(self, own: dict[str, Any] | None = None, borrowed: dict[str, Any] | None = None) -> None:
        self.own, self.borrowed = dict(own or {}), dict(borrowed or {})
        # What the browser has yet to be told.
        self.kept: dict[str, Any] = {}
        self.amended: dict[str, Any] = {}  # what it is to be told with the next change, since opening writes nothing
        self.records: dict[str, Any] = {}  # each of `own` that has been read
        self.changed: dict[str, None] = {}  # the names of all that this page has kept
        self.borrowed_before, self.newly_borrowed = dict(self.borrowed), False

    def get(self, name: str) -> dict[str, Any] | None:
        value = self.borrowed.get(name, self.own.get(name))
        return value if isinstance(value, dict) else None

    def covers(self, name: str) -> bool:
        """Whether something borrowed is hiding something of the reader's."""
        return name in self.borrowed and bool(self.own.get(name)) and self.borrowed[name] != self.own[name]

    def read(self, name: str, parse: Callable[[dict[str, Any]], Any]) -> Any:
        """A value as a record, or None. It is parsed once."""
        if name not in self.records and (document := self.get(name)):
            self.records[name] = parse(document)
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
