"""A plan of many states. All those whose step has one shape are worked on at once, as numpy arrays."""

from collections.abc import Generator, Iterator
from typing import Any

import numpy as np

from .clock import S
from .plan import Plan, Shape, Turn, Weights
from .trees import Worth, best_of, flow, options_of, worth

LEAST = 1e-200  # a weight that stands for any less, so that no state that can be reached dwindles to 0
ROWS_PER_COST = 200


class TurnValues:
    """The worth of each of a turn's outcomes, by its number."""

    def __init__(self, numbers: Any, values: Any) -> None:
        self.numbers, self.values = numbers, values[:, numbers]

    def __getitem__(self, number: int) -> Any:
        return self.values[:, self.numbers.searchsorted(number)].tolist()


class ArrayPlan(Plan[S]):
    def work_back(self) -> Iterator[int]:
        values = np.array([(*self.setup.goal(state), 0.0) for state in self.states]).T.copy()
        self.batches: dict[Turn, list[tuple[Shape, Any, Any]]] = {}
        for turn in reversed(self.turns):
            batches = self.batches[turn] = [
                (shape, numbers, [values[:, outcomes] for outcomes in numbers[1:]])
                for shape, numbers in _by_shape(turn)
            ]
            turn.values = TurnValues(np.unique(np.concatenate([each[1][1:].ravel() for each in batches])), values)
            for shape, numbers, after in batches:
                values[:, numbers[0]] = worth(shape.tree, after)
                yield shape.size * (5 + numbers.shape[1] // ROWS_PER_COST) + numbers.shape[1] // 4
        self.worth = Worth(*values[:, 0].tolist())

    def spreads(self) -> Generator[int, None, list[Weights]]:
        weights, spreads = np.zeros(len(self.states)), []
        weights[0] = 1
        for turn in self.turns:
            batches = self.batches.pop(turn)
            before = [weights[numbers[0]] for _, numbers, _ in batches]
            for _, numbers, _ in batches:
                weights[numbers[0]] = 0
            for (shape, numbers, after), weight in zip(batches, before, strict=True):
                if weight.any():
                    for outcome, share in _reached(shape, weight, after).items():
                        np.add.at(weights, numbers[outcome + 1], share)
                    yield shape.size * (8 + len(weight) // ROWS_PER_COST)
            (reached,) = weights.nonzero()
            weights[reached] = weights[reached].clip(LEAST)
            spreads.append(dict(zip(reached.tolist(), weights[reached].tolist(), strict=True)))
            yield len(reached) // 8
        return spreads


def _by_shape(turn: Turn) -> list[tuple[Shape, Any]]:
    """The numbers of the moves that have each shape, with a column for each move."""
    shapes: dict[Shape, list[tuple[int, ...]]] = {}
    for move in turn.moves:
        shapes.setdefault(move.shape, []).append(move.numbers)
    return [(shape, np.array(numbers, np.int64).T) for shape, numbers in shapes.items()]


def _reached(shape: Shape, weight: Any, after: Any) -> dict[int, Any]:
    return flow(shape.tree, weight, lambda fork, _: best_of(options_of(fork, after))[0], {})
