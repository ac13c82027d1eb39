"""The picture for each part of the adventure."""

from typing import Any

from hazards_core.immortal_legacy.event import Event
from hazards_core.immortal_legacy.hazards.drains import Start, rule_of
from hazards_core.immortal_legacy.hazards.falling import Fall
from hazards_core.immortal_legacy.quantities import DAY
from hazards_core.immortal_legacy.track import status
from hazards_core.timeline.state import CONSCIOUS

from ...learning.adventure import event_of
from ...ui.scene import Scene
from ..playback import Playback
from ..staging import STAGED, scene_of
from .narration import Narration, coming_roll

PLACES = "immortal_legacy/adventure/places.html"
# What each of the adventure's own pictures takes from the scene of its choice's first event.
DRAWN = {"eating": ("cells", "unit", "state"), "path": (), "slope": ("fall", "tumbled", "braced", "damage")}
PAST_BY_MORNING = {"cliff": "The fall", "flames": "The fire"}
UNROLLED = ("flames", "morning")  # the pictures that no die bears on
AGAINST = {rule_of("exposed"): "Cold", rule_of("starving"): "Hunger"}
WEEK = 7 * DAY  # the calendar of the adventure's hunger


def at_hand(events: list[Event], playback: Playback) -> Event:
    """Of the hazards that a choice in the adventure brings, the one that its story has come to."""
    hazards = [each for each in events if isinstance(each, STAGED)]
    names = [roll.name for roll in (*(note.roll for note in playback.seen), coming_roll(playback)) if roll]
    for name in reversed(names):
        for hazard in hazards:
            if _is_against(name, hazard):
                return hazard
    return hazards[0] if hazards else Start(what="starving")


def _is_against(roll: str, hazard: Event) -> bool:
    if isinstance(hazard, Start):
        return hazard.cause in roll
    return isinstance(hazard, Fall) and roll.startswith(("Gymnastics", "Guard"))


def adventure_scene(choice: dict[str, Any], now: Narration) -> Scene:
    """A chapter's scene, unless the choice has a `picture` of its own, which then draws that scene's numbers."""
    playback, events = now.playback, list(map(event_of, choice.get("events", ())))
    if "picture" not in choice:
        scene = scene_of(at_hand(events, playback), playback, WEEK)
        if not now.nights or scene.macro not in PAST_BY_MORNING:
            return scene
        night = {"it": playback, "cause": PAST_BY_MORNING[scene.macro], "damage": now.damage, "healed": sum(now.nights)}
        return Scene(PLACES, "morning", f"The next morning. You are {playback.outcome()}", night, scene.reel)
    scene = scene_of(events[0], playback, WEEK)
    facts = {key: scene.facts[key] for key in ("it", *DRAWN[choice["picture"]])}
    if choice["picture"] != "eating":
        facts |= _way_down(playback, events[0].at, events[-1].at)
    return scene._replace(template=PLACES, macro=choice["picture"], facts=facts)


def _way_down(playback: Playback, start: int, end: int) -> dict[str, Any]:
    """The drains' checks so far, and the share of the way that is done. Whoever collapses gets no further."""
    down = (note.time for note in playback.seen if status(note.state, playback.rules) != CONSCIOUS)
    reached = playback.time if playback.status == CONSCIOUS else next(down, start)
    checks = [(AGAINST[note.rule], note.roll) for note in playback.seen if note.roll and note.rule in AGAINST]
    return {"checks": checks, "way": round(min(max(reached - start, 0) / (end - start), 1), 2)}
