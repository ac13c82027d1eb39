"""Endless problems, answered step by step."""

from functools import lru_cache
from random import Random, randrange
from typing import Annotated, Any

from hazards_core.engine.fields import Choice, Series, Text, Whole, count
from hazards_core.engine.rulebook import Overlay

from ..both_games import INCARNA, LEGACY, BothGames, Games
from ..chapters import CHAPTERS
from ..learning import problems as generators
from ..learning.problems.problem import Problem
from ..links import link

MAKERS = {LEGACY.game: generators.LEGACY, INCARNA.game: generators.INCARNA}
MIXED, FIRST = "mixed", "first"
TOPICS = {FIRST: "What the course taught", MIXED: "A mix of everything"} | {
    slug: CHAPTERS[slug].title for makers in MAKERS.values() for slug in makers
}
SETS = 100_000
PLACE = ("solved", "given", "unaided", "help", "answer", "judged")


class Inputs(Games):
    topic: Annotated[str, Choice("Topic", TOPICS)] = FIRST
    set: Annotated[int, Whole("Set number", 1, SETS - 1)] = 1
    problems: Annotated[int, Whole("Problems", 1, 20)] = 4
    show: Annotated[str, Choice("Show", {"solve": "Solve here", "worksheet": "Worksheet", "key": "Answer key"})] = (
        "solve"
    )
    # Where the learner is. `solved` counts steps through the whole set, and `help` is 1 once the hint is out.
    solved: Annotated[int, Whole("Steps solved", 0, 200)] = 0
    unaided: Annotated[int, Whole("Steps right first time", 0, 200)] = 0
    given: Annotated[tuple[int, ...], Series("Steps whose solution was shown", Whole("Step", 0, 200), most=200)] = ()
    help: Annotated[int, Whole("Help", 0, 1)] = 0
    answer: Annotated[str, Text("Your answer", longest=40)] = ""
    judged: Annotated[str, Text("The last wrong answer", longest=40)] = ""
    problem: Annotated[int, Whole("Problem", 1, 20)] = 1


@lru_cache(maxsize=8)
def problem_set(game: str, topic: str, number: int, length: int, house_rules: Overlay) -> list[Problem]:
    makers, random = MAKERS[game], Random(f"{game} {topic} {number}")
    chosen = [makers[topic]] if topic in makers else list(makers.values())
    if topic == FIRST and game == LEGACY.game:
        chosen = generators.FIRST_SET
    elif topic == MIXED:
        random.shuffle(chosen)
    return [chosen[place % len(chosen)](random, house_rules) for place in range(length)]


class PracticePage(BothGames[Inputs]):
    slug = "practice"
    shape = Inputs

    def view(self, inputs: Inputs) -> dict[str, Any]:
        problems = problem_set(inputs.game, inputs.topic, inputs.set, inputs.problems, inputs.house_rules)
        number = min(inputs.problem, len(problems))
        problem, total = problems[number - 1], sum(len(each.steps) for each in problems)
        first = sum(len(each.steps) for each in problems[: number - 1])
        done = max(0, min(len(problem.steps), inputs.solved - first))
        step = problem.steps[done] if done < len(problem.steps) else None
        reply = step.judge(inputs.judged)[1] if step and inputs.judged else ""
        if inputs.solved >= total:
            headline = f"That is the set: {inputs.unaided} of {count(total, 'step')} right first time."
        elif step is None:
            headline = f"{problem.steps[-1].solution} That problem is done."
        else:
            before = problem.steps[done - 1].solution if done else problem.story
            headline = reply or (f"Hint: {step.hint}" if inputs.help else f"{before} {step.prompt}")
        clean = {key: value for key, value in inputs.write().items() if key not in (*PLACE, "problem", "show")}
        return {
            "headline": headline,
            "problems": problems,
            "number": number,
            "problem": problem,
            "done": done,
            "first": first,
            "step": step,
            "reply": reply,
            "finished": inputs.solved >= total,
            "topics": {slug: title for slug, title in TOPICS.items() if slug in (FIRST, MIXED, *MAKERS[inputs.game])},
            "clean": link(self.slug, **{path: {} for path in self.carried.values()} | clean),
        }

    def set(self, path: str, typed: Any) -> None:
        if path in ("game", "topic", "set"):
            self._rewind()
        if path == "game":
            self.entry.put("topic", None)
        super().set(path, typed)

    def _rewind(self) -> None:
        for path in (*PLACE, "problem"):
            self.entry.put(path, None)

    def _advance(self, unaided: bool, given: bool = False) -> None:
        inputs = self.inputs
        self._rewind()
        self.entry.table |= {
            "solved": inputs.solved + 1,
            "unaided": inputs.unaided + unaided,
            "problem": inputs.problem,
        }
        self.entry.put("given", [*inputs.given, *[inputs.solved] * given])
        self.focus = "next"

    def on_answer(self, typed: str | None = None) -> None:
        typed, step = self.inputs.answer if typed is None else typed, self.context["step"]
        if step and step.judge(typed)[0]:
            self._advance(not self.inputs.help and not self.inputs.judged)
        elif step:
            self.entry.put("judged", typed)

    def on_hint(self) -> None:
        self.entry.put("help", 1)

    def on_solution(self) -> None:
        if self.inputs.help and self.context["step"]:
            self._advance(False, given=True)

    def on_next(self) -> None:
        self.entry.put("problem", self.context["number"] + 1)
        self.focus = "problem"

    def on_new_set(self) -> None:
        self._rewind()
        self.entry.put("set", randrange(1, SETS))

    def summary(self) -> str:
        return "\n".join(f"{each.story} {[step.answer for step in each.steps]}" for each in self.context["problems"])
