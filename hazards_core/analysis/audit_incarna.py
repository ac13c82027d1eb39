"""The audit of Incarna."""

from collections.abc import Iterator
from itertools import pairwise

from ..engine.errors import InputError
from ..engine.records import replace
from ..engine.rulebook import Overlay
from ..files import example
from ..incarna.encumbrance import Bearer, Item, Load
from ..incarna.journey import Journey
from ..incarna.wear import STANDING
from .finding import BACKWARDS, CLIFF, LOOPHOLE, PROSE, Finding


def incarna_findings(house_rules: Overlay) -> Iterator[Finding]:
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
    yield Finding(CLIFF, text, speeds[heavy] * 2 < speeds[light], "encumbrance", load(heavy))

    for speed, (light, heavy) in ((speed, pair) for speed in range(60, 0, -5) for pair in pairwise(edges)):
        lighter, heavier = load(light, speed).odds().burden, load(heavy, speed).odds().burden
        if heavier.speed > lighter.speed:
            text = (
                f"With a speed of {speed} ft, {heavier.condition} moves at {heavier.speed} ft, faster than"
                f" {lighter.condition} at {lighter.speed} ft."
            )
            yield Finding(BACKWARDS, text, True, "encumbrance", load(heavy, speed))
            break

    sample = example("sample-route")
    assert isinstance(sample, Journey)
    route = replace(sample, house_rules=house_rules, party=(replace(sample.party[0], constitution_modifier=0),))
    try:
        route.vet()
    except InputError:
        return
    arrival = route.odds().weakest
    text = (
        f"The notes call it a survival challenge. On their sample route, a traveller with {arrival.who.max_hp} HP has a"
        f" chance of {arrival.chances[STANDING]} to arrive standing. It deals {sum(arrival.dealt.values()):.1f} damage"
        f" on average, and all but {arrival.who.max_hp - arrival.hp.mean():.1f} has healed by the end."
    )
    yield Finding(PROSE, text, arrival.chances[STANDING] > 0.99, "journey", route)

    iron = replace(route, rations=0, iron_rations=60, legs=(replace(route.legs[0], rests=60),))
    hp = iron.odds().weakest.hp
    unharmed = hp.chance(lambda left: left == arrival.who.max_hp)
    text = (
        "Iron rations only turn fatigue into malaise. After 60 easy days on them, the chance of being unharmed is"
        f" {unharmed}."
    )
    yield Finding(LOOPHOLE, text, unharmed.certain, "journey", iron)
