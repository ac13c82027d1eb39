"""A variant's goals: each met or missed under its rules, and the buttons that add, edit and remove them."""

from collections.abc import Sequence
from functools import partial
from textwrap import shorten
from typing import Any

from markupsafe import Markup

from hazards_core.analysis.goal import MOST_GOALS, Goal, Goals, Verdict, Verdicts, promises
from hazards_core.analysis.outcomes import MeasureReader, in_words
from hazards_core.analysis.variant import Variant
from hazards_core.engine.tasks import Task, Work
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.games import KINDS
from hazards_core.schema.fields import count
from hazards_core.schema.records import keyed
from hazards_core.schema.rulebook import HouseRules
from hazards_core.schema.scenario import Measure, Scenario

from ..ui.component import Component, once_per_screen
from ..ui.effects import DropUndo, Effects, Focus, Fold, OfferUndo, Say
from ..ui.forms import Form
from ..ui.links import link
from ..ui.raw_inputs import GONE
from ..ui.render import macros
from .sentence import LONGEST_TITLE, Sentence, described


def _figure(scenario: Scenario, measure: Measure) -> Work[str]:
    try:
        scenario.validate()
        return in_words((yield from MeasureReader(measure).read(scenario)), measure)
    except InputError:
        return in_words(None, measure)


class GoalList(Component):
    """For a page whose inputs have a `variant`, and the `goal` that is being written."""

    described = staticmethod(described)

    @property
    def variant(self) -> Variant:
        variant: Variant = self.page.context["variant"]
        return variant

    def checks(self, variant: Variant) -> list[Task[Verdict]]:
        """A task for each goal, so that adding one does not check the others again."""
        rules = variant.overlay
        return [self.page.tasks.task((goal, rules), partial(goal.checking, rules)) for goal in variant.goals]

    def verdicts(self) -> Verdicts | None:
        """None until every goal has been checked."""
        checks = self.page.context["checks"]
        return Verdicts(each.result for each in checks) if all(each.done for each in checks) else None

    def figure(self, sentence: Sentence) -> str | None:
        """The sentence's outcome under the variant's rules, as a guide to its range."""
        scenario = replace(sentence.scenario, title="", house_rules=self.variant.overlay)
        key = "figure", scenario, sentence.measure.name
        return self.page.tasks.task(key, partial(_figure, scenario, sentence.measure)).result

    def bench_link(self, goal: Goal) -> str:
        scenario = replace(goal.scenario, house_rules=self.variant.overlay)
        return link("bench", scenario, tool="compare" if self.variant.overlay else "sweep", outcome=goal.measure.name)

    def unmade_promises(self) -> list[Goal]:
        """The book's promises, less those that are goals already, even with another range."""
        names = {goal.name for goal in self.variant.goals}
        return [goal for goal in promises(self.variant.game) if goal.name not in names]

    def html(self, form: Form) -> Markup:
        return macros("goals/goals.html").goals(self, form, self.page.context)

    def tally(self) -> Markup:
        return macros("goals/goals.html").tally(self)

    def _put(self, goals: Sequence[Goal]) -> None:
        if len(goals) > MOST_GOALS:
            raise InputError(f"A variant holds up to {MOST_GOALS} goals. Remove one first.")
        self.entered.put("variant.goals", Goals().write(tuple(goals)) or None)

    def _entered(self) -> list[Goal]:
        """They may be ahead of those that are shown, while a box is yet to be mended."""
        return list(Goals().read(self.entered.get("variant.goals", [])))

    def _shown(self, number: int) -> Goal:
        if number not in range(1, len(self.variant.goals) + 1) or self.variant.goals[number - 1] not in self._entered():
            raise InputError(GONE)
        return self.variant.goals[number - 1]

    def before_set(self, path: str, typed: Any) -> None:
        """A dose belongs to the hazard that it was typed for, and a range to its unit."""
        sentence: Sentence = self.page.context["sentence"]
        if path == "goal.hazard":
            self.entered.put("goal.dose", None)
        if (
            path == "goal.outcome"
            and getattr(sentence.scenario.measures().get(typed), "unit", "") != sentence.measure.unit
        ):
            self.entered.put("goal.at_least", None)
            self.entered.put("goal.at_most", None)

    @once_per_screen
    def on_keep_goal(self) -> Effects:
        self.page.require_answer("No goal was added.")
        sentence: Sentence = self.page.context["sentence"]
        goal, goals = sentence.goal(), self._entered()
        old = next((each for each in sentence.blanks.replaces if each in goals), None)
        if goal != old and goal in goals:
            raise InputError("You have this goal already.", "goal.at_least")
        self._put([goal if each == old else each for each in goals] if old else [*goals, goal])
        # The next goal is often the same question of someone else, so the choices stay.
        for key in ("at_least", "at_most", "name"):
            self.entered.put(f"goal.{key}", None)
        yield Fold("goal")
        if sentence.is_given:
            yield from self.on_drop_goal()
        if old:
            yield OfferUndo("The goal is changed.")

    def on_drop_goal(self) -> Effects:
        self.entered.put("goal", None)
        return Fold("goal", False), Focus("goals")

    @once_per_screen
    def on_edit_goal(self, number: int) -> Effects:
        written = self._shown(number).write()
        self.entered.put("goal", written | {"replaces": [self._shown(number).write()]})
        return Fold("goal"), Focus("sentence")

    @once_per_screen
    def on_remove_goal(self, number: int) -> Effects:
        goal = self._shown(number)
        self._put([each for each in self._entered() if each != goal])
        if goal in self.page.inputs.goal.replaces:
            self.entered.put("goal", None)
        yield OfferUndo(f"Removed “{goal.title}”.")

    def on_promises(self) -> Effects:
        goals = self._entered()
        if new := [goal for goal in self.unmade_promises() if goal not in goals]:
            self._put([*goals, *new])
            yield OfferUndo(f"Added {count(len(new), 'goal')}. The promises are the book's, and their figures ours.")
            yield Fold("goal", False)

    def brought(self, scenario: Scenario, blanks: Any) -> dict[str, Any]:
        """The inputs for a chapter's "Make this a goal": a new variant with its rules, until `after_open`."""
        book = scenario.book
        # Two goals from one chapter would otherwise have one title.
        title = f"{scenario.title} ({case})" if (case := described(scenario, False)) and scenario.title else case
        plain = replace(scenario.unrolled(), house_rules=(), title=shorten(title or scenario.title, LONGEST_TITLE))
        return {
            "variant": {"game": book.game, "house_rules": HouseRules(book).write(scenario.house_rules)},
            "goal": {"outcome": keyed(blanks).get("outcome", ""), "scenario": KINDS.write(plain)},
        }

    def after_open(self, what: str) -> Effects:
        """A brought goal goes to the variant of its game that the reader last changed, if there is one."""
        if not (blanks := self.entered.get("goal")):
            return
        game = self.variant.game
        if self.page.persistence.return_to(lambda own: keyed(own.get("variant", {})).get("game") == game):
            self.entered.put("goal", blanks)
            self.page.recompute()
        yield from (DropUndo(), Say(f"Give its range, and it joins “{self.variant.name}”."))
        yield from (Fold("goal"), Focus("sentence"))
