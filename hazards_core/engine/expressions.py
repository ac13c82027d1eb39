"""What dice notation is read into: handfuls of dice and arithmetic on them, each with its exact odds and a roll."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import reduce
from math import comb
from operator import add
from random import Random
from typing import NamedTuple

from hazards_core.errors import InputError

MOST_WORK = 5_000_000  # additions to find one expression's odds: about a second
USUAL_DEPTH = 4  # the most at which a d20 that explodes can still be a game's die

Ways = Counter[int]  # how many ways there are to roll each total


class Handful(NamedTuple):
    """Dice of one kind, added up. Only the `kept` highest or lowest count.

    A die that shows its highest face is rolled again and added, up to `depth` times. In a pool, a roll is worth 1 if
    its face is one of the `successes`, and otherwise nothing.
    """

    number: int
    sides: int
    kept: int
    highest: bool = True
    depth: int = 0
    successes: range | None = None

    def roll(self, random: Random) -> int:
        return self.total(lambda: random.randint(1, self.sides))

    def total(self, face: Callable[[], int]) -> int:
        """It draws each die's faces in turn."""
        dice = [self._one_die(face, self.depth) for _ in range(self.number)]
        return sum(sorted(dice, reverse=self.highest)[: self.kept])

    def _one_die(self, face: Callable[[], int], depth: int) -> int:
        shown = face()
        return self._worth(shown) + (self._one_die(face, depth - 1) if depth and shown == self.sides else 0)

    def _worth(self, face: int) -> int:
        return face if self.successes is None else int(face in self.successes)

    def __str__(self) -> str:
        keeps = f"k{'h' if self.highest else 'l'}{self.kept}" if self.kept < self.number else ""
        counts = ""
        if self.successes:
            counts = f"<={self.successes[-1]}" if self.successes[-1] < self.sides else f">={self.successes[0]}"
        explodes = "" if not self.depth else "!" if self.depth == USUAL_DEPTH else f"!depth{self.depth}"
        return f"{self.number if self.number > 1 else ''}d{self.sides}{counts}{explodes}{keeps}"

    def directions(self) -> Iterator[str]:
        """What a player does with them, beyond adding them up."""
        if self.depth:
            times = "once" if self.depth == 1 else f"up to {self.depth} times"
            yield f"Roll each {self.sides} on a d{self.sides} again, {times}{'' if self.successes else ', and add it'}."
        if self.successes:
            low, high = self.successes[0], self.successes[-1]
            yield f"Count the rolls of {f'{high} or less' if high < self.sides else f'{low} or more'}."

    def ways(self) -> Ways:
        if self.kept < self.number:
            return self._kept_ways(self._die_ways(self.depth))
        if not (self.depth or self.successes):
            return self._all_ways()
        die = self._die_ways(self.depth)
        _afford(len(die) * max(die) * self.number**2 // 2)
        return reduce(lambda ways, more: _combined(add, ways, more), [die] * self.number)

    def _die_ways(self, depth: int) -> Ways:
        """For one die. A face that ends it stands for every way in which the rolls that it saved could have gone."""
        ways: Ways = Counter()
        for face in range(1, self.sides + 1):
            after = self._die_ways(depth - 1) if depth and face == self.sides else {0: self.sides**depth}
            ways.update({self._worth(face) + more: many for more, many in after.items()})
        return ways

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

    def _kept_ways(self, die: Ways) -> Ways:
        """Go through one die's values from the best, choosing how many dice have each, until enough are kept."""
        _afford(len(die) ** 2 * self.kept**3 // 12)
        done: Ways = Counter()
        begun, worse = {(0, 0): 1}, die.total()  # by the dice chosen so far and their total; one die's ways to be worse
        for value, many in sorted(die.items(), reverse=self.highest):
            further: Counter[tuple[int, int]] = Counter()
            worse -= many
            for chosen in {chosen for chosen, _ in begun}:
                left, needed = self.number - chosen, self.kept - chosen
                having = [comb(left, number) * many**number for number in range(left + 1)]
                enough = sum(having[number] * worse ** (left - number) for number in range(needed, left + 1))
                for total, ways in ((total, ways) for (dice, total), ways in begun.items() if dice == chosen):
                    done[total + needed * value] += ways * enough
                    for number in range(needed):
                        further[chosen + number, total + number * value] += ways * having[number]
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
        return _combined(self.apply, self.left.ways(), self.right.ways())


Expression = Handful | Constant | Operation


def handfuls_in(term: Expression) -> list[Handful]:
    if isinstance(term, Operation):
        return handfuls_in(term.left) + handfuls_in(term.right)
    return [term] if isinstance(term, Handful) else []


def worked_out(term: Expression, totals: Iterator[int]) -> int:
    """Its value, from the total of each handful in turn."""
    if isinstance(term, Operation):
        return term.apply(worked_out(term.left, totals), worked_out(term.right, totals))
    return next(totals) if isinstance(term, Handful) else term.value


def _combined(apply: Callable[[int, int], int], lefts: Ways, rights: Ways) -> Ways:
    _afford(len(lefts) * len(rights))
    ways: Ways = Counter()
    for left, many in lefts.items():
        for right, more in rights.items():
            ways[apply(left, right)] += many * more
    return ways


def _afford(work: int) -> None:
    if work > MOST_WORK:
        raise InputError("These dice have too many results to count. Use fewer or smaller dice.")
