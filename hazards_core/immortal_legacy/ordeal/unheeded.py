"""What an ordeal holds that comes to nothing. It is still a fair scenario, but its answer must say so."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, pairwise

from hazards_core.engine.values import replace
from hazards_core.schema.fields import count
from hazards_core.schema.names import among, listed, same, unmatched

from ..body import Effect
from ..character import SKILLS, Character
from ..event import Event, Happening, every_event
from ..hazards.concoctions import Antidote, Remedy
from ..hazards.effects import Immunity, SkillChange
from ..hazards.falling import Fall
from ..hazards.illness import Illness, Infection
from ..hazards.own import Meet
from ..hazards.sleep import BeginNight, Nursed
from ..hazards.symbiotes import Symbiote
from ..quantities import duration
from .outcome import CharacterOdds
from .stock import draws_on


def unheeded(events: Sequence[Event], members: Sequence[CharacterOdds], rolled: bool) -> list[str]:
    """With dice `rolled`, an event may have come to nothing by luck, which needs no remark."""
    until = members[0].history.until
    caveats = [*misnamed(events, [member.character for member in members]), *_cut_off(events)]
    if late := sum(event.at > until for event in events):
        caveats.append(f"{count(late, 'event')} would come after the end. Look further ahead to include it.")
    if not rolled and not any(member.history.runs for member in members):
        telling = {timer.order for each in members for timer in each.history.effective if isinstance(timer, Happening)}
        heard = {event.words() for place, event in enumerate(events) if event.scheduled(place).order in telling}
        caveats += [
            f"“{event.words()}” changes nothing here, however the dice fall."
            for event in events
            if event.at <= until and event.words() not in heard
        ]
    return list(dict.fromkeys([*caveats, *_short_nights(events, members), *_passed_over(events, members)]))


def brought(events: Iterable[Event], party: Iterable[Character]) -> set[tuple[str, str]]:
    """The named things that events can bring about, and those that a party has already."""
    return set().union(*(event.begins() for event in events), *(member.begins() for member in party))


def unused_stock(stock: Iterable[str], events: Sequence[Event]) -> list[str]:
    drawn = set(map(draws_on, events))
    return [f"No meal or drink on the timeline draws on the {key}." for key in stock if events and key not in drawn]


def misnamed(events: Sequence[Event], party: Sequence[Character] = ()) -> list[str]:
    """Names that match nothing, and names that two things share."""
    events = list(every_event(events))
    begun = brought(events, party)
    return [*(caveat for event in events for caveat in _unmatched(event, begun)), *_namesakes(events)]


def _cut_off(events: Sequence[Event]) -> Iterator[str]:
    for meet in (event for event in every_event(events) if isinstance(event, Meet)):
        for event in meet.events:
            if meet.lasts and event.at >= meet.lasts:
                yield f"“{event.words()}” would come after “{meet.name}” has ended, so it never happens."


def _effects(holder: object) -> Iterator[Effect]:
    for effect in getattr(holder, "effects", ()):
        yield effect
        if isinstance(effect, Infection):
            yield from _effects(effect.illness)


def _unmatched(event: Event, begun: set[tuple[str, str]]) -> Iterator[str]:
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


def _namesakes(events: Sequence[Event]) -> Iterator[str]:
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


def _passed_over(events: Sequence[Event], members: Sequence[CharacterOdds]) -> Iterator[str]:
    """Where a standing plan for Fate cannot do what its player would expect."""
    party = [member.character for member in members]
    for member in members:
        character, until = member.character, member.history.until
        if character.spend_fate == "never" or member.start.dead:
            continue
        met = every_event(event for event in events if event.at <= until and event.befalls(character, party))
        if character.fate == 0:
            yield f"{character.name or 'The character'} has a standing plan for Fate, but no Fate to spend."
        elif any(isinstance(each, Fall) and None in (each.gymnastics_total, each.guard_total) for each in met):
            yield (
                "The standing plan for Fate passed over the fall, whose rolls have no DL. "
                "Fate spent on them by hand could still help."
            )


def _short_nights(events: Sequence[Event], members: Sequence[CharacterOdds]) -> Iterator[str]:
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
