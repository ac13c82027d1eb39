"""How a reader likes pages shown: the unit of length, which rules' sources, and whether play shows its odds."""

from typing import Any

from hazards_core.errors import InputError
from hazards_core.schema.documents import FORMAT
from hazards_core.schema.fields import Flag

from .component import Component
from .raw_inputs import GONE
from .stored_kinds import SWITCHES


class Display(Component):
    metres = False  # whether the page's answer was worded in them

    def prefers(self, name: str) -> bool:
        if not self.page.is_for_players or (name == "metres" and self.page.needs_feet):
            return False
        return self.is_on(name)

    def is_on(self, name: str) -> bool:
        return (self.stored.get("display") or {}).get(name) is True

    def choose(self, name: str, value: Any) -> None:
        chosen = {each: self.is_on(each) for each in SWITCHES}
        if name not in chosen:
            raise InputError(GONE)
        self.stored.keep("display", {"format": FORMAT, **chosen, name: Flag(name).read(value)})

    def reword(self) -> None:
        """An answer that was worded in the other unit is worded again."""
        if self.metres != self.prefers("metres"):
            self.metres = not self.metres
            self.page.context = self.page.first_view(self.page.inputs)
