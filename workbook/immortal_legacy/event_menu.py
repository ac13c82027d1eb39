"""What the ordeal page offers to add to a timeline, in a reader's words, and the names that its events can use."""

from typing import Any

from hazards_core.immortal_legacy import samples
from hazards_core.immortal_legacy.hazards.concoctions import CONCOCTIONS as KINDS_OF_CONCOCTION
from hazards_core.immortal_legacy.hazards.drains import DRAINS, RELIEFS
from hazards_core.immortal_legacy.ordeal import EVENTS, Ordeal
from hazards_core.schema.names import among

MenuItem = tuple[str, dict[str, Any]]  # its words, and the event that it adds
OWN_DRAIN = {"do": "start", "what": "labor", "dl": 12, "interval": "1 hour", "grace": "4 hours"}
CONCOCTIONS = tuple(kind.do for kind in KINDS_OF_CONCOCTION)
HELP = ("sleep", "stop", "extinguish", "staunch", "heal", "cure", "brew-cure", "treat", "operate", "expel")


def _blank(do: str) -> MenuItem:
    return EVENTS.choice.options[do], {"do": do, **EVENTS.records[do].starter()}


def _menu() -> dict[str, list[MenuItem]]:
    ours = (
        *samples.ILLNESSES.values(),
        *samples.POISONS.values(),
        *samples.CONCOCTIONS.values(),
        *samples.SYMBIOTES.values(),
    )
    listed = ("start", "relieve", *HELP, *CONCOCTIONS)
    return {
        "Going without, and going on": [
            *((f"Start of {cause}", {"do": "start", "what": what}) for what, cause in DRAINS.items()),
            ("Start of a drain of your own", OWN_DRAIN),
        ],
        "Harm": [_blank(do) for do in EVENTS.records if do not in listed],
        "Help": [*((words, {"do": "relieve", "what": what}) for what, words in RELIEFS.items()), *map(_blank, HELP)],
        "Concoctions": list(map(_blank, CONCOCTIONS)),
        "Our samples": [(f"{each.heading()} ({each.do})", EVENTS.write(each)) for each in ours],
    }


GROUPS = _menu()
MENU = {group: {words: words for words, _ in entries} for group, entries in GROUPS.items()}
ADDS = {words: event for entries in GROUPS.values() for words, event in entries}


def names(ordeal: Ordeal, sort: str) -> list[str]:
    """The illnesses, symbiotes or causes of its own that an ordeal brings."""
    return sorted({name for event in ordeal.events for kind, name in event.begins() if kind == sort})


def new_event(words: str, ordeal: Ordeal) -> dict[str, Any]:
    """A treatment starts out aimed at something that the ordeal has."""
    event = dict(ADDS[words])
    need = EVENTS.read(event).needs()
    if need and need[0] != "cause" and (known := names(ordeal, need[0])) and not among(need[1], known):
        event[need[2]] = known[0]
    return event
