"""The state of one character in an ordeal, and the things that run on it over time."""

from typing import TYPE_CHECKING, NamedTuple

from ..engine.clock import Timer
from ..engine.names import same
from ..engine.records import Record, replace
from ..engine.table import Table as AnyTable
from .book import Rules
from .character import Character

if TYPE_CHECKING:
    from .effects import Effect
    from .illness import Bout

Table = AnyTable[Rules, Character]

# The order of things within one instant. The state is read between EVENT and DRAIN.
BLEEDING, FIRE, POISON, CONTINUAL, ILLNESS, EXPIRY, EVENT, DRAIN = range(8)


class Mark(NamedTuple):
    """A Death Mark. It lingers, and so can be slept off, once its cause has ended."""

    cause: str
    illness: bool = False
    lingering: bool = False

    def is_like(self, other: "Mark") -> bool:
        return self[1:] == other[1:] and same(self.cause, other.cause)


class Source(NamedTuple):
    """What an effect hangs on: an illness, a symbiote, or one dose."""

    kind: str
    name: str
    since: int = 0


class Active(NamedTuple):
    """An effect in force. `ends` is None if it lasts as long as its source."""

    source: Source
    effect: "Effect"
    ends: int | None


class Process(Timer):
    """A timer that belongs to one body."""

    source: Source | None = None

    def on_collapse(self, body: "Body", table: Table) -> "Body":
        """What becomes of it when the character falls unconscious."""
        return body

    def tag(self, time: int) -> str:
        """Its name in a list of what is going on at a time, if it belongs in one."""
        return ""


class Body(Record):
    hp: int
    tiring: int = 0
    marks: tuple[Mark, ...] = ()  # sorted, so that equal bodies merge
    wounds: int = 0  # HP lost to bleeding each round
    flames: int | None = None  # the fire's rate, while there is one
    bouts: tuple["Bout", ...] = ()
    effects: tuple[Active, ...] = ()
    paused: tuple[tuple[str, int], ...] = ()  # checks already made, for drains whose DL resumes
    mp_lost: int = 0
    fate: int = 0
    fainted: bool = False  # has been unconscious, whether or not it is now
    timers: tuple[Process, ...] = ()
    ended: bool = False  # dead
    cause: str = ""  # of death

    def running(self, process: Process) -> "Body":
        return replace(self, timers=(*self.timers, process))

    def without(self, process: Process) -> "Body":
        return replace(self, timers=tuple([timer for timer in self.timers if timer != process]))

    def turn(self, phase: int, now: int) -> tuple[int, int, int]:
        """The `order` for something that begins now: behind all of its phase that began earlier."""
        taken = [timer.order[2] for timer in self.timers if timer.order[:2] == (phase, now)]
        return phase, now, max(taken) + 1 if taken else 0


def fresh(character: Character, rules: Rules) -> Body:
    """The body with which a character begins."""
    return Body(
        hp=character.full_hp(rules) if character.hp is None else character.hp,
        tiring=character.stages,
        fate=min(rules.fate.start, rules.fate.most) if character.fate is None else character.fate,
    )
