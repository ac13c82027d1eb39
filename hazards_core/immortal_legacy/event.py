"""The base of Immortal Legacy's events."""

from typing import ClassVar

from hazards_core.schema.fields import Whole
from hazards_core.schema.records import Record
from hazards_core.schema.times import RolledTime
from hazards_core.timeline.check import target_field
from hazards_core.timeline.event import BaseEvent

from .body import Table
from .book import BOOK


class Event(BaseEvent):
    """A hazard or a treatment. A subclass names itself in `do`, adds its keys, and writes `happen`."""

    book: ClassVar = BOOK


def dl_field(label: str = "DL", hint: str = "") -> Whole:
    return target_field(label, hint)


def how_long(time: int | RolledTime, table: Table, thing: Record | str) -> int:
    """A time in rounds. Dice for one are rolled as the thing takes hold."""
    if not isinstance(time, RolledTime):
        return time
    return table.amount(time.dice, "check.dice.lasts", unit=time.noun, what=thing) * time.unit
