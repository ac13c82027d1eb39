"""An ordeal of Immortal Legacy."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar, NamedTuple

from hazards_core.engine.chance import Chance
from hazards_core.engine.play import checks_ahead
from hazards_core.engine.values import replace
from hazards_core.schema.records import Input, slots_of
from hazards_core.schema.scenario import Measure
from hazards_core.timeline.measures import mean
from hazards_core.timeline.ordeal import BaseOrdeal
from hazards_core.timeline.outcome import CharacterOdds
from hazards_core.timeline.stock import stock_field

from ..body import Body
from ..book import BOOK
from ..character import STOCKS, Character
from ..checks import chance_to_pass
from ..hazards.blows import Check
from ..hazards.drains import Start
from ..track import stage
from .causes import never_ended
from .outcome import LegacyOdds
from .sitting import LegacySitting
from .warnings import endless_checks, misnamed, passed_over, short_nights


class CheckAhead(NamedTuple):
    time: int
    name: str
    dl: int
    chance: Chance


def _stage(member: CharacterOdds, body: Body) -> int:
    return member.rules.knockout.stages if body.dead else stage(body, member.rules)


class Ordeal(BaseOrdeal):
    """Any hazards and treatments, on one character or a party, over time.

    Common events are `start`, `stop` and `relieve` (with `what="starving"`, `"dehydrated"`, `"exposed"` and so on),
    `fall`, `ignite`, `extinguish`, `wound`, `staunch`, `poison`, `illness`, `hurt`, `check` and `sleep`.
    """

    book: ClassVar = BOOK
    names_game: ClassVar[bool] = False
    played_by: ClassVar = LegacySitting
    member_odds: ClassVar = LegacyOdds
    stocks: ClassVar = tuple(STOCKS.values())
    former_rules: ClassVar = ({"recovery.night_gap": 0, "rulings.night_ends": "all"}, {"rulings.spells": "first"})

    rations: Annotated[int | None, stock_field("Rations, in meals")] = None
    water: Annotated[int | None, stock_field("Water, in drinks")] = None

    def checks_ahead(self, most: int) -> list[CheckAhead]:
        """The checks that follow the typed `dice`, for a character who passes each without Fate."""
        setup, dice = self.setups()[0]
        setup = setup._replace(character=replace(setup.character, spend_fate="never"))
        return [
            CheckAhead(time, asked.name, asked.target, chance_to_pass(setup.rules, asked.modifier, asked.target))
            for time, asked in checks_ahead(setup, dice, most)
            if asked.target is not None
        ]

    def warnings(self, members: Sequence[CharacterOdds]) -> Iterator[str]:
        events = self.linked_events()
        yield from misnamed(events, self.members)
        yield from super().warnings(members)
        yield from (*short_nights(events, members), *passed_over(events, members))
        yield from (*never_ended(members), *endless_checks(members))

    @classmethod
    def means(cls) -> Mapping[str, Measure]:
        return {
            "damage": mean("Mean HP lost by the end", "HP", lambda member, body: member.start.hp - body.hp),
            "stage": mean("Mean stage at the end", "stages", _stage),
        }

    def measures(self) -> Mapping[str, Measure]:
        drains = [event.numbers(self.rules) if isinstance(event, Start) else None for event in self.events]
        only_tiring, measures = drains and all(numbers and not numbers.lethal for numbers in drains), super().measures()
        return {"knockout": measures["knockout"], **measures} if only_tiring else measures

    def own_inputs(self) -> list[Input]:
        inputs, failure = super().own_inputs(), slots_of(Check)["failure"].field
        for number, event in enumerate(self.events, 1):
            if isinstance(event, Start) and event.what != "suffocating":
                inputs = [each for each in inputs if each.path != f"events.{number}.strenuous"]
            if isinstance(event, Check) and event.cost and not event.failure:
                inputs.append(Input(f"events.{number}.failure", f"Check: {failure.label}", failure, event.cost))
        return inputs


def ordeal(who: Character | Mapping[str, Any] | list[Any], until: str, **keys: Any) -> Ordeal:
    """An ordeal of Immortal Legacy with no events yet, for a character or a list of them.

    `until` is a time with its unit. Add events with `then`, and ask for `odds()` or `play(seed)`.

    >>> famine = ordeal(Character(endurance=4, stamina=2), "9 days").then("start", what="starving")
    >>> famine.odds().sentence()
    'After 9 days: conscious 10%, unconscious 17%, dead 72%.'
    """
    return Ordeal.read({"party" if isinstance(who, list) else "character": who, "until": until, **keys})
