"""Running the steps with real dice, typed or seeded."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic

from hazards_core.errors import InputError

from .clock import S
from .effort import odds
from .question import Question
from .setup import Setup
from .table import Decision, Face, Note, OutOfDice, PassingTable, RealTable, Request, Roll, T

LONGEST_PLAY = 150_000
TOO_LONG_TO_PLAY = "This is too long to play roll by roll. Shorten its time."


@dataclass(frozen=True, repr=False)
class Play(Generic[S]):
    """One way that things went. If the dice ran out, `waiting` is the roll needed at `time`."""

    states: list[tuple[int, S]]
    log: list[Note]
    faces: tuple[Face, ...]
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


class PlannedTable(RealTable[Any, Any]):
    """It asks for the best plan at the first decision, and keeps each step's answers to find its place in that."""

    def __init__(self, setup: Setup[Any], typed: tuple[Face, ...], seed: int | None, plan: Any) -> None:
        super().__init__(setup.rules, setup.character, setup.narrator, typed, seed)
        self.question, self.plays_best = Question(setup, typed), setup.plays_best
        if plan:
            self.plan = plan

    @cached_property
    def plan(self) -> Any:
        return odds(self.question).plan

    def take(self, timer: Any, state: T) -> T:
        self.place, self.path = (self.time, timer, state), list[Any]()
        return super().take(timer, state)

    def _kept(self, answer: T) -> T:
        self.path.append(answer)
        return answer

    def roll(self, roll: Roll[T]) -> T:
        return self._kept(super().roll(roll))

    def tag(self) -> str | None:
        return self._kept(super().tag())

    def _typed_option(self, decision: Decision) -> int:
        return self._kept(super()._typed_option(decision))

    def decide(self, decision: Decision) -> int:
        return self._kept(self.plan.choice(*self.place, tuple(self.path)) if self.plan else decision.usual)


def play(setup: Setup[S], typed: Iterable[Face] = (), seed: int | None = None, plan: Any = None) -> Play[S]:
    """Run with the typed dice, then with seeded ones. Without a seed it stops where the typed dice do.

    Seeded play makes its decisions by the best `plan`, which is found if it is not given.
    """
    seed = None if seed is None else int(seed)
    return play_at(setup, PlannedTable(setup, tuple(typed), seed, plan))


def checks_ahead(setup: Setup[S], typed: Iterable[Face], most: int) -> list[tuple[int, Request]]:
    """The first `most` rolls after the typed dice, and when they fall, for someone who passes every one."""
    table: PassingTable[Any, Any] = PassingTable.at(setup, setup.narrator, typed, most)
    play_at(setup, table)
    return table.passed


def play_at(setup: Setup[S], table: RealTable[Any, Any]) -> Play[S]:
    script, state, agenda = setup.scripted, setup.start, setup.agenda()
    states, waiting, steps = list(setup.past) or [(0, state)], None, 0
    while not state.finished and (timer := agenda.next()):
        if timer not in script and not state.holds(timer):
            continue
        steps += 1 + len(state.timers) // 4
        if steps > LONGEST_PLAY:
            raise InputError(TOO_LONG_TO_PLAY)
        table.time, table.late = agenda.now, timer.late
        try:
            after = table.take(timer, state)
        except OutOfDice:
            waiting = table.request
            break
        if after is not state:
            state = after
            states.append((agenda.now + timer.late, state))
        agenda.add((timer, *state.timers))
    time = agenda.now if waiting else setup.until
    return Play(states, table.log, tuple(table.faces), tuple(table.typed), time, waiting)
