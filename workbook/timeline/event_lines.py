"""An ordeal's events, laid along its time."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hazards_core.engine.values import replace
from hazards_core.timeline.choose import Choose
from hazards_core.timeline.event import BaseEvent
from hazards_core.timeline.ordeal import BaseOrdeal

from ..games import ui_of

MOST_TICKS = 60
MOST_LINES = 30


class EventLine(NamedTuple):
    """Each of `marks` is where one turn begins and how long it lasts, in percent of the ordeal."""

    words: str
    when: str
    marks: list[tuple[float, float]]


def whom_and_when(event: BaseEvent, ordeal: BaseOrdeal) -> str:
    return ("for everyone: " if len(ordeal.members) > 1 and not event.who else "") + event.aside()


def _length(event: BaseEvent, time: int, ordeal: BaseOrdeal) -> int:
    """A spell goes on until its time is up, or until another event ends it for everyone whom it befalls."""
    lasts = getattr(event, "lasts", None)
    if not event.is_spell:
        return lasts or 0
    whom = [member for member in ordeal.members if event.befalls(member, ordeal.members)]
    forms = ui_of(ordeal.game).event_forms()
    stops = [each for each in ordeal.events if each.at > time and forms.ends(each, event)]
    ends = (
        min((each.at for each in stops if each.befalls(member, ordeal.members)), default=ordeal.until)
        for member in whom
    )
    return min(lasts or ordeal.until, max(ends, default=time) - time)


def _with_options(events: Iterable[BaseEvent]) -> Iterator[tuple[str, BaseEvent]]:
    """A choice that comes once is followed by each option's events, on the ordeal's clock and under its name."""
    for event in events:
        yield "", event
        for option in event.options if isinstance(event, Choose) and not event.repeat else ():
            for each in option.events:
                yield f"If “{option.name}”: ", replace(each, at=event.at + each.at, who=event.who)


def event_lines(ordeal: BaseOrdeal) -> list[EventLine]:
    def share(time: int) -> float:
        return round(100 * time / (ordeal.until or 1), 2)

    lines = []
    for option, event in list(_with_options(sorted(ordeal.events, key=lambda event: event.at)))[:MOST_LINES]:
        turns = ordeal.within_its_time(event).occurrences(ordeal.until)
        times = (event.at + turn * (event.repeat or 0) for turn in range(0, turns, -(-turns // MOST_TICKS) or 1))
        marks = [(share(time), share(min(_length(event, time, ordeal), ordeal.until - time))) for time in times]
        lines.append(EventLine(option + event.words(), whom_and_when(event, ordeal), marks))
    return lines
