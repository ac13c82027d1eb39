"""Will my Chi last?"""

from random import randrange
from typing import Annotated, Any

from hazards_core.engine.values import replace
from hazards_core.incarna.rules.chi import ACTS, Adept
from hazards_core.incarna.scenarios.chi import Chi
from hazards_core.schema.fields import count
from hazards_core.schema.records import Part

from ..incarna import scenes
from ..timeline.party import Parties
from ..ui.challenge import Challenge
from ..ui.charts import Bars, Series, number
from ..ui.editor import SEED, SEEDS, Editor
from ..ui.effects import Effects, OfferUndo
from ..ui.raw_inputs import Edited
from ..ui.scene import Scene
from ..ui.widget import PageWidget


class Inputs(Edited):
    scenario: Annotated[Chi, Part("", Chi)]
    seed: Annotated[int, SEED] = 1


CHALLENGES = (
    Challenge(
        "short",
        "Raise the Aptitude until you cannot run short.",
        lambda inputs, view: inputs.scenario.character.aptitude > 2 and not view["odds"].runs_short.possible,
    ),
    Challenge(
        "corrupt",
        "Add some corruption, and see it lock the Well.",
        lambda inputs, view: view["play"].state.corruption > 0,
    ),
)


class ChiModel(Editor[Inputs]):
    slug = "chi"
    shape = Inputs
    parties = Parties()
    challenges = CHALLENGES
    first_example = "a-night-watch"

    def scene(self) -> Scene:
        return scenes.well(self.inputs.scenario, self.context["play"], self.step)

    def view(self, inputs: Inputs) -> dict[str, Any]:
        chi = inputs.scenario
        odds, play = chi.odds(), chi.play(inputs.seed)
        steps = range(len(chi.steps) + 1)
        spreads = [odds.history.at(step) for step in steps]
        series = [
            Series("In the Well", [spread.mean(lambda now: now.free_well) for spread in spreads]),
            Series("In the Pool", [spread.mean(lambda now: now.free_pool) for spread in spreads], "second"),
        ]
        names = ["At first", *(act.heading() for act in chi.steps)]
        return {
            "headline": odds.sentence(),
            "odds": odds,
            "play": play,
            "steps": [
                (name, play.at(step), [note for note in play.log if note.time == step])
                for step, name in enumerate(names)
            ],
            "chart": Bars(
                "chi", "Mean usable Chi after each step", "Step", "Chi", list(map(str, steps)), series, say=number
            ),
        }

    def on_member(self, name: str) -> Effects:
        member = self.parties.member(name)
        adept = replace(member.chi or Adept(), constitution_modifier=member.constitution_modifier)
        steps = [act for act in self.inputs.scenario.steps if not act.barred(adept)]
        dropped = len(self.inputs.scenario.steps) - len(steps)
        yield OfferUndo(
            f"This is now {name}" + (f", less {count(dropped, 'step')} that they cannot take." if dropped else ".")
        )
        self.entered.put("scenario.character", adept.write())
        self.entered.put("scenario.steps", [ACTS.write(act) for act in steps])

    def on_reroll(self) -> None:
        self.entered.put("seed", randrange(SEEDS))
        self.entered.put("scenario.dice", None)


class ChiPage(PageWidget):
    model = ChiModel
