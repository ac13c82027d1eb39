"""An edition as plain data, from which both of its formats are drawn."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Changed(NamedTuple):
    """Words that differ from the book's. Either side may be blank."""

    old: str
    new: str


Text = str | tuple[str | Changed, ...]


class Paragraph(NamedTuple):
    text: str
    is_credit: bool = False  # the game's own words, and not a reader's


class Entry(NamedTuple):
    """A rule, or a thing from the shelf. Its `label` is blank if it is the game's own."""

    name: str
    text: Text
    label: str = ""


class Table(NamedTuple):
    """Each row begins with its heading. A game may give `rows` as a generator, to be worked out one at a time."""

    title: str
    heads: Sequence[str]
    rows: Iterable[Sequence[Text]]
    note: str = ""
    is_prose: bool = False  # whether its cells are words, as against figures


class Example(NamedTuple):
    title: str
    opening: str
    lines: Sequence[tuple[str, str]]  # when, which may be blank, and what happened
    ending: str


Block = Paragraph | Entry | Table | Example


class Section(NamedTuple):
    title: str
    blocks: Sequence[Block]


class Document(NamedTuple):
    title: str
    subtitle: str
    reason: str
    preface: Sequence[str]
    sections: Sequence[Section]
