"""A journey in play. The whole party has one player, and a tick of its clock is a leg."""

import json
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from hazards_core.engine.clock import Moment, Timer
from hazards_core.engine.player import PlayerState
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.records import unlabelled
from hazards_core.timeline.journal import Acted
from hazards_core.timeline.sitting import Sitting

from ..book import BOOK
from ..rules.route import HURTS, Leg, Traveller
from ..rules.steps import Tick
from ..rules.travel import Trip
from ..rules.wear import Walker, Wear, carrying, wear_of
from .trek import Progress

PLANNING = 1  # its tick. Each leg's is that much more than its number
LEAVING = {"do": "leave-the-dead"}  # a journal's one event


class Cost(NamedTuple):
    """What a stretch has cost in play: its length, once that is settled, and the HP that the party has lost on it."""

    days: int = 0
    hp: int = 0


def _regrouped(party: list[tuple[Walker, Walker | None]], trip: Trip) -> Trip:
    """The trip for a changed party. Each of `party` is a traveller, and who they were before, if anyone."""

    def wear(who: Walker, was: Walker | None) -> Wear:
        if was is None:
            return wear_of(who)
        now = trip.party[was.place]
        typed = {key: value for key in HURTS if (value := getattr(who.traveller, key)) != getattr(was.traveller, key)}
        if not typed:
            return now
        retyped = wear_of(who._replace(traveller=replace(carrying(who.traveller, now), **typed)))
        return retyped if retyped.dead else replace(retyped, meals=now.meals, spared=now.spared)

    return replace(trip, party=tuple(wear(who, was) for who, was in party))


