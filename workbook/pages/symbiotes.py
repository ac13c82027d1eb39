"""Guest or parasite?"""

from collections.abc import Callable
from typing import Annotated, Any, ClassVar

from hazards_core.engine.table import Note
from hazards_core.immortal_legacy.body import Body
from hazards_core.immortal_legacy.hazards.sleep import Sleep
from hazards_core.immortal_legacy.hazards.symbiotes import Hosting, Symbiote, guests_of
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.quantities import DAY, Duration, duration
from hazards_core.immortal_legacy.samples import ILLNESSES, SYMBIOTES
from hazards_core.schema.fields import Flag
from hazards_core.schema.records import Many, Part

from ..immortal_legacy import scenes, views
from ..immortal_legacy.playback import on_day, playback_of
from ..immortal_legacy.situation import Situation
from ..timeline import odds_charts, verdicts
from ..timeline.calculator import Calculator
from ..timeline.character_panel import CharacterPanel
from ..timeline.well_spent import Aim
from ..ui.challenge import Challenge
from ..ui.charts import LINE_TONES
from ..ui.effects import Effects
from ..ui.scene import Scene
from ..ui.widget import PageWidget

SYMBIOTE = Part("Symbiote", Symbiote, without=("repeat", "times", "who", "unaided"))


class Inputs(Situation):
    symbiotes: Annotated[tuple[Symbiote, ...], Many("Trying to move in", SYMBIOTE, most=len(LINE_TONES))] = ()
    lasts: Annotated[int, Duration("Look ahead")] = 12 * DAY
    sleeps: Annotated[bool, Flag("Sleep well every night")] = True


def hosts(guest: Symbiote) -> Callable[[Body], bool]:
    return lambda body: any(each.symbiote == Hosting.of(guest) for each in guests_of(body))


CHALLENGES = (
    Challenge(
        "moss",
        "Keep only the hearth moss. Why is it now more likely to stay?",
        lambda inputs, view: [each.name for each in inputs.symbiotes] == ["hearth moss"],
    ),
    Challenge(
        "leech",
        "Add the marrow leech, and stop sleeping.",
        lambda inputs, view: not inputs.sleeps and any(each.name == "marrow leech" for each in inputs.symbiotes),
    ),
)


class SymbiotesModel(Calculator[Inputs]):
    slug = "symbiotes"
    shape = Inputs
    challenges = CHALLENGES
    character = CharacterPanel(("vitality",))
    # Its seed gives a telling that ends with a guest inside.
    opening: ClassVar = {"symbiotes": [SYMBIOTES[name].write() for name in ("hearth moss", "hunger eel")], "seed": 2}
    ours = SYMBIOTES

    def scenario(self, inputs: Inputs) -> Ordeal:
        sleep = [Sleep(at=DAY, repeat=DAY)] if inputs.sleeps else []
        return inputs.ordeal(inputs.lasts, *inputs.symbiotes, *sleep)

    def stamp(self, note: Note) -> str:
        return on_day(note)

    def scene(self) -> Scene:
        return scenes.symbiotes(playback_of(self), self.inputs.symbiotes, self.inputs.lasts)

    def view(self, inputs: Inputs) -> dict[str, Any]:
        ordeal = self.scenario(inputs)
        odds, story = ordeal.odds(), inputs.story(ordeal)
        member, times = odds.members[0], odds_charts.moments(odds)
        guests = zip(inputs.symbiotes, LINE_TONES, strict=False)
        lines = [
            odds_charts.chance_series(member, times, guest.heading(), hosts(guest), tone) for guest, tone in guests
        ]
        facts: list[tuple[str, Any]] = [
            (f"{guest.heading()} settles in", member.history.at(guest.at).chance(hosts(guest)))
            for guest in inputs.symbiotes
            if guest.at <= inputs.lasts
        ]
        if (mp_lost := member.alive.mean(lambda body: body.mp_lost)) > 0:
            facts.append(("Mean MP drained, if you live", mp_lost.figure()))
        loose = [guest.name for guest in inputs.symbiotes if guest.outlives_host and odds.dead.possible]
        # An immunity to one of our own illnesses is no misspelling.
        caveats = [each for each in odds.caveats() if not any(f"“{name}”, so" in each for name in ILLNESSES)]
        return {
            "headline": f"After {duration(inputs.lasts)}, {verdicts.verdict_so_far(odds)}.",
            "caveats": caveats
            + verdicts.still_going(odds)
            + [f"If you die while host to {name}, it goes looking for another." for name in loose],
            "aim": Aim(ordeal, odds),
            **odds_charts.outlook(odds),
            "facts": [*facts, ("If you live, recovery from then, once rid of them, takes", views.recovery(member))],
            "guests": odds_charts.over_time(odds.calendar, "guests", "The chance of being host to each", times, lines)
            if lines
            else None,
            "chart": odds_charts.status_chart(odds, "How the host fares"),
            "story": story,
            "card": views.story_card(story, inputs.character),
        }

    def on_meet(self, name: str) -> Effects:
        return self.edits.append("symbiotes", SYMBIOTES[name].write(), opened=False)


class SymbiotesPage(PageWidget):
    model = SymbiotesModel
