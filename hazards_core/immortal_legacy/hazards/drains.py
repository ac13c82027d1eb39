"""Stamina Drain: the one rule behind hunger, thirst, weather, lack of air, lack of sleep and exertion."""

from typing import Annotated, ClassVar, Self

from hazards_core.engine.values import replace
from hazards_core.schema.fields import Flag, hidden
from hazards_core.schema.names import plain, same
from hazards_core.timeline.scheduled import Scheduled, end_spell
from hazards_core.timeline.state import CONSCIOUS

from ..body import Body, Mark, Source, Table
from ..book import DrainNumbers, Rules
from ..character import STOCKS
from ..checks import check
from ..track import add_mark, end_cause, status, tire
from .drain_records import DRAINS, DrainEvent, Respite, Terms, UnderWay, cause_of

RELIEFS = {
    "starving": "Eat",
    "dehydrated": "Drink",
    "exposed": "A moment's shelter, and out again",
    "suffocating": "A breath, and under again",
}


def grace_of(what: str, numbers: DrainNumbers, strenuous: bool, table: Table) -> int:
    """How long the body holds out before the first check."""
    if what != "suffocating":
        return numbers.grace
    breath = table.rules.breath
    return numbers.grace + table.character.endurance * (breath.strenuous if strenuous else breath.calm)


def lift_dl(body_weights: int, rules: Rules) -> int:
    """The Might DL to pick up a load before carrying it."""
    return body_weights * rules.labor.might_dl


def rule_of(what: str) -> str:
    return f"drain.{what}" if what in DRAINS else "drain.labor"


class Drain(UnderWay):
    """One bout of a drain."""

    holders: tuple[Source, ...] = ()  # of the effects that keep it going, whatever the character does

    def run(self, body: Body, table: Table) -> Body:
        """A check at each interval. A failure costs a Death Mark if the drain is lethal, and otherwise a stage."""
        if self.holders and not self.numbers.lethal and status(body, table.rules) != CONSCIOUS:
            return body
        dl, bonus = self.dl_now(table), self.whole_bonus(table.rules)
        body, passed = check(body, table, self.skill, dl, self.mark.cause, rule_of(self.what), bonus)
        if passed:
            return body
        return add_mark(body, table, self.mark) if self.numbers.lethal else tire(body, table)

    def dl_now(self, table: Table) -> int:
        """The DL climbs with every check, passed or failed."""
        dl, step = self.numbers.dl, self.numbers.step
        return dl + step * self.checks_before(table.now) if step else dl

    def whole_bonus(self, rules: Rules) -> int:
        return self.bonus + rules.clothing.bonus if self.clothed else self.bonus

    @property
    def is_exertion(self) -> bool:
        """Whether it needs the character awake and willing."""
        return not (self.numbers.lethal or self.holders)

    def on_collapse(self, body: Body, table: Table) -> Body:
        if not self.is_exertion or self.held:
            return body
        body = body.without(self)
        table.note("drain.collapse.ends", body, cause=self.cause)
        return body

    def begin(self, body: Body, table: Table, grace: int | None = None) -> Body:
        """A fresh bout. `grace` takes the place of the usual."""
        if self.is_exertion:
            if status(body, table.rules) != CONSCIOUS:
                table.note("drain.collapse.never", cause=self.cause)
                return body
            for night in body.nights:
                body = night.on_exertion(body, table, self.cause)
        grace = grace_of(self.what, self.numbers, self.strenuous, table) if grace is None else grace
        wait = grace + (self.numbers.interval if table.rules.rulings.first_check == "after-interval" else 0)
        checks = next((each.checks for each in body.paused if same(each.what, self.what)), 0)
        body = self.due_in(wait, checks, body, table)
        table.note("drain.first_check", body, cause=self.cause, wait=wait)
        return body

    def start(self, body: Body, table: Table) -> Body:
        numbers = self.terms.numbers(table.rules)
        if numbers is None or running(body, self.what) or (self.next_check is None and not self.checks):
            return Start(**self.terms.given()).happen(body, table)
        wait = numbers.interval if self.next_check is None else self.next_check
        return replace(self, numbers=numbers).due_in(wait, self.checks, body, table)

    def timeless(self, table: Table) -> Self:
        """Every check at one DL is the same step."""
        numbers = DrainNumbers(dl=self.dl_now(table), step=0, interval=self.every, grace=0, lethal=self.numbers.lethal)
        return replace(self, first=0, order=(), checks=0, numbers=numbers)