class JourneySitting(Sitting[Trip]):
    """A journey in play. Ask a journey for its `sitting()`.

    `go_on` sets out on the next leg, `roll` enters the roll that is due, and `members` says how everyone is.
    """

    def __init__(self, kind: Any) -> None:
        super().__init__(kind)
        self.walked: dict[int, tuple[Leg, range]] = {}  # each stretch that has been begun, by its number
        self.costs: dict[int, Cost] = {}
        self.left: frozenset[str] = frozenset()  # the ids of the dead whom the party has gone on without

    def place_party(self, before: Any) -> None:
        plan, walkers = self.plan, self.plan.walkers()
        company = plan.company(range(len(walkers)))
        if before is None:
            trip = Trip(party=tuple(map(wear_of, walkers)))
            self.players = [PlayerState(self.new_player(), "", plan.rules, company, trip, BOOK.wording, Moment())]
            return
        (player,), earlier = self.players, {who.traveller.id: who for who in before.walkers()}
        party = [(who, earlier.get(who.traveller.id)) for who in walkers]
        player.change(partial(_regrouped, party), self.now)
        player.rules, player.character = plan.rules, company
        if len(order := player.done.order) > 3:  # some travellers have had their turn at this step
            last = max((who.place for who, was in party if was and was.place <= order[3]), default=-1)
            player.done = player.done._replace(order=(*order[:3], last, *order[4:]))

    def deal(self) -> None:
        (player,) = self.players
        walkers = player.character.followed
        going = [who for who in walkers if not (who.traveller.id in self.left and player.state.party[who.place].dead)]
        slowing = max(who.slowing for who in going) if going else min(who.slowing for who in walkers)
        stretches = self.plan.stretches(player.character, True, [(None, slowing)], self._progress())
        wanted = [each for each in stretches if self.now <= each.number + PLANNING <= self.limit[0]]
        self.walked = self.walked | {each.number: (each.leg, each.days) for each in wanted}
        player.script = dict.fromkeys(
            Tick(first=stretch.number + PLANNING, order=order, move=move)
            for stretch in wanted
            for order, move in stretch.steps.items()
        )

    def stepped(self, player: PlayerState[Trip], timer: Timer, before: Trip) -> None:
        if player.rolled and (step := player.rolled.asking.step).timer is timer:
            before = step.changed(before)  # so that an edit between its dice is not taken for damage
        after, number = player.settled, self.now - PLANNING
        self.costs = self.costs | {number: self._cost_with(before, after)}

    def _cost_with(self, before: Trip, after: Trip) -> Cost:
        """Of the stretch that is being walked, with one more change."""
        wears = zip(self.players[0].character.followed, before.party, after.party, strict=True)
        lost = sum(max(0, was.hp(who.max_hp) - now.hp(who.max_hp)) for who, was, now in wears)
        days, hp = self.costs.get(self.now - PLANNING, Cost())
        return Cost(days + after.days - before.days, hp + lost)

    @property
    def trip(self) -> Trip:
        """How things are after the latest line, even part of the way through a step."""
        (player,) = self.players
        if not (player.begun and player.asking and player.asking.told):
            return player.state
        return player.begun.changed(next(line.state for line in reversed(self.log) if line.state))  # type: ignore[no-any-return]

    def cost_of(self, number: int) -> Cost:
        """What a stretch has cost, up to the latest line."""
        is_walked_now = number == self.now - PLANNING
        return self._cost_with(self.players[0].state, self.trip) if is_walked_now else self.costs.get(number, Cost())

    def _newly_dead(self) -> list[Walker]:
        (player,) = self.players
        dead = (who for who in player.character.followed if player.state.party[who.place].dead)
        return [who for who in dead if who.traveller.id not in self.left]

    def begin_act(self, keys: dict[str, Any], players: Sequence[PlayerState[Trip]]) -> None:
        """The dead set the pace until an entry says that they were left, so a journal with none keeps its past."""
        if keys != LEAVING:
            super().begin_act(keys, players)
        for who in self._newly_dead():
            self.left |= {who.traveller.id}
            self.announce(f"The living go on without {who.name}{' and their pack' if who.traveller.pack else ''}.")

    def _progress(self) -> Progress:
        (player,), number = self.players, self.now - PLANNING
        return Progress(player.state, number, player.done.order, self.walked.get(number))

    def progress(self) -> Progress:
        """Where the odds start from. A step that is half rolled is taken from its beginning."""
        (player,), progress = self.players, self._progress()
        if player.begun:
            progress = progress._replace(done=(*progress.done[:-1], progress.done[-1] - 1))
        return progress._replace(course=progress.course and (unlabelled(progress.course[0]), progress.course[1]))

    def standing(self, player: PlayerState[Trip]) -> str:
        return "HP " + ", ".join(
            str(wear.hp(who.max_hp)) for who, wear in zip(player.character.followed, player.state.party, strict=True)
        )

    @property
    def is_over(self) -> bool:
        is_lost = all(wear.dead for wear in self.players[0].state.party)
        return not self.due and (is_lost or self.now >= len(self.plan.legs) + PLANNING)

    @property
    def next_tick(self) -> int:
        return self.now + 1 if self.now or self.plan.plan else PLANNING + 1

    def go_on(self) -> None:
        """Set out on the next leg."""
        if self.due or self.is_over:
            raise InputError("A roll is due. Make it first." if self.due else "The journey is over.")
        with self.together():
            if self._newly_dead():
                self.add(Acted(event=json.dumps(LEAVING)))
            self.wait(self.next_tick)

    def hand_over(self, giver: int, taker: int | None) -> None:
        """One traveller's pack goes to another, by their places from 0, or with None is dropped."""
        (player,), handed = self.players, self.given.with_pack_handed(giver, taker)
        names = [who.name for who in player.character.followed]
        if taker is not None and player.state.party[taker].dead:
            raise InputError(f"{names[taker]} is dead, and can carry nothing.")
        said = f"{names[giver]}’s pack is dropped." if taker is None else f"{names[taker]} takes {names[giver]}’s pack."
        self.replan(handed, said)

    @property
    def members(self) -> list[Traveller]:
        """Everyone as they are now, ready for the next journey."""
        return list(map(carrying, self.plan.party, self.players[0].state.party))

    def name_of(self, tick: int) -> str:
        """What to call the stretch that was walked in a tick."""
        number = tick - PLANNING
        if number <= 0:
            return "Planning" if tick else "The start"
        return self.walked[number][0].heading() or f"Leg {number}" if number in self.walked else f"Leg {number}"

    def caveats(self) -> list[str]:
        half = ["These odds leave out the step that is half rolled."] if self.players[0].begun else []
        return super().caveats() + half

    def sentence(self) -> str:
        asking = self.players[0].asking
        return f"{self.name_of(self.now)}. " + (f"To roll: {asking.request.name}." if asking else "No roll is due.")
