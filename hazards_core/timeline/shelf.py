"""A shelf of one's own hazards, and of afflictions such as illnesses and poisons in a game that has those."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Annotated, Any, ClassVar, Self

from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.documents import Kept
from hazards_core.schema.fields import hidden
from hazards_core.schema.game_record import GameFile
from hazards_core.schema.names import among, plain, same
from hazards_core.schema.records import Many, Tagged, slots_of

from .event import BaseEvent
from .hazard import HAZARDS, BaseHazard, renaming, used, validate_hazards

Thing = BaseHazard | BaseEvent
NO_AFFLICTIONS = hidden(Many("Afflictions", Tagged("Affliction", "do", {}), most=0))
LONGEST_STEM = 55  # of a name, which leaves room for a number


def name_of(thing: Thing) -> str:
    return thing.name if isinstance(thing, BaseHazard) else getattr(thing, thing.named_by) or thing.do


def names_for(name: str) -> Iterator[str]:
    """A name, and those that stand in for it when it is taken."""
    yield name
    yield from (f"{name[:LONGEST_STEM]} {number}" for number in count(2))


def itself(thing: Thing) -> Thing:
    """A thing without the when, who and how of one exposure to it."""
    if isinstance(thing, BaseHazard):
        return thing
    slots = slots_of(type(thing))
    return replace(thing, **{key: slots[key].default for key in thing.book.exposure if key in slots})


class BaseShelf(Kept, GameFile):
    """Things of your own, each under its own name. Adding one never replaces another."""

    kind: ClassVar[str] = "shelf"

    hazards: Annotated[tuple[BaseHazard, ...], HAZARDS] = ()
    afflictions: Annotated[tuple[Any, ...], NO_AFFLICTIONS] = ()  # a game that has some declares this again

    def validate(self) -> None:
        validate_hazards(self.hazards)
        names = {plain(hazard.name) for hazard in self.hazards}
        for number, name in enumerate(map(name_of, self.afflictions), 1):
            if plain(name) in names:
                raise InputError("Two things on the shelf have this name. Change one.", f"afflictions.{number}")
            names.add(plain(name))

    @property
    def things(self) -> dict[str, Thing]:
        things: tuple[Thing, ...] = (*self.hazards, *self.afflictions)
        return {name_of(thing): thing for thing in things}

    def holds(self, thing: Thing, uses: Sequence[BaseHazard] = ()) -> bool:
        return self._adding(thing, uses)[0] is self

    def adding(self, thing: Thing, uses: Sequence[BaseHazard] = ()) -> tuple[Self, Thing]:
        """A shelf with a thing and the hazards that it `uses`, and the thing as it is kept there.

        If something else has its name, it gets a number after it.
        """
        shelf, kept = self._adding(thing, uses)
        return (self if shelf is self else self.read(shelf.write())), kept

    def _adding(self, thing: Thing, uses: Sequence[BaseHazard]) -> tuple[Self, Thing]:
        """As `adding`, but the shelf is not checked, and so may be too full."""
        shelf, thing = self, itself(thing)
        if isinstance(thing, BaseHazard):
            validate_hazards([thing, *(each for each in uses if not same(each.name, thing.name))])
            renamed = {}
            for name in dict.fromkeys(thing.names()):
                shelf, kept = shelf._adding(used([name], uses)[0], uses)
                renamed[name] = name_of(kept)
            thing = replace(thing, events=renaming(thing.events, renamed))
        key = "name" if isinstance(thing, BaseHazard) else thing.named_by
        taken = {plain(name): each for name, each in shelf.things.items()}
        for name in names_for(name_of(thing)):
            if (namesake := taken.get(plain(name))) is None:
                break
            if type(namesake) is type(thing) and namesake == replace(thing, **{key: getattr(namesake, key)}):
                return shelf, namesake
        if name != name_of(thing):
            thing = replace(thing, **{key: name})
        field = "hazards" if isinstance(thing, BaseHazard) else "afflictions"
        return replace(shelf, **{field: (*getattr(shelf, field), thing)}), thing

    def naming(self, hazards: Sequence[BaseHazard]) -> dict[str, BaseHazard]:
        """Each of some hazards as the shelf has it, or would keep it, by the name that it has now."""
        shelf, named = self, {}
        for hazard in hazards:
            shelf, kept = shelf._adding(hazard, hazards)
            assert isinstance(kept, BaseHazard)
            named[hazard.name] = kept
        return named

    def plus(self, *things: "Thing | BaseShelf") -> Self:
        """A shelf that also has these things, or all that is on other shelves."""
        shelf = self
        for thing in things:
            if isinstance(thing, BaseShelf):
                for each in thing.things.values():
                    shelf = shelf._adding(each, thing.hazards)[0]
            else:
                shelf = shelf._adding(thing, shelf.hazards)[0]
        return self.read(shelf.write())

    def replacing(self, hazard: BaseHazard, uses: Sequence[BaseHazard] = ()) -> Self:
        """A shelf on which a hazard takes the place of its namesake."""
        shelf, kept = self.adding(hazard, uses)
        assert isinstance(kept, BaseHazard)
        others = (each for each in shelf.hazards if each != kept or each in self.hazards)
        new = replace(kept, name=hazard.name)
        return self.read(
            replace(shelf, hazards=tuple(new if same(each.name, new.name) else each for each in others)).write()
        )

    def without(self, name: str) -> Self:
        if users := [hazard.name for hazard in self.hazards if among(name, hazard.names())]:
            raise InputError(f"“{users[0]}” uses “{name}”. Take that off the shelf first.")
        hazards = tuple(each for each in self.hazards if not same(each.name, name))
        afflictions = tuple(each for each in self.afflictions if not same(name_of(each), name))
        return replace(self, hazards=hazards, afflictions=afflictions)
