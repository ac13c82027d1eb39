"""What a game gets for its `Mechanics`: ordeals, a party, evenings, a shelf, and all that the designer's tools ask."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from hazards_core.engine.values import replace
from hazards_core.schema.finding import Claim, Finding
from hazards_core.schema.game import Game, forget_answers
from hazards_core.schema.matchup import Matchup
from hazards_core.schema.rulebook import Overlay
from hazards_core.schema.scenario import Measure, Scenario
from hazards_core.schema.shown import Shown

from .book import PARTIAL
from .calibration import Neighbour, exposure
from .carrying import ToCome
from .character import BaseCharacter, TimelineParty
from .check import BaseCheck, check_with_a_partial
from .choose import Choose, Taken
from .defaults import fill_in
from .evening import Evening
from .hazard import BaseHazard, Meet
from .mechanics import Mechanics
from .one_roll import OneRoll
from .ordeal import BaseOrdeal
from .own_process import OwnProcess
from .purity import Surroundings
from .rating import Easing
from .referee import Referee
from .shelf import BaseShelf
from .state import is_ours
from .trying import check_classes, check_parts, explained, try_events

STEPS = 8  # how many times an impact report looks at an ordeal


class TimelineGame(Mechanics):
    easing = Easing
    # For a blank ordeal and a risk, each of the book's hazards at every dose, the least first.
    ladders: Callable[[Any, str], Iterator[list[Neighbour]]] | None = None

    def __init__(self) -> None:
        if not is_ours(type(self)):
            check_classes(self)
            roots = [self, BaseCharacter.in_game(self.book), *self.events]
            self.referee = Referee(self, Surroundings(roots, skipped={*vars(TimelineGame), *vars(Game)}))
            forget_answers()
        book = self.book
        if hasattr(book, "mechanics"):
            book.start_afresh()
        if PARTIAL in book.numbers and not BaseCheck.is_in(book):
            check_with_a_partial(book)
        book.mechanics, self.target, self.time = self, book.target, book.calendar.field("Time")
        self.character, self.party = BaseCharacter.in_game(book), TimelineParty.in_game(book)
        self.ordeal, self.shelf = BaseOrdeal.in_game(book), BaseShelf.in_game(book)
        self.hazard, self.meet = BaseHazard.in_game(book), Meet.in_game(book)
        self.kinds = {self.ordeal: "ordeal"}
        with explained(self, "`samples` must be characters with names, whose keys are allowed"):
            fill_in(self)
        book.add(self.events, self.running)
        events = {
            BaseCheck.in_game(book): "Any check",
            Choose.in_game(book): "A choice",
            self.meet: "A hazard of your own",
        }
        book.add(events, {ToCome.in_game(book): "An event still to come"})
        book.running.records |= {kind.do: kind.in_game(book) for kind in (OwnProcess, Taken)}
        self.own_events = list(book.events.records.values())  # as against those that are registered
        check_parts(self)
        if self.referee:
            try_events(self)

    def read_evening(self, document: dict[str, Any]) -> Evening:
        return Evening.from_document(self.ordeal, document)

    def cases(self, character: Any = None) -> Iterator[Scenario]:
        yield from super().cases(character)
        yield from self._each_event(character or self.ordinary).values()

    def _each_event(self, who: Any) -> dict[str, BaseOrdeal]:
        """Each of its events by itself, followed for a day."""
        events = {words: self.book.events.read(kind.blank()) for kind, words in self.events.items()}
        day = self.book.calendar.day
        return {
            words: self.ordeal(title=words, until=day, character=who, events=(event,))
            for words, event in events.items()
            if not event.needs()
        }

    def cast(self, scenario: Any) -> dict[str, Scenario]:
        if not scenario.has_one_character:
            return {
                member.name or f"member {number}": replace(
                    scenario,
                    party=(member,),
                    **scenario.share_of(number - 1),
                    events=tuple(replace(scenario.events[place - 1], who=()) for place in _befalling(scenario, member)),
                )
                for number, member in enumerate(scenario.party, 1)
            }
        others = {sample.name: sample for sample in self.samples.values() if sample != scenario.character}
        own = scenario.character.name
        everyone = {own if own and own not in others else "your character": scenario.character, **others}
        return {name: replace(scenario, character=who) for name, who in everyone.items()}

    def cast_paths(self, scenario: Scenario, path: str) -> list[str | None]:
        if not (isinstance(scenario, BaseOrdeal) and scenario.party and path.startswith("events.")):
            return super().cast_paths(scenario, path)
        _, number, key = path.split(".", 2)
        events = (_befalling(scenario, member) for member in scenario.party)
        return [f"events.{own.index(int(number)) + 1}.{key}" if int(number) in own else None for own in events]

    def one_roll_tables(self, scenario: Scenario) -> Sequence[Shown]:
        return [OneRoll(member) for member in scenario.odds().members] if isinstance(scenario, BaseOrdeal) else []

    def hazards(self, rule_sets: Sequence[Overlay]) -> Iterator[Matchup]:
        for name, ordeal in self._each_event(self.ordinary).items():
            yield from self.against_samples(name, ordeal)

    def against_samples(self, name: str, scenario: Scenario) -> Iterator[Matchup]:
        """One for one character is tried at several times. A trial has several lengths, or runs to its end."""
        if not isinstance(scenario, BaseOrdeal) or scenario.party:
            return super().against_samples(name, scenario)
        if lasts := exposure(scenario):
            # Looking in after 4 rounds would count a fifth check, and miss whatever comes later of the first four.
            everyone = self.everyone(name, scenario, self.steps_to(lasts))
            return (each._replace(path="events.1.lasts", dosed="from {} of it") for each in everyone)
        last_event = max((event.at for event in scenario.events), default=0)
        times = () if scenario.runs_on else [time for time in self.steps_to(scenario.until) if time >= last_event]
        return self.everyone(name, scenario, times)

    def everyone(self, name: str, ordeal: BaseOrdeal, times: Sequence[int], sample: bool = False) -> Iterator[Matchup]:
        for who in self.samples.values():
            yield Matchup(name, who.name, replace(ordeal, character=who), "until", times, sample=sample)

    def steps_to(self, end: int) -> list[int]:
        """Round times that lead up to `end`. None for an ordeal that is over at once."""
        calendar = self.book.calendar
        unit = next((unit for unit in (calendar.day, calendar.hour) if end >= 3 * unit), 1)
        step = unit * max(1, -(-end // (unit * STEPS)))
        return [*range(step, end, step), end] if end else []

    def short_measures(self, scenario: Scenario) -> Mapping[str, Measure]:
        measures = dict(super().short_measures(scenario))
        if not isinstance(scenario, BaseOrdeal):
            return measures
        labels = {"death": "Death", "ever-knocked-out": "Knock-out"}
        means = sorted(scenario.means(), key=self.character.supplies.__contains__)  # a hurt is the graver
        chances = {name: measures[name]._replace(label=label) for name, label in labels.items()}
        return chances | {name: measures[name] for name in means}

    def claims(self, character: Any) -> list[Claim]:
        """The promises that the audit checks for a character."""
        return list(map(Claim, self.promises(character)))

    def audited(self, house_rules: Overlay, character: Any) -> Iterator[Matchup]:
        """The hazards that the audit tries on a character."""
        for each in self.hazards([house_rules]):
            if each.who == self.ordinary.name:
                yield each._replace(who="", scenario=replace(each.scenario, character=character))

    def audit(self, house_rules: Overlay, character: Any = None) -> list[Finding]:
        """Findings of its own, besides those that the audit makes from `claims` and `audited`."""
        return []


def _befalling(ordeal: BaseOrdeal, member: BaseCharacter) -> list[int]:
    """The numbers of the events that happen to one of a party."""
    return [number for number, each in enumerate(ordeal.events, 1) if each.befalls(member, ordeal.party)]
