"""How soon must I find shelter?"""

from typing import Annotated, Any, ClassVar

from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.hazards.drains import Relieve, Start
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.quantities import HOUR, Duration, duration
from hazards_core.schema.fields import Flag

from ..immortal_legacy import views
from ..immortal_legacy.drain_view import Draining, chances_at, drain_scene, drain_stamp, drain_view, guess_length
from ..immortal_legacy.situation import ALLY
from ..timeline import verdicts
from ..timeline.calculator import Calculator
from ..ui.challenge import Challenge
from ..ui.widget import PageWidget


class Inputs(Draining):
    clothed: Annotated[bool, Flag("Dressed for the climate")] = False
    breaks: Annotated[bool, Flag("Step into shelter now and then")] = False
    break_every: Annotated[int, Duration("A break every", low=1)] = 3 * HOUR
    ally: Annotated[bool, ALLY] = False


CHALLENGES = (
    Challenge(
        "limit",
        "Find the longest time in the open that cannot kill you.",
        lambda inputs, view: not view["odds"].dead.possible and chances_at(inputs.lasts + HOUR, view)["dead"].possible,
    ),
    Challenge(
        "dress",
        "Dress for it, and last 6 hours with better than even odds.",
        lambda inputs, view: inputs.clothed and inputs.lasts >= 6 * HOUR and view["odds"].dead < 0.5,
    ),
    Challenge(
        "breaks",
        "Use shelter to stay out for 12 hours with no risk of death.",
        lambda inputs, view: inputs.breaks and inputs.lasts >= 12 * HOUR and not view["odds"].dead.possible,
    ),
)


class TemperatureModel(Calculator[Inputs]):
    slug = "temperature"
    shape = Inputs
    challenges = CHALLENGES
    scene, stamp = drain_scene, drain_stamp
    opening: ClassVar = {"lasts": "6 hours"}

    def scenario(self, inputs: Inputs) -> Ordeal:
        start = Start(what="exposed", clothed=inputs.clothed or None)
        shelter = Relieve(what="exposed", at=inputs.break_every, repeat=inputs.break_every, unaided=not inputs.ally)
        return inputs.ordeal(inputs.lasts, start, *([shelter] if inputs.breaks else []))

    def stands_for(self, inputs: Inputs, ordeal: Ordeal) -> bool:
        """Clothing may also be written as a plain bonus of the same size."""
        as_bonus = Start(what="exposed", bonus=inputs.rules.clothing.bonus)
        if ordeal.events[:1] == (as_bonus,):
            ordeal = replace(ordeal, events=(Start(what="exposed", clothed=True), *ordeal.events[1:]))
        return super().stands_for(inputs, ordeal)

    def guess(self, ordeal: Ordeal) -> dict[str, Any]:
        breaks = {"breaks": True, "break_every": duration(ordeal.events[1].at)} if ordeal.events[1:] else {}
        return guess_length(ordeal) | {"clothed": bool({"bonus", "clothed"} & ordeal.events[0].write().keys())} | breaks

    def view(self, inputs: Inputs) -> dict[str, Any]:
        view = drain_view(self, inputs, "Your chances, hour by hour")
        otherwise = self.scenario(replace(inputs, clothed=not inputs.clothed)).odds().dead
        facts = [
            *views.turning_points(view["further"], view["in_rounds"]),
            (f"Chance of death if {'not ' if inputs.clothed else ''}dressed for it", otherwise),
            ("Once sheltered, recovery takes", view["recovery"]),
        ]
        headline = f"After {duration(inputs.lasts)} in extreme heat or cold, {verdicts.verdict_so_far(view['odds'])}."
        return view | {"headline": headline, "facts": facts}


class TemperaturePage(PageWidget):
    model = TemperatureModel
