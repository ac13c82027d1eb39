"""A plan of many states. All those whose step has one shape are worked on at once, as numpy arrays."""

from collections import defaultdict
from collections.abc import Generator, Iterator
from typing import Any, NamedTuple

import numpy as np

from .clock import S
from .plan import Plan, Shape, Turn, Weights
from .trees import Fork, Worth, flow, worth

LEAST = 1e-200  # a weight that stands for any less, so that no state that can be reached dwindles to 0
ROWS_PER_COST = 200


class TurnValues:
    """The worth of each of a turn's outcomes, by its number."""

    def __init__(self, batches: list["Batch"], values: Any) -> None:
        is_outcome = np.zeros(values.shape[1], bool)  # `np.unique` needs `numpy.ma`, which the static site cannot load
        for batch in batches:
            is_outcome[batch.numbers[1:]] = True
        (self.numbers,) = is_outcome.nonzero()
        self.values = values[:, self.numbers]

    def __getitem__(self, number: int) -> Any:
        return self.values[:, self.numbers.searchsorted(number)].tolist()


class Batch(NamedTuple):
    """The moves of one shape. `numbers` has a column for each, and `chosen` their best options at each decision."""

    shape: Shape
    numbers: Any
    chosen: dict[Fork, Any]

    def reached(self, weight: Any) -> dict[int, Any]:
        return flow(self.shape.tree, weight, lambda fork, _: self.chosen[fork], {})


class ArrayPlan(Plan[S]):
    def work_back(self) -> Iterator[int]:
        values = np.array([(*self.setup.goal(state), 0.0) for state in self.states]).T.copy()
        self.batches: dict[Turn, list[Batch]] = {}
        for turn in reversed(self.turns):
            batches = self.batches[turn] = _by_shape(turn)
            turn.values = TurnValues(batches, values)
            afters = [[values[:, outcomes] for outcomes in each.numbers[1:]] for each in batches]
            for (shape, numbers, chosen), after in zip(batches, afters, strict=True):
                values[:, numbers[0]] = worth(shape.tree, after, chosen)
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
            for batch, weight in zip(batches, before, strict=True):
                if weight.any():
                    for outcome, share in batch.reached(weight).items():
                        np.add.at(weights, batch.numbers[outcome + 1], share)
                    yield batch.shape.size * (3 + len(weight) // ROWS_PER_COST)
            (reached,) = weights.nonzero()
            weights[reached] = weights[reached].clip(LEAST)
            spreads.append(dict(zip(reached.tolist(), weights[reached].tolist(), strict=True)))
            yield len(reached) // 8
        return spreads


def _by_shape(turn: Turn) -> list[Batch]:
    shapes: dict[Shape, list[int]] = defaultdict(list)
    for move in turn.moves:
        shapes[move.shape] += move.numbers
    return [
        Batch(shape, np.array(numbers, np.int64).reshape(-1, 1 + len(shape.shares)).T, {})
        for shape, numbers in shapes.items()
    ]
