"""A party of Incarna."""

from typing import Annotated, ClassVar

from hazards_core.schema.fields import Choice
from hazards_core.schema.party import LARGEST_PARTY, Party
from hazards_core.schema.records import Many, Part
from hazards_core.schema.wording import Wording

from .book import BOOK
from .rules.route import HURTS, Traveller

MEMBERS = Many("Members", Part("Traveller", Traveller), most=LARGEST_PARTY)


class IncarnaParty(Party):
    wording: ClassVar[Wording] = BOOK.wording
    condition: ClassVar[tuple[str, ...]] = (*HURTS, "items")

    game: Annotated[str, Choice("Game", [BOOK.game])] = BOOK.game
    members: Annotated[tuple[Traveller, ...], MEMBERS] = ()
