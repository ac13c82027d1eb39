"""What each thing that a player can do now leads to, at best play from there.

Each option is a question of odds whose first dice say what was done, so no rule is known here.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from hazards_core.engine.chance import AT_LEAST, Chance
from hazards_core.engine.effort import USUAL
from hazards_core.engine.player import PlayerState
from hazards_core.engine.question import Question, Solver
from hazards_core.engine.table import CHOSEN, UNROLLED, Face
from hazards_core.engine.tasks import Work, between, part
from hazards_core.engine.trees import Worth, best_of
from hazards_core.errors import InputError

from .outcome import CharacterOdds
from .points import ONLY_AFTER
from .state import CONSCIOUS, DEAD

NONE, KEEP = "none", "keep"  # the options of spending nothing before a roll, and after it
Options = dict[str, tuple[Question[Any], int]]  # each with what it spends


class Prospect(NamedTuple):
    """Where it is not `exact`, the best play was too large to find, and these are what a simple plan achieves."""

    lives: Chance
    conscious: Chance
    worth: Worth
    exact: bool

    def __str__(self) -> str:
        return str(self.lives)


class Advice(dict[str, Prospect]):
    """The options of one decision."""

    @property
    def exact(self) -> bool:
        return all(each.exact for each in self.values())

    @property
    def top(self) -> Prospect:
        prospects = list(self.values())
        top: Prospect = prospects[best_of([each.worth for each in prospects])[0]]
        return top if self.exact else top._replace(lives=top.lives.bounded(AT_LEAST), exact=False)

    def _as_good(self, parts: int) -> list[str]:
        """Those that equal the top in the first parts of their worth."""
        top = self.top.worth
        pairs = {name: [(*each.worth[:parts], *top[parts:]), top] for name, each in self.items()}
        return [name for name, pair in pairs.items() if not best_of(pair)[0]]

    @property
    def best(self) -> list[str]:
        """Several if nothing parts them, and none unless it is `exact`."""
        return self._as_good(3) if self and self.exact else []

    @property
    def why(self) -> str:
        """What sets the best apart, where the chance of living does not."""
        if not self.best:
            return ""
        safe, awake = self._as_good(1), self._as_good(2)
        if others := [self[name].conscious for name in safe if name not in awake]:
            return f"no worse, and conscious {self.top.conscious} against {max(others)}"
        return "no worse, and spends less" if awake != self.best else ""


class Coaching(NamedTuple):
    """One member's chance of living at best play, and their options for the `last` roll and for what comes `next`."""

    best: Prospect
    last: Advice
    next: Advice


class Coach:
    """It looks as far as `until`, and keeps what it works out in `known`.

    In play a standing plan spends unasked, so the figures follow it, unless they are to be `ideal`.
    """

    def __init__(
        self, until: int, known: dict[Question[Any], Prospect | None] | None = None, ideal: bool = False
    ) -> None:
        self.until, self.known, self.ideal = until, {} if known is None else known, ideal

    def _is_free(self, sitting: Any, player: PlayerState[Any]) -> bool:
        return self.ideal or not sitting.mechanics.spends_unasked(player.character)

    def question(self, sitting: Any, player: PlayerState[Any], *faces: Face) -> Question[Any]:
        """From where they are, if their next dice are these."""
        setup, _ = sitting.setups(self.until)[sitting.players.index(player)]
        setup = setup._replace(past=(), plays_best=self._is_free(sitting, player))
        return Question(setup, (*player.faces, *faces), estimate=0.25)

    def prospect(self, question: Question[Any]) -> Work[Prospect | None]:
        """None if the rules refuse it, or it is too much even to estimate."""
        if question not in self.known:
            setup = question.setup
            try:
                history = yield from between(Solver(question, [USUAL]).work(), 0, 1)
            except InputError:
                return self.known.setdefault(question, None)
            assert history
            odds = CharacterOdds(setup.character, setup, history)
            ends = odds.statuses()
            down = sum(chance for status, chance in ends.items() if status != CONSCIOUS)
            worth = Worth(float(ends[DEAD]), down, history.plan.worth.spent if history.plan else 0)
            exact = not (history.is_simple or history.runs)
            self.known[question] = Prospect(odds.lives, ends[CONSCIOUS], worth, exact)
        return self.known[question]

    def advice(self, options: Options) -> Work[Advice]:
        advice = Advice()
        for number, (name, (question, spends)) in enumerate(options.items()):
            if found := (yield from part(self.prospect(question), number, len(options))):
                advice[name] = found._replace(worth=found.worth._replace(spent=found.worth.spent + spends))
        return advice if len(advice) > 1 else Advice()

    def _by_dice(self, sitting: Any, player: PlayerState[Any], dice: Mapping[str, tuple[Face, int]]) -> Options:
        return {name: (self.question(sitting, player, face), spends) for name, (face, spends) in dice.items()}

    def before(self, sitting: Any, player: PlayerState[Any]) -> Options:
        """Those of the choice that they are asked for, or of a point before the roll."""
        if player.asking and (options := player.asking.request.options):
            spends = player.asking.roll.about["spends"]
            dice = {name: (Face(number + 1, CHOSEN), spends[number]) for number, name in enumerate(options)}
            return self._by_dice(sitting, player, dice)
        dice = {use: (Face(UNROLLED, use), 1) for use in _uses_on_the_next(sitting, player, is_before=True)}
        plain = Face(UNROLLED, ONLY_AFTER if self._is_free(sitting, player) else "")
        return self._by_dice(sitting, player, dice and {NONE: (plain, 0), **dice})

    def after(self, sitting: Any, player: PlayerState[Any], face: int) -> Options:
        """Those that they will have if the roll that they are asked for shows this."""
        dice = {use: (Face(face, use), 1) for use in _uses_on_the_next(sitting, player, is_before=False)}
        return self._by_dice(sitting, player, dice and {KEEP: (Face(face), 0), **dice})

    def coaching(self, sitting: Any, place: int, ahead: Any = None) -> Work[Coaching | None]:
        """`ahead` is play as it will be when the next roll falls due, if that is to be coached too."""
        player, turned = sitting.players[place], Options()
        now = self.question(sitting, player, *sitting.queued.get(player.number, ()))
        for use in sitting.mechanics.uses(is_before=False) if sitting.can_spend(player) else ():
            other = sitting.copy()
            try:
                other.spend(use, player.name)
            except InputError:
                continue
            turned[use] = self.question(other, other.players[place]), 1
            yield 0
        last = yield from part(self.advice({KEEP: (now, 0), **turned}), 0, 2)
        coming = self.before(ahead, ahead.players[place]) if ahead else {}
        in_time = {name: each for name, each in coming.items() if each[0].setup.until == now.setup.until}
        advice = yield from part(self.advice(in_time), 1, 2)
        best = last.top if last else self.known[now]
        return Coaching(best, last, advice) if best else None


def _uses_on_the_next(sitting: Any, player: PlayerState[Any], is_before: bool) -> list[str]:
    can_spend = player.asking and player.asking.can_take_a_tag and sitting.points_left(player)
    return sitting.mechanics.uses(is_before) if can_spend else []
