"""Endless problems, answered step by step."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random, randrange
from typing import Annotated, Any
from zlib import crc32

from hazards_core.engine.values import replace
from hazards_core.schema.fields import Choice, ListOf, Text, Whole, count
from hazards_core.schema.game import Game
from hazards_core.schema.records import Slot
from hazards_core.schema.rulebook import Overlay

from ..chapters import CHAPTERS
from ..games import ui_of
from ..learning.problems import SETS, Problem, shown
from ..learning.sets import NumberedSets
from ..ui.any_game import GameInputs, for_each_game
from ..ui.component import once_per_screen
from ..ui.effects import Effects, Focus, Say
from ..ui.page import Page
from ..ui.widget import PageWidget

MIXED, FIRST = "mixed", "first"
PLACE = ("solved", "given", "unaided", "help", "answer", "judged", "problem", "worked")


def _topics(*games: str) -> dict[str, str]:
    chapters = {slug: CHAPTERS[slug].title for game in games for slug in ui_of(game).problems()}
    return {FIRST: "What the course taught", MIXED: "A mix of everything"} | chapters


class Inputs(GameInputs):
    topic: str = FIRST
    set: Annotated[int, Whole("Set number", 1, SETS - 1)] = 1
    problems: Annotated[int, Whole("Problems", 1, 20)] = 4
    show: Annotated[str, Choice("Show", {"solve": "Solve here", "worksheet": "Worksheet", "key": "Answer key"})] = (
        "solve"
    )
    # Where the learner is. `solved` counts steps through the whole set, and `help` is 1 once the hint is out.
    solved: Annotated[int, Whole("Steps solved", 0, 200)] = 0
    unaided: Annotated[int, Whole("Steps right first time", 0, 200)] = 0
    given: Annotated[tuple[int, ...], ListOf("Steps whose solution was shown", Whole("Step", 0, 200), most=200)] = ()
    help: Annotated[int, Whole("Help", 0, 1)] = 0
    answer: Annotated[str, Text("Your answer", longest=40)] = ""
    judged: Annotated[str, Text("The last wrong answer", longest=40)] = ""
    problem: Annotated[int, Whole("Problem", 1, 20)] = 1
    worked: Annotated[int | None, Whole("Checksum of the problems reached", 0, 2**32)] = None

    @classmethod
    def slots_for(cls, games: Sequence[Game]) -> dict[str, Slot]:
        practised = [game for game in games if ui_of(game.book.game).problems()]
        topics = _topics(*(game.book.game for game in practised))
        return super().slots_for(practised) | {"topic": Slot(Choice("Topic", topics), FIRST)}

    def dealt(self, length: int) -> list[Problem]:
        """The first problems of the set, which are the same however many follow."""
        return problem_set(self.game, self.topic, self.set, max(length, self.problems), self.house_rules)[:length]

    def checksum(self) -> int:
        """It changes if a house rule changes a question or an answer that the learner has reached."""
        asked = [(each.story, [(step.prompt, step.answer) for step in each.steps]) for each in self.dealt(self.problem)]
        return crc32(repr(asked).encode())


@lru_cache(maxsize=8)
def problem_set(game: str, topic: str, number: int, length: int, house_rules: Overlay) -> list[Problem]:
    makers, random = ui_of(game).problems(), Random(f"{game} {topic} {number}")
    chosen = [makers[topic]] if topic in makers else list(makers.values())
    if topic == FIRST:
        chosen = ui_of(game).first_problems()
    elif topic == MIXED:
        random.shuffle(chosen)
    return [chosen[place % len(chosen)](random, house_rules) for place in range(length)]


class PracticeModel(Page[Inputs]):
    slug = "practice"
    shape = for_each_game(Inputs)
    shown = staticmethod(shown)

    sets = NumberedSets(PLACE, "problem")

    def __init__(self, **entered: Any) -> None:
        """Each reader is dealt a set of their own. In a link, as ever, no number means set 1."""
        self.own_set = None if "set" in entered else randrange(1, SETS)
        super().__init__(**{"set": self.own_set, **entered})

    def view(self, inputs: Inputs) -> dict[str, Any]:
        changed = inputs.worked not in (None, inputs.checksum())
        place = self.sets.rewound(inputs) if changed else inputs
        problems = inputs.dealt(inputs.problems)
        number = min(place.problem, len(problems))
        problem, total = problems[number - 1], sum(len(each.steps) for each in problems)
        first = sum(len(each.steps) for each in problems[: number - 1])
        done = max(0, min(len(problem.steps), place.solved - first))
        step = problem.steps[done] if done < len(problem.steps) else None
        reply = step.judge(place.judged)[1] if step and place.judged else ""
        if place.solved >= total:
            cut = ", counting the problems that you have since cut from it" if place.solved > total else ""
            headline = f"That is the set: {place.unaided} of {count(place.solved, 'step')} right first time{cut}."
        elif step is None:
            headline = f"{problem.steps[-1].solution} That problem is done."
        else:
            before = problem.steps[done - 1].solution if done else problem.story
            headline = reply or (f"Hint: {step.hint}" if place.help else f"{before} {step.prompt}")
        topics = _topics(inputs.game)
        return {
            "headline": headline,
            "place": place,
            "changed": changed,
            "problems": problems,
            "number": number,
            "problem": problem,
            "done": done,
            "first": first,
            "step": step,
            "reply": reply,
            "finished": place.solved >= total,
            "topics": topics,
            "topic": topics.get(inputs.topic, topics[MIXED]),
            "clean": self.sets.link(inputs),
        }

    def _move(self, **changes: Any) -> None:
        """Change the learner's place, and note which problems it is a place in."""
        place: Inputs = replace(self.context["place"], **changes)
        self.sets.keep(replace(place, worked=place.checksum()))

    def _advance(self, **changes: Any) -> Effects:
        self._move(solved=self.context["place"].solved + 1, help=0, answer="", judged="", **changes)
        yield Focus("next")

    @once_per_screen
    def on_answer(self, option: str | None = None) -> Effects:
        step, place = self.context["step"], self.context["place"]
        if not step:
            return
        typed = str(self.entered.get("answer", "")) if option is None else option
        right, reply = step.judge(typed)
        if right is None:
            yield Say(reply)
        elif not right:
            self._move(answer=typed if option is None else "", judged=typed)
        elif place.help or place.judged:
            yield from self._advance()
        else:
            yield from self._advance(unaided=place.unaided + 1)

    def on_hint(self) -> None:
        self._move(help=1, answer=self.inputs.answer)

    def on_solution(self) -> Effects:
        place = self.context["place"]
        if place.help and self.context["step"]:
            yield from self._advance(given=(*place.given, place.solved))

    @once_per_screen
    def on_next(self) -> Effects:
        if not self.context["step"] and not self.context["finished"]:
            self._move(problem=self.context["number"] + 1)
            yield Focus("problem")

    def summary(self) -> str:
        """Set 1 stands in for one that was dealt at random, so that a notebook's saved output stays the same."""
        inputs = replace(self.inputs, set=1) if self.inputs.set == self.own_set else self.inputs
        worked = ([each.story, *(step.solution for step in each.steps)] for each in inputs.dealt(inputs.problems))
        return "\n".join([f"Set {inputs.set}, with its answers.", *map(" ".join, worked)])


class PracticePage(PageWidget):
    model = PracticeModel
