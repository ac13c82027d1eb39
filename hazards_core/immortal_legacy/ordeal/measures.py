"""The numbers that a designer can ask of an ordeal.

For a party, a chance is that of it happening to anyone, a time is the earliest, and a mean is per head.
"""

from collections.abc import Callable
from functools import partial
from math import inf
from typing import Any

from hazards_core.engine.chance import Chance, all_of
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.scenario import Measure

from ..body import Body
from ..quantities import LONGEST, Duration, duration
from ..track import stage
from .outcome import CharacterOdds, OrdealOdds

Reading = Callable[[CharacterOdds, Body], Any]


def _dead(member: CharacterOdds, body: Body) -> bool:
    return body.dead


def _means(odds: OrdealOdds, read: Reading) -> list[Any]:
    return [sum([weight * read(member, body) for body, weight in member.end.items()]) for member in odds.members]


def _anyone(label: str, test: Reading, is_final: bool = True) -> Measure:
    """One that `is_final` stays true of whoever it is once true of."""

    def read(odds: OrdealOdds) -> Chance:
        chances = [member.end.chance(partial(test, member)) for member in odds.members]
        anyone = chances[0] if len(chances) == 1 else all_of(chance.opposite for chance in chances).opposite
        return anyone.unsettled(odds.left_going, can_fall=not is_final)

    def in_lanes(odds: OrdealOdds) -> tuple[Any, Any]:
        # Both are built from sums, never from `1 - x`, so that each is 0 only where it cannot happen.
        anyone, nobody = 0.0, 1.0
        for yes, no in zip(_means(odds, test), _means(odds, lambda *whose: not test(*whose)), strict=True):
            anyone, nobody = anyone + nobody * yes, nobody * no
        return anyone, nobody

    return Measure(label, read, in_lanes=in_lanes)


def _too_long(odds: OrdealOdds) -> InputError:
    return InputError(f"This is not over after {duration(odds.until)}, which is as far as it can be followed.")


def _mean(label: str, unit: str, reading: Reading) -> Measure:
    def read(odds: OrdealOdds) -> Any:
        if odds.is_cut_short:
            raise _too_long(odds)
        return sum(_means(odds, reading)) / len(odds.members)

    return Measure(label, read, unit, in_lanes=read)


def _run_on(ordeal: Any) -> Any:
    return replace(ordeal, runs_on=True)


def _median_time(label: str, test: Reading) -> Measure:
    def read(odds: OrdealOdds) -> float:
        times = [member.history.time_to(partial(test, member)) for member in odds.members]
        if odds.is_cut_short and odds.until < LONGEST and not any(time is not None for time in times):
            raise _too_long(odds)
        return min((time for time in times if time is not None), default=inf)

    return Measure(label, read, "time", harm=-1, time=Duration("Target"), run_on=_run_on)


MEASURES = {
    "death": _anyone("Chance of death", _dead),
    "knockout": _anyone("Chance of being unconscious or dead at the end", CharacterOdds.down, is_final=False),
    "time-to-death": _median_time("Median time to death", _dead),
    "time-to-knockout": _median_time("Median time to knock-out", CharacterOdds.ever_down),
    "damage": _mean("Mean HP lost by the end", "HP", lambda member, body: member.start.hp - body.hp),
    "stage": _mean(
        "Mean stage at the end",
        "stages",
        lambda member, body: member.rules.knockout.stages if body.dead else stage(body, member.rules),
    ),
    "ever-knocked-out": _anyone("Chance of ever being knocked out or killed", CharacterOdds.ever_down),
}
