"""Which evening the table shows, who sits at it, and how one closes and another begins."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import reduce
from typing import Annotated, Any, TypeVar

from hazards_core import InputError, example
from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.book import BOOK
from hazards_core.immortal_legacy.character import Character
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.quantities import duration
from hazards_core.immortal_legacy.samples import CHARACTERS
from hazards_core.schema.fields import Flag, Text
from hazards_core.schema.ids import new_id
from hazards_core.schema.records import Part
from hazards_core.schema.rulebook import HouseRules, Overlay
from hazards_core.schema.scenario import Scenario
from hazards_core.timeline.evening import Evening, new_evening_id
from hazards_core.timeline.journal import written
from hazards_core.timeline.seating import as_a_party, under, with_party

from ..ui.editor import Editor
from ..ui.effects import Effects, Focus, ResetFolds
from ..ui.playing import Undone
from ..ui.raw_inputs import GONE, Edited
from .playing import PlaysOrdeal

SAMPLE_PARTY = ("veteran", "acrobat", "farmer", "scholar")
NOTHING = Ordeal(until=0)
CARRY, LEAVE = "carry", "leave"


class EveningInputs(Edited):
    scenario: Annotated[Ordeal, Part("", Ordeal)]
    evening: Annotated[str, Text("Evening", longest=30)] = ""
    viewing: Annotated[bool, Flag("It is not the open evening, and is only read")] = False
    undone: Undone = ()

    def as_evening(self) -> Evening:
        return Evening(id=self.evening, ordeal=self.scenario, undone=self.undone)


E = TypeVar("E", bound=EveningInputs)


def inputs_for(evening: Evening, viewing: bool = False) -> dict[str, Any]:
    undone = written(() if viewing else evening.undone)
    return {"scenario": evening.write(), "evening": evening.id, "viewing": viewing, "undone": undone}


class EveningPage(PlaysOrdeal[E], Editor[E]):
    """It shows the open evening as the browser has it, unless it is `viewing` another. Only a press stores anything."""

    kept_paths = ("scenario",)
    seen: Evening | None = None  # the open evening, as it was last read or stored
    forgotten: tuple[str, dict[str, Any]] | None = None

    def shared(self) -> dict[str, str]:
        """An evening has its own rules, so that no other tab or link changes them."""
        return {}

    def own_inputs(self) -> dict[str, Any]:
        inputs = replace(self.inputs, scenario=NOTHING, undone=()).write()
        return {key: value for key, value in inputs.items() if key in ("evening", "ahead")}

    def document(self) -> dict[str, Any]:
        return self.evening().document() | {"page": {"name": self.slug, **self.own_inputs()}}

    def draft(self) -> dict[str, Any]:
        """It leaves out the open evening, which the browser has already."""
        if self.error or self.cannot_store or self.inputs.viewing or self.evening() != self.seen:
            return super().draft()
        whole, self.inputs = self.inputs, replace(self.inputs, scenario=NOTHING, undone=())
        try:
            return super().draft() | {"is_open": True}
        finally:
            self.inputs = whole

    def resume(self, draft: dict[str, Any]) -> None:
        evening = inputs_for(self.seen) if draft.get("is_open") and self.seen else {}
        super().resume(draft | {"answered": draft["answered"] | evening})

    def evening(self) -> Evening:
        return self.inputs.as_evening()

    def living(self) -> list[Any]:
        return [member for member in self.party().members if not member.died_of]

    def own_rules(self) -> Overlay:
        with suppress(InputError):
            return HouseRules(BOOK).read(self.stored.own.get(BOOK.game) or {})
        return ()

    def open_evening(self) -> Evening:
        """Until something is done at the table, it is the living of the party, and is not stored."""
        try:
            if evening := self.roster().evenings.open():
                return evening  # type: ignore[no-any-return]
        except InputError as error:
            self.notice = f"Your last evening is safe, but cannot be read here. {error}"
        return Evening(ordeal=under(Ordeal(until=0, party=tuple(self.living())), self.own_rules()))

    def is_open(self, evening: Evening) -> bool:
        """Whether a link or file holds nothing that the open evening and the party do not, as a bookmark would."""
        if evening.id and evening.id == self.open_evening().id:
            return self.open_evening().goes_on_from(evening)
        ordeal = evening.ordeal
        return not (ordeal.journal or ordeal.events) and all(self.party().by_id(each.id) for each in ordeal.party)

    def entered_from(self, scenario: Scenario | None, own: dict[str, Any] | None) -> dict[str, Any] | None:
        if scenario is None:
            return None if own is None else self.inputs.write()
        if not isinstance(scenario, Ordeal):
            return None
        evening = Evening(id=str((own or {}).get("evening", ""))[:30], ordeal=as_a_party(scenario))
        ahead = {key: value for key, value in (own or {}).items() if key == "ahead"}
        return (inputs_for(self.open_evening()) if self.is_open(evening) else inputs_for(evening, True)) | ahead

    def opened(self, what: str) -> str:
        return "" if self.inputs.viewing else super().opened(what)

    def read_store(self) -> None:
        self.party()  # first, since bringing an old one up to date may change its evening
        self.seen, self.undo = self.open_evening(), None
        if not self.inputs.viewing or self.is_open(self.evening()):
            self.entered.raw |= inputs_for(self.seen)
        self.recompute()

    def write_store(self) -> None:
        evening = self.evening()
        if self.inputs.viewing or self.seen is None or evening == self.seen:
            return
        if not evening.id:
            self.inputs = replace(self.inputs, evening=new_evening_id())
            self.entered.put("evening", self.inputs.evening)
        self.seen = self.evening()
        self.roster().hold(self.seen)

    def become(self, evening: Evening) -> None:
        """Make this the open evening."""
        if self.roster().evening():
            self.roster().party_after(evening)
        self.entered.raw |= inputs_for(evening)

    def changed(self) -> Evening:
        """The open evening, for a button that is about to change it."""
        if self.inputs.viewing:
            raise InputError(GONE)
        return self.evening()

    @contextmanager
    def pressing(self) -> Iterator[Any]:
        self.changed()
        with super().pressing() as sitting:
            yield sitting

    def on_undo(self, entries: int | None = None) -> None:
        """`entries` is the journal's length when the button was drawn, so that it takes back only what it named."""
        if entries not in (None, len(self.changed().ordeal.journal)):
            raise InputError(GONE)
        self.rewind(self.changed().after_undo())

    def on_redo(self) -> None:
        self.rewind(self.changed().after_redo())

    def rewind(self, evening: Evening) -> None:
        """Names and scores stay as they are now, whichever plan it goes back to."""
        self.become(reduce(Evening.with_scores, self.party().members, evening))

    def on_own_rules(self) -> None:
        evening = self.evening().replanned(under(self.inputs.scenario, self.own_rules()))
        self.entered.raw |= inputs_for(evening, self.inputs.viewing)

    # Who sits at it

    def unseated(self) -> list[Any]:
        return [member for member in self.living() if not self.evening().member(member.id)]

    def guests(self) -> list[Any]:
        return [member for member in self.evening().members if not self.party().by_id(member.id)]

    def on_seat(self, name: str) -> None:
        self.become(self.changed().seating(self.member(name)))

    def on_sample_party(self) -> None:
        evening = self.changed()
        for name in SAMPLE_PARTY:
            evening = evening.seating(Character.read(CHARACTERS[name].write() | {"id": new_id()}))
        self.become(evening)

    def on_unseat(self, id: str, is_sure: bool = False) -> None:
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
            self.ask(text, ("Leave anyway", "unseat", id, True))
            return
        if not evening.ordeal.journal:
            self.offer_undo(f"{member.name} has left the table.")
        self.become(evening.leaving(member))

    def on_bring_back(self) -> None:
        """The guests join the party, which from now on has their wounds."""
        self.changed()
        self.roster().put(self.roster().party().plus(*self.guests()))
        self.notice = "They are in your party."
        if evening := self.roster().evening():  # in which one may now have a number after their name
            self.seen = evening
            self.entered.raw |= inputs_for(evening)

    # Closing one, and beginning another

    def loose_ends(self, evening: Evening) -> list[str]:
        """What closing an evening would leave undone."""
        ends = [f"{member.name} is in the midst of a roll." for member in evening.rolls_in_the_air()]
        if evening.events_to_come():
            title, left = evening.ordeal.title or "The prepared ordeal", evening.rest().until
            ends.append(f"{title} has {duration(left)} still to run." if left else f"{title} has yet to begin.")
        return ends

    def begin(self, ordeal: Any) -> None:
        self.become(Evening(id=new_evening_id(), ordeal=ordeal))
        self.folds.clear()
        self.focus = "clock"

    def on_begin(self, is_sure: bool = False) -> None:
        """Play what is shown. If that is not the open evening, it takes that one's place."""
        if self.inputs.viewing:
            evening, party = self.evening(), self.party()
            ordeal, ends = evening.for_party(party), self.loose_ends(self.open_evening())
            if ends and not is_sure:
                text = f"This closes your open evening, which can then only be read. There, {' '.join(ends)}"
                self.ask(text, ("Close it, and begin", "begin", True))
                return
            self.begin(ordeal)
            if evening.ordeal.journal and not ordeal.journal:
                self.notice = "This goes on in a new evening, with your party as they are now."

    def on_my_party(self) -> None:
        """An ordeal that has yet to begin, for the reader's party in place of its own."""
        members = [self.member(each.name) for each in self.living()]
        self.entered.put("scenario", with_party(self.inputs.scenario, members).write())

    def staying(self) -> Ordeal:
        """Who and what an evening hands on to the next. One with only guests hands back to the party."""
        evening, mine = self.open_evening() if self.inputs.viewing else self.evening(), self.living()
        rest = evening.rest()
        living = tuple(member for member in rest.party if not member.died_of)
        if mine and not any(self.party().by_id(member.id) for member in living):
            return Ordeal(until=0, party=tuple(mine))
        return replace(Ordeal(until=0, party=living), **rest.stock)

    def on_example(self, name: str) -> Effects:
        """Those who are at the table go into it as they are, unless it is written for a party of its own."""
        ordeal, staying = example(name), self.staying()
        assert isinstance(ordeal, Ordeal)
        if staying.party and not ordeal.party:
            ordeal = replace(with_party(ordeal, staying.party), **staying.stock)
        self.entered.raw |= inputs_for(Evening(ordeal=under(as_a_party(ordeal), self.own_rules())), True)
        return ResetFolds(), Focus("viewing")

    def on_new_evening(self, rest: str = "") -> None:
        evening = self.changed()
        if not rest and (ends := self.loose_ends(evening)):
            carry = [("Carry the ordeal over", "new_evening", CARRY)] if evening.events_to_come() else []
            lost = " A roll is not carried over." if evening.rolls_in_the_air() else ""
            goes_on = " Whatever is running on anyone, such as hunger, goes on until it is ended."
            self.ask(" ".join(ends) + lost + goes_on, *carry, ("Leave the rest out", "new_evening", LEAVE))
            return
        self.begin(evening.rest() if rest == CARRY else under(self.staying(), self.own_rules()))
        if rest == CARRY:
            self.on_begin()
        self.notice = "A new evening has begun. The last is among the earlier ones."

    def on_view(self, id: str) -> None:
        if not (evening := self.roster().evenings.read(id)):
            raise InputError(GONE)
        self.entered.raw |= inputs_for(evening, True)
        self.folds, self.focus = {"log": True}, "viewing"

    def on_back(self) -> None:
        self.entered.raw |= inputs_for(self.open_evening())
        self.folds, self.focus = {}, "clock"

    def on_forget(self, id: str) -> None:
        evenings = self.roster().evenings
        if id != evenings.open_id and (document := evenings.get(id)):
            self.forgotten = evenings.key(id), document
            evenings.remove(id)

    def on_remember(self) -> None:
        if self.forgotten:
            self.stored.keep(*self.forgotten)
        self.forgotten = None
