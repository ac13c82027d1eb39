"""One state that is played a die at a time, and can be changed between rolls."""

from collections.abc import Callable
from copy import copy
from functools import reduce
from typing import Any, ClassVar, Generic, NamedTuple, Self

from .clock import FOREVER, Agenda, Moment, S, Timer
from .dice import M
from .setup import Setup
from .table import Face, Narrator, Note, OutOfDice, RealTable, Request, Roll
from .values import replace

Change = Callable[[Any], Any]


class Throw(NamedTuple):
    """A face for a step. One that is `foregone` stands in for a roll that could go only one way."""

    face: Face
    foregone: str = ""  # the key of the line that says so


class StepTable(RealTable[Any, Any]):
    def __init__(self, step: "Step", narrator: Narrator, time: int) -> None:
        super().__init__(step.rules, step.character, narrator, (throw.face for throw in step.throws))
        self.throws, self.time = step.throws, time
        self.rolls: list[tuple[Roll[Any], int]] = []  # each that was asked for, and the number of faces before it

    def ask(self, roll: Roll[Any]) -> Request:
        self.rolls.append((roll, len(self.faces)))
        return super().ask(roll)

    def roll(self, roll: Roll[M]) -> M:
        foregone = self.typed and self.throws[len(self.faces)].foregone
        meant = super().roll(replace(roll, says=foregone) if foregone else roll)
        if foregone:
            self.log[-1] = self.log[-1]._replace(roll=None)
        return meant


class Step(Timer):
    """A timer's turn. From its first die on, it keeps to the rules and the character that it began under."""

    late: ClassVar[bool] = False

    first: int = -1  # it has no turn but the one that it is given
    timer: Timer
    rules: Any
    character: Any
    throws: tuple[Throw, ...] = ()
    changes: tuple[Change, ...] = ()  # to the state, which wait for its end

    def run(self, state: Any, table: Any) -> Any:
        outer = table.rules, table.character
        table.rules, table.character = self.rules, self.character
        try:
            return self.changed(self.timer.runner()(state, table))
        finally:
            table.rules, table.character = outer

    def changed(self, state: Any) -> Any:
        return reduce(lambda before, change: change(before), self.changes, state)


class Asking(NamedTuple):
    """The roll that a step is waiting for. `told` lines of its working are in the log."""

    step: Step
    roll: Roll[Any]
    request: Request
    told: int
    is_fresh: bool  # as against the second die of one throw
    state: Any  # the latest that its working knows

    @property
    def can_take_a_tag(self) -> bool:
        """Whether it begins a check, which is where a rule looks for what a player chose to do about it."""
        return self.is_fresh and self.request.is_check and self.roll.takes_tag


class Rolled(NamedTuple):
    """The latest roll, and the state that it found."""

    asking: Asking
    face: Face
    state: Any


class PlayerState(Generic[S]):
    """Everything up to the moment `done` has happened. `acts` go before any other step that has not begun."""

    def __init__(
        self, number: int, name: str, rules: Any, character: Any, state: S, narrator: Narrator, done: Moment
    ) -> None:
        self.number = number  # it lasts through a change of name
        self.name, self.rules, self.character, self.narrator = name, rules, character, narrator
        self.settled, self.done = state, done  # the state before any step that is half rolled
        self.script: dict[Timer, None] = {}  # in order
        self.acts: tuple[Timer, ...] = ()
        self.asking: Asking | None = None
        self.rolled: Rolled | None = None
        self.rolls = 0  # made so far, which tells one roll from the next
        self.past = [(0, state)]

    def copy(self) -> Self:
        player = copy(self)
        player.past = list(self.past)
        return player

    @property
    def begun(self) -> Step | None:
        return self.asking.step if self.asking and self.asking.step.throws else None

    @property
    def state(self) -> S:
        return self.begun.changed(self.settled) if self.begun else self.settled

    @property
    def latest(self) -> S:
        """With what the working has told of a step that is half rolled."""
        if not (self.asking and self.begun) or self.asking.state is None:
            return self.state
        return self.begun.changed(self.asking.state)  # type: ignore[no-any-return]

    def change(self, change: Change, time: int) -> None:
        if self.asking and self.begun:
            self.asking = self.asking._replace(step=replace(self.begun, changes=(*self.begun.changes, change)))
        else:
            self._become(change(self.settled), time)

    def _become(self, state: S, time: int) -> None:
        if state is not self.settled:
            self.settled = state
            self.past.append((max(time, self.past[-1][0]), state))

    def agenda(self) -> Agenda:
        return Agenda((*self.script, *self.settled.timers), FOREVER - 1, self.done)

    def step(self, timer: Timer) -> Step:
        return Step(timer=timer, rules=self.rules, character=self.character)

    def take(self, step: Step, time: int) -> list[Note]:
        """Take a step as far as its dice go, and give its new lines of working. With no die, it is only asked."""
        table, told = StepTable(step, self.narrator, time), self.asking.told if self.asking and self.begun else 0
        table.late = self.done.late
        try:
            after = table.take(step, self.settled)
        except OutOfDice:
            assert table.request
            (roll, before), lines = table.rolls[-1], table.log if step.throws else []
            self.asking = Asking(step, roll, table.request, len(lines), before == len(step.throws), table.state)
            return lines[told:]
        self.asking = None
        self._become(after, time + step.timer.late)
        return table.log[told:]

    def setup(self, until: int) -> Setup[S]:
        """What is left to chance. Its first typed dice must be `faces`."""
        acts = (replace(self.step(act), order=(number,)) for number, act in enumerate(self.acts))
        first = (*filter(None, [self.begun]), *acts)
        setup = Setup(self.rules, self.character, self.settled, tuple(self.script), until, self.narrator)
        return setup._replace(since=self.done, past=tuple(self.past), first=first)

    @property
    def faces(self) -> tuple[Face, ...]:
        """Those of a step that is half rolled."""
        return tuple(throw.face for throw in self.begun.throws) if self.begun else ()
