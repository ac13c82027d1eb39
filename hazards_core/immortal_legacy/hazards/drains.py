"""Stamina Drain: the one rule behind hunger, thirst, weather, lack of air, lack of sleep and exertion."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Self

from hazards_core.engine.clock import Agenda
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.fields import Choice, Flag, Name, Whole
from hazards_core.schema.names import plain, same
from hazards_core.schema.records import slots_of

from ..body import DRAIN, Body, Due, Mark, Process, Running, Source, Table
from ..book import BOOK, DrainNumbers, Rules
from ..character import SKILLS
from ..checks import check
from ..event import Event, Place, bonus_field, dl_field, hidden
from ..quantities import Duration
from ..sequels import Sequel, set_going
from ..track import CONSCIOUS, add_mark, end_cause, status, tire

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
RELIEFS = {
    "starving": "Eat",
    "dehydrated": "Drink",
    "exposed": "A moment's shelter, and out again",
    "suffocating": "A breath, and under again",
}
WHAT = Name("What", usual=DRAINS)
TERMS = ("bonus", "clothed", "strenuous")
BONUS = bonus_field("Bonus to its checks")
CLOTHED, STRENUOUS = Flag("Dressed for the climate (exposure)"), Flag("Strenuous (lack of air)")
OWN = {
    "dl": dl_field("Own first DL", "Only for a drain of your own"),
    "step": Whole("Own rise in DL", 0, 100),
    "interval": Duration("Own interval", low=1),
    "grace": Duration("Own grace"),
    "lethal": Flag("Own drain is lethal"),
    "skill": Choice("Own skill", list(SKILLS), hint="Stamina"),
}
CHECKS = Whole("Checks made so far", 0, 10**8)
LAST = 10**12  # of the places within one. A browser's numbers can hold it
NEEDS_NUMBERS = "A drain of your own needs a DL and an interval."


def mark_of(what: str) -> Mark:
    return Mark(DRAINS.get(what, what))


def notation(numbers: DrainNumbers, skill: str = "stamina") -> str:
    """A drain as the book prints it."""
    return BOOK.wording.tell(numbers, "notation", skill=skill)


def grace_of(what: str, numbers: DrainNumbers, strenuous: bool, table: Table) -> int:
    """How long the body holds out before the first check."""
    if what != "suffocating":
        return numbers.grace
    breath = table.rules.breath
    return numbers.grace + table.character.endurance * (breath.strenuous if strenuous else breath.calm)


class Drain(Running, Process):
    """One bout of a drain. `holders` keep it going: None for the scenario itself, or an effect's source.

    `checks` are those made before `first`. The keys from `dl` to `skill` are for a drain of the GM's own.
    """

    do: ClassVar[str] = "drain"
    late: ClassVar[bool] = True
    kept_in: ClassVar[str] = "drains"

    what: Annotated[str, WHAT]
    bonus: Annotated[int, BONUS] = 0
    clothed: Annotated[bool, CLOTHED] = False
    strenuous: Annotated[bool, STRENUOUS] = False
    dl: Annotated[int | None, OWN["dl"]] = None
    step: Annotated[int | None, OWN["step"]] = None
    interval: Annotated[int | None, OWN["interval"]] = None
    grace: Annotated[int, OWN["grace"]] = 0
    lethal: Annotated[bool, OWN["lethal"]] = False
    skill: Annotated[str, OWN["skill"]] = "stamina"
    next_check: Annotated[int | None, Due("Next check in", low=0, hint="Blank: it has only just begun")] = None
    checks: Annotated[int, CHECKS] = 0
    held: Annotated[bool, Flag("Only an effect keeps it going")] = False
    first: int = 0
    numbers: DrainNumbers = BOOK.values.starving  # until it starts
    mark: Mark = Mark("")
    holders: tuple[Source | None, ...] = (None,)

    @property
    def event(self) -> "Start":
        """The event that would start it."""
        return Start.read({key: value for key, value in self.write().items() if key in slots_of(Start)})

    def validate(self) -> None:
        if self.event.needs() and self.dl is None:
            raise InputError(NEEDS_NUMBERS, "dl")

    def begins(self) -> set[tuple[str, str]]:
        return self.event.begins()

    def start(self, body: Body, table: Table) -> Body:
        numbers = self.event.numbers(table.rules)
        if numbers is None or running(body, self.what) or (self.next_check is None and not self.checks):
            return self.event.happen(body, table)
        drain = replace(self, numbers=numbers, holders=() if self.held else (None,))
        return drain.due_in(numbers.interval if self.next_check is None else self.next_check, self.checks, body, table)

    def due_in(self, wait: int, checks: int, body: Body, table: Table) -> Body:
        first, every, order = table.now + wait, self.numbers.interval, body.turn(DRAIN, table.now)
        mark = mark_of(self.what)
        return body.running(
            replace(self, first=first, every=every, order=order, mark=mark, checks=checks, next_check=None)
        )

    def current(self, body: Body, clock: Agenda) -> Self:
        checks, step = self.checks_before(clock.turn_of(self) or 0), None if self.dl is None else self.numbers.step
        return replace(self, checks=checks, step=step, held=None not in self.holders)

    @property
    def is_held(self) -> bool:
        """Whether an effect keeps it going, so that nothing the character does can end it."""
        return any(self.holders)

    @property
    def is_exertion(self) -> bool:
        """Whether it needs the character awake and willing."""
        return not (self.numbers.lethal or self.is_held)

    def began_before(self, time: int) -> bool:
        return self.was_carried or self.order[1] < time

    def whole_bonus(self, rules: Rules) -> int:
        return self.bonus + rules.clothing.bonus if self.clothed else self.bonus

    def checks_before(self, time: int) -> int:
        return self.checks + (-((self.first - time) // self.every) if time > self.first else 0)

    def dl_at(self, time: int) -> int:
        """The DL of the check that is next due."""
        return self.numbers.dl + self.numbers.step * self.checks_before(time)

    def run(self, body: Body, table: Table) -> Body:
        if self.is_held and not self.numbers.lethal and status(body, table.rules) != CONSCIOUS:
            return body
        dl, bonus = self.dl_at(table.now) if self.numbers.step else self.numbers.dl, self.whole_bonus(table.rules)
        body, passed = check(body, table, self.skill, dl, self.mark.cause, rule_of(self.what), bonus)
        if passed:
            return body
        return add_mark(body, table, self.mark) if self.numbers.lethal else tire(body, table)

    def on_collapse(self, body: Body, table: Table) -> Body:
        if not self.is_exertion or self.held:
            return body
        body = body.without(self)
        table.note("drain.collapse.ends", body, cause=self.mark.cause)
        return body


def lift_dl(body_weights: int, rules: Rules) -> int:
    """The Might DL to pick up a load before carrying it."""
    return body_weights * rules.labor.might_dl


def rule_of(what: str) -> str:
    return f"drain.{what}" if what in DRAINS else "drain.labor"


def running(body: Body, what: str) -> Drain | None:
    return next((timer for timer in body.drains if isinstance(timer, Drain) and same(timer.what, what)), None)


def exertions(body: Body) -> list[Drain]:
    return [timer for timer in body.drains if isinstance(timer, Drain) and timer.is_exertion]


def begin(body: Body, table: Table, drain: Drain, grace: int | None = None) -> Body:
    """A fresh bout. `grace` takes the place of the usual."""
    cause, numbers = mark_of(drain.what).cause, drain.numbers
    if drain.is_exertion:
        if status(body, table.rules) != CONSCIOUS:
            table.note("drain.collapse.never", cause=cause)
            return body
        for process in body.nights:
            body = process.on_exertion(body, table, cause)
    grace = grace_of(drain.what, numbers, drain.strenuous, table) if grace is None else grace
    wait = grace + (numbers.interval if table.rules.rulings.first_check == "after-interval" else 0)
    checks = next((each.checks for each in body.paused if same(each.what, drain.what)), 0)
    body = drain.due_in(wait, checks, body, table)
    table.note("drain.first_check", body, cause=cause, wait=wait)
    return body


class Respite(Running):
    """A drain that has stopped, under the ruling that its DL resumes."""

    do: ClassVar[str] = "respite"

    what: Annotated[str, WHAT]
    checks: Annotated[int, CHECKS] = 0

    @property
    def cause(self) -> str:
        return mark_of(self.what).cause

    def start(self, body: Body, table: Table) -> Body:
        paused = {each.what: each for each in (*body.paused, replace(self, what=plain(self.what)))}
        return replace(body, paused=tuple(paused[what] for what in sorted(paused)))


def resists(drain: Drain | None, table: Table) -> bool:
    """Whether an effect holds the drain, against whatever would have ended it."""
    if not drain or not drain.is_held:
        return False
    table.note("drain.held", cause=drain.mark.cause, holders=[holder.name for holder in drain.holders if holder])
    return True


def stop(body: Body, table: Table, what: str) -> Body:
    drain, mark = running(body, what), mark_of(what)
    if drain:
        body = body.without(drain)
        if drain.numbers.lethal and table.rules.rulings.relief == "dl-resumes":
            body = Respite(what=what, checks=drain.checks_before(table.now)).start(body, table)
    if drain or any(map(mark.is_like, body.marks)):
        table.note("drain.relief", body, cause=mark.cause)
    return end_cause(body, table, mark, "drain.relief")


def hold(body: Body, table: Table, what: str, holder: Source, grace: int | None = None) -> Body:
    """An effect starts one of the chapter's drains, or helps to keep it going."""
    if drain := running(body, what):
        return body.without(drain).running(replace(drain, holders=(*drain.holders, holder), held=False))
    return begin(body, table, Drain(what=what, numbers=getattr(table.rules, what), holders=(holder,)), grace)


