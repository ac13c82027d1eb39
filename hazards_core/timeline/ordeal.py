"""An ordeal: any hazards and treatments, on one character or a party, over time."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import count
from typing import Annotated, Any, ClassVar, Self

from msgspec.structs import force_setattr

from hazards_core.engine import effort
from hazards_core.engine.history import History
from hazards_core.engine.play import play
from hazards_core.engine.question import Question, share_for
from hazards_core.engine.setup import Setup
from hazards_core.engine.table import Face, OverBudget
from hazards_core.engine.tasks import Work, part
from hazards_core.engine.values import replace
from hazards_core.schema.fields import Flag
from hazards_core.schema.game_record import GameFile, PerGame
from hazards_core.schema.names import plain
from hazards_core.schema.party import LARGEST_PARTY
from hazards_core.schema.records import Input, Many, Part, slots_of
from hazards_core.schema.rulebook import HouseRules, Overlay
from hazards_core.schema.scenario import Measure
from hazards_core.schema.times import Time

from .book import TimelineBook
from .character import DICE, BaseCharacter
from .check import BaseCheck
from .event import BaseEvent, brought, every_event
from .hazard import HAZARDS, BaseHazard
from .journal import JOURNAL, Journal
from .measures import mean_tracks, measures_of, run_on
from .migrations import Played
from .ordeal_sitting import OrdealSitting
from .outcome import CharacterOdds, OrdealOdds, Story
from .setups import Setups, aiming, from_the_start
from .stock import drawn
from .validation import validate_ordeal
from .warnings import no_effect, unused_stock


def _nobody(book: Any) -> BaseCharacter:
    return BaseCharacter.in_game(book)()


def _party(book: Any) -> Many:
    return Many("Party", Part("Member", BaseCharacter.in_game(book)), most=LARGEST_PARTY)


ONE_CHARACTER = PerGame(lambda book: _nobody(book).alone(), _nobody)


class BaseOrdeal(Played, GameFile):
    """A game has its own, and need only write one to add keys, such as its `stocks`, or answers."""

    kind: ClassVar[str] = "ordeal"
    book: ClassVar[TimelineBook[Any]]
    played_by: ClassVar[type[OrdealSitting]] = OrdealSitting
    member_odds: ClassVar[type[CharacterOdds]] = CharacterOdds
    stocks: ClassVar[tuple[str, ...]] = ()  # its keys that count the shares of something
    last_keys: ClassVar[tuple[str, ...]] = ("journal",)

    house_rules: Annotated[Overlay, PerGame(HouseRules)] = ()
    until: Annotated[int, Time("Time")]
    runs_on: Annotated[bool, Flag("Then go on until nothing is left going")] = False
    dice: Annotated[tuple[Face, ...], DICE] = ()
    character: Annotated[Any, ONE_CHARACTER] = None
    party: Annotated[tuple[Any, ...], PerGame(_party)] = ()
    events: Annotated[tuple[BaseEvent, ...], PerGame(lambda book: Many("Events", book.events, most=1_000))] = ()
    hazards: Annotated[tuple[BaseHazard, ...], HAZARDS] = ()
    journal: Annotated[Journal, JOURNAL] = ()

    def __post_init__(self) -> None:
        if self.character is None:
            force_setattr(self, "character", _nobody(self.book))  # type: ignore[arg-type]

    def validate(self) -> None:
        validate_ordeal(self)

    @property
    def rules(self) -> Any:
        return self.book.under(self.house_rules)

    @property
    def limit(self) -> int:
        """The time past which it cannot go."""
        return self.book.calendar.longest if self.runs_on else self.until

    @property
    def stock(self) -> dict[str, int]:
        """Each stock that is counted, as it is at the start."""
        return {key: shares for key in self.stocks if (shares := getattr(self, key)) is not None}

    # Who it is for

    @property
    def has_one_character(self) -> bool:
        return not self.party

    @property
    def members(self) -> tuple[Any, ...]:
        return self.party or (self.character,)

    def by_name(self) -> dict[str, Any]:
        """The members, by what each is called. A lone character need have no name."""
        if not self.party:
            return {self.character.name: self.character}
        names = {plain(member.name) for member in self.party}
        spare = (f"Member {number}" for number in count(len(self.party) + 1) if f"member {number}" not in names)
        return {
            member.name or (next(spare) if f"member {number}" in names else f"Member {number}"): member
            for number, member in enumerate(self.party, 1)
        }

    def share_of(self, member: int) -> dict[str, Any]:
        """The keys with which one of the party would fare alone as they do in it."""
        if not self.stock:
            return {}
        script, left = self.setup(member).script, self.sitting().stock if self.journal else self.stock
        used = {key: max(0, shares - left.get(key, shares)) for key, shares in self.stock.items()}
        return {key: used[key] + drawn(script, key, self.limit) for key in self.stock}

    # Its events

    def within_its_time(self, event: BaseEvent) -> BaseEvent:
        """A spell does not come round again at the last instant, when none of it would be part of the ordeal."""
        if not (event.is_spell and event.repeat and (turns := event.occurrences(self.limit)) > 1):
            return event
        return replace(event, times=turns - 1) if event.at + (turns - 1) * event.repeat == self.limit else event

    def linked_events(self) -> list[BaseEvent]:
        return [self.within_its_time(event).linked((place,), self.hazards) for place, event in enumerate(self.events)]

    def begins(self) -> set[tuple[str, str]]:
        """The named things that any of its events can bring about, or that its members have already."""
        return brought(every_event(self.linked_events()), self.members)

    def knowing(self, *hazards: BaseHazard | Mapping[str, Any]) -> Self:
        """A copy that defines these hazards too, so that `then("hazard", name=...)` can run them."""
        return self._checked(hazards=(*self.hazards, *slots_of(type(self))["hazards"].field.read(hazards)))

    def then(self, do: str, /, **keys: Any) -> Self:
        """A copy with one more event, given as in a file: `then("fall", height="40 ft", at="6 hours")`.

        Each event takes `at`, `repeat`, `times` and `who`. The manual's "scenario-keys.md" lists them all.
        """
        return self._checked(events=(*self.events, self.book.events.read({"do": do, **keys})))

    def _checked(self, **changes: Any) -> Self:
        changed = replace(self, **changes)
        changed.validate()
        return changed

    # Its dice

    @property
    def is_rolled(self) -> bool:
        return bool(self.dice or self.journal) or any(member.dice for member in self.party)

    def dice_of(self, member: int) -> tuple[Face, ...]:
        return tuple(self.party[member].dice) if self.party else self.dice

    def rolled(self, *faces: Any) -> Self:
        """A copy in which the first rolls have these faces: `rolled(10, 1, 9)`, or one list or array of them."""
        return self._checked(dice=DICE.read(faces[0] if len(faces) == 1 else faces))

    def unrolled(self) -> Self:
        return replace(self, dice=(), journal=(), party=tuple(replace(member, dice=()) for member in self.party))

    def sitting(self) -> OrdealSitting:
        """The ordeal in play, as far as its `journal` and its `dice` have taken it."""
        return self.played_by.of(self)

    # Its answers

    def setups(self) -> Setups:
        setups = self.sitting().setups(self.until) if self.journal else from_the_start(self)
        if not self.runs_on:
            return setups
        least = max([setups[0][0].until, *(event.at for event in self.events)])
        return [(setup._replace(until=self.limit, least=least), dice) for setup, dice in setups]

    def setup(self, member: int = 0) -> Setup[Any]:
        return self.setups()[member][0]

    def odds(self) -> OrdealOdds:
        """The odds of every roll after those of the `journal` and the typed `dice`."""
        odds = self.odds_of(self.setups())
        odds.run_on = lambda: run_on(self).odds()
        return odds

    def best_odds(self) -> OrdealOdds:
        """The odds where everyone spends their points as well as they can, whatever their standing plan."""
        odds = self.odds_of(aiming(self.setups(), plays_best=True))
        odds.run_on = lambda: run_on(self).best_odds()
        return odds

    def odds_of(self, setups: Setups) -> OrdealOdds:
        size = len(setups)
        questions = [Question(*each, share_for(size), 1 / size, member) for member, each in enumerate(setups)]
        return self._answer(setups, effort.odds_of_each(questions))

    def final_odds(self, others: Sequence[Self] = ()) -> Work[OrdealOdds]:
        from hazards_core.engine.final import FinalRun, SideBySide  # here, since it needs numpy

        setups, beside, histories = self.setups(), [other.setups() for other in others], []
        for member, (setup, dice) in enumerate(setups):
            run = SideBySide([setup, *(each[member][0] for each in beside)]) if beside else FinalRun(setup, dice)
            histories.append((yield from part(run.finishing(), member, len(setups))))
        if any(history.left_going.possible for history in histories):  # each cell must then say so for itself
            raise OverBudget
        return self._answer(setups, histories)

    def batch_key(self) -> Hashable:
        can_share = len(self.events) > 1 and not self.is_rolled and not self.runs_on
        return (self.house_rules, self.members, self.until) if can_share else None

    def _answer(self, setups: Setups, histories: list[History[Any]]) -> OrdealOdds:
        members = [
            self.member_odds(member, setup, history, self.house_rules)
            for member, (setup, _), history in zip(self.members, setups, histories, strict=True)
        ]
        return OrdealOdds(members, lambda: list(dict.fromkeys(self.warnings(members))))

    def warnings(self, members: Sequence[CharacterOdds]) -> Iterator[str]:
        """What its answer must say of the ordeal itself."""
        yield from no_effect(self.linked_events(), members, self.is_rolled)
        yield from unused_stock(self.stock, self.linked_events())
        yield from self.sitting().caveats() if self.journal else ()

    def ended(self, odds: OrdealOdds | None = None) -> Self:
        """A copy whose time is set to the one that its odds came to.

        That takes in the options that the best play passes over, since one that was cut short would seem the safer.
        """
        odds = odds or self.odds()
        turns = (turn for each in odds.members if each.history.plan for turn in each.history.plan.turns[-1:])
        return replace(self, until=max([odds.until, *(turn.time + turn.timer.late for turn in turns)]), runs_on=False)

    def play(self, seed: int | None = None, member: int = 0) -> Story:
        """One story, with its working: the typed `dice`, then seeded ones. Without a seed it stops to ask."""
        setup, dice = (self.ended() if self.runs_on else self).setups()[member]
        story = play(setup, dice, seed)
        if self.journal:
            story.log[:0] = self.sitting().notes_of(member)
        return Story(setup, story, self.house_rules)

    @classmethod
    def means(cls) -> Mapping[str, Measure]:
        """The game's own measures."""
        return mean_tracks(cls.book.mechanics.tracks)

    def measures(self) -> Mapping[str, Measure]:
        return measures_of(self.book)

    def own_inputs(self) -> list[Input]:
        """Its inputs, less those that cannot change its answer, which would only crowd a list."""
        idle = {"runs_on"}
        for number, event in enumerate(self.events, 1):
            keys = {"at": not self.until, "step": isinstance(event, BaseCheck) and not event.repeat}
            idle |= {f"events.{number}.{key}" for key, is_idle in keys.items() if is_idle}
        inputs = (each for each in super().own_inputs() if each.path not in idle)
        return [each for each in inputs if not (self.party and each.path.startswith("character."))]
