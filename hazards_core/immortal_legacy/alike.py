"""Whether two accounts of someone say the same, though one was typed or comes from an older release."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

from hazards_core.engine.values import replace

from .body import Running
from .character import Character
from .hazards.blows import DL, Check
from .hazards.drains import Stop
from .hazards.effects import Dosed
from .hazards.own import ToCome


def _said(things: Sequence[Running]) -> Iterator[Hashable]:
    """Older files have no hidden keys, list doses that were taken together as one, and keep a DL within its range."""
    for thing in things:
        if isinstance(thing, Dosed):
            yield from ((thing.name, effect) for effect in thing.effects)
        elif isinstance(thing, ToCome):
            event = thing.event
            if isinstance(event, Check):
                event = replace(event, dl=max(DL.low, min(DL.high, event.dl + event.step * event.turns_taken)))
            if isinstance(event, Stop):
                event = replace(event, ends_spell=False)
            yield replace(thing, place=(), event=replace(event, turns_taken=0))
        else:
            yield thing


def same_running(some: Sequence[Running], others: Sequence[Running]) -> bool:
    return Counter(_said(some)) == Counter(_said(others))


def alike(one: Character, other: Character) -> bool:
    return replace(one, running=other.running) == other and same_running(one.running, other.running)
