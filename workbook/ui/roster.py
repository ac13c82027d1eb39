"""The reader's party, and who owns each member: the open evening while they sit at it, and otherwise the party."""

from contextlib import suppress
from typing import Any

from hazards_core.errors import InputError
from hazards_core.games import GAMES
from hazards_core.schema.party import Party

from ..migrations import identified_party
from .evenings import Evenings
from .store import Store


class Roster:
    """The stored party also lists those who are seated, but what it says of them is not read."""

    def __init__(self, store: Store, game: str) -> None:
        self.store, self.game, self.key = store, GAMES[game], f"party:{game}"
        self.evenings = Evenings(store, game)

    def evening(self) -> Any:
        """The open one, or None if there is none that can be read."""
        with suppress(InputError):
            return self.evenings.open()
        return None

    def _stored(self) -> Party:
        try:
            party = self.store.read(self.key, self.game.party.from_document) or self.game.party.read({})
            return identified_party(self, party)
        except InputError as error:
            raise InputError(f"Your party is safe, but cannot be read here. {error}") from None

    def party(self) -> Party:
        """Everyone as they are now. One that cannot be read raises, so that nothing is ever written over it."""
        party, evening = self._stored(), self.evening()
        return party.updated(*evening.members) if evening else party

    def party_or_nobody(self) -> Party:
        """For showing them, and not for storing."""
        with suppress(InputError):
            return self.party()
        return self.game.party.read({})

    def living(self) -> list[Any]:
        return [member for member in self.party_or_nobody().members if not member.died_of]

    def put(self, party: Party) -> None:
        """Give each edit to its owner."""
        if party == self.party():
            return
        party.validate()
        before = after = self.evening()
        if before:
            for member in party.members:
                after = after.amended(member)
            if after is not before:
                self.evenings.put(after)
        self.store.keep(self.key, party.document())

    def party_after(self, evening: Any) -> Party:
        """The party once this is the open evening. It refuses one that would take back an edit made elsewhere."""
        party, before = self.party(), self.evening()
        for member in evening.members if before and before.id == evening.id else ():
            own = party.by_id(member.id)
            if own and not before.member(member.id) and not evening.fits(own):
                raise InputError(f"{own.name} has been hurt or healed in your party since, so Undo stops here.")
        party = party.updated(*evening.members)
        try:
            party.validate()
        except InputError:
            raise InputError("That would give two of your party one name. Rename one first.") from None
        return party

    def hold(self, evening: Any) -> None:
        """Store the open evening, or open another. Anyone who no longer sits at it goes home as they were."""
        before = self.evening()
        seats = [[member.id for member in each.members] if each else [] for each in (before, evening)]
        with suppress(InputError):  # a party that cannot be read is left as it is
            if set(seats[0]) - set(seats[1]) and (party := self.party_after(evening)).members:
                self.store.keep(self.key, party.document())
        self.evenings.put(evening)
        self.evenings.choose(evening.id)
