"""Which evening the table shows, who sits at it, and how one closes and another begins."""

from contextlib import suppress
from typing import Any

from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.games import timeline_game, timeline_games
from hazards_core.schema.ids import new_id
from hazards_core.schema.rulebook import HouseRules, Overlay
from hazards_core.timeline.evening import Evening, new_evening_id
from hazards_core.timeline.journal import written
from hazards_core.timeline.ordeal import BaseOrdeal
from hazards_core.timeline.seating import as_a_party, under, with_party

from ..ui.component import once_per_screen
from ..ui.effects import Ask, DropUndo, Effects, Focus, Fold, OfferUndo, ResetFolds, Say
from ..ui.raw_inputs import GONE
from ..ui.roster import Roster
from .party import Parties

CARRY, LEAVE = "carry", "leave"


def inputs_for(evening: Evening, viewing: bool = False) -> dict[str, Any]:
    undone = written(() if viewing else evening.undone)
    return {"scenario": evening.write(), "evening": evening.id, "viewing": viewing, "undone": undone}


def loose_ends(evening: Evening) -> list[str]:
    """What closing an evening would leave undone."""
    ends = [f"{member.name} is in the midst of a roll." for member in evening.rolls_in_the_air()]
    if evening.events_to_come():
        title, left = evening.ordeal.title or "The prepared ordeal", evening.rest().until
        time = evening.ordeal.book.calendar.duration(left)
        ends.append(f"{title} has {time} still to run." if left else f"{title} has yet to begin.")
    return ends


