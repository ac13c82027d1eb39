"""Short lessons: guess, then see why."""

from collections.abc import Sequence
from random import randrange
from typing import Annotated, Any, ClassVar

from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.fields import Choice, Field, Flag, ListOf, Name, Text, Whole
from hazards_core.schema.game import Game
from hazards_core.schema.records import Input, Part, Record, Slot

from ..games import ui_of
from ..learning.answers import Percent
from ..learning.lessons import Lesson, Reveal, all_lessons
from ..learning.problems import SETS, Slip, diagnosis
from ..ui.any_game import GameInputs, for_each_game
from ..ui.effects import Effects, Focus
from ..ui.links import link
from ..ui.page import Page
from ..ui.scene import Scene
from ..ui.widget import PageWidget

NEAR = 0.1  # of the answer, or for a chance, of certainty


class Guess(Text):
    """Kept as it came, since only the lesson knows how to read it. Links may hold it as a number."""

    def read(self, raw: Any) -> Any:
        return raw if type(raw) is int else super().read(raw)


class Progress(Record):
    done: Annotated[tuple[str, ...], ListOf("Lessons done", Name("Lesson"))] = ()


class Inputs(GameInputs):
    progress: Annotated[Progress, Part("Progress", Progress)] = Progress()
    lesson: str | None = None
    guess: Annotated[int | str | None, Guess("Your guess", longest=40)] = None
    revealed: Annotated[bool, Flag("Revealed")] = False
    knob: Annotated[str | None, Text("Now try it yourself", longest=40)] = None

    @classmethod
    def slots_for(cls, games: Sequence[Game]) -> dict[str, Slot]:
        taught = [game for game in games if ui_of(game.book.game).lessons()]
        return super().slots_for(taught) | {"lesson": Slot(Choice("Lesson", list(all_lessons())), None)}

    def lessons(self) -> Sequence[Lesson]:
        return ui_of(self.game).lessons()

    def current(self) -> Lesson:
        """The chosen lesson, or else the first that is not done."""
        lessons = self.lessons()
        chosen = (lesson for lesson in lessons if lesson.name == self.lesson)
        return next(chosen, next((lesson for lesson in lessons if lesson.name not in self.progress.done), lessons[0]))


def _read(field: Field, typed: Any, path: str) -> Any:
    try:
        return None if typed is None else field.read(typed)
    except InputError as error:
        raise error.under(path) from None


def _verdict(typed: int | str | None, field: Whole, truth: Reveal, slips: dict[Slip, int]) -> tuple[str, bool | None]:
    """What to say of a guess, and whether it was near. None if there is nothing to judge."""
    try:
        guess = _read(field, typed, "guess")
    except InputError:
        guess = None  # it was made under other house rules, and its box has gone
    if guess is None:
        return truth.sentence, None
    told = f"You guessed {field.show(guess)}. {truth.sentence}"
    if truth.value is None:
        return told, None
    miss = abs(guess - truth.value)
    if miss < 0.5:
        return f"Spot on. {told}", True
    slip = diagnosis(slips, guess)
    if not slip and miss <= NEAR * (field.high if isinstance(field, Percent) else truth.value):
        return f"Close. {told}", True
    return f"Not quite. {told} {slip}".strip(), False


