"""The best play: what to do at every decision that can come up, and what each option there is worth."""

from collections.abc import Callable, Generator, Iterator, Sequence
from functools import cached_property
from typing import Any, Generic, NamedTuple

from .clock import S, Timer
from .table import Decision, Face
from .tasks import finish
from .trees import Fork, Tree, TreeTable, Worth, at_random, best_of, flow, options_of, worth

MOVES_AT_ONCE = 300  # between pauses


class Shape:
    """A tree that many states share, each with its own outcomes."""

    def __init__(self, tree: Tree) -> None:
        self.tree, self.size = tree, _size(tree)
        self.has_decision = any(isinstance(node, Fork) for _, node in tree)
        self.shares = [share for _, share in sorted(at_random(tree, 1.0, {}).items())]


def _size(tree: Tree) -> int:
    return sum(1 if isinstance(node, int) else sum(map(_size, node.trees)) for _, node in tree)


class Move(NamedTuple):
    """One state's step. `numbers` are those of the state, and then of its `outcomes`."""

    shape: Shape
    numbers: tuple[int, ...]
    outcomes: tuple[Any, ...]
    timers: tuple[Timer, ...]  # that it can set going


class Turn:
    """One turn of a timer, for every state that it can find. `values` gives the worth of each outcome, by number."""

    def __init__(self, time: int, timer: Timer, moves: list[Move]) -> None:
        self.time, self.timer, self.moves = time, timer, moves
        self.values: Any = {}

    @cached_property
    def by_state(self) -> dict[int, Move]:
        return {move.numbers[0]: move for move in self.moves}


class Situation(NamedTuple):
    """A decision as it comes up. `state` is as its step began, and `chance` is that of its coming up so."""

    time: int
    timer: Timer
    state: Any
    decision: Decision
    chance: float
    options: list[Worth]
    best: int


Policy = Callable[[int, Any, Decision], int | None]  # from a time and a state to an option. None leaves it to the plan
Weights = dict[int, float]  # by the numbers of states


class Plan(Generic[S]):
    """It is found by working back from the end, since the last decision depends on no other."""

    def __init__(self, setup: Any, typed: tuple[Face, ...], states: list[S], turns: list[Turn]) -> None:
        self.setup, self.typed, self.states, self.turns = setup, typed, states, turns
        self.worth = Worth(0, 0, 0)  # from the start
        self._choices: dict[Any, int] = {}

    def work_back(self) -> Iterator[int]:
        """Give each turn its values. It yields what that costs."""
        values: list[Any] = [(*self.setup.goal(state), 0.0) for state in self.states]
        for turn in reversed(self.turns):
            turn.values = after = {number: values[number] for move in turn.moves for number in move.numbers[1:]}
            cost = 0
            for move in turn.moves:
                values[move.numbers[0]] = worth(move.shape.tree, [after[number] for number in move.numbers[1:]])
                if (cost := cost + move.shape.size) > MOVES_AT_ONCE:
                    yield cost
                    cost = 0
            yield cost
        self.worth = Worth(*values[0])

    def spreads(self) -> Generator[int, None, list[Weights]]:
        """The weights after each turn, in the best play. It yields what that costs."""
        spreads = []
        for turn, weights in zip(self.turns, self.following(), strict=True):
            spreads.append(weights)
            yield min(len(weights), len(turn.moves)) * turn.moves[0].shape.size + len(weights) // 8
        return spreads

    def following(self, policy: Policy | None = None, met: list[Situation] | None = None) -> Iterator[Weights]:
        """The weights after each turn. The decisions that are left to the plan are added to `met`."""
        weights = {0: 1.0}
        for turn in self.turns:
            before, weights = weights, {}
            for number, weight in before.items():
                move = turn.by_state.get(number)
                reached = self._reached(turn, move, weight, policy, met) if move else {-1: weight}
                for outcome, share in reached.items():
                    target = move.numbers[outcome + 1] if move else number
                    weights[target] = weights.get(target, 0.0) + share
            yield weights

    def _reached(self, turn: Turn, move: Move, weight: float, policy: Policy | None, met: Any) -> Weights:
        def choose(fork: Fork, chance: float) -> int:
            state = self.states[move.numbers[0]]
            if policy and (chosen := policy(turn.time, state, fork.decision)) is not None:
                return chosen
            options = options_of(fork, [turn.values[number] for number in move.numbers[1:]])
            best: int = best_of(options)[0]
            if met is not None:
                worths = [Worth(*each) for each in options]
                met.append(Situation(turn.time, turn.timer, state, fork.decision, chance, worths, best))
            return best

        return flow(move.shape.tree, weight, choose, {})

    def situations(self) -> Iterator[Situation]:
        """Each decision that can come up in the best play, in order of time."""
        met: list[Situation] = []
        for _ in self.following(met=met):
            yield from met
            met.clear()

    @cached_property
    def _index(self) -> tuple[dict[tuple[int, Timer], Turn], dict[S, int]]:
        return {(turn.time, turn.timer): turn for turn in self.turns}, {each: n for n, each in enumerate(self.states)}

    def options(self, time: int, timer: Timer, state: S, path: Sequence[Any]) -> list[Worth]:
        """The worth of each option of the decision that a step has come to, by the answers in `path`."""
        turns, numbers = self._index
        table = TreeTable.at(self.setup)
        table.time, table.has_typed = time, True  # so that it takes the tags from the path too
        ((_, fork),), outcomes = finish(table.tree(timer.runner(), state, path))
        assert isinstance(fork, Fork)
        if not (turn := turns.get((time, timer))):  # it could change nothing
            return [Worth(0, 0, spends) for spends in fork.decision.spends]
        return [Worth(*each) for each in options_of(fork, [turn.values[numbers[each]] for each in outcomes])]

    def choice(self, time: int, timer: Timer, state: S, path: tuple[Any, ...]) -> int:
        if (key := (time, timer, state, path)) not in self._choices:
            self._choices[key] = best_of(self.options(*key))[0]
        return self._choices[key]
