"""Will I shake it off?"""

from functools import partial
from operator import attrgetter
from typing import Annotated, Any, ClassVar

from hazards_core.engine.table import Note
from hazards_core.immortal_legacy.event import Event
from hazards_core.immortal_legacy.hazards.illness import Illness, bout_of
from hazards_core.immortal_legacy.hazards.medicine import BrewCure, Operate, Treat
from hazards_core.immortal_legacy.hazards.sleep import Sleep
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.quantities import DAY, Duration, duration
from hazards_core.immortal_legacy.samples import ILLNESSES
from hazards_core.schema.fields import Choice, Flag, ListOf
from hazards_core.schema.records import Many, Part
from hazards_core.timeline.check import bonus_field

from ..immortal_legacy import scenes, views
from ..immortal_legacy.playback import on_day, playback_of
from ..immortal_legacy.situation import Situation
from ..timeline import odds_charts
from ..timeline.calculator import Calculator
from ..timeline.character_panel import CharacterPanel
from ..timeline.well_spent import Aim
from ..ui.challenge import Challenge
from ..ui.effects import Effects
from ..ui.scene import Scene
from ..ui.widget import PageWidget

CARE = {"treat": "Treats", "cure": "Cures", "operate": "Operates"}
ILLNESS = Part("Illness", Illness, without=("repeat", "times", "who", "unaided"))


class Inputs(Situation):
    illnesses: Annotated[tuple[Illness, ...], Many("Exposed to", ILLNESS, most=6)] = ()
    lasts: Annotated[int, Duration("Look ahead")] = 10 * DAY
    sleeps: Annotated[bool, Flag("Sleep well every night")] = True
    care: Annotated[tuple[str, ...], ListOf("Each day, a healer", Choice("Care", CARE))] = ()
    healer: Annotated[int, bonus_field("Their Lore, Craft and Healing")] = 9
    arrives: Annotated[int, Duration("Starting after")] = 2 * DAY

    def doctoring(self, illness: Illness) -> list[Event]:
        daily: dict[str, Any] = {"name": illness.name, "at": self.arrives, "repeat": DAY}
        possible = {
            "cure": illness.curable and BrewCure(**daily, lore=self.healer, craft=self.healer),
            "operate": illness.operable is not None and Operate(**daily, modifier=self.healer),
            "treat": illness.treatable and Treat(**daily, lore=self.healer, craft=self.healer),
        }
        return [event for care, event in possible.items() if care in self.care and isinstance(event, Event)]


CHALLENGES = (
    Challenge(
        "treat",
        "Have a healer treat it. Why does that help you to fight it?",
        lambda inputs, view: "treat" in inputs.care,
    ),
    Challenge(
        "two",
        "Be exposed to two illnesses at once. Can they kill you?",
        lambda inputs, view: len(inputs.illnesses) >= 2,
    ),
)


_is_ill, _fainted = attrgetter("bouts"), attrgetter("fainted")


class IllnessModel(Calculator[Inputs]):
    slug = "illness"
    shape = Inputs
    challenges = CHALLENGES
    character = CharacterPanel(("vitality",))
    opening: ClassVar = {"illnesses": [ILLNESSES["marsh fever"].write()], "seed": 13}  # a telling that is still ill
    ours = ILLNESSES

    def scenario(self, inputs: Inputs) -> Ordeal:
        doctoring = (event for illness in inputs.illnesses for event in inputs.doctoring(illness))
        sleep = [Sleep(at=DAY, repeat=DAY)] if inputs.sleeps else []
        return inputs.ordeal(inputs.lasts, *inputs.illnesses, *doctoring, *sleep)

    def guess(self, ordeal: Ordeal) -> dict[str, Any]:
        illnesses = [event.write() for event in ordeal.events if isinstance(event, Illness)]
        return {"illnesses": illnesses, "lasts": duration(ordeal.until), "sleeps": len(illnesses) < len(ordeal.events)}

    def stamp(self, note: Note) -> str:
        return on_day(note)

    def scene(self) -> Scene:
        return scenes.illness(playback_of(self), self.inputs.lasts)

    def view(self, inputs: Inputs) -> dict[str, Any]:
        ordeal = self.scenario(inputs)
        odds, story = ordeal.odds(), inputs.story(ordeal)
        member, times = odds.members[0], odds_charts.moments(odds)
        lines = [
            odds_charts.chance_series(member, times, "Ill", lambda body: body.bouts, "first"),
            odds_charts.down_series(member, times),
        ]
        caught = [
            (f"Chance of catching {each.name}", member.history.at(each.at).chance(partial(bout_of, name=each.name)))
            for each in inputs.illnesses
            if each.at <= inputs.lasts
        ]
        unhelped = [
            f"{illness.heading()} is not {word}, so that part of the healer's work does nothing for it."
            for illness in inputs.illnesses
            for care, word in (("treat", "treatable"), ("cure", "curable"), ("operate", "operable"))
            if care in inputs.care and getattr(illness, word) is None
        ]
        ever = odds.ever_knocked_out
        worst = f"Your chance of being knocked out{' or killed' if odds.dead.possible else ''} on the way is {ever}."
        if odds.exact and not ever.possible:
            worst = "It does not knock you out in that time."
        ill, aim = lines[0].values[-1], Aim(ordeal, odds)
        if not odds.dead.possible:
            aim = (
                aim._replace(well="be well by then", lost=_is_ill)
                if ill
                else aim._replace(well="stay conscious", lost=_fainted)
            )
        return {
            "headline": f"After {duration(inputs.lasts)}, your chance of still being ill is {ill}. {worst}",
            "aim": aim,
            "caveats": odds.caveats() + unhelped,
            **odds_charts.outlook(odds),
            "facts": [*caught, ("Once it is over, recovery takes", views.recovery(member))],
            "chart": odds_charts.over_time(odds.calendar, "over-time", "The course of it", times, lines),
            "stages": views.stage_chart(member, f"Where you stand after {duration(inputs.lasts)}"),
            "story": story,
            "card": views.story_card(story, inputs.character),
        }

    def on_catch(self, name: str) -> Effects:
        return self.edits.append("illnesses", ILLNESSES[name].write(), opened=False)


class IllnessPage(PageWidget):
    model = IllnessModel
