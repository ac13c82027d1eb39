"""How a drain is written down: one of the chapter's by its name, and one of the GM's own with its numbers too."""

from typing import Annotated, Any, ClassVar, Self

from hazards_core.engine.clock import Agenda
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.fields import Choice, Flag, Name, Whole
from hazards_core.schema.names import plain, same, unknown
from hazards_core.schema.records import slots_of
from hazards_core.timeline.book import TIMING
from hazards_core.timeline.check import bonus_field
from hazards_core.timeline.event import Place
from hazards_core.timeline.state import Due

from ..body import DRAIN, Body, Mark, Process, Running, Table
from ..book import BOOK, DrainNumbers, Rules
from ..character import SKILLS
from ..event import Event, dl_field
from ..quantities import Duration

# The chapter's drains, each with what it is called as a cause.
DRAINS = {
    "starving": "hunger",
    "dehydrated": "thirst",
    "exposed": "exposure",
    "suffocating": "lack of air",
    "awake": "lack of sleep",
    "marching": "marching",
    "jogging": "jogging",
    "sprinting": "sprinting",
    "ritual": "the ritual",
    "carrying": "carrying",
}
WHAT, CHECKS = Name("What", usual=DRAINS), Whole("Checks made so far", 0, 10**8)
NEEDS_NUMBERS = "A drain of your own needs a DL and an interval."


def cause_of(what: str) -> str:
    return DRAINS.get(what, what)


def notation(numbers: DrainNumbers, skill: str = "stamina") -> str:
    """A drain as the book prints it."""
    return BOOK.wording.tell(numbers, "notation", skill=skill)


class DrainEvent(Event):
    what: Annotated[str, WHAT]

    @property
    def cause(self) -> str:
        return cause_of(self.what)

    def needs(self) -> tuple[str, str, str] | None:
        return None if self.what in DRAINS else ("cause", self.what, "what")

    def missing(self, sort: str, name: str, known: list[str]) -> InputError:
        if meant := next((what for what, cause in DRAINS.items() if same(cause, name)), None):
            return InputError(f'The drain for {name} is called "{meant}".')
        own = "Any other drain must start with its own dl and interval."
        return InputError(f"{unknown('drain', name, [*DRAINS, *known]).reason} {own}")


class Terms(DrainEvent):
    """The keys that start a drain. One that is left blank changes nothing in a drain that is running already."""

    is_spell: ClassVar[bool] = True

    bonus: Annotated[int | None, bonus_field("Bonus to its checks")] = None
    clothed: Annotated[bool | None, Flag("Dressed for the climate (exposure)")] = None
    strenuous: Annotated[bool, Flag("Strenuous (lack of air)")] = False
    dl: Annotated[int | None, dl_field("Own first DL", "Only for a drain of your own")] = None
    step: Annotated[int | None, Whole("Own rise in DL", 0, 100)] = None
    interval: Annotated[int | None, Duration("Own interval", low=1)] = None
    grace: Annotated[int | None, Duration("Own grace")] = None
    lethal: Annotated[bool | None, Flag("Own drain is lethal")] = None
    skill: Annotated[str | None, Choice("Own skill", list(SKILLS), hint="Stamina")] = None
    lasts: Annotated[int | None, Duration("Lasts", low=1, hint="Blank: until it is stopped")] = None
    place: Place = ()  # set once it is `linked`

    def validate(self) -> None:
        super().validate()
        if self.repeat and not self.lasts:
            reason = 'A "start" can repeat only with "lasts". For a meal, a drink or a breath, use "relieve".'
            raise InputError(reason, "repeat")
        if self.strenuous and self.what != "suffocating":
            raise InputError('This is only for what = "suffocating".', "strenuous")
        if self.clothed and self.what != "exposed":
            raise InputError('This is only for what = "exposed".', "clothed")
        own = [key for key in self.given() if hasattr(DrainNumbers, key) or key == "skill"]
        if own and self.what in DRAINS:
            house = "Give" if own[0] == "skill" else f"Set the house rule {self.what}.{own[0]}, or give"
            raise InputError(f"The rules settle this for {self.what}. {house} the drain a name of your own.", own[0])
        if own and (self.dl is None or self.interval is None):
            raise InputError(NEEDS_NUMBERS, "dl" if self.dl is None else "interval")

    def given(self) -> dict[str, Any]:
        return {key: value for key in FIELDS if (value := getattr(self, key)) is not None}

    def begins(self) -> set[tuple[str, str]]:
        return {("cause", self.what)} if self.dl is not None else set()

    def numbers(self, rules: Rules) -> DrainNumbers | None:
        """None for a `start` that only changes the bonus of a drain of the GM's own."""
        if self.what in DRAINS:
            return getattr(rules, self.what)  # type: ignore[no-any-return]
        if self.dl is None or self.interval is None:
            return None
        step = rules.labor.step if self.step is None else self.step
        return DrainNumbers(
            dl=self.dl, step=step, interval=self.interval, grace=self.grace or 0, lethal=bool(self.lethal)
        )

    def notation(self, rules: Rules) -> str:
        numbers = self.numbers(rules)
        drain = notation(numbers, self.skill or "stamina") if numbers else self.words()
        return self.tell("notation", drain=drain, after=numbers and numbers.grace)


