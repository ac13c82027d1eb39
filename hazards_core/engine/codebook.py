"""States as whole numbers, and a stand-in for a state that reports which of its fields are read.

Each field of the state is a column. A column numbers the values that it meets, and is given one more bit of the
row whenever it needs it, so rows that are already packed stay right. A set of columns is an int of their `flag`s.
A `Summary` has a column too, which is written whenever its field's is.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cache
from inspect import getmembers
from types import SimpleNamespace
from typing import Any, Generic, NoReturn

from msgspec.structs import asdict, astuple

from .clock import S, Timer
from .values import Substate, Summary

BITS = 63
CLOCK = 1  # among the flags of the columns that were read


class OutOfBits(Exception):
    """The columns have met too many values to share one row."""


class Opaque(Exception):
    """The stand-in was compared or hashed whole, so there is no telling which fields matter."""


class Column:
    def __init__(self, book: "Codebook[Any]", summaries: Iterable[Summary] = ()) -> None:
        self.summaries = {summary: Column(book) for summary in summaries}
        self.book, self.flag = book, 2 << len(book.columns)
        self.writes = self.flag + sum(column.flag for column in self.summaries.values())
        self.mask = 0  # its bits
        self.latest = 0  # its newest code
        self.codes: dict[Hashable, int] = {}
        self.values: dict[int, Any] = {}
        book.columns.append(self)

    def code(self, value: Hashable) -> int:
        """A value's bits, with those of its summaries."""
        code = self.codes.get(value)
        if code is None:
            if self.codes:
                if self.latest == self.mask:
                    self.mask |= self.book.spare_bit()
                self.latest = (self.latest - self.mask) & self.mask  # counts up by one, in these bits alone
            code, self.values[self.latest] = self.latest, value
            for summary, column in self.summaries.items():
                code |= column.code(summary.__get__(SimpleNamespace(**{summary.field: value})))
            self.codes[value] = code
            if type(value) is tuple:
                self.book.longest = max(self.book.longest, len(value))
        return code

    def read(self) -> Any:
        """Its value in the row that the stand-in is standing for."""
        book = self.book
        book.reads |= self.flag
        return self.values[book.row & self.mask]


def _opaque(*_: Any) -> NoReturn:
    raise Opaque


def _watched(slot: Callable[[Any], Any]) -> property:
    def get(state: Any) -> Any:
        value = slot(state)
        if type(value) is not Column:
            return value
        book = value.book
        book.reads |= value.flag
        return value.values[book.row & value.mask]

    return property(get)


def _watched_apart(summary: Summary, slot: Callable[[Any], Any]) -> property:
    def get(state: Any) -> Any:
        value = slot(state)
        column = value.summaries.get(summary) if type(value) is Column else None
        return column.read() if column else summary.__get__(state)

    return property(get)


@cache
def _summaries(kind: Any, field: str) -> dict[str, Summary]:
    return dict(getmembers(kind, lambda member: isinstance(member, Summary) and member.field == field))


@cache
def _stand_in_for(kind: Any) -> Any:
    """A subclass whose fields may hold a `Column`. `replace` copies those unread, and that is the whole trick."""
    stand_in: Any = type(kind)(kind.__name__, (kind,), {})
    for name in kind.__struct_fields__:
        slot = getattr(kind, name).__get__
        setattr(stand_in, name, _watched(slot))
        for attribute, summary in _summaries(kind, name).items():
            setattr(stand_in, attribute, _watched_apart(summary, slot))
    stand_in.__hash__ = stand_in.__eq__ = stand_in.__ne__ = _opaque
    return stand_in


class Layout:
    """One value's fields: a column for each, or a layout for each `Substate` of a tuple of them."""

    def __init__(self, book: "Codebook[Any]", value: Any) -> None:
        self.kind = type(value)
        self.fields: list[Column | tuple[Layout, ...]] = [
            tuple(Layout(book, member) for member in field)
            if _holds(field, Substate)
            else Column(book, _summaries(value.__class__, name).values())
            for name, field in asdict(value).items()
        ]
        self.stand_in = self._made(
            _stand_in_for(value.__class__), lambda column: column, lambda member: member.stand_in
        )

    def _made(self, kind: Any, of_column: Callable[[Column], Any], of_member: Callable[["Layout"], Any]) -> Any:
        values = [of_column(each) if isinstance(each, Column) else tuple(map(of_member, each)) for each in self.fields]
        return kind(**dict(zip(kind.__struct_fields__, values, strict=True)))

    def unpack(self, row: int) -> Any:
        return self._made(self.kind, lambda column: column.values[row & column.mask], lambda member: member.unpack(row))

    def written(self, value: Any) -> Iterator[tuple[Column, Any]]:
        """Each column that was not simply copied from the stand-in, with its new value."""
        for field, new in zip(self.fields, astuple(value), strict=True):
            if new is field:
                continue
            if isinstance(field, Column):
                yield field, new.read() if type(new) is Column else new
            else:
                for layout, member in zip(field, new, strict=True):
                    yield from layout.written(member)


def _holds(value: Any, kind: type) -> bool:
    return type(value) is tuple and bool(value) and isinstance(value[0], kind)


class Codebook(Generic[S]):
    def __init__(self, start: S) -> None:
        self.columns: list[Column] = []
        self.layout = Layout(self, start)
        self.bits = 0  # in use
        self.longest = 0  # of the tuples met. Long ones make every rule slower
        self.row = 0  # that the stand-in stands for
        self.reads = 0  # the columns that have been read of it
        self._masks: dict[int, int] = {}

    def spare_bit(self) -> int:
        if self.bits == BITS:
            raise OutOfBits
        self.bits += 1
        self._masks.clear()
        return 1 << (self.bits - 1)

    def mask(self, columns: int) -> int:
        if columns not in self._masks:
            self._masks[columns] = sum(column.mask for column in self.columns if column.flag & columns)
        return self._masks[columns]

    def pack(self, state: S) -> int:
        return sum(column.code(value) for column, value in self.layout.written(state))

    def unpack(self, row: int) -> S:
        return self.layout.unpack(row)  # type: ignore[no-any-return]

    def change(self, outcome: S, timers: dict[Timer, None]) -> tuple[int, int]:
        """The columns that a step wrote, and their new bits. Any timers that it set going are added to `timers`."""
        columns = bits = 0
        for column, value in self.layout.written(outcome):
            columns |= column.writes
            bits |= column.code(value)
            if _holds(value, Timer):
                had = set(column.values[self.row & column.mask] if self.reads & column.flag else ())
                timers.update((timer, None) for timer in value if timer not in had)
        return columns, bits

    def watch(self, function: Callable[[S], Any], row: int) -> tuple[int, Any]:
        """The columns that a function reads of a row's state, and what it gives."""
        self.row, self.reads = row, 0
        try:
            result = function(self.layout.stand_in)
        except Opaque:
            result = function(self.unpack(row))
            self.reads |= sum(column.flag for column in self.columns)
        return self.reads, result
