"""How a game's events behave in a form."""

from collections.abc import Iterable
from typing import ClassVar

from hazards_core.timeline.event import BaseEvent
from hazards_core.timeline.hazard import BaseHazard, Meet
from hazards_core.timeline.ordeal import BaseOrdeal

from .event_menu import Keys


class EventForms:
    """These defaults need nothing of a game. Each `event` is as it is entered, and so may not read."""

    naming_keys: ClassVar[tuple[str, ...]] = ()  # those that name something to which other lines of a rule refer

    def options(self, event: Keys, key: str, ordeal: BaseOrdeal) -> dict[str, str] | None:
        """The choices to offer for one of its names."""
        if key == "name" and event.get("do") == Meet.do and ordeal.hazards:
            return {hazard.name: hazard.name for hazard in ordeal.hazards}
        return None

    def also_first(self, event: Keys) -> list[str]:
        """The keys to show outside "More", beyond the usual ones."""
        return []

    def ends(self, event: BaseEvent, spell: BaseEvent) -> bool:
        """Whether an event cuts a spell short, where the timeline is drawn."""
        return False

    def template(self, event: Keys) -> str:
        """The entry of its wording that has it as a sentence with blanks."""
        return "blanks"

    def plain_failure(self, check: Keys) -> str:
        """What failing costs, besides any events that are listed for that."""
        return ""

    def before_branching(self, check: Keys, branch: str) -> Keys:
        """The keys that keep a check's meaning, as an event is added to one of its branches."""
        return {}

    def follow_renaming(self, old: BaseHazard, new: BaseHazard, lines: Iterable[Keys]) -> None:
        """Mend the lines of a rule, in which one of the `naming_keys` has just changed."""
