"""The adventure, as one ordeal that grows with each choice. Readers' notebooks import it from here."""

import dataclasses
from collections.abc import Container, Sequence
from itertools import product
from typing import Any, NamedTuple

from hazards_core.engine.chance import Chance
from hazards_core.engine.table import Face
from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.book import BOOK
from hazards_core.immortal_legacy.character import Character
from hazards_core.immortal_legacy.event import Event
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.quantities import Duration
from hazards_core.schema.rulebook import Overlay
from hazards_core.timeline.outcome import Story
from hazards_core.timeline.review import CHOICE, LUCK, Review
from hazards_core.timeline.state import CONSCIOUS, DEAD

from ..games import ui_of

STORY = ui_of(BOOK.game).data("adventure/story")
# A choice's `words` are filled in for each reader, and its `label` has any length in feet.
SCENES: list[dict[str, Any]] = [
    scene | {"choices": [choice | {"label": BOOK.fill(choice["words"])} for choice in scene["choices"]]}
    for scene in STORY["scenes"]
]
HERO = Character.read(STORY["hero"])


def event_of(keys: dict[str, Any], things: Container[str | None] = ()) -> Event:
    """One of the story's events, for someone who has these things."""
    clothes = {"clothed": keys["clothed_by"] in things} if "clothed_by" in keys else {}
    return BOOK.events.read({key: keys[key] for key in keys if key != "clothed_by"} | clothes)  # type: ignore[no-any-return]


def ordeal_of(choices: Sequence[int], house_rules: Overlay, dice: tuple[Face, ...] = ()) -> Ordeal:
    """The story up to the end of the last scene that has a choice. Choices count from 1."""
    events, things, until = list(map(event_of, STORY["events"])), set(), 0
    for scene, number in zip(SCENES, choices, strict=False):
        choice = scene["choices"][number - 1]
        things.add(choice.get("gives"))
        events += [event_of(event, things) for event in (*choice.get("events", ()), *scene.get("events", ()))]
        until = Duration("").read(scene["ends"])
    return Ordeal(
        title=STORY["title"], until=until, character=HERO, events=tuple(events), dice=dice, house_rules=house_rules
    )


def story_of(choices: Sequence[int], house_rules: Overlay, dice: tuple[Face, ...]) -> tuple[Ordeal, Story]:
    """The story as far as its dice go. On a path that is watched, it ends as soon as you collapse."""
    ordeal = ordeal_of(choices, house_rules, dice)
    story = ordeal.play()
    if not choices or not SCENES[len(choices) - 1]["choices"][choices[-1] - 1].get("watched"):
        return ordeal, story
    earlier = ordeal_of(choices[:-1], house_rules, dice)
    for rolls in range(len(earlier.play().play.faces), len(story.play.faces) + 1):
        sooner = replace(ordeal, dice=story.play.faces[:rolls]).play()
        if sooner.status != CONSCIOUS:
            sooner.play = dataclasses.replace(sooner.play, waiting=None, time=sooner.play.states[-1][0])
            return replace(ordeal, dice=sooner.play.faces), sooner
    return ordeal, story


class Route(NamedTuple):
    label: str
    chance: Chance


class Fork(NamedTuple):
    """One scene in hindsight: the chance of arriving by each choice, and by the one taken once its dice were down."""

    title: str
    taken: Route
    others: list[Route]
    after: Chance


def best_chance(choices: Sequence[int], house_rules: Overlay, dice: tuple[Face, ...]) -> Chance:
    """The chance of arriving conscious by the best of the routes that are still open."""
    rests = product(*(range(1, len(scene["choices"]) + 1) for scene in SCENES[len(choices) :]))
    return max(ordeal_of([*choices, *rest], house_rules, dice).odds().conscious for rest in rests)


def chance_of_dying(choices: Sequence[int], house_rules: Overlay, dice: tuple[Face, ...]) -> Chance:
    return ordeal_of(choices, house_rules, dice).odds().statuses()[DEAD]


def hindsight(choices: Sequence[int], house_rules: Overlay, dice: tuple[Face, ...]) -> list[Fork]:
    rolled = [ordeal_of(choices[:done], house_rules, dice).play().play.faces for done in range(len(choices) + 1)]
    forks = []
    for done, (scene, taken) in enumerate(zip(SCENES, choices, strict=False)):
        routes = [
            Route(BOOK.fill(choice["words"]), best_chance([*choices[:done], number], house_rules, rolled[done]))
            for number, choice in enumerate(scene["choices"], 1)
        ]
        after = best_chance(choices[: done + 1], house_rules, rolled[done + 1])
        forks.append(Fork(scene["title"], routes.pop(taken - 1), routes, after))
    return forks


def luck_and_choice(forks: Sequence[Fork]) -> Review:
    """What each scene's choice lost beside the best one, and what its dice then did."""
    review = Review(HERO.name, max(route.chance for route in (forks[0].taken, *forks[0].others)))
    for fork in forks:
        best = max(fork.others, key=lambda route: route.chance)
        review.move(
            CHOICE, fork.title, f"You chose “{fork.taken.label}”, where “{best.label}” was best.", fork.taken.chance
        )
        review.move(
            LUCK,
            fork.title,
            f"The dice were {'kind' if fork.after > fork.taken.chance else 'against you'}.",
            fork.after,
        )
    return review
