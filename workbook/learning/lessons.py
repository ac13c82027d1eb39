"""The course's lessons. Each is a scenario, so its answer and working come from the rules in force.

A lesson teaches, poses a situation, asks for a guess and then frees one slider, its `knob`. In a game's `lessons.toml`,
rule numbers in braces come from the rules in force, in a slider's ends too. `<knob>` is the slider's value, counted in
its `noun` if it has one, and other names in angle brackets are the lesson's `facts`. Names differ between games.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from markupsafe import Markup

from hazards_core.engine.table import Note
from hazards_core.engine.values import replace
from hazards_core.schema.fields import Whole, count
from hazards_core.schema.records import Input
from hazards_core.schema.rulebook import Overlay, keys_in
from hazards_core.schema.scenario import Scenario
from hazards_core.schema.times import RolledTime, Time

from ..games import game_uis
from ..ui.page import Page
from ..ui.scene import Scene
from .answers import Percent
from .problems import Slip

Stamp = Callable[[Note], str]  # says when a line of working happens


class Reveal(NamedTuple):
    """A lesson's answer. `value` is in the unit of the guess, or None if no number is the answer."""

    value: float | None
    sentence: str
    working: list[Note]
    scene: Callable[[int | None, Stamp], Scene]  # at a step, or else at rest
    outlook: Mapping[str, float] | None = None  # each outcome's chance, where the scene shows only one
    hero: str = ""  # who the scene follows, if it tells a story
    key: Callable[[Page[Any]], Markup] | None = None  # draws the key to the scene's tokens


def roomy(usual: int, answer: float | None) -> int:
    """The top of a guess's range, which must hold the answer without giving it away."""
    while answer is not None and answer > usual:
        usual *= 2
    return usual


class Ask(NamedTuple):
    """`field` reads a guess at a scenario's answer, within the range that its rules allow."""

    question: str
    reveal: Callable[[Any], Reveal]
    field: Callable[[Any], Whole] = lambda scenario: Percent()


class Days(Time):
    """A time that a slider moves by the day, where none of it is not "0 rounds"."""

    def write(self, value: int | RolledTime) -> str:
        return super().write(value) if value else "0 days"

    def show(self, value: int) -> str:
        return super().show(value) if value else "no time at all"


@dataclass(frozen=True)
class Lesson:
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
    mistakes: Mapping[Slip, Mapping[str, int]]  # each usual slip, as the rules that someone who makes it is playing by

    def posed(self, value: int | None, house_rules: Overlay) -> Scenario:
        turned = self.scenario.with_input(self.knob.path, self.knob.value if value is None else value)
        return replace(turned, house_rules=house_rules)

    def facts(self, scenario: Any) -> Mapping[str, object]:
        """What its prose may say of a scenario that only the rules can work out."""
        return {}

    def _worded(self, text: str, scenario: Scenario) -> str:
        facts, filled = self.facts(scenario), scenario.book.fill(text, scenario.house_rules)
        return re.sub(r"<(\w+)>", lambda found: str(facts[found[1]]), filled)

    def taught(self, house_rules: Overlay) -> list[str]:
        """Its paragraphs, and then the rule behind each house rule that bears on it and that they do not state."""
        scenario, rules = self.posed(None, house_rules), self.scenario.book.rules.values()
        paragraphs = list(self.teach)
        for key, _ in house_rules:
            if key not in keys_in("".join(paragraphs)) and key in self.scenario.rule_numbers():
                paragraphs += [f"A house rule is in force. {rule.text}" for rule in rules if key in rule.numbers][:1]
        return [self._worded(paragraph, scenario) for paragraph in paragraphs]

    def told(self, value: int | None, house_rules: Overlay) -> str:
        value = self.knob.value if value is None else value
        knob = count(value, self.noun) if self.noun else self.knob.field.show(value)
        return self._worded(self.situation.replace("<knob>", knob), self.posed(value, house_rules))

    def slips(self, house_rules: Overlay) -> dict[Slip, int]:
        """The guess that each usual slip leads to."""
        posed = self.posed(None, house_rules)
        return {
            slip._replace(advice=posed.book.fill(slip.advice, house_rules)): round(value)
            for slip, mistake in self.mistakes.items()
            if (value := self.ask.reveal(posed.change(mistake)).value) is not None
        }

    def slider(self, house_rules: Overlay) -> range:
        low, high, step = (
            self.knob.field.read(self.scenario.book.fill(end, house_rules)) if isinstance(end, str) else end
            for end in self.ends
        )
        return range(low, max(high, self.knob.value) + 1, step)

    @classmethod
    def read(
        cls, entry: dict[str, Any], scenario: Scenario, ask: Ask, mistakes: Mapping[Slip, Mapping[str, int]]
    ) -> Self:
        knob = entry["knob"]
        turned, step = scenario.input(knob["input"]), knob.get("step", 1)
        if isinstance(time := turned.field, Time) and isinstance(step, str) and time.read(step) == time.day:
            turned = turned._replace(field=Days(time.label).on(time.calendar))
        return cls(
            **{key: entry[key] for key in ("name", "title", "page", "teach", "situation")},
            ask=ask,
            mistakes=mistakes,
            scenario=scenario,
            knob=turned._replace(label=knob["label"]),
            noun=knob.get("noun", ""),
            ends=(knob["low"], knob["high"], step),
        )


def all_lessons() -> dict[str, Lesson]:
    return {lesson.name: lesson for ui in game_uis() for lesson in ui.lessons()}
