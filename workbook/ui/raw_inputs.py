"""What a reader has entered, exactly as typed, in the shape of a page's inputs."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from hazards_core.errors import InputError
from hazards_core.schema.fields import Choice, Field, Quantity, native
from hazards_core.schema.records import REQUIRED, Many, Part, Record, Slot, slots_of
from hazards_core.schema.rulebook import HouseRules
from hazards_core.schema.scenario import Scenario
from hazards_core.schema.times import Time

GONE = "That control is no longer on the page."


class Edited(Record):
    """An editor's inputs: a subclass declares `scenario` as a `Part` of its kind."""

    scenario: Scenario


class RawInputs:
    """`raw` may hold values that are not allowed: they stay until the reader mends them."""

    def __init__(self, shape: type[Record], raw: dict[str, Any]) -> None:
        self.shape, self.raw = shape, raw
        self.shown: dict[str, tuple[Quantity, str]] = {}  # by path, each quantity's last good value as it was drawn

    def get(self, path: str, missing: Any = None) -> Any:
        found: Any = self.raw
        for key in path.split("."):
            if isinstance(found, list) and key.isdecimal() and 0 < int(key) <= len(found):
                found = found[int(key) - 1]
            elif isinstance(found, dict) and key in found:
                found = found[key]
            else:
                return missing
        return found

    def put(self, path: str, value: Any) -> None:
        """None removes the key."""
        *above, last = path.split(".")
        holder: Any = self.raw
        for key in above:
            if isinstance(holder, dict) and key not in holder and value is None:
                return
            holder = holder[int(key) - 1] if isinstance(holder, list) else holder.setdefault(key, {})
        if isinstance(holder, list):
            holder[int(last) - 1 : int(last)] = [] if value is None else [value]
        elif value is None:
            holder.pop(last, None)
        else:
            holder[last] = value

    def slots(self, path: str) -> dict[str, Slot]:
        """The keys of the record at a path."""
        if not path:
            return slots_of(self.shape.shape_for(self.raw))
        field = self.slot(path).field
        if not isinstance(field, Part):
            raise InputError(GONE)
        return slots_of(field.shape(self.get(path, {})), field.without)

    def slot(self, path: str) -> Slot:
        return list(self.trail(path))[-1][1]

    def trail(self, path: str) -> Iterator[tuple[str, Slot]]:
        """The path and slot of everything on the way down to a path."""
        field: Field = Part("", self.shape)
        keys, here = path.split("."), ""
        for depth, key in enumerate(keys):
            if isinstance(field, HouseRules) and (number := field.book.numbers.get(".".join(keys[depth:]))):
                yield path, Slot(number.field, number.value)
                return
            above, here = here, f"{here}.{key}" if here else key
            if isinstance(field, Many) and self.get(here) is not None:
                slot = Slot(field.item, REQUIRED)
            elif isinstance(field, Part) and key in (
                slots := slots_of(field.shape(self.get(above, {}) if above else self.raw), field.without)
            ):
                slot = slots[key]
            else:
                raise InputError(GONE)
            field = slot.field
            yield here, slot

    def type_in(self, path: str, typed: Any) -> None:
        """Take what a control sent. A blank means "none" only where none is allowed."""
        field, default = self.slot(path)
        if isinstance(field, Part | Many | HouseRules) and typed is not None:
            # No control sends a whole record, but Python does. One that does not read could not be drawn.
            if not isinstance(typed, dict | list):
                raise InputError(GONE)
            field.read(typed)
        if isinstance(typed, str) and path in self.shown:
            quantity, shown = self.shown[path]
            typed = quantity.as_meant(typed, shown)
        blank = isinstance(typed, str) and not typed.strip()
        self.put(path, None if blank and default in (None, "", ()) else typed)

    def as_typed(self, path: str, value: Any) -> Any:
        """A value from Python, as a control would send it. A time's trait counts rounds, so it takes them back."""
        try:
            field, default = self.slot(path)
        except InputError:
            raise InputError("This page has no such input.", path) from None
        if value is None and default is None:
            return None
        if isinstance(field, Time) and type(native(value)) is int:
            value = f"{value} rounds"
        if isinstance(field, Choice):  # Python may give the words on the button
            value = next((name for name, words in field.options.items() if words == value), value)
        if isinstance(field, Part) and not isinstance(value, Record | Mapping):
            keys = ", ".join(slots_of(field.record, field.without))
            raise InputError(f"Give a {field.record.__name__}, or a dict with any of the keys {keys}.", path)
        try:
            return field.write(field.read(value))
        except InputError as error:
            raise error.under(path) from None

    def name_of(self, path: str) -> str:
        """A path in a reader's words, such as `Event 2, Height`."""
        words: list[str] = []
        with suppress(InputError):
            for here, (field, _) in self.trail(path):
                number = here.rpartition(".")[2]
                if number.isdecimal():
                    words[-1] = f"{field.label} {number}"
                else:
                    words.append(field.label)
        return ", ".join(filter(None, words))
