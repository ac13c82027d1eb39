"""When to eat the last meal, from wherever a story of hunger has come to."""

from functools import partial
from typing import Any

from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.event import Event
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.quantities import DAY, duration
from hazards_core.timeline.choose import Choose, Option
from hazards_core.timeline.setups import Setups, aiming

from ..timeline.well_spent import Aim
from ..ui.page import Page

EAT, WAIT = "Eat", "Wait"


def with_one_meal(ordeal: Ordeal, meal: Event, now: int) -> Setups:
    """It can be eaten now, though this instant's events are over, or any whole number of days from now."""
    option, place = Option.in_game(ordeal.book), len(ordeal.events)
    options = option(name=EAT, most=1, events=(meal,)), option(name=WAIT)
    choice = Choose.in_game(ordeal.book)(options=options).linked((place,), ())
    today, later = replace(choice, at=now).scheduled(place), replace(choice, at=now + DAY, repeat=DAY).scheduled(place)
    ((setup, dice),) = ordeal.setups()
    return [(setup._replace(first=(*setup.first, today), script=(*setup.script, later)), dice)]


def last_meal(page: Page[Any], ordeal: Ordeal, meal: Event, now: int) -> dict[str, Any]:
    """The `answer`, the `odds` whose plan it follows, and a `figure` with Fate well spent. Each may be yet to come."""
    setups = with_one_meal(ordeal, meal, now)
    odds = page.tasks.optional(partial(ordeal.odds_of, setups), at_once=True)
    if not odds or not odds.plan:
        return {"answer": "", "odds": None, "figure": None}
    aim = Aim(ordeal, odds, is_dated=True)
    ask = partial(ordeal.odds_of, aiming(setups, plays_best=True))
    best = page.tasks.optional(ask, at_once=False) if aim.can_gain else None
    figure = aim.figure(best) if best else None
    answer, is_hopeless = _answer(aim, now), odds.dead.certain
    others = "" if is_hopeless else f"The answer above and the plan below {aim.others}."
    return {"answer": answer, "odds": None if is_hopeless else odds, "figure": figure, "others": others}


def _answer(aim: Aim, now: int) -> str:
    odds = aim.odds
    assert odds.plan
    today, end = odds.plan.at(duration(now))[0], f"be alive after {duration(odds.until)}"
    eat, wait = today.options[EAT], today.options[WAIT]
    if odds.dead.certain:
        unaided = "" if not aim.can_gain else " on your standing plan" if aim.spends else " without Fate"
        return f"One meal is not enough{unaided}: whenever you eat it, you cannot {end}."
    if str(eat) == str(wait):
        how = "makes no difference to living" if eat == wait else "hardly matters"
        return f"Now or later, it {how}: your chance to {end} is {eat} either way."
    if today.best == EAT:
        return f"Eat it now. Your chance to {end} is then {eat}, and {wait} if you wait."
    return f"Not yet. Keep it for the best day, and your chance to {end} is {wait}. Eat it now, and that is {eat}."
