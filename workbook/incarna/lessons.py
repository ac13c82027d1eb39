"""Incarna's lessons: what each asks, and how the answer is read from its scenario."""

from hazards_core.engine.table import Note
from hazards_core.incarna.book import BOOK
from hazards_core.incarna.rules.wear import STANDING
from hazards_core.incarna.scenarios.chi import Chi
from hazards_core.incarna.scenarios.exhaustion import Exhaustion
from hazards_core.incarna.scenarios.journey import Journey
from hazards_core.incarna.scenarios.load import Load
from hazards_core.schema.fields import count
from hazards_core.schema.lengths import feet
from hazards_core.schema.scenario import Scenario

from ..games import ui_of
from ..learning.answers import Answer, Feet
from ..learning.lessons import Ask, Lesson, Reveal, roomy
from ..learning.problems import SPARE_SEED
from . import scenes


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
    return Reveal(burden.speed, answer.sentence(), working, lambda step, _: scenes.pack(load, step))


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
    return Reveal(answer.short_rests, answer.sentence() + total, working, lambda step, _: scenes.stairs(answer, step))


def arrives(journey: Journey) -> Reveal:
    odds = journey.odds()
    chances = odds.weakest.chances
    return Reveal(
        100 * chances[STANDING],
        odds.sentence(),
        journey.play(SPARE_SEED).log,
        lambda step, _: scenes.route(odds, step),
        dict(zip(("standing", "unconscious", "dead"), chances.values(), strict=True)),
    )


def chi_left(chi: Chi) -> Reveal:
    odds, play = chi.odds(), chi.play(SPARE_SEED)
    return Reveal(odds.usable.mean(), odds.sentence(), play.log, lambda step, _: scenes.well(chi, play, step))


ASKS = {
    "speed": Ask("What is Ash's speed now, in feet?", speed, lambda load: Feet("Speed", 0, load.character.speed)),
    "rests": Ask(
        "How many Short Rests' worth of time clear it all, at the quickest?",
        rests,
        lambda exhaustion: Answer("Short Rests", 0, roomy(15, rests(exhaustion).value)),
    ),
    "arrives": Ask("What is the chance that Ash arrives standing?", arrives),
    "chi": Ask(
        "How much Chi has Ash got now?", chi_left, lambda chi: Answer("Chi", 0, chi.character.well + chi.character.pool)
    ),
}


class IncarnaLesson(Lesson):
    def facts(self, scenario: Scenario) -> dict[str, object]:
        if isinstance(scenario, Load):
            return {"size_factor": scenario.character.size_factor}
        return {"well": scenario.character.well} if isinstance(scenario, Chi) else {}


UI = ui_of(BOOK.game)
LESSONS = [
    IncarnaLesson.read(entry, UI.game.read(entry["scenario"]), ASKS[entry["asks"]], {})
    for entry in UI.data("lessons")["lessons"]
]
