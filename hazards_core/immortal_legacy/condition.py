"""A character's present state: the body that it stands for, and how to write a body down again."""

from collections import Counter
from typing import Any

from hazards_core.engine.clock import FOREVER, Agenda, Moment
from hazards_core.engine.values import replace
from hazards_core.schema.names import plain
from hazards_core.schema.records import slots_of

from .body import Body, Due, Effect, Mark, Running, Source, Table
from .body import begins_at as begins_at
from .book import Rules
from .character import RUNNING, Character, MarksHeld
from .event import INNER
from .hazards.bleeding import Bleeding
from .hazards.drain_records import DRAINS, Respite
from .hazards.drains import Drain
from .hazards.effects import IN_FORCE, LASTING, Dosed, Expiry, Sapping
from .hazards.fire import Burning
from .hazards.illness import Bout, Course
from .hazards.own import HAZARDS, ToCome, met_in
from .hazards.poison import Poisoned, Spent
from .hazards.sleep import Night, Rested
from .hazards.symbiotes import Guest, Hosting, guests_of
from .own_process import OwnProcess
from .party import Member
from .quantities import LONGEST
from .track import collapse

KINDS: dict[type[Running], str] = {
    Drain: "Hunger, cold or another drain",
    Burning: "Fire",
    Bleeding: "Bleeding",
    Poisoned: "A poison",
    Bout: "An illness",
    Hosting: "A symbiote",
    Dosed: "A concoction or an immunity",
    Night: "A night under way",
    Rested: "A night just slept",
    ToCome: "An event still to come",
    Respite: "A drain whose DL will resume",
}
for _kind, _words in KINDS.items():
    RUNNING.add(_kind, _words)
RUNNING.records[OwnProcess.do] = OwnProcess
PARTS = (Course, Expiry, Guest, Sapping, Spent)  # what they belong to sets them going again


def body_of(character: Character, rules: Rules, time: int = 0) -> Body:
    """The body with which a character begins."""
    if isinstance(character, Member) and character.died_of:
        return Body(hp=character.hp or 0, dead=True, cause=character.died_of)
    table = Table(rules, character)
    table.time = time
    body = Body(
        hp=character.full_hp(rules) if character.hp is None else character.hp,
        tiring=character.stages,
        marks=tuple(sorted(_mark(held) for held in character.marks for _ in range(held.count))),
        mp_lost=character.mp_lost,
        fate=min(rules.fate.start, rules.fate.most) if character.fate is None else character.fate,
    )
    # Drains come first, so that an effect which holds one finds it as it was.
    for thing in sorted(character.running, key=lambda thing: not isinstance(thing, Drain)):
        body = body if body.dead else thing.start(body, table)
    drains = tuple(replace(drain, was_carried=True) for drain in body.drains)
    # An illness's marks took over their tiring stages when they came, and do not do so again.
    tiring = 0 if body.dead else max(body.tiring, min(character.stages, rules.knockout.stages - len(body.marks)))
    return collapse(replace(body, drains=drains, tiring=tiring), table)


def _mark(held: MarksHeld) -> Mark:
    cause = held.cause or ""
    return Mark(DRAINS.get(plain(cause), cause), held.illness, held.lingering)


def carrying(scores: Character, rules: Rules, body: Body, done: Moment) -> Member:
    """The character as a body is at a moment. `body_of` turns that back into the body."""
    character = Member(**{key: getattr(scores, key) for key in slots_of(Character)}).unhurt()
    if body.dead:
        return replace(character, died_of=body.cause)
    own = {bout.mark for bout in body.bouts}
    marks = Counter(mark for mark in body.marks if mark not in own)
    return replace(
        character,
        hp=body.hp if body.hp < character.full_hp(rules) else None,
        stages=min(body.tiring, rules.knockout.stages),
        fate=character.fate if body.fate == body_of(character, rules).fate else min(body.fate, rules.fate.most),
        mp_lost=body.mp_lost,
        marks=tuple(
            MarksHeld(cause=mark.cause or None, count=count, illness=mark.illness, lingering=mark.lingering)
            for mark, count in marks.items()
        ),
        running=running_on(body, Agenda((), FOREVER, done)),
    )


def running_on(body: Body, clock: Agenda) -> tuple[Running, ...]:
    """All that is running on a body, on a clock that starts now. Those of one kind are in the order of their turns."""
    hosts = [*body.bouts, *(guest.symbiote for guest in guests_of(body))]
    sources = dict.fromkeys(active.source for active in body.effects if type(active.effect) in LASTING.records.values())
    hosts += [Dosed(name=each.name, source=each) for each in sources if all(each != host.source for host in hosts)]
    began = [process.source for process in body.processes] + [host.source for host in hosts]
    timers = (
        *sorted(body.drains, key=lambda drain: drain.order),
        *body.doses,
        *body.processes,
        *body.expiries,
        *body.nights,
    )
    things = [
        *(timer for timer in timers if not isinstance(timer, PARTS) and clock.turn_of(timer) is not None),
        *sorted(hosts, key=lambda host: began.index(host.source)),
        *body.paused,
    ]
    return tuple(
        _shifted(thing.current(body, clock), body, clock)
        if isinstance(thing, Running)
        else OwnProcess.holding(thing, clock)
        for thing in things
    )


def _shifted(thing: Any, body: Body, clock: Agenda) -> Running:
    """A record's keys alone, with its times counted from now."""
    kind, keys = RUNNING.records[thing.do], {}
    for key, (field, _) in slots_of(kind, RUNNING.without).items():
        value: Any
        if isinstance(field, Due):
            value = _left(_tick(field, thing, body, clock), clock, field.low)
        elif field is IN_FORCE:
            value = _in_force(thing.source, body, clock)
        elif field is HAZARDS:
            value = field.read(field.write(met_in(thing.event)))
        elif field is INNER:
            value = field.read(field.write(thing.event))  # without what `linked` added
        else:
            value = getattr(thing, key)
        keys[key] = value
    return kind(**keys)  # type: ignore[return-value]


def _tick(field: Due, thing: Any, body: Body, clock: Agenda) -> int | None:
    if isinstance(field.tick, str):
        return clock.turn_of(thing) if field.tick == "first" else getattr(thing, field.tick)
    parts = (each for each in body.processes if isinstance(each, field.tick) and each.source == thing.source)
    return next(map(clock.turn_of, parts), None)


def _left(tick: int | None, clock: Agenda, least: int = 1) -> int | None:
    """A turn that is waiting on its roll just now comes as soon as it can."""
    return None if tick is None or tick >= FOREVER else min(LONGEST, max(least, tick - clock.now))


def _in_force(source: Source, body: Body, clock: Agenda) -> tuple[Effect, ...]:
    """The effects of a source, less any poison or illness that it brought, which by now is a thing of its own."""
    effects = {each: each.effect for each in body.effects if each.source == source}
    for timer in body.timers:
        if isinstance(timer, Expiry):
            lasts = _left(timer.first, clock)
            effects |= {each: replace(effects[each], lasts=lasts) for each in timer.ending if each in effects}
        elif isinstance(timer, Sapping) and timer.active in effects:
            effects[timer.active] = replace(effects[timer.active], first=_left(clock.turn_of(timer), clock))
    return tuple(effect for effect in effects.values() if type(effect) in LASTING.records.values())
