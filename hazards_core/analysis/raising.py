"""Which scores to raise: every way to spend a few points on one character, for the best chance in an ordeal."""

from collections.abc import Iterable
from inspect import getattr_static
from types import FunctionType
from typing import Any, NamedTuple

from hazards_core.engine.chance import Chance
from hazards_core.engine.effort import USUAL
from hazards_core.engine.question import Question, Solver
from hazards_core.engine.tasks import Work, between, finish
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.fields import Choice, Whole, count
from hazards_core.schema.records import slots_of
from hazards_core.schema.shown import Columns, Shown, column
from hazards_core.timeline.ordeal import BaseOrdeal
from hazards_core.timeline.outcome import OrdealOdds
from hazards_core.timeline.setups import aiming

from .outcomes import ESTIMATES

POINTS = Whole("Points to spend", 1, 5)
MOST_WAYS = 500
SIMPLY = "Where a figure says “at least”, the best play was too large to work out, so the order may be wrong."

Spending = tuple[str, ...]  # a score for each point, sorted


class Way(NamedTuple):
    """`scores` are the new values of those that it raises."""

    words: str
    scores: dict[str, int]
    points: int
    lives: Chance
    conscious: Chance

    def worth(self) -> tuple[float, float, float]:
        return round(1 - self.lives, 12), round(1 - self.conscious, 12), self.points


class Raises(Shown):
    """`ways` are those in which every point helps, the best first, less any that only equals a plainer one.

    All that spend up to `reached` points were `tried`.
    """

    def __init__(self, tried: dict[Spending, Way], points: int, reached: int) -> None:
        self.before, self.tried, self.points, self.reached = tried[()], tried, points, reached

        helpful = (
            way
            for spent, way in tried.items()
            if way.worth() < self.before.worth()
            and all(
                way.worth() < tried.get(spent[:at] + spent[at + 1 :], self.before).worth() for at in range(len(spent))
            )
        )
        ranked = sorted(helpful, key=lambda way: (way.worth(), len(way.scores)))
        fewest = {way.worth(): len(way.scores) for way in reversed(ranked)}
        self.ways = [way for way in ranked if len(way.scores) == fewest[way.worth()]]

    def sentence(self) -> str:
        if not self.ways:
            return f"No way to spend {count(self.reached, 'point')} helps. The chance of living is {self.before.lives}."
        best, before = self.ways[0], self.before
        if best.worth()[0] < before.worth()[0]:
            return f"Raise {best.words}. That takes the chance of living from {before.lives} to {best.lives}."
        moves = f"from {before.conscious} to {best.conscious}"
        return f"Raise {best.words}. That saves no lives, but takes the chance of ending conscious {moves}."

    def rows(self) -> list[tuple[Any, ...]]:
        return [(way.words, "lives", way.lives, "conscious", way.conscious) for way in self.ways[:10]]

    def columns(self) -> Columns:
        return {"way": [way.words for way in self.ways]} | {
            name: column(name, (getattr(way, name) for way in self.ways))[name]
            for name in ("points", "lives", "conscious")
        }

    def caveats(self) -> list[str]:
        ways = self.tried.values()
        short = f"We stopped at {count(self.reached, 'point')}, since more would make over {MOST_WAYS} ways to try."
        said = {
            short: self.reached < self.points,
            ESTIMATES: any(way.lives.runs for way in ways),
            SIMPLY: any(way.lives.bound for way in ways),
        }
        return [caveat for caveat, holds in said.items() if holds]


class _Watched:
    """Stands in for a character, and notes the keys that are read, by the rules or by the character's own methods."""

    def __init__(self, character: Any, read: set[str]) -> None:
        self._character, self._read = character, read

    def __getattr__(self, key: str) -> Any:
        self._read.add(key)
        found = getattr_static(type(self._character), key, None)
        if isinstance(found, property | FunctionType):
            return found.__get__(self)
        return getattr(self._character, key)


def _trying(ordeal: BaseOrdeal, member: int, spent: Spending, plays_best: bool, read: set[str]) -> Work[Way]:
    was = ordeal.members[member]
    scores = {key: getattr(was, key) + spent.count(key) for key in spent}
    who = replace(was, **scores)
    party = (*ordeal.party[:member], who, *ordeal.party[member + 1 :])
    raised = replace(ordeal, party=party) if ordeal.party else replace(ordeal, character=who)
    setup, dice = aiming(raised.setups(), plays_best)[member]
    ordeal.book.mechanics.body_of(_Watched(who, read), setup.rules)  # a score may count only as the body is made
    question = Question(setup._replace(character=_Watched(setup.character, read)), dice)
    history = yield from Solver(question, [USUAL]).work()
    assert history
    odds = OrdealOdds([ordeal.member_odds(who, setup, history)], list)
    slots = slots_of(type(who))
    words = ", ".join(f"{slots[key].field.label} to {score}" for key, score in scores.items())
    return Way(words, scores, len(spent), odds.members[0].lives, odds.conscious)


def raising(ordeal: BaseOrdeal, points: int, member: int, among: Iterable[str], plays_best: bool) -> Work[Raises]:
    """A way takes one more point only in a score that its own run read, since no other could change that run."""
    who, controlled = ordeal.members[member], ordeal.book.mechanics.controlled
    room = {key: controlled[key].most - getattr(who, key) for key in among}
    tried: dict[Spending, Way] = {}
    ways: list[Spending] = [()]
    for reached in range(points + 1):
        further: dict[Spending, None] = {}
        for number, spent in enumerate(ways):
            read: set[str] = set()
            start, end = ((level / (points + 1)) ** 3 for level in (reached, reached + 1))  # later ones have more ways
            share = (end - start) / len(ways)
            work = _trying(ordeal, member, spent, plays_best, read)
            tried[spent] = yield from between(work, start + number * share, share)
            more = (key for key in room if key in read and spent.count(key) < room[key])
            further |= dict.fromkeys(tuple(sorted((*spent, key))) for key in more)
        if len(tried) + len(ways := list(further)) > MOST_WAYS:
            break
    return Raises(tried, points, reached)


def what_to_raise(
    ordeal: BaseOrdeal, points: int = 3, *, member: int = 0, among: Iterable[str] | None = None, best_play: bool = False
) -> Raises:
    """The best ways for one `member` to spend up to five points, each of which raises a score by 1.

    `among` names the scores that may be raised. With `best_play`, whatever the game gives them to spend on rolls is
    spent as well as it can be, and otherwise by their standing plan.

    >>> from hazards_core import example
    >>> what_to_raise(example("a-fall"), 2).sentence()
    'Raise Endurance to 6. That takes the chance of living from 55% to 75%.'
    """
    if not isinstance(ordeal, BaseOrdeal):
        raise InputError("Only an ordeal has scores to raise.")
    scores = Choice("Score", list(ordeal.book.mechanics.controlled))
    keys = scores.options if among is None else [among] if isinstance(among, str) else among
    place = Whole("Member", 0, len(ordeal.members) - 1).read_at("member", member)
    chosen = [scores.read_at("among", key) for key in keys]
    return finish(raising(ordeal, POINTS.read_at("points", points), place, chosen, best_play))
