"""How dangerous a thing of one's own is: an ordeal to try it in, the book's nearest hazards, and a DL to suit."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from hazards_core.engine.chance import TINY, Chance
from hazards_core.errors import InputError
from hazards_core.schema.fields import signed
from hazards_core.schema.finding import CLIFF, FOREGONE, STEEP, Finding
from hazards_core.schema.names import same
from hazards_core.schema.records import Input
from hazards_core.schema.rulebook import Overlay

from .check import BaseCheck
from .event import BaseEvent, every_event
from .hazard import BaseHazard, Meet, find, used, validate_hazards
from .mechanics import mechanics_of
from .ordeal import BaseOrdeal
from .outcome import OrdealOdds
from .shelf import BaseShelf, Thing

RISKS = {"death": "death", "ever-knocked-out": "being knocked out or killed"}
NEAR_GAP, NEAR_RATIO = 0.1, 2  # two risks are near if they are within both
DLS = range(81)


def open_ended(event: BaseEvent) -> bool:
    """Whether a linked event has no end of its own."""
    if event.repeat and not event.times:
        return True
    if isinstance(event, Meet):
        return not event.lasts and any(map(open_ended, event.events))
    return event.is_spell and not getattr(event, "lasts", None)


def trial(thing: Thing, who: Any = None, uses: Sequence[BaseHazard] = (), house_rules: Overlay = ()) -> BaseOrdeal:
    """An ordeal in which someone meets a thing once, for its usual time, and is followed until it is over."""
    hazards: tuple[BaseHazard, ...] = ()
    event: BaseEvent
    if isinstance(thing, BaseHazard):
        known = (thing, *(each for each in uses if not same(each.name, thing.name)))
        validate_hazards(known)
        hazards = used([thing.name], known)
        event = Meet.in_game(thing.book)(name=thing.name, lasts=thing.usually)
    else:
        event = thing
    ordeal = BaseOrdeal.in_game(thing.book)(
        title=thing.heading(),
        until=getattr(event, "lasts", None) or 0,
        runs_on=True,
        character=who or mechanics_of(thing).ordinary,
        hazards=hazards,
        events=(event,),
        house_rules=house_rules,
    )
    ordeal.validate()
    return ordeal


def exposure(ordeal: BaseOrdeal) -> int | None:
    """How long the hazard lasts, if an ordeal is one whole meeting with a hazard, as a trial is."""
    match ordeal.events:
        case [Meet(at=0, lasts=int(lasts)) as meeting] if not meeting.repeat and lasts <= ordeal.until:
            return lasts
    return None


def risk_of(odds: OrdealOdds, risk: str, time: int | None = None) -> Chance:
    if risk != "death":
        return odds.endings(time)["steady"].opposite
    return odds.at_worst(odds.dead) if time is None else odds.statuses(time)["dead"]


class Neighbour(NamedTuple):
    words: str
    chance: Chance
    ordeal: BaseOrdeal


def nearest(ordeal: BaseOrdeal, risk: str = "death", most: int = 3) -> list[Neighbour]:
    """The book's hazards that come near to an ordeal's risk for the same character, each at its nearest dose."""
    own = risk_of(ordeal.odds(), risk)
    if own.between or not ordeal.book.mechanics.ladders:  # a range is near to no one dose
        return []
    blank = type(ordeal)(until=0, character=ordeal.character, house_rules=ordeal.house_rules)
    ladders = ordeal.book.mechanics.ladders(blank, risk)
    near = ([dose for dose in ladder if dose.chance.possible and _is_near(dose.chance, own)] for ladder in ladders)
    doses = [min(each, key=lambda dose: abs(dose.chance - own)) for each in near if each]
    return sorted(doses, key=lambda dose: round(abs(dose.chance - own), 9))[:most]


def _is_near(one: float, other: float) -> bool:
    low, high = sorted((float(one), float(other)))
    return high <= min(low + NEAR_GAP, low * NEAR_RATIO) + TINY


def dls_of(ordeal: BaseOrdeal) -> list[Input]:
    """Every DL in a trial, the hazard's own first."""
    return [each for each in ordeal.own_inputs() if each.path.endswith(".dl")]


def dl_for(ordeal: BaseOrdeal, path: str, wanted: float, risk: str = "death") -> tuple[int, Chance]:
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


def findings(shelf: BaseShelf, who: Any = None, house_rules: Overlay = ()) -> Iterator[Finding]:
    """The audit of a shelf: checks that are settled before the roll, and how much one point of DL matters."""
    for name, thing in shelf.things.items():
        try:
            yield from _findings(name, trial(thing, who, shelf.hazards, house_rules))
        except InputError as error:
            blank = BaseOrdeal.in_game(shelf.book)(
                until=0, character=who or mechanics_of(shelf).ordinary, house_rules=house_rules
            )
            yield Finding(CLIFF, f"Your “{name}” cannot be tried alone. {error.reason}", False, "ordeal", blank)


def _findings(name: str, ordeal: BaseOrdeal) -> Iterator[Finding]:
    mechanics, duration = mechanics_of(ordeal), ordeal.book.calendar.duration
    who, events = ordeal.character, find(name, ordeal.hazards).events if ordeal.hazards else ()
    for check in (event for event in every_event(events) if isinstance(event, BaseCheck)):
        bonus = who.modifier(check.skill) + check.bonus
        chance = mechanics.chance_to_pass(ordeal.rules, bonus, check.dl)
        if chance.certain or not chance.possible:
            can = f"can never {'fail' if chance.certain else 'pass'}"
            roll = f"{check.skill.capitalize()} {signed(bonus)}"
            text = f"Your “{name}”: {roll} {can} its check at {check.target} {check.dl}."
            yield Finding(FOREGONE, text, True, "ordeal", ordeal)
    dead, lasts = risk_of(ordeal.odds(), "death"), exposure(ordeal)
    dose = f" from {duration(lasts)} of it" if lasts else ""
    text, jump = f"Your “{name}” has a chance of death of {dead}{dose}.", 0.0
    for dl in dls_of(ordeal)[:1]:
        harder = risk_of(ordeal.with_input(dl.path, dl.value + 1).odds(), "death")
        text, jump = (
            f"{text} At {mechanics.target} {dl.value + 1} in place of {dl.value}, that is {harder}.",
            abs(harder - dead),
        )
    yield Finding(CLIFF, text, jump >= STEEP, "ordeal", ordeal)
