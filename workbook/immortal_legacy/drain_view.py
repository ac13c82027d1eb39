"""What the pages about a single Stamina Drain share."""

from functools import partial
from typing import Annotated, Any, TypeVar

from hazards_core.engine.chance import Chance
from hazards_core.engine.table import Note
from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.hazards.drain_records import notation
from hazards_core.immortal_legacy.hazards.drains import Start, running
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.quantities import LONGEST, Duration, duration
from hazards_core.timeline.outcome import CharacterOdds

from ..timeline import odds_charts
from ..timeline.calculator import Calculator
from ..timeline.well_spent import Aim
from ..ui.scene import Scene
from . import scenes, views
from .playback import in_round, playback_of
from .situation import Situation

CHECKS_AHEAD = 40
CHECKS_LISTED = 12


class Draining(Situation):
    lasts: Annotated[int, Duration("For how long")]


D = TypeVar("D", bound=Draining)


def chances_at(time: int, view: dict[str, Any]) -> dict[str, Chance]:
    """Of each status, if the drain in a page's view went on to this time, or as far as the page has looked."""
    further: CharacterOdds = view["further"]
    return further.statuses(min(time, further.history.until))


def drain_view(page: Calculator[D], inputs: D, chart_title: str, well: str = "") -> dict[str, Any]:
    """The first event of the page's scenario starts the drain. `well` is its headline's words for being conscious."""
    ordeal = page.scenario(inputs)
    start = ordeal.events[0]
    assert isinstance(start, Start)
    odds, story = ordeal.odds(), inputs.story(ordeal)
    drain = running(replace(ordeal, until=0).play().body, start.what)
    # The chart runs on past the reader's time, to show what pushing further would bring.
    horizon = min(LONGEST, max(ordeal.until, drain.first + CHECKS_AHEAD * drain.every if drain else 0))
    # The best play for a later end is another play, and its chart would not pass through the headline's figures.
    further = odds if inputs.character.spend_fate == "best" else replace(ordeal, until=horizon).odds()
    end = odds_charts.settled(further, ordeal.until)
    name, in_rounds = scenes.check_of(drain), scenes.unit_of(drain) == 1
    say, stamp = (views.rounds, in_round) if in_rounds else (duration, partial(Calculator.stamp, page))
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
        "aim": Aim(ordeal, odds, well),
        **odds_charts.outlook(odds),
        "member": odds.members[0],
        "further": further.members[0],
        "drain": drain,
        "notation": notation(drain.numbers) if drain else "",
        "checks": checks,
        "recovery": views.recovery(odds.members[0]),
        "chart": odds_charts.status_chart(further, chart_title, ordeal.until, end, in_rounds),
        "stages": views.stage_chart(odds.members[0], f"Where you stand after {say(ordeal.until)}"),
        "story": story,
        "card": views.story_card(story, inputs.character),
    }


def drain_scene(page: Calculator[D]) -> Scene:
    playback = playback_of(page)
    reel = playback.reel()
    # With no check in all that time, Play would otherwise end where it began.
    if playback.line and playback.is_settled and not playback.time and not playback.body.dead and page.inputs.lasts:
        playback.time = page.inputs.lasts
        reel = reel._replace(when=f"From the start until {duration(playback.time)}")
    return scenes.climb(playback, page.context["what"], page.context["beyond"])._replace(reel=reel)


def drain_stamp(page: Calculator[D], note: Note) -> str:
    return in_round(note) if page.context["in_rounds"] else Calculator.stamp(page, note)


def guess_length(ordeal: Ordeal) -> dict[str, Any]:
    return {"lasts": duration(ordeal.until)}
