"""Worked examples, rolled by the engine."""

from collections.abc import Collection, Iterator
from itertools import groupby
from typing import Any, NamedTuple
from zlib import crc32

from hazards_core.engine.table import Note
from hazards_core.timeline.ordeal import BaseOrdeal

from .document import Example

TRIES = 24
MOST_NOTES = 14  # lines of working that fit a box
LAST_NOTES = 4  # kept from the end of a longer story
LONG = 10 * MOST_NOTES  # a story that is not worth rolling again
SKIPPED = ("", "And so it goes on, until:")


class Sample(NamedTuple):
    """A scenario to `play` as an example. Dice are sought that give the rules it `shows`, and the words it `says`."""

    title: str
    opening: str
    scenario: Any
    shows: Collection[str] = ()
    says: str = ""


def rolled(sample: Sample) -> Example:
    story = max(_stories(sample.scenario, seeds(sample.title)), key=lambda story: _worth(story.log, sample))
    notes = [note for note in story.log if note.text]
    if not isinstance(sample.scenario, BaseOrdeal):
        return Example(sample.title, sample.opening, _lines(notes, None), "")
    calendar = sample.scenario.book.calendar if any(note.time for note in notes) else None
    return Example(sample.title, sample.opening, _lines(notes, calendar), story.sentence())


def seeds(title: str) -> range:
    """Each example has its own, or all would open with the same dice."""
    first = crc32(title.encode(errors="replace"))
    return range(first, first + TRIES)


def _stories(scenario: Any, tried: range) -> Iterator[Any]:
    if isinstance(scenario, BaseOrdeal) and scenario.runs_on:
        scenario = scenario.ended()  # once, and not for each seed
    for seed in tried:
        story = scenario.play(seed)
        yield story
        if len(story.log) > LONG or any(note.rule == "choice.made" for note in story.log):
            return  # too dear to repeat: each story with a choice works out the best play again


def _worth(notes: list[Note], sample: Sample) -> tuple[int, ...]:
    """The best story shows its rules, fits its box, and has both a pass and a failure."""
    cited = {note.rule for note in notes}
    results = {note.roll.passed for note in notes if note.roll and note.roll.target is not None}
    shown = len(cited.intersection(sample.shows)) + any(sample.says in note.text for note in notes)
    return shown, False in results, -max(len(notes), MOST_NOTES), len(results), len(cited)


def _lines(notes: list[Note], calendar: Any) -> list[tuple[str, str]]:
    if len(notes) > MOST_NOTES + LAST_NOTES:
        head, tail = _whole_rolls(notes, MOST_NOTES - LAST_NOTES), _whole_rolls(notes, len(notes) - LAST_NOTES)
        return [*_moments(notes[:head], calendar), SKIPPED, *_moments(notes[max(head, tail) :], calendar)]
    return _moments(notes, calendar)


def _whole_rolls(notes: list[Note], cut: int) -> int:
    """A place at or just before `cut` that parts no roll from what it led to."""
    starts = (at for at in range(cut, cut - LAST_NOTES, -1) if notes[at].time != notes[at - 1].time)
    return next(starts, cut)


def _moments(notes: list[Note], calendar: Any) -> list[tuple[str, str]]:
    """A line for each moment. With no times to tell, each note has its own."""
    if not calendar:
        return [("", note.text) for note in notes]
    return [
        (calendar.duration(time) if time else "At first", " ".join(note.text for note in together))
        for time, together in groupby(notes, lambda note: note.time)
    ]
