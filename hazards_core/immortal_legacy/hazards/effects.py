"""Timed effects: the parts from which side effects, concoctions and symbiotes are built."""

from collections.abc import Iterable
from itertools import count
from typing import Annotated, Any, ClassVar

from hazards_core.engine.clock import Agenda
from hazards_core.engine.notation import Dice
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.dice_fields import Amount
from hazards_core.schema.fields import Choice, Name, Whole
from hazards_core.schema.names import same
from hazards_core.schema.records import Many, Record, Tagged
from hazards_core.schema.times import RolledTime
from hazards_core.timeline.state import Due

from ..body import CONTINUAL, EXPIRY, Active, Body, Effect, Process, Running, Source, Table
from ..book import Rules
from ..character import SKILLS
from ..event import how_long
from ..quantities import CALENDAR, Duration
from ..track import collapse, hurt
from .drains import Drain, running, stop

PARALYTIC_CONDITIONS = ("blinded", "deafened", "hampered", "muted", "prone", "paralyzed", "suffocating")
PSYCHOACTIVE_CONDITIONS = ("confused", "distracted", "mindless", "rattled", "unfeeling")


def hold(body: Body, table: Table, what: str, holder: Source, grace: int | None = None) -> Body:
    """An effect starts one of the chapter's drains, or helps to keep it going."""
    if drain := running(body, what):
        return body.changing(drain, holders=(*drain.holders, holder))
    return Drain(what=what, numbers=getattr(table.rules, what), holders=(holder,), held=True).begin(body, table, grace)


def let_go(body: Body, table: Table, what: str, holder: Source) -> Body:
    drain = running(body, what)
    if not drain or holder not in drain.holders:
        return body
    holders = list(drain.holders)
    holders.remove(holder)  # once: a source may hold it twice over, with effects that end apart
    return stop(body, table, what) if drain.held and not holders else body.changing(drain, holders=tuple(holders))


class Condition(Effect):
    effect: ClassVar[str] = "condition"

    name: Annotated[str, Name("Condition", usual=PARALYTIC_CONDITIONS + PSYCHOACTIVE_CONDITIONS)]

    def begin(self, body: Body, table: Table, active: Active) -> Body:
        # No breath can be held against a paralytic.
        return hold(body, table, self.name, active.source, grace=0) if self.name == "suffocating" else body

    def end(self, body: Body, table: Table, active: Active) -> Body:
        return let_go(body, table, self.name, active.source) if self.name == "suffocating" else body


class Sapping(Process):
    active: Active
    effect: "Continual"

    @property
    def decisive(self) -> bool:
        return self.effect.of == "hp"

    def run(self, body: Body, table: Table) -> Body:
        name, of = self.active.source.name, self.effect.of
        amount = table.amount(self.effect.amount, "check.dice.continual")
        table.note("effects.continual", name=name, amount=amount, of=of)
        return hurt(body, table, amount, name) if of == "hp" else replace(body, mp_lost=body.mp_lost + amount)


class Continual(Effect):
    effect: ClassVar[str] = "damage"

    amount: Annotated[int | Dice, Amount("Amount", 1, 10_000)] = 1
    of: Annotated[str, Choice("Of", {"hp": "HP", "mp": "MP"})] = "hp"
    every: Annotated[int, Duration("Every", low=1)]
    first: Annotated[int | None, Duration("First after", low=1, hint="Blank: the same")] = None

    def begin(self, body: Body, table: Table, active: Active) -> Body:
        first, turn = table.now + (self.first or self.every), body.turn(CONTINUAL, table.now)
        sapping = Sapping(first=first, every=self.every, order=turn, source=active.source, active=active, effect=self)
        return body.running(sapping)

    def end(self, body: Body, table: Table, active: Active) -> Body:
        kept = (timer for timer in body.processes if not (isinstance(timer, Sapping) and timer.active == active))
        return replace(body, processes=tuple(kept))


class SkillChange(Effect):
    effect: ClassVar[str] = "skill"

    skill: Annotated[str, Name("Skill", usual=SKILLS)]
    change: Annotated[int, Whole("Change", -50, 50)]

    def bonus(self, skill: str) -> int:
        return self.change if skill == self.skill else 0


class ApChange(Effect):
    effect: ClassVar[str] = "ap"

    change: Annotated[int, Whole("Change", -20, 20)]

    def bonus(self, skill: str) -> int:
        return self.change if skill == "AP" else 0


class HeldStages(Effect):
    effect: ClassVar[str] = "stages"

    stages: Annotated[int, Whole("Stages", 1, 10)] = 1

    def holds(self) -> int:
        return self.stages

    def begin(self, body: Body, table: Table, active: Active) -> Body:
        return collapse(body, table)


class Deprivation(Effect):
    effect: ClassVar[str] = "drain"
    resources: ClassVar[dict[str, str]] = {
        "starving": "Food",
        "dehydrated": "Water",
        "suffocating": "Air",
        "exposed": "Warmth",
        "awake": "Sleep",
    }

    what: Annotated[str, Choice("Takes away", resources)] = "starving"

    @property
    def resource(self) -> str:
        return self.resources[self.what]

    def begin(self, body: Body, table: Table, active: Active) -> Body:
        return hold(body, table, self.what, active.source)

    def end(self, body: Body, table: Table, active: Active) -> Body:
        return let_go(body, table, self.what, active.source)