class CourseModel(Page[Inputs]):
    slug = "course"
    shape = for_each_game(Inputs)
    is_for_players = True
    carried: ClassVar = {"progress": "progress"}

    def __init__(self, **entered: Any) -> None:
        self.seen: Lesson | None = None  # the lesson that the reader has before them
        self.practice_set = randrange(1, SETS)
        super().__init__(**entered)

    def view(self, inputs: Inputs) -> dict[str, Any]:
        lesson, lessons, house = inputs.current(), inputs.lessons(), inputs.house_rules
        posed, told = lesson.posed(None, house), lesson.told(None, house)
        field = lesson.ask.field(posed)
        view = {
            "lesson": lesson,
            "lessons": lessons,
            "place": lessons.index(lesson),
            "taught": lesson.taught(house),
            "told": told,
            "guess": Input("guess", field.label, field, None),
            "practice": link("practice", game=inputs.game, set=self.practice_set),
            "headline": f"{lesson.title}. {told} {lesson.ask.question}",
        }
        if not inputs.revealed:
            _read(field, inputs.guess, "guess")
            return view
        truth, turned = lesson.ask.reveal(posed), _read(lesson.knob.field, inputs.knob, "knob")
        turned = None if turned == lesson.knob.value else turned
        verdict, near = _verdict(inputs.guess, field, truth, lesson.slips(house))
        try:
            scenario = lesson.posed(turned, house)
            shown = truth if turned is None else lesson.ask.reveal(scenario)
        except InputError as error:
            raise InputError(error.reason, "knob") from None
        return view | {
            "headline": verdict if turned is None else shown.sentence,
            "verdict": verdict,
            "near": near if turned is None else None,
            "shown": shown,
            "told": lesson.told(turned, house),
            "slider": lesson.slider(house),
            "scenario": scenario,
        }

    def scene(self) -> Scene | None:
        """Before the guess it shows how things begin, unless that would give the answer away."""
        if self.inputs.revealed:
            shown: Reveal = self.context["shown"]
            return shown.scene(self.step, self.stamp)
        lesson: Lesson = self.context["lesson"]
        truth = lesson.ask.reveal(lesson.posed(None, self.inputs.house_rules))
        if not truth.hero:
            return None
        scene = truth.scene(0, self.stamp)
        return scene._replace(facts=scene.facts | {"path": ""}) if "path" in scene.facts else scene

    def shows_the_answer(self, scene: Scene) -> bool:
        """The answer is about the step that the picture rests on, and about no other."""
        if self.step is None or not scene.reel:
            return True
        resting = self.context["shown"].scene(None, self.stamp).reel
        return resting is not None and resting.step == scene.reel.step

    def answer(self, scene: Scene, sentence: str) -> str:
        """A chance is of every way that it could go, but the picture is of one."""
        shown = self.context["shown"]
        if not (shown.outlook and shown.hero):
            return sentence
        return f"{sentence} In the one telling below, {shown.hero} is {scene.facts['it'].outcome()}"

    def so_far(self, scene: Scene) -> str:
        hero = self.context["shown"].hero
        return f"So far, {hero} is {scene.facts['it'].outcome()}" if hero else scene.alt

    @property
    def needs_feet(self) -> bool:
        """A lesson that asks for feet is told in feet."""
        return bool(self.context["guess"].field.unit == "ft")

    def write_store(self) -> None:
        self.seen = self.context["lesson"]

    def before_answer(self) -> None:
        """Progress chooses only the lesson that a page opens on, so what another tab finishes does not move it."""
        if self.seen and self.entered.get("lesson") is None:
            self.entered.put("lesson", self.seen.name)

    def own_inputs(self) -> dict[str, Any]:
        """Progress is the reader's own, and so stays out of links."""
        return {key: value for key, value in super().own_inputs().items() if key != "progress"}

    def on_reveal(self) -> Effects:
        if self.error:
            return
        lesson = self.inputs.current()
        self.entered.raw |= {"lesson": lesson.name, "revealed": True}
        self.entered.put("progress.done", list(dict.fromkeys([*self.inputs.progress.done, lesson.name])))
        yield Focus("revealed")

    def on_lesson(self, name: str) -> Effects:
        self._turn_to(name)
        yield Focus("lesson")

    def _turn_to(self, name: str) -> None:
        for path in ("guess", "revealed", "knob"):
            self.entered.put(path, None)
        self.entered.raw |= {"lesson": name, "game": all_lessons()[name].scenario.book.game}

    def on_game(self, game: str) -> None:
        self._turn_to(replace(self.inputs, game=game, lesson=None).current().name)

    def summary(self) -> str:
        answers = (f"{each.title}: {each.ask.reveal(each.scenario).sentence}" for each in all_lessons().values())
        return "\n".join(["What the lessons show, by the book.", *answers])


class CoursePage(PageWidget):
    model = CourseModel
