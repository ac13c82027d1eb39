"""The buttons that back up, restore, and hand over whatever could not be read."""

from datetime import date
from typing import Any

from hazards_core.errors import InputError
from hazards_core.games import missing_game
from hazards_core.schema.documents import FORMAT
from hazards_core.schema.names import capital

from .backup import LARGEST_BACKUP, restored, write_backup
from .component import Component
from .effects import Ask, Download, Effects, ReadStore, Say
from .raw_inputs import GONE
from .store import BACKUP
from .stored_kinds import described


def _unstamped(value: Any) -> Any:
    return value | {"stamp": 0} if isinstance(value, dict) else value


class Backups(Component):
    largest = LARGEST_BACKUP
    offered: dict[str, Any] | None = None  # a backup that has been opened

    def news(self) -> str:
        last = self.stored.get(BACKUP)
        if not last:
            return "Your work is only in this browser, and has no backup." if any(self.stored.own.values()) else ""
        if "on" not in last:
            return f"The backup that you restored {'may not have' if last.get('behind') else 'has'} all of your work."
        if last.get("behind"):
            return f"Your work has changed since its backup of {last.get('on')}."
        return f"Your backup of {last.get('on')} has all of your work."

    def on_back_up(self) -> Effects:
        today = date.today().isoformat()
        yield Download(f"Hazards Workbook backup {today}.json", "application/json", write_backup(self.stored))
        self.stored.keep(BACKUP, {"format": FORMAT, "on": today})

    def on_restore(self, how: str = "") -> Effects:
        if self.offered is None:
            raise InputError(GONE)
        changes, clashes = restored(self.stored, self.offered, replace=not how or how == "replace")
        if clashes and not how:
            text = (
                "The backup has other versions of these. Replace yours, or keep both? Where there is room for only"
                " one, as with house rules, “Keep both” leaves yours. What is not in the backup stays in either case."
            )
            answers = ("Replace", "restore", "replace"), ("Keep both", "restore", "both")
            yield Ask(text, answers, tuple(map(capital, clashes)))
            return
        for name, value in changes.items():
            self.stored.keep(name, value)
        own = {name: value for name, value in self.stored.own.items() if value and name != BACKUP}
        has_more = any(_unstamped(value) != _unstamped(self.offered.get(name)) for name, value in own.items())
        if not (has_more and self.stored.get(BACKUP)):
            self.stored.keep(BACKUP, {"format": FORMAT, "behind": has_more})
        yield ReadStore()
        documents = (each.get("file", each) for each in self.offered.values() if isinstance(each, dict))
        missing = " and ".join(f"“{name[:60]}”" for name in sorted({*map(missing_game, documents)} - {""})[:5])
        waits = f" What it has for {missing} is kept, and needs that game, which is not here." if missing else ""
        yield Say(f"Your backup is restored.{waits}")

    def damage(self) -> dict[str, str]:
        """Whatever could not be read: the key that it is set aside under, and what it was."""
        return {key: described(each["in_place_of"]) for key, each in self.stored.asides().items()}

    def on_save_damaged(self, key: str) -> Effects:
        if not (aside := self.stored.asides().get(key)):
            raise InputError(GONE)
        kind = "".join(filter(str.isalpha, aside["in_place_of"].partition(":")[0]))
        yield Download(f"Damaged {kind}.txt", "text/plain", aside["text"])
        yield from self.clear_damaged(key, aside)

    def on_discard_damaged(self, key: str, is_sure: bool = False) -> Effects:
        if is_sure:
            yield from self.clear_damaged(key, None)
        else:
            discard = ("Discard", "discard_damaged", key, True)
            yield Ask("Discard it for good? Someone may be able to mend its file.", (discard,))

    def clear_damaged(self, key: str, left: dict[str, Any] | None) -> Effects:
        """Free its place for new work, and leave this under its own key."""
        for name in [name for name, (at, _) in self.stored.damaged.items() if at == key]:
            self.stored.keep(name, None)
        self.stored.keep(key, left)
        yield ReadStore()
