"""The evenings of play that a browser keeps. One is open, and the rest are only read."""

from typing import Any, NamedTuple

from hazards_core.schema.documents import FORMAT

from .store import Store

PREFIX, OPEN = "evening:", "table"


class Listed(NamedTuple):
    id: str
    title: str
    began: str
    entries: int
    names: list[str]


class Evenings:
    """Each is stored as its file's table, format and all, under a key of its own, so that none replaces another."""

    def __init__(self, store: Store, kind: Any) -> None:
        self.store, self.kind = store, kind

    @staticmethod
    def key(id: str) -> str:
        return PREFIX + id

    def document(self, id: str) -> dict[str, Any]:
        return self.store.get(self.key(id)) or {}

    def get(self, id: str) -> Any:
        """An evening, or None. One that cannot be read raises."""
        return self.store.read(self.key(id), self.kind.from_document) if self.kind else None

    @property
    def open_id(self) -> str:
        return str((self.store.get(OPEN) or {}).get("evening", ""))

    def open(self) -> Any:
        return self.get(self.open_id)

    def put(self, evening: Any) -> None:
        self.store.keep(self.key(evening.id), evening.document(), evening)

    def choose(self, id: str) -> None:
        if id != self.open_id:
            self.store.keep(OPEN, {"format": FORMAT, "evening": id})

    def closed(self) -> list[Listed]:
        """The latest first."""
        ids = [key.removeprefix(PREFIX) for key in self.store.own if key.startswith(PREFIX)]
        found = ((id, self.document(id)) for id in sorted(ids, reverse=True) if id != self.open_id)
        return [_listed(id, document) for id, document in found if document]


def _listed(id: str, document: dict[str, Any]) -> Listed:
    names = [str(member.get("name", "")) for member in document.get("party", ()) if isinstance(member, dict)]
    return Listed(id, str(document.get("title", "")), id[:10], len(document.get("journal", ())), names)
