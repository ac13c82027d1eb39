"""Who someone is, and how they are as an ordeal begins."""

from collections import Counter
from typing import Annotated, Any, ClassVar, Self

from hazards_core.engine.table import Face
from hazards_core.engine.values import replace
from hazards_core.schema.dice_fields import TypedFace
from hazards_core.schema.fields import ListOf, Name, Text, hidden
from hazards_core.schema.game_record import GameRecord, PerGame
from hazards_core.schema.ids import ID
from hazards_core.schema.names import unknown
from hazards_core.schema.party import LARGEST_PARTY, Party
from hazards_core.schema.records import Many, Part, slots_of

DICE = ListOf("Dice already rolled", TypedFace(tagged=True), most=10_000)
IN_PLAY = ("dice", "served_last")  # the keys that only one of an ordeal's party has
IN_A_PARTY = (*IN_PLAY, "died_of")


class _NamesItsKeys(type(GameRecord)):  # type: ignore[misc]
    """Designers call their character's class themselves, and a struct does not say what it would have taken."""

    def __call__(cls, *unnamed: Any, **keys: Any) -> Any:
        for key in sorted(keys.keys() - cls.__struct_fields__):
            raise TypeError(f"{cls.__name__}: {unknown('key', key, slots_of(cls, IN_A_PARTY))}")
        return super().__call__(*unnamed, **keys)


class BaseCharacter(GameRecord, metaclass=_NamesItsKeys):
    """A game's subclass adds its scores, and names in `tracks` the keys that say how someone is now."""

    tracks: ClassVar[tuple[str, ...]] = ()
    supplies: ClassVar[tuple[str, ...]] = ()  # those of its tracks that are things they have, and so are no hurt
    last_keys: ClassVar[tuple[str, ...]] = ("running", *IN_A_PARTY)

    id: Annotated[str, ID] = ""
    name: Annotated[str, Text("Name", longest=40)] = ""
    running: Annotated[
        tuple[Any, ...], PerGame(lambda book: Many("Still running on them", book.running, most=100))
    ] = ()
    dice: Annotated[tuple[Face, ...], DICE] = ()
    served_last: Annotated[tuple[str, ...], hidden(ListOf("Goes without first", Text("Stock")))] = ()
    died_of: Annotated[str | None, Name("Died of", hint="Blank: alive")] = None

    @classmethod
    def condition_keys(cls) -> tuple[str, ...]:
        """Those that say how they are now, as against who they are."""
        return (*cls.tracks, "running", "died_of")

    @classmethod
    def belongings(cls) -> tuple[str, ...]:
        """The tracks that healing leaves as they are."""
        points = cls.book.mechanics.points
        return (*cls.supplies, points.key) if points else cls.supplies

    @classmethod
    def alone(cls, label: str = "Character") -> Part:
        """The field for one who is in no party."""
        return Part(label, cls, without=IN_A_PARTY)

    def modifier(self, skill: str) -> int:
        """What they add to a check, when nothing is wrong with them."""
        return int(getattr(self, skill))

    def validate_under(self, rules: Any) -> None:
        """Refuse scores that the rules in force do not allow."""

    def fitted(self, rules: Any) -> Self:
        """With their state cut down to what their scores and these rules allow."""
        return self

    def unhurt(self) -> Self:
        """With the same scores and belongings, and nothing wrong with them."""
        slots, idle = slots_of(type(self)), tuple(thing for thing in self.running if thing not in self.afflictions)
        hurts = set(self.tracks).difference(self.belongings())
        return replace(self, **{key: slots[key].default for key in hurts}, running=idle)

    @property
    def afflictions(self) -> list[Any]:
        """What is running on them, less what only marks time, such as the hours since they slept."""
        return [thing for thing in self.running if not getattr(thing, "idle", False)]

    def begins(self) -> set[tuple[str, str]]:
        """The named things that they bring to an ordeal, as an event would."""
        return set().union(*(thing.begins() for thing in self.running))

    def condition(self) -> dict[str, Any]:
        """The keys of their state that are not at their defaults, as a file holds them."""
        return {key: value for key, value in self.write().items() if key in self.condition_keys()}

    def changes_from(self, was: "BaseCharacter") -> dict[str, Any]:
        """The keys of their state that differ, as they are now. None is a key's default."""
        before, after = was.condition(), self.condition()
        return {key: after.get(key) for key in self.condition_keys() if after.get(key) != before.get(key)}

    def in_state_of(self, other: "BaseCharacter") -> Self:
        """With their own name and scores, and another's state."""
        return replace(self, **{key: getattr(other, key) for key in self.condition_keys()})

    def runs_like(self, other: "BaseCharacter") -> bool:
        """Whether the same things are running on both, in whatever order and form."""
        ours, theirs = (Counter(said for thing in who.running for said in thing.as_typed()) for who in (self, other))
        return ours == theirs


def _members(book: Any) -> Many:
    return Many("Members", Part("Member", BaseCharacter.in_game(book), without=IN_PLAY), most=LARGEST_PARTY)


class TimelineParty(Party):
    members: Annotated[tuple[Any, ...], PerGame(_members)] = ()

    def state_of(self, member: BaseCharacter) -> dict[str, Any]:
        return {key: getattr(member, key) for key in member.condition_keys()}
