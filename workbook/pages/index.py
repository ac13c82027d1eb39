"""The front page."""

from typing import Annotated, Any

from hazards_core.immortal_legacy.hazards.falling import Fall
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.schema.fields import Height
from hazards_core.schema.lengths import feet

from ..immortal_legacy import scenes
from ..immortal_legacy.playback import playback_of
from ..immortal_legacy.situation import Situation
from ..timeline import verdicts
from ..timeline.calculator import Calculator
from ..timeline.well_spent import Aim
from ..ui.scene import Scene
from ..ui.widget import PageWidget


class Inputs(Situation):
    height: Annotated[int, Height("A fall of")] = 55


class IndexModel(Calculator[Inputs]):
    slug = "index"
    shape = Inputs
    keeps = False

    def scenario(self, inputs: Inputs) -> Ordeal:
        return inputs.ordeal(0, Fall(height=inputs.height))

    def scene(self) -> Scene:
        return scenes.cliff(playback_of(self), Fall(height=self.inputs.height), "height")

    def view(self, inputs: Inputs) -> dict[str, Any]:
        ordeal = self.scenario(inputs)
        odds = ordeal.odds()
        headline = f"From {feet(inputs.height)}, {verdicts.verdict(odds, 'walk away')}."
        return {
            "headline": headline,
            "aim": Aim(ordeal, odds, "walk away"),
            "chances": odds.statuses(),
            "story": inputs.story(ordeal),
        }


class IndexPage(PageWidget):
    model = IndexModel
