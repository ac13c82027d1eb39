"""The reader's parties, on any page that can pick a member or bring one back from play."""

from contextlib import suppress
from typing import Any

from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.party import Party

from .page import I, Page
from .raw_inputs import GONE
from .roster import Roster


def _members(scenario: Any) -> Any:
    return scenario.party or scenario.members


class HasParty(Page[I]):
    def roster(self, game: str = "") -> Roster:
        return Roster(self.stored, game or (self.book.game if self.book else ""))

    def party(self, game: str = "") -> Party:
        """Everyone as they are now, or nobody if they cannot be read."""
        with suppress(InputError):
            return self.roster(game).party()
        return self.roster(game).game.party.read({})

    def member(self, name: str, game: str = "") -> Any:
        """The one whose button was pressed, to be copied into the page."""
        if member := self.party(game).member(name):
            self.stored.flush()  # the copy has their id, so that must last
            return member
        raise InputError(GONE)

    def bring_back(self, sitting: Any, is_sure: bool) -> None:
        """Give the party's members the state that they have come to in play. Anyone else joins it."""
        party, began = self.roster().party(), {each.id: each for each in _members(sitting.first_plan)}
        own = [(member, was) for member in sitting.members if (was := party.by_id(member.id))]
        changed = [
            was.name
            for member, was in own
            if party.state_of(was) not in map(party.state_of, (member, began.get(member.id, was)))
        ]
        if changed and not is_sure:
            self.ask(
                f"In your party, {', '.join(changed)} changed since this began. Keeping these would undo that.",
                ("Keep these anyway", "bring_back", True),
            )
            return
        others = (member for member in sitting.members if not party.by_id(member.id))
        self.roster().put(party.updated(*(replace(was, **party.state_of(member)) for member, was in own)).plus(*others))
        self.notice = "Your party has them as they are now."
