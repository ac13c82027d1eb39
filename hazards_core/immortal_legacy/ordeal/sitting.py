"""An ordeal in play: rolled a die at a time, with anything done to anyone on the way."""

import json
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import takewhile
from typing import Any, Self

from hazards_core.engine.clock import FOREVER, Agenda, Timer
from hazards_core.engine.dice import odds_of
from hazards_core.engine.play import Play
from hazards_core.engine.player import Asking, PlayerState
from hazards_core.engine.setup import Setup
from hazards_core.engine.table import Face, Note
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.fields import count
from hazards_core.schema.journal import KEYS, Acted, Planned, Restated, Restocked, Thrown, Waited
from hazards_core.schema.names import capital
from hazards_core.schema.sitting import Sitting

from ..alike import same_running
from ..body import Body, Table
from ..book import BOOK
from ..character import Character
from ..checks import modifier
from ..condition import begins_at, body_of, carrying
from ..event import INNER, Event, Happening, Place
from ..fate import could_add
from ..hazards.own import validate_hazards
from ..hazards.sleep import BeginNight, Night, night_of
from ..party import CONDITION, Member, condition_of, fitted, in_state_of, retyped
from ..quantities import LONGEST, Duration, duration
from ..sequels import set_going
from ..track import CONSCIOUS, collapse, stage, status
from .outcome import Story
from .replanning import respanned, retuned
from .stock import SHARES, STOCKS, draws_on

AFTER_THE_PLAN = 10_000  # the place of the first act, behind every event of a timeline
MOST_UNSEEN = 200  # steps that may pass at one press, where none needs a roll or does harm


class Act(Timer):
    """Something done at the present moment."""

    first: int = 0
    event: Event
    place: Place

    def run(self, body: Body, table: Table) -> Body:
        return set_going(body, table, self.event, self.place)


def _amended(changes: dict[str, Any], table: Table, body: Body) -> Body:
    return body if body.dead else collapse(replace(body, **changes), table)


def _earlier_places(before: Any, plan: Any) -> list[int | None]:
    """Where each member was in the plan before. A lone character needs no id, and becomes the first of a party."""
    places = {member.id: place for place, member in enumerate(before.members if before else ()) if member.id}
    found = [places.pop(member.id, None) for member in plan.members]
    if before and not before.party and not (before.character.id and plan.members[0].id):
        found[0] = 0
    return found


