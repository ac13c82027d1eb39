"""How long until I am rested?"""

from typing import Annotated, Any

from hazards_core.incarna.rules.encumbrance import Burden
from hazards_core.incarna.rules.exhaustion import SORTS
from hazards_core.incarna.scenarios.exhaustion import Exhaustion
from hazards_core.schema.fields import count
from hazards_core.schema.lengths import feet
from hazards_core.schema.records import Part

from ..incarna import scenes
from ..timeline.party import Parties
from ..ui.challenge import Challenge
from ..ui.charts import LINE_TONES, Bars, Series, number
from ..ui.editor import Editor
from ..ui.effects import Effects, OfferUndo
from ..ui.raw_inputs import Edited
from ..ui.scene import Scene
from ..ui.widget import PageWidget


class Inputs(Edited):
    scenario: Annotated[Exhaustion, Part("", Exhaustion)]


CHALLENGES = (
    Challenge(
        "extreme",
        "Have two extreme measures and no simple ones. How long is the rest now?",
        lambda inputs, view: inputs.scenario.measures_now.extreme == 2 and not inputs.scenario.measures_now.simple,
    ),
    Challenge(
        "cap",
        "Pile on non-lethal measures. How high does the level go?",
        lambda inputs, view: inputs.scenario.measures_now.non_lethal >= 6,
    ),
)


class ExhaustionModel(Editor[Inputs]):
    slug = "exhaustion"
    shape = Inputs
    parties = Parties()
    challenges = CHALLENGES
    first_example = "after-a-forced-march"
    sorts = SORTS

    def on_member(self, name: str) -> Effects:
        member = self.parties.member(name)
        burden = Burden(member, member.items, self.book.under(self.house_rules()))
        yield OfferUndo(f"This is now {name}, with their exhaustion and their load.")
        self.entered.put("scenario.measures_now", {"simple": member.exhaustion, "from_load": burden.from_load})
        self.entered.put("scenario.speed", member.speed)
        self.entered.put("scenario.max_hp", member.max_hp)

    def scene(self) -> Scene:
        return scenes.stairs(self.context["answer"], self.step)

    def view(self, inputs: Inputs) -> dict[str, Any]:
        answer = inputs.scenario.odds()
        rests, moments = answer.short_rests, answer.moments
        series = [
            Series(words, [getattr(moment.measures, sort) for moment in moments], tone)
            for (sort, words), tone in zip(SORTS.items(), LINE_TONES, strict=False)
        ]
        time = "never" if rests is None else f"{answer.hours} hours, the time of {count(rests, 'Short Rest')}"
        facts = [
            ("Speed", f"{feet(answer.speed)} of {feet(inputs.scenario.speed)}"),
            ("Maximum HP", f"{answer.max_hp} of {inputs.scenario.max_hp}"),
            ("Rest needed, in all", time),
        ]
        steps = [str(step) for step in range(len(moments))]
        return {
            "headline": answer.sentence(),
            "answer": answer,
            "facts": [] if answer.dead else facts,
            "chart": Bars(
                "measures", "The measures left after each step", "Step", "Measures", steps, series, say=number
            ),
        }


class ExhaustionPage(PageWidget):
    model = ExhaustionModel
