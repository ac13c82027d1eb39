"""The front page."""

from typing import Annotated, Any

from hazards_core.immortal_legacy.hazards.falling import Fall
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.quantities import Height

from ..immortal_legacy import views
from ..immortal_legacy.calculator import Calculator, Situation
from ..ui.widget import PageWidget


class Inputs(Situation):
    height: Annotated[int, Height("A fall of")] = 55


class IndexModel(Calculator[Inputs]):
    slug = "index"
    shape = Inputs
    keeps = False

    def scenario(self, inputs: Inputs) -> Ordeal:
        return inputs.ordeal(0, Fall(height=inputs.height))

    def view(self, inputs: Inputs) -> dict[str, Any]:
        odds = self.scenario(inputs).odds()
        return {"headline": f"From {inputs.height} ft, {views.verdict(odds, 'walk away')}.", "chances": odds.statuses()}


class IndexPage(PageWidget):
    model = IndexModel
