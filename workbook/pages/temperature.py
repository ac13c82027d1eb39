"""How soon must I find shelter?"""

from typing import Annotated, Any, ClassVar

from hazards_core.engine.fields import Flag
from hazards_core.engine.records import replace
from hazards_core.immortal_legacy.drains import Relieve, Start
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.quantities import HOUR, Duration, duration

from .. import views
from ..drain_page import Draining, DrainPage


class Inputs(Draining):
    clothed: Annotated[bool, Flag("Dressed for the climate")] = False
    breaks: Annotated[bool, Flag("Step into shelter now and then")] = False
    break_every: Annotated[int, Duration("A break every", low=1)] = 3 * HOUR


class TemperaturePage(DrainPage[Inputs]):
    slug = "temperature"
    shape = Inputs
    opening: ClassVar = {"lasts": "6 hours"}

    def scenario(self, inputs: Inputs) -> Ordeal:
        start = Start(what="exposed", bonus=inputs.rules.clothing.bonus if inputs.clothed else None)
        shelter = Relieve(what="exposed", at=inputs.break_every, repeat=inputs.break_every)
        return inputs.ordeal(inputs.lasts, start, *[shelter] * inputs.breaks)

    def guess(self, ordeal: Ordeal) -> dict[str, Any]:
        breaks = {"breaks": True, "break_every": duration(ordeal.events[1].at)} if ordeal.events[1:] else {}
        return super().guess(ordeal) | {"clothed": "bonus" in ordeal.events[0].write()} | breaks

    def view(self, inputs: Inputs) -> dict[str, Any]:
        view = self.drain_view(inputs, "Your chances, hour by hour")
        otherwise = self.scenario(replace(inputs, clothed=not inputs.clothed)).odds().dead
        facts = [
            *views.turning_points(view["further"]),
            (f"Chance of death if {'not ' * inputs.clothed}dressed for it", otherwise),
            ("Once sheltered, recovery takes", view["recovery"]),
        ]
        headline = f"After {duration(inputs.lasts)} in extreme heat or cold, {views.verdict(view['chances'])}."
        return view | {"headline": headline, "facts": facts}
