"""Dice notation, such as `2d6+1` or `4d6kh3`: its one reader, its exact odds, and a roll of it."""

import operator
import re
from collections import Counter, deque
from collections.abc import Callable
from functools import cache, lru_cache
from math import comb
from random import Random
from typing import Any, NamedTuple

from .errors import InputError, quoted
from .fields import DICE_IN_TEXT, Whole
from .names import plain
from .numerals import dashed
from .records import Record

MOST_DICE = 100
MOST_SIDES = 100
LONGEST = 80
MOST_WORK = 5_000_000  # additions to find one expression's odds: about a second
TOKEN = re.compile(r"(\d*)d(\d+|%)(?:k([hl]?)(\d+))?|\d+|.")
EXAMPLES = '"d4/2", "2d6+1" or "4d6kh3"'

Ways = Counter[int]  # how many ways there are to roll each total


class Pool(NamedTuple):
    """Dice of one kind, added up. Only the `kept` highest or lowest count."""

    number: int
    sides: int
    kept: int
    highest: bool = True

    def roll(self, random: Random) -> int:
        faces = [random.randint(1, self.sides) for _ in range(self.number)]
        return sum(sorted(faces, reverse=self.highest)[: self.kept])

    def ways(self) -> Ways:
        return self._all_ways() if self.kept == self.number else self._kept_ways()

    def _all_ways(self) -> Ways:
        """Each die adds up a sliding window of the ways so far."""
        ways = [1]
        for _ in range(self.number):
            window, more = 0, []
            for place in range(len(ways) + self.sides - 1):
                window += ways[place] if place < len(ways) else 0
                window -= ways[place - self.sides] if place >= self.sides else 0
                more.append(window)
            ways = more
        return Counter(dict(enumerate(ways, self.number)))

    def _kept_ways(self) -> Ways:
        """Go through the faces from the best, choosing how many dice show each, until enough are kept."""
        _afford(self.sides**2 * self.kept**3 // 12)
        faces = range(self.sides, 0, -1) if self.highest else range(1, self.sides + 1)
        done: Ways = Counter()
        begun = {(0, 0): 1}  # the dice chosen so far and their total
        for worse, face in zip(range(self.sides - 1, -1, -1), faces, strict=True):
            further: Counter[tuple[int, int]] = Counter()
            for chosen in {chosen for chosen, _ in begun}:
                left, needed = self.number - chosen, self.kept - chosen
                enough = sum(comb(left, showing) * worse ** (left - showing) for showing in range(needed, left + 1))
                for total, ways in ((total, ways) for (dice, total), ways in begun.items() if dice == chosen):
                    done[total + needed * face] += ways * enough
                    for showing in range(needed):
                        further[chosen + showing, total + showing * face] += ways * comb(left, showing)
            begun = further
        return done


class Constant(NamedTuple):
    value: int

    def roll(self, random: Random) -> int:
        return self.value

    def ways(self) -> Ways:
        return Counter({self.value: 1})


class Operation(NamedTuple):
    apply: Callable[[int, int], int]
    left: "Term"
    right: "Term"

    def roll(self, random: Random) -> int:
        return self.apply(self.left.roll(random), self.right.roll(random))

    def ways(self) -> Ways:
        lefts, rights = self.left.ways(), self.right.ways()
        _afford(len(lefts) * len(rights))
        ways: Ways = Counter()
        for left, many in lefts.items():
            for right, more in rights.items():
                ways[self.apply(left, right)] += many * more
        return ways


Term = Pool | Constant | Operation


def _afford(work: int) -> None:
    if work > MOST_WORK:
        raise InputError("These dice have too many results to count. Use fewer or smaller dice.")


def _divide_up(number: int, by: int) -> int:
    return -(-number // by)


class Parser:
    """Sums of products, with brackets."""

    def __init__(self, text: str, rounds_up: bool) -> None:
        self.text, self.tokens, self.dice = text, deque(TOKEN.finditer(text)), 0
        divide = _divide_up if rounds_up else operator.floordiv
        self.levels = ({"+": operator.add, "-": operator.sub}, {"x": operator.mul, "/": divide})

    def whole(self) -> Term:
        term = self.chain(0)
        if self.tokens:
            raise self.unreadable()
        return term

    def chain(self, level: int) -> Term:
        if level == len(self.levels):
            return self.single()
        term = self.chain(level + 1)
        while self.tokens and self.tokens[0][0] in self.levels[level]:
            term = Operation(self.levels[level][self.tokens.popleft()[0]], term, self.chain(level + 1))
        return term

    def single(self) -> Term:
        token = self.tokens.popleft() if self.tokens else None
        if token and token[2]:
            return self.pool(*token.groups())
        if token and token[0].isdecimal():
            return Constant(int(token[0]))
        if token and token[0] == "(":
            term = self.chain(0)
            if self.tokens and self.tokens.popleft()[0] == ")":
                return term
        raise self.unreadable()

    def pool(self, number: str, sides: str, end: str | None, kept: str | None) -> Pool:
        rolled = int(number or 1)
        pool = Pool(rolled, 100 if sides == "%" else int(sides), int(kept or rolled), end != "l")
        self.dice += pool.number
        if self.dice > MOST_DICE:
            raise InputError(f"{quoted(self.text)} is too many dice. Use up to {MOST_DICE}.")
        if not 1 <= pool.sides <= MOST_SIDES:
            raise InputError(f"{quoted(self.text)} is not allowed. Dice have 1 to {MOST_SIDES} sides.")
        if not 1 <= pool.kept <= pool.number:
            raise InputError(f"{quoted(self.text)} is not allowed. Roll at least one die, and keep no more than that.")
        return pool

    def unreadable(self) -> InputError:
        return InputError(f"{quoted(self.text)} is not allowed. Give dice, such as {EXAMPLES}, or a number.")


@lru_cache(maxsize=256)
def _term(dice: "Dice") -> Term:
    return Parser(dice.text, dice.rounds_up).whole()


@lru_cache(maxsize=256)
def _odds(dice: "Dice") -> dict[int, float]:
    ways = _term(dice).ways()
    every = ways.total()
    return {total: ways[total] / every for total in sorted(ways)}


class Dice(Record):
    """An expression that `read_dice` has accepted. `rounds_up` says which way its divisions go."""

    text: str
    rounds_up: bool = False

    def __str__(self) -> str:
        return self.text

    @property
    def odds(self) -> dict[int, float]:
        """The chance of each total, from the lowest."""
        return _odds(self)

    @property
    def lowest(self) -> int:
        return next(iter(self.odds))

    @property
    def highest(self) -> int:
        return next(reversed(self.odds))

    def roll(self, random: Random) -> int:
        return _term(self).roll(random)

    def shown(self, face: int) -> int:
        """The total that a player means by what they read off the table: a d10 shows its 10 as a 0."""
        total = self.highest if not face and self.text.removeprefix("1") in ("d10", "d100", "d%") else face
        if total in self.odds:
            return total
        if self.text == f"d{self.highest}":
            raise InputError(f"A {self} has no face {face}. Give 1 to {self.highest}.", "dice")
        raise InputError(f"{self} cannot come to {face}. Give its total, from {self.lowest} to {self.highest}.", "dice")


@cache
def die_of(sides: int) -> Dice:
    return Dice(text=f"d{sides}")


def is_dice(raw: Any) -> bool:
    return isinstance(raw, str) and bool(re.search(DICE_IN_TEXT, plain(raw[:200])))


def read_dice(typed: str, rounds_up: bool = False) -> Dice:
    spaced = re.sub("[*×·]", "x", dashed(plain(typed[:200]))).replace("÷", "/")
    if len(spaced) > LONGEST:
        raise InputError(f"This is too long for dice. Cut it to {LONGEST} characters.")
    # A space between two numbers stays, so that `2d6 3` is refused and not read as 2d63.
    dice = Dice(text=re.sub(r"(?<!\d) | (?!\d)", "", spaced), rounds_up=rounds_up)
    try:
        _odds(dice)
    except ZeroDivisionError:
        raise InputError(f"{quoted(typed)} could divide by 0. Change what it divides by.") from None
    return dice


class Amount(Whole):
    """Damage or healing: a whole number, or dice to roll for it."""

    def __init__(self, label: str, low: int, high: int, *, rounds_up: bool = False, hint: str = "") -> None:
        super().__init__(label, low, high, hint=hint)
        self.rounds_up = rounds_up

    def read(self, raw: Any) -> Any:
        if not is_dice(raw):
            return super().read(raw)
        dice = read_dice(re.sub(r"(?i) (damage|hp)\s*$", "", raw[:200]), self.rounds_up)
        if dice.highest > self.high:
            raise InputError(f"{quoted(raw)} could come to more than {self.high:,}. Use fewer or smaller dice.")
        return dice

    def words(self) -> str:
        return f"{self.label} HP damage"

    def allowed(self) -> str:
        return f'{super().allowed()}, or dice such as "2d6+1"'

    def write(self, value: int | Dice) -> int | str:
        return str(value) if isinstance(value, Dice) else value

    def show(self, value: int | Dice) -> str:
        return str(value) if isinstance(value, Dice) else super().show(value)
