"""The course's lessons. Each is a scenario, so its answer and working come from the rules in force."""

import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from hazards_core import files
from hazards_core.engine.fields import count, signed
from hazards_core.engine.records import Input, replace
from hazards_core.engine.rulebook import Overlay
from hazards_core.engine.scenario import Scenario
from hazards_core.engine.table import Note
from hazards_core.immortal_legacy.body import Table
from hazards_core.immortal_legacy.character import Character
from hazards_core.immortal_legacy.checks import chance_to_pass, modifier
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.track import stage
from hazards_core.incarna.chi import Chi
from hazards_core.incarna.encumbrance import Load
from hazards_core.incarna.exhaustion import Exhaustion
from hazards_core.incarna.journey import Journey
from hazards_core.incarna.wear import STANDING

from .. import views

SEED = 3  # of the one telling that a lesson about chance shows


class Reveal(NamedTuple):
    """`value` is in the unit of the guess. `pictures` names the parts to draw, with what each needs."""

    value: float
    sentence: str
    working: list[Note]
    pictures: dict[str, Any]


def passes(ordeal: Ordeal) -> Reveal:
    *before, check = ordeal.events
    story, dl = replace(ordeal, events=tuple(before)).play(), check.write()["dl"]
    bonus = modifier(story.body, Table(ordeal.rules, ordeal.character), "stamina")
    chance = chance_to_pass(ordeal.rules, bonus, dl)
    pictures = {
        "faces": views.faces(ordeal.rules, bonus, dl),
        "card": views.story_card(story, ordeal.character) if before else None,
    }
    return Reveal(
        100 * chance,
        f"With a modifier of {signed(bonus)}, the chance of reaching DL {dl} is {chance}.",
        story.log,
        pictures,
    )


def damage(ordeal: Ordeal) -> Reveal:
    story = ordeal.play()
    dealt = ordeal.setup().start.hp - story.body.hp
    return Reveal(
        dealt,
        f"Wren takes {dealt} damage, and is {story.status}.",
        story.log,
        {"card": views.story_card(story, ordeal.character)},
    )


def stage_reached(ordeal: Ordeal) -> Reveal:
    story = ordeal.play(SEED)
    reached = stage(story.body, ordeal.rules)
    sentence = (
        "Wren is dead."
        if story.body.ended
        else f"Wren is at stage {reached}, with {count(len(story.body.marks), 'Death Mark')}."
    )
    return Reveal(reached, sentence, story.log, {"card": views.story_card(story, ordeal.character)})


def chance_of(state: str) -> Callable[[Ordeal], Reveal]:
    def reveal(ordeal: Ordeal) -> Reveal:
        chances, story = ordeal.odds().statuses(), ordeal.play(SEED)
        pictures = {"outlook": chances, "card": views.story_card(story, ordeal.character)}
        return Reveal(
            100 * chances[state], f"The chance that Wren ends up {state} is {chances[state]}.", story.log, pictures
        )

    return reveal


def speed(load: Load) -> Reveal:
    answer = load.odds()
    burden = answer.burden
    working = [
        Note(0, "capacity.sum", f"EC is {' + '.join(str(term.amount) for term in burden.terms)} = {burden.capacity}."),
        Note(
            0,
            "band.limits",
            f"The bands begin above {', '.join(map(str, burden.limits))}, so {burden.load} is {burden.condition}.",
        ),
        Note(0, "band.penalties", f"That leaves a speed of {burden.speed} ft."),
    ]
    return Reveal(burden.speed, answer.sentence(), working, {})


def rests(exhaustion: Exhaustion) -> Reveal:
    answer = exhaustion.odds()
    working = [
        Note(
            0,
            change.rule,
            f"{change.heading()}: level {measures.total(answer.rules)}, after {count(taken, 'Short Rest')} in all.",
        )
        for change, measures, taken, _ in answer.moments
        if change
    ]
    total = f" That is the time of {count(answer.short_rests, 'Short Rest')}." if answer.short_rests else ""
    return Reveal(answer.short_rests or 0, answer.sentence() + total, working, {})


def arrives(journey: Journey) -> Reveal:
    odds = journey.odds()
    chances = odds.weakest.chances
    return Reveal(
        100 * chances[STANDING],
        odds.sentence(),
        journey.play(SEED).log,
        {"outlook": dict(zip(("standing", "unconscious", "dead"), chances.values(), strict=True))},
    )


def chi_left(chi: Chi) -> Reveal:
    odds = chi.odds()
    return Reveal(odds.usable.mean(), odds.sentence(), chi.play(SEED).log, {})


class Ask(NamedTuple):
    question: str
    most: int
    unit: str
    reveal: Callable[[Any], Reveal]


ASKS = {
    "passes": Ask("What is the chance of passing?", 100, "%", passes),
    "stage": Ask("At what stage of the track does Wren end up?", 5, "", stage_reached),
    "damage": Ask("How much damage does Wren take in all?", 60, "", damage),
    "conscious": Ask("What is the chance that Wren is still conscious at the end?", 100, "%", chance_of("conscious")),
    "dead": Ask("What is the chance that Wren dies?", 100, "%", chance_of("dead")),
    "speed": Ask("What is Ash's speed now, in feet?", 30, "", speed),
    "rests": Ask("How many Short Rests' worth of time clear it all?", 15, "", rests),
    "arrives": Ask("What is the chance that Ash arrives standing?", 100, "%", arrives),
    "chi": Ask("How much Chi has Ash got now?", 6, "", chi_left),
}


class Lesson(NamedTuple):
    name: str
    title: str
    page: str
    teach: list[str]
    situation: str
    ask: Ask
    scenario: Scenario
    knob: Input
    slider: range

    def posed(self, value: int | None, house_rules: Overlay) -> Scenario:
        scenario = replace(self.scenario, house_rules=house_rules)
        return scenario.with_input(self.knob.path, self.knob.value if value is None else value)

    def told(self, value: int | None) -> str:
        return self.situation.replace("<knob>", self.knob.field.show(self.knob.value if value is None else value))


DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
LEARNER = Character.read(DATA["learner"])


def _lessons() -> dict[str, Lesson]:
    lessons = {}
    for entry in DATA["lessons"]:
        table, knob = entry["scenario"], entry["knob"]
        scenario = files.KINDS.read(table if "kind" in table else {"kind": "ordeal", "character": LEARNER, **table})
        input = scenario.input(knob["input"])._replace(label=knob["label"])
        low, high, step = (
            input.field.read(end) if isinstance(end, str) else end
            for end in (knob["low"], knob["high"], knob.get("step", 1))
        )
        prose = {key: entry[key] for key in ("name", "title", "page", "teach", "situation")}
        lessons[entry["name"]] = Lesson(
            **prose, ask=ASKS[entry["asks"]], scenario=scenario, knob=input, slider=range(low, high + 1, step)
        )
    return lessons


LESSONS = _lessons()
