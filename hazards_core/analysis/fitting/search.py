"""The order in which to try changes. `docs/goals.md` says what that proves, and what it does not."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from hazards_core.engine.tasks import Work, between, part

from ..goal import Verdict
from .changes import Change, Changes
from .trials import Trial, Trials

WAYS = 3  # how many different ones to offer
MOST_CHANGES = 5  # among goals that share rule numbers
BEAM = 5  # how many of the nearest rule sets are given one change more
# A distance is the sum of each miss squared, which shares a miss out between goals that pull apart, and these.
PER_MISSED_GOAL, PER_CHANGE = 0.05, 0.03
NONE: Changes = frozenset()
Keys = Callable[[str], bool]  # whether a rule number may change


class Candidate(NamedTuple):
    """Some changes, and how some goals fare under them."""

    changes: Changes
    verdicts: tuple[Verdict, ...]
    distance: float  # 0 if all are met

    @property
    def keys(self) -> frozenset[str]:
        return frozenset(change.key for change in self.changes)

    @property
    def rank(self) -> tuple[float, int, float, list[str]]:
        """Ways come first, by their number of changes and then their size, and compromises after them."""
        distance = self.distance and self.distance + PER_CHANGE * len(self.changes)
        return round(distance, 9), len(self.changes), _size(self.changes), sorted(self.keys)


class Found(NamedTuple):
    """The best first. It is `exhaustive` if no fewer changes will do, and no smaller ones of that number."""

    candidates: list[Candidate]
    exhaustive: bool = False

    @property
    def met(self) -> bool:
        return not self.candidates[0].distance


def _size(changes: Iterable[Change]) -> float:
    return round(sum(change.size for change in changes), 9)


def different(candidates: Iterable[Candidate]) -> list[Candidate]:
    """The best for each set of rule numbers. A way that changes all that a better one does is not another way."""
    best: list[Candidate] = []
    for each in sorted(candidates, key=lambda candidate: candidate.rank):
        if not any(other.keys == each.keys or (not other.distance and other.keys <= each.keys) for other in best):
            best.append(each)
        if len(best) == max(BEAM, WAYS):
            break
    return best


def _groups(goals: Sequence[int], reads: dict[int, set[str]]) -> list[list[int]]:
    """The goals in groups that share no rule number."""
    groups: list[list[int]] = []
    for goal in goals:
        linked = [group for group in groups if any(reads[goal] & reads[other] for other in group)]
        groups = [*(group for group in groups if group not in linked), sorted(sum(linked, [goal]))]
    return groups


class Search:
    """`options` gives each change that may be made to a rule number. `best` is the best so far for all of the goals."""

    def __init__(self, trials: Trials, options: Callable[[str], list[Change]]) -> None:
        self.trials, self.options = trials, options
        self.goals = list(range(len(trials.goals)))
        self.best: list[Candidate] = []
        self.nearest: dict[frozenset[int], Candidate] = {}  # by the goals that each meets
        self.met_together: set[frozenset[int]] = set()

    def judge(self, goals: Sequence[int], changes: Changes) -> Work[Candidate]:
        trials = yield from self._trials(goals, changes)
        distance = sum(trial.verdict.miss**2 + PER_MISSED_GOAL for trial in trials if not trial.met)
        candidate = Candidate(changes, tuple(trial.verdict for trial in trials), distance)
        met = frozenset(goal for goal, trial in zip(goals, trials, strict=True) if trial.met)
        self.met_together.add(met)
        if len(goals) == len(self.goals):
            self._keep(candidate, met)
        return candidate

    def _keep(self, candidate: Candidate, met: frozenset[int]) -> None:
        """Failing any way, the best are the nearest of all, and then the nearest that keep a goal which it gives up."""
        if not candidate.distance:
            self.best = different([*(each for each in self.best if not each.distance), candidate])
        elif (not self.best or self.best[0].distance) and (
            met not in self.nearest or candidate.rank < self.nearest[met].rank
        ):
            self.nearest[met] = candidate
            ranked = sorted(self.nearest, key=lambda goals: self.nearest[goals].rank)
            kept = (own for place, own in enumerate(ranked) if not any(own < other for other in ranked[:place]))
            self.best = [self.nearest[own] for own in kept]

    def _trials(self, goals: Sequence[int], changes: Changes) -> Work[list[Trial]]:
        trials = []
        for goal in goals:
            trials.append((yield from self.trials.trial(goal, changes)))
        return trials

    def _judge_each(self, goals: Sequence[int], sets: Collection[Changes]) -> Work[list[Candidate]]:
        candidates = []
        for index, changes in enumerate(sets):
            candidates.append((yield from part(self.judge(goals, changes), index, len(sets))))
        return candidates

    def _next_changes(self, keys: Iterable[str], may: Keys, made: Changes) -> Iterator[Change]:
        taken = {change.key for change in made}
        return (change for key in sorted(keys) if may(key) and key not in taken for change in self.options(key))

    def _missed(self, goals: Sequence[int], changes: Changes) -> list[frozenset[str]]:
        """What each missed goal reads, under changes that have been judged. One of those numbers must change."""
        trials = (self.trials.known(goal, changes) for goal in goals)
        return [trial.reads for trial in trials if trial and not trial.met]

    def solve(self, goals: Sequence[int], may: Keys, wanted: int = WAYS) -> Work[Found]:
        """Goals that share no rule number are fitted apart, and their ways put together."""
        start = yield from self.judge(goals, NONE)
        if not start.distance:
            return Found([start], exhaustive=True)
        trials = yield from self._trials(goals, NONE)
        reads = {
            goal: {key for key in trial.reads if may(key) and self.options(key)}
            for goal, trial in zip(goals, trials, strict=True)
        }
        groups = _groups(goals, reads)
        if len(groups) == 1:
            return (yield from self._together(start, reads, may, wanted))
        parts = []
        for index, group in enumerate(groups):
            others = {key for goal in goals if goal not in group for key in reads[goal]}
            parts.append((yield from part(self.solve(group, _less(may, others), wanted), index, len(groups))))
        # One other way for one group at a time, which keeps the number of them small.
        firsts = [found.candidates[0].changes for found in parts]
        sets = [
            each.changes.union(*firsts[:place], *firsts[place + 1 :])
            for place, found in enumerate(parts)
            for each in found.candidates
        ]
        joined = yield from between(self._judge_each(goals, list(dict.fromkeys(sets))), 1, 0)
        return Found(different(joined), all(found.exhaustive for found in parts) and not joined[0].distance)

    def _together(self, start: Candidate, reads: dict[int, set[str]], may: Keys, wanted: int) -> Work[Found]:
        goals = list(reads)
        firsts = self._next_changes(frozenset().union(*self._missed(goals, NONE)), may, NONE)
        singles = yield from between(self._judge_each(goals, [frozenset([each]) for each in firsts]), 0, 0.1)
        ways = yield from between(self._two_changes(goals, singles, may, wanted), 0.1, 0.5)
        if ways:
            return Found(ways, exhaustive=True)
        # Left alone, the numbers that unlike goals share may part them into groups that need only two changes each.
        kinds = {frozenset(keys) for keys in reads.values()}
        shared = {key for first, second in combinations(kinds, 2) for key in first & second}
        apart = []
        if len(_groups(goals, {goal: keys - shared for goal, keys in reads.items()})) > 1 and shared:
            apart = (yield from between(self.solve(goals, _less(may, shared), wanted), 0.6, 0.2)).candidates
        most = len(apart[0].changes) - 1 if apart and not apart[0].distance else MOST_CHANGES
        nearest = yield from between(self._beam(goals, singles, may, most if most > 2 else 0), 0.8, 0.2)
        return Found(different([start, *apart, *nearest]))

    def _two_changes(self, goals: list[int], singles: list[Candidate], may: Keys, wanted: int) -> Work[list[Candidate]]:
        """The ways of one change, and then of two from the smallest up, until there are enough.

        The second change must be to a number that is read by every goal that the first leaves missed. Once the best
        way is known, others are sought only where one change comes near by itself.
        """
        ways = different(each for each in singles if not each.distance)
        misses = [each for each in singles if each.distance]
        near = NONE.union(*(each.changes for each in different(misses)))
        pairs: dict[Changes, None] = {}
        for first in misses if len(ways) < wanted else ():
            keys = frozenset.intersection(*self._missed(goals, first.changes))
            pairs |= {first.changes | {second}: None for second in self._next_changes(keys, may, first.changes)}
            yield 0
        order = list(goals)
        for index, pair in enumerate(sorted(pairs, key=_size)):
            if len(ways) >= wanted:
                break
            is_new = not any(way.keys <= {change.key for change in pair} for way in ways)
            if is_new and (pair & near or not ways):
                if (yield from part(self.trials.all_met(order, pair), index, len(pairs))):
                    ways.append((yield from self.judge(goals, pair)))
                yield index / len(pairs)
        return ways

    def _beam(self, goals: list[int], singles: list[Candidate], may: Keys, most: int) -> Work[list[Candidate]]:
        """Give the nearest few one more change each, for as long as that brings them nearer."""
        found = beam = different(singles)
        for number in range(2, most + 1):
            sets = {
                each.changes | {change}: None
                for each in beam
                for change in self._next_changes(
                    frozenset().union(*self._missed(goals, each.changes)), may, each.changes
                )
            }
            wider = different((yield from part(self._judge_each(goals, sets), number - 2, most - 1)))
            found = [*found, *wider]
            if not wider or not wider[0].distance or wider[0].distance >= beam[0].distance:
                break
            beam = wider
        return found

    def conflict(self, may: Keys) -> Work[list[int]]:
        """The fewest goals that no way was found for, when none was for them all."""
        for number in range(1, len(self.goals)):
            for goals in combinations(self.goals, number):
                if not any(met.issuperset(goals) for met in self.met_together):
                    found = yield from part(self.solve(goals, may, wanted=1), number - 1, len(self.goals))
                    if not found.met:
                        return list(goals)
                    yield from between(self.judge(self.goals, found.candidates[0].changes), number / len(self.goals), 0)
                yield (number - 1) / len(self.goals)
        return self.goals


def _less(may: Keys, keys: Collection[str]) -> Keys:
    return lambda key: may(key) and key not in keys
