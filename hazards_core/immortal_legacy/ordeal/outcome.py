"""What an ordeal comes to: its odds, or one telling of it."""

from collections.abc import Callable, Iterator
from functools import cached_property
from math import hypot
from typing import Any

from hazards_core.engine.chance import NEGLIGIBLE, Chance, Spread, all_of, worst_of
from hazards_core.engine.clock import FOREVER
from hazards_core.engine.history import History
from hazards_core.engine.play import Play
from hazards_core.engine.setup import Setup
from hazards_core.engine.values import replace
from hazards_core.schema.caveats import run_caveats
from hazards_core.schema.fields import count
from hazards_core.schema.rulebook import Overlay
from hazards_core.schema.scenario import Answer
from hazards_core.schema.shown import Columns, Shown, as_array, column

from ..body import Body, Effect, Process, Table
from ..book import BOOK, Rules
from ..character import Character
from ..hazards.blows import Check
from ..hazards.concoctions import Soothing, Vigour
from ..hazards.drains import Stop
from ..hazards.effects import ApChange, Continual, HeldStages, SkillChange
from ..quantities import Duration, duration, elapsed
from ..track import CONSCIOUS, DEAD, REVIVED, STEADY, UNCONSCIOUS, ending, stage, status
from .recovery import nights_to_recover

STATUSES = (CONSCIOUS, UNCONSCIOUS, DEAD)
ENDINGS = (STEADY, REVIVED, UNCONSCIOUS, DEAD)
ADDS_UP = {HeldStages: "stages", Vigour: "stages", Soothing: "marks", ApChange: "change", SkillChange: "change"}


def still_running(body: Body, time: int) -> list[Process]:
    """What will go on acting on a body after a time."""
    return [timer for timer in body.timers if timer.last > time and timer.first < FOREVER and not timer.idle]


def _outlasts_escape(event: Any) -> bool:
    """Whether it is a check whose success ends something, but not its own repeats."""
    frees = isinstance(event, Check) and any(isinstance(each, Stop) for each in event.on_success or ())
    return frees and not event.stop_on


def _in_force(body: Body) -> Iterator[str]:
    """A body's effects in words. Those that add up are given as their sum."""
    alike: dict[Effect, list[Effect]] = {}
    for effect in (active.effect for active in body.effects):
        key = ADDS_UP.get(type(effect))
        alike.setdefault(replace(effect, lasts=None, **({key: 1} if key else {})), []).append(effect)
    for effect, copies in alike.items():
        if key := ADDS_UP.get(type(effect)):
            effect = replace(effect, **{key: sum(getattr(each, key) for each in copies)})
        yield effect.words() + (f" ×{len(copies)}" if copies[1:] and isinstance(effect, Continual) else "")


def ongoing(body: Body, time: int, drains: bool = True) -> list[str]:
    """What is going on in a body at a time, in a few words each."""
    timers = [timer for timer in body.timers if timer.last > time and (drains or not timer.late)]
    ills = [f"ill with {bout.name}" for bout in body.bouts]
    words = [
        *(
            BOOK.wording.tell(timer, "tag", begun=time >= timer.first, left=max(0, timer.first - time))
            for timer in timers
        ),
        *ills,
        *_in_force(body),
    ]
    return list(dict.fromkeys(filter(None, [*words, f"{body.mp_lost} MP lost" if body.mp_lost else ""])))


def _as_endings(chances: dict[str, Chance], going: Chance) -> dict[str, Chance]:
    """Nobody comes back from the dead, or to never having been out. All else is open to those who were left going."""
    if not going.possible:
        return chances
    return {name: chance.unsettled(going, name != DEAD, name != STEADY) for name, chance in chances.items()}


class CharacterOdds(Shown):
    """One character's odds. `hp`, `stage` and `marks` give the chance of being alive with each value."""

    def __init__(self, character: Character, setup: Setup[Body], history: History[Body]) -> None:
        self.rules: Rules = setup.rules
        self.character, self.start, self.history = character, setup.start, history

    @property
    def end(self) -> Spread[Body]:
        return self.history.end

    def statuses(self, time: int | None = None) -> dict[str, Chance]:
        """The chances of being conscious, unconscious and dead, at the end or at a time."""
        return self._graded(status, STATUSES, time)

    def endings(self, time: int | None = None) -> dict[str, Chance]:
        """The same, with the conscious parted into `steady`, who were never knocked out, and `revived`."""
        return self._graded(ending, ENDINGS, time)

    def _graded(
        self, grade: Callable[[Body, Rules], str], grades: tuple[str, ...], time: int | None
    ) -> dict[str, Chance]:
        if time is None:
            return _as_endings(self._graded(grade, grades, self.history.until), self.history.left_going)
        spread = self.history.map(time, grade, self.rules)
        chances = spread.chances()
        return {name: chances.get(name, Chance(0, False, runs=spread.runs)) for name in grades}

    @cached_property
    def alive(self) -> Spread[Body]:
        return self.end.where(lambda body: not body.dead, "among those who live")

    @property
    def hp(self) -> Spread[int]:
        return self.alive.map(lambda body: body.hp).sorted()

    @property
    def stage(self) -> Spread[int]:
        return self.alive.map(lambda body: stage(body, self.rules)).sorted()

    @property
    def marks(self) -> Spread[int]:
        return self.alive.map(lambda body: len(body.marks)).sorted()

    @property
    def causes(self) -> dict[str, Chance]:
        """The chance of dying of each thing, likeliest first."""
        chances = self.end.map(lambda body: body.cause).chances()
        return {cause: chances[cause] for cause in sorted(chances, key=lambda cause: -chances[cause]) if cause}

    @cached_property
    def nights(self) -> Spread[int | None]:
        """The chance of being alive and needing so many nights to be whole. None: never, unaided."""
        table = Table(self.rules, self.character)
        hurts = self.alive.map(lambda body: Body(hp=body.hp, tiring=body.tiring, marks=body.marks))
        return hurts.map(lambda body: nights_to_recover(body, table))

    def down(self, body: Body) -> bool:
        """Unconscious or dead."""
        return status(body, self.rules) != CONSCIOUS

    def ever_down(self, body: Body) -> bool:
        """Dead, or knocked out at some time up to now."""
        return body.dead or body.fainted

    def time_of_death(self, share: float = 0.5) -> int | None:
        """When death becomes at least this likely."""
        return self.history.time_to(lambda body: body.dead, share)

    def time_of_knockout(self, share: float = 0.5) -> int | None:
        """When having been knocked out or killed becomes at least this likely."""
        return self.history.time_to(self.ever_down, share)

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
            **{name: dict(getattr(self, name)) for name in ("hp", "stage", "marks")},
            "causes": self.causes,
            "nights": {"never" if nights is None else nights: chance for nights, chance in self.nights.items()},
            "unused_dice": [face.value for face in self.history.unused],
        }


