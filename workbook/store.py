"""What follows a reader between chapters. The browser keeps it; this is the page's copy."""

from typing import Any


class Store:
    """`own` values last. `lent` ones came in a link or a file, and hold for one tab, over the reader's own."""

    def __init__(self, own: dict[str, Any] | None = None, lent: dict[str, Any] | None = None) -> None:
        self.own, self.lent = dict(own or {}), dict(lent or {})
        self.kept: dict[str, Any] = {}  # what the browser has yet to be told
        self.newly_lent: dict[str, Any] = {}

    def get(self, name: str) -> dict[str, Any] | None:
        value = self.lent.get(name, self.own.get(name))
        return value if isinstance(value, dict) else None

    def covers(self, name: str) -> bool:
        """Whether something lent is hiding something of the reader's."""
        return name in self.lent and bool(self.own.get(name)) and self.lent[name] != self.own[name]

    def keep(self, name: str, value: Any) -> None:
        self.own[name] = self.kept[name] = value
        self.lent.pop(name, None)
        self.newly_lent.pop(name, None)

    def lend(self, name: str, value: Any) -> None:
        self.lent[name] = self.newly_lent[name] = value

    def change(self, name: str, value: Any) -> None:
        """Tinkering with someone else's rules must not wipe out one's own."""
        (self.lend if self.covers(name) and value != self.own[name] else self.keep)(name, value)

    def news(self) -> dict[str, Any]:
        news = {"keep": self.kept, "lend": self.newly_lent}
        self.kept, self.newly_lent = {}, {}
        return news
