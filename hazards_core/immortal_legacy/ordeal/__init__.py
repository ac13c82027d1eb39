"""An ordeal: any hazards and treatments, on one character or a party, over time."""

from collections.abc import Hashable, Mapping, Sequence
from itertools import count
from typing import Annotated, Any, ClassVar, NamedTuple, Self, TypeVar

from hazards_core.engine import effort
from hazards_core.engine.chance import Chance
from hazards_core.engine.clock import FOREVER, Agenda, Moment
from hazards_core.engine.history import History
from hazards_core.engine.notation import Dice
from hazards_core.engine.play import checks_ahead, play
from hazards_core.engine.question import Question, share_for
from hazards_core.engine.setup import Setup
from hazards_core.engine.table import Face, OverBudget
from hazards_core.engine.tasks import Work, part
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.fields import Flag, Whole
from hazards_core.schema.journal import JOURNAL, Journal
from hazards_core.schema.names import among, listed, plain, same, unknown
from hazards_core.schema.records import Input, Many, Part, inputs_of, slots_of
from hazards_core.schema.rulebook import HouseRules, Overlay, Rulebook
from hazards_core.schema.scenario import Measure, Scenario

from ..body import Body
from ..book import BOOK, Rules
from ..character import Character
from ..checks import chance_to_pass, die_of
from ..condition import begins_at, body_of
from ..event import EVENTS as EVENTS
from ..event import MOST_REPEATS, Event, Happening, every_event
from ..hazards.bleeding import Heal, Staunch, Wound
from ..hazards.blows import Check, Hurt, TakeMark, Tire
from ..hazards.concoctions import CONCOCTIONS
from ..hazards.drain_records import DRAINS
from ..hazards.drains import Relieve, Start, Stop
from ..hazards.falling import Fall
from ..hazards.fire import Extinguish, Ignite
from ..hazards.illness import Illness
from ..hazards.medicine import BrewCure, Cure, Operate, Treat
from ..hazards.own import HAZARDS, Hazard, Meet, validate_hazards
from ..hazards.poison import Poison
from ..hazards.sleep import BeginNight, GetUp, Sleep
from ..hazards.symbiotes import Expel, Symbiote
from ..party import DICE, Member
from ..quantities import LONGEST, Duration, RolledTime
from . import migrations
from .causes import never_ended
from .measures import MEASURES
from .outcome import CharacterOdds, OrdealOdds, Story
from .sitting import OrdealSitting
from .stock import SHARES, STOCKS, drawn, rationed
from .unheeded import brought, unheeded, unused_stock

# A new hazard is a module with an Event in it, and a line here.
BOOKS_EVENTS: dict[type[Event], str] = {
    Start: "A drain starts",
    Stop: "A drain ends",
    Relieve: "A meal, drink or breath",
    Sleep: "A night's sleep ends",
    BeginNight: "Lie down for the night",
    GetUp: "Get up before morning",
    Fall: "Fall",
    Ignite: "Catch fire",
    Extinguish: "Put out the fire",
    Wound: "Bleeding wound",
    Staunch: "Apply pressure",
    Heal: "An item restores HP",
    Poison: "Poison",
    Illness: "Illness",
    Cure: "A cure at hand",
    BrewCure: "Brew a cure",
    Treat: "Brew a treatment",
    Operate: "Operate",
    **{concoction: concoction.do.capitalize() for concoction in CONCOCTIONS},
    Symbiote: "Symbiote",
    Expel: "Remove a symbiote",
    Hurt: "Plain damage",
    Tire: "Tiring stages",
    TakeMark: "A Death Mark",
    Check: "Any check",
    Meet: "A hazard of your own",
}
for _kind, _words in BOOKS_EVENTS.items():
    EVENTS.add(_kind, _words)
E = TypeVar("E", bound=Event)


def _stock(label: str) -> Whole:
    return Whole(label, SHARES.low, SHARES.high, hint="Blank: plenty")


