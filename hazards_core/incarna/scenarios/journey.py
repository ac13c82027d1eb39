"""A survival challenge as a scenario, and its route laid out as steps."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import accumulate
from typing import Annotated, Any, ClassVar, Self

from hazards_core.engine.clock import FOREVER
from hazards_core.engine.play import Play, play
from hazards_core.engine.table import Face
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.fields import Choice, Flag, Whole
from hazards_core.schema.ids import identified
from hazards_core.schema.names import listed, unmatched
from hazards_core.schema.records import Many, Part, unlabelled
from hazards_core.schema.rulebook import HouseRules, Overlay, Rulebook
from hazards_core.schema.scenario import Measure
from hazards_core.timeline.journal import JOURNAL, Journal
from hazards_core.timeline.migrations import Played

from ..book import BOOK, Rules
from ..rules import travel
from ..rules.checks import BEST
from ..rules.route import Leg, Traveller
from ..rules.steps import Move, in_order
from ..rules.travel import Company, Pace, Trip
from ..rules.wear import DEAD, STANDING, Walker, Wear, walker, wear_of
from .arrival import JourneyOdds
from .packs import is_handover, repacked
from .sitting import JourneySitting
from .trek import Order, Progress, Stretch, Trek, trials_at

LONGEST = 730
FORMS = {"distance": "Over a distance", "condition": "Through a condition"}
WAYS = {"way-finding": "Way-finding", "roads": "Known roads"}
Pacer = tuple[int | None, float]  # whose pace it is, as in a `Pace`, and their slowing


class Journey(Played):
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
    journal: Annotated[Journal, JOURNAL] = ()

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
            if who.exhaustion >= self.rules.exhaustion.death or (self.form == "distance" and not who.speed):
                reason = f"{who.name} cannot move, with a speed of 0. Lighten the load, or rest first."
                raise InputError(reason, f"party.{who.place + 1}")
        slowest = max(who.slowing for who in walkers)
        days = sum(self.lengths(leg, slowest)[-1] for leg in self.legs)
        if days > LONGEST:
            raise InputError(f"This could take {days:,} days, and the limit is {LONGEST}. Cut legs or loads.", "legs")
        if self.journal:
            JourneySitting.replayed(type(self), self.journal)

    def lengths(self, leg: Leg, slowing: float) -> range:
        """The days that a leg can take, at the pace of someone with this `slowing`."""
        if self.form == "condition":
            return range(leg.rests, leg.rests + 1)
        numbers = self.rules.travel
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

    def company(self, places: Iterable[int]) -> Company:
        walkers = self.walkers()
        guide = next((who for who in walkers if who.traveller.guide), walkers[0])
        teamwork = min((who.traveller.survival for who in walkers if who is not guide), default=0)
        supplies = self.rations, self.iron_rations, self.hunting, self.care
        return Company(
            guide, teamwork, tuple(walkers[place] for place in places), self.on_roads, self.hurried, *supplies
        )

    def wears(self, progress: Progress | None = None) -> Sequence[Wear]:
        """How everyone is at the outset, or where play has come to."""
        return progress.trip.party if progress else [wear_of(who) for who in self.walkers()]

    def _pacers(self, places: Sequence[int], wears: Sequence[Wear]) -> list[Pacer]:
        """The living who could come to set the pace, slowest first. Anyone who is not at `places` is taken to live."""
        walkers = sorted(self.walkers(), key=lambda who: (-who.slowing, who.place in places))
        pacers: list[Pacer] = []
        for who in (who for who in walkers if not wears[who.place].dead):
            if who.place not in places:
                return [*pacers, (None, who.slowing)]
            pacers.append((places.index(who.place), who.slowing))
        return [*pacers, (None, walkers[-1].slowing)]

    def _paces(self, leg: Leg, pacers: Sequence[Pacer]) -> tuple[Pace, ...]:
        *slower, last = (Pace(index, self.lengths(leg, slowing)) for index, slowing in pacers)
        return (*(pace for pace in slower if pace.days != last.days), last)

    def stretches(
        self, company: Company, counting: bool, pacers: Sequence[Pacer], progress: Progress | None = None
    ) -> list[Stretch]:
        covering, courses = self.plan_legs, {}
        if self.plan:
            scouting = self._paces(replace(self.legs[0], finding=None), pacers)
            courses[0] = Leg(), tuple(Pace(index, days[-1:]) for index, days in scouting)
        courses |= {number: (leg, self._paces(leg, pacers)) for number, leg in enumerate(self.legs, 1)}
        if progress and progress.course:
            courses[progress.number] = progress.course[0], (Pace(None, progress.course[1]),)
        stretches = []
        for number, (leg, paces) in sorted(courses.items()):
            covered = covering > 0 and bool(leg.checks or leg.encounters)
            covering -= covered
            steps, days = dict(self._steps(leg, paces, covered, company, counting)), paces[0].days
            stretches.append(Stretch(number, leg, days, steps if number else steps | {(FOREVER - 1,): (travel.plan,)}))
        return stretches

    def _steps(
        self, leg: Leg, paces: tuple[Pace, ...], covered: bool, company: Company, counting: bool
    ) -> Iterator[tuple[Order, Move]]:
        yield (0, 0, 0), (travel.set_out, leg, paces, covered)
        if counting:
            yield (0, 0, 1), (travel.count_days,)
        if self.on_roads or not company.followed:
            return
        for number, encounter in enumerate(leg.encounters):
            yield (0, 1, number), (travel.meet, leg, encounter)
        followed = list(enumerate(company.followed))
        can_lack = self.hunting or self.rations is not None or any(other.lacking for other in (leg, *self.legs))
        for day in range(1, paces[0].days[-1] + 1):
            for number, (trial, pace) in enumerate(trials_at(leg, day, paces)):
                for index, who in followed:
                    yield (day, 0, number, who.place), (travel.face_trial, leg, trial, pace, index)
            if self.hunting:
                yield (day, 1, 0), (travel.hunt, leg)
            if can_lack:
                yield (day, 1, 1), (travel.provide, leg.lacking)
            for index, who in followed:
                if who.traveller.forages:
                    yield (day, 2, 0, who.place), (travel.forage, leg, index)
            yield (day, 3, 0), (travel.make_camp, leg)
            yield (day, 3, 1), (travel.sleep,)
            yield (day, 3, 2), (travel.dawn,)

    def trek(
        self, places: Sequence[int] | None = None, progress: Progress | None = None, counting: bool = False
    ) -> Trek:
        """The steps of the travellers at `places`, from the outset or from where play has come to.

        By default it is the whole party's. The days are counted for that one, and otherwise only if `counting`.
        """
        counting, places = counting or places is None, range(len(self.party)) if places is None else places
        company = self.company(places)
        stretches = self.stretches(company, counting, self._pacers(places, self.wears(progress)), progress)
        ends = list(accumulate((len(stretch.steps) for stretch in stretches), initial=0))
        start, done = Trip(party=tuple(map(wear_of, company.followed))), 0
        if progress:
            trip = progress.trip
            start = replace(trip, party=tuple(trip.party[place] for place in places), days=trip.days if counting else 0)
            reached = progress.number, progress.done
            done = sum((stretch.number, order) <= reached for stretch in stretches for order in stretch.steps)
        steps = (step for stretch in stretches for step in stretch.steps.values())
        return Trek(in_order(self.rules, company, start, steps, done), stretches, ends)

    def sitting(self) -> JourneySitting:
        """The journey in play, as far as its `journal` has taken it."""
        return JourneySitting.of(self)

    def odds(self) -> JourneyOdds:
        """The odds of every roll after those of the `journal`."""
        sitting = self.sitting() if self.journal else None
        return self.odds_from(sitting.progress(), sitting.caveats()) if sitting else self.odds_from(None, [])

    def odds_from(self, progress: Progress | None, caveats: list[str]) -> JourneyOdds:
        treks, caveats = partial(unlabelled(self).trek, progress=progress), self.unmatched_names() + caveats
        walkers, kilometres = self.walkers(), sum(map(self.kilometres, self.legs))
        courses = [[self.lengths(leg, who.slowing) for leg in self.legs] for who in walkers]
        slowness = [sum(days[0] + days[-1] for days in course) for course in courses]
        return JourneyOdds(walkers, treks, slowness, self.form == "condition", kilometres, caveats)

    def play(self, seed: int | None = None, dice: tuple[int, ...] = ()) -> Play[Trip]:
        """The whole party's journey, roll by roll, from where its `journal` ends: the typed dice, then seeded ones."""
        trek = self.trek(progress=self.sitting().progress() if self.journal else None)
        return play(trek.setup, (Face(int(face)) for face in dice), seed)

    def unrolled(self) -> Self:
        return replace(self, journal=())

    def with_pack_handed(self, giver: int, taker: int | None) -> Self:
        """A copy in which one traveller has handed their whole pack to another, or with None has dropped it."""
        party, pack = list(self.party), self.party[giver].pack
        if not pack or giver == taker:
            raise InputError(f"{self.walkers()[giver].name} has no pack to hand to anyone else.")
        party[giver] = replace(party[giver], items=tuple(item for item in party[giver].items if item not in pack))
        if taker is None:
            return replace(self, party=tuple(party))
        handed = (item.handed_on(self.party[giver]) for item in pack)
        party[taker] = replace(party[taker], items=(*party[taker].items, *handed))
        try:
            return self.read(replace(self, party=tuple(party)).write())
        except InputError as error:
            raise InputError(f"That pack is too much for {self.walkers()[taker].name}. {error.reason}") from None

    def packs_at(self, journal: Journal) -> tuple[Traveller, ...]:
        """The party, with each pack where it is at the end of a `journal` that stops short of this one's or goes on."""
        shorter, longer = sorted((self.journal, journal), key=len)
        places = [at for at in range(len(shorter), len(longer)) if is_handover(longer[at])]
        party, is_back = identified(self.party), shorter is journal
        for place in reversed(places) if is_back else places:
            ends = (place + 1, place) if is_back else (place, place + 1)
            party = repacked(party, *(JourneySitting.replayed(type(self), longer[:end]).plan.party for end in ends))
        return party

    def measures(self) -> Mapping[str, Measure]:
        def mean(read: Any) -> Any:
            return lambda odds: sum(map(read, odds.living)) / len(odds.living)

        return {
            "arrival": Measure(
                "Lowest chance of arriving standing", lambda odds: odds.weakest.chances[STANDING], harm=-1
            ),
            "death": Measure("Highest chance of death", lambda odds: max(each.chances[DEAD] for each in odds.living)),
            "damage": Measure("Mean damage dealt to each", mean(lambda each: sum(each.dealt.values())), "HP"),
            "hp": Measure("Mean HP at the end", mean(lambda each: each.hp.mean()), "HP", -1),
            "days": Measure("Mean days taken", lambda odds: odds.days.mean(), "days"),
            "distance": Measure("Distance", lambda odds: odds.kilometres, "km"),
        }
