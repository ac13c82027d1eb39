"""What was luck and what was choice: how each member's chance of living, at best play, moved through a journal."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from hazards_core.engine.chance import TINY, Chance
from hazards_core.engine.player import PlayerState
from hazards_core.engine.table import UNROLLED, Face
from hazards_core.engine.tasks import Work, between, part
from hazards_core.schema.shown import Shown

from .coach import KEEP, NONE, Advice, Coach
from .journal import Queued, Thrown, Waited
from .spending import last_roll

LUCK, CHOICE, GM = "luck", "choice", "GM"
MOST_MOMENTS = 5


class Moment(NamedTuple):
    """Something that moved the chance. Its `kind` is `LUCK`, `CHOICE` or `GM`."""

    kind: str
    when: str
    what: str
    before: Chance
    after: Chance

    @property
    def change(self) -> float:
        return self.after - self.before


def in_points(change: float) -> str:
    """A change in a chance, in percentage points."""
    if abs(change) < 0.0005:
        return "0" if abs(change) < TINY else "under 0.1"
    return f"{change * 100:+.1f}".removesuffix(".0").replace("-", "−")


class Review(Shown):
    """`start + luck + choice + gm` is `now`. A best decision moves nothing, so `choice` is never above 0."""

    def __init__(self, name: str, start: Chance) -> None:
        self.name, self.start, self.now = name, start, start
        self.moments: list[Moment] = []

    def move(self, kind: str, when: str, what: str, to: Chance) -> None:
        if abs(to - self.now) > TINY:
            self.moments.append(Moment(kind, when, what, self.now, to))
            self.now = to

    def total(self, kind: str) -> float:
        return sum(moment.change for moment in self.moments if moment.kind == kind)

    @property
    def luck(self) -> float:
        return self.total(LUCK)

    @property
    def choice(self) -> float:
        return self.total(CHOICE)

    @property
    def gm(self) -> float:
        """What the GM's acts and edits did, and anything that the others left or took."""
        return self.total(GM)

    def mattered(self, most: int = MOST_MOMENTS) -> list[Moment]:
        """The moments that moved it most, in the order in which they came."""
        places = sorted(range(len(self.moments)), key=lambda place: -abs(self.moments[place].change))
        return [self.moments[place] for place in sorted(places[:most])]

    def sentence(self) -> str:
        kinds = [LUCK, CHOICE, *([GM] if any(moment.kind == GM for moment in self.moments) else [])]
        parts = ", ".join(f"{kind} {in_points(self.total(kind))}" for kind in kinds)
        return f"From {self.start} to {self.now}. In percentage points: {parts}."

    def rows(self) -> list[tuple[Any, ...]]:
        return [(each.when, each.what, each.kind, in_points(each.change)) for each in self.mattered()]


class TooLarge(Exception):
    """A simple plan's odds cannot say what a decision cost."""


def reviews(sitting: Any, until: int, final: bool) -> Work[dict[str, Review | None]]:
    """For each who is at the table now, by name. It is None where the best play is too large to find.

    Unless it is `final`, a roll on which a point can still be spent counts as its best option.
    """
    found: dict[str, Review | None] = {}
    for place, player in enumerate(sitting.players):
        try:
            work = Retracing(sitting, player, until, final).work()
            found[player.name] = yield from part(work, place, len(sitting.players))
        except TooLarge:
            found[player.name] = None
    return found


