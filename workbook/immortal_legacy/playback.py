"""One telling of an ordeal, as far as the reader has stepped through its working."""

import json
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from hazards_core.engine.table import Landed, Note
from hazards_core.immortal_legacy.body import Body
from hazards_core.immortal_legacy.book import BOOK, Rules
from hazards_core.immortal_legacy.character import Character
from hazards_core.immortal_legacy.quantities import DAY
from hazards_core.immortal_legacy.track import stage, status
from hazards_core.schema.rulebook import HouseRules
from hazards_core.timeline.journal import Planned
from hazards_core.timeline.ordeal_sitting import OrdealSitting
from hazards_core.timeline.outcome import Story

from ..ui.page import Page
from ..ui.scene import Reel, step_within
from . import views

MOST_CELLS = 22
LONGEST_PAIRED = 30  # letters in the name of a roll that shares its row with another
# The part of a scene's heading that a rule's lines light.
LIGHTS = {"hp": ("hp.", "bleeding.items"), "track": ("track.", "marks.", "sleep.", "drain.relief", "illness.end")}


class Cell(NamedTuple):
    """One day, hour or round. `body` is None until the reader has come to it."""

    number: int
    body: Body | None
    status: str = ""
    stage: int = 0
    rolls: tuple[Landed, ...] = ()
    lost: int = 0
    relieved: bool = False
    is_now: bool = False
    track: int = 0  # the stages that the track had then
    risk: float = 0  # the chance of being dead by its end, for one that is still to be played

    def main_rolls(self, room: int) -> list[Landed]:
        """As many as there is room for. Failures come first, since they are what changes things."""
        kept = sorted(range(len(self.rolls)), key=lambda at: (self.rolls[at].passed is not False, -at))[:room]
        return [self.rolls[at] for at in sorted(kept)]


def moment_of(note: Note) -> int:
    return note.time + note.late


def in_round(note: Note) -> str:
    """A check that comes just after 24 rounds is in round 25."""
    return f"Round {moment_of(note)}" if moment_of(note) else "At the start"


def on_day(note: Note) -> str:
    """A check belongs to the day that it begins, and a meal or a sleep to the day that it ends."""
    return f"Day {-(-moment_of(note) // DAY)}" if moment_of(note) else "At the start"


def _boosted(notes: list[Note]) -> list[Note]:
    """The lines, with whatever was added after a roll counted in that roll."""
    lines: list[Note] = []
    for note in notes:
        if note.facts.keys() >= {"boost", "passed"} and lines and (roll := lines[-1].roll):
            roll = roll._replace(modifier=roll.modifier + note.facts["boost"], passed=note.facts["passed"])
            lines[-1] = lines[-1]._replace(roll=roll)
        lines.append(note)
    return lines


