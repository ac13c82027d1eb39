"""The dice that a lesson or a problem names, which must be the very dice that it uses."""

from collections.abc import Iterable, Sequence

from hazards_core.engine.table import Face
from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.ordeal import Ordeal

SPARE_SEED = 3  # of any dice beyond those that were planned


def with_dice(ordeal: Ordeal, planned: Iterable[Face]) -> Ordeal:
    """The ordeal with just the dice that it rolls: as many of those planned as it takes, and more if it needs them."""
    return replace(ordeal, dice=replace(ordeal, dice=tuple(planned)).play(SPARE_SEED).play.faces)


def named(dice: Sequence[Face]) -> str:
    """A sentence that gives the dice."""
    if not dice:
        return "No die is rolled."
    *earlier, last = (str(face.value) for face in dice)
    return f"In order, the dice come up {', '.join(earlier)} and {last}." if earlier else f"The die comes up {last}."
