"""What each option of a choice is worth, the first time that the choice comes up."""

from typing import NamedTuple

from hazards_core.engine.chance import NEGLIGIBLE, Chance
from hazards_core.engine.plan import Situation
from hazards_core.engine.trees import best_of

from .choose import RULE, Choose
from .event import every_event
from .outcome import CharacterOdds

MOST_SITUATIONS = 2_000  # that are read. A choice that comes after more than these is left out
ROUNDING = 1e-12


class OptionOdds(NamedTuple):
    """For one who takes it, and plays best from there. `best` is the chance that no other option is then better."""

    name: str
    lives: Chance
    conscious: Chance
    best: Chance


class ChoiceOdds(NamedTuple):
    """`chance` is that of its coming up at this `time`, with these options."""

    time: int
    chance: Chance
    options: list[OptionOdds]


def first_choices(member: CharacterOdds) -> list[ChoiceOdds]:
    """In order of time. There are none unless the best play is known."""
    plan = member.history.plan
    timers = (timer for timer in (*member.setup.script, *member.start.timers) if hasattr(timer, "event"))
    subjects = {each.names for each in every_event(timer.event for timer in timers) if isinstance(each, Choose)}
    if not plan or not subjects or member.history.left_going > NEGLIGIBLE:
        return []
    first: dict[object, list[Situation]] = {}
    latest = -1
    for number, each in enumerate(plan.situations()):
        if len(first) == len(subjects) and each.time > latest:
            break
        if number == MOST_SITUATIONS:
            return [_summed(met) for met in first.values() if met[0].time < each.time]
        if each.decision.rule == RULE and each.chance:
            met = first.setdefault(each.decision.subject, [])
            if not met or (each.time, each.timer, each.decision) == (met[0].time, met[0].timer, met[0].decision):
                met.append(each)
                latest = each.time
    return list(map(_summed, first.values()))


def _summed(met: list[Situation]) -> ChoiceOdds:
    whole, options = sum(each.chance for each in met), []
    for number, name in enumerate(met[0].decision.options):
        dead, down = (sum(each.chance * each.options[number][part] for each in met) / whole for part in (0, 1))
        beaten = sum(each.chance for each in met if best_of([each.options[number], each.options[each.best]])[0])
        options.append(OptionOdds(name, _not(dead), _not(down), _not(beaten / whole)))
    return ChoiceOdds(met[0].time, Chance(whole, certain=whole > 1 - ROUNDING), options)


def _not(chance: float) -> Chance:
    return Chance(1 - chance, possible=chance < 1 - ROUNDING, certain=not chance)
