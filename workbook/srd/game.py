"""Fifth edition, as the shared pages see it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from hazards_core.schema.fields import count, signed

from ..games import GameUI

# The licence asks for these very words.
NOTICE = (
    'This work includes material from the System Reference Document 5.2.1 ("SRD 5.2.1") by Wizards of the Coast LLC, '
    "available at https://www.dndbeyond.com/srd. The SRD 5.2.1 is licensed under the Creative Commons Attribution 4.0 "
    "International License, available at https://creativecommons.org/licenses/by/4.0/legalcode."
)


class FifthEditionUI(GameUI):
    folder = Path(__file__).parent
    credit = f"Fifth edition is the game of the SRD. {NOTICE}"
    worth_varying = "a height, a time, a score"
    cards = "workbook.srd.parts:SrdMembers"
    controls = "workbook.srd.parts:SrdControls"
    menu = "workbook.srd.parts:SrdMenu"
    extras = "workbook.srd.parts:SrdExtras"
    edition = "workbook.srd.edition:SrdEdition"

    def skills_in(self, chapter: str) -> tuple[str, ...]:
        return "constitution", "dexterity"

    def scores(self, skills: Sequence[str]) -> list[str]:
        return ["max_hp", "strength", *skills, "armor", "inspiration"]

    def character_aside(self, who: Any, rules: Any, skills: list[str]) -> list[str]:
        hp = ("" if who.hp is None else f"{who.hp} of ") + f"{who.max_hp} HP"
        saves = (f"{save.capitalize()} save {signed(who.modifier(save, rules))}" for save in self.skills_in(""))
        levels = [f"{count(who.exhaustion, 'level')} of exhaustion"] if who.exhaustion else []
        return [hp, *saves, *levels, *(each.words() for each in who.afflictions)]
