"""A plan's decisions as a player meets them: what is asked, what can be done, and what there is to go by."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from hazards_core.engine.dice import Result
from hazards_core.engine.plan import Plan, Situation
from hazards_core.engine.table import Decision
from hazards_core.engine.tasks import Work
from hazards_core.engine.trees import Fork, Tree, TreeTable

from .mechanics import Track, mechanics_of
from .points import UNSPENT

TIME = "time"  # among the names of the tracks


class Asked(NamedTuple):
    """A decision. `name` is that of its roll or its choice, and `topic` is "" for all those about points."""

    name: str
    topic: str
    apt: tuple[str, ...]  # the options that suit it: all but a reroll of a full success


class _Watching(TreeTable):
    """Keeps the body as it is at each decision, which may come part of the way through a step."""

    def watch(self, step: Any, start: Any) -> Iterator[int]:
        def run(body: Any, table: Any) -> Any:
            self.body = body
            return step(body, table)

        self.bodies: list[Any] = []
        return self.tree(run, start)

    def note(self, key: str, state: Any = None, /, **facts: Any) -> None:
        self.body = self.body if state is None else state

    def _decided(self, decision: Decision) -> int:
        self.bodies.append(self.body)
        return super()._decided(decision)


def forks(tree: Tree, before: tuple[tuple[Decision, int], ...] = ()) -> Iterator[tuple[Fork, Any]]:
    """Each decision of a step, with those that came before it in that step, and their answers."""
    for _, node in tree:
        if isinstance(node, Fork):
            yield node, before
            for number, option in enumerate(node.trees):
                yield from forks(option, (*before, (node.decision, number)))


class Decisions:
    """Once it has made its `survey`, it has those that are `met` in the best play, and all that are `possible`."""

    def __init__(self, plan: Plan[Any]) -> None:
        self.plan, self.rules, self.mechanics = plan, plan.setup.rules, mechanics_of(plan.setup.character)
        self.points, self.calendar = self.mechanics.points, self.mechanics.book.calendar
        self.tracks = dict(reversed(list(self.mechanics.tracks.items())))
        if self.points:
            self.tracks[self.points.key] = Track(self.points.name, harm=-1)
        self.asked, self.read = cache(self._asked), cache(self._read)
        self.met: list[Situation] = []
        self.possible: dict[Decision, None] = {}
        self.steady = list(self.tracks)  # a plan knows a body as its step began, so only these are known at a decision

    def survey(self) -> Work[None]:
        plan, watched, met = self.plan, set(), list[Situation]()
        for done, (turn, _) in enumerate(zip(plan.turns, plan.following(met=met), strict=True)):
            for move in turn.moves:
                if move.shape.has_decision and (turn.timer, move.shape) not in watched:
                    watched.add((turn.timer, move.shape))
                    self.possible |= {fork.decision: None for fork, _ in forks(move.shape.tree)}
                    table, start = _Watching.at(plan.setup), plan.states[move.numbers[0]]
                    table.time = turn.time
                    yield from (done / len(plan.turns) for _ in table.watch(turn.timer.runner(), start))
                    read = [self.read(body) for body in (start, *table.bodies)]
                    self.steady = [name for name in self.steady if len({each[name] for each in read}) == 1]
            yield done / len(plan.turns)
        self.met = met

    def _read(self, body: Any) -> dict[str, int]:
        tracks = {name: self.mechanics.track(body, self.rules, name) for name in self.mechanics.tracks}
        return tracks | ({self.points.key: self.mechanics.points_of(body)} if self.points else {})

    def value(self, name: str, time: int, body: Any) -> int:
        return time if name == TIME else self.read(body)[name]

    def _asked(self, decision: Any) -> Asked:
        asks, subject, seen = self.plan.setup.narrator.asks, decision.subject, decision.seen
        if not (self.points and decision.rule == self.points.rule):
            name = subject or asks(decision.rule, {"subject": ""})
            return Asked(name, name, decision.options)
        is_success = seen is not None and seen.meant > 0 and seen.meant is not Result.PARTIAL
        apt = (tag for tag in decision.options if tag != UNSPENT and (self.points.uses[tag].bonus or not is_success))
        return Asked(asks(subject[0], dict(subject[1])), "", tuple(apt))

    def in_turn(self, options: Any, topic: str) -> list[str]:
        """Uses of points go in the order in which a player thinks of them: before the roll, a bonus, a reroll."""
        if topic or not self.points:
            every = (option for each in self.possible if self.asked(each).topic == topic for option in each.options)
            return [option for option in dict.fromkeys(every) if option in options]
        uses = self.points.uses
        return sorted(set(options) - {UNSPENT}, key=lambda tag: (not uses[tag].is_before, not uses[tag].bonus, tag))

    def label(self, option: str, topic: str) -> str:
        """An option, in a few words."""
        if topic or not self.points:
            return option
        if option == UNSPENT:
            return f"Keep your {self.points.name}"
        use = self.points.uses[option]
        return f"Add {use.adds(self.rules)} {'before' if use.is_before else 'after'}" if use.bonus else "Reroll"