class Immunity(Effect):
    effect: ClassVar[str] = "immunity"

    to: Annotated[str, Name("Immune to", hint="An illness, poison or symbiote, by name")]


SYMPTOMS: dict[type[Record], str] = {
    Condition: "A condition",
    Continual: "Continual Damage",
    SkillChange: "A skill changes",
    ApChange: "AP change",
    HeldStages: "Stages held",
    Deprivation: "A drain",
    Immunity: "An immunity",
}


def effects_field(label: str, kinds: dict[type[Record], str]) -> Many:
    return Many(label, Tagged("Effect", "effect", kinds), most=12)


class InForce(Many):
    """The effects that hang on something running. Each `lasts` the time that it has left."""

    def read(self, raw: Any) -> tuple[Any, ...]:
        effects = super().read(raw)
        for number, effect in enumerate(effects, 1):
            if isinstance(effect.lasts, RolledTime):
                raise InputError("This has been rolled already. Give the time that is left.", f"{number}.lasts")
        return effects

    def carried(self, thing: Any, body: Body, clock: Agenda) -> tuple[Effect, ...]:
        """Those of its source, less any poison or illness that it brought, which by now is a thing of its own."""
        effects, due = {each: each.effect for each in body.effects if each.source == thing.source}, Due("").on(CALENDAR)
        for timer in body.timers:
            if isinstance(timer, Expiry):
                lasts = due.until(timer.first, clock)
                effects |= {each: replace(effects[each], lasts=lasts) for each in timer.ending if each in effects}
            elif isinstance(timer, Sapping) and timer.active in effects:
                effects[timer.active] = replace(effects[timer.active], first=due.until(clock.turn_of(timer), clock))
        return tuple(effect for effect in effects.values() if type(effect) in CARRIED_EFFECTS.records.values())


CARRIED_EFFECTS = Tagged("Effect", "effect", SYMPTOMS)  # `concoctions.py` adds its own
IN_FORCE = InForce("Effects in force", CARRIED_EFFECTS, most=20)


class Dosed(Running):
    """Effects that hang on nothing else: those of a concoction or a treatment, or an immunity."""

    do: ClassVar[str] = "effects"

    name: Annotated[str, Name("From")]
    effects: Annotated[tuple[Effect, ...], IN_FORCE] = ()
    source: Source | None = None

    def as_typed(self) -> list[Any]:
        """Doses that were taken together may be listed as one."""
        return [(self.name, effect) for effect in self.effects]

    def start(self, body: Body, table: Table) -> Body:
        return impose(body, table, new_dose(body, self.do, self.name, table.now), self.effects)


def immune(body: Body, name: str) -> bool:
    return any(isinstance(active.effect, Immunity) and same(active.effect.to, name) for active in body.effects)


def action_points(body: Body, rules: Rules) -> int:
    return max(0, rules.body.ap + sum(active.effect.bonus("AP") for active in body.effects))


class Expiry(Process):
    """The end of every effect whose time is up at one moment."""

    kept_in: ClassVar[str] = "expiries"

    ending: tuple[Active, ...]

    @property
    def decisive(self) -> bool:
        return not all(isinstance(active.effect, Immunity) for active in self.ending)

    def run(self, body: Body, table: Table) -> Body:
        return _end(body.without(self), table, list(self.ending))


def _to_expire(body: Body, active: Active, time: int) -> Body:
    due = next((expiry for expiry in body.each(Expiry) if expiry.first == time), None)
    if due is None:
        return body.running(Expiry(first=time, order=(EXPIRY,), ending=(active,)))
    return body.changing(due, ending=(*due.ending, active))


def new_dose(body: Body, kind: str, name: str, now: int) -> Source:
    """A source that no effect in force has."""
    taken = {active.source for active in body.effects}
    return next(source for copy in count() if (source := Source(kind, name, now, copy)) not in taken)


def impose(body: Body, table: Table, source: Source, effects: Iterable[Effect], lasts: int | None = None) -> Body:
    """Begin each effect, for its own time, or else `lasts`, or else until its source is lifted."""
    for effect in effects:
        if body.dead:
            break
        time = how_long(effect.lasts, table, effect) if effect.lasts else lasts
        copies = (Active(source, effect, copy) for copy in count())
        active = next(each for each in copies if each not in body.effects)
        body = replace(body, effects=(*body.effects, active))
        if time:
            body = _to_expire(body, active, table.now + time)
        table.note("effects.timed", body, source=source.name, effect=effect, lasts=time)
        body = effect.begin(body, table, active)
    return body


def lift(body: Body, table: Table, source: Source) -> Body:
    """A source is gone, and with it its timers and its effects."""
    body = replace(body, processes=tuple(timer for timer in body.processes if timer.source != source))
    ending = [active for active in body.effects if active.source == source]
    for expiry in body.each(Expiry) if ending else ():
        left = tuple(active for active in expiry.ending if active not in ending)
        if left != expiry.ending:
            body = body.changing(expiry, ending=left) if left else body.without(expiry)
    return _end(body, table, ending)


def _end(body: Body, table: Table, ending: list[Active]) -> Body:
    body = replace(body, effects=tuple(active for active in body.effects if active not in ending))
    for active in ending:
        table.note("effects.timed.ends", body, source=active.source.name, effect=active.effect)
        body = active.effect.end(body, table, active)
    return body
