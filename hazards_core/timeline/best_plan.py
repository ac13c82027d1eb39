"""One character's best play, for a person to read, question and play."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from hazards_core.engine.chance import Chance
from hazards_core.engine.dice import Result
from hazards_core.engine.play import Play, play
from hazards_core.engine.table import Decision
from hazards_core.engine.tasks import Work, between, finish
from hazards_core.engine.trees import Worth, best_of, options_of
from hazards_core.errors import InputError
from hazards_core.schema.fields import Choice, Steps, Whole
from hazards_core.schema.shown import Columns, Several, Shown, column

from .decisions import Decisions, forks
from .mechanics import Track
from .plan_grid import Grid, grids
from .rule_of_thumb import RuleOfThumb, Search


def _alive(worth: Worth) -> Chance:
    return Chance(1 - worth.dead, worth.dead < 1 - 1e-14, not worth.dead)


class Recommendation(Shown):
    """One decision. `options` has the chance of living that each leads to, with the best play from then on."""

    def __init__(self, situation: str, options: dict[str, Chance], best: str) -> None:
        self.situation, self.options, self.best = situation, options, best

    def sentence(self) -> str:
        return f"{self.situation}: {self.best}."

    def rows(self) -> list[tuple[Any, ...]]:
        return [(name, chance, "live") for name, chance in self.options.items()]

    def columns(self) -> Columns:
        return column("option", self.options) | column("alive", self.options.values())


class BestPlan(Shown):
    def __init__(self, member: Any, told: Callable[[Play[Any]], Any]) -> None:
        self.member, self.told, self.found = member, told, member.history.plan
        self.decisions = Decisions(self.found)

    def work(self) -> Work["BestPlan"]:
        """Make its `grids` and find its `rule`, in slices. Reading either does it at once."""
        if "rule" not in vars(self):
            yield from between(self._drawing(), 0, 0.2)
            self.rule = yield from between(Search(self.decisions, self.member.history).work(), 0.2, 0.8)
        return self

    def _drawing(self) -> Work[list[Grid]]:
        if "grids" not in vars(self):
            yield from between(self.decisions.survey(), 0, 0.5)
            self.grids = Several((yield from between(grids(self.decisions), 0.5, 0.5)))
        return self.grids

    @cached_property
    def grids(self) -> list[Grid]:
        """One for each choice that comes up, and then one for points."""
        return finish(self._drawing())

    @cached_property
    def rule(self) -> RuleOfThumb:
        """The simplest rule in words that comes close."""
        return finish(self.work()).rule

    def play(self, seed: int) -> Any:
        """One story, with seeded dice and every decision made by this plan."""
        setup = self.found.setup._replace(until=self.member.history.until)
        return self.told(play(setup, self.found.typed, seed, self.found))

    def at(self, time: str = "0 rounds", **tracks: int) -> Several:
        """Each decision that any play can meet at a time, for one who has these tracks: `at("9 days", marks=3)`."""
        decisions, found = self.decisions, dict[str, Recommendation]()
        when, names = decisions.calendar.field("Time").read_at("time", time), Choice("Track", decisions.tracks)
        asked = {names.read_at(key, key): value for key, value in tracks.items()}
        wanted = {key: _field(decisions.tracks[key]).read_at(key, value) for key, value in asked.items()}
        for turn in (turn for turn in self.found.turns if turn.time == when):
            for move in turn.moves:
                read = decisions.read(self.found.states[move.numbers[0]])
                for fork, before in forks(move.shape.tree) if wanted.items() <= read.items() else ():
                    worths = options_of(fork, [turn.values[number] for number in move.numbers[1:]])
                    labels, how = (
                        self._labels(fork.decision),
                        [f"{decisions.tracks[key].label} {decisions.tracks[key].show(read[key])}" for key in read],
                    )
                    earlier = [self._step(*each) for each in before if each[1] or each[0].seen]
                    situation = f"With {', '.join(how)}. " + "".join(earlier) + self._asking(fork.decision)
                    chances = {label: _alive(Worth(*each)) for label, each in zip(labels, worths, strict=True)}
                    advice = Recommendation(situation, chances, labels[best_of(worths)[0]])
                    found.setdefault(repr(advice), advice)
        if not found:
            raise InputError(f"Nothing is to be decided after {time}{' with those tracks' if tracks else ''}.")
        return Several(found.values())

    def _labels(self, decision: Decision) -> list[str]:
        return [self.decisions.label(option, self.decisions.asked(decision).topic) for option in decision.options]

    def _step(self, decision: Decision, number: int) -> str:
        return f"{self._asking(decision)}: {self._labels(decision)[number]}. Then "

    def _asking(self, decision: Decision) -> str:
        (name, topic, _), seen = self.decisions.asked(decision), decision.seen
        return name if topic else f"{name}, {_seen(seen)}"

    def sentence(self) -> str:
        name, alive = self.member.character.name, self.member.statuses()["dead"].opposite
        return f"The best play{f' for {name}' if name else ''}: {alive} live."

    def __repr__(self) -> str:
        return "\n\n".join([self.sentence(), f"A rule of thumb: {self.rule!r}", *map(repr, self.grids)])

    def _repr_html_(self) -> str:
        return "".join([super()._repr_html_(), *(each._repr_html_() for each in (self.rule, *self.grids))])

    def columns(self) -> Columns:
        """A row for each option of each decision that comes up. The tracks are as its step began."""
        decisions, met = self.decisions, enumerate(self.found.situations())
        rows = [(number, each, n) for number, each in met for n in range(len(each.options))]
        columns = column("decision", (number for number, _, _ in rows))
        columns |= column("time", (each.time for _, each, _ in rows), decisions.calendar.field("Time"))
        for name in decisions.tracks:
            columns |= column(name, (decisions.read(each.state)[name] for _, each, _ in rows))
        return columns | {
            "asked": [self._asking(each.decision) for _, each, _ in rows],
            "chance": [each.chance for _, each, _ in rows],
            "option": [self._labels(each.decision)[n] for _, each, n in rows],
            "alive": [1 - each.options[n].dead for _, each, n in rows],
            "conscious": [1 - each.options[n].down for _, each, n in rows],
            "is_best": [n == each.best for _, each, n in rows],
        }


def _field(track: Track) -> Whole:
    return Steps(track.label, *track.names) if track.names else Whole(track.label, -(10**6), 10**6)


def _seen(seen: Any) -> str:
    if seen is None:
        return "before the roll"
    if not seen.has_target:
        return f"after a roll worth {seen.meant}"
    if seen.meant is Result.PARTIAL:
        return "after a partial success"
    return "after a success" if seen.meant > 0 else "after a failure"