class Playback:
    """Its steps are the story's lines from `first` on. With no `step` it rests on the outcome.

    `body` is the state that the step's line carries, or at rest the one that the story has come to. `past` are the
    states from step 0 up to it. Death clears a body, so `alive` is the last that shows what was going on.
    `earlier` are the rules that held before the story's own, each with the time at which they were changed.
    """

    def __init__(
        self,
        story: Story,
        character: Character,
        stamp: Callable[[Note], str],
        step: int | None,
        first: int = 0,
        earlier: Sequence[tuple[int, Rules]] = (),
    ) -> None:
        self.story, self.character, self.rules, self.earlier = story, character, story.rules, earlier
        self.notes, self.is_resting = story.log[first:], step is None
        self.step = step_within(step, len(self.notes))
        self.told = _boosted(story.log[: first + self.step])
        self.seen = self.told[first:]
        self.line = self.seen[-1] if self.seen and step is not None else None
        self.is_over = self.step == len(self.notes)
        play = story.play
        states: list[Body] = [play.states[0][1], *(note.state for note in self.told)]
        self.time = moment_of(self.told[-1]) if self.told else 0
        if self.is_resting:
            self.time = play.states[-1][0] if play.state.dead else play.time
            states.append(play.state)
        self.past, self.body = states[first:], states[-1]
        self.alive = next((body for body in reversed(states) if not body.dead), self.body)
        self.status, self.stage = status(self.body, self.rules), stage(self.body, self.rules)
        self.card = views.card(self.body, character, self.rules, self.time)
        self.lit = next((part for part, rules in LIGHTS.items() if self.line and self.line.rule.startswith(rules)), "")
        self.stamp = stamp

    @property
    def is_settled(self) -> bool:
        """Whether nothing is left to tell or to roll."""
        return self.is_over and not self.story.play.waiting

    @property
    def pose(self) -> str:
        """How worn someone looks who is on their feet."""
        worn = self.stage / self.rules.knockout.stages
        return "stoop" if worn > 0.7 else "weary" if worn > 0.3 else "walk"

    def reel(self) -> Reel:
        """The dice are the line's own, or at rest the latest."""
        if self.line:
            rolls = [self.line.roll] if self.line.roll else []
            return Reel(
                self.step,
                len(self.notes),
                self.stamp(self.line) if self.story.play.time else "",
                self.line.text,
                rolls,
                self.line,
            )
        if not self.is_resting:
            return Reel(0, len(self.notes), "", "Nothing has happened yet.")
        rolled = [note for note in self.seen if note.roll]
        rolls = [note.roll for note in rolled[-2:] if note.roll and moment_of(note) == moment_of(rolled[-1])]
        if any(len(roll.name) > LONGEST_PAIRED for roll in rolls):
            rolls = rolls[-1:]
        return Reel(self.step, len(self.notes), "", f"This time: {self.outcome()}", rolls)

    def outcome(self) -> str:
        if self.body.dead:
            return f"dead of {self.body.cause}."
        return f"{self.status}, {self.body.hp} HP, stage {self.stage}."

    def cells(self, unit: int, until: int, since: int = 0, about: tuple[str, ...] = ("",)) -> list[Cell]:
        """A cell for each unit of time, or for those around the present, with the rolls of the rules in `about`."""

        def number_of(time: int) -> int:
            return max(since // unit + 1, -(-time // unit))

        now, first, last = number_of(self.time), since // unit + 1, number_of(until)
        if self.is_resting and self.seen:
            now = min(now, number_of(moment_of(self.seen[-1])))
        first = max(first, min(now - MOST_CELLS + 1, last - MOST_CELLS + 1))
        notes: dict[int, list[Note]] = {}
        for note in self.told:
            if note.time >= since:
                notes.setdefault(number_of(moment_of(note)), []).append(note)
        cells, play, reached = [], self.story.play, number_of(self.time) if self.seen or self.time else 0
        for number in range(first, min(last, first + MOST_CELLS - 1) + 1):
            if number > reached:
                cells.append(Cell(number, None))
                continue
            body, own = self.body if number == reached else play.at(number * unit), notes.get(number, [])
            before = play.at((number - 1) * unit) if number > 1 else play.states[0][1]
            rules = next((rules for changed, rules in self.earlier if changed >= number * unit), self.rules)
            cells.append(
                Cell(
                    number,
                    body,
                    status(body, rules),
                    stage(body, rules),
                    tuple(note.roll for note in own if note.roll and note.rule.startswith(about)),
                    max(0, before.hp - body.hp),
                    any(note.rule == "drain.relief" for note in own),
                    bool(self.line) and number == reached,
                    rules.knockout.stages,
                )
            )
        return cells


def journal_playback(sitting: OrdealSitting, stamp: Callable[[Note], str], step: int | None) -> Playback:
    """One character's journal. A step has the character, rules and state of its own entry, whatever came later."""
    notes, then = sitting.notes_of(0), sitting
    if step is not None:
        lines = [line for line in sitting.log if line.rule][:step]
        then = sitting.replayed(sitting.kind, tuple(sitting.entries[: lines[-1].entry + 1 if lines else 1]))
    story = then.story(0)
    story.log = notes
    return Playback(story, then.players[0].character, stamp, step, earlier=_earlier_rules(then))


def _earlier_rules(sitting: OrdealSitting) -> list[tuple[int, Rules]]:
    earlier, house_rules = [], sitting.first_plan.house_rules
    for entry in sitting.entries[1:]:
        if isinstance(entry, Planned) and "house_rules" in (*(keys := json.loads(entry.keys)), *entry.dropped):
            earlier.append((entry.at, BOOK.under(house_rules)))
            house_rules = HouseRules(BOOK).read(keys.get("house_rules", {}))
    return earlier


def playback_of(page: Page[Any]) -> Playback:
    """The `story` in a calculator's view, at the reader's step."""
    return Playback(page.context["story"], page.inputs.character, page.stamp, page.step)
