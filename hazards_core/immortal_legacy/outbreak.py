"""An infectious disease going through a party or a village.

The ordinary rules give, exactly, the chance of catching it from one contact and the course of one case.
Seeded runs then pass it from person to person, so the result is an estimate.
"""

from collections.abc import Mapping
from math import fsum
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NamedTuple

from hazards_core.engine import effort
from hazards_core.engine.chance import Chance, Spread
from hazards_core.engine.clock import Timer
from hazards_core.engine.question import FEWEST_RUNS, Question
from hazards_core.engine.setup import Setup
from hazards_core.engine.table import BranchingTable
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.fields import Choice, Whole, count
from hazards_core.schema.records import Many, Part
from hazards_core.schema.rulebook import HouseRules, Overlay, Rulebook
from hazards_core.schema.scenario import Answer, Measure, Scenario
from hazards_core.schema.shown import Columns
from hazards_core.timeline.state import EVENT

from .body import DRAIN, Body, Table
from .book import BOOK, Rules
from .character import Character
from .event import Event
from .hazards.effects import immune
from .hazards.illness import WAYS, Illness, bout_of
from .mechanics import body_of
from .ordeal import Ordeal
from .ordeal.warnings import misnamed
from .quantities import DAY, Duration, duration

if TYPE_CHECKING:
    import numpy as np

RUNS = 200
MOST_DRAWS = 40_000_000  # runs × days × ways for a case to end; past it there are fewer runs
WELL, IMMUNE, DEAD = CLOSES = ("well", "immune", "dead")


class FallIll(Timer):
    illness: Illness

    def run(self, body: Body, table: Table) -> Body:
        return self.illness.take_hold(body, table)


class Discharge(Timer):
    """Closes the case of anyone who is no longer ill, so that they are followed no further."""

    name: str

    def run(self, body: Body, table: Table) -> Body:
        return body if bout_of(body, self.name) else Body(hp=1, cause=IMMUNE if immune(body, self.name) else WELL)


def _ending(body: Body) -> str | None:
    return DEAD if body.dead else body.cause or None


