"""How bad is this dose?"""

from typing import Annotated, Any, ClassVar

from hazards_core.engine.fields import Flag, Whole, count
from hazards_core.engine.records import Part, replace
from hazards_core.immortal_legacy.body import Body, Table
from hazards_core.immortal_legacy.concoctions import Antidote
from hazards_core.immortal_legacy.event import TIMING
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.poison import Poison
from hazards_core.immortal_legacy.quantities import LONGEST, Duration
from hazards_core.immortal_legacy.samples import POISONS
from hazards_core.immortal_legacy.track import hurt, status

from .. import views
from ..calculator import Calculator, Situation

UNKILLABLE = 10**9


class Inputs(Situation):
    poison: Annotated[Poison, Part("Poison", Poison, without=TIMING)]
    doses: Annotated[int, Whole("Doses", 1, 20)] = 1
    gap: Annotated[int, Duration("Between doses")] = 1
    has_antidote: Annotated[bool, Flag("An antidote is at hand")] = False
    antidote_at: Annotated[int, Duration("Taken after")] = 3
    antidote: Annotated[Antidote, Part("The antidote", Antidote, without=TIMING)] = Antidote()


class PoisonPage(Calculator[Inputs]):
    slug = "poison"
    shape = Inputs
    skills = ("vitality",)
    opening: ClassVar = {"poison": POISONS["reed adder venom"].write()}
    ours = POISONS

    def scenario(self, inputs: Inputs) -> Ordeal:
        doses = [replace(inputs.poison, at=min(LONGEST, number * inputs.gap)) for number in range(inputs.doses)]
        antidote = [replace(inputs.antidote, at=inputs.antidote_at)] * inputs.has_antidote
        return inputs.ordeal(min(LONGEST, doses[-1].at + inputs.poison.duration), *doses, *antidote)

    def view(self, inputs: Inputs) -> dict[str, Any]:
        ordeal = self.scenario(inputs)
        odds, story = ordeal.odds(), inputs.telling(ordeal)
        member = odds.members[0]
        # Death would cut the spread short, so the whole of it comes from a body that cannot run out of HP.
        whole = replace(ordeal, character=replace(inputs.character, max_hp=UNKILLABLE, hp=None)).odds()
        damage = whole.members[0].end.map(lambda body: UNKILLABLE - body.hp)
        table, start = Table(inputs.rules, inputs.character), Body(hp=member.start.hp)
        spread = damage.map(lambda dealt: (dealt, status(hurt(start, table, dealt, ""), inputs.rules)))
        return {
            "headline": (
                f"After {count(inputs.doses, 'dose')} of {inputs.poison.name}, {views.verdict(odds.statuses())}."
            ),
            "caveats": odds.caveats() or [f"For the spread of damage: {caveat}" for caveat in whole.caveats()],
            "chances": odds.statuses(),
            "facts": [
                ("No damage at all", damage.chance(lambda dealt: not dealt)),
                ("Mean damage, were you to last", f"{damage.mean():.1f}"),
                ("Most damage" + " seen" * (not whole.exact), max(damage)),
                ("Recovery takes", views.recovery(member)),
            ],
            "spread": views.spread_chart("damage", "The whole spread of damage", "Damage", spread),
            "chart": views.status_chart(odds, "Your chances as it runs"),
            "story": story,
            "card": views.story_card(story, inputs.character),
        }

    def on_poison(self, name: str) -> None:
        self.replace_own("poison", POISONS[name].write(), [poison.write() for poison in POISONS.values()])
