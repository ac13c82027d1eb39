"""Writing Markdown in which a reader's text stays text."""

import re
from collections.abc import Iterable, Sequence

# All that Markdown, or a common extension of it, could take for markup, a link, an emoji or maths.
MARKUP = re.compile(r"[\\`*_\[\]<>|~&#$@{}^]|:(?=\S)|(?<=www)\.|^[-+]", re.I)
ADDRESS = re.compile(r"\(?https?://[\w./%?=&#~+-]+[),.;]*")
ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}  # not every Markdown takes a backslash before these


def escaped(words: str) -> str:
    """Words that stay words, even at the start of a line or in a table's cell."""
    escaped = MARKUP.sub(lambda found: ENTITIES.get(found[0], f"\\{found[0]}"), " ".join(words.split()))
    return re.sub(r"^(\d+)([.)])(?= |$)", r"\1\\\2", escaped)


def with_addresses(words: str) -> str:
    """For a game's credits, whose web addresses a licence may ask for as they stand."""
    pairs = zip(words.split(), escaped(words).split(), strict=True)
    return " ".join(word if ADDRESS.fullmatch(word) else safe for word, safe in pairs)


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The cells of `rows` are Markdown already."""
    lines = [list(map(escaped, heads)), ["---"] * len(heads), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
