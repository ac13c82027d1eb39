"""A survival challenge as a scenario: its route laid out as steps, and how each traveller comes through."""

from collections.abc import Iterator, Mapping
from functools import cached_property, partial
from itertools import accumulate, pairwise
from typing import Annotated, Any, ClassVar, NamedTuple

from hazards_core.engine import runners
from hazards_core.engine.chance import Chance, Mean, Spread
from hazards_core.engine.history import History
from hazards_core.engine.table import Face
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.caveats import run_caveats
from hazards_core.schema.fields import Choice, Flag, Whole, count
from hazards_core.schema.names import listed, unmatched
from hazards_core.schema.records import Many, Part
from hazards_core.schema.rulebook import HouseRules, Overlay, Rulebook
from hazards_core.schema.scenario import Answer, Measure, Scenario
from hazards_core.schema.shown import Columns, column

from ..book import BOOK, Rules
from ..rules import travel
from ..rules.checks import BEST
from ..rules.route import Leg, Traveller, Trial
from ..rules.steps import Move, in_order
from ..rules.travel import Company, Trip
from ..rules.wear import CARRIED, DEAD, STANDING, Walker, Wear, days_to_heal, walker

LONGEST = 730
FORMS = {"distance": "Over a distance", "condition": "Through a condition"}
WAYS = {"way-finding": "Way-finding", "roads": "Known roads"}


class Stretch(NamedTuple):
    """A leg as it will be walked. `number` is 0 for the days spent planning."""

    number: int
    leg: Leg
    days: range  # every length that it could have
    steps: list[Move]

    def days_of(self, trial: Trial) -> list[int]:
        """The days of the leg on which a check can fall."""
        return [day for day in range(1, self.days[-1] + 1) if trial in _trials(self.leg, day, self.days[0])]


