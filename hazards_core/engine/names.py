"""Names are kept as typed, and matched loosely."""

import re
from collections.abc import Iterable
from functools import lru_cache
from unicodedata import normalize

APOSTROPHES = "[‘’‛ʼ′`´]"


def plain(text: str) -> str:
    """Text without its letter case, stray spaces, or differences in how accents and apostrophes were typed."""
    return re.sub(APOSTROPHES, "'", " ".join(normalize("NFC", text).split()).casefold())


@lru_cache(maxsize=1024)
def same(name: str, other: str) -> bool:
    return plain(name) == plain(other)


def among(name: str, names: Iterable[str]) -> bool:
    return any(same(name, other) for other in names)


def listed(typed: Iterable[str], known: Iterable[str]) -> list[str]:
    """The names in a list as it was typed. Commas part them, except within a name that is `known`."""
    wholes = {_parts(plain(name)): name for name in known}
    names = []
    for text in typed:
        parts = _parts(text)
        while parts:
            keys = tuple(map(plain, parts))
            length = next((length for length in range(len(parts), 0, -1) if keys[:length] in wholes), 1)
            names.append(wholes.get(keys[:length], parts[0]))
            parts = parts[length:]
    return names


def _parts(text: str) -> tuple[str, ...]:
    return tuple(part.strip() for part in re.split("[,;]", text) if part.strip())


def capital(text: str) -> str:
    """Text at the start of a sentence. Unlike `str.capitalize`, it leaves the rest as it was typed."""
    return text[:1].upper() + text[1:]
