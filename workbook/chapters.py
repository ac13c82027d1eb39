"""The table of contents."""

from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from .page import Page

LEARN, LEGACY, INCARNA, DESIGN = SECTIONS = ("Learn", "Immortal Legacy", "Incarna", "Design")


class Chapter(NamedTuple):
    """`slug` names its notebook, module and template. Links and saved files hold it, so it is permanent."""

    slug: str
    title: str
    section: str
    blurb: str

    def page(self) -> "type[Page[Any]]":
        name = self.slug.replace("-", "_")
        module = import_module(f"workbook.pages.{name}")
        return getattr(module, name.title().replace("_", "") + "Page")  # type: ignore[no-any-return]


CHAPTERS = {
    chapter.slug: chapter
    for chapter in (
        Chapter("index", "Hazards Workbook", "", ""),
        Chapter("course", "The course", LEARN, "Short lessons: guess, then see why."),
        Chapter("practice", "Practice", LEARN, "Endless problems, with your slips named."),
        Chapter("adventure", "A first adventure", LEARN, "Carry medicine over the pass."),
        Chapter("glossary", "Glossary", LEARN, "Every term, in a line or two."),
        Chapter("sheet", "GM's sheet", LEARN, "The rules on two printed pages."),
        Chapter("basics", "Basics", LEGACY, "Checks, the track and Death Marks."),
        Chapter("falling", "Falling", LEGACY, "Can I survive this drop?"),
        Chapter("fire", "Fire", LEGACY, "How long have I got?"),
        Chapter("hunger", "Hunger and thirst", LEGACY, "A day at a time, with no food or water."),
        Chapter("bleeding", "Bleeding", LEGACY, "Can the healer stop it in time?"),
        Chapter("exertion", "Exertion", LEGACY, "How far can I push?"),
        Chapter("temperature", "Heat and cold", LEGACY, "How soon must I find shelter?"),
        Chapter("suffocation", "Suffocation", LEGACY, "How long can I stay under?"),
        Chapter("wakefulness", "Wakefulness", LEGACY, "What does a sleepless week cost?"),
        Chapter("illness", "Illness", LEGACY, "Will I shake it off?"),
        Chapter("disease", "Disease", LEGACY, "How many does an outbreak take?"),
        Chapter("poison", "Poison", LEGACY, "How bad is this dose?"),
        Chapter("concoctions", "Concoctions", LEGACY, "What does this bottle do?"),
        Chapter("symbiotes", "Symbiotes", LEGACY, "Guest or parasite?"),
        Chapter("ordeal", "Ordeals", LEGACY, "Everything at once, for a whole party."),
        Chapter("encumbrance", "Encumbrance", INCARNA, "Can I carry all this?"),
        Chapter("exhaustion", "Exhaustion", INCARNA, "How long until I am rested?"),
        Chapter("journey", "Survival journeys", INCARNA, "Will we get there?"),
        Chapter("chi", "Chi", INCARNA, "Will my Chi last?"),
        Chapter("house-rules", "House rules", DESIGN, "Change any number or ruling."),
        Chapter("bench", "The bench", DESIGN, "Compare, sweep, solve and rank."),
        Chapter("audit", "Audit", DESIGN, "Cliffs, loopholes and broken promises."),
    )
}


def in_section(section: str) -> list[Chapter]:
    return [chapter for chapter in CHAPTERS.values() if chapter.section == section]
