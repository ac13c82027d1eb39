"""Causes of Death Marks that do not end by themselves. Until one is ended, no sleep releases its marks."""

from collections.abc import Iterable, Iterator, Sequence

from hazards_core.engine.chance import NEGLIGIBLE, Chance, all_of
from hazards_core.engine.clock import Timer
from hazards_core.schema.names import among, plain, same
from hazards_core.timeline.event import BaseEvent, every_event
from hazards_core.timeline.outcome import CharacterOdds
from hazards_core.timeline.state import still_running

from ..body import Body
from ..character import Character
from ..hazards.blows import Check, TakeMark
from ..hazards.drain_records import DRAINS, DrainEvent
from ..hazards.drains import Drain, Start, Stop
from ..hazards.sleep import Sleep


def causes_of_marks(events: Iterable[BaseEvent], party: Iterable[Character] = ()) -> list[str]:
    """Those that linked events bring, other than by the book's drains, and those that a party's marks are held by."""
    found = [
        DRAINS.get(plain(held.cause), held.cause)
        for member in party
        for held in member.marks
        if held.cause and not held.lingering and not held.illness
    ]
    for event in every_event(events):
        for each in event.failing if isinstance(event, Check) else (event,):
            if isinstance(each, TakeMark) or (isinstance(each, Start) and each.lethal):
                found.append(each.what)
    return sorted({plain(cause): cause for cause in found}.values())


def ending_of(cause: str) -> Stop:
    return Stop(what=next((what for what, name in DRAINS.items() if same(name, cause)), cause))


def never_ended(members: Sequence[CharacterOdds]) -> Iterator[str]:
    """A caveat for each cause whose marks someone may hold for good.

    Marks that they came with are only worth a word where they try to sleep them off.
    """
    events = [event for member in members for event in _events(member.setup.script)]
    sleeps = any(isinstance(event, Sleep) for event in events)
    for cause in causes_of_marks(events, [member.character for member in members if sleeps]):
        held = (_chance_held(member, cause) for member in members)
        chance = all_of(each.opposite for each in held).opposite
        if chance > NEGLIGIBLE:
            yield (
                f"The chance is {chance} that {'someone' if members[1:] else 'the character'} is left with Death Marks "
                f"from {cause} and nothing to end their cause, so that they can never be slept off. "
                "“Its cause ends”, which is a “stop” in a file, lets them go."
            )


def _chance_held(member: CharacterOdds, cause: str) -> Chance:
    until = member.history.until
    ahead = [timer for timer in member.setup.script if timer.first > until or (timer.every and timer.last > until)]

    def is_held(body: Body) -> bool:
        if not any(same(mark.cause, cause) and not mark.lingering and not mark.illness for mark in body.marks):
            return False
        # A drain that is still going on is a plain enough reason.
        timers = [*ahead, *still_running(body, until)]
        in_hand = [timer.cause for timer in timers if isinstance(timer, Drain)]
        return not among(cause, in_hand + [each.cause for each in _events(timers) if isinstance(each, DrainEvent)])

    return member.end.chance(is_held)


def _events(timers: Iterable[Timer]) -> Iterator[BaseEvent]:
    return every_event(event for timer in timers if (event := getattr(timer, "event", None)))
