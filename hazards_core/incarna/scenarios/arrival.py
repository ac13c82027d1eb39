"""How each traveller comes through a journey, and how the party does."""

from collections.abc import Callable, Container, Sequence
from functools import cached_property
from itertools import pairwise
from operator import itemgetter
from typing import Any

from hazards_core.engine import effort
from hazards_core.engine.chance import Chance, Mean, Spread
from hazards_core.engine.history import History, Needs, Read
from hazards_core.engine.question import Question, share_for
from hazards_core.engine.setup import Setup
from hazards_core.schema.caveats import run_caveats
from hazards_core.schema.fields import count
from hazards_core.schema.scenario import Answer
from hazards_core.schema.shown import Columns, column

from ..rules.travel import Trip
from ..rules.wear import CARRIED, DEAD, STANDING, Walker, Wear, days_to_heal
from .trek import Trek

PARTY_RUNS = 2_000
# A whole party's states multiply so fast that only a small party on a short journey is worth trying exactly.
SMALL_PARTY, PARTY_SHARE = 3, 0.005


def _of(now: Trip, index: int, read: Callable[..., Any], *arguments: Any) -> Any:
    return read(now.party[index], *arguments)


def _if_alive(wear: Wear, sort: str) -> int | None:
    return None if wear.dead else getattr(wear, sort)


def _healing(wear: Wear, *arguments: Any) -> tuple[int | None] | None:
    return None if wear.dead else (days_to_heal(wear, *arguments),)


def _all_standing(now: Trip, max_hps: tuple[tuple[int, int], ...]) -> bool:
    return all(now.party[place].state(max_hp) == STANDING for place, max_hp in max_hps)


def _sparing(trek: Trek, places: Container[int]) -> Setup[Trip]:
    """Between waypoints only the HP of those at `places` is asked for, so a long journey's states need not be kept."""
    readings = [
        (begins + tick, Read((_of, index, Wear.hp, who.max_hp)))
        for stretch, begins in zip(trek.stretches, trek.ends, strict=False)
        for index, who in enumerate(trek.setup.character.followed)
        if who.place in places
        for tick in stretch.ticks_of(index)
    ]
    return trek.setup._replace(needs=Needs(tuple(trek.ends), tuple(sorted(readings, key=itemgetter(0)))))


class Arrival:
    """How one traveller comes through. `index` is their place among those whom the `trek` follows."""

    def __init__(self, who: Walker, trek: Trek, history: History[Trip], index: int = 0) -> None:
        self.who, self.trek, self.history, self.index = who, trek, history, index
        self.chances = self.states(history.until)
        self.hp: Spread[int] = self._read(history.until, Wear.hp, who.max_hp).sorted()

    def __repr__(self) -> str:
        return f"{self.who.name}: " + ", ".join(f"{state} {chance}" for state, chance in self.chances.items())

    def _read(self, tick: int, read: Callable[..., Any], *arguments: Any) -> Spread[Any]:
        return self.history.map(tick, _of, self.index, read, *arguments)

    @property
    def sets_out_dead(self) -> bool:
        return self.trek.setup.start.party[self.index].dead

    @property
    def may_die_early(self) -> bool:
        """Whether the others could have a leg to walk without them."""
        return not self.sets_out_dead and self.states(self.trek.ends[-2])[DEAD].possible

    @property
    def end(self) -> Spread[Wear]:
        return self.history.end.map(lambda now: now.party[self.index])

    def states(self, tick: int) -> dict[str, Chance]:
        spread = self._read(tick, Wear.state, self.who.max_hp)
        return {name: spread.chance(name.__eq__) for name in (STANDING, CARRIED, DEAD)}

    def mean_hp(self, tick: int) -> float:
        return self._read(tick, Wear.hp, self.who.max_hp).mean()

    @cached_property
    def dealt(self) -> dict[int, float]:
        """The mean HP that each leg takes, before any healing."""
        dealt = {}
        for stretch, begins in zip(self.trek.stretches, self.trek.ends, strict=False):
            ticks = [begins + tick for tick in stretch.ticks_of(self.index)]
            losses = (before - after for before, after in pairwise(map(self.mean_hp, [begins, *ticks])))
            dealt[stretch.number] = sum((loss for loss in losses if loss > 1e-12), 0.0)
        return dealt

    def carrying(self, sort: str) -> Mean:
        """The mean `real`, `malaise` or `tired` of a traveller who lives."""
        amounts = self._read(self.history.until, _if_alive, sort)
        return amounts.given(lambda amount: amount is not None, "among those who live").mean()

    @cached_property
    def healing_days(self) -> Spread[int | None]:
        """Days of care to be whole again, for a traveller who lives."""
        setup = self.trek.setup
        days = self._read(setup.until, _healing, setup.character.followed[self.index].traveller, setup.rules)
        return days.given(bool).map(lambda alive: alive[0])


