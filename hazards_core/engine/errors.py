"""The one error that readers see."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches

from .names import among, plain


class InputError(ValueError):
    """Something that a reader typed cannot be used. `path` names the key, as in `events.2.height`."""

    def __init__(self, reason: str, path: str = "") -> None:
        super().__init__(f"{path}: {reason}" if path else reason)
        self.reason = reason
        self.path = path

    def under(self, key: str | int) -> "InputError":
        """The same error, seen from the table or list that holds `key`."""
        return InputError(self.reason, f"{key}.{self.path}" if self.path else str(key))


def quoted(raw: object) -> str:
    """What was typed, short enough to repeat in a message."""
    if isinstance(raw, dict):
        return "a table"
    if isinstance(raw, list | tuple):
        return "a list"
    if isinstance(raw, int) and abs(raw) > 10**30:
        return "that number"
    text = " ".join((str(raw).lower() if isinstance(raw, bool) else str(raw))[:200].split())
    text = "".join(letter if letter.isprintable() else "?" for letter in text)
    return f'"{text[:40]}…"' if len(text) > 40 else f'"{text}"'


def nearest_names(name: str, known: Iterable[str]) -> list[str]:
    names = {plain(each): each for each in known}
    return [names[each] for each in get_close_matches(plain(name[:80]), names, n=3, cutoff=0.6)]


def unknown(noun: str, name: object, known: Iterable[str]) -> InputError:
    """A refusal that offers the nearest known name."""
    names = list(known)
    nearest = nearest_names(name, names) if isinstance(name, str) else []
    hint = f' Did you mean "{nearest[0]}"?' if nearest else ""
    allowed = ", ".join(names if len(names) <= 30 else nearest or [*names[:8], "…"])
    return InputError(f"{quoted(name)} is not a known {noun}.{hint} Allowed: {allowed}.")


def unmatched(name: str, known: Collection[str], caveat: str) -> list[str]:
    """For a name that may fairly match nothing: the caveat, with the nearest known name, if it does not."""
    if among(name, known):
        return []
    return [caveat + "".join(f" Did you mean “{near}”?" for near in nearest_names(name, known)[:1])]
