"""Playing an ordeal: a line for each member, the roll that is coming, and the points that can be spent on it."""

from contextlib import suppress
from typing import Annotated, Any, NamedTuple

from hazards_core.engine.dice import odds_of, reaches
from hazards_core.engine.player import PlayerState
from hazards_core.engine.table import Roll
from hazards_core.errors import InputError
from hazards_core.schema.fields import ListOf, Text, signed
from hazards_core.timeline.choose import Choose
from hazards_core.timeline.ordeal_sitting import OrdealSitting, Player

from ..games import ui_of
from ..ui.card import Card
from .members import Members
from .play import Play

Boosted = Annotated[tuple[str, ...], ListOf("Spending a point before the roll", Text("Name"), most=12)]


class Spend(NamedTuple):
    """A button that spends a point. `says` is its name for a screen reader."""

    use: str
    label: str
    says: str


class Row(NamedTuple):
    """One member. `asked` is their player when the next roll falls due, if they have one to make."""

    name: str
    card: Card
    points: int
    has_plan: bool  # a standing one, which spends their points unasked
    spends: list[Spend]  # on the roll that they have just made
    failed: bool  # or succeeded only in part
    asked: PlayerState[Any] | None
    about: str
    passes: list[int]
    partly: list[int]  # those of them that pass only in part
    boost: Spend | None  # on the roll that is coming


class Shown(NamedTuple):
    """`ahead` is play after the next passing of time, and None if a roll is due or nothing is coming."""

    sitting: OrdealSitting
    ahead: OrdealSitting | None
    rows: list[Row]

    @property
    def asking(self) -> bool:
        return any(row.asked for row in self.rows)

    @property
    def asked_in(self) -> OrdealSitting | None:
        """Play as it is when the rolls on the screen fall due."""
        return (self.ahead or self.sitting) if self.asking else None

    @property
    def has_options(self) -> bool:
        return any(row.boost or row.spends or (row.asked and options_of(row.asked)) for row in self.rows)

    @property
    def verb(self) -> str:
        """What is asked of them."""
        return "roll" if any(row.asked and not options_of(row.asked) for row in self.rows) else "choice"

    @property
    def wait(self) -> str:
        """How long until `ahead`, if it is any time."""
        time = self.ahead.now - self.sitting.now if self.ahead else 0
        return str(self.sitting.book.calendar.roughly(time)) if time else ""


def options_of(player: Player) -> tuple[str, ...]:
    return player.asking.request.options if player.asking else ()


def _is_sure(roll: Roll[Any], face: int, boost: int = 0) -> bool:
    """Whether a check passes once its first die shows this, whatever else it throws."""
    passes, detail = (roll.passes, roll.detail) if roll.passes else (reaches, None)
    return all(passed for passed, _ in odds_of(roll.die, passes, roll.shift + boost, detail, (face,)))


def passing(player: Player, boost: int = 0) -> list[int]:
    """The totals of the dice that are sure to pass a check."""
    assert player.asking
    roll = player.asking.roll
    if roll.target is None or not player.asking.is_fresh:
        return []
    return [face for face in roll.die.dice.odds if _is_sure(roll, face, boost)]