def let_go(body: Body, table: Table, what: str, holder: Source | None) -> Body:
    drain = running(body, what)
    if not drain or holder not in drain.holders:
        return body
    place = drain.holders.index(holder)  # one source may hold it twice over, with effects that end apart
    holders = drain.holders[:place] + drain.holders[place + 1 :]
    return body.without(drain).running(replace(drain, holders=holders)) if holders else stop(body, table, what)


class DrainEvent(Event):
    what: Annotated[str, WHAT]

    @property
    def cause(self) -> str:
        return mark_of(self.what).cause

    def needs(self) -> tuple[str, str, str] | None:
        return None if self.what in DRAINS else ("cause", self.what, "what")


class Start(DrainEvent):
    do: ClassVar[str] = "start"

    bonus: Annotated[int | None, BONUS] = None
    clothed: Annotated[bool | None, CLOTHED] = None
    strenuous: Annotated[bool, STRENUOUS] = False
    dl: Annotated[int | None, OWN["dl"]] = None
    step: Annotated[int | None, OWN["step"]] = None
    interval: Annotated[int | None, OWN["interval"]] = None
    grace: Annotated[int | None, OWN["grace"]] = None
    lethal: Annotated[bool | None, OWN["lethal"]] = None
    skill: Annotated[str | None, OWN["skill"]] = None
    lasts: Annotated[int | None, Duration("Lasts", low=1, hint="Blank: until it is stopped")] = None
    place: Place = ()  # set once it is `linked`

    def validate(self) -> None:
        super().validate()
        if self.repeat and not self.lasts:
            reason = 'A "start" can repeat only with "lasts". For a meal, a drink or a breath, use "relieve".'
            raise InputError(reason, "repeat")
        if self.repeat and self.lasts and self.lasts > self.repeat:
            raise InputError("It would still be going when it next starts. Shorten it, or repeat less often.", "lasts")
        if self.strenuous and self.what != "suffocating":
            raise InputError('This is only for what = "suffocating".', "strenuous")
        if self.clothed and self.what != "exposed":
            raise InputError('This is only for what = "exposed".', "clothed")
        given = self.own_keys()
        if given and self.what in DRAINS:
            house = "Give" if given[0] == "skill" else f"Set the house rule {self.what}.{given[0]}, or give"
            raise InputError(f"The rules settle this for {self.what}. {house} the drain a name of your own.", given[0])
        if given and (self.dl is None or self.interval is None):
            raise InputError(NEEDS_NUMBERS, "dl" if self.dl is None else "interval")

    def own_keys(self) -> list[str]:
        return [key for key in OWN if getattr(self, key) is not None]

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

    def linked(self, place: Place, hazards: Sequence[Any]) -> Self:
        return replace(self, place=self.placed(place))

    def within(self, left: int) -> Self:
        return replace(self, lasts=min(self.lasts or left, left))

    def notation(self, rules: Rules) -> str:
        numbers = self.numbers(rules)
        drain = notation(numbers, self.skill or "stamina") if numbers else self.words()
        return self.tell("notation", drain=drain, after=numbers and numbers.grace)

    def happen(self, body: Body, table: Table) -> Body:
        for end in spell_ends(body, self.what) if table.rules.rulings.spells == "last" else ():
            if running(body, self.what) and end.first >= table.now + (self.lasts or 0):
                return self._start(body, table)
            body = body.without(end)
        body = self._start(body, table)
        if not self.lasts:
            return body
        # The stop comes just before this event's own place, so that it never ends the next repeat.
        *outer, own = self.place or (0,)
        return set_going(body, table, Stop(what=self.what, at=self.lasts, ends_spell=True), (*outer, own - 1, LAST))

    def _start(self, body: Body, table: Table) -> Body:
        if drain := running(body, self.what):
            bonus = drain.bonus if self.bonus is None else self.bonus
            clothed = drain.clothed if self.clothed is None else self.clothed
            holders = drain.holders if None in drain.holders else (*drain.holders, None)
            changed = replace(drain, bonus=bonus, clothed=clothed, holders=holders)
            if self.bonus is not None or self.clothed is not None:
                table.note("drain.check", cause=drain.mark.cause, bonus=changed.whole_bonus(table.rules))
            return body.without(drain).running(changed)
        numbers = self.numbers(table.rules)
        if numbers is None:
            return body
        given = {key: value for key in ("what", *TERMS, *OWN) if (value := getattr(self, key)) is not None}
        return begin(body, table, Drain(numbers=numbers, **given))


