"""What does a sleepless week cost?"""

from typing import Annotated, Any, ClassVar

from hazards_core.immortal_legacy.hazards.drains import Start
from hazards_core.immortal_legacy.hazards.sleep import nightly_hp
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.quantities import DAY, duration
from hazards_core.immortal_legacy.track import penalty
from hazards_core.schema.fields import Whole, count

from ..immortal_legacy import views
from ..immortal_legacy.drain_view import Draining, chances_at, drain_scene, drain_stamp, drain_view, guess_length
from ..timeline import verdicts
from ..timeline.calculator import Calculator
from ..timeline.character_panel import CharacterPanel
from ..ui.challenge import Challenge
from ..ui.widget import PageWidget


class Inputs(Draining):
    mp: Annotated[int | None, Whole("MP a night restores", 0, 1000)] = None
    sp: Annotated[int | None, Whole("SP a night restores", 0, 1000)] = None


CHALLENGES = (
    Challenge(
        "sure",
        "Find the longest watch that you are sure to stay awake for.",
        lambda inputs, view: (
            view["odds"].conscious.certain and not chances_at(inputs.lasts + DAY // 2, view)["conscious"].certain
        ),
    ),
    Challenge(
        "week",
        "Find someone with better than even odds of staying awake for 6 days.",
        lambda inputs, view: inputs.lasts >= 6 * DAY and view["odds"].conscious > 0.5,
    ),
)


class WakefulnessModel(Calculator[Inputs]):
    slug = "wakefulness"
    shape = Inputs
    challenges = CHALLENGES
    scene, stamp = drain_scene, drain_stamp
    opening: ClassVar = {"lasts": "4 days"}
    character = CharacterPanel(("stamina", "vitality"))

    def scenario(self, inputs: Inputs) -> Ordeal:
        return inputs.ordeal(inputs.lasts, Start(what="awake"))

    def guess(self, ordeal: Ordeal) -> dict[str, Any]:
        return guess_length(ordeal)

    def view(self, inputs: Inputs) -> dict[str, Any]:
        view = drain_view(self, inputs, "Your chance of staying awake", "be awake")
        member, further, nights = view["member"], view["further"], inputs.lasts // DAY
        headline = (
            f"After {duration(inputs.lasts)} without sleep, your chance of still being awake is"
            f" {verdicts.conscious(view['odds'])}"
        )
        usual = member.end.given(lambda body: body.timers).map(lambda body: penalty(body, member.rules))
        headline += f", typically at −{usual.quantile()} to every check." if usual and usual.quantile() else "."
        nightly = {"HP": nightly_hp(inputs.character), "MP": inputs.mp, "SP": inputs.sp}
        missed = [f"all {name}" if rate is None else f"up to {rate * nights} {name}" for name, rate in nightly.items()]
        facts = [
            ("Likely to drop off", views.likely(further.time_of_knockout(), further.history.until, view["in_rounds"])),
            (f"Recovery lost over {count(nights, 'night')}", ", ".join(missed) if nights else "none"),
            ("Recovery takes", view["recovery"]),
        ]
        return view | {"headline": headline, "facts": facts}


class WakefulnessPage(PageWidget):
    model = WakefulnessModel
