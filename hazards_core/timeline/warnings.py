"""What an ordeal holds that has no effect. It is still a fair scenario, but its answer must say so."""

from collections.abc import Iterable, Iterator, Sequence

from hazards_core.schema.fields import count

from .choose import Choose
from .event import BaseEvent, Happening, every_event
from .hazard import Meet
from .outcome import CharacterOdds


def no_effect(events: Sequence[BaseEvent], members: Sequence[CharacterOdds], rolled: bool) -> Iterator[str]:
    """With dice `rolled`, an event may have come to nothing by luck, which needs no remark."""
    until = members[0].history.until
    yield from cut_off(events)
    if late := sum(event.at > until for event in events):
        yield f"{count(late, 'event')} would come after the end. Look further ahead to include it."
    yield from cut_short(events, until) if members[0].setup.least is None else ()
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


def cut_short(events: Sequence[BaseEvent], until: int) -> Iterator[str]:
    """An option whose harm falls after the end would pass for a safe one."""
    for choice in (event for event in events if isinstance(event, Choose) and event.at <= until):
        for option in choice.options:
            if choice.at + max(map(span, option.events), default=0) > until:
                yield f"Some of “{option.name}” would come after the end, and is not counted. Look further ahead."


def span(event: BaseEvent) -> int:
    """The time to its last turn and the end of that, or to its first if its turns have no end."""
    return (event.last if event.repeat and event.times else event.at) + (getattr(event, "lasts", None) or 0)


def unused_stock(stock: Iterable[str], events: Sequence[BaseEvent]) -> Iterator[str]:
    """The stock is shared out before any roll or choice, so only the timeline's own events can draw on it."""
    for key in stock if events else ():
        if inner := [each for event in events for each in every_event(event.children()) if each.stock == key]:
            yield f"“{inner[0].words()}” is inside a choice, a check or a hazard, so it takes nothing from the {key}."
        elif all(event.stock != key for event in events):
            yield f"No meal or drink on the timeline draws on the {key}."
