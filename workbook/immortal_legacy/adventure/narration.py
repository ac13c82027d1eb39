"""The adventure's words. Each line has its conditions beside it, and is told only of a state that meets them."""

from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from hazards_core.engine.table import Landed, Request
from hazards_core.immortal_legacy.body import Body
from hazards_core.immortal_legacy.hazards.drains import running
from hazards_core.immortal_legacy.track import stage, status
from hazards_core.schema.fields import count
from hazards_core.timeline.state import CONSCIOUS

from ...learning.adventure import STORY
from ..playback import Playback


class Line(NamedTuple):
    """It is for someone whose status is `you`, about to make a roll whose name has the words in `roll`."""

    text: str
    you: str = CONSCIOUS
    roll: str = ""
    when: Collection[str] = ()
    unless: Collection[str] = ()


def coming_roll(playback: Playback) -> Landed | Request | None:
    """The roll that comes next, if nothing else comes first."""
    return playback.story.play.waiting if playback.is_over else playback.notes[playback.step].roll


class Narration:
    """For the step of a scene that a telling has come to. `start` is the body that began the scene."""

    def __init__(self, playback: Playback, start: Body, things: Collection[str]) -> None:
        self.playback, self.start, self.things = playback, start, things
        self.bodies = [start, *(note.state for note in playback.seen), playback.body]
        coming = coming_roll(playback)
        self.roll = coming.name if coming else ""
        self.is_end = playback.is_over and not coming
        self.facts = self._facts()
        changes = [(note.rule, note.state.hp - was.hp) for note, was in zip(playback.seen, self.bodies, strict=False)]
        self.damage = -sum(change for _, change in changes if change < 0)
        self.nights = [change for rule, change in changes if rule.startswith("sleep.")]  # the HP that each healed

    def _facts(self) -> set[str]:
        """What a line's `when` and `unless` may name."""
        body, start, rules, seen = self.playback.body, self.start, self.playback.rules, self.playback.seen
        changes = list(zip(seen, self.bodies, strict=False))  # each line, with the body before it
        rolls = [at for at, note in enumerate(seen) if note.roll]
        facts = {
            "starving": running(body, "starving") is not None,
            "burning": body.flames is not None,
            "poisoned": bool(body.doses),
            "dead of " + body.cause: body.dead,
            "has rolled": bool(rolls),
            "just landed": any(note.rule == "fall.surface" for note in seen[rolls[-1] if rolls else 0 :]),
            "fell tired": any(note.rule == "fall.gymnastics" and stage(was, rules) for note, was in changes),
            "was poisoned": any(each.doses for each in self.bodies),
            "was out": any(status(each, rules) != CONSCIOUS for each in self.bodies),
            "was wounded": any(note.state.hp < was.hp for note, was in changes),
            "was marked": any(len(note.state.marks) > len(was.marks) for note, was in changes),
            "has less HP": body.hp < start.hp,
            "rested": any(
                note.rule.startswith("sleep.") and len(note.state.marks) < len(was.marks) for note, was in changes
            ),
        }
        return {fact for fact, holds in facts.items() if holds} | {f"has {thing}" for thing in self.things}

    def fits(self, line: Line) -> bool:
        return (
            line.you == self.playback.status
            and line.roll in self.roll
            and self.facts.issuperset(line.when)
            and self.facts.isdisjoint(line.unless)
        )

    def first(self, lines: Iterable[dict[str, Any]]) -> Line | None:
        return next(filter(self.fits, (Line(**keys) for keys in lines)), None)

    def line(self, choice: dict[str, Any]) -> Line | None:
        """The choice's own lines come before the story's."""
        return self.first(choice["after"] if self.is_end else [*choice["during"], *STORY["during"]])

    def told(self, choice: dict[str, Any]) -> str:
        """Where no line fits, it says only how you are."""
        line = self.line(choice)
        text = line.text if line else f"You are {self.playback.outcome()}"
        return " ".join([text, *self._costs()]) if self.is_end and not self.playback.body.dead else text

    def ending(self) -> str:
        line = self.first(STORY["endings"])
        return line.text.replace("<cause>", self.playback.body.cause) if line else ""

    def _costs(self) -> Iterable[str]:
        start, body = self.start, self.playback.body
        if healed := sum(self.nights):
            yield f"{f'You took {self.damage} damage, and sleep' if self.damage else 'Sleep'} healed {healed} HP."
        if (most := max(len(each.marks) for each in self.bodies)) > max(len(start.marks), len(body.marks)):
            helped = ", but rest has helped" if "rested" in self.facts else ""
            yield f"At the worst you had {count(most, 'Death Mark')}{helped}."
        lost, marks = start.hp - body.hp, len(body.marks) - len(start.marks)
        if costs := [words for more, words in ((lost, f"{lost} HP"), (marks, count(marks, "Death Mark"))) if more > 0]:
            yield f"{'In all, it' if healed else 'It'} has cost you {' and '.join(costs)}."
