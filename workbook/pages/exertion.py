"""How far can I push?"""

from typing import Annotated, Any, ClassVar

from hazards_core.immortal_legacy.checks import chance_to_pass
from hazards_core.immortal_legacy.event import dl_field
from hazards_core.immortal_legacy.hazards.drain_records import cause_of
from hazards_core.immortal_legacy.hazards.drains import Start, lift_dl
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.quantities import HOUR, LONGEST, Duration, duration
from hazards_core.schema.fields import Choice, Whole
from hazards_core.timeline.one_roll import OneRoll

from ..immortal_legacy import views
from ..immortal_legacy.drain_view import Draining, chances_at, drain_scene, drain_stamp, drain_view, guess_length
from ..timeline import verdicts
from ..timeline.calculator import Calculator
from ..ui.challenge import Challenge
from ..ui.widget import PageWidget

ACTIVITIES = {
    "marching": "March",
    "jogging": "Jog",
    "sprinting": "Sprint",
    "ritual": "Ritual",
    "carrying": "Carry",
    "labor": "Labor",
}


class Inputs(Draining):
    activity: Annotated[str, Choice("Activity", ACTIVITIES)] = "marching"
    dl: Annotated[int, dl_field("First DL")] = 12
    step: Annotated[int, Whole("Rise in DL", 0, 100)] = 1
    interval: Annotated[int, Duration("A check every", low=1)] = HOUR
    grace: Annotated[int, Duration("No checks for")] = 4 * HOUR

    @property
    def start(self) -> Start:
        if self.activity != "labor":
            return Start(what=self.activity)
        return Start(what="labor", dl=self.dl, step=self.step, interval=self.interval, grace=self.grace)

    def pacing(self) -> tuple[int, int]:
        """The grace and the interval."""
        numbers = self.start.numbers(self.rules)
        assert numbers
        return numbers.grace, numbers.interval


CHALLENGES = (
    Challenge(
        "limit",
        "Find the longest march that you are sure to finish.",
        lambda inputs, view: (
            inputs.activity == "marching"
            and view["odds"].conscious.certain
            and not chances_at(inputs.lasts + HOUR, view)["conscious"].certain
        ),
    ),
    Challenge(
        "veteran",
        "Find someone who can march for 14 hours with no risk of collapse.",
        lambda inputs, view: (
            inputs.activity == "marching" and inputs.lasts >= 14 * HOUR and view["odds"].conscious.certain
        ),
    ),
    Challenge(
        "sprint",
        "Sprint until you drop.",
        lambda inputs, view: inputs.activity == "sprinting" and not view["odds"].conscious.possible,
    ),
)


class ExertionModel(Calculator[Inputs]):
    slug = "exertion"
    shape = Inputs
    challenges = CHALLENGES
    scene, stamp = drain_scene, drain_stamp
    opening: ClassVar = {"lasts": "13 hours"}
    activities = ACTIVITIES

    def scenario(self, inputs: Inputs) -> Ordeal:
        return inputs.ordeal(inputs.lasts, inputs.start)

    def guess(self, ordeal: Ordeal) -> dict[str, Any]:
        keys = ordeal.events[0].write()
        return guess_length(ordeal) | {"activity": keys.pop("what", None)} | keys

    def view(self, inputs: Inputs) -> dict[str, Any]:
        view = drain_view(self, inputs, "How far you can push", "be on your feet")
        further, drain, standing = view["further"], view["drain"], verdicts.conscious(view["odds"])
        facts = [
            ("No check for", duration(drain.first) if drain else "(you are already out)"),
            ("Likely to collapse", views.likely(further.time_of_knockout(), further.history.until, view["in_rounds"])),
            ("Recovery takes", view["recovery"]),
        ]
        if inputs.activity == "carrying":
            might = inputs.character.modifier("might")
            lifts = (chance_to_pass(inputs.rules, might, lift_dl(times, inputs.rules)) for times in (1, 2, 3))
            facts.append(("Chance to lift 1, 2 or 3 times your weight", ", ".join(map(str, lifts))))
        doing = cause_of(inputs.activity)
        headline = f"After {duration(inputs.lasts)} of {doing}, your chance of still being on your feet is {standing}."
        if not drain:
            headline = "You are unconscious already, so you cannot begin."
        return view | {"headline": headline, "facts": facts}

    def one_roll(self) -> OneRoll:
        return OneRoll(self.context["member"])

    def on_activity(self, activity: str) -> None:
        self.entered.put("activity", activity)
        grace, interval = self.shape.read(self.entered.raw).pacing()
        self.entered.put("lasts", duration(min(LONGEST, grace + 5 * interval)))


class ExertionPage(PageWidget):
    model = ExertionModel
