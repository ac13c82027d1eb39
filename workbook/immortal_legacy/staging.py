"""The chapters' scenes, for a lesson or a part of the adventure."""

from hazards_core.immortal_legacy.event import Event
from hazards_core.immortal_legacy.hazards.drains import Start
from hazards_core.immortal_legacy.hazards.falling import Fall
from hazards_core.immortal_legacy.hazards.fire import Ignite
from hazards_core.immortal_legacy.hazards.poison import Poison

from ..ui.scene import Scene
from . import scenes
from .telling import Telling

STAGED = Fall | Ignite | Poison | Start  # the events that have a scene


def _asked(telling: Telling) -> list[tuple[int, int]]:
    """The time and the DL of the check that a story is waiting for."""
    play = telling.story.play
    return [(play.time, play.waiting.target)] if play.waiting and play.waiting.target is not None else []


def scene_of(event: Event | None, telling: Telling, until: int, path: str = "") -> Scene:
    """The scene for one event of a story. `path` is a slider for its height, if it is a fall."""
    match event:
        case Fall():
            return scenes.cliff(telling, event, path)
        case Ignite():
            return scenes.flames(telling)
        case Poison():
            return scenes.poison(telling, event.name, event.at)
        case Start(what="starving"):
            return scenes.hunger(telling, until)
        case Start():
            return scenes.climb(telling, event.what, _asked(telling), event.at)
    return scenes.track(telling)
