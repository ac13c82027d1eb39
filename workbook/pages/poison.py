"""How bad is this dose?"""

from typing import Annotated, Any, ClassVar

from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.body import Body, Table
from hazards_core.immortal_legacy.hazards.concoctions import Antidote
from hazards_core.immortal_legacy.hazards.poison import Poison
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.quantities import LONGEST, Duration
from hazards_core.immortal_legacy.samples import POISONS
from hazards_core.immortal_legacy.track import hurt, status
from hazards_core.schema.fields import Flag, Whole, count
from hazards_core.schema.records import Part
from hazards_core.timeline.book import TIMING
from hazards_core.timeline.state import CONSCIOUS, DEAD, UNCONSCIOUS

from ..immortal_legacy import scenes, views
from ..immortal_legacy.playback import playback_of
from ..immortal_legacy.situation import ALLY, Situation
from ..timeline import odds_charts, verdicts
from ..timeline.calculator import Calculator
from ..timeline.character_panel import CharacterPanel
from ..timeline.well_spent import Aim
from ..ui.challenge import Challenge
from ..ui.effects import Effects
from ..ui.scene import Scene
from ..ui.widget import PageWidget

UNKILLABLE = 10**9
AGAINST_HP = {CONSCIOUS: "Leaves you some HP", UNCONSCIOUS: "Leaves you none", DEAD: "More than you have"}


NO_FATE = "The spread of damage, its mean and its most are with no Fate spent."


class Inputs(Situation):
    poison: Annotated[Poison, Part("Poison", Poison, without=TIMING)]
    doses: Annotated[int, Whole("Doses", 1, 20)] = 1
    gap: Annotated[int, Duration("Between doses")] = 1
    has_antidote: Annotated[bool, Flag("An antidote is at hand")] = False
    antidote_at: Annotated[int, Duration("Taken after")] = 3
    antidote: Annotated[Antidote, Part("The antidote", Antidote, without=TIMING)] = Antidote()
    ally: Annotated[bool, ALLY] = False


CHALLENGES = (
    Challenge("second", "Take a second dose. Is it twice as deadly?", lambda inputs, view: inputs.doses == 2),
    Challenge(
        "antidote",
        "Take an antidote soon enough to be sure of living through a poison of level 3 or more.",
        lambda inputs, view: inputs.has_antidote and inputs.poison.level >= 3 and not view["chances"]["dead"].possible,
    ),
    Challenge(
        "deadly",
        "Raise the DL until one dose is certain to kill you.",
        lambda inputs, view: inputs.doses == 1 and view["chances"]["dead"].certain,
    ),
)


class PoisonModel(Calculator[Inputs]):
    slug = "poison"
    shape = Inputs
    challenges = CHALLENGES
    character = CharacterPanel(("vitality",))
    opening: ClassVar = {"poison": POISONS["reed adder venom"].write()}
    ours = POISONS

    def scenario(self, inputs: Inputs) -> Ordeal:
        doses = [replace(inputs.poison, at=min(LONGEST, number * inputs.gap)) for number in range(inputs.doses)]
        antidote = (
            [replace(inputs.antidote, at=inputs.antidote_at, unaided=not inputs.ally)] if inputs.has_antidote else []
        )
        return inputs.to_the_end(*doses, *antidote)

    def scene(self) -> Scene:
        return scenes.poison(playback_of(self), self.inputs.poison.name)

    def view(self, inputs: Inputs) -> dict[str, Any]:
        ordeal = self.scenario(inputs)
        odds = ordeal.odds()
        member, story = odds.members[0], inputs.story(ordeal)
        # Death would cut the spread short, so the whole of it comes from a body that cannot run out of HP.
        plan = "never" if (plays_best := inputs.character.spend_fate == "best") else inputs.character.spend_fate
        whole = replace(ordeal, character=replace(inputs.character, max_hp=UNKILLABLE, hp=None, spend_fate=plan)).odds()
        damage = whole.members[0].end.map(lambda body: UNKILLABLE - body.hp)
        table, start = Table(inputs.rules, inputs.character), Body(hp=member.start.hp)
        spread = damage.map(lambda dealt: (dealt, status(hurt(start, table, dealt, ""), inputs.rules)))
        doses = count(inputs.doses, "dose")
        estimate = [f"For the spread of damage, its mean and its most: {whole.caveats()[0]}"] if not whole.exact else []
        return {
            "headline": f"After {doses} of {inputs.poison.name}, {verdicts.verdict(odds)}.{verdicts.not_over(odds)}",
            "caveats": odds.caveats() + estimate + [NO_FATE] * plays_best,
            "aim": Aim(ordeal, odds),
            **odds_charts.outlook(odds),
            "facts": [
                ("No damage at all", member.end.chance(lambda body: body.hp == member.start.hp)),
                ("Mean damage, were you to last", damage.mean().figure()),
                ("Most damage" if whole.exact else "Most damage seen", max(damage)),
                ("Recovery takes", views.recovery(member)),
            ],
            "spread": odds_charts.spread_chart(
                "damage", "The whole spread of damage, were you to last", "Damage", spread, AGAINST_HP
            ),
            "chart": odds_charts.status_chart(odds, "Your chances as it runs"),
            "story": story,
            "card": views.story_card(story, inputs.character),
        }

    def on_poison(self, name: str) -> Effects:
        return self.edits.replace_own("poison", POISONS[name].write(), [poison.write() for poison in POISONS.values()])


class PoisonPage(PageWidget):
    model = PoisonModel
