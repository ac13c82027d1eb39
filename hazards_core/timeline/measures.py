"""The numbers that a designer can ask of an ordeal.

For a party, a chance is that of it happening to anyone, a time is the earliest, and a mean is per head.
"""

from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any

from hazards_core.engine.chance import Chance, all_of
from hazards_core.engine.values import replace
from hazards_core.schema.game import of_the_rules
from hazards_core.schema.scenario import Measure
from hazards_core.schema.times import Calendar

from .mechanics import Track
from .outcome import MEDIANS, CharacterOdds, OrdealOdds

Reading = Callable[[CharacterOdds, Any], Any]


def _dead(member: CharacterOdds, body: Any) -> bool:
    return bool(body.dead)


def _means(odds: OrdealOdds, read: Reading) -> list[Any]:
    return [sum([weight * read(member, body) for body, weight in member.end.items()]) for member in odds.members]


def _anyone(label: str, test: Reading, is_final: bool = True) -> Measure:
    """One that `is_final` stays true of whoever it is once true of."""

    def read(odds: OrdealOdds) -> Chance:
        chances = [member.end.chance(partial(test, member)) for member in odds.members]
        anyone = chances[0] if len(chances) == 1 else all_of(chance.opposite for chance in chances).opposite
        anyone = anyone.unsettled(odds.left_going, can_fall=not is_final)
        return odds.at_worst(anyone) if test is _dead else anyone

    def in_lanes(odds: OrdealOdds) -> tuple[Any, Any]:
        # Both are built from sums, never from `1 - x`, so that each is 0 only where it cannot happen.
        anyone, nobody = 0.0, 1.0
        for yes, no in zip(_means(odds, test), _means(odds, lambda *whose: not test(*whose)), strict=True):
            anyone, nobody = anyone + nobody * yes, nobody * no
        return anyone, nobody

    return Measure(label, read, in_lanes=in_lanes)


def mean(label: str, unit: str, reading: Reading) -> Measure:
    def read(odds: OrdealOdds) -> Any:
        if odds.is_cut_short:
            raise odds.too_long()
        return sum(_means(odds, reading)) / len(odds.members)

    return Measure(label, read, unit, in_lanes=read)


def run_on(ordeal: Any) -> Any:
    return replace(ordeal, runs_on=True)


def _median_time(to: str, calendar: Calendar) -> Measure:
    def read(odds: OrdealOdds) -> float:
        return odds.median_within(to)

    return Measure(MEDIANS[to].label, read, "time", harm=-1, time=calendar.field("Target"), run_on=run_on)


@of_the_rules
@cache
def measures_of(book: Any) -> dict[str, Measure]:
    """Those of one game's ordeals."""
    calendar = book.calendar
    return {
        "death": _anyone("Chance of death", _dead),
        "knockout": _anyone("Chance of being unconscious or dead at the end", CharacterOdds.down, is_final=False),
        "time-to-death": _median_time("death", calendar),
        "time-to-knockout": _median_time("knockout", calendar),
        **book.mechanics.ordeal.means(),
        "ever-knocked-out": _anyone("Chance of ever being knocked out or killed", CharacterOdds.ever_down),
    }


def mean_tracks(tracks: Mapping[str, Track]) -> dict[str, Measure]:
    def reading(name: str) -> Reading:
        return lambda member, body: member.mechanics.track(body, member.rules, name)

    def measure(name: str, track: Track) -> Measure:
        what, unit = (f"{track.label} above {track.names[0]}", "steps") if track.names else (track.label,) * 2
        return mean(f"Mean {what} at the end", unit, reading(name))._replace(harm=track.harm)

    return {name: measure(name, track) for name, track in tracks.items()}
