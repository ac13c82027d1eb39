"""The decisions that come up as an ordeal is played, each as a position with the exact worth of every move."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from hazards_core.engine.chance import Chance
from hazards_core.engine.effort import GLANCE
from hazards_core.engine.play import PlannedTable, checks_ahead, play_at
from hazards_core.engine.question import Question, Solver
from hazards_core.engine.table import Decision, Face, Landed, Request
from hazards_core.engine.tasks import Work
from hazards_core.engine.trees import Worth, best_of
from hazards_core.engine.values import replace

from .mechanics import mechanics_of
from .ordeal import BaseOrdeal
from .ordeal_sitting import OrdealSitting
from .points import UNSPENT
from .setups import aiming

BUDGET = 2 * GLANCE  # fixed, so that every host finds the same dilemmas
PLACES = 12  # of a chance. What lies beyond is rounding, which differs between hosts
MOST_AHEAD = 100


class Move(NamedTuple):
    """`option` is a choice's name or a die's tag. `lives` is the chance of living, with the best play from there."""

    option: str
    words: str
    lives: Chance


@dataclass(frozen=True, repr=False)
class Dilemma:
    """A decision after the `dice`. If it is about a roll that has been `seen`, that roll is not among them."""

    ordeal: BaseOrdeal
    dice: tuple[Face, ...]
    time: int
    body: Any
    decision: Decision
    seen: Landed | None
    worths: list[Worth]

    @property
    def is_about_points(self) -> bool:
        return UNSPENT in self.decision.options

    @cached_property
    def moves(self) -> list[Move]:
        deaths = (round(worth.dead, PLACES) for worth in self.worths)
        return [
            Move(option, self._words(option), Chance(1 - dead, dead < 1, not worth.dead))
            for option, worth, dead in zip(self.decision.options, self.worths, deaths, strict=True)
        ]

    def _words(self, option: str) -> str:
        if not self.is_about_points:
            return option
        if option == UNSPENT:
            return "Let it stand" if self.seen else "Roll first, then decide"
        bonus = mechanics_of(self.ordeal).bonus_of(option, self.ordeal.rules)
        return "Roll again" if not bonus else f"Add {bonus} to it" if self.seen else f"Add {bonus} before the roll"

    @property
    def best(self) -> Move:
        return max(self.moves, key=lambda move: move.lives)

    def cost(self, move: Move) -> float:
        """The chance of living that a move gives away."""
        return round(self.best.lives - move.lives, PLACES)

    @property
    def margin(self) -> float:
        """What the second best move costs."""
        return sorted(map(self.cost, self.moves))[1]

    def sitting(self) -> OrdealSitting:
        """The ordeal in play, with the roll or the choice due."""
        sitting = replace(self.ordeal, dice=self.dice).sitting()
        while not (sitting.due or sitting.is_over):
            sitting.go_on()
        return sitting

    @cached_property
    def request(self) -> Request:
        """The roll or the choice, as the player is asked for it."""
        asking = self.sitting().players[0].asking
        assert asking
        return asking.request

    def position(self, move: Move | None = None) -> Any:
        """The ordeal with its journal up to here, or up to a move. One that is made before a roll needs that roll."""
        sitting = self.sitting()
        if self.seen:
            sitting.roll(self.seen.value, tag=move.option if move else UNSPENT)
        elif move and not self.is_about_points:
            sitting.choose(move.option)
        return sitting.scenario

    def ahead(self, *dice: Face) -> list[Request]:
        """The checks from here on, or after some more dice, for someone who passes them all."""
        return [request for _, request in checks_ahead(self.ordeal.setup(), (*self.dice, *dice), MOST_AHEAD)]


class _Watching(PlannedTable):
    """Plays by the plan, and notes each decision."""

    ordeal: BaseOrdeal
    met: list[Dilemma]
    worths: dict[Any, list[Worth]]

    def decide(self, decision: Decision) -> int:
        if (key := (*self.place, tuple(self.path))) not in self.worths:
            self.worths[key] = self.plan.options(*key)
        seen = self.landed if decision.seen else None
        dice = tuple(self.faces[: self.last_throw] if seen else self.faces)
        if len(self.faces) - len(dice) <= 1:  # in play, nothing can be spent once a throw has a second die
            self.met.append(Dilemma(self.ordeal, dice, self.time, self.state, decision, seen, self.worths[key]))
        return self._kept(int(best_of(self.worths[key])[0]))


def dilemmas(ordeal: BaseOrdeal, seeds: Iterable[int]) -> Work[list[Dilemma]]:
    """Those that a lone character meets in a well-played story for each seed. A large ordeal gives none."""
    ((setup, _),) = aiming(ordeal.setups(), plays_best=True)
    history = yield from Solver(Question(setup, estimate=0), (BUDGET,)).work()
    met: list[Dilemma] = []
    worths: dict[Any, list[Worth]] = {}
    for seed in seeds if history and history.plan else ():
        table = _Watching(setup, (), seed, history and history.plan)
        table.ordeal, table.met, table.worths = ordeal, met, worths
        play_at(setup, table)
        yield 1
    return met
