"""Immortal Legacy's members: the Knockout Track, the night's sleep, and what is wearing off."""

from bisect import bisect_right
from operator import attrgetter
from typing import Any

from hazards_core.immortal_legacy.body import Body
from hazards_core.immortal_legacy.hazards.effects import Expiry
from hazards_core.immortal_legacy.hazards.poison import Poisoned
from hazards_core.immortal_legacy.hazards.sleep import night_of
from hazards_core.immortal_legacy.quantities import roughly
from hazards_core.timeline.ordeal_sitting import OrdealSitting
from hazards_core.timeline.state import DEAD

from ..timeline.members import Members
from ..ui.card import Card
from . import views


def nights_in_words(sitting: OrdealSitting) -> dict[int, str]:
    """How each player's night stands. It is interrupted if the clock has stopped for something that befell them."""
    whole, words = sitting.plan.rules.recovery.night, {}
    recent = sitting.log[bisect_right(sitting.log, sitting.now - whole, key=attrgetter("time")) :]
    lying = {line.player: line for line in recent if line.rule == "sleep.lying"}
    just_now = {line.player: line for line in recent if line.rule and line.time == sitting.now}
    for player in sitting.players:
        last, own = lying.get(player.number), just_now.get(player.number)
        if night := night_of(player.state):
            left, is_woken = night.first - sitting.now, player.asking or (own and own is not last)
            state = "night interrupted" if is_woken else "night resumed" if own and left < whole else "asleep"
            words[player.number] = f"{state}, {roughly(left)} to go"
        elif last and "cause" in last.facts:
            words[player.number] = "night given up"
    return words


def countdowns(body: Body, now: int) -> list[str]:
    """How long each dose or other passing thing has left."""
    ends = [(dose.last, dose.name) for dose in body.doses if isinstance(dose, Poisoned)]
    ends += [(each.first, it.source.name) for each in body.expiries if isinstance(each, Expiry) for it in each.ending]
    return [f"{name} wears off in {roughly(end - now)}" for end, name in sorted(set(ends)) if end > now]


class LegacyMembers(Members):
    template = "immortal_legacy/parts.html"
    path = "members"
    card = staticmethod(views.card)

    def cards_in_play(self, sitting: OrdealSitting) -> list[Card]:
        cards, nights = [], nights_in_words(sitting)
        for player in sitting.players:
            body, night = player.state, night_of(player.state)
            awake = body.without(night) if night else body
            card = self.card(awake, player.character, player.rules, sitting.now, player.name)
            sleep = filter(None, [nights.get(player.number)])
            cards.append(card._replace(ongoing=[*sleep, *card.ongoing, *countdowns(body, sitting.now)]))
        return cards

    def party_card(self, member: Any, number: int, rules: Any) -> Card:
        card, marks = super().party_card(member, number, rules), [each.words() for each in member.marks]
        return card if card.status == DEAD else card._replace(ongoing=[*marks, *card.ongoing])
