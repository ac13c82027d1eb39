"""The table that a step sits at: it holds the rules and the character, throws the dice, and keeps the log.

A step is a pure function `(state, table) -> state`. It cannot tell which kind of table it has.
"""

from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

from hazards_core.errors import InputError

from .chance import Spread
from .dice import Die, M, Meaning, odds_of
from .notation import Dice, as_dice, parse
from .values import Bundle

R = TypeVar("R")
C = TypeVar("C")
T = TypeVar("T", bound=Hashable)

MOST_ROLLS = 100_000  # in all the branches of one step
MANY_MEANINGS = 200  # of one roll. Dealing runs among fewer costs too little to count
CHOSEN = "choose"  # the tag of a face that is the number of an option, from 1
UNROLLED = 2**62  # the value of a last typed face that has only its tag, and is left to chance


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
    is_partial: bool = False  # it passed, but only in part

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
    full: int = 0  # a success by less than this is a partial one

    def is_partial(self, value: int) -> bool:
        return 0 <= value + self.shift < self.full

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
    options: tuple[str, ...] = ()  # of a choice, whose face is the number of one


class Decision(NamedTuple):
    """What a player may decide. Each option `spends` something, and a simple plan takes the one numbered `usual`.

    The rest is only for reading a plan: the `rule` that asks, what it asks about, and what the player has `seen`.
    """

    rule: str
    options: tuple[str, ...]
    spends: tuple[int, ...]
    usual: int = 0
    subject: Hashable = ""
    seen: Hashable = None


class Narrator(Hashable, Protocol):
    """Puts facts into words. A key is a rule's id, with the name of one of its sentences if it has several."""

    def asks(self, key: str, facts: Mapping[str, Any]) -> str: ...

    def says(self, key: str, facts: Mapping[str, Any]) -> str: ...


def rule_of_key(key: str) -> str:
    return ".".join(key.split(".")[:2])


class OverBudget(Exception):
    """The odds need more work, or more memory, than they can be given."""


class NeedsPlan(OverBudget):
    """A step has a decision in it, so the odds are those of some plan."""


class OutOfDice(Exception):
    """The typed dice have run out, and there is no seed to go on with."""


def _option(natural: int, total: int, detail: None) -> int:
    return natural - 1


def _at_least_zero(natural: int, total: int, detail: None) -> int:
    return max(0, total)


