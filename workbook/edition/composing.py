"""Putting a variant's rules, examples and tables in order."""

from collections.abc import Iterator, Sequence
from itertools import count as counting
from pkgutil import resolve_name
from typing import Any

from hazards_core.analysis.variant import Variant, changed_numbers
from hazards_core.engine.effort import BRIEFLY
from hazards_core.engine.tasks import Work, part
from hazards_core.errors import InputError
from hazards_core.games import GAMES
from hazards_core.schema.names import capital
from hazards_core.schema.rulebook import HOUSE_RULE, Overlay
from hazards_core.timeline.hazard import BaseHazard
from hazards_core.timeline.shelf import BaseShelf, Thing

from ..games import ui_of
from .document import Block, Changed, Document, Entry, Example, Paragraph, Section, Table
from .examples import Sample, rolled
from .marking import marked
from .parts import BASICS, OWN, UNKNOWN, EditionParts

RULING = "ruling"
LABELS = (
    "A rule with no label is the game's, in our words. One labelled “ruling” is our answer to something that the game"
    " leaves open. One labelled “house rule” is changed or new in this edition."
)
SAMPLES = (
    "The examples were rolled, and the tables worked out, under all of these rules."
    " The characters in them are our samples, and so are their perils, unless the text says otherwise."
)
MARKS = "Where a rule or a table differs from the game's, the old is struck out and the new follows it in bold."
OURS = (
    "This edition is unofficial, and was made with the Hazards Workbook."
    " It takes the game's facts and figures, and states them in our own words."
)
# In place of those three, for a game that is not ours.
OTHERS = (
    "A rule with no label is the game's. One labelled “ruling” answers something that the game leaves open."
    " One labelled “house rule” is changed or new in this edition.",
    "The examples were rolled, and the tables worked out, under all of these rules."
    " The characters in them are samples, and so are their perils, unless the text says otherwise.",
    "This edition was made with the Hazards Workbook.",
)


def parts_of(game: str, house: Overlay) -> EditionParts:
    kind: type[EditionParts] = resolve_name(ui_of(game).edition)
    return kind(GAMES[game], house)


def composing(variant: Variant, shelf: BaseShelf | None, is_marked: bool) -> Work[Document]:
    parts, books = parts_of(variant.game, variant.overlay), parts_of(variant.game, ())
    things = shelf.things if shelf else {}
    topics = [topic for topic in _topics(parts) if topic != OWN or things]
    sections = []
    for at, topic in enumerate(topics):
        work = _section(parts, topic, shelf, books if is_marked else None)
        sections.append((yield from part(work, at, len(topics))))
    if is_marked:
        sections.append(Section("What has changed", list(_changes(variant, list(things.values())))))
    ui = ui_of(variant.game)
    labels, samples, made = (LABELS, SAMPLES, OURS) if ui.is_ours else OTHERS
    sections.append(Section("Credits", [Paragraph(text, is_credit=True) for text in (ui.credits, made) if text]))
    preface = [labels, samples, *([MARKS] if is_marked else [])]
    if any(UNKNOWN in row for each in sections for it in each.blocks if isinstance(it, Table) for row in it.rows):
        preface.append("A dash in a table stands for a figure that could not be worked out.")
    return Document(variant.name, f"The hazard rules of {variant.book.title}", variant.reason, preface, sections)


def _topics(parts: EditionParts) -> list[str]:
    """The basics, the game's chapters in the order of its menu, any other topics, and then the shelf."""
    ruled = [parts.topic(rule.id, rule.page) for rule in parts.rules()]
    ruled += [parts.topic(key, number.page) for key, number in _unstated(parts).items()]
    return [
        *(topic for topic in dict.fromkeys([BASICS, *parts.chapters, *ruled]) if topic in ruled and topic != OWN),
        OWN,
    ]


