"""A shelf of one's own hazards, illnesses, poisons, concoctions and symbiotes."""

from typing import Annotated, ClassVar

from hazards_core.schema.records import Many, Record, Tagged
from hazards_core.timeline.hazard import BaseHazard
from hazards_core.timeline.shelf import BaseShelf

from .book import BOOK
from .hazards.concoctions import CONCOCTIONS, Concoction
from .hazards.illness import Illness
from .hazards.poison import Poison
from .hazards.symbiotes import Symbiote

Affliction = Illness | Poison | Concoction | Symbiote
KINDS: dict[type[Record], str] = {kind: kind.do.capitalize() for kind in (Illness, Poison, *CONCOCTIONS, Symbiote)}
AFFLICTION = Tagged("Affliction", "do", KINDS, without=BOOK.exposure)


class Hazard(BaseHazard):
    """A hazard of your own. Each event's `at` counts from the hazard's start.

    >>> dodge = {"do": "check", "skill": "guard", "dl": 12, "repeat": "1 round"}
    >>> Hazard.read({"name": "acid", "events": [dodge | {"on_failure": [{"do": "hurt", "damage": "2d6"}]}]}).rule()
    'Every round, roll Guard against DL 12. On a failure, take 2d6 damage.'
    """

    book: ClassVar = BOOK


class Shelf(BaseShelf):
    """Things of your own, each under its own name. Adding one never replaces another."""

    book: ClassVar = BOOK
    names_game: ClassVar[bool] = False

    afflictions: Annotated[tuple[Affliction, ...], Many("Afflictions", AFFLICTION, most=100)] = ()
