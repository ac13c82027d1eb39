"""Dealing puzzles: seeded dilemmas in which the choice matters, and the obvious move is often wrong."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar

from hazards_core.engine.tasks import Work, finish, part
from hazards_core.errors import InputError
from hazards_core.games import GAMES
from hazards_core.schema.fields import Choice, Whole, signed
from hazards_core.schema.rulebook import HouseRules, Overlay
from hazards_core.schema.shown import Shown
from hazards_core.timeline.dilemmas import Dilemma, Move, dilemmas
from hazards_core.timeline.mechanics import mechanics_of
from hazards_core.timeline.state import CONSCIOUS

from ..games import game_uis, ui_of
from ..ui.scene import Scene
from .problems import SETS

MIXED = "mixed"
MARGIN = 0.05  # the least chance of living by which the best move beats every other
TRAPS = 0.6  # the share of puzzles that are dealt to have the obvious move wrong
MOST_MOVES, TRIES, STORIES = 4, 30, 10  # ordeals for one puzzle, and stories of each
SET, NUMBER = Whole("Set number", 1, SETS - 1), Whole("Puzzle", 1, 10**6)
NONE_LEFT = (
    "Under these house rules we found no such dilemma in which one move is clearly the best. "
    "Try another topic or set, or go back to the book."
)


@dataclass(frozen=True, repr=False)
class Puzzle(Shown):
    """A dilemma, as it is put to a learner. A game has a subclass for each kind."""

    title: ClassVar[str]
    habit: ClassVar[str]  # the obvious move of this kind, to follow "The obvious move is to"
    skills: ClassVar[tuple[str, ...]]  # that its answer depends on
    cites: ClassVar[tuple[str, ...]] = ()  # the ids of the rules that it depends on

    dilemma: Dilemma

    @classmethod
    def draw(cls, random: Random, house_rules: Overlay) -> Any:
        """An ordeal for one character, in which such a dilemma may come up."""
        raise NotImplementedError

    def fits(self) -> bool:
        """Whether this decision, of all those in its ordeal, is of the kind."""
        return True

    def story(self) -> str:
        """All that the answer depends on, but for the `facts`."""
        raise NotImplementedError

    def why(self) -> str:
        raise NotImplementedError

    def scene(self) -> Scene | None:
        return None

    @property
    def obvious(self) -> Move:
        return self.moves[self.dilemma.decision.usual]

    @property
    def moves(self) -> list[Move]:
        return self.dilemma.moves

    @property
    def best(self) -> Move:
        return self.dilemma.best

    @property
    def rules(self) -> Any:
        return self.dilemma.ordeal.rules

    @property
    def who(self) -> Any:
        return self.dilemma.ordeal.character

    def fill(self, text: str) -> str:
        return self.dilemma.ordeal.book.fill(text, self.dilemma.ordeal.house_rules)

    def facts(self) -> list[str]:
        """Their scores, and how they are now."""
        scores = [f"{skill.capitalize()} {signed(self.who.modifier(skill))}" for skill in self.skills]
        return [*scores, *self.condition()]

    def condition(self) -> list[str]:
        return mechanics_of(self.who).hurts(self.dilemma.body, self.rules)

    def is_fair(self) -> bool:
        is_awake = mechanics_of(self.who).status(self.dilemma.body, self.rules) == CONSCIOUS
        return is_awake and len(self.moves) <= MOST_MOVES and self.dilemma.margin >= MARGIN and self.fits()

    def verdict(self, move: Move) -> str:
        if move == self.best:
            return f"That is the best move: your chance of living is {move.lives}."
        return f"That cuts your chance of living from {self.best.lives} to {move.lives}. Best: “{self.best.words}”."

    def sentence(self) -> str:
        seen = self.dilemma.seen
        roll = f" You rolled {seen.value}, for a total of {seen.total}." if seen else ""
        roll += f" It needed {seen.target}." if seen and seen.target is not None else ""
        return f"{self.who.name}: {', '.join(self.facts())}. {self.story()}{roll}"

    def rows(self) -> list[tuple[Any, ...]]:
        """The moves, without their answers."""
        return [(f"Move {number}", move.words) for number, move in enumerate(self.moves, 1)]

    def columns(self) -> dict[str, list[Any]]:
        return {"move": [move.words for move in self.moves], "lives": [move.lives for move in self.moves]}


def topics(*games: str) -> dict[str, str]:
    kinds = {name: kind.title for game in games for name, kind in ui_of(game).puzzles().items()}
    return {MIXED: "A mix of everything"} | kinds


def _search(kind: type[Puzzle], random: Random, house_rules: Overlay) -> Work[Puzzle | None]:
    """Whether it is to be a trap is settled first, so that neither the obvious move nor its opposite is a safe bet."""
    is_trap, spare = random.random() < TRAPS, None
    for tried in range(TRIES):
        search = dilemmas(kind.draw(random, house_rules), [random.getrandbits(30) for _ in range(STORIES)])
        fair = [each for each in map(kind, (yield from part(search, tried, TRIES))) if each.is_fair()]
        if wanted := [each for each in fair if (each.obvious != each.best) == is_trap]:
            return random.choice(wanted)
        spare = spare or next(iter(fair), None)
    return spare


def dealing(game: str, topic: str, set: int, number: int, house_rules: Overlay) -> Work[Puzzle]:
    """A mixed set takes the kinds in turn, and passes over any that the house rules leave without a dilemma."""
    known = ui_of(game).puzzles()
    kinds = [known[topic]] if topic in known else list(known.values())
    random = Random(f"{game} {topic} {set} {number}")
    for turn in range(len(kinds)):
        if found := (yield from _search(kinds[(number - 1 + turn) % len(kinds)], random, house_rules)):
            return found
    raise InputError(NONE_LEFT)


def deal(
    number: int = 1, set: int = 1, topic: str = MIXED, game: str = "", house_rules: Mapping[str, Any] | None = None
) -> Puzzle:
    """A puzzle of a set, as the chapter deals it. The game is the first that has any, unless it is named."""
    games = [ui.book.game for ui in game_uis() if ui.puzzles()]
    game = Choice("Game", games).read_at("game", game or games[0])
    topic, changed = Choice("Topic", topics(game)).read_at("topic", topic), HouseRules(GAMES[game].book)
    place = SET.read_at("set", set), NUMBER.read_at("number", number)
    return finish(dealing(game, topic, *place, changed.read(house_rules or {})))
