"""What the table's "Now…" offers at one tap. The numbers that each starts with are our samples."""

import re
from typing import Any, NamedTuple

from hazards_core import InputError
from hazards_core.immortal_legacy.hazards.sleep import BeginNight, night_of
from hazards_core.immortal_legacy.ordeal.sitting import LegacySitting
from hazards_core.schema.dice_fields import Amount
from hazards_core.schema.numerals import dashed

HP = Amount("HP", 1, 10_000)


class Deed(NamedTuple):
    """With `asks`, the GM sees its keys before it happens."""

    event: dict[str, Any]
    asks: bool = False


DEEDS = {
    "A fall": Deed({"do": "fall", "height": "30 ft"}, asks=True),
    "A bite": Deed({"do": "poison", "name": "venom", "level": 2, "dl": 14, "duration": "6 rounds"}, asks=True),
    "A wound": Deed({"do": "wound"}),
    "Fire": Deed({"do": "ignite"}),
    "Cold or heat": Deed({"do": "start", "what": "exposed", "lasts": "3 hours"}, asks=True),
    "A check": Deed({"do": "check", "dl": 12}, asks=True),
    "A meal": Deed({"do": "relieve", "what": "starving", "starts": False}),
    "A drink": Deed({"do": "relieve", "what": "dehydrated", "starts": False}),
    "An antidote": Deed({"do": "antidote"}),
    "First aid": Deed({"do": "staunch"}, asks=True),
    "Put out fire": Deed({"do": "extinguish"}),
    "Shelter": Deed({"do": "stop", "what": "exposed"}),
}


def best_healer(sitting: LegacySitting, patients: tuple[str, ...]) -> int | None:
    """The Healing modifier of whoever else is fittest to give first aid."""
    return max(sitting.helpers("healing", patients), default=None)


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
