"""Adding to a journal: rolls, and the passing of time."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from operator import attrgetter
from random import Random
from typing import Any, Self

from hazards_core.engine.clock import S
from hazards_core.engine.player import Asking, PlayerState
from hazards_core.engine.table import CHOSEN, Face
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.fields import count
from hazards_core.schema.ids import identified

from .journal import FULL, MOST_ENTRIES, MOST_TEXT, Entry, Planned, Queued, Thrown, Waited, planning, press_of
from .replay import Line, Replay

MOST_AT_ONCE = 20_000  # steps that rolling the rest may take


class Sitting(Replay[S]):
    """A scenario in play. Each method adds to its journal, and `scenario` gives it back with that journal."""

    def __init__(self, kind: Any) -> None:
        super().__init__(kind)
        self.given: Any = None  # the scenario, less its dice and its journal

    @classmethod
    def of(cls, scenario: Any) -> Self:
        sitting = cls.replayed(type(scenario), scenario.journal)
        sitting._take_plan(scenario, "", follows=True)
        sitting.take_dice(scenario)
        sitting.settle()
        return sitting

    def take_dice(self, scenario: Any) -> None:
        """Enter the dice that a scenario came with, if its kind has any."""

    @property
    def scenario(self) -> Any:
        return replace(self.given, journal=tuple(self.entries) if self.has_begun else ())

    @property
    def has_begun(self) -> bool:
        return any(not entry.follows for entry in self.entries)

    def is_foregone(self, player: PlayerState[S], asking: Asking) -> bool:
        return False

    def _take_plan(self, scenario: Any, says: str, follows: bool) -> None:
        given = scenario.unrolled()
        given = replace(given, party=identified(given.party))
        if (entry := planning(self.plan, given)) != Planned():
            self.add(replace(entry, says=says, follows=follows))
        self.given = given

    def replan(self, scenario: Any, says: str = "") -> None:
        """Go on under an edited scenario, as a press of its own. The log `says` so, or else lists what differs."""
        self._take_plan(scenario, says, follows=False)
        self.settle()

    def lines_since(self, entry: int) -> list[Line]:
        return self.log[bisect_left(self.log, entry, key=attrgetter("entry")) :]

    def last_press(self) -> str:
        """What Undo would take back, in a few words."""
        if not self.has_begun:
            return ""
        begins = press_of(self.entries, len(self.entries) - 1)
        if not isinstance(self.entries[begins], Waited | Thrown):
            line = next(iter(self.lines_since(begins)), None)
            return "a change" if not line else (f"{line.who}: {line.text}" if line.who else line.text).rstrip(".")
        rolls = [entry for entry in self.entries[begins:] if isinstance(entry, Thrown) and not entry.foregone]
        if len(rolls) == 1:
            whose = f"{rolls[0].who[0]}’s" if rolls[0].who else "the"
            return f"{whose} choice" if rolls[0].die.tag == CHOSEN else f"{whose} roll of {rolls[0].die.value}"
        choices = sum(roll.die.tag == CHOSEN for roll in rolls)
        made = (count(number, what) for number, what in ((len(rolls) - choices, "roll"), (choices, "choice")) if number)
        return " and ".join(made) if rolls else "the last wait" if self.now else "the beginning"

    @property
    def is_full(self) -> bool:
        return len(self.entries) >= MOST_ENTRIES or self.size >= MOST_TEXT

    def add(self, entry: Entry) -> None:
        """One that is refused changes nothing."""
        # A full journal must still open, whatever is edited.
        if self.is_full and not isinstance(entry, Planned | Queued):
            raise InputError(FULL)
        entry, before = replace(entry, at=self.now), self.copy()
        try:
            outcome = self.take(entry)
        except InputError:
            vars(self).update(vars(before))
            raise
        self.entries[-1] = replace(entry, came=outcome)
        self.size += len(outcome)

    @contextmanager
    def together(self) -> Iterator[None]:
        """Whatever is added meanwhile is undone by one press."""
        begins = len(self.entries)
        yield
        presses = [place for place in range(begins, len(self.entries)) if not self.entries[place].follows]
        for place in presses[1:]:
            self.entries[place] = replace(self.entries[place], follows=True)

    def settle(self) -> None:
        """Make each roll that needs no tap: one whose die was typed ahead, or which can go only one way."""
        while not self.is_full and (entry := next(filter(None, map(self._untapped, self.due)), None)):
            self.add(entry)

    def _untapped(self, player: PlayerState[S]) -> Thrown | None:
        assert player.asking
        who = (player.name,) if player.name else ()
        if faces := self.queued.get(player.number):
            return Thrown(who=who, die=faces[0], follows=True)
        if self.is_foregone(player, player.asking):
            totals = list(player.asking.request.dice.odds)
            return Thrown(who=who, die=Face(totals[len(totals) // 2]), foregone=True, follows=True)
        return None

    @contextmanager
    def rolling(self, dice: Sequence[tuple[Face, ...]]) -> Iterator[None]:
        """Meanwhile, each player's rolls take these dice. Any that are left over then wait in the journal."""
        given = [(player, faces) for player, faces in zip(self.players, dice, strict=True) if faces]
        self.queued |= {player.number: self.queued.get(player.number, ()) + faces for player, faces in given}
        yield
        for player, _ in given:
            if left := self.queued[player.number]:
                self.add(Queued(who=(player.name,) if player.name else (), dice=left, follows=True))

    def wait(self, until: int, late: bool = False) -> None:
        """Let time pass up to a tick of the clock. It pauses for each roll on the way."""
        self.add(Waited(until=until, late=late))
        self.settle()

    def go_on(self) -> None:
        """Let time pass until there is something for the players to see or do."""
        raise NotImplementedError

    @property
    def is_over(self) -> bool:
        """Whether the scenario has been played to its end."""
        raise NotImplementedError

    def finish(self, random: Random | None = None) -> None:
        """Roll everything that is left."""
        most = self.steps + MOST_AT_ONCE
        with self.together():
            while not self.is_over:
                if self.steps > most:
                    raise InputError("This is too long to roll at once. Shorten its time, or go on a step at a time.")
                self.roll_on(random or Random()) if self.due else self.go_on()

    def roll_on(self, random: Random) -> None:
        """What `finish` does whenever a roll is due."""
        self.roll_all(random)

    def roll(
        self, face: int | None = None, who: str | None = None, tag: str = "", random: Random | None = None
    ) -> None:
        """Enter a roll that is due: the first, or that of `who`. With no `face` the dice are rolled for you."""
        player = self.player(who) if who is not None else next(iter(self.due), None)
        if not player or not player.asking:
            raise InputError("No roll is due.")
        request = player.asking.request
        if request.options:
            face, tag = self.best_option(player) if face is None else face, CHOSEN
        face = request.dice.roll(random or Random()) if face is None else request.dice.shown(face)
        self.add(Thrown(who=(player.name,) if player.name else (), die=Face(face, tag)))
        self.settle()

    def best_option(self, player: PlayerState[S]) -> int:
        """The number, from 1, of the option to take for someone who leaves their choice to the table."""
        return 1

    def roll_all(self, random: Random | None = None) -> None:
        """Roll everything that is due, and that falls due before time stops passing."""
        with self.together():
            while self.due:
                self.roll(random=random)

    def caveats(self) -> list[str]:
        if not self.differs:
            return []
        recorded = f"“{self.differs.came}”" if self.differs.came else "no change"
        return [f"This journal records {recorded} where its dice now give something else. Check everyone's state."]

    def rows(self) -> list[tuple[Any, ...]]:
        return [(line.who, line.text, line.label) for line in self.log]

    def columns(self) -> dict[str, list[Any]]:
        return {key: [getattr(line, key) for line in self.log] for key in ("time", "who", "text", "rule")}
