"""The table that a step sits at: it holds the rules and the character, throws the dice, and keeps the log.

A step is a pure function `(state, table) -> state`. It cannot tell which kind of table it has.
"""

from collections import deque
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from hazards_core.errors import InputError

from .chance import Spread
from .dice import Die, M, Meaning, odds_of
from .notation import Dice, plain_die

R = TypeVar("R")
C = TypeVar("C")
T = TypeVar("T", bound=Hashable)


class Face(NamedTuple):
    """A roll that a player made. `tag` is what they chose to do about it, if their game has such choices."""

    value: int
    tag: str = ""


class Note(NamedTuple):
    """One line of working. `rule` is the id of the rule behind it. A `late` one comes just after its time."""

    time: int
    rule: str
    text: str
    late: bool = False


class Question(NamedTuple):
    """The roll that a step is asking for."""

    name: str
    modifier: int = 0
    target: int | None = None
    dice: Dice = plain_die(1)
    is_check: bool = True


class OutOfDice(Exception):
    """The typed dice have run out, and there is no seed to go on with."""


def _at_least_zero(natural: int, total: int, detail: None) -> int:
    return max(0, total)


class BaseTable(Generic[R, C]):
    """What every step is given. `log` is None wherever nobody will read the working."""

    def __init__(self, rules: R, character: C, typed: Iterable[Face] = ()) -> None:
        self.rules = rules
        self.character = character
        self.typed = deque(typed)
        self.tagged = any(face.tag for face in self.typed)
        self.now = 0
        self.log: list[Note] | None = None
        self.asking = Question("A roll")
        self.thrown: tuple[int, ...] = ()  # the faces of the latest throw, for the log
        self.value = 0  # and what they came to

    def roll(self, die: Die, meaning: Meaning[M], shift: int = 0, detail: Hashable = None) -> M:
        """Throw a die, add `shift`, and learn only what that means, so that equal outcomes merge."""
        raise NotImplementedError

    def amount(self, amount: int | Dice, name: str, rule: str) -> int:
        """A number, or a roll of the dice that stand for one. It is never below 0."""
        if not isinstance(amount, Dice):
            return amount
        self.asking = Question(name, is_check=False)
        if self.tag():
            raise InputError(f"{name} is not a check, so nothing can be spent on it.", "dice")
        rolled = self.roll(Die(dice=amount), _at_least_zero)
        self.note(rule, "{}: rolled {} on {}.", name, self.value, amount)
        return rolled

    def tag(self) -> str:
        """The tag on the typed die that the next roll will use."""
        return self.typed[0].tag if self.typed else ""

    def note(self, rule: str, text: str, *values: object) -> None:
        """Add a line of working. `values` fill the `{}`s of `text` only if there is a log."""

    def _typed_face(self, die: Die) -> Face:
        face = self.typed.popleft()
        return face._replace(value=die.dice.shown(face.value))


class RealTable(BaseTable[R, C]):
    """Throws one die at a time and writes the working: typed faces first, then seeded ones if it has a seed."""

    log: list[Note]

    def __init__(self, rules: R, character: C, typed: Iterable[Face] = (), seed: int | None = None) -> None:
        super().__init__(rules, character, typed)
        self.log = []
        self.late = False
        self.faces: list[Face] = []
        self.asked: list[tuple[int, str]] = []  # when each face was thrown, and for what
        self.random = None if seed is None else Random(seed)

    def roll(self, die: Die, meaning: Meaning[M], shift: int = 0, detail: Hashable = None) -> M:
        before = len(self.faces)
        natural, self.value = die.throw(lambda: self._face(die))
        self.thrown = tuple(face.value for face in self.faces[before:])
        return meaning(natural, self.value + shift, detail)

    def _face(self, die: Die) -> int:
        self.asking = self.asking._replace(dice=die.dice)
        if self.typed:
            self.faces.append(self._typed_face(die))
        elif self.random:
            self.faces.append(Face(die.dice.roll(self.random)))
        else:
            raise OutOfDice
        self.asked.append((self.now, self.asking.name))
        return self.faces[-1].value

    def note(self, rule: str, text: str, *values: object) -> None:
        self.log.append(Note(self.now, rule, text.format(*values), self.late))


class PassingTable(RealTable[R, C]):
    """After the typed faces it passes every check, up to `most` of them, and lists what was asked."""

    def __init__(self, rules: R, character: C, typed: Iterable[Face], most: int) -> None:
        super().__init__(rules, character, typed)
        self.most = most
        self.passed: list[tuple[int, Question]] = []

    def roll(self, die: Die, meaning: Meaning[M], shift: int = 0, detail: Hashable = None) -> M:
        if self.typed:
            return super().roll(die, meaning, shift, detail)
        if len(self.passed) == self.most:
            raise OutOfDice
        self.passed.append((self.now, self.asking))
        best = die.dice.highest
        return meaning(best, max(0, best + shift), detail)


class BranchingTable(BaseTable[R, C]):
    """Follows every roll down each of its meanings, by running the step again for each.

    `path` holds the answers that this run of the step has had or must be given again, and `weight` its
    chance. Each fork not taken waits in `forks`.
    """

    def __init__(self, rules: R, character: C, typed: Iterable[Face] = ()) -> None:
        super().__init__(rules, character, typed)
        self.path: list[Any] = []
        self.depth = 0
        self.weight = 1.0
        self.forks: list[tuple[list[Any], float]] = []

    def roll(self, die: Die, meaning: Meaning[M], shift: int = 0, detail: Hashable = None) -> M:
        path, depth = self.path, self.depth
        self.depth = depth + 1
        if depth < len(path):
            return path[depth]  # type: ignore[no-any-return]
        odds: tuple[tuple[M, float], ...]
        if self.typed:
            odds = odds_of(die, meaning, shift, detail, self._typed_throw(die))
        elif type(shift) is int:
            odds = odds_of(die, meaning, shift, detail)
        else:
            odds = shift.odds_of(die, meaning, detail)  # type: ignore[attr-defined]  # a sweep's Lanes
        meant, chance = odds[0]
        if len(odds) > 1:
            for other, its_chance in odds[1:]:
                self.forks.append(([*path, other], self.weight * its_chance))
            self.weight = self.weight * chance
        path.append(meant)
        return meant

    def tag(self) -> str:
        if not self.tagged:
            return ""
        if self.depth == len(self.path):
            self.path.append(super().tag())
        self.depth += 1
        return self.path[self.depth - 1]  # type: ignore[no-any-return]

    def _typed_throw(self, die: Die) -> tuple[int, ...]:
        """As much of a throw as the typed faces cover."""
        faces = []

        def face() -> int:
            if not self.typed:
                raise OutOfDice
            faces.append(self._typed_face(die).value)
            return faces[-1]

        with suppress(OutOfDice):
            die.throw(face)
        return tuple(faces)

    def outcomes(self, step: Callable[[], T]) -> Spread[T]:
        """Everything that one step at this table can return, with its chance."""
        spread: Spread[T] = Spread()
        self.forks.append(([], 1.0))
        while self.forks:
            self.path, self.weight = self.forks.pop()
            self.depth = 0
            outcome = step()
            spread[outcome] = spread.get(outcome, 0.0) + self.weight
        return spread
