"""The table of contents."""

from typing import NamedTuple

LEARN, LEGACY, INCARNA, PLAY, DESIGN = SECTIONS = ("Learn", "Immortal Legacy", "Incarna", "Play", "Design")
HOMEBREW = "Homebrew"  # the section for the notebooks that a served folder adds


class Chapter(NamedTuple):
    """`slug` names its notebook and template. Links and saved files hold it, so it is permanent."""

    slug: str
    page: str  # its module and class in `pages/`
    title: str
    section: str
    blurb: str

    @property
    def description(self) -> str:
        """What a chat program or a search engine says of a link to it."""
        games = self.section if self.section in (LEGACY, INCARNA) else f"{LEGACY} and {INCARNA}"
        return f"{self.blurb} Play with the hazard rules of {games}, and see their exact odds.".strip()


CHAPTERS = {
    chapter.slug: chapter
    for chapter in (
        Chapter("index", "index:IndexPage", "Hazards Workbook", "", ""),
        Chapter("course", "course:CoursePage", "The course", LEARN, "Short lessons: guess, then see why."),
        Chapter("practice", "practice:PracticePage", "Practice", LEARN, "Endless problems, with your slips named."),
        Chapter("adventure", "adventure:AdventurePage", "A first adventure", LEARN, "Carry medicine over the pass."),
        Chapter("glossary", "glossary:GlossaryPage", "Glossary", LEARN, "Every term, in a line or two."),
        Chapter("basics", "basics:BasicsPage", "Basics", LEGACY, "Checks, the track and Death Marks."),
        Chapter("falling", "falling:FallingPage", "Falling", LEGACY, "Can I survive this drop?"),
        Chapter("fire", "fire:FirePage", "Fire", LEGACY, "How long have I got?"),
        Chapter("hunger", "hunger:HungerPage", "Hunger and thirst", LEGACY, "A day at a time, with no food or water."),
        Chapter("bleeding", "bleeding:BleedingPage", "Bleeding", LEGACY, "Can the healer stop it in time?"),
        Chapter("exertion", "exertion:ExertionPage", "Exertion", LEGACY, "How far can I push?"),
        Chapter("temperature", "temperature:TemperaturePage", "Heat and cold", LEGACY, "How soon must I find shelter?"),
        Chapter("suffocation", "suffocation:SuffocationPage", "Suffocation", LEGACY, "How long can I stay under?"),
        Chapter(
            "wakefulness", "wakefulness:WakefulnessPage", "Wakefulness", LEGACY, "What does a sleepless week cost?"
        ),
        Chapter("illness", "illness:IllnessPage", "Illness", LEGACY, "Will I shake it off?"),
        Chapter("disease", "disease:DiseasePage", "Disease", LEGACY, "How many does an outbreak take?"),
        Chapter("poison", "poison:PoisonPage", "Poison", LEGACY, "How bad is this dose?"),
        Chapter("concoctions", "concoctions:ConcoctionsPage", "Concoctions", LEGACY, "What does this bottle do?"),
        Chapter("symbiotes", "symbiotes:SymbiotesPage", "Symbiotes", LEGACY, "Guest or parasite?"),
        Chapter("ordeal", "ordeal:OrdealPage", "Ordeals", LEGACY, "Everything at once, for a whole party."),
        Chapter("encumbrance", "encumbrance:EncumbrancePage", "Encumbrance", INCARNA, "Can I carry all this?"),
        Chapter("exhaustion", "exhaustion:ExhaustionPage", "Exhaustion", INCARNA, "How long until I am rested?"),
        Chapter("journey", "journey:JourneyPage", "Survival journeys", INCARNA, "Will we get there?"),
        Chapter("chi", "chi:ChiPage", "Chi", INCARNA, "Will my Chi last?"),
        Chapter("party", "party:PartyPage", "Your party", PLAY, "Who they are, and how they are."),
        Chapter("table", "table:TablePage", "The table", PLAY, "Run an evening from your phone."),
        Chapter("sheet", "sheet:SheetPage", "GM's sheet", PLAY, "The rules on two printed pages."),
        Chapter("house-rules", "house_rules:HouseRulesPage", "House rules", DESIGN, "Change any number or ruling."),
        Chapter("variants", "variants:VariantsPage", "Variants", DESIGN, "Name your changes, and see their impact."),
        Chapter("workshop", "workshop:WorkshopPage", "The workshop", DESIGN, "Build a hazard of your own."),
        Chapter("bench", "bench:BenchPage", "The bench", DESIGN, "Compare, sweep, solve and rank."),
        Chapter("audit", "audit:AuditPage", "Audit", DESIGN, "Cliffs, loopholes and broken promises."),
    )
}

# The chapter that opens each kind of file that is not a scenario.
KEPT_IN = {"shelf": "workshop", "variant": "variants", "party": "party"}

# The chapters whose inputs are kept for another day. The rest hold only a search, or store their own work.
LASTING = [
    slug for slug in CHAPTERS if slug not in ("index", "course", "glossary", "party", "table", "sheet", "house-rules")
]

# The chapters whose opening answer a stored key can change, by its first two parts or else its first. A key that is
# not listed may change any chapter's.
ONLY_CHANGES: dict[str, list[str]] = {
    "backup": [],
    "challenges": [],
    "damaged": [],
    "progress": ["course"],
    "party": ["party", "table"],
    "table": ["table"],
    "evening": ["table"],
    **{f"work:{slug}": [slug] for slug in LASTING},
}


def in_section(section: str) -> list[Chapter]:
    return [chapter for chapter in CHAPTERS.values() if chapter.section == section]