def running(body: Body, what: str) -> Drain | None:
    if plain(what) not in body.drain_names:
        return None
    return next(drain for drain in body.each(Drain) if same(drain.what, what))


def stop(body: Body, table: Table, what: str) -> Body:
    """The cause is over, so its Death Marks can go."""
    drain, mark = running(body, what), Mark(cause_of(what))
    if drain:
        body = body.without(drain)
        if drain.numbers.lethal and table.rules.rulings.relief == "dl-resumes":
            body = Respite(what=what, checks=drain.checks_before(table.now)).start(body, table)
    has_marks = plain(mark.cause) in body.mark_causes
    if drain or has_marks:
        table.note("drain.relief", body, cause=mark.cause)
    return end_cause(body, table, mark, "drain.relief") if has_marks else body


def resists(drain: Drain, table: Table) -> bool:
    """Whether an effect holds the drain, against whatever would have ended it."""
    if drain.holders:
        table.note("drain.held", cause=drain.cause, holders=[holder.name for holder in drain.holders])
    return bool(drain.holders)


class Start(Terms):
    do: ClassVar[str] = "start"

    def happen(self, body: Body, table: Table) -> Body:
        """Where spells overlap, the drain goes on until the last of them ends."""
        for end in body.each(Scheduled) if table.rules.rulings.spells == "last" and body.has_events_to_come else ():
            if isinstance(end.event, Stop) and end.event.ends_spell and same(end.event.what, self.what):
                if running(body, self.what) and end.first >= table.now + (self.lasts or 0):
                    return self.begin(body, table)
                body = body.without(end)
        body = self.begin(body, table)
        if not self.lasts:
            return body
        return end_spell(body, table, Stop(what=self.what, at=self.lasts, ends_spell=True), self.place)

    def begin(self, body: Body, table: Table) -> Body:
        drain = running(body, self.what)
        if drain is None:
            numbers = self.numbers(table.rules)
            return Drain(numbers=numbers, **self.given()).begin(body, table) if numbers else body
        changes = {key: value for key, value in self.given().items() if key in ("bonus", "clothed")}
        if changes:
            table.note("drain.check", cause=drain.cause, bonus=replace(drain, **changes).whole_bonus(table.rules))
        return body.changing(drain, held=False, **changes)


class Stop(DrainEvent):
    do: ClassVar[str] = "stop"

    ends_spell: Annotated[bool, hidden(Flag("It is the end of a spell"))] = False

    def unplayed(self) -> Self:
        return replace(super().unplayed(), ends_spell=False)

    def happen(self, body: Body, table: Table) -> Body:
        drain = running(body, self.what)
        if drain and resists(drain, table):  # it will end when the effect does
            return body if drain.held else body.changing(drain, held=True)
        return stop(body, table, self.what)


class Relieve(DrainEvent):
    """A meal, a drink, a breath, a rest: the drain ends, and begins again as it was."""

    do: ClassVar[str] = "relieve"

    starts: Annotated[bool, Flag("Starts the drain, if it was not going")] = True

    @property
    def relief(self) -> str | None:
        return RELIEFS.get(self.what)

    @property
    def stock(self) -> str | None:
        return STOCKS.get(self.what)

    def unserved(self) -> DrainEvent:
        return GoWithout(what=self.what)

    def happen(self, body: Body, table: Table) -> Body:
        drain = running(body, self.what)
        if drain and resists(drain, table):
            return body
        body = stop(body, table, self.what)
        if drain:
            return replace(drain, held=False, was_carried=False).begin(body, table)
        return Start(what=self.what).happen(body, table) if self.starts else body


class GoWithout(DrainEvent):
    """The first meal or drink for which nothing is left."""

    do: ClassVar[str] = "go-without"

    def happen(self, body: Body, table: Table) -> Body:
        table.note("stock.shared", food=self.what == "starving")
        return Start(what=self.what).happen(body, table)
