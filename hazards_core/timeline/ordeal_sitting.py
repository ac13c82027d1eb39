"""An ordeal in play: rolled a die at a time, with anything done to anyone on the way."""

import json
from collections.abc import Iterable, Sequence
from functools import partial
from random import Random
from typing import Any, Self

from hazards_core.engine.clock import FOREVER, Agenda, Timer
from hazards_core.engine.dice import odds_of
from hazards_core.engine.play import Play, play
from hazards_core.engine.player import Asking, PlayerState
from hazards_core.engine.question import TOO_LONG
from hazards_core.engine.table import Face, Note
from hazards_core.engine.tasks import finish
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.fields import Choice, count
from hazards_core.schema.names import capital

from . import spending
from .choose import Taken, without_stale_counts
from .coach import KEEP, Coach, Coaching
from .event import BaseEvent, Happening, Place
from .hazard import validate_hazards
from .journal import KEYS, Acted, Restated, Restocked, Waited
from .mechanics import mechanics_of
from .outcome import Story
from .review import Review, reviews
from .scheduled import set_going
from .setups import Setups, aiming, scripts
from .sitting import Sitting
from .state import CONSCIOUS, Table, begins_at
from .stock import SHARES

Player = PlayerState[Any]
AFTER_THE_PLAN = 10_000  # the place of the first act, behind every event of a timeline
MOST_UNSEEN = 200  # steps that may pass at one press, where none needs a roll or does harm


class Act(Timer):
    """Something done at the present moment."""

    first: int = 0
    event: BaseEvent
    place: Place

    def run(self, body: Any, table: Table) -> Any:
        return set_going(body, table, self.event, self.place)


def _amended(changes: dict[str, Any], table: Table, body: Any) -> Any:
    return body if body.dead else mechanics_of(table.character).settled(replace(body, **changes), table)


def _earlier_places(before: Any, plan: Any) -> list[int | None]:
    """Where each member was in the plan before. A lone character needs no id, and becomes the first of a party."""
    places = {member.id: place for place, member in enumerate(before.members if before else ()) if member.id}
    found = [places.pop(member.id, None) for member in plan.members]
    if before and not before.party and not (before.character.id and plan.members[0].id):
        found[0] = 0
    return found


