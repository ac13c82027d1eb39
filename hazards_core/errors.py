"""The errors that readers see."""


class InputError(ValueError):
    """Something that a reader typed cannot be used. `path` names the key, as in `events.2.height`."""

    def __init__(self, reason: str, path: str = "") -> None:
        super().__init__(f"{path}: {reason}" if path else reason)
        self.reason = reason
        self.path = path

    def under(self, key: str | int) -> "InputError":
        """The same error, seen from the table or list that holds `key`."""
        return InputError(self.reason, f"{key}.{self.path}" if self.path else str(key))


class GameError(Exception):
    """A mistake in a designer's game. It is no `InputError`, since tools pass over those as cases with no answer."""

    @property
    def told(self) -> str:
        return f"The game has a mistake. {self}"

    def _render_traceback_(self) -> list[str]:
        """A notebook shows this in place of the engine's frames."""
        return [self.told]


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