class OrdealOdds(Answer):
    """For a party, `dead` means that anyone is, and `conscious` that everyone is. Members roll apart."""

    def __init__(self, members: list[CharacterOdds], unheeded: Callable[[], list[str]]) -> None:
        self.members, self.unheeded = members, unheeded
        self.until = max(member.history.until for member in members)
        self.left_going = all_of(member.history.left_going.opposite for member in members).opposite
        self.exact = not any(member.history.runs for member in members)

    def statuses(self, time: int | None = None) -> dict[str, Chance]:
        if time is None:
            return _as_endings(self.statuses(self.until), self.left_going)
        return worst_of([member.statuses(time) for member in self.members])

    def endings(self, time: int | None = None) -> dict[str, Chance]:
        if time is None:
            return _as_endings(self.endings(self.until), self.left_going)
        return worst_of([member.endings(time) for member in self.members])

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

    def at(self, time: str) -> dict[str, Chance]:
        """The three chances at a time such as `"3 days"`."""
        return self.statuses(Duration("Time", high=self.until).read(time))

    def curve(self) -> Iterator[tuple[int, dict[str, Chance]]]:
        """The three chances at each time when they may have changed."""
        for time in sorted({time for member in self.members for time in member.history.times}):
            yield time, self.statuses(time)

    def columns(self) -> Columns:
        """The odds over time: a row for each time when they may have changed, and one for the end."""
        curve = dict(self.curve()) | {self.until: self.statuses(self.until)}
        columns = column("time", curve, Duration("Time"))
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
        cut = f"We stopped looking after {duration(self.until)}, before it was over, so each chance is a range."
        caveats = run_caveats([member.history for member in self.members], self.margin) + self.unheeded()
        left = (timer for member in self.members for body in member.end for timer in still_running(body, self.until))
        if any(timer.every and _outlasts_escape(getattr(timer, "event", None)) for timer in left):
            caveats.append("Anyone who gets free goes on rolling. To end that, set “Stop repeating on” to success.")
        return [cut, *caveats] if self.is_cut_short else caveats

    def sentence(self) -> str:
        when = f"After {duration(self.until)}" if self.until else "At once"
        when = f"Not over after {duration(self.until)}. In the end" if self.is_cut_short else when
        chances = self.statuses()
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
        stages = member.end.map(lambda body: -1 if body.dead else stage(body, member.rules)).sorted().chances()
        rows += [(f"Alive at stage {reached}", chance) for reached, chance in stages.items() if reached >= 0]
        if (revived := member.endings(self.until)[REVIVED]).possible:
            rows.append(("Conscious, but was knocked out", revived))
        rows = [(words, chance.unsettled(self.left_going)) for words, chance in rows]
        if self.unfinished.possible:
            rows.append(("Something is still going on", self.unfinished))
        if sum(member.alive.values()) and not self.is_cut_short:
            rows.append(("Mean HP if alive", member.hp.mean().figure()))
        return rows

    def as_json(self) -> dict[str, Any]:
        summary = {"exact": self.exact, "margin": self.margin}
        summary |= {"left_going": self.left_going} if self.left_going.possible else {}
        if len(self.members) == 1:
            return self.members[0].as_json() | summary
        party = [{"name": member.character.name, **member.as_json()} for member in self.members]
        whole = {"ever_knocked_out": self.ever_knocked_out, "everyone_alive": self.dead.opposite}
        return {**self.statuses(), **whole, "party": party, **summary}


class Story(Shown):
    """One character's ordeal, played roll by roll."""

    def __init__(self, setup: Setup[Body], play: Play[Body], house_rules: Overlay) -> None:
        self.rules: Rules = setup.rules
        self.play, self.house_rules = play, house_rules
        self.body, self.log = play.state, play.log
        self.status = status(self.body, self.rules)

    def sentence(self) -> str:
        if self.body.dead:
            time = self.play.states[-1][0]
            return f"Dead of {self.body.cause} {f'after {elapsed(time)}' if time else 'at once'}."
        marks = count(len(self.body.marks), "Death Mark")
        reached = stage(self.body, self.rules)
        state = f"{self.status.capitalize()} at stage {reached}, with {self.body.hp} HP and {marks}."
        return f"{state} Next roll: {self.play.waiting.name}." if self.play.waiting else state

    def rows(self) -> list[tuple[Any, ...]]:
        return [(duration(note.time), note.text, BOOK.label(note.rule, self.house_rules)) for note in self.log]

    def columns(self) -> Columns:
        times = column("time", [note.time for note in self.log], Duration("Time"))
        return times | {"text": [note.text for note in self.log], "rule": [note.rule for note in self.log]}