def course(setup: Setup[Body], illness: Illness) -> tuple[dict[tuple[int, str], float], Chance]:
    """The chance that one case ends on each day, in each way, and that it ends in death.

    What is left over outlasts the ordeal.
    """
    opening = FallIll(first=0, order=(EVENT, -1), illness=illness)
    daily = Discharge(first=DAY, every=DAY, order=(DRAIN,), name=illness.name)
    history = effort.odds(Question(setup._replace(script=(opening, *setup.script, daily))))
    chances, before = {}, dict.fromkeys(CLOSES, 0.0)
    for day in range(1, setup.until // DAY + 1):
        endings = history.map(day * DAY, _ending)
        for ending in CLOSES:
            if (gain := endings.get(ending, 0.0) - before[ending]) > 1e-12:
                chances[day, ending], before[ending] = gain, endings[ending]
        if None not in endings:
            break
    return chances, history.map(setup.until, _ending).chance(lambda ending: ending == DEAD)


class Outbreak(Scenario):
    kind: ClassVar[str] = "outbreak"
    book: ClassVar[Rulebook[Rules]] = BOOK

    house_rules: Annotated[Overlay, HouseRules(BOOK)] = ()
    until: Annotated[int, Duration("Time", low=DAY)]
    people: Annotated[int, Whole("People", 2, 100_000, step=10)]
    sick: Annotated[int, Whole("Sick at the start", 1, 100_000)] = 1
    immune: Annotated[int, Whole("Immune at the start", 0, 100_000)] = 0
    contacts: Annotated[int, Whole("Contacts each day", 0, 100)] = 2
    mixing: Annotated[str | None, Choice("What people share", WAYS, hint="Whatever spreads it")] = None
    seed: Annotated[int, Whole("Seed", 0, 999_999)] = 1
    character: Annotated[Character, Character.alone()] = Character()
    illness: Annotated[Illness, Part("Disease", Illness, without=BOOK.exposure)]
    events: Annotated[tuple[Event, ...], Many("For each case, from falling ill", BOOK.events, most=50)] = ()

    def validate(self) -> None:
        if self.sick + self.immune > self.people:
            raise InputError(
                f"The sick and the immune come to more than all {self.people:,} people. Give fewer.", "sick"
            )
        # An event may name the disease, so the case is checked with it in the list.
        self.case((*self.events, self.illness)).validate()

    @property
    def has_one_character(self) -> bool:
        return True

    @property
    def villager(self) -> Character:
        """Everyone has the character's scores, and none has their hurts. No best play is found for a crowd."""
        plan = self.character.spend_fate
        return replace(self.character.unhurt(), spend_fate="never" if plan == "best" else plan)

    def case(self, events: tuple[Event, ...]) -> Ordeal:
        return Ordeal(until=self.until, character=self.villager, events=events, house_rules=self.house_rules)

    def catching(self) -> Chance:
        """The chance that one contact passes it on."""
        if not self.illness.transmission or not self.illness.passes_by(self.mixing):
            return Chance(0, possible=False)
        rules = BOOK.under(self.house_rules)
        table, body = BranchingTable(rules, self.villager), body_of(self.villager, rules)
        return table.outcomes(lambda: self.illness.happen(body, table)).chance(lambda after: after.dead or after.bouts)

    def odds(self) -> "OutbreakOdds":
        import numpy as np  # here, so that pages with no outbreak start without it

        from hazards_core.engine.draws import Draws

        days, catching = self.until // DAY, self.catching()
        endings, fatality = course(self.case(self.events).setup(), self.illness)
        runs = max(FEWEST_RUNS, min(RUNS, MOST_DRAWS // (days * (len(endings) + 1))))
        lengths = np.array([day for day, _ in endings], dtype=int)
        ways = np.array([CLOSES.index(ending) for _, ending in endings], dtype=int)
        shares = np.array([*endings.values(), 0.0]) / max(1.0, fsum(endings.values()) + 1e-12)
        immune_days = -(-self.illness.immunity // DAY) if self.illness.immunity else days + 1

        random = Draws(self.seed)
        contagion = round(float(catching), 14)  # Python's versions differ in the last digit of a sum
        due = np.zeros((2 * days + 2, len(CLOSES), runs), np.int64)
        ill, dead, cases = (np.zeros((days + 1, runs), np.int64) for _ in range(3))
        open_to_it = np.full(runs, self.people - self.sick - self.immune, np.int64)
        new = cases[0] = ill[0] = np.full(runs, self.sick, np.int64)
        for day in range(1, days + 1):
            if new.any():
                due[day - 1 + lengths, ways] += random.multinomial(new, shares)[:, :-1].T
            others = np.maximum(1, self.people - dead[day - 1] - 1)
            new = random.binomial(open_to_it, 1 - (1 - contagion / others) ** (self.contacts * ill[day - 1]))
            well, now_immune, died = due[day]
            lapsed = due[day - immune_days, CLOSES.index(IMMUNE)] if day > immune_days else 0
            open_to_it += well + lapsed - new
            ill[day] = ill[day - 1] + new - well - now_immune - died
            dead[day], cases[day] = dead[day - 1] + died, cases[day - 1] + new
        return OutbreakOdds(self, catching, fatality, ill, dead, cases)

    def measures(self) -> Mapping[str, Measure]:
        return {
            "deaths": Measure("Mean number of deaths", lambda odds: float(odds.dead[-1].mean()), "people"),
            "cases": Measure("Mean number of cases", lambda odds: float(odds.cases[-1].mean()), "people"),
            "peak": Measure("Mean number ill at the peak", lambda odds: float(odds.ill.max(axis=0).mean()), "people"),
        }


class RunRange(NamedTuple):
    """The middle run, and the runs that a tenth fall below and above."""

    low: int
    median: int
    high: int

    def __str__(self) -> str:
        return f"{self.median:,}" + ("" if self.low == self.high else f" ({self.low:,} to {self.high:,})")


def ranges(counts: "np.ndarray[Any, Any]") -> list[RunRange]:
    """A `RunRange` for each row of counts, which has a column for each run."""
    ordered = counts.copy()
    ordered.sort(axis=1)
    runs = ordered.shape[1]
    return [RunRange(*row) for row in ordered[:, [runs // 10, runs // 2, runs - 1 - runs // 10]].tolist()]


class OutbreakOdds(Answer):
    """`ill`, `dead` and `cases` have a row for each day and a column for each run."""

    exact = False

    def __init__(self, outbreak: Outbreak, catching: Chance, fatality: Chance, *counts: Any) -> None:
        self.outbreak, self.catching, self.fatality = outbreak, catching, fatality
        self.ill, self.dead, self.cases = counts
        self.runs: int = self.ill.shape[1]
        self.total_cases, self.deaths = ranges(self.cases[-1:])[0], ranges(self.dead[-1:])[0]
        self.peak = ranges(self.ill.max(axis=0)[None])[0]

    def death_toll(self) -> Spread[int]:
        toll: Spread[int] = Spread()
        toll.runs = self.runs
        for deaths in self.dead[-1].tolist():
            toll[deaths] = toll.get(deaths, 0.0) + 1 / self.runs
        return toll.sorted()

    def sentence(self) -> str:
        outbreak = self.outbreak
        cases, deaths = count(self.total_cases.median, "case"), count(self.deaths.median, "death")
        return (
            f"In {duration(outbreak.until)} among {outbreak.people:,} people, a typical outbreak brings "
            f"{cases} of {outbreak.illness.name} and {deaths}."
        )

    def rows(self) -> list[tuple[Any, ...]]:
        return [
            ("Caught from one contact", self.catching),
            ("Cases", self.total_cases),
            ("Ill at each run's own peak", self.peak),
            ("Deaths", self.deaths),
        ]

    def columns(self) -> Columns:
        """A row for each day, with the median run's counts."""
        counts = {"ill": self.ill, "dead": self.dead, "cases": self.cases}
        medians = {name: [each.median for each in ranges(daily)] for name, daily in counts.items()}
        return {"day": list(range(len(self.ill))), **medians}

    def caveats(self) -> list[str]:
        caveats = [f"This is an estimate from {self.runs} seeded runs. Each range holds 8 runs in 10."]
        outbreak = self.outbreak
        if outbreak.villager.spend_fate != outbreak.character.spend_fate:
            caveats.append("Nobody here spends Fate: the best play is worked out for one character, and not a crowd.")
        if outbreak.character.unhurt() != outbreak.character:
            caveats.append("Everyone starts whole, whatever HP and stages the character has now.")
        if going := int((self.ill[-1] > 0).sum()):
            caveats.append(f"In {going} of the runs it is not over after {duration(outbreak.until)}.")
        return caveats + misnamed((outbreak.illness, *outbreak.events))

    def as_json(self) -> dict[str, Any]:
        spreads = {"cases": self.total_cases, "peak": self.peak, "deaths": self.deaths}
        counts = {name: spread._asdict() for name, spread in spreads.items()}
        return {"catching": self.catching, **counts, "runs": self.runs, "exact": False}
