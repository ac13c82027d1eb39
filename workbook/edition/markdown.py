"""An edition as Markdown that is easy to edit: a paragraph to a line, and no HTML."""

import re
from collections.abc import Iterator

from ..ui.markdown import escaped, table, with_addresses
from .document import Block, Changed, Document, Entry, Example, Paragraph, Text


def markdown(document: Document) -> str:
    return "\n\n".join(_blocks(document)) + "\n"


def anchor(number: int, title: str) -> str:
    """The one that GitHub and most editors give a section's heading."""
    return f"{number}-" + re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")


def _blocks(document: Document) -> Iterator[str]:
    sections = list(enumerate(document.sections, 1))
    yield f"# {escaped(document.title)}"
    yield f"*{escaped(document.subtitle)}*"
    if document.reason:
        yield f"> {escaped(document.reason)}"
    yield from map(escaped, document.preface)
    yield "## Contents"
    yield "\n".join(f"{at}. [{escaped(each.title)}](#{anchor(at, each.title)})" for at, each in sections)
    for at, section in sections:
        yield f"## {at}. {escaped(section.title)}"
        yield from map(block, section.blocks)


def block(it: Block) -> str:
    if isinstance(it, Paragraph):
        return with_addresses(it.text) if it.is_credit else escaped(it.text)
    if isinstance(it, Entry):
        label = f" *({it.label})*" if it.label else ""
        return f"**{_inline(it.name)}.**{label} {_text(it.text)}"
    if isinstance(it, Example):
        opening = f"> **Example: {_inline(it.title)}.** {_inline(it.opening)}"
        lines = (f"> - {f'*{_inline(when)}.* ' if when else ''}{escaped(what)}" for when, what in it.lines)
        return "\n>\n".join(filter(None, (opening, "\n".join(lines), it.ending and f"> {escaped(it.ending)}")))
    rows = table(it.heads, (list(map(_text, row)) for row in it.rows))
    return "\n\n".join(filter(None, (f"### {_inline(it.title)}", rows, it.note and f"*{_inline(it.note)}*")))


def _inline(words: str) -> str:
    """Words that do not begin a line, where "+2" and "1." need no backslash. It keeps a space at either end."""
    return escaped(f"x{words}x")[1:-1]


def _text(text: Text) -> str:
    return _inline(text) if isinstance(text, str) else "".join(map(_run, text))


def _run(run: str | Changed) -> str:
    if isinstance(run, str):
        return _inline(run)
    return " ".join(f"{sign}{_inline(words)}{sign}" for sign, words in zip(("~~", "**"), run, strict=True) if words)
