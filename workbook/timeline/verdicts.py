"""An ordeal's odds, as sentences."""

from hazards_core.engine.chance import AT_LEAST
from hazards_core.schema.fields import count
from hazards_core.timeline.outcome import REVIVED, STEADY, OrdealOdds
from hazards_core.timeline.state import DEAD, UNCONSCIOUS, still_running

from ..games import ui_of

MOST_NAMED = 4
SO_FAR = "still be conscious"


def lasting_harm(odds: OrdealOdds) -> tuple[str, bool]:
    """The most of its game's `lasting_track` that one character can be left with, if any, and whether that is sure."""
    member = odds.members[0]
    track, noun = ui_of(member.character.game).lasting_track
    if not track or not (most := max(levels := member.track(track), default=0)):
        return "", False
    return count(most, noun), len(levels) == 1 and not odds.dead.possible


def verdict(odds: OrdealOdds, well: str = "stay conscious") -> str:
    """One character's outlook, as the end of a sentence that has `you` for its subject."""
    phrases = {STEADY: well, REVIVED: "pass out and come round", UNCONSCIOUS: "end up unconscious", DEAD: "die"}
    seen, endings = odds.endings(odds.until), odds.endings()
    possible = {name: chance for name, chance in endings.items() if seen[name].possible}
    if odds.is_simple and not odds.is_cut_short:
        if odds.dead.possible:
            live = "still be alive" if well == SO_FAR else "live"
            return f"your chance to {live} is {odds.at_worst(odds.dead).opposite} by a simple plan"
        return f"your chance to end up conscious is {conscious(odds)}"
    if odds.is_cut_short:
        dead = odds.at_worst(endings[DEAD])
        return f"it may not be over after {odds.calendar.duration(odds.until)}, and your chance to die is {dead}"
    if odds.exact and (certain := [name for name, chance in endings.items() if chance.certain]):
        return f"you are certain to {phrases[certain[0]]}"
    *first, last = (f"{chance} to {phrases[name]}" for name, chance in possible.items())
    joint = ", and " if REVIVED in possible else " and "
    return "your chances are " + (", ".join(first) + joint + last if first else last)


def conscious(odds: OrdealOdds) -> str:
    """The chance of ending conscious. The best play puts living first, so it betters this only where none can die."""
    if not odds.is_simple:
        return str(odds.conscious)
    return f"{odds.conscious if odds.dead.possible else odds.conscious.bounded(AT_LEAST)} by a simple plan"


def verdict_so_far(odds: OrdealOdds) -> str:
    """The verdict at a time that the reader chose. If the hazard outlasts that, it says so, and the harm done."""
    if not odds.unfinished.possible:
        return verdict(odds)
    harm, is_sure = lasting_harm(odds)
    hurt = f", and you {'have' if is_sure else 'may have up to'} {harm}" if odds.exact and harm else ""
    going = "is not" if odds.unfinished.certain and odds.exact else "may not be"
    return f"{verdict(odds, SO_FAR)}. It {going} over{hurt}"


def not_over(odds: OrdealOdds) -> str:
    """What a headline must add if something outlasts its answer. One that was cut short says so itself."""
    if not odds.unfinished.possible or odds.is_cut_short:
        return ""
    going = "It is not over" if odds.unfinished.certain and odds.exact else f"It may not be over ({odds.unfinished})"
    return f" That is for the first {odds.calendar.duration(odds.until)}. {going} by then."


def still_going(odds: OrdealOdds) -> list[str]:
    """A caveat for a page whose reader chose when to stop looking."""
    if not odds.unfinished.possible:
        return []
    mechanics = odds.members[0].mechanics
    bodies = (body for member in odds.members for body in member.end if still_running(body, odds.until))
    things = list(dict.fromkeys(words for body in bodies for words in mechanics.ongoing(body, odds.until)))
    listed = f" ({', '.join(things[:MOST_NAMED])}{', …' if things[MOST_NAMED:] else ''})" if things else ""
    return [f"It does not all end there: the chance that something is still going on{listed} is {odds.unfinished}."]