class OrdealSitting(Sitting[Any]):
    """An ordeal in play. Ask an ordeal for its `sitting()`.

    `due` lists who has a roll to make, and `roll` enters one. `go_on` lets time pass until the next, `act` does
    something now, and `members` says how everyone is. `scenario` is the ordeal with its journal.
    """

    foregone_line = "check.roll.foregone"

    def __init__(self, kind: Any) -> None:
        super().__init__(kind)
        self.mechanics, self.book = mechanics_of(kind), kind.book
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
                body, wording = self.mechanics.body_of(member, rules, self.now), self.book.wording
                self.players.append(
                    PlayerState(self.new_player(), name, rules, scores, body, wording, begins_at(self.now))
                )
                continue
            player, was = players[place], before.members[place]
            self.edited_in_play(
                player, Table(rules, scores), [each for each in before.events if each.befalls(was, before.members)]
            )
            player.name, player.rules, player.character = name, rules, scores
            self.players.append(player)
            # How they began may have been cut down to fit their new scores, which says nothing of how they are now.
            if changed := member.changes_from(member.in_state_of(was).fitted(rules)):
                self.restate(player, self.member(player).condition() | changed)
        for key in self.kind.stocks:
            was, shares = getattr(before, key, None), getattr(self.plan, key)
            if shares is None and was is not None:
                self.stock.pop(key, None)
            elif shares != was:
                self.stock[key] = shares if was is None else max(0, self.stock.get(key, was) + shares - was)

    def edited_in_play(self, player: Player, table: Table, events: Sequence[BaseEvent]) -> None:
        """Bring what is running on someone into line with the new `table`, and with a plan that had these `events`."""

    def recount(self, stock: dict[str, Any]) -> None:
        self.stock = {key: SHARES.read(stock[key]) for key in self.kind.stocks if key in stock}
        self.announce(
            ", ".join(f"{key.capitalize()}: {self.stock.get(key, 'plenty')}" for key in self.kind.stocks) + "."
        )
        self.deal()

    def deal(self) -> None:
        since, left, kept = self.now + 1 if self.entries else 0, dict(self.stock), []
        for player in self.players:
            turn_of = Agenda((), FOREVER, player.done).turn_of
            kept.append([replace(timer, last=self.now) for timer in player.script if turn_of(timer) == self.now])
            for timer in kept[-1]:
                if isinstance(timer, Happening) and (key := timer.event.stock) in left:
                    left[key] -= 1
        living = [not player.state.dead for player in self.players]
        for player, now, later in zip(self.players, kept, scripts(self.plan, since, left, living), strict=True):
            player.script = dict.fromkeys(
                [*now, *(replace(each, last=min(each.last, self.plan.until)) for each in later)]
            )

    def standing(self, player: Player) -> str:
        return "dead" if player.state.dead else ", ".join(self.mechanics.hurts(player.state, player.rules))

    def heading(self, timer: Timer) -> str:
        return timer.event.words() if isinstance(timer, Happening) else ""

    def remarks_on(self, act: Timer) -> bool:
        return not (isinstance(act, Act) and act.event.stock)

    def stepped(self, player: Player, timer: Timer, before: Any) -> None:
        self.mechanics.validate_body(player.settled, player.character, player.rules)
        if isinstance(timer, Happening | Act) and (key := timer.event.stock or "") in self.stock:
            has_eaten = not timer.event.unaided or self.mechanics.status(before, player.rules) == CONSCIOUS
            self.stock[key] = max(0, self.stock[key] - has_eaten)
        if self.unseen is not None:
            self.unseen = 0 if player.settled.dead or self.is_worth_a_stop(player, timer, before) else self.unseen - 1

    def is_worth_a_stop(self, player: Player, timer: Timer, before: Any) -> bool:
        """Whether a step that needed no roll has done something that the table must see."""
        harms = (self.mechanics.harm(body, player.rules) for body in (player.settled, before))
        return any(now > was for now, was in zip(*harms, strict=True))

    def halts(self) -> bool:
        return self.unseen is not None and self.unseen <= 0

    def begin_act(self, keys: dict[str, Any], players: Sequence[Player]) -> None:
        event, place = self.book.inner_events.read(keys), (AFTER_THE_PLAN + len(self.entries),)
        validate_hazards(self.plan.hazards, [event])
        players = [player for player in players if not player.state.dead]
        if not players:
            raise InputError("Nothing more can happen to the dead.")
        if (key := event.stock) in self.stock:
            if event.repeat:
                raise InputError("This comes out of the stock, so give it one at a time.", "repeat")
            if self.stock[key] < len(players):
                left = count(self.stock[key], "share")
                raise InputError(f"The {key} will not go round, with {left} left. Choose fewer, or add to the stock.")
        whom = "everyone" if len(players) == len(self.players) else ", ".join(player.name for player in players)
        said = self.act_in_words(event, players)
        self.announce(f"For {whom}. {said}." if len(self.players) > 1 else f"{said}.")
        for player in players:
            player.acts += (Act(event=event.linked(place, self.plan.hazards), place=place),)

    def act_in_words(self, event: BaseEvent, players: Sequence[Player]) -> str:
        return f"In {self.book.calendar.duration(event.at)}: {event.words()}" if event.at else capital(event.words())

    def restate(self, player: Player, keys: dict[str, Any]) -> None:
        now = self.member(player)
        wanted = now.read(now.write() | {key: keys.get(key) for key in now.condition_keys()})
        wanted.validate_under(player.rules)
        body = self.mechanics.body_of(wanted, player.rules, self.now)
        if wanted.died_of != now.died_of or not wanted.runs_like(now):
            player.change(lambda before: replace(body, fainted=before.fainted or body.fainted), self.now)
            player.done = max(player.done, begins_at(self.now))
        else:
            tracks = ((key, getattr(body, key)) for key in self.mechanics.body_tracks())
            changes = {key: value for key, value in tracks if value != getattr(player.state, key)}
            player.change(partial(_amended, changes, Table(player.rules, player.character)), self.now)
        self.announce(self.state_in_words(now, wanted, body, player.rules), player)

    def state_in_words(self, was: Any, now: Any, body: Any, rules: Any) -> str:
        """What the log says of a state that was typed in."""
        state = [*self.mechanics.hurts(body, rules), *(each.words() for each in now.afflictions)]
        return f"Their state is set to: {'dead' if body.dead else ', '.join(state)}."

    def is_foregone(self, player: Player, asking: Asking) -> bool:
        """A check that a point could turn is worth a roll, however hopeless it is without."""
        mechanics, roll = self.mechanics, asking.roll
        uses = mechanics.points.uses if mechanics.points and mechanics.points_of(player.settled) else {}
        boosts = {0, *(mechanics.bonus_of(use, player.rules) for use in uses)}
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

    def member(self, player: Player) -> Any:
        id = self.plan.members[self.players.index(player)].id
        body = (
            without_stale_counts(player.state, self.plan.linked_events()) if player.state.each(Taken) else player.state
        )
        return replace(
            self.mechanics.carrying(player.character, player.rules, body, player.done), name=player.name, id=id
        )

    @property
    def members(self) -> list[Any]:
        """Everyone as they are now, ready for the next ordeal."""
        return list(map(self.member, self.players))

    def setups(self, until: int) -> Setups:
        """What is left to chance for each, up to a time or at least to the end of the present tick."""
        ahead = self.copy()
        ahead.deal()
        until = max(until, self.now + any(player.done.late for player in self.players))
        return aiming(
            [(player.setup(until), (*player.faces, *self.queued.get(player.number, ()))) for player in ahead.players]
        )

    def story(self, member: int) -> Story:
        """One member's play so far."""
        player = self.players[member]
        so_far = Play(
            list(player.past), self.notes_of(member), (), (), self.now, player.asking and player.asking.request
        )
        return Story(player.setup(self.now), so_far, self.plan.house_rules)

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
            length = time if isinstance(time, int) else self.book.calendar.field("Time").read(time)
            end = min(self.book.calendar.longest, self.now + length), True
        stop = self.next_stop(*end)
        self.wait(*(end if stop is None else min(end, (stop, True))))

    def act(self, do: str | BaseEvent, /, who: str | Iterable[str] = (), **keys: Any) -> None:
        """Do something now, to everyone or to `who`, with an event's keys: `act("fall", "Scout", height="30 ft")`."""
        event = do if isinstance(do, BaseEvent) else self.book.inner_events.read({"do": do, **keys})
        names = tuple(self.player(name).name for name in ([who] if isinstance(who, str) else who))
        self.add(Acted(who=names, event=KEYS.read(self.book.inner_events.write(event))))
        self.settle()

    def unasked(self, event: BaseEvent) -> None:
        """An act that an edit brings with it, and so is no press of its own."""
        self.add(Acted(event=KEYS.read(self.book.inner_events.write(event)), follows=True))
        self.settle()

    def restock(self, **shares: int | None) -> None:
        """Say how much is left now, as in `restock(rations=4)`. None is plenty."""
        stock = {key: left for key, left in (self.stock | shares).items() if left is not None}
        self.add(Restocked(keys=json.dumps(stock, sort_keys=True)))

    def set_state(self, member: Any) -> None:
        """Make someone's present state that of `member`, who has their name."""
        self.add(Restated(who=(self.player(member.name).name,), keys=json.dumps(member.condition(), sort_keys=True)))
        self.settle()

    def choose(self, option: str, who: str | None = None) -> None:
        """Answer a choice that is due: the first, or that of `who`."""
        choosing = (each for each in self.due if each.asking and each.asking.request.options)
        player = next(choosing, None) if who is None else self.player(who)
        if not (player and player.asking and (options := player.asking.request.options)):
            raise InputError("No choice is due.")
        self.roll(options.index(Choice("Option", options).read(option)) + 1, player.name)

    def horizon(self, ahead: int | None = None) -> int:
        """The time that odds are given for: the ordeal's end, or else a day from now.

        With `ahead`, it is that long from now as soon as the end has come.
        """
        if self.plan.events and self.now + bool(ahead) <= self.plan.until:
            return int(self.plan.until)
        return int(min(self.book.calendar.longest, self.now + (ahead or self.book.calendar.day)))

    def _played_on(self, player: Player, until: int, seed: int) -> tuple[Face, ...]:
        """Seeded dice for all that they have left to roll, with the decisions that their odds count on."""
        setup, dice = self.setups(until)[self.players.index(player)]
        return play(setup._replace(past=()), dice, seed).faces[len(dice) :]

    def best_option(self, player: Player, until: int | None = None) -> int:
        return self._played_on(player, self.horizon() if until is None else until, 0)[0].value

    def finish(self, random: Random | None = None) -> None:
        """Whoever plays at best first turns the roll that they have just made, if that is best."""
        for name in [player.name for player in self.players if self.mechanics.spends_at_best(player.character)]:
            if self.can_spend(self.player(name)):
                found = finish(Coach(self.plan.until).coaching(self, self.players.index(self.player(name))))
                if found and found.last.best and KEEP not in found.last.best:
                    self.spend(found.last.best[0], name)
        super().finish(random)

    def roll_on(self, random: Random) -> None:
        """Whoever has something to decide gets all of their dice at once, so that one plan serves for them all."""
        player = self.due[0]
        assert player.asking
        if not (player.asking.request.options or self.mechanics.spends_at_best(player.character)):
            return self.roll(random=random)
        faces = self._played_on(player, self.plan.until, random.getrandbits(64))
        if not (self.stock and self.players[1:]):  # where what befalls another may change their shares
            self.queued[player.number] = faces
        return self.roll(faces[0].value, player.name, faces[0].tag)

    def points_left(self, player: Player) -> int:
        """Less any that have gone on a step that is half rolled."""
        bodies = [player.state, *([player.asking.state] if player.asking and player.begun else [])]
        return min(map(self.mechanics.points_of, bodies))

    def can_spend(self, player: Player) -> bool:
        return spending.can_spend(self, player)

    def spend(self, use: str, who: str | None = None) -> None:
        """Spend a point on the roll just made, in one of the game's ways."""
        spending.spend(self, self.players[0] if who is None else self.player(who), use)

    def _until(self, time: str | None) -> int:
        return self.horizon() if time is None else self.now + int(self.book.calendar.field("Time").read(time))

    def coach(self, who: str | None = None, ahead: str | None = None) -> Coaching:
        """What each thing that someone can do now leads to, by the ordeal's end or a time `ahead`."""
        place, later = 0 if who is None else self.players.index(self.player(who)), self.copy()
        if not later.due:
            later.go_on(self._until(ahead) - self.now)
        if not (coaching := finish(Coach(self._until(ahead)).coaching(self, place, later))):
            raise InputError(TOO_LONG)
        return coaching

    def review(self, ahead: str | None = None, final: bool = False) -> dict[str, Review | None]:
        """What was luck and what was choice for each, by name. None where the best play is too large to find.

        If it is `final`, a roll that could still be turned counts as kept.
        """
        return finish(reviews(self, self._until(ahead), final))

    def sentence(self) -> str:
        when = f"After {self.book.calendar.duration(self.now)}" if self.now else "At the start"
        asked = [(player.name or "You", player.asking.request) for player in self.players if player.asking]
        due = {
            "roll": [f"{name}, {request.name}" for name, request in asked if not request.options],
            "choose": [f"{name}, {' or '.join(request.options)}" for name, request in asked if request.options],
        }
        said = [f"To {verb}: {'; '.join(each)}." for verb, each in due.items() if each]
        return f"{when}. {' '.join(said) or 'No roll is due.'}"
