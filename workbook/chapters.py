"""The table of contents."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from .games import GameUI, game_uis

LEARN, PLAY, DESIGN = "Learn", "Play", "Design"
HOMEBREW = "Homebrew"  # the section for the notebooks that a served folder adds


class Chapter(NamedTuple):
    """`slug` names its notebook and template. Links and saved files hold it, so it is permanent."""

    slug: str
    page: str  # its module and class in `pages/`
    title: str
    section: str
    blurb: str
    games: str = ""  # whose rules it has, if not its section's game or else every game with chapters

    @property
    def description(self) -> str:
        """What a chat program or a search engine says of a link to it."""
        titles = [ui.book.title for ui in game_uis() if ui.chapters]
        games = self.games or (self.section if self.section in titles else " and ".join(titles))
        return f"{self.blurb} Play with the hazard rules of {games}, and see their exact odds.".strip()


BEFORE_THE_GAMES = (
    Chapter("index", "index:IndexPage", "Hazards Workbook", "", ""),
    Chapter("course", "course:CoursePage", "The course", LEARN, "Short lessons: guess, then see why."),
    Chapter("practice", "practice:PracticePage", "Practice", LEARN, "Endless problems, with your slips named."),
    Chapter("puzzles", "puzzles:PuzzlesPage", "Puzzles", LEARN, "Find the move that keeps you alive."),
    Chapter("adventure", "adventure:AdventurePage", "A first adventure", LEARN, "Carry medicine over the pass."),
    Chapter("glossary", "glossary:GlossaryPage", "Glossary", LEARN, "Every term, in a line or two."),
)
AFTER_THE_GAMES = (
    Chapter("party", "party:PartyPage", "Your party", PLAY, "Who they are, and how they are."),
    Chapter("table", "table:TablePage", "The table", PLAY, "Run an evening from your phone."),
    Chapter("sheet", "sheet:SheetPage", "GM's sheet", PLAY, "The rules on two printed pages."),
    Chapter("house-rules", "house_rules:HouseRulesPage", "House rules", DESIGN, "Change any number or ruling."),
    Chapter("variants", "variants:VariantsPage", "Variants", DESIGN, "Say what you want, and get the rules."),
    Chapter("workshop", "workshop:WorkshopPage", "The workshop", DESIGN, "Build a hazard of your own."),
    Chapter("bench", "bench:BenchPage", "The bench", DESIGN, "Compare, sweep, solve and rank."),
    Chapter("audit", "audit:AuditPage", "Audit", DESIGN, "Cliffs, loopholes and broken promises."),
    Chapter("beside", "beside:BesidePage", "Beside fifth edition", DESIGN, "The same hazard in two games.", "both"),
)


@cache
def _contents(games: tuple[GameUI, ...]) -> dict[str, Chapter]:
    own = (Chapter(slug, page, title, ui.book.title, blurb) for ui in games for slug, page, title, blurb in ui.chapters)
    return {chapter.slug: chapter for chapter in (*BEFORE_THE_GAMES, *own, *AFTER_THE_GAMES)}


class _Chapters(Mapping[str, Chapter]):
    """The shared chapters, and those of the games that there are now."""

    def __getitem__(self, slug: str) -> Chapter:
        return _contents(game_uis())[slug]

    def __iter__(self) -> Iterator[str]:
        return iter(_contents(game_uis()))

    def __len__(self) -> int:
        return len(_contents(game_uis()))


CHAPTERS = _Chapters()

# The chapter that opens each kind of file that is not a scenario.
KEPT_IN = {"shelf": "workshop", "variant": "variants", "party": "party"}
# The chapters that hold only a search, or store their own work.
NOT_PERSISTENT = ("index", "course", "glossary", "party", "table", "sheet", "house-rules")


def persistent() -> list[str]:
    """The chapters whose inputs are kept for another day."""
    return [slug for slug in CHAPTERS if slug not in NOT_PERSISTENT]


def in_section(section: str) -> list[Chapter]:
    return [chapter for chapter in CHAPTERS.values() if chapter.section == section]


def sections() -> list[str]:
    return list(dict.fromkeys(chapter.section for chapter in CHAPTERS.values() if chapter.section))
