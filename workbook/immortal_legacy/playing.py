"""What the pages that play an ordeal share: Fate, the roll that is coming, and a line for each member."""

from bisect import bisect_right
from contextlib import suppress
from operator import attrgetter
from typing import Annotated, Any, NamedTuple

from hazards_core import InputError
from hazards_core.engine.player import PlayerState
from hazards_core.immortal_legacy.body import Body
from hazards_core.immortal_legacy.book import BOOK
from hazards_core.immortal_legacy.checks import chance_to_pass
from hazards_core.immortal_legacy.hazards.effects import Expiry
from hazards_core.immortal_legacy.hazards.poison import Poisoned
from hazards_core.immortal_legacy.hazards.sleep import night_of
from hazards_core.immortal_legacy.quantities import roughly
from hazards_core.schema.fields import ListOf, Text
from hazards_core.timeline.ordeal_sitting import OrdealSitting

from ..ui.card import Card
from ..ui.page import I
from ..ui.parties import HasParty
from ..ui.playing import Playing
from . import views

Boosted = Annotated[tuple[str, ...], ListOf("Spending Fate before the roll", Text("Name"), most=12)]


class Row(NamedTuple):
    """One member. `asked` is their player when the next roll falls due, if they have one to make."""

    name: str
    card: Card
    fate: int
    can_spend: bool
    failed: bool
    asked: PlayerState[Body] | None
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

    @property
    def wait(self) -> str:
        return roughly(self.ahead.now - self.sitting.now if self.ahead else 0)

    @property
    def clock(self) -> str:
        return roughly(self.sitting.now)


def passing(player: PlayerState[Body], boost: int) -> list[int]:
    """The totals of the dice that are sure to pass a check."""
    assert player.asking
    request = player.asking.request
    if request.target is None or not player.asking.is_fresh:
        return []
    rules, bonus = player.asking.step.rules, request.modifier + boost
    return [face for face in request.dice.odds if chance_to_pass(rules, bonus, request.target, (face,)).certain]


def nights_in_words(sitting: OrdealSitting) -> dict[int, str]:
    """How each player's night stands. It is interrupted if the clock has stopped for something that befell them."""
    whole, words = sitting.plan.rules.recovery.night, {}
    recent = sitting.log[bisect_right(sitting.log, sitting.now - whole, key=attrgetter("time")) :]
    lying = {line.player: line for line in recent if line.rule == "sleep.lying"}
    just_now = {line.player: line for line in recent if line.rule and line.time == sitting.now}
    for player in sitting.players:
        last, own = lying.get(player.number), just_now.get(player.number)
        if night := night_of(player.state):
            left, is_woken = night.first - sitting.now, player.asking or (own and own is not last)
            state = "night interrupted" if is_woken else "night resumed" if own and left < whole else "asleep"
            words[player.number] = f"{state}, {roughly(left)} to go"
        elif last and "cause" in last.facts:
            words[player.number] = "night given up"
    return words


def countdowns(body: Body, now: int) -> list[str]:
    """How long each dose or other passing thing has left."""
    ends = [(dose.last, dose.name) for dose in body.doses if isinstance(dose, Poisoned)]
    ends += [(each.first, it.source.name) for each in body.expiries if isinstance(each, Expiry) for it in each.ending]
    return [f"{name} wears off in {roughly(end - now)}" for end, name in sorted(set(ends)) if end > now]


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
        pairs = zip(sitting.players, (ahead or sitting).players, strict=True)
        nights = nights_in_words(sitting)
        rows = [self.row(sitting, it, later, it.name in boosted, nights.get(it.number, "")) for it, later in pairs]
        return Shown(sitting, ahead, rows)

    def still(self, sitting: OrdealSitting) -> Shown:
        """With nothing to press."""
        nights = nights_in_words(sitting)
        rows = (self.row(sitting, player, player, False, nights.get(player.number, "")) for player in sitting.players)
        return Shown(sitting, None, [row._replace(asked=None, can_spend=False, is_in_bed=False) for row in rows])

    def row(
        self, sitting: OrdealSitting, player: PlayerState[Body], later: PlayerState[Body], is_boosted: bool, sleep: str
    ) -> Row:
        body, asking, rolled = player.state, later.asking, player.rolled
        night = night_of(body)
        card = views.card(
            body.without(night) if night else body, player.character, player.rules, sitting.now, player.name
        )
        card = card._replace(ongoing=[*filter(None, [sleep]), *card.ongoing, *countdowns(body, sitting.now)])
        can_spend, failed = sitting.can_spend(player), False
        if can_spend and rolled:
            request = rolled.asking.request
            failed = request.target is None or rolled.face.value + request.modifier < request.target
        event = None if not asking or asking.step.timer.late else getattr(asking.step.timer, "event", None)
        return Row(
            player.name,
            card,
            body.fate,
            can_spend,
            failed,
            later if asking else None,
            event.words() if event else "",
            passing(later, player.rules.fate.before if is_boosted else 0) if asking else [],
            bool(asking and asking.can_take_a_tag and later.state.fate),
            night is not None,
        )

    def tag_for(self, who: str) -> str:
        boosted = self.entered.get("boosted", [])
        self.entered.put("boosted", [name for name in boosted if name != who] or None)
        return "before" if who in boosted else ""

    def on_boost(self, who: str) -> None:
        boosted = self.entered.get("boosted", [])
        self.entered.put("boosted", [name for name in boosted if name != who] if who in boosted else [*boosted, who])

    def on_fate(self, who: str, rolls: int, use: str) -> None:
        """`rolls` is as for `on_die`."""
        sitting = self.sitting()
        sitting.spend_fate(use, who)
        self.record(sitting)

    def amendments(self, entered: dict[str, Any]) -> dict[str, Any]:
        """The inputs that change as a scenario's `dice` come in. From then on, play has only its journal."""
        scenario = entered.get("scenario") or {}
        if not any(holder.get("dice") for holder in (scenario, *scenario.get("party", ()))):
            return {}
        return {"scenario": self.played(self.shape.read(entered)).sitting().scenario.write(), "undone": []}