class OrdealPlay(Play):
    """Its page has the input `boosted` too, and a `coach`."""

    page: Any

    @property
    def names_lines(self) -> bool:
        return len(self.page.inputs.scenario.party) > 1

    @property
    def members(self) -> Members:
        return ui_of(self.page.inputs.scenario.book.game).members()

    def has_more(self, sitting: OrdealSitting) -> bool:
        return not sitting.is_over

    def shown(self, sitting: OrdealSitting, boosted: tuple[str, ...] = ()) -> Shown:
        ahead = None
        if not sitting.due:
            with suppress(InputError):  # the press itself will say what is wrong
                if self.has_more(sitting):
                    ahead = sitting.copy()
                    self.pass_time(ahead)
        return Shown(sitting, ahead, _rows(sitting, ahead or sitting, boosted))

    def still(self, sitting: OrdealSitting) -> Shown:
        """With nothing to press."""
        return Shown(sitting, None, [row._replace(asked=None, spends=[]) for row in _rows(sitting, sitting, ())])

    def tag_for(self, sitting: OrdealSitting, who: str) -> str:
        boosted = self.entered.get("boosted", [])
        self.entered.put("boosted", [name for name in boosted if name != who] or None)
        boosts = _spends(sitting, sitting.player(who), is_before=True) if who in boosted else []
        return boosts[0].use if boosts else ""

    def horizon(self, sitting: OrdealSitting) -> int:
        return sitting.horizon()

    def face_for(self, sitting: OrdealSitting, who: str) -> int | None:
        player = sitting.player(who)
        if not (options := options_of(player)):
            return None
        starred = self.page.coach.starred(sitting, player)
        return options.index(starred[0]) + 1 if starred else sitting.best_option(player, self.horizon(sitting))

    def on_boost(self, who: str) -> None:
        boosted = self.entered.get("boosted", [])
        self.entered.put("boosted", [name for name in boosted if name != who] if who in boosted else [*boosted, who])

    def on_spend(self, who: str, rolls: int, use: str) -> None:
        """`rolls` is as for `on_die`."""
        sitting = self.sitting()
        sitting.spend(use, who)
        self.record(sitting)

    def amendments(self, entered: dict[str, Any]) -> dict[str, Any]:
        """The inputs that change as a scenario's `dice` come in. From then on, play has only its journal."""
        scenario = entered.get("scenario") or {}
        if not any(holder.get("dice") for holder in (scenario, *scenario.get("party", ()))):
            return {}
        return {"scenario": self.page.shape.read(entered).scenario.sitting().scenario.write(), "undone": []}


def _spends(sitting: OrdealSitting, player: Player, is_before: bool) -> list[Spend]:
    """The game's ways to spend a point before a roll, or after it. Those that add to it come first."""
    points, adding, others = sitting.mechanics.points, [], []
    if not points:
        return []
    of, to = (f" {word} {player.name}" if sitting.players[1:] else "" for word in ("of", "for"))
    for use in sitting.mechanics.uses(is_before):
        if not points.uses[use].bonus:
            others.append(Spend(use, points.name if is_before else use.capitalize(), f"{points.name}: {use}{to}"))
            continue
        bonus = signed(sitting.mechanics.bonus_of(use, player.rules))
        label, when = (f"{points.name} {bonus}", "before the roll") if is_before else (bonus, "to the last roll")
        adding.append(Spend(use, label, f"{points.name}: {bonus} {when}{of}"))
    return adding + others


def _rows(sitting: OrdealSitting, ahead: OrdealSitting, boosted: tuple[str, ...]) -> list[Row]:
    cards = ui_of(sitting.book.game).members().cards_in_play(sitting)
    seats = zip(sitting.players, ahead.players, cards, strict=True)
    return [_row(sitting, player, ahead, later, card, player.name in boosted) for player, later, card in seats]


def _row(
    sitting: OrdealSitting, player: Player, ahead: OrdealSitting, later: Player, card: Card, is_boosted: bool
) -> Row:
    game, asking, rolled = sitting.mechanics, later.asking, player.rolled
    spends, failed = _spends(sitting, player, is_before=False) if sitting.can_spend(player) else [], False
    if spends and rolled:
        roll = rolled.asking.roll
        failed = roll.target is None or not _is_sure(roll, rolled.face.value, -roll.full)
    event = None if not asking or asking.step.timer.late else getattr(asking.step.timer, "event", None)
    boost = next(iter(_spends(sitting, player, is_before=True)), None)
    bonus = game.bonus_of(boost.use, player.rules) if boost and is_boosted else 0
    passes = passing(later, bonus) if asking else []
    return Row(
        player.name,
        card,
        sitting.points_left(player),
        sitting.mechanics.spends_unasked(player.character),
        spends,
        failed,
        later if asking else None,
        event.words() if event and not isinstance(event, Choose) else "",
        passes,
        [total for total in passes if asking and asking.roll.is_partial(total + bonus)],
        boost if asking and asking.can_take_a_tag and ahead.points_left(later) else None,
    )
