"""Immortal Legacy's results, made ready for the shared page parts."""

from math import inf
from typing import Any, NamedTuple

from hazards_core.engine.chance import Chance, Spread
from hazards_core.engine.notation import Dice, as_dice
from hazards_core.immortal_legacy.body import Body
from hazards_core.immortal_legacy.book import Rules
from hazards_core.immortal_legacy.character import Character
from hazards_core.immortal_legacy.checks import chance_to_pass
from hazards_core.immortal_legacy.mechanics import ongoing
from hazards_core.immortal_legacy.quantities import duration, during
from hazards_core.immortal_legacy.track import penalty, sedated, stage, status
from hazards_core.schema.fields import count
from hazards_core.timeline.outcome import STATUSES, CharacterOdds, Story

from ..ui.card import Card
from ..ui.charts import Bars, Series

TOKENS = {"mark": "a Death Mark", "tiring": "a tiring stage", "sedative": "held by a sedative", "": "empty"}


def card(body: Body, character: Character, rules: Rules, time: int = 0, name: str = "") -> Card:
    state, full_hp, length = status(body, rules), character.full_hp(rules), rules.knockout.stages
    if body.dead:
        return Card(name, state, f"Dead of {body.cause}", "", [], body.hp, full_hp, [])
    tokens = ["mark"] * len(body.marks) + ["tiring"] * body.tiring + ["sedative"] * sedated(body) + [""] * length
    captions = [f"−{number * rules.knockout.penalty_per_stage}" for number in range(1, length)] + ["out"]
    boxes = [(tokens[at], caption, f"Stage {at + 1}: {TOKENS[tokens[at]]}") for at, caption in enumerate(captions)]
    lost = penalty(body, rules)
    detail = f"at stage {stage(body, rules)}" + (f", −{lost} to checks" if lost else "")
    if body.marks:
        detail += f", with {len(body.marks)} of the {rules.knockout.fatal_marks} Death Marks that kill"
    return Card(name, state, state.capitalize(), detail, boxes, body.hp, full_hp, ongoing(body, time))


def story_card(story: Story, character: Character) -> Card:
    return card(story.body, character, story.rules, story.play.time)


class Faces(NamedTuple):
    """A row has a roll of the dice, its chance of coming up, the total that it makes, and its chance of passing."""

    dice: Dice
    rows: list[tuple[int, Chance, int, Chance]]


def faces(rules: Rules, bonus: int, dl: int) -> Faces:
    dice = as_dice(rules.check.die)
    rolls = Spread(dice.odds).chances().items()
    return Faces(
        dice, [(roll, share, roll + bonus, chance_to_pass(rules, bonus, dl, (roll,))) for roll, share in rolls]
    )


def stage_chart(member: CharacterOdds, title: str) -> Bars:
    """The dead stand one past the end of the track."""
    past = member.rules.knockout.stages + 1
    spread = member.end.map(lambda body: (past if body.dead else stage(body, member.rules), status(body, member.rules)))
    chances = spread.chances()
    places = range(past + any(body.dead for body in member.end))
    nothing = Chance(0, False, runs=spread.runs)
    series = [Series(tone.capitalize(), [chances.get((at, tone), nothing) for at in places], tone) for tone in STATUSES]
    labels = ["dead" if at == past else str(at) for at in places]
    return Bars("stages", title, "Stage on the track", "Chance", labels, [each for each in series if any(each.values)])


def rounds(time: int) -> str:
    return count(time, "round")


def likely(time: int | None, until: int, in_rounds: bool = False) -> str:
    if time is None:
        return f"not within {rounds(until) if in_rounds else duration(until)}"
    if not time:
        return "at once"
    return f"in round {time}" if in_rounds else during(time)


def recovery(member: Any) -> str:
    """The nights that a survivor needs to be whole, once every cause has ended."""
    nights = member.nights
    if not sum(nights.values()):
        return "(nobody survives)"
    ordered = nights.map(lambda number: inf if number is None else number)
    usual, most = ordered.quantile(), max(ordered)
    if usual == inf:
        return "a healer, since sleep alone will not do"
    usually = count(usual, "night") if usual else "no time"
    worst = (
        "perhaps never"
        if most == inf
        else f"{'in the worst run' if nights.runs else 'at worst'} {count(most, 'night')}"
    )
    return usually if usual == most else f"usually {usually}, {worst}"


def turning_points(member: CharacterOdds, in_rounds: bool = False) -> list[tuple[str, str]]:
    until = member.history.until
    return [
        ("Likely knocked out", likely(member.time_of_knockout(), until, in_rounds)),
        ("Likely dead", likely(member.time_of_death(), until, in_rounds)),
    ]
