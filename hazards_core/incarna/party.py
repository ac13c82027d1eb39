"""A party of Incarna."""

from typing import Annotated, Any, ClassVar

from hazards_core.schema.party import LARGEST_PARTY, Party
from hazards_core.schema.records import Many, Part

from .book import BOOK
from .rules.route import HURTS, Traveller

MEMBERS = Many("Members", Part("Traveller", Traveller), most=LARGEST_PARTY)


class IncarnaParty(Party):
    book: ClassVar = BOOK

    members: Annotated[tuple[Traveller, ...], MEMBERS] = ()

    def state_of(self, member: Traveller) -> dict[str, Any]:
        return {key: getattr(member, key) for key in (*HURTS, "items")}