def _section(parts: EditionParts, topic: str, shelf: BaseShelf | None, books: EditionParts | None) -> Work[Section]:
    if topic == OWN and shelf:
        things = yield from _worked_out(_shelved(parts, shelf))
        return Section(parts.title(topic), [*things, *(_entries(parts, topic) if shelf.hazards else ())])
    blocks: list[Block] = [*_entries(parts, topic), *(yield from part(_worked_out(parts.extras(topic)), 0, 2))]
    if books and parts.house:
        tables = (each for each in books.extras(topic) if isinstance(each, Table))
        blocks = list(marked(blocks, [*_entries(books, topic), *(yield from part(_worked_out(tables), 1, 2))]))
    return Section(parts.title(topic), blocks)


def _entries(parts: EditionParts, topic: str) -> Iterator[Entry]:
    book, house = parts.book, dict(parts.house)
    for rule in parts.rules():
        if parts.topic(rule.id, rule.page) == topic:
            label = HOUSE_RULE if house.keys() & rule.numbers else RULING if rule.label == RULING else ""
            yield Entry(rule.name, book.fill(rule.text, parts.house), label)
    for key, number in _unstated(parts).items():
        if parts.topic(key, number.page) == topic:
            label = HOUSE_RULE if key in house else RULING if number.label == RULING else ""
            yield Entry(book.name(key), f"{capital(book.show(key, parts.house))}.", label)


def _unstated(parts: EditionParts) -> dict[str, Any]:
    """The numbers that no rule's text or table has. Each gets an entry of its own."""
    stated = {*parts.tabled, *(key for rule in parts.rules() for key in rule.numbers)}
    return {key: number for key, number in parts.book.numbers.items() if key not in stated}


def _worked_out(extras: Iterator[Block | Sample]) -> Work[list[Block]]:
    """A pause follows each example and each row. Every question has the same budget, whoever is asking."""
    blocks: list[Block] = []
    shares = (1 - 20 / steps for steps in counting(21))  # how many there will be is not known
    while True:
        with BRIEFLY.in_force():
            extra = next(extras, None)
            block = _example(extra) if isinstance(extra, Sample) else extra
        if block is None:
            return blocks
        if isinstance(block, Table):
            pending, rows = iter(block.rows), []
            while row := _briefly(pending):
                rows.append(row)
                yield next(shares)
            block = block._replace(rows=rows)
        if not isinstance(block, Table) or block.rows:
            blocks.append(block)
        yield next(shares)


def _briefly(rows: Iterator[Any]) -> Any:
    with BRIEFLY.in_force():
        return next(rows, None)


def _example(sample: Sample) -> Example | Paragraph:
    try:
        return rolled(sample)
    except InputError:
        return Paragraph(f"“{sample.title}” is too long to roll as an example.")


def _shelved(parts: EditionParts, shelf: BaseShelf) -> Iterator[Block | Sample]:
    trials = {}
    for thing in shelf.things.values():
        yield Entry(capital(thing.heading()), _in_words(parts, thing), HOUSE_RULE)
        try:
            sample = parts.meeting(thing, shelf)
        except InputError:
            yield Paragraph("It has no example, since it needs something else to work on.")
            continue
        yield sample
        if len(sample.scenario.events) == 1:  # as against a cure, with what it cures
            trials[sample.title] = sample.scenario
    yield parts.living("Living through them", "Hazard", trials, "The chance to live through one meeting, with no help.")


def _in_words(parts: EditionParts, thing: Thing) -> str:
    if not isinstance(thing, BaseHazard):
        return parts.stat_line(thing)
    usually = f"It usually lasts {thing.book.calendar.duration(thing.usually)}." if thing.usually else ""
    about = thing.about + "." * thing.about[-1:].isalnum()
    return " ".join(filter(None, (about, thing.rule() or "Nothing comes of it.", usually)))


def _changes(variant: Variant, things: Sequence[Thing]) -> Iterator[Block]:
    numbers = changed_numbers(variant.book, (), variant.overlay)
    if not numbers:
        yield Paragraph("No rule of the game is changed.")
    for each in numbers:
        yield Entry(each.name, (Changed(each.before, each.after), "."))
    if things:
        yield Entry("New in this edition", f"{'; '.join(capital(thing.heading()) for thing in things)}.")
