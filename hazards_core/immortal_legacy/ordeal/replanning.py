"""What an edit in mid-play does to the things that are already running on a body."""

from collections.abc import Sequence

from hazards_core.engine.clock import FOREVER, Agenda, Moment
from hazards_core.engine.values import replace
from hazards_core.timeline.event import BaseEvent
from hazards_core.timeline.scheduled import Scheduled
from hazards_core.timeline.state import EVENT

from ..body import Body, Table
from ..book import Rules
from ..hazards.drain_records import DRAINS
from ..hazards.drains import Drain, Start, Stop, grace_of, running
from ..track import collapse


def under_new_rules(was: Rules, table: Table, done: Moment, body: Body) -> Body:
    """A body under new scores or rules. Each drain keeps its count of checks."""
    if body.dead:
        return body
    for drain in body.each(Drain):
        if drain.what not in DRAINS:
            continue
        numbers, turn = getattr(table.rules, drain.what), Agenda((), FOREVER, done).turn_of(drain)
        if numbers != drain.numbers and turn is not None:
            if turn == drain.first:  # it has yet to make a check
                before = grace_of(drain.what, drain.numbers, drain.strenuous, Table(was, table.character))
                sooner = before - grace_of(drain.what, numbers, drain.strenuous, table)
            else:
                sooner = drain.every - numbers.interval
            first, made = max(turn - sooner, min(turn, done.time + 1)), drain.checks_before(turn)
            body = body.changing(drain, numbers=numbers, every=numbers.interval, first=first, checks=made)
    hp, fate = min(body.hp, table.character.full_hp(table.rules)), min(body.fate, table.rules.fate.most)
    return collapse(replace(body, hp=hp, fate=fate), table)


def under_new_plan(old: Sequence[BaseEvent], new: Sequence[BaseEvent], now: int, body: Body) -> Body:
    """A spell that is under way takes its new length and bonus. One that was taken out of the plan ends."""
    for was in old:
        if not isinstance(was, Start) or was.at > now or was in new or not (drain := running(body, was.what)):
            continue
        twins = (each for each in new if isinstance(each, Start) and (each.what, each.at) == (was.what, was.at))
        spell, began = next(twins, None), now - (now - was.at) % was.repeat if was.repeat else was.at
        if spell and (spell.bonus, spell.clothed) != (was.bonus, was.clothed):
            body = body.changing(drain, bonus=spell.bonus or 0, clothed=bool(spell.clothed))
        lasts = spell.lasts if spell else was.lasts and 1
        if lasts == was.lasts or (was.lasts and began + was.lasts < now):
            continue
        for timer in body.each(Scheduled):
            if isinstance(timer.event, Stop) and timer.event.what == was.what:
                body = body.without(timer)
        if lasts:
            end = max(now + 1, began + lasts)
            body = body.running(
                Scheduled(first=end, order=(EVENT, -1, now), event=Stop(what=was.what, at=end, ends_spell=True))
            )
    return body
