"""The ways to run the same steps: with real dice (typed or seeded), and over every roll."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from hazards_core.errors import InputError

from .clock import Agenda, State, Timer
from .history import History
from .table import BranchingTable, Face, Narrator, Note, OutOfDice, PassingTable, RealTable, Request

S = TypeVar("S", bound=State)

# Budgets count state transitions, so that an answer never depends on the machine. BUDGET is about a second.
BUDGET = 500_000
CROWD = 16  # a state with many timers takes longer to step, and even to pass over, so it counts for more
FEWEST_RUNS = 40
MOST_RUNS = 10_000
LONGEST_PLAY = 150_000
MOST_FINAL_STATES = 1_500
TOO_LONG = (
    "This is too much to work out, even as an estimate. Shorten its time, or cut the things that repeat every round."
)


class OverBudget(Exception):
    """The run needs more transitions than it was given."""


class Setup(NamedTuple, Generic[S]):
    """All that a runner needs. The timers of `script` run for every state that has not finished."""

    rules: Any
    character: Any
    start: S
    script: tuple[Timer, ...]
    until: int
    narrator: Narrator


@dataclass(frozen=True, repr=False)
class Play(Generic[S]):
    """One way that things went. If the dice ran out, `waiting` is the roll needed at `time`."""

    states: list[tuple[int, S]]
    log: list[Note]
    faces: tuple[Face, ...]
    asked: list[tuple[int, str]]
    unused: tuple[Face, ...]
    time: int
    waiting: Request | None

    @property
    def state(self) -> S:
        return self.states[-1][1]

    def __repr__(self) -> str:
        return "\n".join(
            [*(note.text for note in self.log), *([f"Next roll: {self.waiting.name}."] if self.waiting else [])]
        )

    def at(self, time: int) -> S:
        """The state as it is read at a time."""
        return next(state for since, state in reversed(self.states) if since <= time)


def play(setup: Setup[S], typed: Iterable[Face] = (), seed: int | None = None) -> Play[S]:
    """Run with the typed dice, then with seeded ones. Without a seed it stops where the typed dice do."""
    seed = None if seed is None else int(seed)
    return _play(setup, RealTable(setup.rules, setup.character, setup.narrator, typed, seed))


def checks_ahead(setup: Setup[S], typed: Iterable[Face], most: int) -> list[tuple[int, Request]]:
    """The first `most` rolls after the typed dice, and when they fall, for someone who passes every one."""
    table = PassingTable(setup.rules, setup.character, setup.narrator, typed, most)
    _play(setup, table)
    return table.passed


def _play(setup: Setup[S], table: RealTable[Any, Any]) -> Play[S]:
    script, state = set(setup.script), setup.start
    agenda = Agenda((*setup.script, *state.timers), setup.until)
    states, waiting, steps = [(0, state)], None, 0
    while not state.finished and (timer := agenda.next()):
        if timer not in script and timer not in state.timers:
            continue
        steps += 1 + len(state.timers) // 2
        if steps > LONGEST_PLAY:
            raise InputError("This is too long to play roll by roll. Shorten its time.")
        table.now, table.late = agenda.now, timer.late
        try:
            after = timer.run(state, table)
        except OutOfDice:
            waiting = table.request
            break
        if after is not state:
            state = after
            states.append((agenda.now + timer.late, state))
        agenda.add((timer, *state.timers))
    time = agenda.now if waiting else setup.until
    return Play(states, table.log, tuple(table.faces), table.asked, tuple(table.typed), time, waiting)


class FinalHistory(History[S]):
    """Keeps only how the odds stand now, and only for so many states, since a sweep's weights are whole arrays."""

    records = 0

    def record(self, time: int, spread: dict[S, float]) -> None:
        if len(spread) > MOST_FINAL_STATES:
            raise OverBudget
        self.records += 1
        if self.records % 16 == 0:
            # In an array, only a weight of 0 says that a cell cannot reach a state. So the runner's own
            # weights are topped up before any can dwindle to 0.
            for state, weight in spread.items():
                spread[state] = weight + (weight > 0) * 1e-100
        self.spreads[0] = spread