class TableEvenings(Parties):
    """The table shows a game's open evening as the browser has it, unless it is `viewing` another.

    Only a press stores anything.
    """

    page: Any
    forgotten: tuple[str, dict[str, Any]] | None = None

    def __init__(self) -> None:
        self.seen: dict[str, Evening] = {}  # each game's open evening, as it was last read or stored
        self.has_game = False  # until a link, a reload or the store has said which

    @property
    def shown(self) -> Evening:
        evening: Evening = self.page.inputs.as_evening()
        return evening

    @property
    def viewing(self) -> bool:
        return bool(self.page.inputs.viewing)

    @property
    def last_seen(self) -> Evening | None:
        return self.seen.get(self.page.book.game)

    def own_rules(self, game: str = "") -> Overlay:
        book = timeline_game(game).book if game else self.page.book
        with suppress(InputError):
            return HouseRules(book).read(self.stored.own.get(book.game) or {})
        return ()

    def open_evening(self, game: str = "") -> Evening:
        """Until something is done at the table, it is the living of the party, and is not stored."""
        game = game or self.page.book.game
        roster = Roster(self.stored, game)
        blank = timeline_game(game).ordeal(until=0)
        return roster.evening() or Evening(
            ordeal=under(replace(blank, party=tuple(roster.living())), self.own_rules(game))
        )

    def is_open(self, evening: Evening) -> bool:
        """Whether a link or file holds nothing that the open evening and the party do not, as a bookmark would."""
        ordeal = evening.ordeal
        if evening.id and evening.id == (open_evening := self.open_evening(ordeal.book.game)).id:
            return open_evening.goes_on_from(evening)
        party = Roster(self.stored, ordeal.book.game).party_or_nobody()
        return not (ordeal.journal or ordeal.events) and all(party.by_id(each.id) for each in ordeal.party)

    def arriving(self, game: str, brought: Evening | None = None) -> dict[str, Any]:
        """The inputs for a game's open evening, or else for another that a link or file has `brought`."""
        self.has_game = True
        if game != self.page.book.game:
            self.seen[game] = self.open_evening(game)
        if brought and not self.is_open(brought):
            return inputs_for(brought, True)
        return inputs_for(self.open_evening(game))

    def on_game(self, game: str) -> Effects:
        self.entered.raw, self.forgotten = self.arriving(game), None
        return ResetFolds(), *self.trouble(game)

    def trouble(self, game: str) -> Effects:
        try:
            Roster(self.stored, game).evenings.open()
        except InputError as error:
            yield Say(f"Your last evening is safe, but cannot be read here. {error}")

    def latest_game(self) -> str:
        """The one whose open evening began last, or else the first."""
        return max(timeline_games(), key=lambda game: Roster(self.stored, game).evenings.open_id)

    def read_store(self) -> Effects:
        self.party()  # first, since bringing an old one up to date may change its evening
        game = self.page.book.game if self.has_game or self.viewing else self.latest_game()
        self.has_game, self.seen[game] = True, self.open_evening(game)
        if not self.viewing or self.is_open(self.shown):
            self.entered.raw |= inputs_for(self.seen[game])
        self.page.recompute()
        return DropUndo(), *self.trouble(game)

    def write_store(self) -> None:
        if self.viewing or self.last_seen in (None, self.shown):
            return
        if not self.shown.id:
            self.page.inputs = replace(self.page.inputs, evening=new_evening_id())
            self.entered.put("evening", self.shown.id)
        self.seen[self.page.book.game] = self.shown
        self.roster.hold(self.shown)

    def become(self, evening: Evening) -> None:
        """Make this the open evening."""
        if self.roster.evening():
            self.roster.party_after(evening)
        self.entered.raw |= inputs_for(evening)

    def changed(self) -> Evening:
        """The open evening, for a button that is about to change it."""
        if self.viewing:
            raise InputError(GONE)
        return self.shown

    def on_own_rules(self) -> None:
        evening = self.shown.replanned(under(self.shown.ordeal, self.own_rules()))
        self.entered.raw |= inputs_for(evening, self.viewing)

    # Who sits at it

    def unseated(self) -> list[Any]:
        return [member for member in self.living() if not self.shown.member(member.id)]

    def guests(self) -> list[Any]:
        return [member for member in self.shown.members if not self.party().by_id(member.id)]

    def on_seat(self, name: str) -> None:
        self.become(self.changed().seating(self.member(name)))

    def on_sample_party(self) -> None:
        evening = self.changed()
        for sample in self.page.controls.sample_party():
            evening = evening.seating(sample.read(sample.write() | {"id": new_id()}))
        self.become(evening)

    def on_unseat(self, id: str, is_sure: bool = False) -> Effects:
        evening = self.changed()
        if not (member := evening.member(id)):
            raise InputError(GONE)
        lost = ["the roll that they are in the midst of"] if member in evening.rolls_in_the_air() else []
        lost += [
            f"“{event.words()}”"
            for event in evening.events_to_come()
            if event.who and event.befalls(member, evening.members)
        ]
        if lost and not is_sure:
            text = f"If {member.name} leaves, they miss {' and '.join(dict.fromkeys(lost))}, even if they come back."
            yield Ask(text, (("Leave anyway", "unseat", id, True),))
            return
        if not evening.ordeal.journal:
            yield OfferUndo(f"{member.name} has left the table.")
        self.become(evening.leaving(member))

    def on_bring_back(self) -> Effects:
        """The guests join the party, which from now on has their wounds."""
        self.changed()
        self.roster.put(self.roster.party().plus(*self.guests()))
        if evening := self.roster.evening():  # in which one may now have a number after their name
            self.seen[self.page.book.game] = evening
            self.entered.raw |= inputs_for(evening)
        yield Say("They are in your party.")

    def on_my_party(self) -> None:
        """An ordeal that has yet to begin, for the reader's party in place of its own."""
        self.entered.put("scenario", with_party(self.shown.ordeal, self.take_living()).write())

    # Closing one, and beginning another

    def begin(self, ordeal: BaseOrdeal) -> Effects:
        self.become(Evening(id=new_evening_id(), ordeal=ordeal))
        self.page.play.start()
        return ResetFolds(), Focus("clock")

    @once_per_screen
    def on_begin(self, is_sure: bool = False) -> Effects:
        """Play what is shown. If that is not the open evening, it takes that one's place."""
        if not self.viewing:
            self.page.play.start()
            return
        ordeal, ends = self.shown.for_party(self.party()), loose_ends(self.open_evening())
        if ends and not is_sure:
            text = f"This closes your open evening, which can then only be read. There, {' '.join(ends)}"
            yield Ask(text, (("Close it, and begin", "begin", True),))
            return
        yield from self.begin(ordeal)
        if self.shown.ordeal.journal and not ordeal.journal:
            yield Say("This goes on in a new evening, with your party as they are now.")

    def staying(self) -> BaseOrdeal:
        """Who and what an evening hands on to the next. One with only guests hands back to the party."""
        rest, mine = (self.open_evening() if self.viewing else self.shown).rest(), self.living()
        living = tuple(member for member in rest.party if not member.died_of)
        if mine and not any(self.party().by_id(member.id) for member in living):
            return type(rest)(until=0, party=tuple(mine))
        return replace(type(rest)(until=0, party=living), **rest.stock)

    def prepare(self, ordeal: BaseOrdeal) -> Effects:
        """Those who are at the table go into it as they are, unless it is written for a party of its own."""
        if (staying := self.staying()).party and not ordeal.party:
            ordeal = replace(with_party(ordeal, staying.party), **staying.stock)
        self.entered.raw |= inputs_for(Evening(ordeal=under(as_a_party(ordeal), self.own_rules())), True)
        return ResetFolds(), Focus("viewing")

    @once_per_screen
    def on_new_evening(self, rest: str = "") -> Effects:
        evening = self.changed()
        if not rest and (ends := loose_ends(evening)):
            carry = [("Carry the ordeal over", "new_evening", CARRY)] if evening.events_to_come() else []
            lost = " A roll is not carried over." if evening.rolls_in_the_air() else ""
            goes_on = f" Whatever is running on anyone{self.page.controls.such_as} goes on until it is ended."
            yield Ask(" ".join(ends) + lost + goes_on, (*carry, ("Leave the rest out", "new_evening", LEAVE)))
            return
        yield from self.begin(evening.rest() if rest == CARRY else under(self.staying(), self.own_rules()))
        yield Say("A new evening has begun. The last is among the earlier ones.")

    def on_view(self, id: str) -> Effects:
        if not (evening := self.roster.evenings.read(id)):
            raise InputError(GONE)
        self.entered.raw |= inputs_for(evening, True)
        return ResetFolds(), Fold("log"), Focus("viewing")

    def on_back(self) -> Effects:
        self.entered.raw |= inputs_for(self.open_evening())
        return ResetFolds(), Focus("clock")

    def on_forget(self, id: str) -> None:
        evenings = self.roster.evenings
        if id != evenings.open_id and (document := evenings.get(id)):
            self.forgotten = evenings.key(id), document
            evenings.remove(id)

    def on_remember(self) -> None:
        if self.forgotten:
            self.stored.keep(*self.forgotten)
        self.forgotten = None
