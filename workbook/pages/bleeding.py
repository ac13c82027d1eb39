"""Can the healer stop it in time?"""

from typing import Annotated, Any

from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.event import Event
from hazards_core.immortal_legacy.hazards.bleeding import Heal, Staunch, Wound
from hazards_core.immortal_legacy.hazards.concoctions import Remedy
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.track import status
from hazards_core.schema.fields import Choice, Flag, Whole, count
from hazards_core.timeline.check import bonus_field

from ..immortal_legacy import scenes, views
from ..immortal_legacy.playback import playback_of
from ..immortal_legacy.situation import ALLY, Situation
from ..timeline import odds_charts, verdicts
from ..timeline.calculator import Calculator
from ..timeline.character_panel import CharacterPanel
from ..timeline.well_spent import Aim
from ..ui.challenge import Challenge
from ..ui.scene import Scene
from ..ui.widget import PageWidget

ROUNDS = 120
HEALERS = {"ally": "An ally", "self": "Yourself", "nobody": "Nobody"}
AIDS = {"none": "Nothing", "item": "HP item", "remedy": "Remedy"}


class Inputs(Situation):
    wounds: Annotated[int, Whole("Bleeding wounds", 1, 50)] = 3
    healer: Annotated[str, Choice("Who applies pressure", HEALERS)] = "ally"
    modifier: Annotated[int, bonus_field("Their Healing modifier")] = 3
    arrives: Annotated[int, Whole("Starting after round", 0, ROUNDS)] = 4
    kit: Annotated[bool, Flag("With a healer's kit")] = False
    compares: Annotated[bool, Flag("Open on the comparison of help")] = False
    aid: Annotated[str, Choice("Something else to hand", AIDS)] = "none"
    aid_round: Annotated[int, Whole("Used after round", 0, ROUNDS)] = 2
    aid_hp: Annotated[int, Whole("HP that it restores", 1, 10_000)] = 5
    aid_wounds: Annotated[int, Whole("Wounds that it closes", 1, 50)] = 1
    ally: Annotated[bool, ALLY] = False


CHALLENGES = (
    Challenge(
        "kit",
        "Give the healer a kit, and bring the chance of death under 5% with 3 wounds or more.",
        lambda inputs, view: inputs.kit and inputs.wounds >= 3 and view["chances"]["dead"] < 0.05,
    ),
    Challenge("self", "Try to stop it yourself.", lambda inputs, view: inputs.healer == "self"),
    Challenge(
        "late",
        "Make the healer so late that you are certain to die.",
        lambda inputs, view: inputs.healer == "ally" and view["chances"]["dead"].certain,
    ),
)


class BleedingModel(Calculator[Inputs]):
    slug = "bleeding"
    shape = Inputs
    challenges = CHALLENGES
    character = CharacterPanel(("healing",))

    def scenario(self, inputs: Inputs) -> Ordeal:
        events: list[Event] = [Wound(count=inputs.wounds)]
        if inputs.aid == "item":
            events.append(Heal(at=inputs.aid_round, hp=inputs.aid_hp, unaided=not inputs.ally))
        if inputs.aid == "remedy":
            events.append(Remedy(at=inputs.aid_round, marks=0, wounds=inputs.aid_wounds, unaided=not inputs.ally))
        if inputs.healer != "nobody":
            given = inputs.modifier if inputs.healer == "ally" else None
            events.append(Staunch(at=inputs.arrives, repeat=1, modifier=given, kit=inputs.kit))
        return inputs.to_the_end(*events)

    def helps(self) -> list[tuple[str, Any]]:
        """The chance of death with and without each kind of help."""
        inputs = replace(self.inputs, healer="ally") if self.inputs.healer == "nobody" else self.inputs
        plans = {"": "never", ", spending Fate on rerolls": "reroll"}
        versions = {"No healer": replace(inputs, healer="nobody")} | {
            ("With a kit" if kit else "Bare hands") + words: replace(
                inputs, kit=kit, character=replace(inputs.character, spend_fate=plan)
            )
            for words, plan in plans.items()
            for kit in (False, True)
        }
        return [(name, self.scenario(version).odds().dead) for name, version in versions.items()]

    def scene(self) -> Scene:
        return scenes.bleeding(playback_of(self), self.scenario(self.inputs))

    def view(self, inputs: Inputs) -> dict[str, Any]:
        ordeal = self.scenario(inputs)
        odds = ordeal.odds()
        member, story = odds.members[0], inputs.story(ordeal)
        untreated = inputs.to_the_end(ordeal.events[0]).odds()
        lost = member.end.map(lambda body: (max(0, body.hp), status(body, member.rules)))
        wounds = count(inputs.wounds, "bleeding wound")
        return {
            "headline": f"With {wounds}, {verdicts.verdict(odds)}.{verdicts.not_over(odds)}",
            "caveats": odds.caveats(),
            "aim": Aim(ordeal, odds),
            **odds_charts.outlook(odds),
            "facts": [
                (
                    "Untreated, dead",
                    views.likely(untreated.members[0].time_of_death(), untreated.until, in_rounds=True),
                ),
                ("Recovery takes", views.recovery(member)),
            ],
            "chart": odds_charts.status_chart(
                odds, "Your chances, round by round", end=odds_charts.settled(odds, inputs.arrives), in_rounds=True
            ),
            "spread": odds_charts.spread_chart("hp", "HP left at the end", "HP", lost),
            "story": story,
            "card": views.story_card(story, inputs.character),
        }


class BleedingPage(PageWidget):
    model = BleedingModel
