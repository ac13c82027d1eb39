"""Who someone is: an id, given once. Names and scores can change, and two people can share them."""

from collections.abc import Sequence
from secrets import token_hex
from typing import Any

from hazards_core.engine.values import replace

from .fields import Text


class IdField(Text):
    hidden = True


ID = IdField("Id", longest=32)


def new_id() -> str:
    return token_hex(6)


def identified(members: Sequence[Any]) -> tuple[Any, ...]:
    """The members, with a new id for each who has none, or who has that of someone before them."""
    ids = [member.id for member in members]
    return tuple(
        member if member.id and member.id not in ids[:place] else replace(member, id=new_id())
        for place, member in enumerate(members)
    )
