"""A shelf of one's own hazards, illnesses, poisons, concoctions and symbiotes."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Annotated, ClassVar, Self

from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.documents import Kept
from hazards_core.schema.names import among, plain, same
from hazards_core.schema.records import Many, Record, Tagged, slots_of
from hazards_core.schema.wording import Wording

from .book import BOOK
from .event import Event
from .hazards.blows import Check
from .hazards.concoctions import CONCOCTIONS, Concoction
from .hazards.illness import EXPOSURE, Illness
from .hazards.own import HAZARDS, Hazard, Meet, used, validate_hazards
from .hazards.poison import Poison
from .hazards.symbiotes import Symbiote
from .ordeal import EVENTS

Affliction = Illness | Poison | Concoction | Symbiote
Thing = Hazard | Affliction
KINDS: dict[type[Record], str] = {
    kind: EVENTS.choice.options[kind.do] for kind in (Illness, Poison, *CONCOCTIONS, Symbiote)
}
AFFLICTION = Tagged("Affliction", "do", KINDS, without=EXPOSURE)
LONGEST_STEM = 55  # of a name, which leaves room for a number


def name_of(thing: Thing) -> str:
    return (thing.label or thing.do) if isinstance(thing, Concoction) else thing.name


def names_for(name: str) -> Iterator[str]:
    """A name, and those that stand in for it when it is taken."""
    yield name
    yield from (f"{name[:LONGEST_STEM]} {number}" for number in count(2))


def itself(thing: Thing) -> Thing:
    """A thing without the when, who and how of one exposure to it."""
    if isinstance(thing, Hazard):
        return thing
    return replace(thing, **{key: slot.default for key, slot in slots_of(type(thing)).items() if key in EXPOSURE})


class Shelf(Kept):
    """Things of your own, each under its own name. Adding one never replaces another."""

    wording: ClassVar[Wording] = BOOK.wording
    kind: ClassVar[str] = "shelf"

    hazards: Annotated[tuple[Hazard, ...], HAZARDS] = ()
    afflictions: Annotated[tuple[Affliction, ...], Many("Afflictions", AFFLICTION, most=100)] = ()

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

    def holds(self, thing: Thing, uses: Sequence[Hazard] = ()) -> bool:
        return self._adding(thing, uses)[0] is self

    def adding(self, thing: Thing, uses: Sequence[Hazard] = ()) -> tuple["Shelf", Thing]:
        """A shelf with a thing and the hazards that it `uses`, and the thing as it is kept there.

        If something else has its name, it gets a number after it.
        """
        shelf, kept = self._adding(thing, uses)
        return (self if shelf is self else Shelf.read(shelf.write())), kept

    def _adding(self, thing: Thing, uses: Sequence[Hazard]) -> tuple["Shelf", Thing]:
        """As `adding`, but the shelf is not checked, and so may be too full."""
        shelf, thing = self, itself(thing)
        if isinstance(thing, Hazard):
            validate_hazards([thing, *(each for each in uses if not same(each.name, thing.name))])
            renamed = {}
            for name in dict.fromkeys(thing.names()):
                shelf, kept = shelf._adding(used([name], uses)[0], uses)
                renamed[name] = name_of(kept)
            thing = replace(thing, events=renaming(thing.events, renamed))
        key = "label" if isinstance(thing, Concoction) else "name"
        taken = {plain(name): each for name, each in shelf.things.items()}
        for name in names_for(name_of(thing)):
            if (namesake := taken.get(plain(name))) is None:
                break
            if type(namesake) is type(thing) and namesake == replace(thing, **{key: getattr(namesake, key)}):
                return shelf, namesake
        if name != name_of(thing):
            thing = replace(thing, **{key: name})
        field = "hazards" if isinstance(thing, Hazard) else "afflictions"
        return replace(shelf, **{field: (*getattr(shelf, field), thing)}), thing

    def naming(self, hazards: Sequence[Hazard]) -> dict[str, Hazard]:
        """Each of some hazards as the shelf has it, or would keep it, by the name that it has now."""
        shelf, named = self, {}
        for hazard in hazards:
            shelf, kept = shelf._adding(hazard, hazards)
            assert isinstance(kept, Hazard)
            named[hazard.name] = kept
        return named

    def plus(self, *things: "Thing | Shelf") -> "Shelf":
        """A shelf that also has these things, or all that is on other shelves."""
        shelf = self
        for thing in things:
            if isinstance(thing, Shelf):
                for each in thing.things.values():
                    shelf = shelf._adding(each, thing.hazards)[0]
            else:
                shelf = shelf._adding(thing, shelf.hazards)[0]
        return Shelf.read(shelf.write())

    def replacing(self, hazard: Hazard, uses: Sequence[Hazard] = ()) -> "Shelf":
        """A shelf on which a hazard takes the place of its namesake."""
        shelf, kept = self.adding(hazard, uses)
        assert isinstance(kept, Hazard)
        others = (each for each in shelf.hazards if each != kept or each in self.hazards)
        new = replace(kept, name=hazard.name)
        return Shelf.read(
            replace(shelf, hazards=tuple(new if same(each.name, new.name) else each for each in others)).write()
        )

    def without(self, name: str) -> Self:
        if users := [hazard.name for hazard in self.hazards if among(name, hazard.names())]:
            raise InputError(f"“{users[0]}” uses “{name}”. Take that off the shelf first.")
        hazards = tuple(each for each in self.hazards if not same(each.name, name))
        afflictions = tuple(each for each in self.afflictions if not same(name_of(each), name))
        return replace(self, hazards=hazards, afflictions=afflictions)


def renaming(events: Iterable[Event], names: dict[str, str]) -> tuple[Event, ...]:
    """Events in which each hazard is met by its new name."""

    def renamed(event: Event) -> Event:
        if isinstance(event, Meet):
            return replace(event, name=next(new for old, new in names.items() if same(old, event.name)))
        if isinstance(event, Check):
            return event.with_sequels(lambda sequels, _: renaming(sequels, names))
        return event

    return tuple(map(renamed, events))
