"""Carrying one change over to inputs that have had others since: for Undo, and for another tab's edits."""

from copy import deepcopy
from typing import Any, NamedTuple

from hazards_core.errors import InputError
from hazards_core.schema.records import REQUIRED, Many, Part, Record, Slot, slots_of
from hazards_core.schema.rulebook import HouseRules

from .raw_inputs import RawInputs


class Undo(NamedTuple):
    """A change that the reader may take back."""

    notice: str
    before: dict[str, Any]
    after: dict[str, Any]
    path: str  # the control that made it, or blank for a button
    opened: bool = False  # whether it was the opening of a link or file

    def applied_to(self, shape: type[Record], raw: dict[str, Any]) -> dict[str, Any]:
        return dict(merge(Slot(Part("", shape), REQUIRED), self.after, self.before, raw))


def meaning(slot: Slot, typed: Any) -> Any:
    """What was typed, in a form where `"5"`, `5` and a default of 5 are equal."""
    try:
        return slot.default if typed is None else slot.field.read(typed)
    except InputError:
        return typed


def merge(slot: Slot, old: Any, new: Any, current: Any) -> Any:
    """`current`, with the change from `old` to `new` made to it. Where both changed one value, `new` wins."""
    field, was = slot.field, meaning(slot, old)
    if was == meaning(slot, new):
        return current
    if was != meaning(slot, current):
        if isinstance(field, HouseRules):
            return _merge_rules(field, old or {}, new or {}, current or {})
        if isinstance(field, Many) and _have_ids(old, new, current):
            return _merge_by_id(Slot(field.item, REQUIRED), old or [], new or [], current or [])
        if isinstance(field, Many) and old and new and current and len(old) == len(current):
            return _merge_lists(Slot(field.item, REQUIRED), old, new, current)
        if isinstance(field, Part) and old and new and current and field.shape(old) is field.shape(new):
            return _merge_records(field, old, new, current)
    return deepcopy(new)


def _merge_records(field: Part, old: dict[str, Any], new: dict[str, Any], current: dict[str, Any]) -> dict[str, Any]:
    merged = current | {
        key: merge(slot, old.get(key), new.get(key), current.get(key))
        for key, slot in slots_of(field.shape(new), field.without).items()
    }
    return {key: value for key, value in merged.items() if value is not None}


def _merge_rules(field: HouseRules, *versions: dict[str, Any]) -> dict[str, Any]:
    old, new, merged = (RawInputs(Record, deepcopy(raw)) for raw in versions)
    for key, number in field.book.numbers.items():
        merged.put(key, merge(Slot(number.field, number.value), old.get(key), new.get(key), merged.get(key)))
    return merged.raw


def _have_ids(*lists: list[dict[str, Any]] | None) -> bool:
    return all("id" in record for records in lists for record in records or ())


def _merge_by_id(item: Slot, *versions: list[dict[str, Any]]) -> list[Any]:
    old, new, current = ({record["id"]: record for record in records} for records in versions)
    order = [*new, *(id for id in current if id not in old and id not in new)]
    return [
        merge(item, old[id], new[id], current[id]) if id in old else deepcopy(current.get(id) or new[id])
        for id in order
        if id in current or id not in old
    ]


def _merge_lists(item: Slot, old: list[Any], new: list[Any], current: list[Any]) -> list[Any]:
    """A record that the change only moved keeps the edits made to it since."""
    unmatched = {place: meaning(item, record) for place, record in enumerate(old)}
    merged = []
    for place, record in enumerate(new):
        wanted = meaning(item, record)
        origin = next((at for at, value in unmatched.items() if value == wanted), None)
        if origin is not None:
            del unmatched[origin]
            merged.append(current[origin])
        elif len(new) == len(old):
            merged.append(merge(item, old[place], record, current[place]))
        else:
            merged.append(deepcopy(record))
    return merged
