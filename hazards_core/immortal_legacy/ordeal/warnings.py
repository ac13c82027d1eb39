"""Warnings of what has no effect in an ordeal of Immortal Legacy, or not the one that was meant."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import Any

from hazards_core.engine.values import replace
from hazards_core.schema.names import among, listed, same, unmatched
from hazards_core.timeline.event import BaseEvent, brought, every_event
from hazards_core.timeline.outcome import CharacterOdds
from hazards_core.timeline.state import still_running

from ..body import Effect
from ..character import FATE_PLANS, SKILLS, Character
from ..hazards.blows import Check
from ..hazards.concoctions import Antidote, Remedy
from ..hazards.drains import Stop
from ..hazards.effects import Immunity, SkillChange
from ..hazards.falling import Fall
from ..hazards.illness import Illness, Infection
from ..hazards.sleep import BeginNight, Nursed
from ..hazards.symbiotes import Symbiote
from ..quantities import duration


def misnamed(events: Sequence[BaseEvent], party: Sequence[Character] = ()) -> list[str]:
    """Names that match nothing, and names that two things share."""
    events = list(every_event(events))
    begun = brought(events, party)
    return [*(caveat for event in events for caveat in _unmatched(event, begun)), *_namesakes(events)]


def _effects(holder: object) -> Iterator[Effect]:
    for effect in getattr(holder, "effects", ()):
        yield effect
        if isinstance(effect, Infection):
            yield from _effects(effect.illness)


def _unmatched(event: BaseEvent, begun: set[tuple[str, str]]) -> Iterator[str]:
    def here(*sorts: str) -> list[str]:
        return sorted(name for sort, name in begun if sort in sorts)

    if isinstance(event, Antidote):
        poisons = here("poison")
        names = listed(event.name, poisons)
        # One that is good for more poisons than are here has missed nothing.
        for name in () if poisons and all(among(each, names) for each in poisons) else names:
            caveat = f"The antidote is for “{name}”, which matches no poison here."
            yield from unmatched(name, poisons, caveat)
    if isinstance(event, Remedy) and event.name:
        caveat = f"The remedy is for “{event.name}”, which matches no illness here."
        yield from unmatched(event.name, here("illness"), caveat)
    for effect in _effects(event):
        if isinstance(effect, Immunity):
            caveat = f"Nothing here is called “{effect.to}”, so that immunity plays no part."
            yield from unmatched(effect.to, here("illness", "poison", "symbiote"), caveat)
        if isinstance(effect, SkillChange):
            yield from unmatched(effect.skill, SKILLS, f"“{effect.skill}” matches no skill that is rolled here.")


def _namesakes(events: Sequence[BaseEvent]) -> Iterator[str]:
    """Two of one name count as one thing, which is right for a second exposure and wrong for a second thing."""
    things = {
        replace(event, at=0, repeat=None, times=None, who=(), unaided=False, tie_break=None, turns_taken=0)
        for event in events
        if isinstance(event, Illness | Symbiote)
    }
    kinds = {replace(each, via=None, caught=False) if isinstance(each, Illness) else each for each in things}
    for one, other in combinations(sorted(kinds, key=lambda each: each.name), 2):
        if one.do == other.do and same(one.name, other.name) and one != replace(other, name=one.name):
            yield f"Two different things are called “{one.name}”, so whoever has one is spared the other. Rename one."


def passed_over(events: Sequence[BaseEvent], members: Sequence[CharacterOdds]) -> Iterator[str]:
    """Where a standing plan for Fate cannot do what its player would expect."""
    party = [member.character for member in members]
    for member in members:
        character, until = member.character, member.history.until
        if character.spend_fate in ("never", "best") or member.start.dead:
            continue
        met = every_event(event for event in events if event.at <= until and event.befalls(character, party))
        if character.fate == 0:
            yield f"{character.name or 'The character'} has a standing plan for Fate, but no Fate to spend."
        elif any(isinstance(each, Fall) and None in (each.gymnastics_total, each.guard_total) for each in met):
            yield (
                "The standing plan for Fate passed over the fall, whose rolls have no DL. "
                f"“{FATE_PLANS['best']}” can spend it there too."
            )


def short_nights(events: Sequence[BaseEvent], members: Sequence[CharacterOdds]) -> Iterator[str]:
    party, until = [member.character for member in members], members[0].history.until
    recovery = members[0].rules.recovery
    for character in party:
        mornings = sorted(
            event.at + wait + turn * (event.repeat or 0)
            for event in events
            if isinstance(event, Nursed) and event.befalls(character, party)
            for wait in [recovery.night if isinstance(event, BeginNight) else 0]
            for turn in range(event.occurrences(until - wait))
        )
        if any(later - earlier < recovery.night_gap for earlier, later in pairwise(mornings)):
            yield f"Two nights end less than {duration(recovery.night_gap)} apart, so only one of them can count."


def _outlasts_escape(event: Any) -> bool:
    """Whether it is a check whose success ends something, but not its own repeats."""
    frees = isinstance(event, Check) and any(isinstance(each, Stop) for each in event.on_success or ())
    return frees and not event.stop_on


def endless_checks(members: Sequence[CharacterOdds]) -> Iterator[str]:
    until = max(member.history.until for member in members)
    left = (timer for member in members for body in member.end for timer in still_running(body, until))
    if any(timer.every and _outlasts_escape(getattr(timer, "event", None)) for timer in left):
        yield "Anyone who gets free goes on rolling. To end that, set “Stop repeating on” to success."
