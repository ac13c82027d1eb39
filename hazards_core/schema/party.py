"""A party that lasts from one evening to the next. Each game says what a member is."""

from collections.abc import Iterable
from itertools import count
from typing import Any, ClassVar, Self

from hazards_core.engine.values import replace
from hazards_core.errors import InputError

from .documents import Kept
from .game_record import GameFile
from .ids import identified
from .names import among, same

LARGEST_PARTY = 12
LONGEST_STEM = 36  # of a name, which leaves room for a number


def free_name(name: str, taken: Iterable[str]) -> str:
    """The name, with a number after it if someone has it."""
    taken, stem = list(taken), name[:LONGEST_STEM] or "Member"
    names = (f"{stem} {number}" if number > 1 else name or stem for number in count(1))
    return next(each for each in names if not among(each, taken))


class Party(Kept, GameFile):
    """A game's subclass declares `members`, each of whom has an `id` and a `name`."""

    kind: ClassVar[str] = "party"
    names_game: ClassVar[bool] = False  # only its `document` does, and always

    members: tuple[Any, ...] = ()

    def validate(self) -> None:
        names = [member.name for member in self.members]
        for number, name in enumerate(names, 1):
            if not name or among(name, names[: number - 1]):
                reason = "Two of the party have this name. Change one." if name else "Give a name."
                raise InputError(reason, f"members.{number}.name")

    def document(self) -> dict[str, Any]:
        return super().document() | {"game": self.game}

    def member(self, name: str) -> Any:
        """The member with a name, or None."""
        return next((member for member in self.members if same(member.name, name)), None)

    def by_id(self, id: str) -> Any:
        """The member with an id, or None."""
        return next((member for member in self.members if id and member.id == id), None)

    def plus(self, *members: Any) -> Self:
        """With these members too, unless they are here just so. One whose name is taken gets a number after it."""
        party = list(self.members)
        for member in members:
            if not any(replace(member, id=member.id or each.id).write() == each.write() for each in party):
                party.append(replace(member, name=free_name(member.name, (each.name for each in party))))
        return self._of(*identified(party))

    def version_of(self, member: Any) -> Any:
        """Who someone from a file is here, or None. A file with no ids can only go by names."""
        return self.by_id(member.id) if member.id else self.member(member.name)

    def differing(self, members: Iterable[Any]) -> list[Any]:
        """Those here of whom `members` has another version."""
        pairs = ((self.version_of(member), member) for member in members)
        return [own for own, member in pairs if own and replace(member, id=own.id).write() != own.write()]

    def replacing(self, *members: Any) -> Self:
        """With each of these in the place of their version here. The rest join."""
        versions = {own.id: replace(member, id=own.id) for member in members if (own := self.version_of(member))}
        taken = [member.name for member in self.members if member.id not in versions]
        for id, member in versions.items():
            versions[id] = replace(member, name=free_name(member.name, taken))
            taken.append(versions[id].name)
        return self.updated(*versions.values()).plus(*(each for each in members if not self.version_of(each)))

    def updated(self, *members: Any) -> Self:
        """With each of these in the place of the member who has their id. Any others are passed over."""
        new = {member.id: member for member in members if member.id}
        return replace(self, members=tuple(new.get(member.id, member) for member in self.members))

    def state_of(self, member: Any) -> dict[str, Any]:
        """The keys of a member that play can change."""
        raise NotImplementedError

    def _of(self, *members: Any) -> Self:
        return self.read({"members": [member.write() for member in members]})