FIELDS = {key: slot.field for key, slot in slots_of(Terms, (*TIMING, "lasts")).items()}


class UnderWay(Running, Process):
    """The keys of a drain that a character has: its terms with the blanks filled in, and how far it has got."""

    do: ClassVar[str] = "drain"
    late: ClassVar[bool] = True
    kept_in: ClassVar[str] = "drains"

    what: Annotated[str, WHAT]
    bonus: Annotated[int, FIELDS["bonus"]] = 0
    clothed: Annotated[bool, FIELDS["clothed"]] = False
    strenuous: Annotated[bool, FIELDS["strenuous"]] = False
    dl: Annotated[int | None, FIELDS["dl"]] = None
    step: Annotated[int | None, FIELDS["step"]] = None
    interval: Annotated[int | None, FIELDS["interval"]] = None
    grace: Annotated[int, FIELDS["grace"]] = 0
    lethal: Annotated[bool, FIELDS["lethal"]] = False
    skill: Annotated[str, FIELDS["skill"]] = "stamina"
    next_check: Annotated[int | None, Due("Next check in", low=0, hint="Blank: it has only just begun")] = None
    checks: Annotated[int, CHECKS] = 0  # before `first`
    held: Annotated[bool, Flag("Only an effect keeps it going")] = False
    first: int = 0
    numbers: DrainNumbers = BOOK.values.starving  # these two until it begins
    mark: Mark = Mark("")

    @property
    def cause(self) -> str:
        return cause_of(self.what)

    @property
    def terms(self) -> Terms:
        return Terms.read({key: value for key, value in self.write().items() if key in FIELDS})

    def validate(self) -> None:
        if self.terms.needs() and self.dl is None:
            raise InputError(NEEDS_NUMBERS, "dl")

    def begins(self) -> set[tuple[str, str]]:
        return self.terms.begins()

    def checks_before(self, time: int) -> int:
        return self.checks + len(range(self.first, time, self.every))

    def due_in(self, wait: int, checks: int, body: Body, table: Table) -> Body:
        first, every, order = table.now + wait, self.numbers.interval, body.turn(DRAIN, table.now)
        drain = replace(self, mark=Mark(self.cause), checks=checks, next_check=None)
        return body.running(replace(drain, first=first, every=every, order=order))

    def current(self, body: Body, clock: Agenda) -> Self:
        step = None if self.dl is None else self.numbers.step
        return replace(self, checks=self.checks_before(clock.turn_of(self) or 0), step=step)


class Respite(Running):
    """A drain that has stopped, under the ruling that its DL resumes."""

    do: ClassVar[str] = "respite"

    what: Annotated[str, WHAT]
    checks: Annotated[int, CHECKS] = 0

    @property
    def cause(self) -> str:
        return cause_of(self.what)

    def start(self, body: Body, table: Table) -> Body:
        paused = {each.what: each for each in (*body.paused, replace(self, what=plain(self.what)))}
        return replace(body, paused=tuple(paused[what] for what in sorted(paused)))
