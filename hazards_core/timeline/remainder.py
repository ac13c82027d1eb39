"""What is left of an ordeal's timeline after some of it has been played."""

from hazards_core.engine.clock import FOREVER, Agenda, Moment
from hazards_core.engine.values import replace

from .event import PLACES
from .ordeal import BaseOrdeal


def remainder(ordeal: BaseOrdeal, now: int) -> BaseOrdeal:
    """The events that come after tick `now`, on a clock that starts there, with no journal and no dice.

    Its members and stock are still those of the start. Put in members who were carried at `now`, and whatever is
    running on them keeps its order among these events.
    """
    turn_of, events = Agenda((), FOREVER, Moment(now, False, (FOREVER,))).turn_of, []
    for place, event in enumerate(map(ordeal.within_its_time, ordeal.events)):
        timer = event.scheduled(place)
        if (turn := turn_of(timer)) is not None:
            left = event.after(event.occurrences(now))
            events.append(replace(left, at=turn - now, tie_break=timer.order[1] - now * PLACES))
    return replace(ordeal.unrolled(), until=max(0, ordeal.until - now), events=tuple(events))
