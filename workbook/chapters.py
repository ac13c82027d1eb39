"""The table of contents."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from hazards_core.errors import InputError
from hazards_core.games import GAMES
from hazards_core.schema.names import among

from .games import GameUI, game_uis

LEARN, PLAY, DESIGN = "Learn", "Play", "Design"
HOMEBREW = "Homebrew"  # the section for the notebooks that a served folder adds


class Chapter(NamedTuple):
    """`slug` names its notebook and template. Links and saved files hold it, so it is permanent."""

    slug: str
    page: str  # its module and class in `pages/`, or for a package's their whole name
    title: str
    section: str
    blurb: str
    games: str = ""  # whose rules it has, if not its section's game or else every game with chapters
    game: str = ""  # the name of the game whose section it is in, unless that is one of ours

    def of_game(self, game: str, title: str) -> "Chapter":
        return self._replace(section=title, games=title, game=game)

    @property
    def description(self) -> str:
        """What a chat program or a search engine says of a link to it."""
        titles = [ui.book.title for ui in game_uis() if ui.chapters and ui.is_ours]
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
    Chapter("ordeal", "ordeal:OrdealPage", "Ordeals", PLAY, "Everything at once, for a whole party."),
    Chapter("table", "table:TablePage", "The table", PLAY, "Run an evening from your phone."),
    Chapter("sheet", "sheet:SheetPage", "GM's sheet", PLAY, "The rules on two printed pages."),
    Chapter("house-rules", "house_rules:HouseRulesPage", "House rules", DESIGN, "Change any number or ruling."),
    Chapter("variants", "variants:VariantsPage", "Variants", DESIGN, "Say what you want, and get the rules."),
    Chapter("workshop", "workshop:WorkshopPage", "The workshop", DESIGN, "Build a hazard of your own."),
    Chapter("bench", "bench:BenchPage", "The bench", DESIGN, "Compare, sweep, solve and rank."),
    Chapter("audit", "audit:AuditPage", "Audit", DESIGN, "Cliffs, loopholes and broken promises."),
    Chapter("beside", "beside:BesidePage", "Beside fifth edition", DESIGN, "The same hazard in two games.", "both"),
)
SHARED = (*BEFORE_THE_GAMES, *AFTER_THE_GAMES)
# After its own chapters, if it is not ours.
IN_A_GAMES_MENU = ("table", "workshop", "party", "ordeal", "sheet", "house-rules", "variants")
SERVE_ANY_GAME = (*IN_A_GAMES_MENU, "bench", "audit")


def _own(ui: GameUI) -> Iterator[Chapter]:
    for slug, page, title, blurb in ui.chapters:
        chapter = Chapter(slug, page, title, ui.book.title, blurb)
        yield chapter if ui.is_ours else chapter.of_game(ui.book.game, ui.book.title)


@cache
def _listed(games: tuple[tuple[GameUI, tuple[object, ...]], ...]) -> dict[str, Chapter]:
    """Each game comes with its chapters, which a published notebook adds itself to."""
    own: list[Chapter] = []
    taken = (LEARN, PLAY, DESIGN, HOMEBREW, *(ui.book.title for ui, _ in games if ui.is_ours))
    for ui, _ in games:
        slugs = {chapter.slug for chapter in _own(ui)} & {chapter.slug for chapter in (*SHARED, *own)}
        if not ui.is_ours and (slugs or among(ui.book.title, taken)):
            reason = f"The menu has “{min(slugs) if slugs else ui.book.title}” already. Choose another name."
            GAMES.refuse(ui.book.game, InputError(reason))
        else:
            own += _own(ui)
    return {chapter.slug: chapter for chapter in (*BEFORE_THE_GAMES, *own, *AFTER_THE_GAMES)}


def _contents() -> dict[str, Chapter]:
    return _listed(tuple((ui, ui.chapters) for ui in game_uis()))


class _Chapters(Mapping[str, Chapter]):
    """The shared chapters, and those of the games that there are now."""

    def __getitem__(self, slug: str) -> Chapter:
        return _contents()[slug]

    def __iter__(self) -> Iterator[str]:
        return iter(_contents())

    def __len__(self) -> int:
        return len(_contents())


CHAPTERS = _Chapters()

# The chapter that opens each kind of file that is not a scenario.
KEPT_IN = {"shelf": "workshop", "variant": "variants", "party": "party"}
# The chapters that hold only a search, or store their own work.
NOT_PERSISTENT = ("index", "course", "glossary", "party", "table", "sheet", "house-rules")


def persistent() -> list[str]:
    """The chapters whose inputs are kept for another day."""
    return [slug for slug in CHAPTERS if slug not in NOT_PERSISTENT]


def in_section(section: str) -> list[Chapter]:
    own = [chapter for chapter in CHAPTERS.values() if chapter.section == section]
    games = (ui.book.game for ui in game_uis() if ui.book.title == section and not ui.is_ours)
    return own + [CHAPTERS[slug].of_game(game, section) for game in games for slug in IN_A_GAMES_MENU]


def sections(more_games: Iterable[str] = ()) -> list[str]:
    """Every game that is not ours has one. `more_games` are the titles of any that are registered elsewhere."""
    first = [chapter.section for chapter in CHAPTERS.values() if chapter not in AFTER_THE_GAMES]
    others = [*(ui.book.title for ui in game_uis() if not ui.is_ours), *more_games]
    return list(filter(None, dict.fromkeys([*first, *others, *(chapter.section for chapter in AFTER_THE_GAMES)])))
