"""Which checks a form takes for something that a character does, and so cannot do while unconscious."""

from typing import Any

from ..games import ui_of
from ..ui.component import Component


class Decided(dict[str, Any]):
    """An entered check whose box the reader has set. Its type stays with it as it is copied, and as lines move."""


class ConsciousBoxes(Component):
    """Keeps a check's "Only if conscious" in step with its skill, until the reader sets that box."""

    def before_set(self, path: str, typed: Any) -> None:
        above, _, key = path.rpartition(".")
        check = self.entered.get(above)
        if not isinstance(check, dict) or check.get("do") != "check" or isinstance(check, Decided):
            return
        assert self.page.book
        acts = ui_of(self.page.book.game).active_skills()
        if key == "unaided":
            self.entered.put(above, Decided(check))
        elif key == "skill" and bool(check.get("unaided")) == (check.get("skill") in acts):
            self.entered.put(f"{above}.unaided", typed in acts or None)
