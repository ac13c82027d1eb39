"""Play, as it stands after a journal's entries.

A journal holds the scenario as it was at each entry, so the past depends on nothing else. Whatever has been edited
since its last entry applies from now.
"""

import json
from collections import deque
from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any, ClassVar, Generic, NamedTuple, Self

from hazards_core.engine.clock import FOREVER, Agenda, Moment, S, Timer
from hazards_core.engine.notation import Dice
from hazards_core.engine.play import LONGEST_PLAY, TOO_LONG_TO_PLAY
from hazards_core.engine.player import PlayerState, Rolled, Step, Throw
from hazards_core.engine.table import Face, Landed, Note
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.lengths import IN_METRES
from hazards_core.schema.names import capital, plain, unknown
from hazards_core.schema.rulebook import is_recording
from hazards_core.schema.shown import Shown

from .journal import Acted, Entry, Journal, Planned, Queued, Restated, Restocked, Thrown, Waited, size_of
from .plan_changes import changes_between

MOST_SAID = 4  # of the changes in one entry
LATELY: deque["Replay[Any]"] = deque(maxlen=6)  # so that a page's next press need not replay the whole journal


class Line(NamedTuple):
    """A line of the log, with its source label as it was then. One with no `rule` is a heading."""

    time: int
    rule: str
    text: str
    late: bool
    roll: Landed | None
    facts: Mapping[str, Any]
    state: Any  # of its player, after it. A heading has none
    who: str
    player: int | None
    label: str
    entry: int

    @property
    def note(self) -> Note:
        return Note(self.time, self.rule, self.text, self.late, self.roll, self.facts, self.state)


