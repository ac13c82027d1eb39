"""Spending a point on a roll that has been made. Its die gets a tag, and what followed is played again."""

from itertools import takewhile
from typing import Any

from hazards_core.engine.player import PlayerState
from hazards_core.engine.values import replace
from hazards_core.errors import InputError

from .journal import Planned, Restated, Thrown
from .mechanics import mechanics_of
from .sitting import Sitting


def last_roll(sitting: Sitting[Any], player: PlayerState[Any]) -> int | None:
    """The place of a player's latest roll, if nothing has been entered since but other rolls, and edits."""
    for place in reversed(range(len(sitting.entries))):
        entry, is_theirs = sitting.entries[place], sitting.whom[place] in ([], [player.number])
        is_edit = isinstance(entry, Planned) or (isinstance(entry, Restated) and not is_theirs)
        if entry.at != sitting.now or not (is_edit or isinstance(entry, Thrown)):
            return None
        if isinstance(entry, Thrown) and is_theirs and not entry.foregone:
            return place
    return None


def can_spend(sitting: Sitting[Any], player: PlayerState[Any]) -> bool:
    """Whether a point can be spent on the roll that they have just made."""
    if not player.rolled or last_roll(sitting, player) is None:
        return False
    (asking, face, body), points = player.rolled, mechanics_of(sitting.plan).points_of
    has_one = min(points(body), points(asking.state)) > 0 and (player.state.dead or points(player.state) > 0)
    return asking.can_take_a_tag and not face.tag and has_one


def spend(sitting: Sitting[Any], player: PlayerState[Any], use: str) -> None:
    place, points = last_roll(sitting, player), mechanics_of(sitting.plan).points
    is_known = points and use in points.uses and not points.uses[use].is_before
    if not is_known or place is None or not can_spend(sitting, player):
        raise InputError(f"No {f'{points.name} point' if points else 'point'} can be spent on that roll.")
    roll = sitting.entries[place]
    later = zip(sitting.entries[place + 1 :], sitting.whom[place + 1 :], strict=True)
    since = [entry for entry, whom in later if not isinstance(entry, Thrown) or whom != sitting.whom[place]]
    assert isinstance(roll, Thrown)
    # It goes after the others' rolls, as the latest press, but before any edit, which it was not rolled under.
    others = list(takewhile(lambda entry: isinstance(entry, Thrown), since))
    own = replace(roll, die=roll.die._replace(tag=use), follows=roll.follows and not others)
    first = [replace(entry, follows=entry.follows and roll.follows) for entry in others[:1]]
    again = sitting.replayed(sitting.kind, tuple(sitting.entries[:place]))
    again.given = sitting.given
    for entry in (*first, *others[1:], own, *since[len(others) :]):
        again.add(entry)
    again.settle()
    vars(sitting).update(vars(again))
