"""Incarna's scenes: the numbers that each picture stands for. `scenes.html` draws them."""

from collections.abc import Sequence
from textwrap import shorten
from typing import NamedTuple

from hazards_core.engine.play import Play
from hazards_core.incarna.rules.chi import Reservoir
from hazards_core.incarna.rules.encumbrance import CONDITIONS, Burden
from hazards_core.incarna.rules.exhaustion import SORTS, ladder
from hazards_core.incarna.rules.route import Leg
from hazards_core.incarna.rules.wear import STANDING
from hazards_core.incarna.scenarios.arrival import JourneyOdds
from hazards_core.incarna.scenarios.chi import Chi
from hazards_core.incarna.scenarios.exhaustion import Recovery
from hazards_core.incarna.scenarios.load import Load
from hazards_core.incarna.scenarios.sitting import PLANNING, Cost, JourneySitting
from hazards_core.schema.fields import count

from ..ui.scene import Reel, Scene, step_within
from .travellers import TONES

TEMPLATE = "incarna/scenes.html"


def pack(load: Load, step: int | None) -> Scene:
    """Each step picks up one more item."""
    whole = load.odds().burden
    shown = step_within(step, len(load.items))
    burden = Burden(load.character, load.items[:shown], whole.rules, load.capacity)
    caption = f"A load of {burden.load}: {burden.condition}."
    if step is None:
        caption = "Each block is one item, as tall as its ENC. Press Play to pack them one by one."
    elif shown:
        caption = f"{burden.items[-1].item.heading()} adds {burden.items[-1].enc} ENC. {caption}"
    # A light pack is drawn large enough to read, though the worst bands are then off the top.
    room = min(whole.limits[-1], max(3 * whole.load // 2, *whole.limits[: whole.band + 1]))
    facts = {
        "burden": burden,
        "top": max(room + whole.capacity // 2 + 1, whole.load),
        "bands": list(zip(CONDITIONS[1:], burden.limits, strict=True)),
        "has_speed": load.variant == "i20",
        "is_lit": step is not None,
    }
    return Scene(TEMPLATE, "pack", repr(burden) + ".", facts, Reel(shown, len(load.items), "", caption))


def stairs(recovery: Recovery, step: int | None) -> Scene:
    """Each step is one rest or other change. It rests where the listed ones end."""
    moments = recovery.moments
    shown = step_within(step, len(moments) - 1, sum(not moment.planned for moment in moments) - 1)
    change, measures, rests, _ = moments[shown]
    level = measures.total(recovery.rules)
    sorts = [f"{getattr(measures, sort)} {words.lower()}" for sort, words in SORTS.items() if getattr(measures, sort)]
    caption = f"Level {level}" + (f": {', '.join(sorts)}." if sorts else ".")
    if spare := sum(getattr(measures, sort) for sort in SORTS) - level:
        caption = (
            f"Level {level}: {', '.join(sorts)}, less {spare} not counted. Non-lethal measures and those from a load"
            f" cannot take you past level {recovery.rules.exhaustion.non_lethal_cap}."
        )
    if level >= recovery.rules.exhaustion.death:
        caption += " That is death."
    if step is None and moments[shown + 1 :]:
        caption += " Press Play to see the rests."
    if change and step is not None:
        caption = f"{change.heading()}: level {level}, after the time of {count(rests, 'Short Rest')}."
    facts = {"ladder": ladder(recovery.rules), "level": level, "is_dead": measures.dead(recovery.rules)}
    return Scene(
        TEMPLATE, "stairs", f"Exhaustion is at level {level}.", facts, Reel(shown, len(moments) - 1, "", caption)
    )


class Walking(NamedTuple):
    name: str
    hp: float
    full_hp: int
    look: str
    decimals: int = 0

    @property
    def words(self) -> str:
        return "dead" if self.look == "dead" else f"{self.hp:.{self.decimals}f} HP"


class Peak(NamedTuple):
    """A leg in the picture. Its height stands for `hp`, which `figure` gives in words."""

    width: int
    days: int
    hp: float
    figure: str


def route(odds: JourneyOdds, step: int | None, named: Sequence[Leg] = ()) -> Scene:
    """The mean of every way that it could go, waypoint by waypoint. Odds hold no names, so the legs are `named`."""
    stretches = odds.arrivals[0].trek.stretches
    shown = step_within(step, len(stretches))
    party = []
    for each in odds.arrivals:
        tick = each.trek.ends[shown]
        hp = each.mean_hp(tick)
        state = next((name for name, chance in each.states(tick).items() if chance.certain), STANDING)
        party.append(Walking(each.who.name, hp, each.who.max_hp, TONES[state], 1))
    weakest = min(odds.living, key=lambda each: each.states(each.trek.ends[shown])[STANDING])
    standing = weakest.states(weakest.trek.ends[shown])[STANDING]
    place = "The start" if not shown else _waypoint(stretches[shown - 1].number, named)
    everyone = "Everyone is" if odds.living == odds.arrivals else "The living are"
    who = everyone if standing.certain else f"{weakest.who.name} has a chance of {standing} to be"
    caption = f"{who} standing. Bars are HP after healing at rests. All are averages, with the dead as 0 HP."
    reel = Reel(shown, len(stretches), place, caption)
    dealt = odds.dealt()
    legs = [Peak(each.days[-1], each.days[-1], dealt[each.number], f"{dealt[each.number]:.1f}") for each in stretches]
    mood = _mood(odds.enduring, [each.leg for each in stretches])
    return _route(legs, shown, party, reel, "HP lost per traveller, before healing", mood)


def route_in_play(sitting: JourneySitting) -> Scene:
    """Each leg as it went. Those still to come are blank, and all are as wide, so that no edit moves the past."""
    (player,), ahead = sitting.players, range(sitting.next_tick, len(sitting.plan.legs) + PLANNING + 1)
    costs = [sitting.cost_of(number) for number in sorted(sitting.walked)]
    legs = [Peak(1, days, hp, str(hp)) for days, hp in (*costs, *(Cost() for _ in ahead))]
    party = [
        Walking(who.name, wear.hp(who.max_hp), who.max_hp, TONES[wear.state(who.max_hp)])
        for who, wear in zip(player.character.followed, sitting.trip.party, strict=True)
    ]
    rolls = [line.roll for line in sitting.log if line.roll and line.time == sitting.now][-1:]
    reel = Reel(0, 0, sitting.name_of(sitting.now), "This is the journey as you have played it.", rolls, can_step=False)
    done = len(costs) - 0.5 * bool(player.asking)
    mood = _mood(sitting.plan.form != "distance", sitting.plan.legs)
    return _route(legs, done, party, reel, "the HP that the party lost on that leg", mood)


def _mood(is_enduring: bool, legs: Sequence[Leg]) -> str:
    """Only a party that travels is drawn by day."""
    return "day" if not is_enduring else "snow" if any("warmth" in leg.lacking for leg in legs) else "dusk"


def _waypoint(number: int, legs: Sequence[Leg]) -> str:
    return (legs[number - 1].to if legs else "") or f"Waypoint {number}" if number else "After planning"


def _route(legs: list[Peak], done: float, party: list[Walking], reel: Reel, key: str, mood: str) -> Scene:
    alt = f"{reel.when}. " + " ".join(f"{each.name}: {each.words}." for each in party)
    return Scene(TEMPLATE, "route", alt, {"legs": legs, "done": done, "party": party, "key": key, "mood": mood}, reel)


def well(chi: Chi, play: Play[Reservoir], step: int | None) -> Scene:
    shown = step_within(step, len(chi.steps))
    notes = [note for note in play.log if note.time == shown]
    now = notes[-1].state if notes else play.at(shown)
    held = f"Now {now.usable} Chi can be used."
    plan = shorten(", ".join(act.heading() for act in chi.steps), 110, placeholder="…")
    caption = f"The plan: {plan}. This time it leaves {now.usable} Chi." if step is None and plan else held
    when = chi.steps[shown - 1].heading() if shown and step is not None else ""
    rolls = [note.roll for note in notes if note.roll]
    adept = chi.character
    vessels = [("Well", adept.well, now.well, now.free_well), ("Pool", adept.pool, now.pool, now.free_pool)]
    alt = f"The Well holds {now.well} Chi and the Pool {now.pool}. {held}"
    return Scene(TEMPLATE, "well", alt, {"vessels": vessels}, Reel(shown, len(chi.steps), when, caption, rolls))
