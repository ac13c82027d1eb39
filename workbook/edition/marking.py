"""Setting an edition's words and figures against the book's."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from .document import Block, Changed, Entry, Table, Text

STOP = r"[.,;:](?= |$)"
# A figure and its unit change together, so that "1 day" is never half struck out.
WORD = re.compile(rf"{STOP}| ?(?:\d[\d,.]* (?:ft|m|(?:second|round|minute|hour|day|year)s?)\b|(?:(?!{STOP})\S)+)")


def compared(old: str, new: str) -> Text:
    """The new words, with the old beside them where they differ."""
    if old == new:
        return new
    before, after = WORD.findall(old), WORD.findall(new)
    runs: list[str | Changed] = []
    for how, start, end, first, last in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        was, now = "".join(before[start:end]), "".join(after[first:last])
        if how == "equal":
            runs.append(now)
        else:
            runs += [" " if (now or was).startswith(" ") else "", Changed(was.strip(), now.strip())]
    return tuple(filter(None, runs))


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
    cells = (
        {(row[0], head): cell for row in book.rows for head, cell in zip(book.heads, row, strict=True)} if book else {}
    )
    for row in table.rows:
        pairs = ((cells.get((row[0], head), ""), cell) for head, cell in zip(table.heads, row, strict=True))
        yield [new if old == new else (Changed(str(old), str(new)),) for old, new in pairs]
