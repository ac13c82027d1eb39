"""Runs for a sweep. A weight is an array with a place for each cell, so only the end is kept."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from .clock import S, Timer
from .history import History
from .run import Run
from .setup import Setup
from .table import Face, OverBudget
from .tasks import Work

MOST_WEIGHTS = 4_000_000
MOST_UNPACKED = 1_500
BUDGET, SLICE = 2_000_000, 10_000


class FinalRun(Run[S]):
    """One scenario, whose rolls may give an array of chances."""

    def __init__(self, setup: Setup[S], typed: Iterable[Face] = ()) -> None:
        super().__init__(setup._replace(past=()), typed)
        self.packs, self.records = False, 0

    def finishing(self) -> Work[History[S]]:
        while not self.advance(self.cost + SLICE):
            if self.cost > BUDGET:
                raise OverBudget
            yield self.progress
        return self.history

    def _record(self, time: int, spread: Any) -> None:
        if len(spread) > MOST_UNPACKED if isinstance(spread, dict) else spread.weights.size > MOST_WEIGHTS:
            raise OverBudget
        self.records += 1
        if self.records % 16 == 0:
            # Only a weight of 0 says that a cell cannot reach a state, so none may dwindle to 0.
            if isinstance(spread, dict):
                spread |= {state: _topped_up(weight) for state, weight in spread.items()}
            else:
                spread.weights = _topped_up(spread.weights)
        self.history.spreads[0] = spread


def _topped_up(weight: Any) -> Any:
    return weight + (weight > 0) * 1e-100


class SideBySide(FinalRun[S]):
    """Scenarios that differ only in their scripts. A timer runs once, for all those that have it."""

    def __init__(self, setups: Sequence[Setup[S]]) -> None:
        self.having: dict[Timer, Any] = {}
        for place, setup in enumerate(setups):
            for timer in setup.script:
                if timer not in self.having:
                    self.having[timer] = np.zeros(len(setups), bool)
                self.having[timer][place] = True
        super().__init__(setups[0]._replace(script=tuple(self.having)))
        self.history.spreads[0] = {self.setup.start: np.ones(len(setups))}  # type: ignore[dict-item]

    def _packs(self, states: int) -> bool:
        return True

    def _only(self, timer: Timer) -> Any:
        having = self.having.get(timer)
        return None if having is None or having.all() else having
