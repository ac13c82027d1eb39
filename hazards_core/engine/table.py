"""The table that a step sits at: it holds the rules and the character, throws the dice, and keeps the log.

A step is a pure function `(state, table) -> state`. It cannot tell which kind of table it has.
"""

from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import suppress
from random import Random
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from hazards_core.errors import InputError

from .chance import Spread
from .dice import Die, M, Meaning, odds_of
from .notation import Dice
from .values import Bundle

R = TypeVar("R")
C = TypeVar("C")
T = TypeVar("T", bound=Hashable)

MOST_ROLLS = 100_000  # in all the branches of one step
MANY_MEANINGS = 200  # of one roll. Dealing runs among fewer costs too little to count


class Face(NamedTuple):
    """A roll that a player made. `tag` is what they chose to do about it, if their game has such choices."""

    value: int
    tag: str = ""


class Landed(NamedTuple):
    """How a roll came out. `value` is what its dice came to."""

    name: str
    dice: Dice
    value: int
    modifier: int
    target: int | None
    passed: bool

    @property
    def total(self) -> int:
        return self.value + self.modifier


class Note(NamedTuple):
    """One line of working. `rule` is the id of the rule behind it. A `late` one comes just after its time."""

    time: int
    rule: str
    text: str
    late: bool = False
    roll: Landed | None = None
    facts: Mapping[str, Any] = {}  # those that the rule reported
    state: Any = None  # after this line


class Roll(Bundle, Generic[M]):
    """What a rule asks of the table: a die plus a modifier, perhaps against a target, and what the result means.

    The rest is only for the working. `asks` and `says` are the keys of its name and of its line, `about` has
    their facts, and `grade` is a finer meaning to report. The line cites the rule that asks, unless it `cites` another.
    """

    die: Die
    meaning: Meaning[M]
    modifier: int
    target: int | None
    detail: Hashable
    asks: str
    says: str
    about: Mapping[str, Any]
    grade: Meaning[Any] | None = None
    cites: str = ""
    passes: Meaning[bool] | None = None  # where reaching the target is not all that counts
    takes_tag: bool = True  # whether a player can still choose to do something about it

    @property
    def shift(self) -> int:
        return self.modifier if self.target is None else self.modifier - self.target


class Request(NamedTuple):
    """A roll as a player is asked for it."""

    name: str
    modifier: int
    target: int | None
    dice: Dice
    is_check: bool


class Narrator(Hashable, Protocol):
    """Puts facts into words. A key is a rule's id, with the name of one of its sentences if it has several."""

    def asks(self, key: str, facts: Mapping[str, Any]) -> str: ...

    def says(self, key: str, facts: Mapping[str, Any]) -> str: ...


def rule_of_key(key: str) -> str:
    return ".".join(key.split(".")[:2])


class OverBudget(Exception):
    """The odds need more work, or more memory, than they can be given."""


class OutOfDice(Exception):
    """The typed dice have run out, and there is no seed to go on with."""


def _at_least_zero(natural: int, total: int, detail: None) -> int:
    return max(0, total)


class BaseTable(Generic[R, C]):
    """What every step is given. Steps that make no roll can be run at this one."""

    def __init__(self, rules: R, character: C, typed: Iterable[Face] = ()) -> None:
        self.rules = rules
        self.character = character
        self.typed = deque(typed)
        self.time = 0
        self.landed: Landed | None = None  # the latest roll, where the working is kept
        self.read_clock = False  # a step that has not would do the same at any time

    @property
    def now(self) -> int:
        self.read_clock = True
        return self.time

    def roll(self, roll: Roll[M]) -> M:
        """Make a roll, and learn only what it means, so that equal outcomes merge."""
        raise NotImplementedError

    def amount(self, amount: int | Dice, key: str, /, **about: Any) -> int:
        """A number, or a roll of the dice that stand for one. It is never below 0."""
        if not isinstance(amount, Dice):
            return amount
        if self.tag():
            raise InputError("That roll is not a check, so nothing can be spent on it.", "dice")
        return self.roll(Roll(Die(dice=amount), _at_least_zero, 0, None, None, key, rule_of_key(key), about))

    def tag(self) -> str:
        """The tag on the typed die that the next roll will use."""
        return self.typed[0].tag if self.typed else ""

    def note(self, key: str, state: Any = None, /, **facts: Any) -> None:
        """Report what a rule did, and the `state` that this left. Only a table that keeps the working uses either.

        A line with no `state` has the latest one known. The last line of a step has the step's result.
        """

    def _typed_face(self, die: Die) -> Face:
        face = self.typed.popleft()
        return face._replace(value=die.dice.shown(face.value))


