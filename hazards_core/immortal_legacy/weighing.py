"""How dangerous a thing of one's own is: an ordeal to try it in, the book's nearest hazards, and a DL to suit."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from hazards_core.engine.chance import TINY, Chance
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.fields import signed
from hazards_core.schema.finding import CLIFF, FOREGONE, Finding
from hazards_core.schema.lengths import feet
from hazards_core.schema.names import same
from hazards_core.schema.records import Input
from hazards_core.schema.rulebook import Overlay

from .audit import STEEP
from .character import Character
from .checks import chance_to_pass
from .event import Event, every_event
from .hazards.blows import Check
from .hazards.drain_records import DRAINS
from .hazards.drains import Start
from .hazards.falling import Fall
from .hazards.fire import Ignite
from .hazards.own import Hazard, Meet, find, used, validate_hazards
from .ordeal import Ordeal
from .ordeal.outcome import OrdealOdds
from .quantities import LONGEST, duration
from .samples import FARMER
from .shelf import Shelf, Thing

RISKS = {"death": "death", "ever-knocked-out": "being knocked out or killed"}
NEAR_GAP, NEAR_RATIO = 0.1, 2  # two risks are near if they are within both
HEIGHTS, DLS = range(5, 205, 5), range(81)


def open_ended(event: Event) -> bool:
    """Whether a linked event has no end of its own."""
    if event.repeat and not event.times:
        return True
    if isinstance(event, Meet):
        return not event.lasts and any(map(open_ended, event.events))
    return isinstance(event, Start) and not event.lasts


def trial(thing: Thing, who: Character = FARMER, uses: Sequence[Hazard] = (), house_rules: Overlay = ()) -> Ordeal:
    """An ordeal in which someone meets a thing once, for its usual time, and is followed until it is over."""
    hazards: tuple[Hazard, ...] = ()
    event: Event
    if isinstance(thing, Hazard):
        known = (thing, *(each for each in uses if not same(each.name, thing.name)))
        validate_hazards(known)
        hazards = used([thing.name], known)
        event = Meet(name=thing.name, lasts=thing.usually)
    else:
        event = thing
    ordeal = Ordeal(
        title=thing.heading(),
        until=getattr(event, "lasts", None) or 0,
        runs_on=True,
        character=who,
        hazards=hazards,
        events=(event,),
        house_rules=house_rules,
    )
    ordeal.validate()
    return ordeal


def exposure(ordeal: Ordeal) -> int | None:
    """How long the hazard lasts, if an ordeal is one whole meeting with a hazard, as a trial is."""
    match ordeal.events:
        case [Meet(at=0, lasts=int(lasts)) as meeting] if not meeting.repeat and lasts <= ordeal.until:
            return lasts
    return None


def risk_of(odds: OrdealOdds, risk: str, time: int | None = None) -> Chance:
    return odds.statuses(time)["dead"] if risk == "death" else odds.endings(time)["steady"].opposite


class Neighbour(NamedTuple):
    words: str
    chance: Chance
    ordeal: Ordeal


def nearest(ordeal: Ordeal, risk: str = "death", most: int = 3) -> list[Neighbour]:
    """The book's hazards that come near to an ordeal's risk for the same character, each at its nearest dose."""
    own = risk_of(ordeal.odds(), risk)
    if own.between:  # a range is near to no one dose
        return []
    near = ([dose for dose in ladder if _is_near(dose.chance, own)] for ladder in _ladders(ordeal, risk))
    doses = [min(each, key=lambda dose: abs(dose.chance - own)) for each in near if each]
    return sorted(doses, key=lambda dose: round(abs(dose.chance - own), 9))[:most]


def _is_near(one: float, other: float) -> bool:
    low, high = sorted((float(one), float(other)))
    return high <= min(low + NEAR_GAP, low * NEAR_RATIO) + TINY


def _ladders(ordeal: Ordeal, risk: str) -> Iterator[list[Neighbour]]:
    """Each of the book's hazards at every dose that carries the risk at all, the least first."""
    blank = Ordeal(until=0, character=ordeal.character, house_rules=ordeal.house_rules)
    falls = {height: replace(blank, events=(Fall(height=height),)) for height in HEIGHTS}
    doses = (Neighbour(f"A fall of {feet(height)}", risk_of(fall.odds(), risk), fall) for height, fall in falls.items())
    yield [dose for dose in doses if dose.chance.possible]
    drains = ((f"of {cause}", Start(what=what), getattr(blank.rules, what).interval) for what, cause in DRAINS.items())
    for words, event, interval in (("on fire", Ignite(), 1), *drains):
        endless = replace(blank, events=(event,))
        odds = replace(endless, runs_on=True).odds()
        changes = {min(LONGEST, time - 1 + interval) for time in odds.members[0].history.times if time}
        doses = (
            Neighbour(f"{duration(time)} {words}", risk_of(odds, risk, time), replace(endless, until=time))
            for time in sorted(changes)
        )
        yield [dose for dose in doses if dose.chance.possible]