class Replay(Shown, Generic[S]):
    """Takes in a journal's entries. A game says how its scenario's players start, and what falls due."""

    foregone_line: ClassVar[str] = ""

    def __init__(self, kind: Any) -> None:
        self.kind, self.in_metres = kind, IN_METRES.get()  # the unit that its log is worded in
        self.plan: Any = None  # the scenario in force, less its title and journal
        self.first_plan: Any = None
        self.entries: list[Entry] = []
        self.players: list[PlayerState[S]] = []
        self.outcomes: list[str] = []  # of each entry, as it was replayed
        self.whom: list[list[int]] = []  # the numbers of the players that each entry was for
        self.log: list[Line] = []
        self.thrown: list[Dice] = []
        self.queued: dict[int, tuple[Face, ...]] = {}  # dice rolled ahead, by the number of their player
        self.now, self.limit = 0, (0, False)  # time passes up to the limit, whenever no roll is due
        self.size = self.joined = self.steps = 0
        self.differs: Entry | None = None  # the first entry whose outcome is not the one that it records

    def copy(self) -> Self:
        other = copy(self)
        other.entries, other.log, other.thrown = list(self.entries), list(self.log), list(self.thrown)
        other.outcomes, other.whom, other.queued = list(self.outcomes), list(self.whom), dict(self.queued)
        other.players = [player.copy() for player in self.players]
        return other

    @classmethod
    def replayed(cls, kind: Any, journal: Journal) -> Self:
        lately = deque(maxlen=0) if is_recording() else LATELY  # a kept replay would hide what its rules read
        alike = (each for each in lately if type(each) is cls and each.in_metres == IN_METRES.get())
        kept = sorted(alike, key=lambda each: -len(each.entries))
        longest = next((each for each in kept if tuple(each.entries) == journal[: len(each.entries)]), None)
        sitting: Any = longest.copy() if longest else cls(kind)
        done = len(sitting.entries)
        for number, entry in enumerate(journal[done:], done + 1):
            try:
                outcome = sitting.take(entry)
            except InputError as error:
                raise InputError(f"Entry {number} cannot be played. {error}", "journal") from None
            if entry.came != outcome:
                sitting.differs = sitting.differs or entry
        if len(journal) > done:
            lately.append(sitting.copy())
        return sitting  # type: ignore[no-any-return]

    def place_party(self, before: Any) -> None:
        """Bring `players` into line with `plan`, which has taken over from `before`, or from None."""
        raise NotImplementedError

    def deal(self) -> None:
        """Give each player its script. Once play is on, what `plan` has for this tick or earlier does not count."""
        raise NotImplementedError

    def standing(self, player: PlayerState[S]) -> str:
        """For `came`. Journals store this, so its form is permanent."""
        raise NotImplementedError

    def heading(self, timer: Timer) -> str:
        """What a step of the script is, if its working does not say."""
        return ""

    def remarks_on(self, act: Timer) -> bool:
        """Whether to say so if an act changes nothing."""
        return True

    def stepped(self, player: PlayerState[S], timer: Timer, before: S) -> None:
        """A step is over."""

    def begin_act(self, keys: dict[str, Any], players: Sequence[PlayerState[S]]) -> None:
        raise InputError("Nothing can be improvised here.")

    def restate(self, player: PlayerState[S], keys: dict[str, Any]) -> None:
        raise InputError("A state cannot be typed in here.")

    def recount(self, stock: dict[str, Any]) -> None:
        raise InputError("No stock is counted here.")

    @property
    def due(self) -> list[PlayerState[S]]:
        """Those who have a roll to make."""
        return [player for player in self.players if player.asking]

    def player(self, name: str) -> PlayerState[S]:
        for player in self.players:
            if plain(player.name) == plain(name):
                return player
        raise unknown("member of the party", name, [player.name for player in self.players])

    def new_player(self) -> int:
        self.joined += 1
        return self.joined

    def announce(self, text: str, player: PlayerState[S] | None = None) -> None:
        late = bool(self.log) and self.log[-1].late and self.log[-1].time == self.now
        who, number = (player.name, player.number) if player else ("", None)
        self.log.append(Line(self.now, "", text, late, None, {}, None, who, number, "", len(self.entries)))

    def take(self, entry: Entry) -> str:
        """Play one more entry, and give its outcome."""
        if self.plan is None and not isinstance(entry, Planned):
            raise InputError("A journal begins with its plan.")
        before = {player: player.state for player in self.players}
        players = [self.player(name) for name in entry.who]
        match entry:
            case Planned():
                self._replan(entry)
            case Waited():
                if entry.until < self.now:
                    raise InputError("Time cannot run backwards. Use Undo.")
                self.limit = entry.until, entry.late
                self.deal()
            case Thrown():
                self._throw(players or self.due, entry)
            case Queued():
                self.queued |= {player.number: entry.dice for player in players or self.players}
            case Acted():
                self.begin_act(json.loads(entry.event), players or self.players)
            case Restocked():
                self.recount(json.loads(entry.keys))
            case Restated():
                for player in players or self.players:
                    self.restate(player, json.loads(entry.keys))
        self._run()
        self.entries.append(entry)
        self.whom.append([player.number for player in players])
        self.size += size_of(entry)
        changed = (player for player in self.players if player.state != before.get(player, player.state))
        self.outcomes.append("; ".join(f"{player.name} {self.standing(player)}".strip() for player in changed))
        return self.outcomes[-1]

    def with_outcomes(self) -> Journal:
        """The entries, each recording what came of it in this replay."""
        return tuple(replace(entry, came=each) for entry, each in zip(self.entries, self.outcomes, strict=True))

    def _replan(self, entry: Planned) -> None:
        before, keys = self.plan, json.loads(entry.keys)
        if "journal" in keys:
            raise InputError("A plan holds no journal of its own.")
        kept = {key: value for key, value in before.write().items() if key not in entry.dropped} if before else {}
        self.plan = self.kind.read(kept | keys)
        self.first_plan = self.first_plan or self.plan
        if entry.says:
            self.announce(entry.says)
        elif before and (changes := changes_between(before, self.plan)):
            more = f", and {len(changes) - MOST_SAID} more" if changes[MOST_SAID:] else ""
            self.announce(f"Changed from here on. {'; '.join(changes[:MOST_SAID])}{more}.")
        self.place_party(before)
        self.deal()

    def _throw(self, players: list[PlayerState[S]], entry: Thrown) -> None:
        if len(players) != 1 or not (asking := players[0].asking):
            raise InputError("No such roll is due.")
        (player,), step = players, asking.step
        if not step.throws:
            self._begin(player, step.timer)
        throw = Throw(entry.die, self.foregone_line if entry.foregone else "")
        if not entry.foregone:
            player.rolled, player.rolls = Rolled(asking, entry.die, player.settled), player.rolls + 1
            self.thrown.append(asking.request.dice)
            self.queued[player.number] = self.queued.get(player.number, ())[1:]
        before = player.settled
        self._write(player, step, player.take(replace(step, throws=(*step.throws, throw)), self.now), before)

    def _begin(self, player: PlayerState[S], timer: Timer) -> None:
        """From here on, the step has happened."""
        if player.acts and timer is player.acts[0]:
            player.acts = player.acts[1:]
            return
        player.done = Moment(self.now, timer.late, timer.order)
        if heading := self.heading(timer):
            self.announce(capital(heading) + ".", player)

    def _write(self, player: PlayerState[S], step: Step, notes: list[Note], before: S) -> None:
        book, house_rules = self.plan.book, self.plan.house_rules
        self.log += [
            Line(*note, player.name, player.number, book.label(note.rule, house_rules), len(self.entries))
            for note in notes
        ]
        if not player.asking:
            self.steps += 1
            self.stepped(player, step.timer, before)

    def _try(self, player: PlayerState[S], timer: Timer) -> None:
        """Take a step that needs no die, or else ask for its first."""
        step, before = player.step(timer), player.settled
        notes = player.take(step, self.now)
        if not player.asking:
            if timer in player.acts and not notes and player.settled == before and self.remarks_on(timer):
                self.announce("Nothing comes of it.", player)
            self._begin(player, timer)
            self._write(player, step, notes, before)

    def _run(self) -> None:
        """Go on to the limit, or to the first tick in which anyone has a roll to make."""
        for player in self.players:
            player.asking = player.asking if player.begun else None
            while player.acts and not player.asking and not player.settled.finished:
                self._try(player, player.acts[0])
        agendas = {player: player.agenda() for player in self.players if not player.asking}
        for _ in range(LONGEST_PLAY // (len(self.players) or 1)):
            for player, agenda in agendas.items():
                self._run_tick(player, agenda)
            turns = (agenda.peek() for player, agenda in agendas.items() if not player.settled.finished)
            turn = min(filter(None, turns), default=None)
            if self.due or self.halts():
                break
            if turn is None or turn > self.limit:
                self.now = self.limit[0]
                break
            self.now = turn[0]
        else:
            raise InputError(TOO_LONG_TO_PLAY)
        for player in agendas:
            if not player.asking:
                player.done = max(player.done, Moment(self.now, False, (FOREVER,)))

    def halts(self) -> bool:
        """Whether to stop short of the limit."""
        return False

    def _run_tick(self, player: PlayerState[S], agenda: Agenda) -> None:
        last = min((self.now, True), self.limit)
        while not player.asking and not player.settled.finished and (turn := agenda.peek()) and turn <= last:
            timer = agenda.next()
            assert timer
            if timer in player.script or player.settled.holds(timer):
                player.done = Moment.before(timer, self.now)
                self._try(player, timer)
                agenda.add((timer, *player.settled.timers))
