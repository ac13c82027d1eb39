"""The audit of Incarna."""

from collections.abc import Iterator
from itertools import pairwise
from math import inf

from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.fields import count
from hazards_core.schema.finding import (
    BACKWARDS,
    CLIFF,
    FAR,
    LOOPHOLE,
    PACE,
    PROSE,
    Finding,
    far_from_book,
    times_apart,
)
from hazards_core.schema.rulebook import Overlay

from .rules.encumbrance import Bearer, Item
from .rules.exhaustion import Measures
from .rules.wear import STANDING
from .scenarios.exhaustion import Exhaustion
from .scenarios.journey import Journey
from .scenarios.load import Load

# As we read the notes: the chance of coming through a challenge, and how many times as long "significantly longer" is.
CHALLENGE, LONGER = (0.5, 0.99), (2, 30)


def _lingering(house_rules: Overlay) -> Iterator[Finding]:
    simple, extreme = (
        Exhaustion(measures_now=each, house_rules=house_rules) for each in (Measures(simple=1), Measures(extreme=1))
    )
    short, long = simple.odds().short_rests, extreme.odds().short_rests
    takes = [
        "is never rested off" if rests is None else f"takes {count(rests, 'Short Rest')}" for rests in (long, short)
    ]
    text = (
        f"The notes say that Extreme exhaustion needs far longer rest. One measure of it {takes[0]}, and one of Simple"
        f" {takes[1]}."
    )
    miss = max(LONGER[0] * short / long, long / short / LONGER[1]) if short and long else inf
    yield Finding(PROSE, text, miss > 1, "exhaustion", extreme, "extreme", severity=miss)


def _going_hungry(route: Journey) -> Finding:
    hungry = replace(route, rations=0, legs=(replace(route.legs[0], rests=7),))
    now, usual = (sum(each.odds().weakest.dealt.values()) for each in (hungry, replace(hungry, house_rules=())))
    apart = times_apart(now, usual)
    far = far_from_book(now > usual, f"{usual:.1f}") if apart >= FAR else ""
    text = f"A journey with no food: 7 easy days deal {now:.1f} damage on average.{far}"
    return Finding(PACE, text, bool(far), "journey", hungry, "no food", severity=apart)


def incarna_findings(house_rules: Overlay, sample: Journey) -> Iterator[Finding]:
    def load(enc: int, speed: int = Bearer().speed) -> Load:
        return Load(character=Bearer(speed=speed), items=(Item(name="pack", enc=enc),), house_rules=house_rules)

    limits = load(0).odds().burden.limits
    edges = [0, *(limit + 1 for limit in limits)]
    speeds = {enc: load(enc).odds().burden.speed for enc in edges}
    light, heavy = max(pairwise(edges), key=lambda pair: speeds[pair[0]] - speeds[pair[1]])
    text = (
        f"For an average bearer, one more ENC at a load of {heavy - 1} takes speed from {speeds[light]} ft to"
        f" {speeds[heavy]} ft."
    )
    lost = 1 - speeds[heavy] / speeds[light] if speeds[light] else 0
    if lost > 0.5:
        yield Finding(CLIFF, text, True, "encumbrance", load(heavy), "load", severity=lost)

    for speed, (light, heavy) in ((speed, pair) for speed in range(60, 0, -5) for pair in pairwise(edges)):
        lighter, heavier = load(light, speed).odds().burden, load(heavy, speed).odds().burden
        if heavier.speed > lighter.speed:
            text = (
                f"With a speed of {speed} ft, {heavier.condition} moves at {heavier.speed} ft, faster than"
                f" {lighter.condition} at {lighter.speed} ft."
            )
            yield Finding(BACKWARDS, text, True, "encumbrance", load(heavy, speed), "load", severity=speed)
            break

    yield from _lingering(house_rules)

    route = replace(sample, house_rules=house_rules, party=(replace(sample.party[0], constitution_modifier=0),))
    try:
        route.validate()
    except InputError:
        return
    arrival = route.odds().weakest
    text = (
        f"The notes call it a survival challenge. On their sample route, a traveller with {arrival.who.max_hp} HP has a"
        f" chance of {arrival.chances[STANDING]} to arrive standing. It deals {sum(arrival.dealt.values()):.1f} damage"
        f" on average, and all but {arrival.who.max_hp - arrival.hp.mean():.1f} has healed by the end."
    )
    miss = max(arrival.chances[STANDING] - CHALLENGE[1], CHALLENGE[0] - arrival.chances[STANDING])
    yield Finding(PROSE, text, miss > 0, "journey", route, "route", severity=miss)

    yield _going_hungry(route)

    iron = replace(route, rations=0, iron_rations=60, legs=(replace(route.legs[0], rests=60),))
    hp = iron.odds().weakest.hp
    unharmed = hp.chance(lambda left: left == arrival.who.max_hp)
    text = (
        "Iron rations only turn fatigue into malaise. After 60 easy days on them, the chance of being unharmed is"
        f" {unharmed}."
    )
    yield Finding(LOOPHOLE, text, unharmed.certain, "journey", iron, "iron rations")