def dls_of(ordeal: Ordeal) -> list[Input]:
    """Every DL in a trial, the hazard's own first."""
    return [each for each in ordeal.own_inputs() if each.path.endswith(".dl")]


def dl_for(ordeal: Ordeal, path: str, wanted: float, risk: str = "death") -> tuple[int, Chance]:
    """The DL at `path` whose risk is nearest to the one `wanted`, and that risk.

    It takes the risk to move one way as the DL rises. `solve` tries every value.
    """

    @cache
    def risk_at(dl: int) -> Chance:
        return risk_of(ordeal.with_input(path, dl).odds(), risk)

    sign = 1 if risk_at(DLS[-1]) >= risk_at(0) else -1
    reachable = min(sign * wanted, sign * risk_at(DLS[-1]))
    past = bisect_left(DLS, reachable - 1e-12, key=lambda dl: sign * risk_at(dl))
    best = min(DLS[max(0, past - 1) : past + 1], key=lambda dl: abs(risk_at(dl) - wanted))
    return best, risk_at(best)


def findings(shelf: Shelf, who: Character = FARMER, house_rules: Overlay = ()) -> Iterator[Finding]:
    """The audit of a shelf: checks that are settled before the roll, and how much one point of DL matters."""
    for name, thing in shelf.things.items():
        try:
            yield from _findings(name, trial(thing, who, shelf.hazards, house_rules))
        except InputError as error:
            blank = Ordeal(until=0, character=who, house_rules=house_rules)
            yield Finding(CLIFF, f"Your “{name}” cannot be tried alone. {error.reason}", False, "ordeal", blank)


def _findings(name: str, ordeal: Ordeal) -> Iterator[Finding]:
    who, events = ordeal.character, find(name, ordeal.hazards).events if ordeal.hazards else ()
    for check in (event for event in every_event(events) if isinstance(event, Check)):
        bonus = who.modifier(check.skill) + check.bonus
        chance = chance_to_pass(ordeal.rules, bonus, check.dl)
        if chance.certain or not chance.possible:
            can = f"can never {'fail' if chance.certain else 'pass'}"
            text = f"Your “{name}”: {check.skill.capitalize()} {signed(bonus)} {can} its check at DL {check.dl}."
            yield Finding(FOREGONE, text, True, "ordeal", ordeal)
    dead, lasts = ordeal.odds().dead, exposure(ordeal)
    dose = f" from {duration(lasts)} of it" if lasts else ""
    text, jump = f"Your “{name}” has a chance of death of {dead}{dose}.", 0.0
    for dl in dls_of(ordeal)[:1]:
        harder = ordeal.with_input(dl.path, dl.value + 1).odds().dead
        text, jump = f"{text} At DL {dl.value + 1} in place of {dl.value}, that is {harder}.", abs(harder - dead)
    yield Finding(CLIFF, text, jump >= STEEP, "ordeal", ordeal)