class RealTable(BaseTable[R, C]):
    """Throws one die at a time and writes the working: typed faces first, then seeded ones if it has a seed."""

    def __init__(
        self, rules: R, character: C, narrator: Narrator, typed: Iterable[Face] = (), seed: int | None = None
    ) -> None:
        super().__init__(rules, character, typed)
        self.narrator = narrator
        self.log: list[Note] = []
        self.late = False
        self.faces: list[Face] = []
        self.random = None if seed is None else Random(seed)
        self.request: Request | None = None  # the latest
        self.state: Any = None  # the latest known

    def take(self, step: Callable[[T, Any], T], state: T) -> T:
        """Run a step, so that each of its lines has a state."""
        self.state, told = state, len(self.log)
        after = step(state, self)
        if len(self.log) > told and self.log[-1].state is not after:
            self.log[-1] = self.log[-1]._replace(state=after)
        return after

    def ask(self, roll: Roll[Any]) -> Request:
        name, is_check = self.narrator.asks(roll.asks, roll.about), roll.meaning is not _at_least_zero
        self.request = Request(name, roll.modifier, roll.target, roll.die.dice, is_check)
        return self.request

    def roll(self, roll: Roll[M]) -> M:
        request, before = self.ask(roll), len(self.faces)
        natural, value = roll.die.throw(lambda: self._face(roll.die))
        first, *others = (face.value for face in self.faces[before:])
        facts = {
            **roll.about,
            **request._asdict(),
            "first": first,
            "second": others[0] if others else None,
            "value": value,
            "total": value + roll.modifier,
            "passed": value + roll.shift >= 0,
            "grade": (roll.grade or roll.meaning)(natural, value + roll.shift, roll.detail),
        }
        passed = bool(roll.passes(natural, value + roll.shift, roll.detail)) if roll.passes else facts["passed"]
        self.landed = Landed(request.name, request.dice, value, roll.modifier, roll.target, passed)
        self._write(roll.cites or roll.asks, self.narrator.says(roll.says, facts), self.landed, {})
        return roll.meaning(natural, value + roll.shift, roll.detail)

    def _face(self, die: Die) -> int:
        if self.typed:
            self.faces.append(self._typed_face(die))
        elif self.random:
            self.faces.append(Face(die.dice.roll(self.random)))
        else:
            raise OutOfDice
        return self.faces[-1].value

    def note(self, key: str, state: Any = None, /, **facts: Any) -> None:
        if state is not None:
            self.state = state
        self._write(key, self.narrator.says(key, facts), None, facts)

    def _write(self, key: str, text: str, roll: Landed | None, facts: Mapping[str, Any]) -> None:
        if text:
            self.log.append(Note(self.now, rule_of_key(key), text, self.late, roll, facts, self.state))


class PassingTable(RealTable[R, C]):
    """After the typed faces it passes every check, up to `most` of them, and lists what was asked."""

    def __init__(self, rules: R, character: C, narrator: Narrator, typed: Iterable[Face], most: int) -> None:
        super().__init__(rules, character, narrator, typed)
        self.most = most
        self.passed: list[tuple[int, Request]] = []

    def roll(self, roll: Roll[M]) -> M:
        if self.typed:
            return super().roll(roll)
        if len(self.passed) == self.most:
            raise OutOfDice
        self.passed.append((self.now, self.ask(roll)))
        best = roll.die.dice.highest
        return roll.meaning(best, max(0, best + roll.shift), roll.detail)


