"""The reader's party, on any page that can pick a member or bring one back from play."""

from typing import Any

from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.party import Party

from ..ui.component import Component
from ..ui.effects import Ask, Effects, Say
from ..ui.raw_inputs import GONE
from ..ui.roster import Roster
from .play import Play


class Parties(Component):
    """It gives the party of the game that its page is showing."""

    @property
    def roster(self) -> Roster:
        assert self.page.book
        return Roster(self.stored, self.page.book.game)

    def party(self) -> Party:
        return self.roster.party_or_nobody()

    def living(self) -> list[Any]:
        return self.roster.living()

    def member(self, name: str) -> Any:
        """The one whose button was pressed, to be copied into the page."""
        if member := self.party().member(name):
            self.stored.flush()  # the copy has their id, so that must last
            return member
        raise InputError(GONE)

    def take_living(self) -> list[Any]:
        """The living, to be copied into the page."""
        return [self.member(each.name) for each in self.living()]

    def bring_back(self, play: Play, is_sure: bool) -> Effects:
        """Give the party's members the state that they have come to in play. Anyone else joins it."""
        sitting = play.sitting()
        play.record(sitting)  # with their ids, so that the party knows them next time
        party, first = self.roster.party(), sitting.first_plan
        began = {each.id: each for each in first.party or first.members}
        own = [(member, was) for member in sitting.members if (was := party.by_id(member.id))]
        changed = [
            was.name
            for member, was in own
            if party.state_of(was) not in map(party.state_of, (member, began.get(member.id, was)))
        ]
        if changed and not is_sure:
            text = f"In your party, {', '.join(changed)} changed since this began. Keeping these would undo that."
            return [Ask(text, (("Keep these anyway", "bring_back", True),))]
        others = (member for member in sitting.members if not party.by_id(member.id))
        self.roster.put(party.updated(*(replace(was, **party.state_of(member)) for member, was in own)).plus(*others))
        return [Say("Your party has them as they are now.")]