class OrdealSitting(Sitting[Body]):
    """An ordeal in play. Ask an ordeal for its `sitting()`.

    `due` lists who has a roll to make, and `roll` enters one. `go_on` lets time pass until the next, `act` does
    something now, and `members` says how everyone is. `scenario` is the ordeal with its journal.
    """

    foregone_line = "check.roll.foregone"

    def __init__(self, kind: Any) -> None:
        super().__init__(kind)
        self.stock: dict[str, int] = {}  # what is left of each that is counted
        self.unseen: int | None = None  # while looking ahead, the steps that may still pass

    def copy(self) -> Self:
        other = super().copy()
        other.stock = dict(self.stock)
        return other

    def place_party(self, before: Any) -> None:
        members, rules = self.plan.by_name(), self.plan.rules
        players, self.players = self.players, []
        for place, (name, member) in zip(_earlier_places(before, self.plan), members.items(), strict=True):
            scores = replace(member, name="", id="")
            if place is None:
                body = body_of(member, rules, self.now)
                self.players.append(
                    PlayerState(self.new_player(), name, rules, scores, body, BOOK.wording, begins_at(self.now))
                )
                continue
            player, was = players[place], before.members[place]
            player.change(partial(retuned, player.rules, Table(rules, scores), player.done), self.now)
            player.name, player.rules, player.character = name, rules, scores
            self.players.append(player)
            spans = [event for event in before.events if event.befalls(was, before.members)]
            player.change(partial(respanned, spans, self.plan.events, self.now), self.now)
            # How they began may have been cut down to fit their new scores, which says nothing of how they are now.
            if changed := retyped(fitted(in_state_of(was, member), rules), member):
                self.restate(player, condition_of(self.member(player)) | changed)
        for key in STOCKS.values():
            was, shares = getattr(before, key, None), getattr(self.plan, key)
            if shares is None and was is not None:
                self.stock.pop(key, None)
            elif shares != was:
                self.stock[key] = shares if was is None else max(0, self.stock.get(key, was) + shares - was)

    def recount(self, stock: dict[str, Any]) -> None:
        self.stock = {key: SHARES.read(stock[key]) for key in STOCKS.values() if key in stock}
        self.announce(
            ", ".join(f"{key.capitalize()}: {self.stock.get(key, 'plenty')}" for key in STOCKS.values()) + "."
        )
        self.deal()

    def deal(self) -> None:
        since, left, kept = self.now + 1 if self.entries else 0, dict(self.stock), []
        for player in self.players:
            turn_of = Agenda((), FOREVER, player.done).turn_of
            kept.append([replace(timer, last=self.now) for timer in player.script if turn_of(timer) == self.now])
            for timer in kept[-1]:
                if isinstance(timer, Happening) and (key := draws_on(timer.event)) in left:
                    left[key] -= 1
        living = [not player.state.dead for player in self.players]
        for player, now, later in zip(self.players, kept, self.plan.scripts(since, left, living), strict=True):
            player.script = dict.fromkeys(
                [*now, *(replace(each, last=min(each.last, self.plan.until)) for each in later)]
            )

    def standing(self, player: PlayerState[Body]) -> str:
        body = player.state
        return "dead" if body.dead else f"HP {body.hp}, tiring {body.tiring}, marks {len(body.marks)}, Fate {body.fate}"

    def heading(self, timer: Timer) -> str:
        return timer.event.words() if isinstance(timer, Happening) else ""

    def remarks_on(self, act: Timer) -> bool:
        return not (isinstance(act, Act) and draws_on(act.event))

    def stepped(self, player: PlayerState[Body], timer: Timer, before: Body) -> None:
        if isinstance(timer, Happening | Act) and (key := draws_on(timer.event) or "") in self.stock:
            has_eaten = not timer.event.unaided or status(before, player.rules) == CONSCIOUS
            self.stock[key] = max(0, self.stock[key] - has_eaten)
        if self.unseen is not None:
            after = player.settled
            harmed = after.dead or after.hp < before.hp or stage(after, player.rules) > stage(before, player.rules)
            has_woken = isinstance(timer, Night)
            self.unseen = 0 if harmed or has_woken else self.unseen - 1

    def halts(self) -> bool:
        return self.unseen is not None and self.unseen <= 0

    def begin_act(self, event: dict[str, Any], players: Sequence[PlayerState[Body]]) -> None:
        deed, place = INNER.read(event), (AFTER_THE_PLAN + len(self.entries),)
        validate_hazards(self.plan.hazards, [deed])
        players = [player for player in players if not player.state.dead]
        if not players:
            raise InputError("Nothing more can happen to the dead.")
        if (key := draws_on(deed)) in self.stock:
            if deed.repeat:
                raise InputError("This comes out of the stock, so give it one at a time.", "repeat")
            if self.stock[key] < len(players):
                left = count(self.stock[key], "share")
                raise InputError(f"The {key} will not go round, with {left} left. Choose fewer, or add to the stock.")
        whom = "everyone" if len(players) == len(self.players) else ", ".join(player.name for player in players)
        said = f"In {duration(deed.at)}: {deed.words()}" if deed.at else capital(deed.words())
        if isinstance(deed, BeginNight) and all(night_of(player.state) for player in players):
            said = "Sleep on"
        self.announce(f"For {whom}. {said}." if len(self.players) > 1 else f"{said}.")
        for player in players:
            player.acts += (Act(event=deed.linked(place, self.plan.hazards), place=place),)

    def restate(self, player: PlayerState[Body], keys: dict[str, Any]) -> None:
        now = self.member(player)
        scores = {key: value for key, value in now.write().items() if key not in CONDITION}
        wanted = Member.read(scores | {key: value for key, value in keys.items() if key in CONDITION})
        wanted.validate_under(player.rules)
        body = body_of(wanted, player.rules, self.now)
        if wanted.died_of != now.died_of or not same_running(wanted.running, now.running):
            player.change(lambda before: replace(body, fainted=before.fainted or body.fainted), self.now)
            player.done = max(player.done, begins_at(self.now))
        else:
            parts = ("hp", "tiring", "marks", "fate", "mp_lost")
            changes = {key: getattr(body, key) for key in parts if getattr(body, key) != getattr(player.state, key)}
            player.change(partial(_amended, changes, Table(player.rules, player.character)), self.now)
        hurts = [each.words() for each in (*wanted.marks, *wanted.afflictions)]
        state = [f"{body.hp} HP", f"stage {stage(body, player.rules)}", f"{body.fate} Fate", *hurts]
        if retyped(now, wanted).keys() == {"hp"}:
            self.announce(
                f"HP is set from {now.full_hp(player.rules) if now.hp is None else now.hp} to {body.hp}.", player
            )
            return
        self.announce(f"Their state is set to: {'dead' if body.dead else ', '.join(state)}.", player)

    def is_foregone(self, player: PlayerState[Body], asking: Asking) -> bool:
        """A check that Fate could turn is worth a roll, however hopeless it is without."""
        roll, boosts = asking.roll, (0, *could_add(player.settled, player.rules))
        if not asking.request.is_check:
            return False
        odds = (odds_of(roll.die, roll.meaning, roll.shift + boost, roll.detail) for boost in boosts)
        return len({meant for each in odds for meant, _ in each}) == 1

    def take_dice(self, scenario: Any) -> None:
        """Play on until a roll is due that has no die."""
        dice = [scenario.dice_of(place) for place in range(len(self.players))]
        if not any(dice):
            return
        with self.rolling(dice):
            if not self.has_begun:
                self.wait(0)
            self.settle()
            more = True
            while more and not (self.due or self.is_over or self.is_full):
                more, ahead = any(self.queued.values()), self.copy()
                ahead.add(Waited(until=self.plan.until))
                self.wait(ahead.now, ahead.now < self.plan.until)

    @property
    def is_over(self) -> bool:
        return not self.due and (self.now >= self.plan.until or all(player.state.dead for player in self.players))

    def member(self, player: PlayerState[Body]) -> Member:
        id = self.plan.members[self.players.index(player)].id
        return replace(carrying(player.character, player.rules, player.state, player.done), name=player.name, id=id)

    @property
    def members(self) -> list[Member]:
        """Everyone as they are now, ready for the next ordeal."""
        return list(map(self.member, self.players))

    def setups(self, until: int) -> list[tuple[Setup[Body], tuple[Face, ...]]]:
        """What is left to chance for each, up to a time or at least to the end of the present tick."""
        ahead = self.copy()
        ahead.deal()
        until = max(until, self.now + any(player.done.late for player in self.players))
        return [(player.setup(until), (*player.faces, *self.queued.get(player.number, ()))) for player in ahead.players]

    def story(self, member: int) -> Story:
        """One member's play so far."""
        player = self.players[member]
        play = Play(list(player.past), self.notes_of(member), (), (), self.now, player.asking and player.asking.request)
        return Story(player.setup(self.now), play, self.plan.house_rules)

    def notes_of(self, member: int) -> list[Note]:
        return [line.note for line in self.log if line.rule and line.player == self.players[member].number]

    def next_stop(self, until: int, late: bool) -> int | None:
        """When someone next has a roll to make or comes to harm. None if neither happens by `until`."""
        ahead = self.copy()
        ahead.unseen = MOST_UNSEEN
        ahead.wait(until, late)
        return ahead.now if ahead.due or ahead.halts() else None

    def go_on(self, time: str | int | None = None) -> None:
        """Let time pass until someone has a roll to make or comes to harm, but no longer than `time`.

        With no `time`, it goes no further than the ordeal's end.
        """
        if self.due:
            raise InputError("A roll is due. Make it first.")
        if time is None:
            end = max(self.now, self.plan.until), False
        else:
            end = min(LONGEST, self.now + (time if isinstance(time, int) else Duration("Time").read(time))), True
        stop = self.next_stop(*end)
        self.wait(*(end if stop is None else min(end, (stop, True))))

    def act(self, do: str | Event, /, who: str | Iterable[str] = (), **keys: Any) -> None:
        """Do something now, to everyone or to `who`, with an event's keys: `act("fall", "Scout", height="30 ft")`."""
        event = do if isinstance(do, Event) else INNER.read({"do": do, **keys})
        names = tuple(self.player(name).name for name in ([who] if isinstance(who, str) else who))
        self.add(Acted(who=names, event=KEYS.read(INNER.write(event))))
        self.settle()

    def helpers(self, skill: str, patients: Iterable[str]) -> list[int]:
        """The modifier of everyone else who is conscious."""
        able = (
            player
            for player in self.players
            if player.name not in patients and status(player.state, player.rules) == CONSCIOUS
        )
        return [modifier(player.state, Table(player.rules, player.character), skill) for player in able]

    def unasked(self, event: Event) -> None:
        """An act that an edit brings with it, and so is no press of its own."""
        self.add(Acted(event=KEYS.read(INNER.write(event)), follows=True))
        self.settle()

    def restock(self, **shares: int | None) -> None:
        """Say how much is left now, as in `restock(rations=4)`. None is plenty."""
        stock = {key: left for key, left in (self.stock | shares).items() if left is not None}
        self.add(Restocked(keys=json.dumps(stock, sort_keys=True)))

    def set_state(self, member: Character) -> None:
        """Make someone's present state that of `member`, who has their name."""
        self.add(Restated(who=(self.player(member.name).name,), keys=json.dumps(condition_of(member), sort_keys=True)))
        self.settle()

    def _last_roll(self, player: PlayerState[Body]) -> int | None:
        """The place of a player's latest roll, if nothing has been entered since but other rolls, and edits."""
        for place in reversed(range(len(self.entries))):
            entry, is_theirs = self.entries[place], self.whom[place] in ([], [player.number])
            is_edit = isinstance(entry, Planned) or (isinstance(entry, Restated) and not is_theirs)
            if entry.at != self.now or not (is_edit or isinstance(entry, Thrown)):
                return None
            if isinstance(entry, Thrown) and is_theirs and not entry.foregone:
                return place
        return None

    def can_spend_fate(self, player: PlayerState[Body]) -> bool:
        """Whether a point can be spent on the roll that they have just made."""
        if not player.rolled or self._last_roll(player) is None:
            return False
        asking, face, body = player.rolled
        return asking.can_take_a_tag and not face.tag and body.fate > 0 and (player.state.dead or player.state.fate > 0)

    def spend_fate(self, use: str, who: str | None = None) -> None:
        """Spend a point on the roll just made: "after" adds to it, and "reroll" asks for it again."""
        player = self.players[0] if who is None else self.player(who)
        place = self._last_roll(player)
        if use not in ("after", "reroll") or place is None or not self.can_spend_fate(player):
            raise InputError("No Fate point can be spent on that roll.")
        roll = self.entries[place]
        later = zip(self.entries[place + 1 :], self.whom[place + 1 :], strict=True)
        since = [entry for entry, whom in later if not isinstance(entry, Thrown) or whom != self.whom[place]]
        assert isinstance(roll, Thrown)
        # It goes after the others' rolls, as the latest press, but before any edit, which it was not rolled under.
        others = list(takewhile(lambda entry: isinstance(entry, Thrown), since))
        own = replace(roll, die=roll.die._replace(tag=use), follows=roll.follows and not others)
        first = [replace(entry, follows=entry.follows and roll.follows) for entry in others[:1]]
        again = self.replayed(self.kind, tuple(self.entries[:place]))
        again.given = self.given
        for entry in (*first, *others[1:], own, *since[len(others) :]):
            again.add(entry)
        again.settle()
        vars(self).update(vars(again))

    def sentence(self) -> str:
        when = f"After {duration(self.now)}" if self.now else "At the start"
        due = [f"{player.name or 'You'}, {player.asking.request.name}" for player in self.players if player.asking]
        return f"{when}. " + (f"To roll: {'; '.join(due)}." if due else "No roll is due.")