class CheckAhead(NamedTuple):
    time: int
    name: str
    dl: int
    chance: Chance


class Ordeal(Scenario):
    kind: ClassVar[str] = "ordeal"
    book: ClassVar[Rulebook[Rules]] = BOOK

    house_rules: Annotated[Overlay, HouseRules(BOOK)] = ()
    until: Annotated[int, Duration("Time")]
    runs_on: Annotated[bool, Flag("Then go on until nothing is left going")] = False
    dice: Annotated[tuple[Face, ...], DICE] = ()
    character: Annotated[Character, Part("Character", Character)] = Character()
    party: Annotated[tuple[Member, ...], Many("Party", Part("Member", Member), most=12)] = ()
    events: Annotated[tuple[Event, ...], Many("Events", EVENTS, most=1_000)] = ()
    hazards: Annotated[tuple[Hazard, ...], HAZARDS] = ()
    rations: Annotated[int | None, _stock("Rations, in meals")] = None
    water: Annotated[int | None, _stock("Water, in drinks")] = None
    journal: Annotated[Journal, JOURNAL] = ()

    @property
    def rules(self) -> Rules:
        return BOOK.under(self.house_rules)

    @property
    def limit(self) -> int:
        """The time past which it cannot go."""
        return LONGEST if self.runs_on else self.until

    @property
    def has_one_character(self) -> bool:
        return not self.party

    @property
    def members(self) -> tuple[Character, ...]:
        return self.party or (self.character,)

    def by_name(self) -> dict[str, Character]:
        """The members, by what each is called. A lone character need have no name."""
        if not self.party:
            return {self.character.name: self.character}
        names = {plain(member.name) for member in self.party}
        spare = (f"Member {number}" for number in count(len(self.party) + 1) if f"member {number}" not in names)
        return {
            member.name or (next(spare) if f"member {number}" in names else f"Member {number}"): member
            for number, member in enumerate(self.party, 1)
        }

    @property
    def stock(self) -> dict[str, int]:
        """Each stock that is counted, as it is at the start."""
        return {key: shares for key in STOCKS.values() if (shares := getattr(self, key)) is not None}

    def validate(self) -> None:
        if self.party and (self.dice or self.character != Character()):
            key = "dice" if self.dice else "character"
            raise InputError("With a party, each member has their own scores and dice. Move this to one.", key)
        rules, names = self.rules, [member.name for member in self.members]
        for number, member in enumerate(self.members, 1):
            try:
                member.validate_under(rules)
                if member.name and among(member.name, names[: number - 1]):
                    raise InputError("Two of the party have this name. Change one.", "name")
                self._validate_dice(self.dice_of(number - 1), rules)
            except InputError as error:
                if error.path == "dice" and not self.party:
                    raise
                raise error.under(f"party.{number}" if self.party else "character") from None
        for number, event in enumerate(self.events, 1):
            for name in listed(event.who, names) if event.who else ():
                if name not in names:
                    raise unknown("member of the party", name, filter(None, names)).under(f"events.{number}.who")
        if self.hazards or any(isinstance(event, Meet | Check) for event in self.events):
            validate_hazards(self.hazards, self.events)
        self._validate_names()
        repeats = sum([event.occurrences(self.until) for event in self.events]) * len(self.members)
        if repeats > MOST_REPEATS:
            advice = "Repeat less often, set fewer times, or end sooner."
            raise InputError(f"These happen {repeats:,} times, and the limit is {MOST_REPEATS:,}. {advice}", "events")
        if self.journal:
            OrdealSitting.replayed(type(self), self.journal)

    def _validate_dice(self, faces: tuple[Face, ...], rules: Rules) -> None:
        """Where other dice are rolled besides those of checks, only play can tell which a face is for."""
        if not faces:
            return
        values = (each.value for holder in (*self.events, *self.hazards, *self.members) for each in inputs_of(holder))
        if not any(isinstance(value, Dice | RolledTime) for value in values):
            for face in faces:
                die_of(rules).dice.shown(face.value)

    def _validate_names(self) -> None:
        """A cure for an illness that nothing brings is a slip of the pen."""
        needs = [
            (f"events.{number}.{need[2]}" if each is event else f"events.{number}", need)
            for number, event in enumerate(self.linked_events(), 1)
            for each in every_event((event,))
            if (need := each.needs()) and event.tie_break is None  # what remains of a plan may outlast its cause
        ]
        begun = self.begins() if needs else set()
        for path, (sort, name, _) in needs:
            known = sorted(each for kind, each in begun if kind == sort)
            if among(name, known):
                continue
            if sort == "cause":
                meant = next((what for what, cause in DRAINS.items() if same(cause, name)), None)
                own = " Any other drain must start with its own dl and interval."
                error = InputError(
                    f'The drain for {name} is called "{meant}".'
                    if meant
                    else unknown("drain", name, [*DRAINS, *known]).reason + own
                )
            else:
                error = unknown(sort, name, known) if known else InputError(f"No event brings any {sort}. Add one.")
            raise error.under(path)

    def within_its_time(self, event: Event) -> Event:
        """A spell does not come round again at the last instant, when none of it would be part of the ordeal."""
        if not (isinstance(event, Start) and event.repeat and (turns := event.occurrences(self.limit)) > 1):
            return event
        return replace(event, times=turns - 1) if event.at + (turns - 1) * event.repeat == self.limit else event

    def linked_events(self) -> list[Event]:
        return [self.within_its_time(event).linked((place,), self.hazards) for place, event in enumerate(self.events)]

    def begins(self) -> set[tuple[str, str]]:
        """The named things that any of its events can bring about, or that its members have already."""
        return brought(every_event(self.linked_events()), self.members)

    def dice_of(self, member: int) -> tuple[Face, ...]:
        return self.party[member].dice if self.party else self.dice

    def with_dice(self, dice: Sequence[tuple[Face, ...]]) -> Self:
        """A copy in which each member has these dice."""
        party = tuple(replace(member, dice=own) for member, own in zip(self.party, dice, strict=False))
        return replace(self, party=party, dice=() if party else dice[0])

    def scripts(self, since: int, stock: Mapping[str, int], living: Sequence[bool]) -> list[list[Happening]]:
        """The turns that the events have for each member from a time on, with so much left in stock."""
        timers = [
            (event, (replace(event, who=()) if event.who else event).scheduled(place))
            for place, event in enumerate(self.linked_events())
        ]
        if since:
            turn_of = Agenda((), FOREVER, Moment(since)).turn_of
            turns = ((event, timer, turn_of(timer)) for event, timer in timers)
            timers = [(event, replace(timer, first=turn)) for event, timer, turn in turns if turn is not None]
        scripts = [
            [timer for event, timer in timers if is_alive and event.befalls(member, self.members)]
            for member, is_alive in zip(self.members, living, strict=True)
        ]
        last = [member.served_last for member in self.party] or [()]
        return rationed(scripts, stock, self.limit, last) if stock else scripts

    def share_of(self, member: int) -> dict[str, Any]:
        """The keys with which one of the party would fare alone as they do in it."""
        if not self.stock:
            return {}
        script, left = self.setup(member).script, self.sitting().stock if self.journal else self.stock
        used = {key: max(0, shares - left.get(key, shares)) for key, shares in self.stock.items()}
        return {key: used[key] + drawn(script, key, self.limit) for key in self.stock}

    def sitting(self) -> OrdealSitting:
        """The ordeal in play, as far as its `journal` and its `dice` have taken it."""
        return OrdealSitting.of(self)

    def setups(self) -> list[tuple[Setup[Body], tuple[Face, ...]]]:
        """Each member's setup and first dice. They hold no name, so that a new name asks no new question."""
        setups = self._setups()
        if not self.runs_on:
            return setups
        least = max([setups[0][0].until, *(event.at for event in self.events)])
        return [(setup._replace(until=self.limit, least=least), dice) for setup, dice in setups]

    def _setups(self) -> list[tuple[Setup[Body], tuple[Face, ...]]]:
        if self.journal:
            return self.sitting().setups(self.until)
        rules, setups = self.rules, []
        bodies = [body_of(member, rules) for member in self.members]
        scripts = self.scripts(0, self.stock, [not body.dead for body in bodies])
        for place, (member, body, script) in enumerate(zip(self.members, bodies, scripts, strict=True)):
            since = begins_at(0) if member.running else None
            setup = Setup(
                rules, replace(member, name="", id=""), body, tuple(script), self.until, BOOK.wording, None, since
            )
            setups.append((setup, self.dice_of(place)))
        return setups

    def setup(self, member: int = 0) -> Setup[Body]:
        return self.setups()[member][0]

    def odds(self) -> OrdealOdds:
        """The odds of every roll after those of the `journal` and the typed `dice`."""
        return self.odds_of(self.setups())

    def odds_of(self, setups: list[tuple[Setup[Body], tuple[Face, ...]]]) -> OrdealOdds:
        size = len(setups)
        questions = [Question(*each, share_for(size), 1 / size, member) for member, each in enumerate(setups)]
        return self._answer([setup for setup, _ in setups], effort.odds_of_each(questions))

    def final_odds(self, others: Sequence[Self] = ()) -> Work[OrdealOdds]:
        from hazards_core.engine.final import FinalRun, SideBySide  # here, since it needs numpy

        setups, beside, histories = self.setups(), [other.setups() for other in others], []
        for member, (setup, dice) in enumerate(setups):
            run = SideBySide([setup, *(each[member][0] for each in beside)]) if beside else FinalRun(setup, dice)
            histories.append((yield from part(run.finishing(), member, len(setups))))
        if any(history.left_going.possible for history in histories):  # each cell must then say so for itself
            raise OverBudget
        return self._answer([setup for setup, _ in setups], histories)

    def footing(self) -> Hashable:
        can_share = len(self.events) > 1 and not self.is_rolled and not self.runs_on
        return (self.house_rules, self.members, self.until) if can_share else None

    @property
    def is_rolled(self) -> bool:
        return bool(self.dice or self.journal) or any(member.dice for member in self.party)

    def _answer(self, setups: list[Setup[Body]], histories: list[History[Body]]) -> OrdealOdds:
        members = list(map(CharacterOdds, self.members, setups, histories))
        return OrdealOdds(members, lambda: [*self._caveats(members), *never_ended(members, setups)])

    def _caveats(self, members: list[CharacterOdds]) -> list[str]:
        caveats = unheeded(self.linked_events(), members, self.is_rolled) + unused_stock(self.stock, self.events)
        return caveats + self.sitting().caveats() if self.journal else caveats

    def ended(self, odds: OrdealOdds | None = None) -> Self:
        """A copy whose time is set to the one that its odds came to."""
        return replace(self, until=(odds or self.odds()).until, runs_on=False)

    def play(self, seed: int | None = None, member: int = 0) -> Story:
        """One telling, with its working: the typed `dice`, then seeded ones. Without a seed it stops to ask."""
        setup, dice = (self.ended() if self.runs_on else self).setups()[member]
        story = play(setup, dice, seed)
        if self.journal:
            story.log[:0] = self.sitting().notes_of(member)
        return Story(setup, story, self.house_rules)

    def checks_ahead(self, most: int) -> list[CheckAhead]:
        """The checks that follow the typed `dice`, for a character who passes each without Fate."""
        setup, dice = self.setups()[0]
        setup = setup._replace(character=replace(setup.character, spend_fate="never"))
        return [
            CheckAhead(time, asked.name, asked.target, chance_to_pass(setup.rules, asked.modifier, asked.target))
            for time, asked in checks_ahead(setup, dice, most)
            if asked.target is not None
        ]

    def as_once_played(self, journal: Journal) -> Journal:
        return migrations.as_once_played(type(self), journal)

    def unrolled(self) -> Self:
        return replace(self, dice=(), journal=(), party=tuple(replace(member, dice=()) for member in self.party))

    def measures(self) -> Mapping[str, Measure]:
        drains = [event.numbers(self.rules) if isinstance(event, Start) else None for event in self.events]
        only_tiring = drains and all(numbers and not numbers.lethal for numbers in drains)
        return {"knockout": MEASURES["knockout"]} | MEASURES if only_tiring else MEASURES

    def own_inputs(self) -> list[Input]:
        """Less those that cannot matter here, which would only crowd a list."""
        idle = {
            f"events.{number}.strenuous"
            for number, event in enumerate(self.events, 1)
            if getattr(event, "what", "") != "suffocating"
        }
        idle |= {f"events.{number}.at" for number in range(1, len(self.events) + 1) if not self.until}
        idle.add("runs_on")
        failure, unsaid = slots_of(Check)["failure"].field, []
        for number, event in enumerate(self.events, 1):
            if isinstance(event, Check) and not event.repeat:
                idle.add(f"events.{number}.step")
            if isinstance(event, Check) and event.cost and not event.failure:
                unsaid.append(Input(f"events.{number}.failure", f"Check: {failure.label}", failure, event.cost))
        return [
            each
            for each in (*super().own_inputs(), *unsaid)
            if each.path not in idle and not (self.party and each.path.startswith("character."))
        ]

    def knowing(self, *hazards: Hazard | Mapping[str, Any]) -> Self:
        """A copy that defines these hazards too, so that `then("hazard", name=...)` can run them."""
        return self._checked(hazards=(*self.hazards, *HAZARDS.read(hazards)))

    def then(self, do: str, /, **keys: Any) -> Self:
        """A copy with one more event, given as in a file: `then("fall", height="40 ft", at="6 hours")`.

        Common events are `start`, `stop` and `relieve` (with `what="starving"`, `"dehydrated"`, `"exposed"` and so on),
        `fall`, `ignite`, `extinguish`, `wound`, `staunch`, `poison`, `illness`, `hurt`, `check` and `sleep`. Each takes
        `at`, `repeat`, `times` and `who`. The manual's "scenario-keys.md" lists them all.
        """
        return self._checked(events=(*self.events, EVENTS.read({"do": do, **keys})))

    def rolled(self, *faces: Any) -> Self:
        """A copy in which the first rolls have these faces: `rolled(10, 1, 9)`, or one list or array of them."""
        return self._checked(dice=DICE.read(faces[0] if len(faces) == 1 else faces))

    def _checked(self, **changes: Any) -> Self:
        changed = replace(self, **changes)
        changed.validate()
        return changed


