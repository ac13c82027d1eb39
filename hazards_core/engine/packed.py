"""Many states at once: each is a row of bits, and numpy pushes their weights through learned transitions."""

from collections.abc import Callable, Generator, Hashable, Iterable
from typing import Any, Generic

import numpy as np

from .clock import S, Timer
from .codebook import Codebook
from .table import BranchingTable
from .tasks import finish
from .transitions import Ints, Reading, Transitions

OVERHEAD = 30  # the cost of a step's calls to numpy
ROWS_PER_COST = 16
MANY_WAYS, OUTCOMES_AT_ONCE = 32, 60_000
MOST_STALE = 10_000  # outcomes kept by a step that reads the clock, to which each turn adds more


class Packed(Generic[S]):
    """States and their weights. Where scenarios run side by side, a state has a weight for each."""

    def __init__(self, packer: "Packer[S]", rows: Ints, weights: Any) -> None:
        self.packer, self.rows, self.weights = packer, rows, weights

    def __len__(self) -> int:
        return len(self.rows)

    def unpacked(self) -> dict[S, Any]:
        weights = self.weights.tolist() if self.weights.ndim == 1 else self.weights
        return dict(zip(map(self.packer.book.unpack, self.rows.tolist()), weights, strict=True))

    def map(self, read: Callable[[S], Hashable]) -> dict[Any, float]:
        """The weight of each value that is read from a state."""
        reading = self.packer.reading(read)
        numbers = finish(reading.of_rows(self.rows))
        counts, weights = np.bincount(numbers).tolist(), np.bincount(numbers, self.weights).tolist()
        return {value: weight for value, count, weight in zip(reading.values, counts, weights, strict=False) if count}


class Packer(Generic[S]):
    """One run's codebook, and all that has been learned in its terms."""

    def __init__(self, start: S, table: BranchingTable[Any, Any]) -> None:
        self.book, self.table = Codebook(start), table
        self.steps: dict[Timer, Transitions[S]] = {}
        self.readings: dict[Hashable, Reading[S]] = {}

    def pack(self, weights: dict[S, Any]) -> Packed[S]:
        return Packed(self, np.array(list(map(self.book.pack, weights)), np.int64), np.array(list(weights.values())))

    def reading(self, read: Callable[[S], Hashable], key: Hashable = None) -> Reading[S]:
        key = key or read
        if key not in self.readings:
            self.readings[key] = Reading(self.book, read)
        return self.readings[key]

    def _due(self, rows: Ints, timer: Timer, scripted: bool) -> Generator[int, None, Any]:
        """Which rows a timer runs for."""
        if scripted:
            reading = self.reading(lambda state: not state.finished, "unfinished")
        else:
            reading = self.reading(lambda state: state.holds(timer), timer)
        numbers = yield from reading.of_rows(rows)
        return numbers == reading.values.get(True, -1)

    def step(
        self, before: Packed[S], timer: Timer, scripted: bool, only: Any = None
    ) -> Generator[int, None, tuple[Packed[S] | None, Iterable[Timer]]]:
        """Run a timer, yielding what that costs. Gives the states after it, and the timers that they may have gained.

        The states are `before` itself if it changed none, and None if it ran for none. `only` marks the scenarios
        that have this timer, if some do not.
        """
        rows, weights = before.rows, before.weights
        due = yield from self._due(rows, timer, scripted)
        if only is not None:
            due &= weights[:, only].any(axis=1)
        moving = rows[due]
        yield OVERHEAD + weights.size // ROWS_PER_COST
        if not len(moving):
            self.readings.pop(timer, None)  # no state holds it any more
            return (None if only is None else before), ()
        timer = timer.timeless(self.table)
        step = self.steps.pop(timer, None) or Transitions(self.book, timer, self.table)
        numbers = yield from step.of_turn(moving)
        if not self.table.read_clock or len(step.chances) < MOST_STALE:
            self.steps[timer] = step
        parts = yield from self._follow(step, moving, weights[due] if only is None else weights[due] * only, numbers)
        if not parts:
            return before, ()
        left = ~due
        parts.append((rows[left], weights[left]))
        if only is not None:
            staying = weights[due] * ~only
            reached = staying.any(axis=1)
            parts.append((moving[reached], staying[reached]))
        return self._merged(*map(np.concatenate, zip(*parts, strict=True))), (*step.timers, *step.timers_now)

    def _follow(
        self, step: Transitions[S], rows: Ints, weights: Any, numbers: Ints
    ) -> Generator[int, None, list[tuple[Ints, Any]]]:
        """The outcomes of a step, or none if it changed no row. Very many are merged a few rows at a time."""
        ways = len(step.chances) // len(step.starts)
        some = max(1, OUTCOMES_AT_ONCE // ways) if ways > MANY_WAYS else len(rows)
        parts, changed = [], False
        for part in (slice(first, first + some) for first in range(0, len(rows), some)):
            outcomes = step.follow(rows[part], weights[part], numbers[part])
            if outcomes:
                changed = True
                yield outcomes[1].size // ROWS_PER_COST
                if some < len(rows):
                    merged = self._merged(*outcomes)
                    outcomes = merged.rows, merged.weights
            parts.append(outcomes or (rows[part], weights[part]))
        return parts if changed else []

    def _merged(self, rows: Ints, weights: Any) -> Packed[S]:
        order = rows.argsort(kind="stable")
        rows = rows[order]
        (firsts,) = np.concatenate(((True,), rows[1:] != rows[:-1])).nonzero()
        return Packed(self, rows[firsts], np.add.reduceat(weights[order], firsts))
