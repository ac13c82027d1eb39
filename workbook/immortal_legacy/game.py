"""Immortal Legacy, as the shared pages see it."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hazards_core.immortal_legacy.character import RACES, SKILLS, Character
from hazards_core.immortal_legacy.hazards.falling import crushing
from hazards_core.immortal_legacy.samples import FARMER
from hazards_core.schema.fields import count
from hazards_core.schema.rulebook import Overlay

from ..games import GameUI, SheetParts

if TYPE_CHECKING:
    from ..learning.lessons import Lesson
    from ..learning.problems import Maker
    from ..learning.puzzles import Puzzle
    from ..ui.charts import Chart
    from ..ui.store import Store


SKILLS_IN = {
    "ordeal": ("stamina", "vitality"),
    "workshop": ("guard", "gymnastics", "vitality"),
    "bench": ("stamina", "vitality", "gymnastics", "guard"),
    "audit": ("stamina", "gymnastics", "guard"),
}


class LegacyUI(GameUI):
    folder = Path(__file__).parent
    cards = "workbook.immortal_legacy.members:LegacyMembers"
    controls = "workbook.immortal_legacy.table_controls:LegacyControls"
    worth_varying = "a DL, your ranks, your Size"
    menu = "workbook.immortal_legacy.event_menu:LegacyMenu"
    forms = "workbook.immortal_legacy.event_forms:LegacyForms"
    extras = "workbook.immortal_legacy.ordeal_extras:LegacyExtras"
    credit = "Immortal Legacy is by NSD Games."
    notices = ("Its rules are at wiki.nsdgames.com.",)
    edition = "workbook.immortal_legacy.edition:LegacyEdition"
    character_presets = (("Race", "size", RACES),)
    lasting_track = ("marks", "Death Mark")
    shelf_note = "The Illness, Poison, Concoctions and Symbiotes chapters add to it too."
    chapters = (
        ("basics", "basics:BasicsPage", "Basics", "Checks, the track and Death Marks."),
        ("falling", "falling:FallingPage", "Falling", "Can I survive this drop?"),
        ("fire", "fire:FirePage", "Fire", "How long have I got?"),
        ("hunger", "hunger:HungerPage", "Hunger and thirst", "A day at a time, with no food or water."),
        ("bleeding", "bleeding:BleedingPage", "Bleeding", "Can the healer stop it in time?"),
        ("exertion", "exertion:ExertionPage", "Exertion", "How far can I push?"),
        ("temperature", "temperature:TemperaturePage", "Heat and cold", "How soon must I find shelter?"),
        ("suffocation", "suffocation:SuffocationPage", "Suffocation", "How long can I stay under?"),
        ("wakefulness", "wakefulness:WakefulnessPage", "Wakefulness", "What does a sleepless week cost?"),
        ("illness", "illness:IllnessPage", "Illness", "Will I shake it off?"),
        ("disease", "disease:DiseasePage", "Disease", "How many does an outbreak take?"),
        ("poison", "poison:PoisonPage", "Poison", "How bad is this dose?"),
        ("concoctions", "concoctions:ConcoctionsPage", "Concoctions", "What does this bottle do?"),
        ("symbiotes", "symbiotes:SymbiotesPage", "Symbiotes", "Guest or parasite?"),
    )

    def lessons(self) -> Sequence[Lesson]:
        from .lessons import LESSONS

        return LESSONS

    def problems(self) -> dict[str, Maker]:
        from .problems import MAKERS

        return MAKERS

    def first_problems(self) -> list[Maker]:
        from .problems import FIRST_SET

        return FIRST_SET

    def puzzles(self) -> dict[str, type[Puzzle]]:
        from .puzzles import KINDS

        return KINDS

    def own_character(self, store: Store) -> Character:
        return Character.read(store.get("character") or FARMER)

    def sheet_parts(self, house_rules: Overlay) -> SheetParts:
        from .sheet import sheet_parts

        return sheet_parts(house_rules)

    def skills_in(self, chapter: str) -> tuple[str, ...]:
        return SKILLS_IN.get(chapter, ("stamina",))

    def scores(self, skills: Sequence[str]) -> list[str]:
        return ["size", *(key for skill in skills for key in (SKILLS[skill], skill))]

    def character_aside(self, who: Character, rules: Any, skills: list[str]) -> list[str]:
        hp = ("" if who.hp is None else f"{who.hp} of ") + f"{who.full_hp(rules)} HP"
        stages = [count(who.stages, "tiring stage")] if who.stages else []
        return [hp, *skills, *stages, *(each.words() for each in (*who.marks, *who.afflictions))]

    def active_skills(self) -> list[str]:
        """Our choice. Guard is passive, since a check not made cannot be failed: acid would spare the unconscious."""
        return [skill for skill in SKILLS if skill not in ("stamina", "vitality", "guard")]

    def rules_chart(self, keys: Sequence[str], house_rules: Overlay) -> Chart | None:
        from ..ui.charts import Plot, Series, number

        if "fall.table" not in keys:
            return None
        heights = range(0, 121, 5)
        versions = {"The book": (), **({"Your rules": house_rules} if house_rules else {})}
        lines = [
            Series(name, [crushing(height, self.book.under(rules).fall) for height in heights], tone)
            for (name, rules), tone in zip(versions.items(), ("first", "second"), strict=False)
        ]
        labels = [f"{height} ft" for height in heights]
        return Plot("fall", "Damage for the drop that is left", "Feet", "Damage", labels, lines, number, x=heights)
