"""Running a rule once for each distinct set of the values that it reads, however many states have them."""

from array import array
from collections.abc import Callable, Generator, Hashable, Iterator
from itertools import islice
from typing import Any, Generic

import numpy as np

from .clock import S, Timer
from .codebook import CLOCK, Codebook
from .table import BranchingTable

Ints = np.ndarray[Any, np.dtype[np.int64]]  # always ask for it: in a browser, numpy's default integer has 32 bits
BATCH, WIDE = 1_000, 200  # the cost, and the branches of one row, between pauses
RULE_COST, READING_COST = 6, 2  # of one run on the stand-in


class Memo(Generic[S]):
    """Gives each row a number, by calling `learn` on the stand-in only if no row that reads the same has had one."""

    def __init__(self, book: Codebook[S], learn: Callable[[S], int | None]) -> None:
        self.book, self.learn = book, learn
        self.known: dict[int, dict[int, int]] = {}  # by the columns read, and then by their bits
        self.cost = 0  # since it was last taken
        self.begun = 0  # the columns read so far of a row that is half learned
        self.reads = 0  # every column that any run has read
        # A small hash table in front of `known`, which numpy can consult. Where two keys collide, one is left out.
        self.keys, self.found = np.full(251, -1, np.int64), np.zeros(251, np.int64)

    def of_row(self, row: int) -> int | None:
        """None if `learn` has paused, and must be asked again."""
        book = self.book
        for columns, known in self.known.items():
            if (number := known.get(row & book.mask(columns))) is not None:
                return number
        columns, number = book.watch(self.learn, row)
        columns |= self.begun
        self.begun = columns if number is None else 0
        if number is None:
            return None
        self.known.setdefault(columns, {})[row & book.mask(columns)] = number
        self.reads |= columns
        self.cost += READING_COST + book.longest // 8
        return number  # type: ignore[no-any-return]

    def of_rows(self, rows: Ints) -> Generator[int, None, Ints]:
        """While it learns, it pauses now and then to yield what that has cost."""
        if not self.known:  # one row shows most of what is read
            yield from self._learn(rows[:1])
        keys = rows & self.book.mask(self.reads)
        places = keys % len(self.keys)
        numbers = self.found[places]
        (missed,) = (self.keys[places] != keys).nonzero()
        if len(missed):
            # Learn one row for each place in the table, and look again. That is quicker than sorting out the keys.
            rows, places, chosen = rows[missed], places[missed], np.empty_like(self.keys)
            chosen[places] = rows
            yield from self._learn(rows[chosen[places] == rows])
            numbers[missed] = yield from self.of_rows(rows)
        return numbers

    def _learn(self, rows: Ints) -> Iterator[int]:
        numbers = []
        for row in rows.tolist():
            while (number := self.of_row(row)) is None:
                yield self._take_cost()
            numbers.append(number)
            if self.cost >= BATCH or len(numbers) == len(rows):
                yield self._take_cost()
        self._remember(rows & self.book.mask(self.reads), numbers)

    def _take_cost(self) -> int:
        cost, self.cost = self.cost, 0
        return cost

    def _remember(self, keys: Ints, numbers: list[int]) -> None:
        size = 8 * len(keys) + 8 * int(np.count_nonzero(self.keys >= 0))
        if size > len(self.keys):
            size = _prime_from(2 * size)
            self.keys, self.found = np.full(size, -1, np.int64), np.zeros(size, np.int64)
        places = keys % len(self.keys)
        self.keys[places], self.found[places] = keys, numbers


def _prime_from(number: int) -> int:
    while any(number % divisor == 0 for divisor in range(2, int(number**0.5) + 1)):
        number += 1
    return number


class Reading(Memo[S]):
    """What a function gives for each state. A row's number is its place in `values`."""

    def __init__(self, book: Codebook[S], read: Callable[[S], Hashable]) -> None:
        self.values: dict[Any, int] = {}
        super().__init__(book, lambda state: self.values.setdefault(read(state), len(self.values)))


class Transitions(Memo[S]):
    """Where one step takes each state. The outcomes for row number n are those from `starts[n]` to `starts[n + 1]`."""

    def __init__(self, book: Codebook[S], timer: Timer, table: BranchingTable[Any, Any]) -> None:
        super().__init__(book, self._run)
        self.timer, self.table = timer, table
        self.starts = array("q", [0])
        self.chances, self.bits, self.kinds = array("d"), array("q"), array("q")
        self.timed = array("b")  # for each row number, whether its run read the clock
        self.writes: dict[int, int] = {0: 0}  # each set of columns that an outcome writes, with its place in `kinds`
        self.timers: dict[Timer, None] = {}  # those that it can set going
        self.timers_now: dict[Timer, None] = {}  # and those that it can only at this turn
        self.paused: tuple[Iterator[tuple[S, float]], list[Any]] | None = None  # a row's branches to come, and so far

    def of_turn(self, rows: Ints) -> Generator[int, None, Ints]:
        """The rows' numbers at a new turn. A run that read the clock held for its own turn alone."""
        if self.reads & CLOCK:
            self.known = {columns: known for columns, known in self.known.items() if not columns & CLOCK}
            self.reads, self.timers_now = self.reads & ~CLOCK, {}
            self.keys[np.frombuffer(self.timed, bool)[self.found]] = -1
        read_clock = self.table.read_clock
        numbers = yield from self.of_rows(rows)
        self.table.read_clock = read_clock or bool(self.reads & CLOCK)
        return numbers

    def _run(self, state: S) -> int | None:
        branches, changes = self.paused or (self.table.each_branch(self.timer.runner(), state, 1.0), [])
        self.paused = None  # so that it begins again if the stand-in will not do
        self.table.read_clock = False
        outcomes = list(islice(branches, WIDE))
        self.book.reads |= CLOCK if self.table.read_clock else 0
        timers = self.timers_now if self.table.read_clock else self.timers
        changes += [
            ((0, 0) if after is state else self.book.change(after, timers), chance) for after, chance in outcomes
        ]
        self.cost += (RULE_COST + self.book.longest // 2) * len(outcomes)
        if len(outcomes) == WIDE:
            self.paused = branches, changes
            return None
        for (columns, bits), chance in changes:
            self.chances.append(chance)
            self.bits.append(bits)
            self.kinds.append(self.writes.setdefault(columns, len(self.writes)))
        self.timed.append((self.book.reads | self.begun) & CLOCK)
        self.starts.append(len(self.chances))
        return len(self.starts) - 2

    def follow(self, rows: Ints, weights: Any, numbers: Ints) -> tuple[Ints, Any] | None:
        """Every outcome of every row, with its weight. None if the step left them all alone."""
        starts = np.frombuffer(self.starts, np.int64)
        outcomes = starts[numbers]
        if len(self.chances) >= len(starts):  # some row has more than one
            counts = starts[numbers + 1] - outcomes
            sources = np.arange(len(rows)).repeat(counts)
            outcomes = (outcomes - counts.cumsum() + counts)[sources] + np.arange(len(sources))
            rows, weights = rows[sources], (weights[sources].T * np.frombuffer(self.chances)[outcomes]).T
        kinds = np.frombuffer(self.kinds, np.int64)[outcomes]
        if not np.count_nonzero(kinds):
            return None
        kept = np.array([~self.book.mask(columns) for columns in self.writes], np.int64)
        return rows & kept[kinds] | np.frombuffer(self.bits, np.int64)[outcomes], weights