class Journey(Scenario):
    kind: ClassVar[str] = "journey"
    book: ClassVar[Rulebook[Rules]] = BOOK

    house_rules: Annotated[Overlay, HouseRules(BOOK)] = ()
    form: Annotated[str, Choice("The challenge", FORMS)] = "distance"
    way: Annotated[str, Choice("The way", WAYS)] = "way-finding"
    pace: Annotated[str, Choice("Pace", ("steady", "fast"))] = "steady"
    plan: Annotated[bool, Flag("Plan first")] = False
    plan_legs: Annotated[int, Whole("Legs that the plan covers", 0, 50)] = 1
    rations: Annotated[int | None, Whole("Rations each", 0, LONGEST, unit="days", hint="Blank: plenty")] = None
    iron_rations: Annotated[int, Whole("Iron rations each", 0, LONGEST, unit="days")] = 0
    hunting: Annotated[bool, Flag("The guide hunts each day")] = False
    care: Annotated[bool, Flag("Roll for the level of care")] = False
    party: Annotated[tuple[Traveller, ...], Many("Party", Part("Traveller", Traveller), most=12)] = ()
    legs: Annotated[tuple[Leg, ...], Many("Legs", Part("Leg", Leg), most=50)] = ()

    @property
    def rules(self) -> Rules:
        return BOOK.under(self.house_rules)

    @property
    def on_roads(self) -> bool:
        return self.form == "distance" and self.way == "roads"

    @property
    def hurried(self) -> bool:
        return self.form == "distance" and self.way != "roads" and self.pace == "fast"

    def walkers(self) -> list[Walker]:
        rules = self.rules
        return [walker(traveller, place, rules) for place, traveller in enumerate(self.party)]

    def validate(self) -> None:
        if not self.legs:
            raise InputError("This route has no legs. Add at least one.", "legs")
        if not self.party:
            raise InputError("Nobody is on this journey. Add a traveller.", "party")
        if sum(traveller.guide for traveller in self.party) > 1:
            raise InputError("A party has one guide. Choose one.", "party")
        walkers = self.walkers()
        for who in walkers:
            if who.burden.exhaustion >= self.rules.exhaustion.death or (
                self.form == "distance" and not who.burden.speed
            ):
                reason = f"{who.name} cannot move, with a speed of 0. Lighten the load, or rest first."
                raise InputError(reason, f"party.{who.place + 1}")
        days = sum(self.lengths(leg, walkers)[-1] for leg in self.legs)
        if days > LONGEST:
            raise InputError(f"This could take {days:,} days, and the limit is {LONGEST}. Cut legs or loads.", "legs")

    def lengths(self, leg: Leg, walkers: list[Walker]) -> range:
        """The days that a leg can take, at the pace of whoever is most slowed."""
        if self.form == "condition":
            return range(leg.rests, leg.rests + 1)
        numbers, slowing = self.rules.travel, max(who.traveller.speed / who.burden.speed for who in walkers)
        quick = leg.fast or max(1, -(-leg.rests * numbers.fast_days // 100))
        fast, steady = (int(days * slowing + 0.5) for days in (quick, leg.rests))
        if self.on_roads:
            return range(max(fast, steady - BEST), steady + 1)
        days = fast if self.hurried else steady
        return range(days, days + 1 + (0 if leg.finding is None else numbers.lost_days))

    def kilometres(self, leg: Leg) -> float:
        return leg.rests * self.rules.travel.hours_a_day * self.rules.travel.metres_an_hour / 1000

    def unmatched_names(self) -> list[str]:
        """Gear against nothing on this route, and unfamiliar country that it never enters."""
        country = [name for leg in self.legs for name in leg.country]
        dangers = [trial.type for leg in self.legs for trial in leg.checks]
        dangers += [encounter.what for leg in self.legs for encounter in leg.encounters]
        caveats = []
        for traveller in self.party:
            for gear in traveller.gear:
                caveat = f"The gear against “{gear.against}” matches no damage on this route."
                caveats += unmatched(gear.against, dangers, caveat)
            for name in listed(traveller.unfamiliar, country):
                caveats += unmatched(name, country, f"“{name}” matches no climate or terrain on this route.")
        return list(dict.fromkeys(caveats))

    def company(self, only: int | None = None) -> Company:
        walkers = self.walkers()
        guide = next((who for who in walkers if who.traveller.guide), walkers[0])
        teamwork = min((who.traveller.survival for who in walkers if who is not guide), default=0)
        followed = tuple(walkers if only is None else [walkers[only]])
        supplies = self.rations, self.iron_rations, self.hunting, self.care
        return Company(guide, teamwork, followed, self.on_roads, self.hurried, *supplies)

    def stretches(self, company: Company) -> Iterator[Stretch]:
        walkers = self.walkers()
        if self.plan:
            days = self.lengths(replace(self.legs[0], finding=None), walkers)[-1:]
            yield Stretch(0, Leg(), days, [*self._steps(Leg(), days, False, company), travel.plan])
        covering = self.plan_legs
        for number, leg in enumerate(self.legs, 1):
            covered = covering > 0 and bool(leg.checks or leg.encounters)
            covering -= covered
            days = self.lengths(leg, walkers)
            yield Stretch(number, leg, days, list(self._steps(leg, days, covered, company)))

    def _steps(self, leg: Leg, days: range, covered: bool, company: Company) -> Iterator[Move]:
        yield partial(travel.set_out, leg, days, covered)
        if self.on_roads:
            return
        yield from (partial(travel.meet, leg, encounter) for encounter in leg.encounters)
        followed = list(enumerate(company.followed))
        for day in range(1, days[-1] + 1):
            for trial in _trials(leg, day, days[0]):
                yield from (partial(travel.face_trial, leg, day, trial, index) for index, _ in followed)
            if leg.lacking or self.hunting or self.rations is not None or any(other.lacking for other in self.legs):
                yield partial(travel.provide, leg, day)
            yield from (partial(travel.forage, leg, day, index) for index, who in followed if who.traveller.forages)
            yield partial(travel.camp, leg, day)

    def trek(self, only: int | None = None, start: Trip | None = None, done: int = 0) -> "Trek":
        """The whole party's steps, or one traveller's, from the outset or from `start` after `done` stretches."""
        company = self.company(only)
        stretches = list(self.stretches(company))
        ends = list(accumulate((len(stretch.steps) for stretch in stretches), initial=0))
        start = start or Trip(party=(Wear(),) * len(self.party))
        start = start if only is None else replace(start, party=(start.party[only],))
        steps = (step for stretch in stretches for step in stretch.steps)
        return Trek(in_order(self.rules, company, start, steps, ends[done]), stretches, ends)

    def odds(self, start: Trip | None = None, done: int = 0) -> "JourneyOdds":
        treks = [self.trek(place, start, done) for place in range(len(self.party))]
        budget = runners.BUDGET // len(treks)
        return JourneyOdds(self, [Arrival(trek, runners.odds(trek.setup, budget=budget)) for trek in treks])

    def play(self, seed: int | None = None, dice: tuple[int, ...] = ()) -> runners.Play[Trip]:
        """The whole party's journey, roll by roll: the typed dice, then seeded ones."""
        return runners.play(self.trek().setup, (Face(int(face)) for face in dice), seed)

    def measures(self) -> Mapping[str, Measure]:
        def mean(read: Any) -> Any:
            return lambda odds: sum(map(read, odds.arrivals)) / len(odds.arrivals)

        return {
            "arrival": Measure(
                "Lowest chance of arriving standing", lambda odds: odds.weakest.chances[STANDING], harm=-1
            ),
            "death": Measure("Highest chance of death", lambda odds: max(each.chances[DEAD] for each in odds.arrivals)),
            "damage": Measure("Mean damage dealt to each", mean(lambda each: sum(each.dealt.values())), "HP"),
            "hp": Measure("Mean HP at the end", mean(lambda each: each.hp.mean()), "HP", -1),
            "days": Measure("Mean days taken", lambda odds: odds.days.mean(), "days"),
            "distance": Measure("Distance", lambda odds: sum(map(odds.journey.kilometres, odds.journey.legs)), "km"),
        }


def _trials(leg: Leg, day: int, planned: int) -> list[Trial]:
    """A hurried leg's last day takes the checks of the days cut. An added day repeats the first day's."""
    first = 1 if day > min(planned, leg.rests) else day
    days = range(first, (leg.rests if first == day == planned else first) + 1)
    return [trial for each in days for trial in leg.checks if not trial.rests or each in trial.rests]


class Trek(NamedTuple):
    """`ends[n]` is the tick at which n stretches are done."""

    setup: runners.Setup[Trip]
    stretches: list[Stretch]
    ends: list[int]


class Arrival:
    """How one traveller comes through."""

    def __init__(self, trek: Trek, history: History[Trip]) -> None:
        self.trek, self.history = trek, history
        self.who: Walker = trek.setup.character.followed[0]
        self.end: Spread[Wear] = history.end.map(lambda now: now.party[0])
        self.chances = self.states(history.until)
        self.hp: Spread[int] = self.end.map(lambda wear: wear.hp(self.who.max_hp)).sorted()

    def __repr__(self) -> str:
        return f"{self.who.name}: " + ", ".join(f"{state} {chance}" for state, chance in self.chances.items())

    def states(self, tick: int) -> dict[str, Chance]:
        spread = self.history.at(tick).map(lambda now: now.party[0].state(self.who.max_hp))
        return {name: spread.chance(name.__eq__) for name in (STANDING, CARRIED, DEAD)}

    def mean_hp(self, tick: int) -> float:
        return self.history.at(tick).mean(lambda now: now.party[0].hp(self.who.max_hp))

    @cached_property
    def dealt(self) -> dict[int, float]:
        """The mean HP that each leg takes, before any healing."""
        means = [(tick, self.mean_hp(tick)) for tick in self.history.times]
        losses = [(tick, before - after) for (_, before), (tick, after) in pairwise(means) if before > after + 1e-12]
        return {
            stretch.number: sum((loss for tick, loss in losses if begins < tick <= ends), 0.0)
            for stretch, (begins, ends) in zip(self.trek.stretches, pairwise(self.trek.ends), strict=True)
        }

    def carrying(self, sort: str) -> Mean:
        """The mean `real`, `malaise` or `tired` of a traveller who lives."""
        return self.end.given(lambda wear: not wear.dead, "among those who live").mean(lambda wear: getattr(wear, sort))

    @cached_property
    def healing_days(self) -> Spread[int | None]:
        """Days of care to be whole again, for a traveller who lives."""
        hurts = self.end.given(lambda wear: not wear.dead).map(lambda wear: replace(wear, meals=0))
        return hurts.map(lambda wear: days_to_heal(wear, self.who.traveller, self.trek.setup.rules))


class JourneyOdds(Answer):
    def __init__(self, journey: Journey, arrivals: list[Arrival]) -> None:
        self.journey, self.arrivals = journey, arrivals
        self.exact = not any(each.history.runs for each in arrivals)
        self.weakest = min(arrivals, key=lambda each: (each.chances[STANDING], each.hp.mean() / each.who.max_hp))
        self.days: Spread[int] = arrivals[0].history.end.map(lambda now: now.days).sorted()

    def dealt(self) -> dict[int, float]:
        """The mean HP that each leg takes from a traveller."""
        return {
            leg: sum(each.dealt[leg] for each in self.arrivals) / len(self.arrivals) for leg in self.arrivals[0].dealt
        }

    def worst_leg(self) -> int | None:
        """The number of the leg that hurts most, if any hurts."""
        dealt = self.dealt()
        return max(dealt, key=dealt.__getitem__) if any(dealt.values()) else None

    def sentence(self) -> str:
        low, high = min(self.days), max(self.days)
        days = count(high, "day") if low == high else f"{low} to {high} days"
        goal = "still standing" if self.journey.form == "condition" else "on their feet"
        verb = "endure" if self.journey.form == "condition" else "arrive after"
        chance = self.weakest.chances[STANDING]
        if chance.certain and self.exact:
            return f"All {verb} {days}, {goal}."
        lowest = " That is the party's lowest." if len(self.arrivals) > 1 else ""
        return f"{self.weakest.who.name} has a chance of {chance} to {verb} {days}, {goal}.{lowest}"

    def rows(self) -> list[tuple[Any, ...]]:
        return [
            (
                each.who.name,
                *(cell for pair in each.chances.items() for cell in pair),
                f"mean HP {each.hp.mean().figure(2)}",
            )
            for each in self.arrivals
        ]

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
        return run_caveats([each.history for each in self.arrivals]) + self.journey.unmatched_names()

    def as_json(self) -> dict[str, Any]:
        party = [
            {"name": each.who.name, **each.chances, "hp": dict(each.hp), "damage_by_leg": each.dealt}
            for each in self.arrivals
        ]
        return {"party": party, "days": dict(self.days), "worst_leg": self.worst_leg(), "exact": self.exact}
