"""A party of Immortal Legacy."""

from typing import ClassVar

from hazards_core.timeline.character import TimelineParty

from .book import BOOK


class LegacyParty(TimelineParty):
    book: ClassVar = BOOK
