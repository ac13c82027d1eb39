"""What the pages that play an ordeal share: Fate, the roll that is coming, and a line for each member."""

from contextlib import suppress
from itertools import takewhile
from typing import Annotated, Any, NamedTuple

from hazards_core import InputError
from hazards_core.engine.seat import Seat
from hazards_core.immortal_legacy.body import Body
from hazards_core.immortal_legacy.book import BOOK
from hazards_core.immortal_legacy.checks import chance_to_pass
from hazards_core.immortal_legacy.hazards.sleep import night_of
from hazards_core.immortal_legacy.ordeal.sitting import OrdealSitting
from hazards_core.immortal_legacy.quantities import roughly
from hazards_core.schema.fields import ListOf, Text

from ..ui.card import Card
from ..ui.parties import HasParty
from ..ui.playing import Playing
from ..ui.state import I
from . import views

Boosted = Annotated[tuple[str, ...], ListOf("Spending Fate before the roll", Text("Name"), most=12)]


class Row(NamedTuple):
    """One member. `asked` is their seat when the next roll falls due, if they have one to make."""

    name: str
    card: Card
    fate: int
    can_spend: bool
    failed: bool
    asked: Seat[Body] | None
    about: str
    passes: list[int]
    can_boost: bool
    is_in_bed: bool


class Shown(NamedTuple):
    """`ahead` is play after the next passing of time, and None if a roll is due or nothing is coming."""

    sitting: OrdealSitting
    ahead: OrdealSitting | None
    rows: list[Row]

    @property
    def asking(self) -> bool:
        return any(row.asked for row in self.rows)


def passing(seat: Seat[Body], boost: int) -> list[int]:
    """The totals of the dice that are sure to pass a check."""
    assert seat.asking
    request = seat.asking.request
    if request.target is None or not seat.asking.is_fresh:
        return []
    rules, bonus = seat.asking.step.rules, request.modifier + boost
    return [face for face in request.dice.odds if chance_to_pass(rules, bonus, request.target, (face,)).certain]


def night_words(sitting: OrdealSitting, seat: Seat[Body]) -> str:
    """How someone's night stands. It is interrupted if the clock has stopped for something that befell them."""
    whole = seat.rules.recovery.night
    recent = takewhile(lambda line: line.time > sitting.now - whole, reversed(sitting.log))
    last = next((line for line in recent if line.seat == seat.number and line.rule == "sleep.lying"), None)
    if not (night := night_of(seat.state)):
        return "night given up" if last and "cause" in last.facts else ""
    now = [line for line in takewhile(lambda line: line.time == sitting.now, reversed(sitting.log)) if line.rule]
    own = next((line for line in now if line.seat == seat.number), None)
    is_woken = seat.asking or (own and own is not last)
    state = "night interrupted" if is_woken else "night resumed" if own and night.first - own.time < whole else "asleep"
    return f"{state}, {roughly(night.first - sitting.now)} to go"


class PlaysOrdeal(Playing[I], HasParty[I]):
    party_game = BOOK.game

    @property
    def names_lines(self) -> bool:
        return len(self.played(self.inputs).party) > 1

    def has_more(self, sitting: OrdealSitting) -> bool:
        return not sitting.is_over

    def shown(self, sitting: OrdealSitting, boosted: tuple[str, ...] = ()) -> Shown:
        ahead = None
        if not sitting.due:
            with suppress(InputError):  # the press itself will say what is wrong
                if self.has_more(sitting):
                    ahead = sitting.copy()
                    self.pass_time(ahead)
        pairs = zip(sitting.seats, (ahead or sitting).seats, strict=True)
        return Shown(sitting, ahead, [self.row(sitting, seat, later, seat.name in boosted) for seat, later in pairs])

    def still(self, sitting: OrdealSitting) -> Shown:
        """With nothing to press."""
        rows = (self.row(sitting, seat, seat, False) for seat in sitting.seats)
        return Shown(sitting, None, [row._replace(asked=None, can_spend=False, is_in_bed=False) for row in rows])

    def row(self, sitting: OrdealSitting, seat: Seat[Body], later: Seat[Body], is_boosted: bool) -> Row:
        body, asking, rolled = seat.state, later.asking, seat.rolled
        night = night_of(body)
        card = views.card(body.without(night) if night else body, seat.character, seat.rules, sitting.now, seat.name)
        card = card._replace(ongoing=[*filter(None, [night_words(sitting, seat)]), *card.ongoing])
        can_spend, failed = sitting.can_spend_fate(seat), False
        if can_spend and rolled:
            request = rolled.asking.request
            failed = request.target is None or rolled.face.value + request.modifier < request.target
        event = None if not asking or asking.step.timer.late else getattr(asking.step.timer, "event", None)
        return Row(
            seat.name,
            card,
            body.fate,
            can_spend,
            failed,
            later if asking else None,
            event.words() if event else "",
            passing(later, seat.rules.fate.before if is_boosted else 0) if asking else [],
            bool(asking and asking.can_take_a_tag and later.state.fate),
            night is not None,
        )

    def tag_for(self, who: str) -> str:
        boosted = self.entry.get("boosted", [])
        self.entry.put("boosted", [name for name in boosted if name != who] or None)
        return "before" if who in boosted else ""

    def on_boost(self, who: str) -> None:
        boosted = self.entry.get("boosted", [])
        self.entry.put("boosted", [name for name in boosted if name != who] if who in boosted else [*boosted, who])

    def on_fate(self, who: str, rolls: int, use: str) -> None:
        """`rolls` is as for `on_die`."""
        sitting = self.sitting()
        sitting.spend_fate(use, who)
        self.record(sitting)

    def show(self, entered: dict[str, Any]) -> None:
        super().show(entered | self.dice_in_journal(entered))

    def settle(self) -> None:
        with suppress(InputError):  # answering it as it stands will say what is wrong
            self.entry.raw |= self.dice_in_journal(self.entry.raw)
        super().settle()

    def dice_in_journal(self, entered: dict[str, Any]) -> dict[str, Any]:
        """The inputs that change as a scenario's `dice` come in. From then on, play has only its journal."""
        scenario = entered.get("scenario") or {}
        if not any(holder.get("dice") for holder in (scenario, *scenario.get("party", ()))):
            return {}
        return {"scenario": self.played(self.shape.read(entered)).sitting().scenario.write(), "undone": []}