class BranchingTable(BaseTable[R, C]):
    """Follows every roll down each of its meanings, by running the step again for each.

    `path` holds the answers that this run of the step has had or must be given again, and `weight` its
    chance. Each fork not taken waits in `forks`.
    """

    def __init__(self, rules: R, character: C, typed: Iterable[Face] = ()) -> None:
        super().__init__(rules, character, typed)
        self.tagged = any(face.tag for face in self.typed)
        self.path: list[Any] = []
        self.depth = 0
        self.weight = 1.0
        self.cost = 0  # of dealing runs among many meanings, since the runner last took it
        self.by_luck = False  # whether a step followed only some of what could happen
        self.forks: list[tuple[list[Any], float]] = []

    def roll(self, roll: Roll[M]) -> M:
        path, depth = self.path, self.depth
        self.depth = depth + 1
        if depth < len(path):
            return path[depth]  # type: ignore[no-any-return]
        die, meaning, shift, detail = roll.die, roll.meaning, roll.shift, roll.detail
        odds: tuple[tuple[M, float], ...]
        if self.typed:
            odds = odds_of(die, meaning, shift, detail, self._typed_throw(die))
        elif type(shift) is int:
            odds = odds_of(die, meaning, shift, detail)
        else:
            odds = shift.odds_of(die, meaning, detail)  # type: ignore[attr-defined]  # a sweep's Lanes
        meant = self._fork(odds) if len(odds) > 1 else odds[0][0]
        path.append(meant)
        return meant

    def _fork(self, odds: tuple[tuple[M, float], ...]) -> M:
        """The meaning to follow now. The others wait."""
        for other, chance in odds[1:]:
            self.forks.append(([*self.path, other], self.weight * chance))
        meant, chance = odds[0]
        self.weight = self.weight * chance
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

    def each_branch(self, step: Callable[[Any, Any], T], state: Any, weight: float) -> Iterator[tuple[T, float]]:
        """Every way in which a step can go, with its share of `weight`. The table takes one step at a time."""
        forks, rolls = self.forks, 0
        forks.clear()
        self.path, self.weight = [], weight
        while True:
            self.depth = 0
            yield step(state, self), self.weight
            if not forks:
                return
            if (rolls := rolls + self.depth) > MOST_ROLLS:
                raise OverBudget
            self.path, self.weight = forks.pop()

    def branches(self, step: Callable[[Any, Any], T], state: Any, weight: float) -> list[tuple[T, float]]:
        return list(self.each_branch(step, state, weight))

    def outcomes(self, step: Callable[[], T]) -> Spread[T]:
        """Everything that one step at this table can return, with its chance."""
        spread: Spread[T] = Spread()
        for outcome, chance in self.branches(lambda *_: step(), None, 1.0):
            spread[outcome] = spread.get(outcome, 0.0) + chance
        return spread


class DealingTable(BranchingTable[R, C]):
    """A weight is a number of seeded runs. Each roll deals them among its meanings, and follows those that got any."""

    def __init__(self, rules: R, character: C, typed: Iterable[Face], seed: int) -> None:
        super().__init__(rules, character, typed)
        self.random = Random(seed)

    def _fork(self, odds: tuple[tuple[M, float], ...]) -> M:
        self.by_luck = True
        if len(odds) > MANY_MEANINGS:
            self.cost += len(odds) // (32 if self.weight == 1 else 6)
        if self.weight == 1:
            left = self.random.random()
            for meant, chance in odds:
                if (left := left - chance) < 0:
                    return meant
            return meant
        meanings, chances = zip(*odds, strict=True)
        (meant, self.weight), *others = Counter(self.random.choices(meanings, chances, k=int(self.weight))).items()
        self.forks += [([*self.path, other], runs) for other, runs in others]
        return meant
