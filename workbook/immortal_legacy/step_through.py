"""Playing an ordeal roll by roll. All of its state is the scenario's own `dice`, so a link resumes it."""

from random import Random, randrange

from hazards_core import InputError
from hazards_core.engine.table import Face
from hazards_core.immortal_legacy.ordeal import Ordeal

from ..ui.editor import SEEDS


def with_dice(ordeal: Ordeal, member: int, dice: tuple[Face, ...]) -> Ordeal:
    return ordeal.with_input(f"party.{member + 1}.dice" if ordeal.party else "dice", dice)


def moves_dice(before: Ordeal, after: Ordeal) -> bool:
    """Whether the same typed dice are asked for by different rolls in the two."""
    if before.events == after.events:
        return False
    for member in range(min(len(before.members), len(after.members))):
        if before.dice_of(member) and before.dice_of(member) == after.dice_of(member):
            old, new = (ordeal.play(member=member).play.asked for ordeal in (before, after))
            if old != new[: len(old)]:
                return True
    return False


class StepThrough:
    """`turn` is the member whose roll is next, or None at the end. Each change returns the new ordeal."""

    def __init__(self, ordeal: Ordeal) -> None:
        self.ordeal = ordeal
        self.stories = [ordeal.play(member=member) for member in range(len(ordeal.members))]
        waiting = [(story.play.time, member) for member, story in enumerate(self.stories) if story.play.waiting]
        self.now = min(waiting)[0] if waiting else ordeal.until
        self.turn = min(waiting)[1] if waiting else None
        self.rolled = any(story.play.faces for story in self.stories)

    def faces(self, member: int) -> tuple[Face, ...]:
        return self.stories[member].play.faces

    def last_rolled(self, member: int) -> int:
        return self.stories[member].play.asked[-1][0]

    def shown(self, member: int) -> int:
        """How far to show a member's story: to now, or further if they rolled ahead before others joined."""
        return max(self.now, self.last_rolled(member)) if self.faces(member) else self.now

    def latest(self) -> int | None:
        """The member who rolled last."""
        times = [(self.last_rolled(member), member) for member in range(len(self.stories)) if self.faces(member)]
        return max(times)[1] if times else None

    def roll(self, face: int | None = None, tag: str = "") -> Ordeal:
        if self.turn is None:
            return self.ordeal
        question = self.stories[self.turn].play.waiting
        assert question
        return with_dice(
            self.ordeal,
            self.turn,
            (*self.faces(self.turn), Face(question.dice.roll(Random(randrange(SEEDS))) if face is None else face, tag)),
        )

    def finish(self) -> Ordeal:
        ordeal = self.ordeal
        for member in range(len(self.stories)):
            ordeal = with_dice(ordeal, member, self.ordeal.play(randrange(SEEDS), member).play.faces)
        return ordeal

    def amend(self, tag: str) -> Ordeal:
        """Spend Fate on the roll just made."""
        member = self.latest()
        if member is None:
            return self.ordeal
        *earlier, last = self.faces(member)
        return with_dice(self.ordeal, member, (*earlier, last._replace(tag=tag)))

    def can_amend(self) -> bool:
        member = self.latest()
        if member is None or self.faces(member)[-1].tag:
            return False
        try:
            amended = StepThrough(self.amend("after"))
        except InputError:
            return False
        # A die that only completes a throw, or follows a reroll, takes no Fate point of its own.
        return [story.log for story in amended.stories] != [story.log for story in self.stories]

    def undo(self) -> Ordeal:
        member = self.latest()
        if member is None:
            return self.ordeal
        faces = self.faces(member)
        return self.amend("") if faces[-1].tag in ("after", "reroll") else with_dice(self.ordeal, member, faces[:-1])