class Stop(DrainEvent):
    do: ClassVar[str] = "stop"

    ends_spell: Annotated[bool, hidden(Flag("It is the end of a spell"))] = False

    def happen(self, body: Body, table: Table) -> Body:
        if resists(running(body, self.what), table):
            return let_go(body, table, self.what, None)  # it will end when the effect does
        return stop(body, table, self.what)


def spell_ends(body: Body, what: str) -> list[Sequel]:
    stops = (each for each in body.processes if isinstance(each, Sequel) and isinstance(each.event, Stop))
    return [each for each in stops if each.event.ends_spell and same(each.event.what, what)]  # type: ignore[attr-defined]


class Relieve(DrainEvent):
    """A meal, a drink, a breath, a rest: the drain ends, and begins again as it was."""

    do: ClassVar[str] = "relieve"

    starts: Annotated[bool, Flag("Starts the drain, if it was not going")] = True

    @property
    def relief(self) -> str | None:
        return RELIEFS.get(self.what)

    def happen(self, body: Body, table: Table) -> Body:
        drain = running(body, self.what)
        if resists(drain, table):
            return body
        body = stop(body, table, self.what)
        if drain is None:
            return Start(what=self.what).happen(body, table) if self.starts else body
        return begin(body, table, replace(drain, holders=(None,), was_carried=False))
