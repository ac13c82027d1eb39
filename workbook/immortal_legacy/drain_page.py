"""What the pages about a single Stamina Drain share."""

from typing import Annotated, Any, TypeVar

from hazards_core.engine.chance import Chance
from hazards_core.engine.table import Note
from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.hazards.drains import Start, notation, running
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.ordeal.outcome import CharacterOdds
from hazards_core.immortal_legacy.quantities import LONGEST, Duration, duration

from ..ui.scene import Scene
from . import scenes, views
from .calculator import Calculator, Situation
from .telling import in_round

CHECKS_AHEAD = 40
CHECKS_LISTED = 12


class Draining(Situation):
    lasts: Annotated[int, Duration("For how long")]


D = TypeVar("D", bound=Draining)


def chances_at(time: int, view: dict[str, Any]) -> dict[str, Chance]:
    """Of each status, if the drain in a page's view went on to this time, or as far as the page has looked."""
    further: CharacterOdds = view["further"]
    return further.statuses(min(time, further.history.until))


class DrainPage(Calculator[D]):
    """Its scenario's first event starts the drain."""

    def drain_view(self, inputs: D, chart_title: str) -> dict[str, Any]:
        ordeal = self.scenario(inputs)
        start = ordeal.events[0]
        assert isinstance(start, Start)
        odds, story = ordeal.odds(), inputs.telling(ordeal)
        drain = running(replace(ordeal, until=0).play().body, start.what)
        # The chart runs on past the reader's time, to show what pushing further would bring.
        horizon = min(LONGEST, max(ordeal.until, drain.first + CHECKS_AHEAD * drain.every if drain else 0))
        further = replace(ordeal, until=horizon).odds()
        end = views.settled(further, ordeal.until)
        name, in_rounds = scenes.check_of(drain), scenes.unit_of(drain) == 1
        say, stamp = (views.rounds, in_round) if in_rounds else (duration, super().stamp)
        checks = [
            (stamp(Note(check.time, "", "", late=True)), check.dl, check.chance)
            for check in replace(ordeal, until=horizon).checks_ahead(CHECKS_LISTED)
            if check.name == name
        ]
        onward = replace(ordeal, until=horizon, dice=story.play.faces)
        beyond = [] if story.body.dead else onward.checks_ahead(scenes.MOST_STAIRS)
        return {
            "what": start.what,
            "beyond": [(each.time, each.dl) for each in beyond if each.time >= ordeal.until and each.name == name],
            "in_rounds": in_rounds,
            "odds": odds,
            **views.outlook(odds),
            "member": odds.members[0],
            "further": further.members[0],
            "drain": drain,
            "notation": notation(drain.numbers) if drain else "",
            "checks": checks,
            "recovery": views.recovery(odds.members[0]),
            "chart": views.status_chart(further, chart_title, ordeal.until, end, in_rounds),
            "stages": views.stage_chart(odds.members[0], f"Where you stand after {say(ordeal.until)}"),
            "story": story,
            "card": views.story_card(story, inputs.character),
        }

    def scene(self) -> Scene:
        telling = self.telling()
        reel = telling.reel()
        # With no check in all that time, Play would otherwise end where it began.
        if telling.line and telling.is_settled and not telling.time and not telling.body.dead and self.inputs.lasts:
            telling.time = self.inputs.lasts
            reel = reel._replace(when=f"From the start until {duration(telling.time)}")
        return scenes.climb(telling, self.context["what"], self.context["beyond"])._replace(reel=reel)

    def stamp(self, note: Note) -> str:
        return in_round(note) if self.context["in_rounds"] else super().stamp(note)

    def guess(self, ordeal: Ordeal) -> dict[str, Any]:
        return {"lasts": duration(ordeal.until)}
