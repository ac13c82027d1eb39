"""Every hazard of Immortal Legacy against every sample character. The doses are ours."""

from collections.abc import Iterator, Sequence

from hazards_core.engine.values import replace
from hazards_core.schema.matchup import Matchup
from hazards_core.schema.names import capital
from hazards_core.schema.rulebook import Overlay
from hazards_core.schema.scenario import Measure

from .body import Body
from .book import BOOK
from .event import Event
from .hazards.bleeding import Staunch, Wound
from .hazards.drain_records import DRAINS
from .hazards.drains import Start
from .hazards.falling import Fall
from .hazards.fire import Ignite
from .hazards.illness import Illness
from .hazards.symbiotes import Symbiote
from .ordeal import Ordeal
from .ordeal.measures import MEASURES
from .ordeal.outcome import OrdealOdds
from .quantities import DAY, HOUR, LONGEST
from .samples import CHARACTERS, CONCOCTIONS, HAZARDS, ILLNESSES, POISONS, SYMBIOTES
from .weighing import exposure, trial

CHECKS = 18  # enough for a drain to wear down the hardiest sample
STEPS = 8  # how many times to look at an ordeal of the reader's own
HEIGHTS = range(10, 151, 10)
ROUNDS = range(1, 13)
DAYS = range(DAY, 11 * DAY, DAY)
FORTNIGHT = range(2 * DAY, 15 * DAY, 2 * DAY)
HEALER = 3  # the modifier of a helper with a little training


def _afflicted(body: Body) -> bool:
    return bool(body.dead or body.bouts or body.effects)


def _chance_afflicted(odds: OrdealOdds) -> float:
    return max(member.end.chance(_afflicted) for member in odds.members)


# The gravest first. The last three catch what seldom fells anyone, such as a cough.
SHORT_MEASURES = {
    "death": MEASURES["death"]._replace(label="Death"),
    "ever-knocked-out": MEASURES["ever-knocked-out"]._replace(label="Knock-out"),
    "afflicted": Measure("Affliction", _chance_afflicted),
    "damage": MEASURES["damage"]._replace(label="Mean HP lost"),
    "stage": MEASURES["stage"]._replace(label="Mean stage"),
}


def matchups(rule_sets: Sequence[Overlay]) -> Iterator[Matchup]:
    for name, soft in (("A fall", False), ("A fall onto soft ground", True)):
        fall = Ordeal(title=name, until=0, events=(Fall(height=HEIGHTS[-1], soft=soft),))
        for each in _everyone(name, fall, HEIGHTS):
            yield each._replace(path="events.1.height", dosed="from {}")
    yield from _over_time("Fire", ROUNDS, Ignite())
    yield from _over_time("Three bleeding wounds", range(2, 25, 2), Wound(count=3))
    yield from _over_time(
        "Three bleeding wounds, with a healer", range(2, 25, 2), Wound(count=3), Staunch(modifier=HEALER, repeat=1)
    )
    for what, cause in DRAINS.items():
        for who in CHARACTERS.values():
            drain = Ordeal(title=capital(cause), until=LONGEST, character=who, events=(Start(what=what),))
            times = sorted({time for rules in rule_sets for time in _after_each_check(drain, what, rules)})
            yield Matchup(capital(cause), who.name, drain, "until", times)
    for name, illness in ILLNESSES.items():
        yield from _over_time(capital(name), DAYS, illness, sample=True)
    for name, poison in POISONS.items():
        assert isinstance(poison.duration, int)
        yield from _over_time(capital(name), _steps_to(poison.duration), poison, sample=True)
    for name, concoction in CONCOCTIONS.items():
        # Only one with a DL has harm to evade. An antidote needs its poison, and so is no hazard by itself.
        if concoction.dl is not None and concoction.do != "antidote":
            assert isinstance(concoction.duration, int)
            yield from _over_time(capital(name), _steps_to(concoction.duration), concoction, sample=True)
    for name, symbiote in SYMBIOTES.items():
        yield from _over_time(capital(name), FORTNIGHT, symbiote, sample=True)
    for name, hazard in HAZARDS.items():
        yield from (each._replace(sample=True) for each in against_samples(capital(name), trial(hazard)))


def against_samples(name: str, ordeal: Ordeal) -> Iterator[Matchup]:
    """An ordeal for one character, at several times up to its end. A trial has several lengths, or runs to its end."""
    if lasts := exposure(ordeal):
        # Looking in after 4 rounds would count a fifth check, and miss whatever comes later of the first four.
        everyone = _everyone(name, ordeal, _steps_to(lasts))
        return (each._replace(path="events.1.lasts", dosed="from {} of it") for each in everyone)
    if ordeal.runs_on:
        match ordeal.events:  # these two may never end, so they have the doses that our samples do
            case [Illness()]:
                return _everyone(name, replace(ordeal, runs_on=False), DAYS)
            case [Symbiote()]:
                return _everyone(name, replace(ordeal, runs_on=False), FORTNIGHT)
        return _everyone(name, ordeal, ())
    last_event = max((event.at for event in ordeal.events), default=0)
    return _everyone(name, ordeal, [time for time in _steps_to(ordeal.until) if time >= last_event])


def _steps_to(end: int) -> list[int]:
    """Round times that lead up to `end`. None for an ordeal that is over at once."""
    unit = next((unit for unit in (DAY, HOUR) if end >= 3 * unit), 1)
    step = unit * max(1, -(-end // (unit * STEPS)))
    return [*range(step, end, step), end] if end else []


def _after_each_check(drain: Ordeal, what: str, house_rules: Overlay) -> Iterator[int]:
    interval = getattr(BOOK.under(house_rules), what).interval
    for check in replace(drain, house_rules=house_rules).checks_ahead(CHECKS):
        yield min(check.time + interval, LONGEST)


def _over_time(name: str, times: Sequence[int], *events: Event, sample: bool = False) -> Iterator[Matchup]:
    return _everyone(name, Ordeal(title=name, until=times[-1], events=events), times, sample=sample)


def _everyone(name: str, ordeal: Ordeal, doses: Sequence[int], sample: bool = False) -> Iterator[Matchup]:
    for who in CHARACTERS.values():
        yield Matchup(name, who.name, replace(ordeal, character=who), "until", doses, sample=sample)
