"""The scene of an outbreak: one run of it, day by day."""

from math import ceil, hypot, sqrt
from random import Random

from hazards_core.immortal_legacy.outbreak import OutbreakOdds

from ..ui.scene import Reel, Scene, step_within
from .scenes import TEMPLATE

MOST_FIGURES = 200
WIDTH, HEIGHT = 344, 126  # of the green that they stand on


def places(figures: int) -> list[tuple[float, float, float]]:
    """Each figure's x, y and size, roughly from the middle outwards, which is the order in which they fall ill."""
    rows = max(1, round(sqrt(figures * HEIGHT / WIDTH / 1.4)))
    columns, jitter = ceil(figures / rows), Random(0)
    across, down = WIDTH / columns, HEIGHT / rows
    size = round(min(across / 6.5, down / 9.5, 6), 1)
    spots = [
        (round(8 + across * (at % columns + 0.5), 1), round(80 + down * (at // columns + 0.5) + 4 * size, 1), size)
        for at in range(figures)
    ]
    return sorted(spots, key=lambda spot: hypot(spot[0] - 180, spot[1] - 145) + 70 * jitter.random())


def village(odds: OutbreakOdds, people: int, step: int | None) -> Scene:
    """The run is the one with the median number of cases. It rests on the day of its peak."""
    run = int(odds.cases[-1].argsort(kind="stable")[odds.runs // 2])
    ill, dead, cases = (counts[:, run].tolist() for counts in (odds.ill, odds.dead, odds.cases))
    last = min(len(ill) - 1, max(day for day, number in enumerate(ill) if number) + 1)
    day = step_within(step, last, ill.index(max(ill)))
    mended = min(cases[day], people) - ill[day] - dead[day]
    numbers = {"dead": dead[day], "over it": mended, "ill": ill[day], "well": people - min(cases[day], people)}
    each = ceil(people / MOST_FIGURES)
    spots, counted, groups = places(ceil(people / each)), 0, []
    for (words, number), tone in zip(numbers.items(), ("blood", "water", "potion", "tree"), strict=True):
        groups.append((tone, words, number, spots[ceil(counted / each) : ceil((counted + number) / each)]))
        counted += number
    said = f"{ill[day]:,} ill and {dead[day]:,} dead"
    caption = f"A middling run, on the day when most are ill: {said}." if step is None else f"{said}."
    reel = Reel(day, last, "" if step is None else f"Day {day}", caption, pace=0.25)
    return Scene(
        TEMPLATE, "village", f"On day {day}, {said}.", {"day": day, "groups": groups[::-1], "each": each}, reel
    )