class JourneyOdds(Answer):
    """Each traveller is followed apart, which can be exact. Where it is not, seeded runs of the whole party stand in.

    `treks` gives the steps of the travellers at some places. `slowness` ranks them by the days that they would take.
    """

    def __init__(
        self,
        party: list[Walker],
        treks: Callable[..., Trek],
        slowness: Sequence[int],
        enduring: bool,
        kilometres: float,
        unmatched: list[str],
    ) -> None:
        self.party, self.treks, self.enduring = party, treks, enduring
        self.kilometres, self.unmatched = kilometres, unmatched
        self.arrivals: list[Arrival] = []
        self.pacers: list[int] = []  # the places of those whose death could speed the others
        for who in sorted(party, key=lambda who: -slowness[who.place]):
            arrival = self._follow(who, [place for place in self.pacers if slowness[place] > slowness[who.place]])
            self.arrivals.append(arrival)
            if slowness[who.place] > min(slowness) and arrival.may_die_early:
                self.pacers.append(who.place)
        self.arrivals.sort(key=lambda each: each.who.place)
        counted = Question(_sparing(treks(sorted(self.pacers), counting=True), ()), most_runs=PARTY_RUNS)
        self._counted: History[Trip] = effort.odds(counted)
        self.days: Spread[int] = self._counted.end.map(lambda now: now.days).sorted()
        self.exact = not any(history.runs for history in self._histories)
        # The odds are about those who set out alive, if any do.
        self.living = [each for each in self.arrivals if not each.sets_out_dead] or self.arrivals
        self.weakest = min(self.living, key=lambda each: (each.chances[STANDING], each.hp.mean() / each.who.max_hp))

    def _follow(self, who: Walker, pacers: list[int]) -> Arrival:
        places = sorted([who.place, *pacers])
        trek = self.treks(places)
        history = effort.best_odds(Question(_sparing(trek, [who.place]), exact=share_for(len(self.party)), estimate=0))
        if history:
            return Arrival(who, trek, history, places.index(who.place))
        return Arrival(who, *self._together, who.place)

    @property
    def _histories(self) -> list[History[Trip]]:
        return [self._counted, *(each.history for each in self.arrivals)]

    @cached_property
    def _together(self) -> tuple[Trek, History[Trip]]:
        everyone = range(len(self.party))
        trek = self.treks(everyone)
        share = PARTY_SHARE if len(self.party) <= SMALL_PARTY else 0
        return trek, effort.odds(Question(_sparing(trek, everyone), exact=share, most_runs=PARTY_RUNS))

    @cached_property
    def all_arrive(self) -> Chance:
        """The chance that all the living end standing. They share luck, so it is not the product of theirs."""
        own = [each.chances[STANDING] for each in self.living]
        in_doubt = [chance for chance in own if not chance.certain]
        if self.exact and (len(in_doubt) < 2 or not all(chance.possible for chance in own)):
            return min(own)
        history = self._together[1]
        max_hps = tuple((each.who.place, each.who.max_hp) for each in self.living)
        joint = history.map(history.until, _all_standing, max_hps).chance(bool)
        if not joint.runs:
            return joint
        # An estimate must not stray past what each traveller's own chance proves.
        return Chance(max(1 - sum(1 - chance for chance in own), min(joint, *own)), runs=joint.runs)

    def dealt(self) -> dict[int, float]:
        """The mean HP that each leg takes from a traveller."""
        return {leg: sum(each.dealt[leg] for each in self.living) / len(self.living) for leg in self.living[0].dealt}

    def worst_leg(self) -> int | None:
        """The number of the leg that hurts most, if any hurts."""
        dealt = self.dealt()
        return max(dealt, key=dealt.__getitem__) if any(dealt.values()) else None

    def sentence(self) -> str:
        low, high = min(self.days), max(self.days)
        days = count(high, "day") if low == high else f"{low} to {high} days"
        goal = "still standing" if self.enduring else "on their feet"
        verb = "endure" if self.enduring else "arrive after"
        chance = self.weakest.chances[STANDING]
        if self.weakest.sets_out_dead:
            return "Nobody is left alive."
        if chance.certain and self.exact:
            return f"{'All' if self.living == self.arrivals else 'The living'} {verb} {days}, {goal}."
        lowest = (
            " That is the party's lowest." if self.living == self.arrivals else " That is the lowest of the living."
        )
        lowest = lowest if len(self.living) > 1 else ""
        name, dead = self.weakest.who.name, self.weakest.chances[DEAD]
        dies = f" The chance that {name} dies is {dead}." if dead.possible else ""
        return f"{name} has a chance of {chance} to {verb} {days}, {goal}.{lowest}{dies}"

    def rows(self) -> list[tuple[Any, ...]]:
        everyone = "Everyone" if self.living == self.arrivals else "All the living"
        together = [(everyone, STANDING, self.all_arrive, *[""] * 5)] if len(self.living) > 1 else []
        return [
            (
                each.who.name,
                *(cell for pair in each.chances.items() for cell in pair),
                f"mean HP {each.hp.mean().figure(2)}",
            )
            for each in self.arrivals
        ] + together

    def columns(self) -> Columns:
        """A row for each traveller at the start and at each waypoint."""
        rows = [(each, stretch, tick) for each in self.arrivals for stretch, tick in enumerate(each.trek.ends)]
        columns: Columns = {
            "traveller": [each.who.name for each, _, _ in rows],
            "stretches_done": [stretch for _, stretch, _ in rows],
        }
        for state in (STANDING, CARRIED, DEAD):
            columns |= column(state, (each.states(tick)[state] for each, _, tick in rows))
        return columns | column("mean_hp", (each.mean_hp(tick) for each, _, tick in rows))

    def caveats(self) -> list[str]:
        return run_caveats(self._histories) + self.unmatched

    def as_json(self) -> dict[str, Any]:
        party = [
            {"name": each.who.name, **each.chances, "hp": dict(each.hp), "damage_by_leg": each.dealt}
            for each in self.arrivals
        ]
        together = {"all_arrive": self.all_arrive, "all_arrive_margin": self.all_arrive.margin}
        return {"party": party, **together, "days": dict(self.days), "worst_leg": self.worst_leg(), "exact": self.exact}
