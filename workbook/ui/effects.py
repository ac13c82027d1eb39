"""What an action asks for, beyond its change to the inputs. It yields these, and `Page.apply` carries them out."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from hazards_core.errors import InputError


@dataclass(frozen=True)
class Say:
    text: str


@dataclass(frozen=True)
class Ask:
    """A question to answer first. Each answer is a button's words, its action and its arguments."""

    text: str
    answers: tuple[tuple[Any, ...], ...]
    listed: tuple[str, ...] = ()  # what it is about


@dataclass(frozen=True)
class OfferUndo:
    """Say this, beside a button that brings back the inputs from `before`: by default, from before the action."""

    text: str
    before: dict[str, Any] | None = None


@dataclass(frozen=True)
class DropUndo:
    pass


@dataclass(frozen=True)
class Fold:
    name: str
    is_open: bool = True


@dataclass(frozen=True)
class ResetFolds:
    """Put the folds whose names begin with `prefix` back as they start."""

    prefix: str = ""


@dataclass(frozen=True)
class Focus:
    key: str | None  # of the element that takes the keyboard's focus


@dataclass(frozen=True)
class Go:
    link: str


@dataclass(frozen=True)
class Download:
    name: str
    type: str
    text: str


@dataclass(frozen=True)
class ReadStore:
    """Take in the store, as if another tab had changed it."""


Effect = Say | Ask | OfferUndo | DropUndo | Fold | ResetFolds | Focus | Go | Download | ReadStore
Effects = Iterable[Effect]


class Refused(InputError):
    """An error with effects of its own, such as showing the reader what to do first."""

    def __init__(self, reason: str, *effects: Effect) -> None:
        super().__init__(reason)
        self.effects = effects
