"""What a game puts in its editions. The defaults serve any game with a timeline."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from typing import Any, ClassVar

from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.fields import signed
from hazards_core.schema.game import Game
from hazards_core.schema.names import capital
from hazards_core.schema.rulebook import Overlay, Rule
from hazards_core.schema.times import Calendar
from hazards_core.timeline.calibration import trial
from hazards_core.timeline.check import BaseCheck
from hazards_core.timeline.game import TimelineGame
from hazards_core.timeline.ordeal import BaseOrdeal
from hazards_core.timeline.outcome import CharacterOdds, OrdealOdds
from hazards_core.timeline.shelf import BaseShelf, Thing

from ..chapters import CHAPTERS
from ..games import ui_of
from .document import Example, Table
from .examples import Sample

BASICS, OWN = "basics", "own"  # the topic that comes first, and that of the shelf
MOST_SAMPLES = 5  # columns that fit a table
UNKNOWN = "—"  # too much to work out
Median = Callable[[CharacterOdds], int | None]
OUT, DEAD = CharacterOdds.time_of_knockout, CharacterOdds.time_of_death
Extra = Table | Sample | Example


class EditionParts:
    """A game's `GameUI` may name a subclass as its `edition`. A topic is one section's key."""

    left_out: ClassVar[Sequence[str]] = ()  # rules that are about our models, and not about play
    sentences: ClassVar[Mapping[str, int]] = {"choice.made": 1}  # how many are for a player, where the rest are not
    titles: ClassVar[Mapping[str, str]] = {}  # of topics, where the chapter's will not do
    tabled: ClassVar[Sequence[str]] = ()  # rule numbers that its own tables state

    def __init__(self, game: Game, house: Overlay) -> None:
        self.game: Any = game
        self.book, self.house, self.values = game.book, house, game.book.under(house)
        self.chapters = [slug for slug, *_ in ui_of(game.book.game).chapters]

    # Its rules

    def rules(self) -> Iterator[Rule]:
        """As a player is told them, with their numbers still to be filled in."""
        for rule in self.book.rules.values():
            if rule.id not in self.left_out:
                told = re.split(r"(?<=\.) (?=[A-Z])", rule.text)[: self.sentences.get(rule.id)]
                yield rule._replace(text=" ".join(told))

    def topic(self, key: str, page: str) -> str:
        """Where a rule or a number goes: with its chapter, or else with those whose keys begin as its own does."""
        group = key.partition(".")[0]
        if group in ("own", "choice"):
            return OWN
        if page in (*self.chapters, *self.titles) or page not in CHAPTERS:
            return page
        return BASICS if page == "workshop" or group == "check" else group

    def title(self, topic: str) -> str:
        usual = CHAPTERS[topic].title if topic in self.chapters else self.book.groups.get(topic, capital(topic))
        return self.titles.get(topic, "New hazards" if topic == OWN else usual)

    def stat_line(self, affliction: Any) -> str:
        """An affliction from the shelf, without its name."""
        line: str = affliction.stat_line(self.values)
        stats = re.fullmatch(rf"{re.escape(affliction.heading())} \((.*)\)", line)
        return f"{capital(stats[1] if stats else line)}."

    # Its examples and tables

    @property
    def someone(self) -> str:
        """The subject of an example's first sentence."""
        return str(self.game.ordinary.name or "Someone")

    def meeting(self, thing: Thing, shelf: BaseShelf) -> Sample:
        """The example of a thing from the shelf. It raises `InputError` for one that cannot be met by itself."""
        ordeal = trial(thing, None, shelf.hazards, self.house)
        return Sample(capital(thing.heading()), f"{self.someone} meets it, unhurt and with no help.", ordeal)

    def extras(self, topic: str) -> Iterator[Extra]:
        """What follows a topic's rules."""
        if not isinstance(self.game, TimelineGame):
            return
        if topic == BASICS:
            yield from (self.check_example(), self.passing(), self.cast())
        cases = self._cases.get(topic, [])
        for case in cases:
            yield Sample(case.title, f"This befalls {case.character.name or 'someone'}.", case)
        yield from (self.lasting(case.title, case) for case in cases if self._takes_time(case))

    @cached_property
    def _cases(self) -> dict[str, list[BaseOrdeal]]:
        """The game's cases, each under the first topic past the basics that its story cites."""
        topics = {rule.id: self.topic(rule.id, rule.page) for rule in self.rules()}
        cases: dict[str, list[BaseOrdeal]] = {}
        for case in self.game.cases():
            if isinstance(case, BaseOrdeal) and case.has_one_character and case.title:
                case = replace(case.unrolled(), house_rules=self.house)
                cited = (topics.get(note.rule, BASICS) for note in case.play(0).log)
                if topic := next((topic for topic in cited if topic not in (BASICS, OWN)), None):
                    cases.setdefault(topic, []).append(case)
        return {topic: each[:3] for topic, each in cases.items()}

    def _takes_time(self, case: BaseOrdeal) -> bool:
        return any(note.time for note in case.play(0).log)

    @property
    def samples(self) -> list[Any]:
        return list(self.game.samples.values())[:MOST_SAMPLES]

    def ordeal(self, *events: Any, until: int = 0, who: Any = None) -> Any:
        return self.game.ordeal(character=who or self.game.ordinary, until=until, events=events, house_rules=self.house)

    def check_example(self) -> Sample:
        game, skill = self.game, next(iter(self.game.skills))
        check = BaseCheck.in_game(self.book)(skill=skill, dl=game.usual_target)
        opening = f"{self.someone} rolls {capital(skill)} against {game.target} {check.dl}."
        return Sample("A check", opening, self.ordeal(check))

    def cast(self) -> Table:
        def score(skill: str, who: Any) -> str:
            return signed(who.modifier(skill))

        rows = {capital(skill): partial(score, skill) for skill in self.game.skills}
        return self.by_sample("The sample characters", "Check", rows, "What each adds to a check, while unhurt.")

    def passing(self, targets: Sequence[int] = ()) -> Table:
        """From the least of the samples' modifiers to the greatest, and by default around the usual target."""
        game = self.game
        scores = [who.modifier(skill) for who in self.samples for skill in game.skills]
        step = max(1, (max(scores) - min(scores)) // 7)
        targets = targets or [game.usual_target + step * apart for apart in range(-2, 3)]
        rows = (
            [signed(modifier), *(str(game.chance_to_pass(self.values, modifier, target)) for target in targets)]
            for modifier in range(min(scores), max(scores) + 1, step)
        )
        return Table("The chance to pass", ["You add", *(f"{capital(game.target)} {it}" for it in targets)], rows)

    def by_sample(self, title: str, head: str, rows: Mapping[str, Callable[[Any], str]], note: str) -> Table:
        """A column for each sample character."""
        cells = ([name, *(attempt(cell, who) for who in self.samples)] for name, cell in rows.items())
        return Table(title, [head, *(who.name for who in self.samples)], cells, note)

    def living(self, title: str, head: str, ordeals: Mapping[str, BaseOrdeal], note: str) -> Table:
        def lives(ordeal: BaseOrdeal, who: Any) -> str:
            return str(replace(ordeal, character=who).odds().members[0].lives)

        return self.by_sample(title, head, {name: partial(lives, each) for name, each in ordeals.items()}, note)

    def lasting(self, name: str, ordeal: BaseOrdeal) -> Table:
        """How long each sample character lasts in an ordeal that nothing ends."""
        return self.medians(f"{name}: how long they last", {"Out": (ordeal, OUT), "Dead": (ordeal, DEAD)})

    def medians(self, title: str, columns: Mapping[str, tuple[BaseOrdeal, Median]]) -> Table:
        calendar: Calendar = self.game.book.calendar

        @lru_cache(1)  # for the cell beside it
        def odds_of(ordeal: BaseOrdeal) -> OrdealOdds:
            return ordeal.odds()

        def unreached(odds: OrdealOdds, read: Median) -> str:
            return "unlikely" if (odds.ever_knocked_out if read is OUT else odds.dead).possible else "never"

        def median(ordeal: BaseOrdeal, read: Median, who: Any) -> str:
            odds = odds_of(replace(ordeal, character=who, runs_on=True))
            if (time := read(odds.members[0])) is None:
                return f"over {calendar.duration(odds.until)}" if odds.left_going.possible else unreached(odds, read)
            return ("" if odds.exact else "about ") + calendar.elapsed(time).removeprefix("just over ")

        rows = ([who.name, *(attempt(partial(median, *it), who) for it in columns.values())] for who in self.samples)
        is_out = any(read is OUT for _, read in columns.values())
        note = "When it becomes an even chance, with no help." + " Out is unconscious, or worse." * is_out
        return Table(title, ["Who", *columns], rows, note)


def attempt(cell: Callable[[Any], str], who: Any) -> str:
    try:
        return cell(who)
    except InputError:
        return UNKNOWN
