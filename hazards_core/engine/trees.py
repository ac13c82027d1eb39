"""One step as a tree of rolls and decisions, and what that is worth once its outcomes have values.

The arithmetic is the same for one state's floats and for numpy arrays that hold many states' at once.
"""

from collections.abc import Callable, Generator, Hashable, Iterable, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from .dice import M
from .table import MOST_ROLLS, BranchingTable, Decision, OverBudget, T
from .tasks import finish
from .values import Value, replace

SAME = 1e-9  # two chances whose ratio is this near to 1 differ only by rounding
PAUSE = 200  # runs of a step


class Worth(NamedTuple):
    """What the best play expects from here. Less is better. Each part only settles a tie in those before it."""

    dead: float
    down: float  # the chance of being unconscious or dead
    spent: float


class Fork(Value):
    """A decision, and the tree that each of its options leads to."""

    decision: Decision
    trees: tuple["Tree", ...]


# The chance of coming to each decision or outcome next, through any number of rolls. An outcome is its number.
Tree = tuple[tuple[float, int | Fork], ...]
Values = Sequence[Any]  # the `Worth` of each outcome


def worth(tree: Tree, values: Values, chosen: dict[Fork, Any] | None = None) -> tuple[Any, Any, Any]:
    """A roll is worth the mean of what it leads to, and a decision its best option, which goes into `chosen`."""
    dead = down = spent = 0.0
    for chance, node in tree:
        if isinstance(node, int):
            its = values[node]
        else:
            number, its = best_of(options_of(node, values, chosen))
            if chosen is not None:
                chosen[node] = number
        dead, down, spent = dead + chance * its[0], down + chance * its[1], spent + chance * its[2]
    return dead, down, spent


def options_of(fork: Fork, values: Values, chosen: dict[Fork, Any] | None = None) -> list[tuple[Any, Any, Any]]:
    options = []
    for tree, spends in zip(fork.trees, fork.decision.spends, strict=True):
        dead, down, spent = worth(tree, values, chosen)
        options.append((dead, down, spent + spends))
    return options


def best_of(options: Values) -> tuple[Any, Any]:
    """The number of the best option, which is the first among equals, and its worth."""
    chosen: Any = 0
    best: Any = options[0]
    for number, other in enumerate(options[1:], 1):
        is_better = other[2] < best[2] * (1 - SAME)
        for part in (1, 0):
            is_better = (other[part] < best[part] * (1 - SAME)) | ((other[part] <= best[part] * (1 + SAME)) & is_better)
        if is_better is True:
            chosen, best = number, other
        elif is_better is not False:
            is_kept = ~is_better
            chosen = number * is_better + chosen * is_kept
            best = [new * is_better + old * is_kept for old, new in zip(best, other, strict=True)]
    return chosen, best


def flow(tree: Tree, weight: Any, choose: Callable[[Fork, Any], Any], reached: dict[int, Any]) -> dict[int, Any]:
    """Add to the weight that has `reached` each outcome, where `choose` is told each decision and its weight."""
    for chance, node in tree:
        if isinstance(node, int):
            reached[node] = reached.get(node, 0.0) + weight * chance
            continue
        chosen = choose(node, weight * chance)
        for number, option in enumerate(node.trees):
            if (is_chosen := chosen == number) is not False:
                flow(option, weight * chance * is_chosen, choose, reached)
    return reached


def at_random(tree: Tree, weight: float, reached: dict[int, float]) -> dict[int, float]:
    """The same, for a player who is as likely to take any option."""
    for chance, node in tree:
        if isinstance(node, int):
            reached[node] = reached.get(node, 0.0) + weight * chance
        else:
            for option in node.trees:
                at_random(option, weight * chance / len(node.trees), reached)
    return reached


class TreeTable(BranchingTable[Any, Any]):
    """Runs a step again for each meaning of each roll, and each option of each decision."""

    parts: dict[Hashable, "Part"] | None = None  # those that have been run `apart`, if they are to be

    def apart(self, key: Hashable, part: Callable[[Any], T]) -> T:
        if self.parts is None:
            return part(self)
        if key not in self.parts:
            tree, results = finish(TreeTable(self.rules, self.character).tree(lambda _, table: part(table), None))
            self.parts[key] = Part(tree, results)
        return self._once(self._split, self.parts[key])  # type: ignore[no-any-return]

    def _split(self, part: "Part") -> Any:
        self.splits.append((len(self.path), part))
        return part.results[0]

    def tree(
        self, step: Callable[[Any, Any], Any], state: Any, path: Sequence[Any] = ()
    ) -> Generator[int, None, tuple[Tree, list[Any]]]:
        """What can follow the answers in `path`, and the outcomes that it numbers. It yields the runs that it makes."""
        self.step, self.state, self.runs, self.rolls = step, state, 0, 0
        self.found: dict[Any, int] = {}
        tree = yield from self._grow(list(path))
        yield self.runs % PAUSE
        return tree, list(self.found)

    def _grow(self, path: list[Any]) -> Generator[int, None, Tree]:
        """Run the step by the first way at each new split. Then go back over the splits, the latest first."""
        splits: list[tuple[int, Any]] = []
        self.path, self.depth, self.splits = path, 0, splits
        tree: Tree = ((1.0, self.found.setdefault(self.step(self.state, self), len(self.found))),)
        self.runs, self.rolls = self.runs + 1, self.rolls + self.depth
        if self.rolls > 10 * MOST_ROLLS:
            raise OverBudget
        if not self.runs % PAUSE:
            yield PAUSE
        for depth, split in reversed(splits):
            trees, (answers, join) = [tree], _ways(split)
            for answer in answers[1:]:
                trees.append((yield from self._grow([*path[:depth], answer])))
            tree = join(tuple(trees))
        return tree

    def _fork(self, odds: tuple[tuple[M, float], ...]) -> M:
        self.splits.append((len(self.path), odds))
        return odds[0][0]

    def _decided(self, decision: Decision) -> int:
        self.splits.append((len(self.path), decision))
        return 0


class Part:
    """The tree of part of a step, whose outcomes are its `results`."""

    def __init__(self, tree: Tree, results: list[Any]) -> None:
        self.results = results
        self.followed_by = cache(partial(_grafted, tree))


def _ways(split: Any) -> tuple[Sequence[Any], Callable[[tuple[Tree, ...]], Tree]]:
    """The answers that a split can have, and how to make one tree of those that follow each."""
    if isinstance(split, Part):
        return split.results, split.followed_by
    if isinstance(split, Decision):
        return range(len(split.options)), lambda trees: ((1.0, Fork(decision=split, trees=trees)),)
    return [meant for meant, _ in split], lambda trees: _mixed(zip((share for _, share in split), trees, strict=True))


def _grafted(tree: Tree, trees: tuple[Tree, ...]) -> Tree:
    """With one of `trees` in the place of each outcome."""

    def at(node: int | Fork) -> Tree:
        if isinstance(node, int):
            return trees[node]
        return ((1.0, replace(node, trees=tuple(_grafted(option, trees) for option in node.trees))),)

    return _mixed((share, at(node)) for share, node in tree)


def _mixed(trees: Iterable[tuple[float, Tree]]) -> Tree:
    chances: dict[int | Fork, float] = {}
    for share, tree in trees:
        for chance, node in tree:
            chances[node] = chances.get(node, 0.0) + share * chance
    return tuple((chance, node) for node, chance in chances.items())
