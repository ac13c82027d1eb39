"""Incarna's part of an edition: its examples and its lookup tables."""

from collections.abc import Iterator
from typing import Any, ClassVar

from hazards_core.engine.values import replace
from hazards_core.incarna.matchups import SAMPLES
from hazards_core.incarna.rules.encumbrance import CONDITIONS, Bearer, Burden, Weighed
from hazards_core.incarna.rules.exhaustion import Measures, ladder
from hazards_core.incarna.scenarios.exhaustion import Exhaustion
from hazards_core.incarna.scenarios.load import sum_in_words
from hazards_core.schema.fields import count, signed
from hazards_core.schema.names import capital

from ..edition.document import Example, Table
from ..edition.examples import Sample
from ..edition.parts import EditionParts, Extra, attempt

TRAVELLERS = [who for who, _ in SAMPLES]


class IncarnaEdition(EditionParts):
    left_out: ClassVar = ("journey.sample",)

    def extras(self, topic: str) -> Iterator[Extra]:
        topics = {"encumbrance": self._loads, "exhaustion": self._rests, "journey": self._journeys, "chi": self._chi}
        return topics[topic]()

    def _example(self, name: str) -> Any:
        return replace(self.game.example(name), house_rules=self.house)

    def _loads(self) -> Iterator[Extra]:
        pack = self._example("a-fighters-pack")
        answer = pack.odds()
        burden = answer.burden
        opening = f"The fighter's EC is {burden.capacity}: {sum_in_words(burden.terms)}."
        lines = [(it.item.heading(), _weight(it)) for it in burden.items]
        yield Example(pack.title, opening, lines, answer.sentence())
        rows = (
            [str(ec), *(str(limit + 1) for limit in Burden(Bearer(), (), self.values, ec).limits)]
            for ec in range(1, 11)
        )
        yield Table("Where each band begins", ["EC", *map(capital, CONDITIONS[1:])], rows, "The least load, in ENC.")

    def _rests(self) -> Iterator[Extra]:
        def recovery(**measures: int) -> Any:
            return Exhaustion(measures_now=Measures(**measures), house_rules=self.house).odds()

        def rests(**measures: int) -> str:
            answer = recovery(**measures)
            return "dead" if answer.dead else str(answer.short_rests) if answer.recovers else "never"

        march = recovery(simple=2, extreme=1)
        opening = f"A traveller has {count(march.now.simple, 'simple measure')} and {march.now.extreme} extreme."
        lines = [(step, f"{capital(level)}.") for step, level in march.rows()]
        yield Example("After a forced march", opening, lines, march.sentence())
        effects = ladder(self.values)
        rows = ([str(at), capital("; ".join(it for level, it in effects if level == at))] for at in dict(effects))
        yield Table("Levels of exhaustion", ["Level", "What it adds"], rows, is_prose=True)
        rows = ([str(measures), rests(simple=measures), rests(extreme=measures)] for measures in range(1, 6))
        note = "In Short Rests, with each Long Rest counted as the Short Rests in it."
        yield Table("Time to recover", ["Measures", "If simple", "If extreme"], rows, note)

    def _journeys(self) -> Iterator[Extra]:
        route, pedlar = self._example("sample-route"), replace(TRAVELLERS[1], guide=True)
        leg = route.legs[1]
        (cold,) = leg.checks
        opening = (
            f"The Pedlar, with {pedlar.max_hp} HP and Survival {pedlar.survival}, walks one leg of the game's"
            f" sample route. The cold is a daily check at DC {cold.dc}, and the camp is DC {leg.harsh_camp}."
        )
        yield Sample("A cold road", opening, replace(route, party=(pedlar,), legs=(leg,)), ["journey.damage"])

        def alone(who: Any) -> Any:
            return replace(route, party=(replace(who, guide=True),))

        def row(label: str, name: str) -> list[str]:
            measure = route.measure(name)
            return [label, *(attempt(lambda who: str(measure.read(alone(who).odds())), who) for who in TRAVELLERS)]

        scores = [
            ["HP", *(str(who.max_hp) for who in TRAVELLERS)],
            ["Constitution", *(signed(who.constitution_modifier) for who in TRAVELLERS)],
            ["Survival", *(str(who.survival) for who in TRAVELLERS)],
        ]
        heads = ["Traveller", *(who.name for who in TRAVELLERS)]
        yield Table(
            "Alone on the game's sample route",
            heads,
            [*scores, row("Arrives standing", "arrival"), row("Dies", "death")],
        )

    def _chi(self) -> Iterator[Extra]:
        watch = self._example("a-night-watch")
        opening = f"An adept begins with {watch.character.well} Chi in the Well and {watch.character.pool} in the Pool."
        yield Sample(watch.title, opening, watch)
        bonuses = range(2, 7)
        rows = (
            [str(aptitude), *(str(replace(watch.character, proficiency=it, aptitude=aptitude).well) for it in bonuses)]
            for aptitude in range(1, 6)
        )
        note = "By Kinetic Aptitude and proficiency bonus."
        yield Table("The size of the Well", ["Aptitude", *map(signed, bonuses)], rows, note)


def _weight(weighed: Weighed) -> str:
    """An item's ENC, and how it comes to that if it is not simply stated."""
    many, is_stated = weighed.item.count, weighed.item.enc is not None and len(weighed.terms) == 1
    why = "" if is_stated else f": {sum_in_words(weighed.terms)}"
    return f"ENC {weighed.enc}{f' for {many}' if many > 1 else ''}{why}."
