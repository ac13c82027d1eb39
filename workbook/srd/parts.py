"""Fifth edition's cards, menus and quick actions. The numbers that each starts with are our samples."""

from collections.abc import Mapping
from typing import Any, ClassVar

from hazards_core.games import timeline_game
from hazards_core.schema.names import capital
from hazards_core.srd.book import BOOK, CALENDAR
from hazards_core.srd.hardships import KINDS
from hazards_core.srd.harm import Dying, Rest, Resting, Sleep, Stable
from hazards_core.srd.injuries import POISONS
from hazards_core.srd.samples import HAZARDS
from hazards_core.timeline.ordeal_sitting import OrdealSitting

from ..timeline.event_menu import EventMenu, Items
from ..timeline.members import Members
from ..timeline.ordeal_extras import OrdealExtras
from ..timeline.table_controls import QuickAction, TableControls
from ..ui.card import Card

LASTS = {"suffocating": "2 minutes", "cold": "6 hours", "heat": "6 hours", "frigid water": "15 minutes"}
LASTS |= {"marching": "12 hours"}


class SrdMembers(Members):
    def card(self, body: Any, character: Any, rules: Any, time: int = 0, name: str = "") -> Card:
        card = super().card(body, character, rules, time, name)
        if body.dead:
            return card
        fuller = {"dying": f"dying: {body.successes} passed, {body.failures} failed"}
        for stable in body.each(Stable):
            fuller[stable.tell("tag")] = f"stable, wakes in {CALENDAR.roughly(stable.first - time)}"
        for rest in body.each(Resting):
            fuller[rest.tell("tag")] = f"Long Rest ends in {CALENDAR.roughly(rest.first - time)}"
        levels = [f"exhaustion {body.exhaustion}"] if body.exhaustion else []
        # Until the hours to wake are rolled, nothing is running to say so.
        unrolled = [] if body.hp or body.each(Dying) or body.each(Stable) else ["stable"]
        ongoing = [*levels, *unrolled, *(fuller.get(words, words) for words in card.ongoing)]
        return card._replace(hp=body.hp, full_hp=character.max_hp, tracks=(), ongoing=ongoing)

    def cards_in_play(self, sitting: OrdealSitting) -> list[Card]:
        """As the log has them, since someone is stable a roll before that step is over."""
        return [self.card(each.latest, each.character, each.rules, sitting.now, each.name) for each in sitting.players]

    def is_hurt(self, member: Any) -> bool:
        """Beyond what their card shows of HP."""
        return bool(member.exhaustion or member.afflictions)


class SrdMenu(EventMenu):
    samples: ClassVar = {str(keys["name"]): timeline_game(BOOK.game).hazard.read(keys) for keys in HAZARDS}

    def groups(self) -> dict[str, Items]:
        spells = {
            what: {"do": "start", "what": what} | ({"lasts": LASTS[what]} if what in LASTS else {}) for what in KINDS
        }
        poisons = {capital(what): {"do": "poison", "what": what} for what in POISONS}
        return {
            "Harm": self.blanks(("fall", "hurt", "ignite", "exhaust")) | poisons,
            "Hardships": {capital(KINDS[what].cause): spell for what, spell in spells.items()},
            "Help": self.blanks(("stabilise", "heal", "extinguish", "stop", "rest", "sleep")),
            "Checks and choices": self.blanks(("check", "choose")),
        }

    def usual_in_a_rule(self) -> Items:
        return super().usual_in_a_rule() | self.blanks(("hurt", "exhaust"))


class SrdControls(TableControls):
    such_as = ", such as hunger,"

    def quick_actions(self) -> Mapping[str, QuickAction]:
        shorter = {"A hardship starts": "A hardship", "An ally's first aid": "First aid", "A Long Rest": "Long Rest"}
        actions = super().quick_actions().items()
        return {shorter.get(words, words): action for words, action in actions if action.event["do"] != Sleep.do}

    def carry_out(self, event: Any, sitting: OrdealSitting, whom: tuple[str, ...]) -> None:
        """A Long Rest lets its time pass too, until it ends or something calls for the GM."""
        super().carry_out(event, sitting, whom)
        ends = [rest.first for name in whom for rest in sitting.player(name).state.each(Resting)]
        if isinstance(event, Rest) and ends and not sitting.due:
            sitting.go_on(max(ends) - sitting.now)


class SrdExtras(OrdealExtras):
    first_example = "off-the-battlements"

    def easings(self) -> str:
        return "half the time or the height, 2 off a DC, rest, first aid, and help that comes twice as soon"
