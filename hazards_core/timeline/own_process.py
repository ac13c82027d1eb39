"""A designer's own `Process`, as a character holds it between ordeals."""

from typing import Annotated, Any, ClassVar, Self

import msgspec

from hazards_core.engine.clock import FOREVER, Agenda
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.fields import Field, Name
from hazards_core.schema.names import capital, spaced

from .state import BaseRunning, Process, Table, begins_at


class Json(Field):
    hidden = True

    def read(self, raw: Any) -> str:
        return str(raw)


def _shifted(process: Process, by: int) -> Process:
    """One that runs in every round of all time stays equal to the constant that it may have been made from."""
    if not by or (process.first, process.every, process.last) == (0, 1, FOREVER):
        return process
    first, last = (tick if tick >= FOREVER else tick + by for tick in (process.first, process.last))
    return replace(process, first=first, last=last, was_carried=True)


def _decoded(fields: str, kind: type[Process]) -> Process | None:
    try:
        return msgspec.json.decode(fields, type=kind)
    except (msgspec.MsgspecError, TypeError, NameError):
        return None


class OwnProcess(BaseRunning):
    """`name` is that of its class, which must be defined where this is read."""

    do: ClassVar[str] = "process"

    name: Annotated[str, Name("Process")]
    fields: Annotated[str, Json("Its fields")]

    @classmethod
    def holding(cls, process: Process, clock: Agenda) -> Self:
        kind, left = type(process), (clock.turn_of(process) or 0) - clock.now
        moved = _shifted(process, -clock.now)
        if process.first < FOREVER and Agenda((), FOREVER, begins_at(0)).turn_of(moved) != left:
            # Its turn in this instant would be lost, or taken twice.
            moved = replace(_shifted(moved, not left), first=max(1, left), was_carried=True)
        fields = msgspec.json.encode(moved, enc_hook=repr).decode()
        if _decoded(fields, kind) != moved:
            raise InputError(f"{kind.__name__} cannot be carried. Give its fields exact types, such as int or str.")
        return cls(name=kind.__name__, fields=fields)

    @property
    def process(self) -> Process:
        if self.name not in Process.kinds:
            raise InputError(f"No process is called “{self.name}” here. Run the code that defines it first.", "name")
        if (process := _decoded(self.fields, Process.kinds[self.name])) is None:
            raise InputError(f"“{self.name}” has other fields here than when this was written.", "name")
        return process

    @property
    def called(self) -> str:
        return capital(spaced(self.name)) if self.book.mechanics.referee else self.name

    def validate(self) -> None:
        _ = self.process

    def start(self, body: Any, table: Table) -> Any:
        process = _shifted(self.process, table.now)
        if process.was_carried and len(process.order) == 3:  # as `turn` gives it
            process = replace(process, order=body.turn(process.order[0], table.now))
        return body.running(process)
