"""Drains, Death Marks and the cost of a failed check, in a form."""

from collections.abc import Iterable
from typing import ClassVar

from hazards_core.immortal_legacy.hazards.drain_records import DRAINS
from hazards_core.immortal_legacy.hazards.drains import Start, Stop
from hazards_core.immortal_legacy.ordeal.causes import causes_of_marks, ending_of
from hazards_core.schema.names import among, same
from hazards_core.timeline.event import BaseEvent
from hazards_core.timeline.hazard import BaseHazard
from hazards_core.timeline.ordeal import BaseOrdeal

from ..timeline.event_forms import EventForms
from ..timeline.event_menu import Keys, names


def _costs_a_stage(check: Keys) -> bool:
    """As a failure does while nothing else is said."""
    return not check.keys() & {"failure", "on_failure", "on_success"}


class LegacyForms(EventForms):
    naming_keys: ClassVar = ("what",)

    def options(self, event: Keys, key: str, ordeal: BaseOrdeal) -> dict[str, str] | None:
        if key == "what" and event.get("do") != "mark" and event.get("dl") is None:
            return DRAINS | {name: name for name in names(ordeal, "cause") if not among(name, DRAINS.values())}
        return super().options(event, key, ordeal)

    def also_first(self, event: Keys) -> list[str]:
        return ["clothed"] if event.get("what") == "exposed" else []

    def ends(self, event: BaseEvent, spell: BaseEvent) -> bool:
        return isinstance(event, Stop) and isinstance(spell, Start) and same(event.what, spell.what)

    def template(self, event: Keys) -> str:
        return "own_blanks" if event["do"] == "start" and event.get("what") not in DRAINS else "blanks"

    def plain_failure(self, check: Keys) -> str:
        if check.get("failure") == "mark":
            return "take a Death Mark"
        return "take a tiring stage" if check.get("failure") or _costs_a_stage(check) else ""

    def before_branching(self, check: Keys, branch: str) -> Keys:
        return {"failure": "stage"} if branch == "on_success" and _costs_a_stage(check) else {}

    def follow_renaming(self, old: BaseHazard, new: BaseHazard, lines: Iterable[Keys]) -> None:
        """The lines that end a cause of Death Marks follow it."""
        was, now = causes_of_marks(old.events), causes_of_marks(new.events)
        gone, come = [each for each in was if not among(each, now)], [each for each in now if each not in was]
        for line in lines if len(gone) == len(come) == 1 else ():
            if line["do"] == "stop" and same(line.get("what", ""), ending_of(gone[0]).what):
                line["what"] = ending_of(come[0]).what
