"""What a reader has made in a chapter, as the browser keeps it for another day."""

import json
from time import time
from typing import Any

from hazards_core.schema.documents import FORMAT
from hazards_core.schema.ids import new_id

from .store import Collection, Store


def title_of(work: dict[str, Any]) -> str:
    return str(work["file"].get("title", ""))


def game_in(work: dict[str, Any]) -> str | None:
    """None unless its file names one."""
    game = work.get("file", {}).get("game")
    return None if game is None else str(game)


class Works(Collection):
    """One is in hand, and the chapter opens on it. Each of the others has an id, and stays until it is forgotten.

    A work is a `file`, as "Save file" would write it, and a `stamp` in milliseconds. If it has a box that is yet to be
    mended, `typed` has the inputs as they stand. One that is `named` is a copy that only a press replaces.
    `private` has any inputs that are the reader's alone, and so are in no file.
    """

    def __init__(self, store: Store, slug: str) -> None:
        super().__init__(store, f"work:{slug}")

    def others(self) -> dict[str, dict[str, Any]]:
        """By id, the latest first."""
        return dict(sorted(self.by_id().items(), key=lambda each: -each[1]["stamp"]))

    def put(self, work: dict[str, Any], id: str = "") -> int:
        """Gives its stamp, which is later than that of the one that it replaces, whatever the clock says."""
        stamp: int = max(int(time() * 1000), self.get(id).get("stamp", 0) + 1)
        self.store.keep(self.key(id), json.loads(json.dumps(work | {"format": FORMAT, "stamp": stamp})))
        return stamp

    def put_by(self, work: dict[str, Any]) -> None:
        """Keep it among the others, unless it is there already."""
        if work and not any(is_same(work, each) for each in self.others().values()):
            self.store.keep(self.key(new_id()), work)

    def take_up(self, work: dict[str, Any]) -> int:
        """Make this the one in hand, and keep the one that was."""
        if not is_same(work, self.get()):
            self.put_by(self.get())
        return self.put({key: value for key, value in work.items() if key != "named"})


def is_same(work: dict[str, Any], other: dict[str, Any]) -> bool:
    return all(work.get(key) == other.get(key) for key in ("file", "typed"))
