"""A character's present state: the body that it stands for, and how to write a body down again."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, TypeVar

from hazards_core.engine.clock import FOREVER, Agenda, Moment
from hazards_core.engine.values import replace
from hazards_core.schema.names import plain
from hazards_core.schema.records import slots_of

from .body import DRAIN, EVENT, Active, Body, Mark, Process, Source, Table
from .book import Rules
from .character import RUNNING, Character, MarksHeld
from .event import INNER, Event, every_event
from .hazards.blows import Check
from .hazards.drains import DRAINS, Drain
from .hazards.effects import Expiry, Sapping
from .hazards.illness import Bout, Fight, Limit, Worsening
from .hazards.own import Hazard, Meet
from .hazards.poison import Dose
from .hazards.sleep import Rested, night_of
from .hazards.symbiotes import guests_of
from .party import Member
from .quantities import LONGEST
from .running import IN_FORCE, Aflame, Asleep, Bleeds, Dosed, Draining, Hosting, Ill, Poisoned, Respite, Slept, ToCome
from .sequels import Sequel
from .track import collapse

E = TypeVar("E", bound=Event)


def begins_at(time: int) -> Moment:
    """Where `body_of` leaves off. Whatever was running has had this round's turn, and the events have not."""
    return Moment(time, False, (EVENT, -FOREVER))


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
    for thing in sorted(character.running, key=lambda thing: not isinstance(thing, Draining)):
        body = body if body.dead else thing.happen(body, table)
    earlier = tuple(replace(drain, order=(DRAIN, time - 1, drain.order[2])) for drain in body.drains)
    return collapse(replace(body, drains=earlier), table)


def _mark(held: MarksHeld) -> Mark:
    cause = held.cause or ""
    return Mark(DRAINS.get(plain(cause), cause), held.illness, held.lingering)


def carrying(scores: Character, rules: Rules, body: Body, done: Moment) -> Member:
    """The character as a body is at a moment. `body_of` turns that back into the body."""
    character = Member(**{key: getattr(scores, key) for key in slots_of(Character)}).unhurt()
    if body.dead:
        return replace(character, died_of=body.cause)
    own = {bout.mark for bout in body.bouts if isinstance(bout, Bout)}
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
        running=tuple(Survey(body, done).running()),
    )


def _recast(event: Event, kind: type[E], **changes: Any) -> E:
    """The keys that describe a thing itself, and not one exposure to it, in another kind of record."""
    return kind(**{key: getattr(event, key) for key in slots_of(type(event), RUNNING.without)} | changes)


def _as_typed(event: Event) -> Event:
    """Without what `linked` added."""
    return INNER.read(INNER.write(event))  # type: ignore[no-any-return]


class Survey:
    """Finds all that is running on a body at a moment."""

    def __init__(self, body: Body, done: Moment) -> None:
        self.body, self.now, self.turn_of = body, done.time, Agenda((), FOREVER, done).turn_of

    def left(self, timer: Process | None) -> int | None:
        """The time to its next turn. One that is waiting on a roll just now has that turn in the next round."""
        turn = self.turn_of(timer) if timer else None
        return None if turn is None or turn == FOREVER else max(1, turn - self.now)

    def running(self) -> Iterator[Event]:
        body = self.body
        yield from (self.draining(drain) for drain in sorted(body.drains, key=_order) if isinstance(drain, Drain))
        yield from (Respite(what=what, checks=checks) for what, checks in body.paused)
        if body.flames is not None:
            yield Aflame(rate=body.flames)
        if body.wounds:
            yield Bleeds(rate=body.wounds)
        yield from self.poisons()
        bouts, guests = [bout for bout in body.bouts if isinstance(bout, Bout)], guests_of(body)
        yield from map(self.ill, bouts)
        for guest in guests:
            yield _recast(guest.symbiote, Hosting, lifespan=self.left(guest), effects=self.effects(guest.source))
        hosts = [*(bout.source for bout in bouts), *(guest.source for guest in guests)]
        for source in dict.fromkeys(active.source for active in body.effects):
            if source not in hosts and (effects := self.effects(source)):
                yield Dosed(name=source.name, effects=effects)
        if night := night_of(body):
            yield Asleep(left=self.left(night) or 1, care=night.care, kit=night.kit)
        yield from (Slept(left=self.left(each) or 1) for each in body.expiries if isinstance(each, Rested))
        for sequel in sorted(body.processes, key=_order):
            if isinstance(sequel, Sequel) and (turn := self.turn_of(sequel)) is not None:
                yield self.to_come(sequel, turn)

    def draining(self, drain: Drain) -> Draining:
        turn, numbers = self.turn_of(drain), drain.numbers
        assert turn is not None
        own: dict[str, Any] = {key: getattr(numbers, key) for key in ("dl", "step", "interval", "grace", "lethal")}
        own["skill"] = drain.skill
        return Draining(
            what=drain.what,
            next_check=min(LONGEST, turn - self.now),
            checks=drain.checks_before(turn),
            bonus=drain.bonus or None,
            clothed=drain.clothed or None,
            strenuous=drain.strenuous,
            held=None not in drain.holders,
            **({} if drain.what in DRAINS else own),
        )

    def poisons(self) -> Iterator[Poisoned]:
        for dose in self.body.doses:
            if isinstance(dose, Dose) and (turn := self.turn_of(dose)) is not None:
                keys = {key: getattr(dose, key) for key in ("name", "dl", "level", "no_antidote")}
                yield Poisoned(**keys, duration=dose.last - turn + 1, just_taken=turn == dose.first)

    def ill(self, bout: Bout) -> Ill:
        course = {type(timer): timer for timer in self.body.processes if timer.source == bout.source}
        return _recast(
            bout.illness,
            Ill,
            severity=bout.severity,
            marks=self.body.marks.count(bout.mark),
            limited=self.left(course.get(Limit)),
            next_fight=self.left(course.get(Fight)),
            next_worsening=self.left(course.get(Worsening)),
            known=bout.known,
            doses=bout.doses,
            since_dose=min(LONGEST, self.now - bout.last_dose) if bout.doses else 0,
            effects=self.effects(bout.source),
        )

    def effects(self, source: Source | None) -> tuple[Any, ...]:
        """Less any poison or illness that it brought, which by now is a thing of its own."""
        own = (active for active in self.body.effects if active.source == source and type(active.effect) in IN_FORCE)
        return tuple(map(self.effect, own))

    def effect(self, active: Active) -> Any:
        timers = self.body.timers
        expiry = next((each for each in timers if isinstance(each, Expiry) and active in each.ending), None)
        sapping = next((each for each in timers if isinstance(each, Sapping) and each.active == active), None)
        effect = replace(active.effect, lasts=self.left(expiry))
        return replace(effect, first=self.left(sapping)) if sapping else effect

    def to_come(self, sequel: Sequel, turn: int) -> ToCome:
        event = sequel.event
        taken = (turn - event.at) // event.repeat if event.repeat else 0
        if isinstance(event, Check):
            event = replace(event, dl=max(0, min(200, event.dl + event.step * taken)))
        event = replace(event, at=turn - self.now, times=event.times and event.times - taken)
        meetings = {each.name: each.events for each in every_event([event]) if isinstance(each, Meet)}
        hazards = tuple(Hazard(name=name, events=tuple(map(_as_typed, events))) for name, events in meetings.items())
        ends = sequel.end - self.now if sequel.end < FOREVER else None
        return ToCome(event=_as_typed(event), ends=ends, hazards=hazards)


def _order(timer: Process) -> tuple[int, ...]:
    return timer.order
