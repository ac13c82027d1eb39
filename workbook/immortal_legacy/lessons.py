"""Immortal Legacy's lessons: what each asks, and how the answer is read from its ordeal."""

from collections.abc import Callable

from hazards_core.engine.chance import Spread
from hazards_core.engine.notation import as_dice
from hazards_core.engine.table import Face
from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.body import Table
from hazards_core.immortal_legacy.book import BOOK
from hazards_core.immortal_legacy.checks import chance_to_pass, fails_outright, modifier
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.track import stage
from hazards_core.schema.fields import count, signed
from hazards_core.schema.rulebook import Overlay
from hazards_core.schema.scenario import Scenario
from hazards_core.timeline.outcome import Story
from hazards_core.timeline.state import CONSCIOUS, DEAD

from ..games import ui_of
from ..learning.answers import Answer
from ..learning.lessons import Ask, Lesson, Reveal, Stamp, roomy
from ..learning.problems import SPARE_SEED, Slip, named
from ..ui.render import macros
from ..ui.scene import Scene
from . import scenes, views
from .playback import Playback
from .problems.readings import FREE_OF_PENALTY, with_dice
from .problems.slips import NO_GROWTH, NO_PENALTY
from .staging import STAGED, scene_of


def _of_story(ordeal: Ordeal, story: Story, value: float | None, sentence: str) -> Reveal:
    """An answer that is pictured by the scene of the ordeal's last hazard."""
    hazard = next((each for each in reversed(ordeal.events) if isinstance(each, STAGED)), None)

    def scene(step: int | None, stamp: Stamp) -> Scene:
        return scene_of(hazard, Playback(story, ordeal.character, stamp, step), ordeal.until, "knob")

    key = macros("immortal_legacy/parts.html").key
    return Reveal(value, sentence, story.log, scene, hero=ordeal.character.name, key=key)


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
    return Reveal(100 * chance, sentence, story.log, lambda step, stamp: scene)


def damage(ordeal: Ordeal) -> Reveal:
    story = ordeal.play()
    dealt = ordeal.setup().start.hp - story.body.hp
    return _of_story(ordeal, story, dealt, f"Wren takes {dealt} damage, and is {story.status}.")


def stage_reached(ordeal: Ordeal) -> Reveal:
    story = ordeal.play()
    body = story.body
    if story.status == DEAD:
        return _of_story(ordeal, story, None, f"Wren dies of {body.cause}, and the dead have no stage.")
    reached = stage(body, ordeal.rules)
    sentence = f"Wren is {story.status} at stage {reached}, with {count(len(body.marks), 'Death Mark')}."
    return _of_story(ordeal, story, reached, sentence)


def chance_of(state: str) -> Callable[[Ordeal], Reveal]:
    def reveal(ordeal: Ordeal) -> Reveal:
        chances, story = ordeal.odds().statuses(), ordeal.play(SPARE_SEED)
        sentence = f"The chance that Wren is {state} at the end of that time is {chances[state]}."
        return _of_story(ordeal, story, 100 * chances[state], sentence)._replace(outlook=chances)

    return reveal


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
        lambda ordeal: Answer("Damage", 0, roomy(60, damage(ordeal).value), unit="HP"),
    ),
    "conscious": Ask("What is the chance that Wren is conscious at the end of that time?", chance_of(CONSCIOUS)),
    "dead": Ask("What is the chance that Wren is dead by the end of that time?", chance_of(DEAD)),
}


SLIPS: dict[str, dict[Slip, dict[str, int]]] = {
    "track": {NO_PENALTY: FREE_OF_PENALTY},
    "fire": {NO_GROWTH: {"fire.growth": 0}},
}


class OrdealLesson(Lesson):
    def posed(self, value: int | None, house_rules: Overlay) -> Scenario:
        """Each of its dice becomes the roll that is as lucky on the dice in force."""
        ordeal = super().posed(value, house_rules)
        assert isinstance(ordeal, Ordeal)
        if not ordeal.dice:
            return ordeal
        sides, rolls = as_dice(BOOK.values.check.die).highest, Spread(as_dice(ordeal.rules.check.die).odds)
        return with_dice(ordeal, [Face(rolls.quantile(face.value / sides)) for face in ordeal.dice])

    def facts(self, scenario: Ordeal) -> dict[str, object]:
        who = scenario.character
        modifiers = {skill: signed(who.modifier(skill)) for skill in ("stamina", "vitality", "gymnastics", "guard")}
        return {"hp": who.full_hp(scenario.rules), "dice": named(scenario.dice, scenario.rules.check.die), **modifiers}


DATA = ui_of(BOOK.game).data("lessons")
LESSONS = [
    OrdealLesson.read(
        entry,
        Ordeal.read({"character": DATA["learner"], **entry["scenario"]}),
        ASKS[entry["asks"]],
        SLIPS.get(entry["name"], {}),
    )
    for entry in DATA["lessons"]
]
