"""What an ordeal comes to: its odds, or one way that it went."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property, partial
from math import hypot, inf
from typing import Any, NamedTuple

from hazards_core.engine.chance import AT_MOST, NEGLIGIBLE, Chance, Spread, all_of, worst_of
from hazards_core.engine.history import History
from hazards_core.engine.play import Play
from hazards_core.engine.setup import Setup
from hazards_core.errors import InputError
from hazards_core.schema.caveats import run_caveats
from hazards_core.schema.rulebook import Overlay
from hazards_core.schema.scenario import Answer
from hazards_core.schema.shown import Columns, Several, Shown, as_array, column
from hazards_core.schema.times import Calendar

from .best_plan import BestPlan
from .mechanics import Mechanics, Track, mechanics_of
from .median import MedianTime
from .state import CONSCIOUS, DEAD, UNCONSCIOUS, still_running

STEADY, REVIVED = "steady", "revived"  # conscious, and whether they always were
STATUSES = (CONSCIOUS, UNCONSCIOUS, DEAD)
ENDINGS = (STEADY, REVIVED, UNCONSCIOUS, DEAD)


def ending(body: Any, rules: Any, mechanics: Mechanics) -> str:
    now = mechanics.status(body, rules)
    return now if now != CONSCIOUS else REVIVED if body.fainted else STEADY


def _as_endings(chances: dict[str, Chance], going: Chance) -> dict[str, Chance]:
    """Nobody comes back from the dead, or to never having been out. All else is open to those who were left going."""
    if not going.possible:
        return chances
    return {name: chance.unsettled(going, name != DEAD, name != STEADY) for name, chance in chances.items()}


class CharacterOdds(Shown):
    """One character's odds."""

    def __init__(self, character: Any, setup: Setup[Any], history: History[Any], house_rules: Overlay = ()) -> None:
        self.character, self.setup, self.history, self.house_rules = character, setup, history, house_rules
        self.rules, self.start, self.mechanics = setup.rules, setup.start, mechanics_of(character)

    @property
    def end(self) -> Spread[Any]:
        return self.history.end

    @cached_property
    def plan(self) -> BestPlan | None:
        """The best play, or None if there was nothing to decide, or it was too large to find."""
        told = partial(Story, self.setup, house_rules=self.house_rules)
        return BestPlan(self, told) if self.history.plan else None

    def statuses(self, time: int | None = None) -> dict[str, Chance]:
        """The chances of being conscious, unconscious and dead, at the end or at a time."""
        return self._graded(STATUSES, time, self.mechanics.status, self.rules)

    def endings(self, time: int | None = None) -> dict[str, Chance]:
        """The same, with the conscious parted into `steady`, who were never knocked out, and `revived`."""
        return self._graded(ENDINGS, time, ending, self.rules, self.mechanics)

    def _graded(self, grades: tuple[str, ...], time: int | None, *reading: Any) -> dict[str, Chance]:
        if time is None:
            return _as_endings(self._graded(grades, self.history.until, *reading), self.history.left_going)
        spread = self.history.map(time, *reading)
        chances = spread.chances()
        return {name: chances.get(name, Chance(0, False, runs=spread.runs)) for name in grades}

    @property
    def lives(self) -> Chance:
        odds = OrdealOdds([self], list)
        return odds.at_worst(odds.dead).opposite

    @cached_property
    def alive(self) -> Spread[Any]:
        return self.end.where(lambda body: not body.dead, "among those who live")

    def track(self, name: str) -> Spread[int]:
        """The chance of being alive with each value of one of the game's tracks."""
        return self.alive.map(lambda body: self.mechanics.track(body, self.rules, name)).sorted()

    @property
    def causes(self) -> dict[str, Chance]:
        """The chance of dying of each thing, likeliest first."""
        chances = self.end.map(lambda body: body.cause).chances()
        return {cause: chances[cause] for cause in sorted(chances, key=lambda cause: -chances[cause]) if cause}

    def down(self, body: Any) -> bool:
        """Unconscious or dead."""
        return self.mechanics.status(body, self.rules) != CONSCIOUS

    def ever_down(self, body: Any) -> bool:
        """Dead, or knocked out at some time up to now."""
        return bool(body.dead or body.fainted)

    def time_of_death(self, share: float = 0.5) -> int | None:
        """When death becomes at least this likely."""
        return self.history.time_to(lambda body: body.dead, share)

    def time_of_knockout(self, share: float = 0.5) -> int | None:
        """When having been knocked out or killed becomes at least this likely."""
        return self.history.time_to(self.ever_down, share)

    def living_rows(self) -> list[tuple[str, Chance]]:
        """The ways of being alive that the table of the odds gives a row each."""
        return []

    def mean_rows(self) -> list[tuple[str, Any]]:
        return [self._mean_row(track, self.track(name)) for name, track in self.mechanics.tracks.items()]

    def _mean_row(self, track: Track, spread: Spread[int]) -> tuple[str, Any]:
        if track.names:  # no name lies between two others
            return f"Likeliest {track.label} if alive", track.show(max(spread, key=spread.__getitem__))
        return f"Mean {track.label} if alive", spread.mean().figure()

    def sentence(self) -> str:
        return OrdealOdds([self], list).sentence()

    def rows(self) -> list[tuple[Any, ...]]:
        return OrdealOdds([self], list).rows()

    def columns(self) -> Columns:
        return OrdealOdds([self], list).columns()

    def as_json(self) -> dict[str, Any]:
        return {
            **self.statuses(),
            "ever_knocked_out": self.endings()[STEADY].opposite,
            **{name: dict(self.track(name)) for name in self.mechanics.tracks},
            "causes": self.causes,
            "unused_dice": [face.value for face in self.history.unused],
        }


