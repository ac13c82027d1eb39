"""What the table's "Now…" has in Immortal Legacy. The numbers that each quick action starts with are our samples."""

import re
from collections.abc import Mapping
from typing import Any, ClassVar

from hazards_core import InputError
from hazards_core.immortal_legacy.hazards.sleep import BeginNight, GetUp, night_of
from hazards_core.immortal_legacy.ordeal.sitting import LegacySitting
from hazards_core.schema.dice_fields import Amount
from hazards_core.schema.fields import Text
from hazards_core.schema.numerals import dashed
from hazards_core.schema.records import Slot

from ..timeline.event_menu import Keys
from ..timeline.table_controls import QuickAction, TableControls
from ..ui.component import once_per_screen
from ..ui.effects import Effects
from .event_menu import CAUSE

HP = Amount("HP", 1, 10_000)
QUICK_ACTIONS = {
    "A fall": QuickAction({"do": "fall", "height": "30 ft"}, asks=True),
    "A bite": QuickAction({"do": "poison", "name": "venom", "level": 2, "dl": 14, "duration": "6 rounds"}, asks=True),
    "A wound": QuickAction({"do": "wound"}),
    "Fire": QuickAction({"do": "ignite"}),
    "Cold or heat": QuickAction({"do": "start", "what": "exposed", "lasts": "3 hours"}, asks=True),
    "A check": QuickAction({"do": "check", "dl": 12}, asks=True),
    "A meal": QuickAction({"do": "relieve", "what": "starving", "starts": False}),
    "A drink": QuickAction({"do": "relieve", "what": "dehydrated", "starts": False}),
    "An antidote": QuickAction({"do": "antidote"}),
    "First aid": QuickAction({"do": "staunch"}, asks=True),
    "Put out fire": QuickAction({"do": "extinguish"}),
    "Shelter": QuickAction({"do": "stop", "what": "exposed"}),
}


def change_hp(sitting: LegacySitting, whom: tuple[str, ...], typed: str) -> None:
    """`-5` or `-2d6` is damage, and `+3` or `+2d4` gives HP back and does nothing else."""
    signed = re.fullmatch(r"([-+]) ?(.+)", dashed(typed))
    if not signed:
        raise InputError("Give a sign too: -5 for damage, or +5 for healing.")
    amount = HP.read(signed[2])
    if signed[1] == "-":
        sitting.act("hurt", whom, damage=HP.write(amount))
    else:
        sitting.act("heal", whom, hp=HP.write(amount), item=False)


def sleep(sitting: LegacySitting, whom: tuple[str, ...]) -> None:
    """They lie down, or go on with the night that they began, and it passes unless it brings a roll or harm."""
    if sitting.due:
        raise InputError("A roll is due. Make it first.")
    sitting.act(BeginNight(), whom)
    nights = filter(None, (night_of(sitting.player(name).state) for name in whom))
    if (morning := max((night.first for night in nights), default=None)) and not sitting.due:
        sitting.go_on(morning - sitting.now)


class LegacyControls(TableControls):
    template = "immortal_legacy/table.html"
    inputs: ClassVar = {"hp": Slot(Text("HP, as -5, -2d6 or +3", longest=40), "")}
    such_as = ", such as hunger,"
    stock_hint = "Each meal or drink takes one."

    def sample_party(self) -> list[Any]:
        return [self.game.samples[name] for name in ("veteran", "acrobat", "farmer", "scholar")]

    def quick_actions(self) -> Mapping[str, QuickAction]:
        return QUICK_ACTIONS

    def quick_event(self, name: str) -> Keys:
        """First aid is given by whoever else is fittest to."""
        event = super().quick_event(name)
        if event["do"] == "staunch" and (healers := self.page.play.sitting().helpers("healing", self.chosen())):
            event["modifier"] = max(healers)
        return event

    def aimed(self, choice: str, event: Keys) -> Keys:
        return event if choice.startswith(CAUSE) else super().aimed(choice, event)

    @once_per_screen
    def on_hp(self) -> Effects:
        self.chosen()
        try:
            return self.do(lambda sitting, whom: change_hp(sitting, whom, str(self.entered.get("hp", ""))))
        except InputError as error:
            raise InputError(error.reason, "hp") from None

    def in_bed(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.page.context["shown"].sitting.players if night_of(player.state))

    @once_per_screen
    def on_sleep(self) -> Effects:
        return self.do(sleep)

    def on_sleep_on(self) -> None:
        with self.page.play.pressing() as sitting:
            sleep(sitting, self.in_bed())

    def on_get_up(self, who: str) -> None:
        with self.page.play.pressing() as sitting:
            sitting.act(GetUp(), who)
