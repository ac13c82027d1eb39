"""A character's state, and what every event and process of the game builds on."""

from typing import ClassVar

from hazards_core.engine.notation import Dice
from hazards_core.engine.table import BaseTable
from hazards_core.timeline.event import BaseEvent
from hazards_core.timeline.state import BaseBody, BaseRunning, Process

from .book import BOOK, Rules
from .character import Character

Table = BaseTable[Rules, Character]
RECOVERY, FIRE, HARDSHIP, REST = range(4)  # the phases of an instant, all before its events


class Body(BaseBody):
    """Counts are kept here and not in the processes, so that one timer serves every body."""

    hp: int
    exhaustion: int = 0
    inspiration: int = 0
    successes: int = 0  # of death saves
    failures: int = 0
    food: int = 0  # the levels of exhaustion that the lack of each is holding
    water: int = 0
    air: int = 0


class Event(BaseEvent):
    book: ClassVar = BOOK


class Running(BaseRunning, Process):
    book: ClassVar = BOOK

    first: int = 0


def dice(number: int, sides: int) -> Dice:
    return Dice(text=f"{int(number) if number > 1 else ''}d{int(sides)}")


def share(amount: int, percent: int) -> int:
    """Rounded down, as the game always does."""
    return amount * percent // 100
