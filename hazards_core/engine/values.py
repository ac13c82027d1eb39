"""Immutable, hashable values: states, timers and rule numbers are all made of these."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar, dataclass_transform

import msgspec

T = TypeVar("T")

if TYPE_CHECKING:
    # Type checkers cannot see the options that the metaclass below sets.
    @dataclass_transform(frozen_default=True, kw_only_default=True)
    class _Struct: ...

    def replace(record: T, /, **changes: Any) -> T: ...
else:
    replace = msgspec.structs.replace

    class _Frozen(msgspec.StructMeta):
        def __new__(cls, *definition: Any) -> type:
            return super().__new__(cls, *definition, frozen=True, kw_only=True, cache_hash=True)

    class _Struct(msgspec.Struct, metaclass=_Frozen):
        pass


class Value(_Struct):
    """It has keyword fields. Change a copy with `replace`."""


class Substate(Value):
    """One of a fixed tuple in a state, such as a party. The runner watches each of its fields apart."""


class Summary(property):
    field: str


def summary_of(field: str) -> Callable[[Callable[[Any], T]], T]:
    """A property that reads one field of a state, and has few values. States that agree in it can share a step."""

    def made(read: Callable[[Any], T]) -> Any:
        summary = Summary(read)
        summary.field = field
        return summary

    return made


class Bundle(msgspec.Struct):
    """A few things passed on together, as in a named tuple. It is far quicker to make, and every roll makes some."""
