"""Names are kept as typed, and matched loosely."""

import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from functools import lru_cache
from unicodedata import normalize

from hazards_core.errors import InputError, quoted

APOSTROPHES = "[‘’‛ʼ′`´]"


@lru_cache(maxsize=1024)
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
    return text if _has_own_case(text) else text[:1].upper() + text[1:]


def uncapital(text: str) -> str:
    """The start of a sentence, inside another."""
    return text if _has_own_case(text) else text[:1].lower() + text[1:]


def _has_own_case(text: str) -> bool:
    """Whether its first word has a capital inside it, as mcCoy and HP have."""
    return any(map(str.isupper, text.partition(" ")[0][1:]))


def nearest_names(name: str, known: Iterable[str]) -> list[str]:
    names = {plain(each): each for each in known}
    return [names[each] for each in get_close_matches(plain(name[:80]), names, n=3, cutoff=0.6)]


def unknown(noun: str, name: object, known: Iterable[str]) -> InputError:
    """A refusal that offers the nearest known name."""
    names = list(known)
    nearest = nearest_names(name, names) if isinstance(name, str) else []
    hint = f' Did you mean "{nearest[0]}"?' if nearest else ""
    allowed = ", ".join(names if len(names) <= 30 else [*(nearest or names[:8]), "…"])
    return InputError(f"{quoted(name)} is not a known {noun}.{hint} Allowed: {allowed}.")


def unmatched(name: str, known: Collection[str], caveat: str) -> list[str]:
    """For a name that may fairly match nothing: the caveat, with the nearest known name, if it does not."""
    if among(name, known):
        return []
    return [caveat + "".join(f" Did you mean “{near}”?" for near in nearest_names(name, known)[:1])]


def spaced(name: str) -> str:
    """`salt storm`, for a class that is called `SaltStorm`."""
    return "".join(f" {letter.lower()}" if letter.isupper() else letter for letter in name).strip()