class Retracing:
    """Plays a journal again for one member. At each entry, the best play knows only the plan as it then was."""

    review: Review

    def __init__(self, sitting: Any, player: PlayerState[Any], until: int, final: bool) -> None:
        self.sitting, self.name, self.number = sitting, player.name, player.number
        self.past, self.coach = type(sitting)(sitting.kind), Coach(until, ideal=True)
        self.undecided = last_roll(sitting, player) if sitting.can_spend(player) and not final else None

    @property
    def player(self) -> Any:
        return next((each for each in self.past.players if each.number == self.number), None)

    def work(self) -> Work[Review]:
        entries = self.sitting.entries
        for place, entry in enumerate(entries):
            yield place / len(entries)
            yield from between(self._take(place, entry), place / len(entries), 0)
            self.coach.known = dict(list(self.coach.known.items())[-8:])
            if place == self.undecided:
                yield from between(self._edits(entries[place:]), 1, 0)
                return self.review
        yield from between(self._others(), 1, 0)
        return self.review

    def _take(self, place: int, entry: Any) -> Work[None]:
        was_seated = bool(self.player)
        if isinstance(entry, Thrown) and self._is_theirs(place) and (not entry.foregone or self._is_planned(entry)):
            yield from self._others()
            yield from self._throw(entry, place == self.undecided)
            return
        is_an_act = not isinstance(entry, Thrown | Waited | Queued)
        if was_seated and is_an_act:
            yield from self._others()
        self.past.take(entry)
        if self.player and not was_seated:
            self.review = Review(self.name, (yield from self._now()))
        elif was_seated and is_an_act:
            said = (line.text for line in self.sitting.lines_since(place) if line.entry == place)
            self._move(GM, next(said, "A change."), (yield from self._now()))

    def _is_theirs(self, place: int) -> bool:
        return self.number in (self.sitting.whom[place] or [each.number for each in self.past.due])

    def _is_planned(self, entry: Thrown) -> bool:
        """Whether their standing plan has the say on this roll."""
        player, past = self.player, self.past
        has_one = past.mechanics.spends_unasked(player.character) and past.mechanics.points_of(player.state)
        return bool(has_one and player.asking.can_take_a_tag and not entry.die.tag)

    def _edits(self, since: list[Any]) -> Work[None]:
        """Those that were made since a roll that is still undecided."""
        if not all(isinstance(entry, Thrown) for entry in since):
            place = [each.number for each in self.sitting.players].index(self.number)
            coaching = yield from self.coach.coaching(self.sitting, place)
            self._move(GM, "A change since that roll.", _exact(coaching and coaching.best))

    def _others(self) -> Work[None]:
        self._move(GM, "What befell the others changed their share of the stock.", (yield from self._now()))

    def _throw(self, entry: Thrown, is_undecided: bool) -> Work[None]:
        (face, tag), request = entry.die, self.player.asking.request
        before = yield from self.coach.advice(self.coach.before(self.past, self.player))
        if request.options:
            self._decide(before, request.options[face - 1], request.options)
        else:
            if self._is_planned(entry):
                planned = yield from self.coach.prospect(self.coach.question(self.past, self.player, Face(UNROLLED)))
                what = (
                    f"{request.name}: their standing plan for {self.past.mechanics.points.name} was not the best play."
                )
                self._move(CHOICE, what, _exact(planned))
            else:
                self._decide(before, tag if tag in before else NONE, roll=request.name)
            is_settled = tag in before or (self._is_planned(entry) and not is_undecided)
            options = {} if is_settled else self.coach.after(self.past, self.player, face)
            if after := (yield from self.coach.advice(options)):
                self._move(LUCK, f"{request.name}: rolled {face}.", _exact(after.top))
                if is_undecided:
                    return
                self._decide(after, tag if tag in after else KEEP, roll=f"{request.name}, on a {face}")
        self.past.take(entry)
        self._move(LUCK, f"{request.name}: rolled {face}.", (yield from self._now()))

    def _decide(self, advice: Advice, taken: str, options: Iterable[str] = (), roll: str = "") -> None:
        if not advice:
            return
        _exact(advice.top)
        if options:
            what = f"Chose “{taken}”, where “{advice.best[0]}” was best."
        else:
            what = f"{roll}: chose {self._in_words(taken)}, where it was best {self._in_words(advice.best[0])}."
        self._move(CHOICE, what, advice[taken].lives)

    def _in_words(self, option: str) -> str:
        game = self.past.mechanics
        if option in (KEEP, NONE):
            return "to keep it" if option == KEEP else f"not to spend {game.points.name} before the roll"
        use = game.points.uses[option]
        if not use.bonus:
            return "to roll again"
        return f"to add {use.adds(self.player.rules)} {'before' if use.is_before else 'after'} the roll"

    def _now(self) -> Work[Chance]:
        return _exact((yield from self.coach.prospect(self.coach.question(self.past, self.player))))

    def _move(self, kind: str, what: str, to: Chance) -> None:
        time = self.past.now
        self.review.move(kind, f"After {self.past.book.calendar.roughly(time)}" if time else "At the start", what, to)


def _exact(prospect: Any) -> Chance:
    if not (prospect and prospect.exact):
        raise TooLarge
    lives: Chance = prospect.lives
    return lives
