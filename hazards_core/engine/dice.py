"""Dice, and what their throws mean."""

from collections.abc import Callable, Hashable
from enum import IntEnum
from functools import lru_cache
from typing import Any, TypeVar

from .notation import Dice, as_dice
from .values import Value

M = TypeVar("M", bound=Hashable)
# What a throw means to a rule, from its natural face, its total, and whatever detail the rule passes.
Meaning = Callable[[int, int, Any], M]


class Die(Value):
    """One roll of some dice. A game subclasses it for a throw that takes more, such as the better of two."""

    dice: Dice

    @property
    def words(self) -> str:
        """What a player must know of this kind of throw, to follow the word "with"."""
        return ""

    def throw(self, face: Callable[[], int]) -> tuple[int, int]:
        """The natural face and the value to add, drawing faces as needed."""
        natural = face()
        return natural, natural


def reaches(natural: int, margin: int, detail: None) -> bool:
    """The plainest meaning of a check: whether it reaches its target."""
    return margin >= 0


class Result(IntEnum):
    """Of a check that can succeed in part. Only a failure is false."""

    FAILURE, SUCCESS, PARTIAL = range(3)


def graded(natural: int, margin: int, full: int) -> Result:
    return Result.FAILURE if margin < 0 else Result.PARTIAL if margin < full else Result.SUCCESS


@lru_cache(maxsize=256)
def throws(die: Die, begun: tuple[int, ...] = ()) -> tuple[tuple[int, int, float], ...]:
    """Every way in which a throw can go on from the faces `begun`: its natural face, value and chance."""
    found = []
    pending = [(begun, 1.0)]
    while pending:
        faces, chance = pending.pop()
        try:
            natural, value = die.throw(iter(faces).__next__)
        except StopIteration:
            pending += [((*faces, face), chance * its) for face, its in reversed(die.dice.odds.items())]
        else:
            found.append((natural, value, chance))
    return tuple(found)


@lru_cache(maxsize=8192)
def odds_of(
    die: Die, meaning: Meaning[M], shift: int, detail: Hashable, begun: tuple[int, ...] = ()
) -> tuple[tuple[M, float], ...]:
    """Each thing that a throw plus `shift` can mean, with its chance."""
    odds: dict[M, float] = {}
    for natural, value, chance in throws(die, begun):
        meant = meaning(natural, value + shift, detail)
        odds[meant] = odds.get(meant, 0.0) + chance
    return tuple(odds.items()) if len(odds) > 1 else ((meant, 1.0),)


@lru_cache(maxsize=256)
def throw_of(die: int | Dice, kind: type[Die] = Die, **options: Any) -> Die:
    """A kind of throw, made with some dice or with one die of so many sides."""
    return kind(dice=as_dice(die), **options)
