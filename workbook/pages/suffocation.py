"""How long can I stay under?"""

from typing import Annotated, Any, ClassVar

from hazards_core.immortal_legacy.hazards.drains import Start
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.quantities import duration
from hazards_core.schema.fields import Flag

from ..immortal_legacy import views
from ..immortal_legacy.drain_view import Draining, chances_at, drain_scene, drain_stamp, drain_view, guess_length
from ..timeline import verdicts
from ..timeline.calculator import Calculator
from ..ui.challenge import Challenge
from ..ui.widget import PageWidget


class Inputs(Draining):
    strenuous: Annotated[bool, Flag("Swimming or fighting")] = False


def in_rounds(time: int) -> str:
    """`48 rounds (4 minutes)`."""
    return views.rounds(time) + (f" ({duration(time)})" if duration(time) != views.rounds(time) else "")


CHALLENGES = (
    Challenge(
        "held",
        "Stay under until the very moment that your breath runs out.",
        lambda inputs, view: inputs.lasts == view["held"],
    ),
    Challenge(
        "calm",
        "Stop swimming, and stay under for 45 rounds unharmed.",
        lambda inputs, view: not inputs.strenuous and 45 <= inputs.lasts <= view["held"],
    ),
    Challenge(
        "dead",
        "Find the last round at which you can come up with no risk of death.",
        lambda inputs, view: not view["odds"].dead.possible and chances_at(inputs.lasts + 1, view)["dead"].possible,
    ),
)


class SuffocationModel(Calculator[Inputs]):
    slug = "suffocation"
    shape = Inputs
    challenges = CHALLENGES
    scene, stamp = drain_scene, drain_stamp
    opening: ClassVar = {"lasts": "30 rounds", "strenuous": True}

    def scenario(self, inputs: Inputs) -> Ordeal:
        return inputs.ordeal(inputs.lasts, Start(what="suffocating", strenuous=inputs.strenuous))

    def guess(self, ordeal: Ordeal) -> dict[str, Any]:
        return guess_length(ordeal) | {"strenuous": ordeal.events[0].write().get("strenuous")}

    def view(self, inputs: Inputs) -> dict[str, Any]:
        view = drain_view(self, inputs, "Your chances, round by round")
        held = view["drain"].first if view["drain"] else 0
        over = inputs.lasts - held
        if over <= 0:
            headline = (
                f"You can hold your breath for {in_rounds(held)}, so {views.rounds(inputs.lasts)} costs you nothing."
            )
        else:
            verdict = verdicts.verdict_so_far(view["odds"])
            headline = f"Your breath lasts {in_rounds(held)}. After {views.rounds(over)} more, {verdict}."
        facts = [
            *views.turning_points(view["further"], in_rounds=True),
            ("Once breathing, recovery takes", view["recovery"]),
        ]
        return view | {"headline": headline, "facts": facts, "held": held}


class SuffocationPage(PageWidget):
    model = SuffocationModel