def ordeal(who: Character | Mapping[str, Any] | list[Any], until: str, **keys: Any) -> Ordeal:
    """An ordeal of Immortal Legacy with no events yet, for a character or a list of them.

    `until` is a time with its unit. Add events with `then`, and ask for `odds()` or `play(seed)`.

    >>> famine = ordeal(Character(endurance=4, stamina=2), "9 days").then("start", what="starving")
    >>> famine.odds().sentence()
    'After 9 days: conscious 10%, unconscious 17%, dead 72%.'
    """
    return Ordeal.read({"party" if isinstance(who, list) else "character": who, "until": until, **keys})


def register(kind: type[E]) -> type[E]:
    """Make your own `Event` class one of the events, in files, menus and hazards, for as long as this Python runs.

    It can be a decorator. Registering the same `do` again replaces the class, as when a cell is run twice.
    """
    if not (isinstance(kind, type) and issubclass(kind, Event) and isinstance(getattr(kind, "do", None), str)):
        raise InputError('Give a subclass of Event that names itself, as in do: ClassVar[str] = "rockfall".')
    if any(same(kind.do, taken.do) for taken in BOOKS_EVENTS):
        raise InputError(f'"{kind.do}" is one of the workbook\'s own events. Choose another name.', "do")
    EVENTS.add(kind, kind.do.capitalize())
    return kind
