"""Watching a run for the keys of its scenario that it reads."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import RLock
from typing import Any

Key = tuple[type, str]  # a kind of record, and one of its keys


class Watch:
    """`read` has each key with the value that it had, so a copy of a record counts as the record."""

    def __init__(self, rules: Any = None) -> None:
        self.rules = rules  # those in force, with nothing recording what is read of them
        self.read: set[tuple[type, str, Any]] = set()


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


def unwatched(fresh_body: Callable[[Any, Any], Any], character: Any, rules: Any) -> Any:
    """A fresh body. What goes into it does not count as read, since the run may never look at it."""
    watch = _WATCH.get()
    if not (watch and watch.rules):
        return fresh_body(character, rules)
    with watching(Watch()):
        return fresh_body(character, watch.rules)
