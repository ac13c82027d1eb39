"""What an ordeal holds that has no effect. It is still a fair scenario, but its answer must say so."""

from collections.abc import Iterable, Iterator, Sequence

from hazards_core.schema.fields import count

from .event import BaseEvent, Happening, every_event
from .hazard import Meet
from .outcome import CharacterOdds


def no_effect(events: Sequence[BaseEvent], members: Sequence[CharacterOdds], rolled: bool) -> Iterator[str]:
    """With dice `rolled`, an event may have come to nothing by luck, which needs no remark."""
    until = members[0].history.until
    yield from cut_off(events)
    if late := sum(event.at > until for event in events):
        yield f"{count(late, 'event')} would come after the end. Look further ahead to include it."
    if not rolled and not any(member.history.runs for member in members):
        orders = {timer.order for each in members for timer in each.history.effective if isinstance(timer, Happening)}
        effective = {event.words() for place, event in enumerate(events) if event.scheduled(place).order in orders}
        for event in events:
            if event.at <= until and event.words() not in effective:
                yield f"“{event.words()}” changes nothing here, however the dice fall."


def cut_off(events: Sequence[BaseEvent]) -> Iterator[str]:
    for meet in (event for event in every_event(events) if isinstance(event, Meet)):
        for event in meet.events:
            if meet.lasts and event.at >= meet.lasts:
                yield f"“{event.words()}” would come after “{meet.name}” has ended, so it never happens."


def unused_stock(stock: Iterable[str], events: Sequence[BaseEvent]) -> list[str]:
    drawn = {event.stock for event in events}
    return [f"No meal or drink on the timeline draws on the {key}." for key in stock if events and key not in drawn]
