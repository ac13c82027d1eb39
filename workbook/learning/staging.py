"""The chapters' scenes, for a lesson or a part of the adventure."""

from collections.abc import Callable
from typing import Any

from hazards_core.engine.table import Note
from hazards_core.immortal_legacy.event import Event
from hazards_core.immortal_legacy.hazards.drains import Start, rule_of
from hazards_core.immortal_legacy.hazards.falling import Fall
from hazards_core.immortal_legacy.hazards.fire import Ignite
from hazards_core.immortal_legacy.hazards.poison import Poison
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.quantities import DAY
from hazards_core.immortal_legacy.track import CONSCIOUS, status
from hazards_core.incarna.scenarios.chi import Chi
from hazards_core.incarna.scenarios.exhaustion import Exhaustion
from hazards_core.incarna.scenarios.journey import Journey
from hazards_core.incarna.scenarios.load import Load
from hazards_core.schema.scenario import Scenario

from ..immortal_legacy import scenes as legacy
from ..immortal_legacy.telling import Telling
from ..incarna import scenes as incarna
from ..ui.scene import Scene
from .adventure import event_of
from .dice import SPARE_SEED
from .lessons import Reveal
from .narration import Narration, coming_roll

PLACES = "learning/places.html"
# What each of the adventure's own pictures takes from the scene of its choice's first event.
DRAWN = {"eating": ("cells", "unit", "state"), "path": (), "slope": ("fall", "tumbled", "braced", "damage")}
PAST_BY_MORNING = {"cliff": "The fall", "flames": "The fire"}
UNROLLED = ("flames", "morning")  # the pictures that no die bears on
AGAINST = {rule_of("exposed"): "Cold", rule_of("starving"): "Hunger"}
WEEK = 7 * DAY  # the calendar of the adventure's hunger


def _asked(telling: Telling) -> list[tuple[int, int]]:
    """The time and the DL of the check that a story is waiting for."""
    play = telling.story.play
    return [(play.time, play.waiting.target)] if play.waiting and play.waiting.target is not None else []


def scene_of(event: Event | None, telling: Telling, until: int, path: str = "") -> Scene:
    """The scene for one event of a story. `path` is a slider for its height, if it is a fall."""
    match event:
        case Fall():
            return legacy.cliff(telling, event, path)
        case Ignite():
            return legacy.flames(telling)
        case Poison():
            return legacy.poison(telling, event.name, event.at)
        case Start(what="starving"):
            return legacy.hunger(telling, until)
        case Start():
            return legacy.climb(telling, event.what, _asked(telling), event.at)
    return legacy.track(telling)


def at_hand(events: list[Event], telling: Telling) -> Event:
    """Of the hazards that a choice in the adventure brings, the one that its story has come to."""
    hazards = [each for each in events if isinstance(each, Fall | Ignite | Poison | Start)]
    names = [roll.name for roll in (*(note.roll for note in telling.seen), coming_roll(telling)) if roll]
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
    telling, events = now.telling, list(map(event_of, choice.get("events", ())))
    if "picture" not in choice:
        scene = scene_of(at_hand(events, telling), telling, WEEK)
        if not now.nights or scene.macro not in PAST_BY_MORNING:
            return scene
        night = {"it": telling, "cause": PAST_BY_MORNING[scene.macro], "damage": now.damage, "healed": sum(now.nights)}
        return Scene(PLACES, "morning", f"The next morning. You are {telling.outcome()}", night, scene.reel)
    scene = scene_of(events[0], telling, WEEK)
    facts = {key: scene.facts[key] for key in ("it", *DRAWN[choice["picture"]])}
    if choice["picture"] != "eating":
        facts |= _way_down(telling, events[0].at, events[-1].at)
    return scene._replace(template=PLACES, macro=choice["picture"], facts=facts)


def _way_down(telling: Telling, start: int, end: int) -> dict[str, Any]:
    """The drains' checks so far, and the share of the way that is done. Whoever collapses gets no further."""
    down = (note.time for note in telling.seen if status(note.state, telling.rules) != CONSCIOUS)
    reached = telling.time if telling.status == CONSCIOUS else next(down, start)
    checks = [(AGAINST[note.rule], note.roll) for note in telling.seen if note.roll and note.rule in AGAINST]
    return {"checks": checks, "way": round(min(max(reached - start, 0) / (end - start), 1), 2)}


def lesson_scene(scenario: Scenario, shown: Reveal, step: int | None, stamp: Callable[[Note], str]) -> Scene:
    match scenario:
        case Ordeal() if shown.story:
            hazards = [each for each in scenario.events if isinstance(each, Fall | Ignite | Poison | Start)]
            event = hazards[-1] if hazards else None
            return scene_of(event, Telling(shown.story, scenario.character, stamp, step), scenario.until, "knob")
        case Load():
            return incarna.pack(scenario, step)
        case Exhaustion():
            return incarna.stairs(scenario.odds(), step)
        case Journey():
            return incarna.route(scenario.odds(), step)
        case Chi():
            return incarna.well(scenario, scenario.play(SPARE_SEED), step)
    return shown.pictures["scene"]  # type: ignore[no-any-return]
