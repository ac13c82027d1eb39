"""A party of Immortal Legacy."""

from typing import Annotated, Any, ClassVar, TypeVar

from hazards_core.engine.table import Face
from hazards_core.engine.values import replace
from hazards_core.schema.dice_fields import TypedFace
from hazards_core.schema.fields import Choice, ListOf, Name
from hazards_core.schema.party import LARGEST_PARTY, Party
from hazards_core.schema.records import Many, Part
from hazards_core.schema.wording import Wording

from .book import BOOK, Rules
from .character import CONDITION as OF_THE_LIVING
from .character import Character
from .fate import FATE_USES

DICE = ListOf("Dice already rolled", TypedFace(FATE_USES), most=10_000)
CONDITION = (*OF_THE_LIVING, "died_of")
C = TypeVar("C", bound=Character)


class Member(Character):
    """One of a party, with the dice that they have rolled."""

    dice: Annotated[tuple[Face, ...], DICE] = ()
    served_last: Annotated[tuple[str, ...], ListOf("Goes without first", Choice("Stock", ("rations", "water")))] = ()
    died_of: Annotated[str | None, Name("Died of", hint="Blank: alive")] = None


def condition_of(member: Character) -> dict[str, Any]:
    return {key: value for key, value in member.write().items() if key in CONDITION}


def retyped(was: Character, now: Character) -> dict[str, Any]:
    """The keys of their state that differ, as they are now. None is a key's default."""
    before, after = condition_of(was), condition_of(now)
    return {key: after.get(key) for key in CONDITION if after.get(key) != before.get(key)}


def in_state_of(state: Character, scores: C) -> C:
    """One character's name and scores, with another's state."""
    keys = [key for key in CONDITION if hasattr(state, key) and hasattr(scores, key)]
    return replace(scores, **{key: getattr(state, key) for key in keys})


def fitted(member: C, rules: Rules) -> C:
    """With no more HP, stages or Fate than their scores and these rules allow."""
    limits = {"hp": member.full_hp(rules), "stages": rules.knockout.stages, "fate": rules.fate.most}
    return replace(member, **{key: most for key, most in limits.items() if (getattr(member, key) or 0) > most})


MEMBERS = Many("Members", Part("Member", Member, without=("dice", "served_last")), most=LARGEST_PARTY)


class LegacyParty(Party):
    wording: ClassVar[Wording] = BOOK.wording
    condition: ClassVar[tuple[str, ...]] = CONDITION

    game: Annotated[str, Choice("Game", [BOOK.game])] = BOOK.game
    members: Annotated[tuple[Member, ...], MEMBERS] = ()
