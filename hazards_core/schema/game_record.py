"""Records that are written once, and that each game has its own copy of."""

from collections.abc import Callable
from typing import Any, ClassVar, Self

from .fields import Choice, Field
from .records import Record, keyed

_COPIES: dict[tuple[type, Any], Any] = {}  # each game's subclass, by its base and its book
_MADE: set[tuple[type, Any]] = set()  # those that no game declared


class GameRecord(Record):
    """A game's subclass sets `book`. Its templates, its times and its `PerGame` fields are then that game's."""

    book: ClassVar[Any]
    game: ClassVar[str]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "book" in vars(cls):
            cls.wording, cls.game = cls.book.wording, cls.book.game
            if any((base, cls.book) in _MADE for base in cls.__bases__):
                raise TypeError(
                    f"Define {cls.__name__} before the game that uses it, and before reading any records. "
                    "In a notebook, run the cells again from the one that makes the book."
                )
            _COPIES.update({(base, cls.book): cls for base in cls.__bases__})

    @classmethod
    def is_in(cls, book: Any) -> bool:
        return (cls, book) in _COPIES

    @classmethod
    def in_game(cls, book: Any) -> type[Self]:
        """A game's subclass of this. One that needs nothing but its `book` is made when it is first asked for."""
        if (cls, book) not in _COPIES:
            type(cls.__name__.removeprefix("Base"), (cls,), {"book": book, "__doc__": cls.__doc__})
            _MADE.add((cls, book))
        kind: type[Self] = _COPIES[cls, book]
        return kind


class PerGame(Field):
    """Stands for the field that `make` gives from a record's `book`. Its `default` can depend on that too."""

    def __init__(self, make: Callable[[Any], Field], default: Callable[[Any], Any] | None = None) -> None:
        self.make, self.default = make, default

    def in_record(self, record: Any, default: Any) -> tuple[Field, Any]:
        return self.make(record.book), self.default(record.book) if self.default else default


class GameFile(GameRecord):
    """One whose file has the key `game`."""

    names_game: ClassVar[bool] = True  # False for the game that a file without that key belongs to

    @classmethod
    def read(cls, raw: Any, without: tuple[str, ...] = ()) -> Self:
        keys = keyed(raw)
        if "game" in keys:
            Choice("Game", [cls.game]).read_at("game", keys.pop("game"))
        return super().read(keys, without)

    def write(self) -> dict[str, Any]:
        return {"game": self.game, **super().write()} if self.names_game else super().write()
