"""Dice notation, such as `2d6+1` or `4d6kh3`: its one reader, its exact odds, and a roll of it."""

import operator
import re
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import comb
from random import Random
from typing import NamedTuple

from hazards_core.errors import InputError, quoted

from .values import Value

MOST_DICE = 100
MOST_SIDES = 100
MOST_WORK = 5_000_000  # additions to find one expression's odds: about a second
TOKEN = re.compile(r"(\d*)d(\d+|%)(?:k([hl]?)(\d+))?|\d+|.")
EXAMPLES = '"d4/2", "2d6+1" or "4d6kh3"'

Ways = Counter[int]  # how many ways there are to roll each total


class Handful(NamedTuple):
    """Dice of one kind, added up. Only the `kept` highest or lowest count."""

    number: int
    sides: int
    kept: int
    highest: bool = True

    def roll(self, random: Random) -> int:
        return self.total([random.randint(1, self.sides) for _ in range(self.number)])

    def total(self, faces: list[int]) -> int:
        return sum(sorted(faces, reverse=self.highest)[: self.kept])

    def read(self, faces: Iterator[int]) -> int:
        """Its total, from as many typed faces as it has dice."""
        return self.total([as_dice(self.sides).shown(next(faces)) for _ in range(self.number)])

    def __str__(self) -> str:
        keeps = f"k{'h' if self.highest else 'l'}{self.kept}" if self.kept < self.number else ""
        return f"{self.number if self.number > 1 else ''}d{self.sides}{keeps}"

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
    left: "Expression"
    right: "Expression"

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


Expression = Handful | Constant | Operation


def _handfuls(term: Expression) -> list[Handful]:
    if isinstance(term, Operation):
        return _handfuls(term.left) + _handfuls(term.right)
    return [term] if isinstance(term, Handful) else []


def _worked_out(term: Expression, totals: Iterator[int]) -> int:
    """Its value, from the total of each handful in turn."""
    if isinstance(term, Operation):
        return term.apply(_worked_out(term.left, totals), _worked_out(term.right, totals))
    return next(totals) if isinstance(term, Handful) else term.value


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

    def whole(self) -> Expression:
        term = self.chain(0)
        if self.tokens:
            raise self.unreadable()
        return term

    def chain(self, level: int) -> Expression:
        if level == len(self.levels):
            return self.single()
        term = self.chain(level + 1)
        while self.tokens and self.tokens[0][0] in self.levels[level]:
            term = Operation(self.levels[level][self.tokens.popleft()[0]], term, self.chain(level + 1))
        return term

    def single(self) -> Expression:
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

    def pool(self, number: str, sides: str, end: str | None, kept: str | None) -> Handful:
        rolled = int(number or 1)
        pool = Handful(rolled, 100 if sides == "%" else int(sides), int(kept or rolled), end != "l")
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
def _expression(dice: "Dice") -> Expression:
    return Parser(dice.text, dice.rounds_up).whole()


@lru_cache(maxsize=256)
def _odds(dice: "Dice") -> dict[int, float]:
    ways = _expression(dice).ways()
    every = ways.total()
    return {total: ways[total] / every for total in sorted(ways)}


class Dice(Value):
    """An expression that `parse` has accepted. `rounds_up` says which way its divisions go."""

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

    @property
    def is_plain(self) -> bool:
        """Whether it is one die, read as it falls."""
        return self.text == f"d{self.highest}"

    @property
    def spoken(self) -> str:
        """As it follows the word "roll": `a d10`, or `2d6`."""
        return f"a {self}" if self.is_plain else self.text

    def roll(self, random: Random) -> int:
        return _expression(self).roll(random)

    @property
    def thrown(self) -> str:
        """What a player picks up, without the arithmetic: `d4` for `d4/2`."""
        return " and ".join(map(str, _handfuls(_expression(self))))

    @property
    def readings(self) -> dict[int, int]:
        """Each number that the dice can show, and what it comes to. There are none if no one number says it all."""
        term = _expression(self)
        first, *others = _handfuls(term)
        shows = () if others else range(first.kept, first.kept * first.sides + 1)
        return {number: _worked_out(term, iter([number])) for number in shows}

    def total_of(self, numbers: Sequence[int]) -> int:
        """What it comes to, from the face of every die, or else the sum of each kind of die, in the order written."""
        term, left = _expression(self), iter(numbers)
        handfuls = _handfuls(term)
        dice = sum(each.number for each in handfuls)
        if len(numbers) == dice:
            totals = [each.read(left) for each in handfuls]
        elif len(numbers) == len(handfuls):
            totals = [Dice(text=str(each)).shown(next(left)) for each in handfuls]
        else:
            sums = "" if dice == len(handfuls) else ", or the sum of each kind" if handfuls[1:] else ", or their sum"
            wanted = f"{dice} numbers with spaces between, one for each die" if dice > 1 else "one number"
            raise InputError(f"For {self.thrown}, give {wanted}{sums}.", "dice")
        return _worked_out(term, iter(totals))

    def shown(self, face: int) -> int:
        """The total that a player means by what they read off the table: a d10 shows its 10 as a 0."""
        total = self.highest if not face and self.text.removeprefix("1") in ("d10", "d100", "d%") else face
        if total in self.odds:
            return total
        if self.is_plain:
            raise InputError(f"A {self} has no face {face}. Give 1 to {self.highest}.", "dice")
        raise InputError(f"{self} cannot come to {face}. Give its total, from {self.lowest} to {self.highest}.", "dice")


def as_dice(die: int | Dice) -> Dice:
    """A number stands for one die with that many sides."""
    return die if isinstance(die, Dice) else Dice(text=f"d{die}")


def parse(text: str, rounds_up: bool) -> Dice:
    """Dice from tidy text, in lower case with `x` for times, or an `InputError`."""
    dice = Dice(text=text, rounds_up=rounds_up)
    try:
        _odds(dice)
    except ZeroDivisionError:
        raise InputError(f"{quoted(text)} could divide by 0. Change what it divides by.") from None
    return dice
