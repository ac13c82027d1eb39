"""An ordeal's odds, made ready for charts."""

from collections.abc import Callable, Sequence
from functools import partial
from math import gcd
from typing import Any

from hazards_core.engine.chance import Chance, Spread
from hazards_core.schema.fields import count
from hazards_core.schema.times import Calendar
from hazards_core.timeline.outcome import REVIVED, STATUSES, STEADY, CharacterOdds, OrdealOdds
from hazards_core.timeline.state import CONSCIOUS, DEAD, UNCONSCIOUS

from ..ui.charts import Bars, Plot, Series

MOST_POINTS = 90
MOST_BARS = 40
NAMES = {CONSCIOUS: "Conscious", STEADY: "Never out", REVIVED: "Came round", UNCONSCIOUS: "Unconscious", DEAD: "Dead"}
PARTY_NAMES = {
    CONSCIOUS: "All conscious",
    STEADY: "Nobody ever out",
    REVIVED: "All came round",
    UNCONSCIOUS: "Someone out",
    DEAD: "Someone dead",
}


def outlook(odds: OrdealOdds) -> dict[str, Any]:
    """How it ends, for the bar of chances. The conscious are parted in two only if someone could have come round."""
    can_revive = odds.endings(odds.until)[REVIVED].possible
    return {"chances": odds.endings() if can_revive else odds.statuses(), "names": names_for(odds)}


def names_for(odds: OrdealOdds) -> dict[str, str]:
    return PARTY_NAMES if len(odds.members) > 1 else NAMES


def moments(odds: OrdealOdds, end: int | None = None) -> list[int]:
    """The times worth charting: every change if there are few, and otherwise an even spread."""
    end = odds.until if end is None else end
    times = sorted({0, end, *(time for each in odds.members for time in each.history.times if 0 < time < end)})
    if len(times) <= MOST_POINTS:
        return times
    return sorted({end * step // MOST_POINTS for step in range(MOST_POINTS + 1)})


def a_little_past(odds: OrdealOdds) -> int:
    """The end of a chart that shows how a story that ran to its end was left."""
    return odds.until if odds.left_going.possible else odds.until + odds.until // 5 + 1


def over_time(
    calendar: Calendar,
    name: str,
    title: str,
    times: list[int],
    series: list[Series],
    marker: int | None = None,
    in_rounds: bool = False,
    **style: Any,
) -> Plot:
    size, unit = (1, "round") if in_rounds else calendar.unit_for(times[-1] - times[0])
    say = partial(count, noun="round") if in_rounds else calendar.elapsed
    # A stretch in which nothing charted changes needs only its ends.
    columns = list(zip(*(each.values for each in series), strict=True))
    kept = [at for at in range(len(times)) if at in (0, len(times) - 1) or _differ(columns[at], columns[at - 1])]
    labels = [f"After {say(times[at])}" if times[at] else "At the start" for at in kept]
    lines = [each._replace(values=[each.values[at] for at in kept]) for each in series]
    x = [times[at] / size for at in kept]
    mark = None if marker is None else (marker / size, say(marker) if marker else "now")
    return Plot(name, title, f"{unit.capitalize()}s", "Chance", labels, lines, x=x, steps=True, marker=mark, **style)


def _differ(these: Sequence[Any], those: Sequence[Any]) -> bool:
    return any(abs(this - that) > 1e-12 for this, that in zip(these, those, strict=True))


def status_chart(
    odds: OrdealOdds, title: str, marker: int | None = None, end: int | None = None, in_rounds: bool = False
) -> Plot:
    times = moments(odds, end)
    chances = [odds.endings(time) for time in times]
    if not any(each[REVIVED].possible for each in chances):
        chances = [odds.statuses(time) for time in times]
    series = [Series(names_for(odds)[key], [each[key] for each in chances], key) for key in chances[0]]
    return over_time(odds.calendar, "over-time", title, times, series, marker, in_rounds, stacked=True)


def chance_series(member: CharacterOdds, times: list[int], name: str, test: Callable[[Any], Any], tone: str) -> Series:
    return Series(name, [member.history.at(time).chance(test) for time in times], tone)


def down_series(member: CharacterOdds, times: list[int]) -> Series:
    return chance_series(member, times, "Unconscious or dead", member.down, "second")


def settled(odds: OrdealOdds, at_least: int = 0) -> int:
    """A little past the time after which the chances barely move, as a whole number of chart units."""
    last, time = odds.endings(odds.until), 0
    for time in reversed(moments(odds)):
        if any(abs(chance - last[name]) > 0.002 for name, chance in odds.endings(time - 1 if time else 0).items()):
            break
    end = max(time or odds.until, at_least)
    size = odds.calendar.unit_for(end)[0]
    return min(odds.until, max(at_least, (end * 11 // 10 // size + 1) * size))


def spread_chart(
    name: str, title: str, x_title: str, spread: Spread[tuple[int, str]], names: dict[str, str] | None = None
) -> Bars:
    """Bars for a spread of (number, tone). Too many numbers are gathered into equal ranges."""
    values = sorted({value for value, _ in spread})
    gap = gcd(*(value - values[0] for value in values)) or 1
    width = gap * -(-((values[-1] - values[0]) // gap + 1) // MOST_BARS)
    starts = range(values[0], values[-1] + 1, width)
    chances = spread.map(lambda outcome: (outcome[0] - (outcome[0] - values[0]) % width, outcome[1])).chances()
    nothing = Chance(0, False, runs=spread.runs)
    series = [
        Series(words, [chances.get((start, tone), nothing) for start in starts], tone)
        for tone, words in (names or {tone: tone.capitalize() for tone in STATUSES}).items()
        if any(each == tone for _, each in chances)
    ]
    labels = [str(start) if width == gap else f"{start}–{start + width - gap}" for start in starts]
    return Bars(name, title, x_title, "Chance", labels, series)
