"""What the pages with Incarna's travellers share."""

from typing import Any

from hazards_core.engine.values import replace
from hazards_core.incarna.rules.route import HURTS, Traveller
from hazards_core.incarna.rules.wear import Walker, Wear, walker, wear_of

from ..timeline.members import Members
from ..ui.card import Card

TONES = {"standing": "conscious", "carried": "unconscious", "dead": "dead"}


def card(who: Walker, wear: Wear, detail: str = "") -> Card:
    state, hurts = wear.state(who.max_hp), {"real damage": wear.real, "malaise": wear.malaise, "fatigue": wear.tired}
    tags = [f"{amount} {name}" for name, amount in hurts.items() if amount]
    laden = [who.condition] if who.condition != "unencumbered" and not wear.dead else []
    return Card(who.name, TONES[state], state.capitalize(), detail, [], wear.hp(who.max_hp), who.max_hp, tags + laden)


class Travellers(Members):
    path = "travellers"
    onward = ("journey", "Plan a journey")

    def samples(self) -> dict[str, Traveller]:
        return {each.name: replace(each, guide=False) for each in self.game.example("the-high-pass").party}

    def conditions(self) -> tuple[str, ...]:
        return (*HURTS, "exhaustion")

    def hurts(self) -> list[str]:
        return list(self.conditions())

    def is_hurt(self, member: Traveller) -> bool:
        return bool(member.exhaustion)

    def validate(self, member: Traveller, rules: Any) -> None:
        """No rule limits their scores."""

    def blanks(self, member: Traveller, rules: Any) -> dict[str, str]:
        return {}

    def party_card(self, member: Traveller, number: int, rules: Any) -> Card:
        who = walker(member, number, rules)
        return card(who, wear_of(who))
