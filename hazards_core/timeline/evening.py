"""An evening at the table. While it is open it alone says how its members are, and each edit is one named change."""

from datetime import datetime
from functools import lru_cache
from secrets import token_hex
from typing import Any, Self

from hazards_core.engine.values import Value, replace
from hazards_core.schema.documents import FORMAT, versioned
from hazards_core.schema.party import Party
from hazards_core.schema.records import keyed

from .character import BaseCharacter
from .event import BaseEvent
from .journal import JOURNAL, Journal, Planned, presses, redo, undo, written
from .mechanics import mechanics_of
from .migrations import upgraded_evening
from .ordeal import BaseOrdeal
from .remainder import remainder
from .seating import as_a_party, making_room, renamed, under, without
from .state import begins_at


def new_evening_id() -> str:
    """It begins with the date and time, so that evenings sort by when they began."""
    return f"{datetime.now():%Y-%m-%d-%H%M%S}{token_hex(3)}"


@lru_cache(maxsize=4)
def _members(ordeal: BaseOrdeal) -> tuple[BaseCharacter, ...]:
    if not ordeal.journal:
        return tuple(replace(member, served_last=()) for member in ordeal.party)
    return tuple(ordeal.sitting().members)


class Evening(Value):
    """Nothing has befallen anyone until its journal begins, not even the events of the first instant."""

    id: str = ""
    ordeal: BaseOrdeal
    undone: Journal = ()

    @classmethod
    def from_document(cls, kind: type[BaseOrdeal], document: dict[str, Any]) -> Self:
        keys = versioned(document)
        page = keyed(keys.pop("page", {}))
        keys.pop("kind", None)
        id = str(page.get("evening", ""))
        ordeal, undone = upgraded_evening(kind, keys, JOURNAL.read(page.get("undone", [])), id)
        return cls(id=id, ordeal=ordeal, undone=undone)

    def write(self) -> dict[str, Any]:
        """Its ordeal's keys."""
        journal = {"journal": written(self.ordeal.journal)} if self.ordeal.journal else {}
        return replace(self.ordeal, journal=()).write() | journal

    def document(self) -> dict[str, Any]:
        undone = {"undone": written(self.undone)} if self.undone else {}
        page = {"name": "table", "evening": self.id, **undone}
        return {"format": FORMAT, "kind": self.ordeal.kind, **self.write(), "page": page}

    @property
    def members(self) -> tuple[BaseCharacter, ...]:
        """Those at the table, as they are now."""
        return _members(self.ordeal)

    def member(self, id: str) -> BaseCharacter | None:
        return next((member for member in self.members if member.id == id), None)

    def fits(self, member: BaseCharacter) -> bool:
        """Whether it has someone just as they are given, or not at all."""
        seated, rules = self.member(member.id), self.ordeal.rules
        if seated is None:
            return True
        one, other = _as_played(seated, rules), _as_played(member.fitted(rules), rules)
        return replace(one, running=other.running) == other and one.runs_like(other)

    def goes_on_from(self, earlier: Self) -> bool:
        """Whether all that was rolled and done in a copy of it has been here too."""
        ours, theirs = (
            [each for each in evening.ordeal.journal if not isinstance(each, Planned)] for evening in (self, earlier)
        )
        return ours[: len(theirs)] == theirs

    def replanned(self, ordeal: BaseOrdeal, says: str = "") -> Self:
        """Under an edited ordeal from now on."""
        ordeal = ordeal.read(replace(ordeal, journal=()).write())
        if not self.ordeal.journal:
            return replace(self, ordeal=ordeal, undone=())
        sitting = self.ordeal.sitting()
        sitting.replan(ordeal, says)
        return replace(self, ordeal=sitting.scenario, undone=())

    def with_scores(self, member: BaseCharacter) -> Self:
        """With someone's name and scores from now on. That is no press, so Undo never costs anyone a level."""
        if not any(each.id == member.id for each in self.ordeal.party):
            return self
        ordeal = renamed(making_room(self.ordeal, member), member.id, member.name)
        party = (
            replace(member, served_last=each.served_last).in_state_of(each).fitted(ordeal.rules)
            if each.id == member.id
            else each
            for each in ordeal.party
        )
        return replace(self, ordeal=replace(ordeal, party=tuple(party)))

    def amended(self, member: BaseCharacter) -> Self:
        """With someone at the table as they have been edited elsewhere."""
        now = self.member(member.id)
        if now is None or now.write() == member.write():
            return self
        evening, typed = self.with_scores(member), member.changes_from(now)
        if not typed:
            return evening
        if not self.ordeal.journal:
            party = (each.in_state_of(member) if each.id == member.id else each for each in evening.ordeal.party)
            return evening.replanned(under(replace(evening.ordeal, party=tuple(party)), self.ordeal.house_rules))
        sitting = evening.ordeal.sitting()
        sitting.set_state(member.read(sitting.member(sitting.player(member.name)).write() | typed))
        return replace(self, ordeal=sitting.scenario, undone=())

    def seating(self, member: BaseCharacter) -> Self:
        ordeal = making_room(self.ordeal, member)
        party = (*ordeal.party, member.fitted(ordeal.rules))
        return self.replanned(replace(ordeal, party=party), f"{member.name} joins the table.")

    def leaving(self, member: BaseCharacter) -> Self:
        return self.replanned(without(self.ordeal, member.id), f"{member.name} leaves the table.")

    def after_undo(self) -> Self:
        journal, undone = undo(self.ordeal.journal, self.undone)
        return self._rewound(journal, undone, self.ordeal.journal, is_undo=True)

    def after_redo(self) -> Self:
        journal, undone = redo(self.ordeal.journal, self.undone)
        return self._rewound(journal, undone, journal, is_undo=False)

    def _rewound(self, journal: Journal, undone: Journal, longer: Journal, is_undo: bool) -> Self:
        """If the press that `longer` ends with changed the plan, so does passing over it."""
        ordeal = self.ordeal
        for press in presses(longer)[-1:]:
            if isinstance(longer[press], Planned):
                plan = ordeal.played_by.replayed(type(ordeal), longer[:press] if is_undo else longer).plan
                ordeal = replace(plan, title=ordeal.title, about=ordeal.about)
        return replace(self, ordeal=replace(ordeal, journal=journal), undone=undone)

    def rest(self) -> BaseOrdeal:
        """What is left of it, as an ordeal for those at the table as they are now."""
        if not self.ordeal.journal:
            return self.ordeal
        sitting = self.ordeal.sitting()
        stock = dict.fromkeys(self.ordeal.stocks) | sitting.stock
        time = self.ordeal.book.calendar.roughly(sitting.now)
        about = f"Carried over after {time}, with the clock set back to the start."
        return replace(remainder(self.ordeal, sitting.now), party=self.members, about=about, **stock)

    def events_to_come(self) -> list[BaseEvent]:
        rest = self.rest()
        return [event for event in rest.events if event.occurrences(rest.until)]

    def for_party(self, party: Party) -> BaseOrdeal:
        """Its ordeal, to be played on by a party's members as they are now. Anyone else in it is a guest.

        It keeps its journal only if that leaves them just so, or, having been no evening, began from just so.
        """
        ordeal = self.ordeal
        if ordeal.journal:
            if all(map(self.fits, party.members)):
                return ordeal
            if not self.id and all(map(Evening(ordeal=as_a_party(ordeal.sitting().first_plan)).fits, party.members)):
                return ordeal
            ordeal = self.rest()
        for member in filter(None, (party.by_id(each.id) for each in ordeal.party)):
            ordeal = Evening(ordeal=ordeal).amended(member).ordeal
        return ordeal

    def rolls_in_the_air(self) -> list[BaseCharacter]:
        """Those in the midst of something that they could not take away with them. A late check can wait."""
        players = self.ordeal.sitting().players if self.ordeal.journal else []
        held = (player.begun or (player.asking and not player.asking.step.timer.late) for player in players)
        return [member for member, is_held in zip(self.members, held, strict=False) if is_held]


def _as_played(member: BaseCharacter, rules: Any) -> BaseCharacter:
    """One state can be typed in several ways, and play writes it in one."""
    mechanics = mechanics_of(member)
    return mechanics.carrying(member, rules, mechanics.body_of(member, rules), begins_at(0))  # type: ignore[no-any-return]
