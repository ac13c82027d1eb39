"""What a game gives the timeline: its character, its body, how a check is made, its events and its outcomes."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from hazards_core.engine.chance import Chance, Spread
from hazards_core.engine.clock import FOREVER, Agenda, Moment
from hazards_core.engine.dice import Die, M, graded, odds_of, reaches, throw_of
from hazards_core.engine.table import Roll
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.fields import Whole
from hazards_core.schema.game import Game
from hazards_core.schema.names import spaced
from hazards_core.schema.records import slots_of
from hazards_core.schema.watching import unwatched

from .book import PARTIAL, TimelineBook
from .carrying import carried
from .character import BaseCharacter
from .points import Points
from .state import CONSCIOUS, DEAD, B, BaseBody, Table


class Track(NamedTuple):
    """A number that says how a body is. `harm` is 1 if more is worse, and -1 if more is better."""

    label: str
    harm: int = 1
    is_level: bool = False  # one is at it, as at a stage, and does not have so many of it
    names: tuple[str, ...] = ()  # of its values, from 0, where they have any

    def show(self, value: int) -> str:
        return self.names[value] if self.names else str(value)


class Score(NamedTuple):
    """One of a character's keys that their player can raise, up to `most`. A reader can keep to one `sort`."""

    most: int
    sort: str = "Scores"


