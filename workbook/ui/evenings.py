"""The evenings of play that a browser keeps. One is open, and the rest are only read."""

from typing import Any, NamedTuple

from hazards_core.games import GAMES, timeline_game
from hazards_core.schema.documents import FORMAT

from .store import Collection, Store
from .stored_kinds import game_key


class Listed(NamedTuple):
    id: str
    title: str
    began: str
    entries: int
    names: list[str]


class Evenings(Collection):
    """One game's evenings. Each is stored as its file's document."""

    def __init__(self, store: Store, game: str) -> None:
        super().__init__(store, "evening", lambda document: timeline_game(game).read_evening(document))
        self.game, self.open_key = game, game_key("table", game)

    @property
    def open_id(self) -> str:
        return str((self.store.get(self.open_key) or {}).get("evening", ""))

    def open(self) -> Any:
        return self.read(self.open_id)

    def put(self, evening: Any) -> None:
        self.store.keep(self.key(evening.id), evening.document(), evening)

    def choose(self, id: str) -> None:
        if id != self.open_id:
            self.store.keep(self.open_key, {"format": FORMAT, "evening": id})

    def closed(self) -> list[Listed]:
        """The latest first."""
        found = sorted(self.by_id().items(), reverse=True)
        return [_listed(id, each) for id, each in found if id != self.open_id and self._is_ours(each)]

    def _is_ours(self, document: dict[str, Any]) -> bool:
        return bool(document.get("game", next(iter(GAMES))) == self.game)


def _listed(id: str, document: dict[str, Any]) -> Listed:
    names = [str(member.get("name", "")) for member in document.get("party", ()) if isinstance(member, dict)]
    return Listed(id, str(document.get("title", "")), id[:10], len(document.get("journal", ())), names)
