"""Setting up a small ordeal for a problem, and reading its answers from the core."""

from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import Any

from hazards_core.engine.notation import as_dice
from hazards_core.engine.table import Face
from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.body import Body, Table
from hazards_core.immortal_legacy.book import BOOK
from hazards_core.immortal_legacy.character import Character
from hazards_core.immortal_legacy.checks import fails_outright, modifier
from hazards_core.immortal_legacy.event import Event
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.track import stage
from hazards_core.schema.fields import Choice, Whole
from hazards_core.schema.rulebook import Overlay
from hazards_core.timeline.outcome import STATUSES, Story
from hazards_core.timeline.state import DEAD

from ...learning.problems import SPARE_SEED, NoAnswer, Slip, Step, number, step

STURDY = 10**9  # HP enough that no question about damage, nor any slip in it, is cut short by death
FREE_OF_PENALTY = {"knockout.penalty_per_stage": 0}

STAGE = number("Stage")
MARKS = number("Death Marks")
MODIFIER = number("Modifier")
STATE = Choice("State", STATUSES)


def with_dice(ordeal: Ordeal, planned: Iterable[Face]) -> Ordeal:
    """The ordeal with just the dice that it rolls: as many of those planned as it takes, and more if it needs them."""
    return replace(ordeal, dice=replace(ordeal, dice=tuple(planned)).play(SPARE_SEED).play.faces)


def ordeal_of(house: Overlay, who: Character, until: int, *events: Event, dice: Iterable[int] = ()) -> Ordeal:
    return with_dice(Ordeal(house_rules=house, character=who, until=until, events=events), map(Face, dice))


def possible_rolls(house: Overlay) -> list[int]:
    return list(as_dice(BOOK.under(house).check.die).odds)


def some_dice(random: Random, house: Overlay, number: int) -> list[int]:
    """Not the highest or lowest roll if there is another, so that a problem seldom turns on a critical."""
    rolls = possible_rolls(house)
    return [random.choice(rolls[1:-1] or rolls) for _ in range(number)]


def story_of(ordeal: Ordeal) -> Story:
    """What the named dice bring. Nothing is read from a roll that the learner was not told of."""
    story = ordeal.play()
    if story.play.waiting:
        raise NoAnswer
    return story


def end_of(ordeal: Ordeal) -> Body:
    """The body at the end, if it lives."""
    story = story_of(ordeal)
    if story.status == DEAD:
        raise NoAnswer
    body: Body = story.body
    return body


def marks_of(ordeal: Ordeal) -> int:
    return len(end_of(ordeal).marks)


def stage_of(ordeal: Ordeal) -> int:
    return stage(end_of(ordeal), ordeal.rules)


def damage_of(ordeal: Ordeal) -> int:
    return int(ordeal.setup().start.hp) - end_of(ordeal).hp


def modifier_of(skill: str, ordeal: Ordeal) -> int:
    bonus = modifier(end_of(ordeal), Table(ordeal.rules, ordeal.character), skill)
    if fails_outright(bonus):
        raise NoAnswer
    return bonus


def survivable(ordeal: Ordeal) -> Ordeal:
    """The ordeal with HP that a story can state: the usual, or else a round number that outlasts its damage."""
    usual, damage = replace(ordeal.character, max_hp=None).full_hp(ordeal.rules), damage_of(ordeal)
    hp = usual if usual > damage else damage // 10 * 10 + 10
    return replace(ordeal, character=replace(ordeal.character, max_hp=hp))


def working_of(ordeal: Ordeal, *rules: str) -> str:
    """The log's own lines, as a solution."""
    return " ".join(note.text for note in story_of(ordeal).log if not rules or note.rule in rules)


def followed_by(*events: Event) -> Callable[[Ordeal], Ordeal]:
    return lambda ordeal: replace(ordeal, events=(*ordeal.events, *events))


def track_step(
    ordeal: Ordeal,
    prompt: str,
    field: Whole,
    read: Callable[[Ordeal], int],
    hint: str,
    solution: str,
    slips: Mapping[Slip, Callable[[Ordeal], Ordeal] | Mapping[str, Any]],
) -> Step:
    """A step about the track. The dead have no stage, marks or modifier, so then its question is of their state."""
    try:
        return step(ordeal, prompt, field, read, hint, solution, slips)
    except NoAnswer:
        events, stop, _ = prompt.rpartition(". ")
        return step(
            ordeal,
            f"{events}{stop}What state are you in by then?",
            STATE,
            lambda each: story_of(each).status,
            "Stage {knockout.stages} knocks you out, and Death Mark number {knockout.fatal_marks} kills.",
            working_of(ordeal) + " So you are <answer>.",
            slips,
        )


def while_alive(steps: Iterable[Step]) -> list[Step]:
    """The steps as far as the first that ends in death."""
    kept = []
    for each in steps:
        kept.append(each)
        if each.answer == DEAD:
            break
    return kept
