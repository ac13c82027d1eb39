"""Every hazard of Immortal Legacy against every sample character. The doses are ours."""

from collections.abc import Iterable, Iterator, Sequence

from hazards_core.engine.values import replace
from hazards_core.schema.lengths import feet
from hazards_core.schema.matchup import Matchup
from hazards_core.schema.names import capital
from hazards_core.schema.rulebook import Overlay
from hazards_core.schema.scenario import Measure
from hazards_core.timeline.calibration import Neighbour, risk_of, trial
from hazards_core.timeline.game import TimelineGame
from hazards_core.timeline.ordeal import BaseOrdeal
from hazards_core.timeline.outcome import OrdealOdds

from .body import Body
from .book import BOOK
from .character import Character
from .event import Event
from .hazards.bleeding import Staunch, Wound
from .hazards.drain_records import DRAINS
from .hazards.drains import Start, rule_of
from .hazards.falling import Fall
from .hazards.fire import Ignite
from .hazards.illness import Illness
from .hazards.poison import Poison
from .hazards.symbiotes import Symbiote
from .ordeal import Ordeal
from .quantities import DAY, LONGEST, duration
from .samples import CHARACTERS, CONCOCTIONS, HAZARDS, ILLNESSES, POISONS, SYMBIOTES

CHECKS = 18  # enough for a drain to wear down the hardiest sample
HEIGHTS = range(10, 151, 10)
FINE_HEIGHTS = range(0, 301, 5)
ROUNDS = range(1, 13)
DAYS = range(DAY, 11 * DAY, DAY)
FORTNIGHT = range(2 * DAY, 15 * DAY, 2 * DAY)
POISON_EDGE = 10  # how far a DL is above Vitality, so that most fail
HEALER = 3  # the modifier of a helper with a little training


def _afflicted(body: Body) -> bool:
    return bool(body.dead or body.bouts or body.effects)


def _chance_afflicted(odds: OrdealOdds) -> float:
    return max(member.end.chance(_afflicted) for member in odds.members)


AFFLICTED = Measure("Affliction", _chance_afflicted)  # it catches what seldom fells anyone, such as a cough


def matchups(game: TimelineGame, rule_sets: Sequence[Overlay]) -> Iterator[Matchup]:
    def over_time(name: str, times: Sequence[int], *events: Event, sample: bool = False) -> Iterator[Matchup]:
        return game.everyone(name, Ordeal(title=name, until=times[-1], events=events), times, sample)

    for name, soft in (("A fall", False), ("A fall onto soft ground", True)):
        fall = Ordeal(title=name, until=0, events=(Fall(height=HEIGHTS[-1], soft=soft),))
        for each in game.everyone(name, fall, HEIGHTS):
            yield each._replace(path="events.1.height", dosed="from {}", page="falling")
    yield from over_time("Fire", ROUNDS, Ignite())
    yield from over_time("Three bleeding wounds", range(2, 25, 2), Wound(count=3))
    yield from over_time(
        "Three bleeding wounds, with a healer", range(2, 25, 2), Wound(count=3), Staunch(modifier=HEALER, repeat=1)
    )
    for what, cause in DRAINS.items():
        for who in CHARACTERS.values():
            drain = Ordeal(title=capital(cause), until=LONGEST, character=who, events=(Start(what=what),))
            times = sorted({time for rules in rule_sets for time in _after_each_check(drain, what, rules)})
            yield Matchup(capital(cause), who.name, drain, "until", times, page=page_of(what))
    for name, illness in ILLNESSES.items():
        yield from over_time(capital(name), DAYS, illness, sample=True)
    for name, poison in POISONS.items():
        assert isinstance(poison.duration, int)
        yield from over_time(capital(name), game.steps_to(poison.duration), poison, sample=True)
    for name, concoction in CONCOCTIONS.items():
        # Only one with a DL has harm to evade. An antidote needs its poison, and so is no hazard by itself.
        if concoction.dl is not None and concoction.do != "antidote":
            assert isinstance(concoction.duration, int)
            yield from over_time(capital(name), game.steps_to(concoction.duration), concoction, sample=True)
    for name, symbiote in SYMBIOTES.items():
        yield from over_time(capital(name), FORTNIGHT, symbiote, sample=True)
    for name, hazard in HAZARDS.items():
        yield from (each._replace(sample=True) for each in game.against_samples(capital(name), trial(hazard)))


def audited(usual: Iterable[Matchup], who: Character, house_rules: Overlay) -> Iterator[Matchup]:
    """The usual hazards but for the workshop's, with falls in finer steps, and the ladders that the book prints."""

    def alone(until: int, event: Event) -> Ordeal:
        return Ordeal(until=until, character=who, events=(event,))

    for each in usual:
        if each.hazard not in map(capital, HAZARDS):
            yield each._replace(doses=FINE_HEIGHTS[1:]) if each.path == "events.1.height" else each
    yield Matchup("One round on fire", "", alone(1, Ignite()))
    yield Matchup("Two rounds on fire", "", alone(2, Ignite()))
    yield Matchup("One round of one bleeding wound", "", alone(1, Wound()))
    rules, dl = BOOK.under(house_rules), who.modifier("vitality") + POISON_EDGE
    levels, poison = range(1, len(rules.poison.damage) + 1), Poison(level=1, dl=dl, duration=1)
    yield Matchup(f"One round of poison at DL {dl}", "", alone(1, poison), "events.1.level", levels, "at level {}")
    severities = range(1, rules.illness.most_severe + 1)
    illness = alone(0, Illness(name="an illness", dl=dl, severity=1, caught=True))
    yield Matchup("An illness, once caught", "", illness, "events.1.severity", severities, "at severity {}")


def page_of(drain: str) -> str:
    return BOOK.rules[rule_of(drain)].page


def endless_doses(ordeal: BaseOrdeal) -> Sequence[int]:
    """An illness or a symbiote may never end, so its trial has the doses that our samples do."""
    match ordeal.events if ordeal.runs_on and not ordeal.party else ():
        case [Illness()]:
            return DAYS
        case [Symbiote()]:
            return FORTNIGHT
    return ()


def ladders(blank: Ordeal, risk: str) -> Iterator[list[Neighbour]]:
    falls = {height: replace(blank, events=(Fall(height=height),)) for height in range(5, 205, 5)}
    doses = (Neighbour(f"A fall of {feet(height)}", risk_of(fall.odds(), risk), fall) for height, fall in falls.items())
    yield list(doses)
    drains = ((f"of {cause}", Start(what=what), getattr(blank.rules, what).interval) for what, cause in DRAINS.items())
    for words, event, interval in (("on fire", Ignite(), 1), *drains):
        endless = replace(blank, events=(event,))
        odds = replace(endless, runs_on=True).odds()
        changes = {min(LONGEST, time - 1 + interval) for time in odds.members[0].history.times if time}
        doses = (
            Neighbour(f"{duration(time)} {words}", risk_of(odds, risk, time), replace(endless, until=time))
            for time in sorted(changes)
        )
        yield list(doses)


def _after_each_check(drain: Ordeal, what: str, house_rules: Overlay) -> Iterator[int]:
    interval = getattr(BOOK.under(house_rules), what).interval
    for check in replace(drain, house_rules=house_rules).checks_ahead(CHECKS):
        yield min(check.time + interval, LONGEST)
