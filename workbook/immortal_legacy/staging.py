"""The chapters' scenes, for a lesson or a part of the adventure."""

from hazards_core.immortal_legacy.event import Event
from hazards_core.immortal_legacy.hazards.drains import Start
from hazards_core.immortal_legacy.hazards.falling import Fall
from hazards_core.immortal_legacy.hazards.fire import Ignite
from hazards_core.immortal_legacy.hazards.poison import Poison

from ..ui.scene import Scene
from . import scenes
from .playback import Playback

STAGED = Fall | Ignite | Poison | Start  # the events that have a scene


def _asked(playback: Playback) -> list[tuple[int, int]]:
    """The time and the DL of the check that a story is waiting for."""
    play = playback.story.play
    return [(play.time, play.waiting.target)] if play.waiting and play.waiting.target is not None else []


def scene_of(event: Event | None, playback: Playback, until: int, path: str = "") -> Scene:
    """The scene for one event of a story. `path` is a slider for its height, if it is a fall."""
    match event:
        case Fall():
            return scenes.cliff(playback, event, path)
        case Ignite():
            return scenes.flames(playback)
        case Poison():
            return scenes.poison(playback, event.name, event.at)
        case Start(what="starving"):
            return scenes.hunger(playback, until)
        case Start():
            return scenes.climb(playback, event.what, _asked(playback), event.at)
    return scenes.track(playback)
