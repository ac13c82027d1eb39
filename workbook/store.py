"""What follows a reader between chapters. The browser keeps it; this is the page's copy."""

from typing import Any


class Store:
    """`own` values last. `lent` ones came in a link or a file, and hold for one tab, over the reader's own."""

    def __init__(self, own: dict[str, Any] | None = None, lent: dict[str, Any] | None = None) -> None:
        self.own, self.lent = dict(own or {}), dict(lent or {})
        # What the browser has yet to be told.
        self.kept: dict[str, Any] = {}
        self.lent_before, self.new_loan = dict(self.lent), False

    def get(self, name: str) -> dict[str, Any] | None:
        value = self.lent.get(name, self.own.get(name))
        return value if isinstance(value, dict) else None

    def covers(self, name: str) -> bool:
        """Whether something lent is hiding something of the reader's."""
        return name in self.lent and bool(self.own.get(name)) and self.lent[name] != self.own[name]

    def keep(self, name: str, value: Any) -> None:
        self.own[name] = self.kept[name] = value
        self.lent.pop(name, None)

    def lend(self, name: str, value: Any) -> None:
        """A link or file has brought this. The browser keeps the earlier loan too, for its Back button."""
        self.lent[name], self.new_loan = value, True
        if value == self.own.get(name):
            del self.lent[name]

    def change(self, name: str, value: Any) -> None:
        """Tinkering with someone else's rules must not wipe out one's own."""
        if self.covers(name) and value != self.own[name]:
            self.lent[name] = value
        else:
            self.keep(name, value)

    def news(self) -> dict[str, Any]:
        lent = None if self.lent == self.lent_before else dict(self.lent)
        news = {"keep": self.kept, "lent": lent, "new_loan": self.new_loan}
        self.kept, self.lent_before, self.new_loan = {}, dict(self.lent), False
        return news
