"""Fifth edition's part of an edition: its sections, examples and tables. The doses are ours."""

from collections.abc import Iterator
from functools import partial
from typing import Any, ClassVar

from hazards_core.schema.fields import signed
from hazards_core.schema.lengths import feet
from hazards_core.schema.names import capital
from hazards_core.srd.book import CALENDAR
from hazards_core.srd.checks import Check
from hazards_core.srd.hardships import KINDS, Start
from hazards_core.srd.harm import Hurt, Sleep
from hazards_core.srd.injuries import POISONS, Fall, Ignite, Poison

from ..edition.document import Table
from ..edition.examples import Sample
from ..edition.parts import BASICS, DEAD, EditionParts, Extra

# The section for each family of rules that does not have one of its own.
TOPICS = dict.fromkeys(("inspiration", "order"), BASICS) | dict.fromkeys(("damage", "hp", "stable"), "dying")
TOPICS |= {"rest": "exhaustion"}
HEIGHTS = (10, 20, 30, 50, 70, 100, 150, 200)
TESTS = ("constitution", "dexterity", "athletics", "acrobatics")
SETTLED = 2 * CALENDAR.minute  # time for all of the death saves, under any house rules


class SrdEdition(EditionParts):
    titles: ClassVar = {"dying": "Damage and dying", "exhaustion": "Exhaustion and rest", "hardship": "Hardships"}

    def topic(self, key: str, page: str) -> str:
        topic = super().topic(key, page)
        return TOPICS.get(topic, topic)

    @property
    def someone(self) -> str:
        return f"The {self.game.ordinary.name}"

    def cast(self) -> Table:
        def score(test: str, who: Any) -> str:
            return signed(who.modifier(test, self.values))

        rows = {"Hit point maximum": lambda who: str(who.max_hp)} | {
            capital(test): partial(score, test) for test in TESTS
        }
        return self.by_sample("The sample characters", "Score", rows, "Each ability's figure is for its save.")

    def extras(self, topic: str) -> Iterator[Extra]:
        scout, hour = self.game.samples["scout"], CALENDAR.hour

        def example(title: str, does: str, until: int, *events: Any) -> Sample:
            return Sample(title, f"The {scout.name} {does}.", self.ordeal(*events, until=until, who=scout))

        note = "The chance to be alive once any death saves are over, with no help and no Inspiration."
        if topic == BASICS:
            yield example("A save", "makes a Dexterity save", 0, Check(skill="dexterity", dl=self.game.usual_target))
            yield from (self.passing((5, 10, 15, 20)), self.cast())
        elif topic == "exhaustion":
            march = Start(what="marching", lasts=12 * hour), Sleep(at=20 * hour)
            yield example("A long day", "travels for twelve hours, and then rests", 20 * hour, *march)
        elif topic == "dying":
            yield example("Dying", "loses every HP, and nobody helps", SETTLED, Hurt(damage=scout.max_hp))
        elif topic == "fall":
            yield example("A dive", "falls from a cliff into the sea", 0, Fall(height=40, water=True))
            falls = {feet(height): self.ordeal(Fall(height=height), until=SETTLED) for height in HEIGHTS}
            yield self.living("Living through a drop", "Height", falls, note)
        elif topic == "burning":
            yield example("On fire", "burns for three rounds", 3, Ignite())
        elif topic == "poison":
            yield example("A bite", "is bitten by a serpent", 0, Poison())
            doses = {capital(what): self.ordeal(Poison(what=what), until=SETTLED) for what in POISONS}
            yield self.living("Living through a dose", "Poison", doses, note)
        elif topic == "hardship":
            yield example("The cold", "spends four hours in extreme cold", 4 * hour, Start(what="cold"))
            columns = [(capital(kind.cause), (self.ordeal(Start(what=what)), DEAD)) for what, kind in KINDS.items()]
            yield self.medians("Want: time to die", dict(columns[:4]))
            yield self.medians("Weather and the road: time to die", dict(columns[4:]))