class BaseTable(Generic[R, C]):
    """What every step is given. Steps that make no roll can be run at this one."""

    def __init__(self, rules: R, character: C, typed: Iterable[Face] = ()) -> None:
        self.rules = rules
        self.character = character
        self.typed = deque(typed)
        self.time = 0
        self.plays_best = False  # whether the player spends what they have as well as can be, whatever their habit
        self.landed: Landed | None = None  # the latest roll, where the working is kept
        self.read_clock = False  # a step that has not would do the same at any time

    @classmethod
    def at(cls, setup: Any, *more: Any) -> Self:
        """One for a `Setup`, with the rest of its arguments."""
        table = cls(setup.rules, setup.character, *more)
        table.plays_best = setup.plays_best
        return table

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
        return self._plain_roll(Roll(Die(dice=amount), _at_least_zero, 0, None, None, key, rule_of_key(key), about))

    def throw(self, dice: str | int | Dice, rule: str) -> int:
        """What some dice come to, such as `"d8"`. The working names the roll after the `rule` that asks for it."""
        die = Die(dice=parse(dice, False) if isinstance(dice, str) else as_dice(dice))
        return self._plain_roll(Roll(die, _at_least_zero, 0, None, None, rule, "check.dice", {}))

    def _plain_roll(self, roll: Roll[int]) -> int:
        if self.tag():
            raise InputError("That roll is not a check, so nothing can be spent on it.", "dice")
        return self.roll(roll)

    def choose(
        self,
        options: Sequence[str],
        subject: str = "",
        rule: str = "choice.made",
        spends: Sequence[int] = (),
        usual: int = 0,
    ) -> str:
        """Ask the player for one of some options. In play they answer, and for the odds the best plan does."""
        decision = Decision(rule, tuple(options), tuple(spends) or (0,) * len(options), usual, subject)
        option = options[self._answer(decision) if len(options) > 1 else 0]
        self.note(rule, option=option, subject=subject)
        return option

    def _answer(self, decision: Decision) -> int:
        return self._typed_option(decision) if self.typed else self.decide(decision)

    def _typed_option(self, decision: Decision) -> int:
        number, tag = self.typed.popleft()
        if tag != CHOSEN or not 1 <= number <= len(decision.options):
            ways = ", ".join(f'"{n} {CHOSEN}" for {option}' for n, option in enumerate(decision.options, 1))
            raise InputError(f"A choice comes at this point among the dice. Give {ways}.", "dice")
        return number - 1

    def decide(self, decision: Decision) -> int:
        """The number of the option that the plan takes. Nobody is asked, so call it only where `tag` gives None."""
        raise NotImplementedError

    def apart(self, key: Hashable, part: Callable[[Any], T]) -> T:
        """Run part of a step, whose rolls and result depend on `key` alone. The planner then works it out only once."""
        return part(self)

    def tag(self) -> str | None:
        """The tag on the typed die that the next roll will use. None if no player will say what they do about it."""
        return self.typed[0].tag if self.typed else None

    def tag_last(self, tag: str) -> None:
        """Write what the plan did about the latest roll on its die, so that the dice alone tell the story again."""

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
        self.last_throw = 0  # the place of its first face

    def take(self, timer: Any, state: T) -> T:
        """Run a timer's step, so that each of its lines has a state."""
        self.state, told = state, len(self.log)
        after: T = timer.runner()(state, self)
        if len(self.log) > told and self.log[-1].state is not after:
            self.log[-1] = self.log[-1]._replace(state=after)
        return after

    def ask(self, roll: Roll[Any]) -> Request:
        name, is_check = self.narrator.asks(roll.asks, roll.about), roll.meaning not in (_at_least_zero, _option)
        options = roll.about["options"] if roll.meaning is _option else ()
        self.request = Request(name, roll.modifier, roll.target, roll.die.dice, is_check, options)
        return self.request

    def _answer(self, decision: Decision) -> int:
        die, about = Die(dice=as_dice(len(decision.options))), decision._asdict()
        self.ask(Roll(die, _option, 0, None, None, decision.rule, decision.rule, about))
        if not (self.typed or self.random):
            raise OutOfDice
        number = super()._answer(decision)
        self.faces.append(Face(number + 1, CHOSEN))
        return number

    def decide(self, decision: Decision) -> int:
        return decision.usual

    def tag(self) -> str | None:
        return super().tag() if self.typed or self.random else ""

    def tag_last(self, tag: str) -> None:
        self.faces[self.last_throw] = self.faces[self.last_throw]._replace(tag=tag)

    def roll(self, roll: Roll[M]) -> M:
        request, self.last_throw = self.ask(roll), len(self.faces)
        natural, value = roll.die.throw(lambda: self._face(roll.die))
        first, *others = (face.value for face in self.faces[self.last_throw :])
        facts = {
            **roll.about,
            **request._asdict(),
            "first": first,
            "second": others[0] if others else None,
            "value": value,
            "total": value + roll.modifier,
            "passed": value + roll.shift >= 0,
            "partial": roll.is_partial(value),
            "grade": (roll.grade or roll.meaning)(natural, value + roll.shift, roll.detail),
        }
        passed = bool(roll.passes(natural, value + roll.shift, roll.detail)) if roll.passes else facts["passed"]
        self.landed = Landed(request.name, request.dice, value, roll.modifier, roll.target, passed, facts["partial"])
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

    def _answer(self, decision: Decision) -> int:
        return super()._answer(decision) if self.typed else decision.usual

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
        self.has_typed = bool(self.typed)
        self.keeps_it_simple = False  # whether it follows the simple plan, where it would otherwise need the best
        self.has_decided = False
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

    def _once(self, answer: Callable[..., T], *question: Any) -> T:
        """An answer is kept in the path, since the typed dice are gone when the step is run again."""
        if self.depth == len(self.path):
            self.path.append(answer(*question))
        self.depth += 1
        return self.path[self.depth - 1]  # type: ignore[no-any-return]

    def tag(self) -> str | None:
        return self._once(super().tag) if self.has_typed else None

    def _answer(self, decision: Decision) -> int:
        return self._once(self._typed_option if self.typed else self._decided, decision)

    def decide(self, decision: Decision) -> int:
        return self._once(self._decided, decision)

    def _decided(self, decision: Decision) -> int:
        if not self.keeps_it_simple:
            raise NeedsPlan
        self.has_decided = True
        return decision.usual

    def _typed_throw(self, die: Die) -> tuple[int, ...]:
        """As much of a throw as the typed faces cover."""
        faces = []

        def face() -> int:
            if not self.typed:
                raise OutOfDice
            if self.typed[0].value == UNROLLED:
                self.typed.popleft()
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
        self.random, self.keeps_it_simple = Random(seed), True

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