def _push(setup: Setup[S], typed: Iterable[Face], budget: int, history: History[S], seed: int = 0) -> int:
    """Carry every state through the timers, merging equal ones. Fills in the history, and returns the cost.

    In the history of an estimate, weights are numbers of seeded runs, which are dealt among each step's outcomes.
    """
    table = BranchingTable(setup.rules, setup.character, typed)
    random = Random(seed) if history.runs else None
    script = set(setup.script)
    agenda = Agenda((*setup.script, *setup.start.timers), setup.until)
    before, forks, cost = history.spreads[0], table.forks, 0
    resting: list[Timer] = []
    while timer := agenda.next():
        table.now = agenda.now
        run, scripted = timer.run, timer in script
        after: dict[S, float] = {}
        ran = changed = False
        for state, weight in before.items():
            timers = state.timers
            if state.finished if scripted else timer not in timers:
                cost += len(timers) // CROWD
                after[state] = after.get(state, 0) + weight
                continue
            ran = True
            cost += len(timers) // 2
            if random:
                outcomes = table.outcomes(partial(run, state, table))
                cost += 2 * len(outcomes)
                changed = changed or list(outcomes) != [state]
                for outcome, times in _deal(outcomes, int(weight), random):
                    after[outcome] = after.get(outcome, 0) + times
                    if outcome.timers is not timers:
                        agenda.add(outcome.timers)
                continue
            # `BranchingTable.outcomes`, unrolled: nearly all the time of an exact answer is spent here.
            table.path, table.weight = [], weight
            while True:
                table.depth = 0
                outcome = run(state, table)
                after[outcome] = after.get(outcome, 0) + table.weight
                cost += 1
                if outcome is not state:
                    changed = True
                    if outcome.timers is not timers and outcome.timers:
                        agenda.add(outcome.timers)
                if not forks:
                    break
                table.path, table.weight = forks.pop()
            if cost > budget:
                raise OverBudget
        cost += 1 + len(before) // 4
        if cost > budget:
            raise OverBudget
        if changed:
            before = after
            cost += 2  # the history keeps it
            history.record(agenda.now + timer.late, after)
            if scripted:
                history.telling.add(timer)
            if resting:
                agenda.add(resting)
                resting.clear()
        if ran and timer.every:
            if changed or table.typed or not timer.steady(table):
                agenda.add((timer,))
            else:
                resting.append(timer)
    history.unused = tuple(table.typed)
    return cost


def _deal(outcomes: dict[S, float], runs: int, random: Random) -> Iterable[tuple[S, int]]:
    if len(outcomes) == 1:
        return ((next(iter(outcomes)), runs),)
    return Counter(random.choices(list(outcomes), list(outcomes.values()), k=runs)).items()


def exact(setup: Setup[S], typed: Iterable[Face] = (), budget: int = BUDGET) -> History[S]:
    """The odds over every roll that follows the typed dice. Raises `OverBudget`."""
    history = History(setup.start, setup.until)
    _push(setup, typed, budget, history)
    return history


def final_odds(setup: Setup[S], typed: Iterable[Face], budget: int) -> History[S]:
    """The same for the end alone, in memory that does not grow with time."""
    history = FinalHistory(setup.start, setup.until)
    _push(setup, typed, budget, history)
    return history


def estimate(setup: Setup[S], typed: tuple[Face, ...] = (), budget: int = BUDGET, seed: int = 0) -> History[S]:
    """The odds from as many seeded runs as the budget pays for, judged from a small trial."""
    trial = History(setup.start, setup.until, FEWEST_RUNS)
    try:
        cost = _push(setup, typed, max(BUDGET, 4 * budget), trial, seed)
    except OverBudget:
        raise InputError(TOO_LONG) from None
    runs = min(MOST_RUNS, FEWEST_RUNS * 3 * budget // max(cost, 1))
    if runs > 2 * FEWEST_RUNS:
        with suppress(OverBudget):
            history = History(setup.start, setup.until, runs)
            _push(setup, typed, 4 * budget, history, seed)
            return history
    return trial


def odds(setup: Setup[S], typed: tuple[Face, ...] = (), budget: int = BUDGET, seed: int = 0) -> History[S]:
    """Exact odds if the budget allows, and otherwise an estimate."""
    try:
        return exact(setup, typed, budget)
    except OverBudget:
        return estimate(setup, typed, budget, seed)
