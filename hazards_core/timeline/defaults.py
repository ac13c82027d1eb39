"""What a game may leave out, since its character says it already."""

from collections.abc import Mapping
from typing import Any

from hazards_core.schema.fields import Steps, Whole
from hazards_core.schema.names import capital, plain
from hazards_core.schema.records import Slot, slots_of

from .mechanics import Track
from .state import BaseBody


def fill_in(game: Any) -> None:
    """Give a game that is being made its body, skills, tracks and plain words, where its class has none."""
    who, slots = game.character, slots_of(game.character)
    numbers = {key: slot for key, slot in slots.items() if isinstance(slot.field, Whole)}
    if not hasattr(game, "body"):
        game.body = type("Body", (BaseBody,), {"__annotations__": dict.fromkeys(who.tracks, Any)})
    if not hasattr(game, "skills"):
        game.skills = tuple(key for key in numbers if key not in who.tracks)
    if not game.tracks:
        keys = (key for key in who.tracks if key in numbers and not (game.points and key == game.points.key))
        game.tracks = {key: _track(numbers[key], key in who.supplies) for key in keys}
    if not isinstance(game.events, Mapping):
        game.events = {kind: capital(kind.do) for kind in game.events}
    if not isinstance(samples := getattr(game, "samples", {}), Mapping):
        game.samples = {plain(each.name or "someone"): who.read(each) for each in samples}
    if game.points:
        wording = game.book.wording
        wording.sentences = game.points.sentences() | wording.sentences


def _track(slot: Slot, is_supply: bool) -> Track:
    """More is worse of one that begins at its lowest, unless it is a supply."""
    field: Any = slot.field
    names = field.names if isinstance(field, Steps) else ()
    return Track(field.label, 1 if slot.default == field.low and not is_supply else -1, bool(names), names)