class Mechanics(Game):
    """The defaults serve a game whose character and body have the same keys for their `tracks`."""

    book: TimelineBook[Any]
    character: type[BaseCharacter]
    body: type[BaseBody]
    events: ClassVar[Mapping[Any, str]] = {}  # each kind, with its words in a menu
    running: ClassVar[Mapping[Any, str]] = {}  # the same for what can be typed in as running on someone
    samples: ClassVar[Mapping[str, Any]]  # characters, by name
    skills: Collection[str]  # what a check can be of
    usual_target: int  # of a check that has just been added
    tracks: ClassVar[Mapping[str, Track]] = {}  # the gravest last
    points: Points | None = None
    referee: Any = None  # for a designer's game
    raising_note = "We take a point to raise any one score by 1."
    rules_roll_amounts = True  # whether its rules roll other dice than those of checks, or that a scenario gives

    @property
    def ordinary(self) -> Any:
        """The sample who stands for anyone."""
        return next(iter(self.samples.values()))

    @property
    def controlled(self) -> Mapping[str, Score]:
        """What a player can raise. By default that is each skill that is a key, as far as its field allows."""
        fields = {key: slot.field for key, slot in slots_of(self.character).items() if key in self.skills}
        return {key: Score(field.high) for key, field in fields.items() if isinstance(field, Whole)}

    # Checks

    def die(self, rules: Any) -> Die:
        return throw_of(rules.check.dice)

    def full_success(self, rules: Any) -> int:
        """By how much a check must beat its target to succeed in full. 0 in a game with no partial success."""
        return rules.check.partial if PARTIAL in self.book.numbers else 0

    def check(self, body: Any, table: Table, skill: str, target: int, bonus: int = 0) -> tuple[Any, int]:
        """The character's own check. The body comes back too, since a point may have been spent."""
        modifier, about = table.character.modifier(skill) + bonus, {"skill": skill, "what": "", "called": self.target}
        roll = Roll(self.die(table.rules), reaches, modifier, target, None, "check.roll", "check.roll", about)
        if full := self.full_success(table.rules):
            roll = replace(roll, meaning=graded, detail=full, full=full)
        return self.roll(body, table, roll)

    def roll(self, body: B, table: Table, check: Roll[M]) -> tuple[B, M]:
        """Make any check, on which a point may be spent."""
        return self.points.roll(body, table, check) if self.points else (body, table.roll(check))

    def chance_to_pass(self, rules: Any, modifier: int, target: int, begun: tuple[int, ...] = ()) -> Chance:
        """Before the roll, or once the faces `begun` are down."""
        return Spread(dict(odds_of(self.die(rules), reaches, modifier - target, None, begun))).chance(bool)

    def points_of(self, body: Any) -> int:
        return int(getattr(body, self.points.key)) if self.points else 0

    def uses(self, is_before: bool) -> list[str]:
        """The ways to spend a point before a roll, or else after it."""
        return [tag for tag, use in self.points.uses.items() if use.is_before == is_before] if self.points else []

    def has_standing_plan(self, character: Any) -> bool:
        """Whether their own odds spend any points."""
        return self.spends_at_best(character)

    def spends_unasked(self, character: Any) -> bool:
        """Whether they have a standing plan that spends points on an untagged die, even in play."""
        return self.has_standing_plan(character) and not self.spends_at_best(character)

    def spends_at_best(self, character: Any) -> bool:
        """Whether their own odds are those of points well spent."""
        return False

    def bonus_of(self, use: str, rules: Any) -> int:
        """What a point that is spent so adds to a roll."""
        return self.points.uses[use].adds(rules) if self.points else 0

    # Outcomes

    def status(self, body: Any, rules: Any) -> str:
        """`CONSCIOUS`, `UNCONSCIOUS` or `DEAD`."""
        return DEAD if body.dead else CONSCIOUS

    def peril(self, body: Any, rules: Any) -> tuple[float, float]:
        """What the best play avoids: ending dead, and then ending unconscious."""
        return float(body.dead), float(self.status(body, rules) != CONSCIOUS)

    def track(self, body: Any, rules: Any, name: str) -> int:
        return int(getattr(body, name))

    def harm(self, body: Any, rules: Any) -> tuple[int, ...]:
        """Each track, the gravest first, as a number that is greater where things are worse."""
        return tuple(track.harm * self.track(body, rules, name) for name, track in reversed(list(self.tracks.items())))

    def hurts(self, body: Any, rules: Any) -> list[str]:
        """The tracks of a living body, in a few words each."""
        return [f"{track.label} {track.show(self.track(body, rules, name))}" for name, track in self.tracks.items()]

    def summary(self, body: Any, rules: Any) -> str:
        """How a living body is, as a sentence."""
        return ", ".join([self.status(body, rules).capitalize(), *self.hurts(body, rules)]) + "."

    def ongoing(self, body: Any, time: int, late: bool = True) -> list[str]:
        """What is going on in a body at a time, in a few words each. Without `late`, less the late processes."""
        timers = (timer for timer in body.timers if timer.last > time and (late or not timer.late))
        return list(dict.fromkeys(filter(None, (self._tag(timer, time) for timer in timers))))

    def _tag(self, timer: Any, time: int) -> str:
        if self.referee and not timer.idle and self.book.wording.entry(type(timer), "tag", None) is None:
            return spaced(type(timer).__name__) if timer.is_designers else ""
        return self.book.wording.tell(timer, "tag", begun=time >= timer.first, left=max(0, timer.first - time))

    # From a character to a body, and back

    def fresh_body(self, character: Any, rules: Any) -> Any:
        """Theirs, with nothing running on it."""
        return self.body(**{key: getattr(character, key) for key in character.tracks})

    def tracks_of(self, body: Any, character: Any, rules: Any) -> dict[str, Any]:
        """The character's keys for which `fresh_body` gives this body's tracks."""
        return {key: getattr(body, key) for key in character.tracks}

    def validate_body(self, body: Any, character: Any, rules: Any) -> None:
        """Refuse, in play, a state that no party could store."""
        if body.dead:
            return
        if self.status(body, rules) == DEAD:
            raise InputError(f"A rule of {self.book.title} has killed someone without setting `dead` and `cause`.")
        for key, value in self.tracks_of(body, character, rules).items():
            field = slots_of(self.character)[key].field
            if isinstance(field, Whole) and value is not None and not field.low <= value <= field.high:
                raise InputError(
                    f"A rule of {self.book.title} has taken `{key}` to {value}. It must be {field.allowed()}."
                )

    def settled(self, body: Any, table: Table) -> Any:
        """A body whose tracks have just been set from outside the rules."""
        return body if self.status(body, table.rules) == CONSCIOUS else replace(body, fainted=True)

    def body_of(self, character: Any, rules: Any, time: int = 0) -> Any:
        """The body with which a character begins."""
        body, table = unwatched(self.fresh_body, character, rules), Table(rules, character)
        if character.died_of:
            return replace(body, dead=True, cause=character.died_of)
        table.time = time
        return self.settled(self.started(character.running, body, table), table)

    def started(self, things: Sequence[Any], body: B, table: Table) -> B:
        for thing in things:
            body = body if body.dead else thing.start(body, table)
        return body

    def running_on(self, body: Any, clock: Agenda) -> Iterator[Any]:
        """What a character carries away from a body, in the order in which it must be started again."""
        return (timer for timer in body.timers if clock.turn_of(timer) is not None)

    def carrying(self, scores: Any, rules: Any, body: Any, done: Moment) -> Any:
        """The character as a body is at a moment. `body_of` turns that back into the body."""
        character, clock = replace(scores.unhurt(), dice=(), served_last=(), died_of=None), Agenda((), FOREVER, done)
        if body.dead:
            return replace(character, died_of=body.cause)
        running = tuple(carried(thing, body, clock, self.book) for thing in self.running_on(body, clock))
        return replace(character, **self.tracks_of(body, character, rules), running=running)

    def body_tracks(self) -> Sequence[str]:
        """The body's fields that the character's `tracks` set."""
        return self.character.tracks


def mechanics_of(record: Any) -> Mechanics:
    """Those of the game that an ordeal, a character, an event or a hazard belongs to."""
    mechanics: Mechanics = record.book.mechanics
    return mechanics