class Median(NamedTuple):
    label: str
    time_of: Callable[[CharacterOdds], int | None]


MEDIANS = {
    "death": Median("Median time to death", CharacterOdds.time_of_death),
    "knockout": Median("Median time to knock-out", CharacterOdds.time_of_knockout),
}


class OrdealOdds(Answer):
    """For a party, `dead` means that anyone is, and `conscious` that everyone is. Members roll apart."""

    run_on: Callable[[], "OrdealOdds"] | None = None  # the same ordeal's odds, until nothing is left going

    def __init__(self, members: list[CharacterOdds], warnings: Callable[[], list[str]]) -> None:
        self.members, self.warnings = members, warnings
        self.calendar: Calendar = members[0].character.book.calendar
        self.until = max(member.history.until for member in members)
        going = [member.history.left_going for member in members]
        self.left_going = all_of(each.opposite for each in going).opposite if going[1:] else going[0]
        self.is_simple = any(member.history.is_simple for member in members)
        self.exact = not (self.is_simple or self.is_estimate)

    @property
    def is_estimate(self) -> bool:
        return any(member.history.runs for member in self.members)

    def at_worst(self, dead: Chance) -> Chance:
        """A chance of death at the end. The best play could only lessen that of a simple plan, so that one says so."""
        return dead.bounded(AT_MOST) if self.is_simple else dead

    def statuses(self, time: int | None = None) -> dict[str, Chance]:
        if time is None:
            return _as_endings(self.statuses(self.until), self.left_going)
        return worst_of([member.statuses(time) for member in self.members])

    def endings(self, time: int | None = None) -> dict[str, Chance]:
        if time is None:
            return _as_endings(self.endings(self.until), self.left_going)
        return worst_of([member.endings(time) for member in self.members])

    @property
    def plans(self) -> Several:
        """The best play of each member who has one."""
        return Several(member.plan for member in self.members if member.plan)

    @property
    def plan(self) -> BestPlan | None:
        """One character's best play, or None if there was nothing to decide, or it was too large to find."""
        if len(self.members) > 1:
            raise InputError("Members of a party decide apart. Use `plans`, or `members[0].plan`.")
        return self.members[0].plan

    @property
    def is_cut_short(self) -> bool:
        """Whether it was to be followed to its end, and met a limit first. Its endings' chances are then ranges."""
        return self.left_going > NEGLIGIBLE

    @property
    def ever_knocked_out(self) -> Chance:
        """The chance of being knocked out at any time, or killed. `unconscious` is only about the end."""
        return self.endings()[STEADY].opposite

    @property
    def unfinished(self) -> Chance:
        """The chance that something is still running on someone at the end."""
        over = (each.end.chance(lambda body: not still_running(body, self.until)) for each in self.members)
        return all_of(over).opposite

    @property
    def conscious(self) -> Chance:
        return self.statuses()[CONSCIOUS]

    @property
    def unconscious(self) -> Chance:
        return self.statuses()[UNCONSCIOUS]

    @property
    def dead(self) -> Chance:
        return self.statuses()[DEAD]

    @property
    def median_time_to_death(self) -> MedianTime:
        """When death becomes as likely as not, looking past the ordeal's end. In a party it is the earliest."""
        return self._median("death")

    @property
    def median_time_to_knockout(self) -> MedianTime:
        """The same for having been knocked out or killed."""
        return self._median("knockout")

    def median_within(self, to: str) -> float:
        """One of the `MEDIANS` in rounds, or infinity if these odds end before it."""
        times = [time for member in self.members if (time := MEDIANS[to].time_of(member)) is not None]
        if self.is_cut_short and self.until < self.calendar.longest and not times:
            raise self.too_long()
        return min(times, default=inf)

    def too_long(self) -> InputError:
        time = self.calendar.duration(self.until)
        return InputError(f"This is not over after {time}, which is as far as it can be followed.")

    def _median_in_hand(self, to: str) -> MedianTime | None:
        """A median that running on could not move. It could move the best play, which plays for the end."""
        with suppress(InputError):
            rounds = self.median_within(to)
            has_plan = self.is_simple or any(member.history.plan for member in self.members)
            if self.members[0].setup.least is not None or (rounds < self.until and not has_plan):
                return MedianTime(rounds, self.calendar, self.is_estimate)
        return None

    def _median(self, to: str) -> MedianTime:
        if (time := self._median_in_hand(to)) is not None:
            return time
        return MedianTime(self._to_the_end.median_within(to), self.calendar, self._to_the_end.is_estimate)

    @cached_property
    def _to_the_end(self) -> "OrdealOdds":
        if self.members[0].setup.least is not None:
            return self
        if not self.run_on:
            raise InputError("These odds cannot look past their end. Ask the ordeal's own `odds()`.")
        return self.run_on()

    def _medians_reached(self) -> dict[str, MedianTime]:
        """Those that cost no further run. A simple plan's are left out, since they are not the best play's."""
        times = {} if self.is_simple else {to: self._median_in_hand(to) for to in MEDIANS}
        return {to: time for to, time in times.items() if time is not None and time.is_reached}

    def at(self, time: str) -> dict[str, Chance]:
        """The three chances at a time such as `"3 days"`."""
        return self.statuses(self.calendar.field("Time", high=self.until).read(time))

    def curve(self) -> Iterator[tuple[int, dict[str, Chance]]]:
        """The three chances at each time when they may have changed."""
        for time in sorted({time for member in self.members for time in member.history.times}):
            yield time, self.statuses(time)

    def columns(self) -> Columns:
        """The odds over time: a row for each time when they may have changed, and one for the end."""
        curve = dict(self.curve()) | {self.until: self.statuses(self.until)}
        columns = column("time", curve, self.calendar.field("Time"))
        for name in STATUSES:
            columns |= column(name, (chances[name] for chances in curve.values()))
        return columns | column("ever_knocked_out", (self.endings(time)[STEADY].opposite for time in curve))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """The odds over time, in four columns: the round, and the chances of being conscious, unconscious and dead."""
        columns = self.columns()
        return as_array([columns[name] for name in ("time", *STATUSES)], dtype).T

    @property
    def margin(self) -> float:
        """How far an estimate may be out, 19 times in 20. For a party the members' margins add in quadrature."""
        return hypot(*(each.history.margin for each in self.members))

    def caveats(self) -> list[str]:
        time = self.calendar.duration(self.until)
        cut = f"We stopped looking after {time}, before it was over, so each chance is a range."
        caveats = run_caveats([member.history for member in self.members], self.margin) + self.warnings()
        return [cut, *caveats] if self.is_cut_short else caveats

    def sentence(self) -> str:
        when = f"After {self.calendar.duration(self.until)}" if self.until else "At once"
        when = f"Not over after {self.calendar.duration(self.until)}. In the end" if self.is_cut_short else when
        when += ", by a simple plan" if self.is_simple else ""
        chances = self.statuses() | {DEAD: self.at_worst(self.dead)}
        if len(self.members) > 1:
            return f"{when}: everyone alive {chances[DEAD].opposite}, everyone conscious {chances[CONSCIOUS]}."
        return f"{when}: " + ", ".join(f"{name} {chance}" for name, chance in chances.items()) + "."

    def rows(self) -> list[tuple[Any, ...]]:
        if len(self.members) > 1:
            return [
                (
                    member.character.name or f"Member {number}",
                    *(cell for pair in member.statuses().items() for cell in pair),
                )
                for number, member in enumerate(self.members, 1)
            ]
        member = self.members[0]
        rows: list[tuple[Any, ...]] = [(f"Dies of {cause}", chance) for cause, chance in member.causes.items()]
        rows += member.living_rows()
        if (revived := member.endings(self.until)[REVIVED]).possible:
            rows.append(("Conscious, but was knocked out", revived))
        rows = [(words, chance.unsettled(self.left_going)) for words, chance in rows]
        if self.unfinished.possible:
            rows.append(("Something is still going on", self.unfinished))
        if sum(member.alive.values()) and not self.is_cut_short:
            rows += member.mean_rows()
        return rows + [(MEDIANS[to].label, time) for to, time in self._medians_reached().items() if self.until]

    def as_json(self) -> dict[str, Any]:
        summary = {"exact": self.exact, "margin": self.margin}
        summary |= {"simple_plan": True} if self.is_simple else {}
        summary |= {"left_going": self.left_going} if self.left_going.possible else {}
        summary |= {f"median_rounds_to_{to}": int(time) for to, time in self._medians_reached().items()}
        if len(self.members) == 1:
            return self.members[0].as_json() | summary
        party = [{"name": member.character.name, **member.as_json()} for member in self.members]
        whole = {"ever_knocked_out": self.ever_knocked_out, "everyone_alive": self.dead.opposite}
        return {**self.statuses(), **whole, "party": party, **summary}


class Story(Shown):
    """One character's ordeal, played roll by roll."""

    def __init__(self, setup: Setup[Any], play: Play[Any], house_rules: Overlay) -> None:
        self.rules, self.mechanics = setup.rules, mechanics_of(setup.character)
        self.play, self.house_rules = play, house_rules
        self.body, self.log = play.state, play.log
        self.status = self.mechanics.status(self.body, self.rules)

    def sentence(self) -> str:
        if self.body.dead:
            time = self.play.states[-1][0]
            when = f"after {self.mechanics.book.calendar.elapsed(time)}" if time else "at once"
            return f"Dead of {self.body.cause} {when}."
        state = self.mechanics.summary(self.body, self.rules)
        return f"{state} Next roll: {self.play.waiting.name}." if self.play.waiting else state

    def rows(self) -> list[tuple[Any, ...]]:
        book = self.mechanics.book
        return [
            (book.calendar.duration(each.time), each.text, book.label(each.rule, self.house_rules)) for each in self.log
        ]

    def columns(self) -> Columns:
        times = column("time", [note.time for note in self.log], self.mechanics.time)
        return times | {"text": [note.text for note in self.log], "rule": [note.rule for note in self.log]}
