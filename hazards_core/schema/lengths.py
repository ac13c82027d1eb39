"""Lengths in words. The rules, and all that is saved, count feet; a reader may ask to be told them in metres."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

METRES_IN_A_FOOT = 0.3048
IN_METRES = ContextVar("in_metres", default=False)  # a cache of sentences needs this in its key


@contextmanager
def told_in_metres(is_so: bool = True) -> Iterator[None]:
    token = IN_METRES.set(is_so)
    try:
        yield
    finally:
        IN_METRES.reset(token)


def feet(length: int, spec: str = "") -> str:
    """`60 ft`, or `18.3 m`: to a tenth of a metre, which reads back as the same foot."""
    return f"{round(length * METRES_IN_A_FOOT, 1):,g} m" if IN_METRES.get() else f"{length:{spec}} ft"
