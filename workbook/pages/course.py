"""Short lessons: guess, then see why."""

from math import inf
from typing import Annotated, Any, ClassVar

from hazards_core import InputError
from hazards_core.engine.fields import Choice, Flag, Name, Series, Text, Whole
from hazards_core.engine.records import Part, Record

from ..both_games import LEGACY, BothGames, Games
from ..learning.lessons import LEARNER, LESSONS, Lesson

NEAR = 0.1  # of the guess's range


class Progress(Record):
    done: Annotated[tuple[str, ...], Series("Lessons done", Name("Lesson"))] = ()


class Inputs(Games):
    progress: Annotated[Progress, Part("Progress", Progress)] = Progress()
    lesson: Annotated[str | None, Choice("Lesson", list(LESSONS))] = None
    guess: Annotated[int | None, Whole("Your guess", 0, 100)] = None
    revealed: Annotated[bool, Flag("Revealed")] = False
    knob: Annotated[str | None, Text("Now try it yourself", longest=40)] = None

    def lessons(self) -> list[Lesson]:
        return [lesson for lesson in LESSONS.values() if lesson.scenario.book.game == self.game]

    def current(self) -> Lesson:
        """The chosen lesson, or else the first that is not done."""
        lessons = self.lessons()
        chosen = (lesson for lesson in lessons if lesson.name == self.lesson)
        return next(chosen, next((lesson for lesson in lessons if lesson.name not in self.progress.done), lessons[0]))


class CoursePage(BothGames[Inputs]):
    slug = "course"
    shape = Inputs
    carried: ClassVar = BothGames.carried | {"progress": "progress"}

    def view(self, inputs: Inputs) -> dict[str, Any]:
        lesson, lessons = inputs.current(), inputs.lessons()
        view = {
            "lesson": lesson,
            "lessons": lessons,
            "place": lessons.index(lesson),
            "headline": f"{lesson.title}. {lesson.told(None)} {lesson.ask.question}",
        }
        if inputs.guess is not None and inputs.guess > lesson.ask.most:
            raise InputError(f"That is more than it could be. Guess from 0 to {lesson.ask.most}.", "guess")
        if not inputs.revealed:
            return view
        try:
            turned = None if inputs.knob is None else lesson.knob.field.read(inputs.knob)
            scenario = lesson.posed(turned, inputs.house_rules)
            shown = lesson.ask.reveal(scenario)
        except InputError as error:
            raise InputError(error.reason, "knob") from None
        truth = lesson.ask.reveal(lesson.posed(None, inputs.house_rules)) if inputs.knob is not None else shown
        miss = inf if inputs.guess is None else abs(inputs.guess - truth.value)
        praise = "Spot on." if miss < 0.5 else "Close." if miss <= NEAR * lesson.ask.most else "Not quite."
        verdict = f"{praise} You guessed {inputs.guess}{lesson.ask.unit}. {truth.sentence}"
        verdict = truth.sentence if inputs.guess is None else verdict
        headline = verdict if inputs.knob is None else shown.sentence
        return view | {
            "headline": headline,
            "verdict": verdict,
            "near": miss <= NEAR * lesson.ask.most,
            "shown": shown,
            "turned": turned,
            "scenario": scenario,
        }

    def fill(self, text: str) -> str:
        return super().fill(text).replace("<hp>", str(LEARNER.full_hp(LEGACY.under(self.inputs.immortal_legacy))))

    def own_inputs(self) -> dict[str, Any]:
        """Progress is the reader's own, and so stays out of links."""
        return {key: value for key, value in super().own_inputs().items() if key != "progress"}

    def on_reveal(self) -> None:
        if self.error:
            return
        lesson = self.inputs.current()
        self.entry.table |= {"lesson": lesson.name, "revealed": True}
        self.entry.put("progress.done", list(dict.fromkeys([*self.inputs.progress.done, lesson.name])))
        self.focus = "revealed"

    def on_lesson(self, name: str) -> None:
        for path in ("guess", "revealed", "knob"):
            self.entry.put(path, None)
        self.entry.table |= {"lesson": name, "game": LESSONS[name].scenario.book.game}
        self.focus = "lesson"

    def on_game(self, game: str) -> None:
        self.on_lesson(self.inputs.current().name)
        self.entry.table |= {"game": game, "lesson": None}
        self.focus = None

    def summary(self) -> str:
        return "\n".join(lesson.ask.reveal(lesson.scenario).sentence for lesson in LESSONS.values())
