"""Dice notation, such as `2d6+1`, `4d6kh3` or `5d10>=8`: its one reader, and the dice that it stands for."""

import operator
import re
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache, partial, reduce
from random import Random

from hazards_core.errors import InputError, quoted

from .expressions import USUAL_DEPTH, Constant, Expression, Handful, Operation, handfuls_in, worked_out
from .values import Value

MOST_DICE = 100
MOST_SIDES = 100
MOST_DEPTH = 20
TOKEN = re.compile(
    r"""(?P<number>\d*)d(?P<sides>\d+|%)
        (?:(?P<compare>[<>]=)(?P<target>\d+))?
        (?P<explodes>!(?:depth(?P<depth>\d+))?)?
        (?:(?P<picks>k[hl]|d[hl]|k(?=\d))(?P<picked>\d*))?
        |max\(|min\(|\d+|.""",
    re.VERBOSE,
)
EXAMPLES = '"d4/2", "2d6+1", "4d6kh3", "d6!" or "5d10>=8"'
# What other tools read in more than one way, and how to say it here.
AMBIGUOUS = {
    r"![<>]": 'A die explodes only on its highest face. For a pool that explodes, put the "!" last, as in "5d10>=8!".',
    r"!\d": 'A die explodes only on its highest face. To say how many times, write it as in "d6!depth2".',
    r"\d[<>]\d": 'Say which faces count with ">=" or "<=", as in "5d10>=8".',
}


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
        if token and token["sides"]:
            return self.handful(token)
        if token and token[0].isdecimal():
            return Constant(int(token[0]))
        if token and token[0].endswith("("):
            terms = [self.chain(0)]
            while token[0] != "(" and self.takes(","):
                terms.append(self.chain(0))
            if self.takes(")") and (token[0] == "(" or terms[1:]):
                return reduce(partial(Operation, max if token[0] == "max(" else min), terms)
        raise self.unreadable()

    def takes(self, sign: str) -> bool:
        return bool(self.tokens and self.tokens[0][0] == sign and self.tokens.popleft())

    def handful(self, token: re.Match[str]) -> Handful:
        number, sides = int(token["number"] or 1), 100 if token["sides"] == "%" else int(token["sides"])
        picks, picked = token["picks"] or "", int(token["picked"] or 1)
        kept = number - picked if picks.startswith("d") else picked if picks else number
        depth = int(token["depth"] or USUAL_DEPTH) if token["explodes"] else 0
        target = int(token["target"] or 0)
        successes = {">=": range(target, sides + 1), "<=": range(1, target + 1)}.get(token["compare"])
        self.dice += number
        if self.dice > MOST_DICE:
            raise InputError(f"{quoted(self.text)} is too many dice. Use up to {MOST_DICE}.")
        faults = {
            f"Dice have 1 to {MOST_SIDES} sides.": not 1 <= sides <= MOST_SIDES,
            "Roll at least one die, keep at least one, and no more than you roll.": not 1 <= kept <= number,
            f"A die explodes to a depth of 1 to {MOST_DEPTH}.": token["explodes"] and not 1 <= depth <= MOST_DEPTH,
            f"Count from a face that the dice have, from 1 to {sides}.": token["compare"] and not 1 <= target <= sides,
            "Count the dice or keep some, but not both.": token["compare"] and picks,
        }
        if fault := next((words for words, is_so in faults.items() if is_so), None):
            raise InputError(f"{quoted(self.text)} is not allowed. {fault}")
        return Handful(number, sides, kept, picks not in ("kl", "dh"), depth, successes)

    def unreadable(self) -> InputError:
        advice = (words for pattern, words in AMBIGUOUS.items() if re.search(pattern, self.text))
        usual = f"Give dice, such as {EXAMPLES}, or a number."
        return InputError(f"{quoted(self.text)} is not allowed. {next(advice, usual)}")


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
        return " and ".join(map(str, handfuls_in(_expression(self))))

    @property
    def directions(self) -> str:
        """What a player does with them, where that is more than adding up."""
        return " ".join(dict.fromkeys(line for each in handfuls_in(_expression(self)) for line in each.directions()))

    @property
    def has_arithmetic(self) -> bool:
        return isinstance(_expression(self), Operation)

    @property
    def readings(self) -> dict[int, int]:
        """Each number that the dice can show, and what it comes to. There are none if no one number says it all."""
        term = _expression(self)
        first, *others = handfuls_in(term)
        shows = () if others else Dice(text=str(first)).odds
        return {number: worked_out(term, iter([number])) for number in shows}

    def total_of(self, numbers: Sequence[int]) -> int:
        """What it comes to, from the face of every die, or else the sum of each kind of die, in the order written.

        The faces of a die that explodes follow one another.
        """
        term, left = _expression(self), deque(numbers)
        handfuls = handfuls_in(term)
        dice, explodes = sum(each.number for each in handfuls), any(each.depth for each in handfuls)
        if len(numbers) == len(handfuls) and (explodes or dice > len(handfuls)):
            return worked_out(term, (Dice(text=str(each)).shown(left.popleft()) for each in handfuls))
        with suppress(IndexError):  # too few faces
            faces = left if len(numbers) >= dice else deque()
            total = worked_out(term, (each.total(partial(_face, each.sides, faces)) for each in handfuls))
            if not left:
                return total
        sums = ", or the sum of each kind" if handfuls[1:] else ", or their sum"
        wanted = f"{dice} numbers with spaces between, one for each die" if dice > 1 else "one number"
        wanted = "every roll of each die in turn, with spaces between" if explodes else wanted
        raise InputError(f"For {self.thrown}, give {wanted}{sums * (explodes or dice > len(handfuls))}.", "dice")

    def shown(self, face: int) -> int:
        """The total that a player means by what they read off the table: a d10 shows its 10 as a 0."""
        total = self.highest if not face and self.text.removeprefix("1") in ("d10", "d100", "d%") else face
        if total in self.odds:
            return total
        if self.is_plain:
            raise InputError(f"A {self} has no face {face}. Give 1 to {self.highest}.", "dice")
        advice = f"Give its total, from {self.lowest} to {self.highest}. {self.directions}".strip()
        raise InputError(f"{self} cannot come to {face}. {advice}", "dice")


def _face(sides: int, typed: deque[int]) -> int:
    return as_dice(sides).shown(typed.popleft())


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
