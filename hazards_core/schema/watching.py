"""Watching a run for the keys of its scenario that it reads, and for what it does with a body's first numbers."""

import operator
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import RLock
from typing import Any

from hazards_core.engine.values import replace

Key = tuple[type, str]  # a kind of record, and one of its keys


class Watch:
    """`read` has each key with the value that it had, so a copy of a record counts as the record.

    `starts` has the numbers that each fresh body began with, by field.
    """

    def __init__(self, rules: Any = None) -> None:
        self.rules = rules  # those in force, unwatched. Without them, no body is sealed
        self.read: set[tuple[type, str, Any]] = set()
        self.starts: list[dict[str, Sealed]] = []


_WATCH: ContextVar[Watch | None] = ContextVar("watch", default=None)
_PATCHING = RLock()


def _reporting(kind: type, key: str) -> property:
    get = getattr(kind, key).__get__

    def read(record: Any) -> Any:
        value = get(record)
        if watch := _WATCH.get():
            watch.read.add((kind, key, value))
        return value

    return property(read)


@contextmanager
def watching(watch: Watch, keys: Iterable[Key] = ()) -> Iterator[Watch]:
    """The records' own classes report these keys meanwhile, since a stand-in would not survive being copied."""
    with _PATCHING:
        patches = [(kind, key, vars(kind).get(key), _reporting(kind, key)) for kind, key in set(keys)]
        token = _WATCH.set(watch)
        try:
            for kind, key, _, reporting in patches:
                setattr(kind, key, reporting)
            yield watch
        finally:
            _WATCH.reset(token)
            for kind, key, own, _ in patches:
                setattr(kind, key, own) if own else delattr(kind, key)


class Sealed:
    """A whole number that knows whether it was used, or only passed along and tested for being equal to `tests`."""

    def __init__(self, value: int) -> None:
        self.value, self.is_used = value, False
        self.tests: set[int] = set()

    def __eq__(self, other: object) -> bool:
        if type(other) is not int:
            return other is self or bool(_opened(self) == _opened(other))
        self.tests.add(other)
        return self.value == other

    def __hash__(self) -> int:
        # The engine hashes every state. A rule that does so is looking the number up.
        self.is_used |= not sys._getframe(1).f_globals["__name__"].startswith("hazards_core.engine.")
        return hash(self.value)

    def __sub__(self, other: Any) -> Any:
        return 0 if other is self else _opened(self) - _opened(other)  # as when a measure asks how much was lost

    def __getattr__(self, name: str) -> Any:
        return getattr(_opened(self), name)


def _opened(number: Any) -> Any:
    if not isinstance(number, Sealed):
        return number
    number.is_used = True
    return number.value


def _using(work: Callable[..., Any], order: int = 1) -> Callable[..., Any]:
    return lambda *numbers: work(*map(_opened, numbers[::order]))


_ARITHMETIC = ("add", "mul", "floordiv", "truediv", "mod", "pow")
for _name in (*_ARITHMETIC, "sub"):
    setattr(Sealed, f"__r{_name}__", _using(getattr(operator, _name), -1))
for _name in (*_ARITHMETIC, "lt", "le", "gt", "ge", "neg", "abs", "index"):
    setattr(Sealed, f"__{_name}__", _using(getattr(operator, _name)))
for _work in (bool, format, repr):
    setattr(Sealed, f"__{_work.__name__}__", _using(_work))


def begun(fresh_body: Callable[[Any, Any], Any], character: Any, rules: Any) -> Any:
    """A fresh body. Under a watch its numbers are sealed, and what went into them does not count as read."""
    watch = _WATCH.get()
    if not (watch and watch.rules):
        return fresh_body(character, rules)
    with watching(Watch()):
        body = fresh_body(character, watch.rules)
    numbers = {key: Sealed(value) for key in body.__struct_fields__ if type(value := getattr(body, key)) is int}
    watch.starts.append(numbers)
    return replace(body, **numbers)
