"""The course's lessons. Each is a scenario, so its answer and working come from the rules in force."""

import re
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from hazards_core.engine.chance import Spread
from hazards_core.engine.notation import as_dice
from hazards_core.engine.table import Face, Note
from hazards_core.engine.values import replace
from hazards_core.games import KINDS
from hazards_core.immortal_legacy.body import Table
from hazards_core.immortal_legacy.character import Character
from hazards_core.immortal_legacy.checks import chance_to_pass, fails_outright, modifier
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.ordeal.outcome import Story
from hazards_core.immortal_legacy.quantities import DAY, Duration, RolledTime
from hazards_core.immortal_legacy.track import CONSCIOUS, DEAD, stage
from hazards_core.incarna.rules.wear import STANDING
from hazards_core.incarna.scenarios.chi import Chi
from hazards_core.incarna.scenarios.exhaustion import Exhaustion
from hazards_core.incarna.scenarios.journey import Journey
from hazards_core.incarna.scenarios.load import Load
from hazards_core.schema.fields import Whole, count, signed
from hazards_core.schema.lengths import feet, lengths
from hazards_core.schema.records import Input
from hazards_core.schema.rulebook import Overlay, keys_in
from hazards_core.schema.scenario import Scenario

from ..immortal_legacy import scenes, views
from .answers import Answer, Feet, Percent
from .dice import SPARE_SEED, named, with_dice
from .problems.legacy_slips import NO_GROWTH, NO_PENALTY
from .problems.problem import Slip


class Reveal(NamedTuple):
    """`value` is in the unit of the guess, or None if no number is the answer. `pictures` names the parts to draw."""

    value: float | None
    sentence: str
    working: list[Note]
    pictures: dict[str, Any]
    story: Story | None = None


def passes(ordeal: Ordeal) -> Reveal:
    *before, check = ordeal.events
    story, dl = replace(ordeal, events=tuple(before)).play(), check.write()["dl"]
    bonus = modifier(story.body, Table(ordeal.rules, ordeal.character), "stamina")
    chance = chance_to_pass(ordeal.rules, bonus, dl)
    faces = None
    if fails_outright(bonus):
        sentence = "The check fails outright."
    else:
        sentence = f"With a modifier of {signed(bonus)}, the chance of reaching DL {dl} is {chance}."
        faces = views.faces(ordeal.rules, bonus, dl)
    if story.status != CONSCIOUS:
        sentence = f"Wren is {story.status}. {sentence}"
    scene = scenes.check(faces, views.story_card(story, ordeal.character), bonus, dl, "knob" if not before else "")
    return Reveal(100 * chance, sentence, story.log, {"scene": scene})


def damage(ordeal: Ordeal) -> Reveal:
    story = ordeal.play()
    dealt = ordeal.setup().start.hp - story.body.hp
    return Reveal(dealt, f"Wren takes {dealt} damage, and is {story.status}.", story.log, {}, story)


def stage_reached(ordeal: Ordeal) -> Reveal:
    story = ordeal.play()
    body = story.body
    if story.status == DEAD:
        return Reveal(None, f"Wren dies of {body.cause}, and the dead have no stage.", story.log, {}, story)
    reached = stage(body, ordeal.rules)
    sentence = f"Wren is {story.status} at stage {reached}, with {count(len(body.marks), 'Death Mark')}."
    return Reveal(reached, sentence, story.log, {}, story)


def chance_of(state: str) -> Callable[[Ordeal], Reveal]:
    def reveal(ordeal: Ordeal) -> Reveal:
        chances, story = ordeal.odds().statuses(), ordeal.play(SPARE_SEED)
        sentence = f"The chance that Wren is {state} at the end of that time is {chances[state]}."
        return Reveal(100 * chances[state], sentence, story.log, {"outlook": chances}, story)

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
        Note(0, "band.penalties", f"That leaves a speed of {feet(burden.speed)}."),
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
    return Reveal(answer.short_rests, answer.sentence() + total, working, {})


def arrives(journey: Journey) -> Reveal:
    odds = journey.odds()
    chances = odds.weakest.chances
    return Reveal(
        100 * chances[STANDING],
        odds.sentence(),
        journey.play(SPARE_SEED).log,
        {"outlook": dict(zip(("standing", "unconscious", "dead"), chances.values(), strict=True))},
    )


def chi_left(chi: Chi) -> Reveal:
    odds = chi.odds()
    return Reveal(odds.usable.mean(), odds.sentence(), chi.play(SPARE_SEED).log, {})


def _roomy(usual: int, answer: float | None) -> int:
    """The top of a guess's range, which must hold the answer without giving it away."""
    while answer is not None and answer > usual:
        usual *= 2
    return usual


class Ask(NamedTuple):
    """`field` reads a guess at a scenario's answer, within the range that its rules allow."""

    question: str
    reveal: Callable[[Any], Reveal]
    field: Callable[[Any], Whole] = lambda scenario: Percent()


