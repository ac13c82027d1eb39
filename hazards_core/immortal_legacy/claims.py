"""The promises that the audit checks: those about food and water, and the rest of the chapter's, as we read them."""

from functools import partial
from math import isfinite

from hazards_core.engine.chance import Chance
from hazards_core.engine.values import replace
from hazards_core.schema.fields import signed
from hazards_core.schema.finding import Claim
from hazards_core.schema.promise import Promise

from .character import Character
from .event import Event
from .hazards.bleeding import Wound
from .hazards.drains import Start
from .hazards.falling import Fall
from .ordeal import Ordeal
from .promises import promises
from .quantities import DAY, HOUR, during

HARDIEST = Character(name="The hardiest human", endurance=10, stamina=10)  # the wiki's human limits


def _named(who: Character) -> str:
    return f"{who.name or 'Your character'} (Stamina {signed(who.modifier('stamina'))})"


def _starves(who: Character, time: float) -> str:
    when = during(int(time)) if isfinite(time) else "at no point"
    return f"The book allows most of a month without food. {_named(who)} is more likely dead than not {when}."


def _lasts(who: Character, dead: float) -> str:
    assert isinstance(dead, Chance)
    return (
        f"The book says that nobody lasts a week without water. {_named(who)} does so with a chance of {dead.opposite}."
    )


def claims(who: Character) -> list[Claim]:
    def alone(until: int, event: Event) -> Ordeal:
        return Ordeal(until=until, character=who.unhurt(), events=(event,))

    food, water, *others = promises(who)
    thirsty = {who: water, HARDIEST: water._replace(scenario=replace(water.scenario, character=HARDIEST))}
    awake, bleeding, cold = Start(what="awake"), alone(HOUR, Wound()), alone(DAY, Start(what="exposed"))
    return [
        Claim(food, "hunger", partial(_starves, who)),
        *(Claim(promise, "hunger", partial(_lasts, whose)) for whose, promise in thirsty.items()),
        *map(Claim, others),
        Claim(Promise("An untreated wound kills in the end", bleeding, "time-to-death", "5 rounds", "1 day")),
        Claim(Promise("Exposure kills quickly", cold, "time-to-death", "10 minutes", "2 days")),
        Claim(Promise("A great fall may kill (we try 200 ft)", alone(0, Fall(height=200)), "death", "5%"), "falling"),
        Claim(
            Promise("Only a great fall kills (we try 10 ft)", alone(0, Fall(height=10)), "death", None, "5%"), "falling"
        ),
        Claim(Promise("One day without sleep does no harm", alone(DAY, awake), "stage", at_most="0")),
        Claim(Promise("Sleep wins in the end", alone(DAY, awake), "time-to-knockout", "1 day", "30 days")),
    ]
