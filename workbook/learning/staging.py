"""The chapters' scenes, for a lesson or a part of the adventure."""

from collections.abc import Callable
from typing import Any

from hazards_core.engine.table import Note
from hazards_core.immortal_legacy.event import Event
from hazards_core.immortal_legacy.hazards.drains import Start
from hazards_core.immortal_legacy.hazards.falling import Fall
from hazards_core.immortal_legacy.hazards.fire import Ignite
from hazards_core.immortal_legacy.hazards.poison import Poison
from hazards_core.immortal_legacy.ordeal import Ordeal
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


def at_hand(choice: dict[str, Any], telling: Telling) -> Event:
    """Of the hazards that a choice in the adventure brings, the one that its story has come to."""
    hazards = [
        each for each in map(event_of, choice.get("events", ())) if isinstance(each, Fall | Ignite | Poison | Start)
    ]
    rolled, waiting = [note.roll.name for note in telling.seen if note.roll], telling.story.play.waiting
    names = [*rolled, *([waiting.name] if waiting and telling.is_resting else [])]
    for name in reversed(names):
        for hazard in hazards:
            if _is_against(name, hazard):
                return hazard
    return hazards[0] if hazards else Start(what="starving")


def _is_against(roll: str, hazard: Event) -> bool:
    if isinstance(hazard, Start):
        return hazard.cause in roll
    return isinstance(hazard, Fall) and roll.startswith(("Gymnastics", "Guard"))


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