ASKS = {
    "passes": Ask("What is the chance of passing?", passes),
    "stage": Ask(
        "At what stage of the track does Wren end up?",
        stage_reached,
        lambda ordeal: Answer("Stage", 0, ordeal.rules.knockout.stages),
    ),
    "damage": Ask(
        "How much damage does Wren take in all?",
        damage,
        lambda ordeal: Answer("Damage", 0, _roomy(60, damage(ordeal).value), unit="HP"),
    ),
    "conscious": Ask("What is the chance that Wren is conscious at the end of that time?", chance_of(CONSCIOUS)),
    "dead": Ask("What is the chance that Wren is dead by the end of that time?", chance_of(DEAD)),
    "speed": Ask("What is Ash's speed now, in feet?", speed, lambda load: Feet("Speed", 0, load.character.speed)),
    "rests": Ask(
        "How many Short Rests' worth of time clear it all, at the quickest?",
        rests,
        lambda exhaustion: Answer("Short Rests", 0, _roomy(15, rests(exhaustion).value)),
    ),
    "arrives": Ask("What is the chance that Ash arrives standing?", arrives),
    "chi": Ask(
        "How much Chi has Ash got now?", chi_left, lambda chi: Answer("Chi", 0, chi.character.well + chi.character.pool)
    ),
}


# A lesson's usual slips, each as the rules that someone who makes it is playing by.
SLIPS: dict[str, dict[Slip, dict[str, int]]] = {
    "track": {NO_PENALTY: {"knockout.penalty_per_stage": 0}},
    "fire": {NO_GROWTH: {"fire.growth": 0}},
}


class Days(Duration):
    """A time that a slider moves by the day, where none of it is not "0 rounds"."""

    def write(self, value: int | RolledTime) -> str:
        return super().write(value) if value else "0 days"

    def show(self, value: int) -> str:
        return super().show(value) if value else "no time at all"


def _facts(scenario: Scenario) -> dict[str, object]:
    """What a lesson's prose may say of its scenario that only the rules can work out."""
    if isinstance(scenario, Ordeal):
        who = scenario.character
        modifiers = {skill: signed(who.modifier(skill)) for skill in ("stamina", "vitality", "gymnastics", "guard")}
        return {"hp": who.full_hp(scenario.rules), "dice": named(scenario.dice, scenario.rules.check.die), **modifiers}
    if isinstance(scenario, Load):
        return {"size_factor": scenario.character.size_factor}
    return {"well": scenario.character.well} if isinstance(scenario, Chi) else {}


def _worded(text: str, scenario: Scenario) -> str:
    facts = _facts(scenario)
    return re.sub(
        r"<(\w+)>", lambda found: str(facts[found[1]]), scenario.book.fill(lengths(text), scenario.house_rules)
    )


class Lesson(NamedTuple):
    """`ends` are the slider's low end, high end and step, as the data has them."""

    name: str
    title: str
    page: str
    teach: list[str]
    situation: str
    ask: Ask
    scenario: Scenario
    knob: Input
    noun: str
    ends: tuple[int | str, ...]

    def posed(self, value: int | None, house_rules: Overlay) -> Scenario:
        turned = self.scenario.with_input(self.knob.path, self.knob.value if value is None else value)
        scenario = replace(turned, house_rules=house_rules)
        if not isinstance(scenario, Ordeal) or not scenario.dice:
            return scenario
        sides = as_dice(scenario.book.values.check.die).highest
        rolls = Spread(as_dice(scenario.rules.check.die).odds)
        return with_dice(scenario, [Face(rolls.quantile(face.value / sides)) for face in scenario.dice])

    def taught(self, house_rules: Overlay) -> list[str]:
        """Its paragraphs, and then the rule behind each house rule that bears on it and that they do not state."""
        scenario, rules = self.posed(None, house_rules), self.scenario.book.rules.values()
        paragraphs = list(self.teach)
        for key, _ in house_rules:
            if key not in keys_in("".join(paragraphs)) and key in self.scenario.rule_numbers():
                paragraphs += [f"A house rule is in force. {rule.text}" for rule in rules if key in rule.numbers][:1]
        return [_worded(paragraph, scenario) for paragraph in paragraphs]

    def told(self, value: int | None, house_rules: Overlay) -> str:
        value = self.knob.value if value is None else value
        knob = count(value, self.noun) if self.noun else self.knob.field.show(value)
        return _worded(self.situation.replace("<knob>", knob), self.posed(value, house_rules))

    def slips(self, house_rules: Overlay) -> dict[Slip, int]:
        """The guess that each usual slip leads to."""
        posed = self.posed(None, house_rules)
        return {
            slip._replace(advice=posed.book.fill(slip.advice, house_rules)): round(value)
            for slip, mistake in SLIPS.get(self.name, {}).items()
            if (value := self.ask.reveal(posed.change(mistake)).value) is not None
        }

    def slider(self, house_rules: Overlay) -> range:
        low, high, step = (
            self.knob.field.read(self.scenario.book.fill(end, house_rules)) if isinstance(end, str) else end
            for end in self.ends
        )
        return range(low, max(high, self.knob.value) + 1, step)


DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
LEARNER = Character.read(DATA["learner"])


def _lesson(entry: dict[str, Any]) -> Lesson:
    raw, knob = entry["scenario"], entry["knob"]
    scenario = KINDS.read(raw if "kind" in raw else {"kind": "ordeal", "character": LEARNER, **raw})
    turned, step = scenario.input(knob["input"]), knob.get("step", 1)
    by_the_day = isinstance(turned.field, Duration) and isinstance(step, str) and turned.field.read(step) == DAY
    return Lesson(
        **{key: entry[key] for key in ("name", "title", "page", "teach", "situation")},
        ask=ASKS[entry["asks"]],
        scenario=scenario,
        knob=turned._replace(label=knob["label"], field=Days(turned.field.label) if by_the_day else turned.field),
        noun=knob.get("noun", ""),
        ends=(knob["low"], knob["high"], step),
    )


LESSONS = {entry["name"]: _lesson(entry) for entry in DATA["lessons"]}
