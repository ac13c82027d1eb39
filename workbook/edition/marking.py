"""Setting an edition's words and figures against the book's."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from .document import Block, Changed, Entry, Table, Text

STOP = r"[.,;:](?= |$)"
# A figure and its unit change together, so that "1 day" is never half struck out. So does a list of figures.
UNITS = "ft|m|(?:second|round|minute|hour|day|year)s?"
WORD = re.compile(rf"{STOP}| ?(?:\d[\d,.]* (?:{UNITS})\b|\d+(?:, \d+){{2,}}(?=[.;:]? |[.;:]?$)|(?:(?!{STOP})\S)+)")


def compared(old: str, new: str) -> Text:
    """The new words, with the old beside them where they differ."""
    if old == new:
        return new
    runs: list[str | Changed] = []
    for was, now in _stretches(WORD.findall(old), WORD.findall(new)):
        runs += [now] if was == now else [" " * (now or was).startswith(" "), Changed(was.strip(), now.strip())]
    return tuple(filter(None, runs))


def _stretches(before: list[str], after: list[str]) -> list[tuple[str, str]]:
    """The old and the new side by side. A reworded phrase is one change, though a word or two of it may stand."""
    pairs: list[tuple[str, str]] = []
    for how, start, end, first, last in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        was, now = "".join(before[start:end]), "".join(after[first:last])
        if how != "equal" and pairs and (re.match(STOP, was) or re.match(STOP, now)):
            # Markdown cannot begin a mark between a word and its comma, so the word goes into the change.
            kept, word = pairs[-1][0].removesuffix(before[start - 1]), before[start - 1]
            pairs[-1], was, now = (kept, kept), word + was, word + now
        pairs.append((was, now))
        if how != "equal" and len(pairs) > 2 and len(pairs[-2][0].split()) <= 2:
            was, now = map("".join, zip(*pairs[-3:], strict=True))
            if not re.search(r"[\d.]", was + now):
                pairs[-3:] = [(was, now)]
    return pairs


def marked(blocks: Sequence[Block], books: Sequence[Block]) -> Iterator[Block]:
    """Each block against its namesake in the book. An example is not marked, since all of its dice may differ."""
    entries = {each.name: each for each in books if isinstance(each, Entry)}
    tables = {each.title: each for each in books if isinstance(each, Table)}
    for block in blocks:
        if isinstance(block, Entry):
            old = entries.get(block.name, Entry("", ""))
            yield block._replace(text=compared(str(old.text), str(block.text)))
        elif isinstance(block, Table):
            yield block._replace(rows=list(_rows(block, tables.get(block.title))))
        else:
            yield block


def _rows(table: Table, book: Table | None) -> Iterator[list[Text]]:
    """Rows are paired by their headings. One that only the book has keeps its place."""
    olds, blank = {row[0]: row for row in book.rows} if book else {}, [""] * len(table.heads)
    pairs = [(olds.get(row[0], blank), row) for row in table.rows]
    place = 0
    for row in olds.values():
        kept = next((at for at, (was, _) in enumerate(pairs) if was is row), None)
        if kept is None:
            pairs.insert(place, (row, blank))
        place = 1 + (place if kept is None else kept)
    for was, now in pairs:
        yield [new if old == new else (Changed(str(old), str(new)),) for old, new in zip(was, now, strict=True)]
