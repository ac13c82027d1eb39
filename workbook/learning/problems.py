"""A practice problem, and how an answer to it is judged."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any, NamedTuple, TypeVar

from hazards_core.engine.notation import Dice, as_dice
from hazards_core.engine.table import Face
from hazards_core.errors import InputError, quoted
from hazards_core.schema.dice_fields import figure
from hazards_core.schema.fields import Choice, Whole
from hazards_core.schema.rulebook import Overlay
from hazards_core.schema.scenario import Scenario

from .answers import Answer, Feet

S = TypeVar("S", bound=Scenario)
StepValue = int | str
SETS = 100_000  # set numbers are below this
SPARE_SEED = 3  # of any dice beyond those that a lesson or a problem names
MOST = 10**9  # an answer may be far out and still be an answer
FEET = Feet("Feet left", 0, MOST)


def number(label: str, unit: str = "") -> Whole:
    """The reader of a step's answer. A learner may repeat its unit, or any word of its label."""
    return Answer(label, -MOST, MOST, unit=unit)


HP = number("Damage", "HP")
RATE = number("Damage a round", "HP")


def shown(answer: StepValue) -> str:
    return str(answer).replace("-", "−") if isinstance(answer, int) else answer


class NoAnswer(Exception):
    """The question makes no sense of this scenario, as when it asks for the stage of someone dead."""


class Slip(NamedTuple):
    name: str
    advice: str


def diagnosis(slips: Mapping[Slip, object], given: StepValue) -> str:
    """What to say of an answer that some slip would give. Blank if none would."""
    made = [slip for slip, answer in slips.items() if answer == given]
    names, advice = " or ".join(slip.name for slip in made), " ".join(slip.advice for slip in made)
    return f"It looks as if you {names}. {advice}" if made else ""


class Step(NamedTuple):
    """`slips` holds the answer that each slip would give, where that is not the right one."""

    prompt: str
    field: Whole | Choice
    answer: StepValue
    hint: str
    solution: str
    slips: dict[Slip, StepValue]

    @property
    def options(self) -> list[str]:
        return list(self.field.options) if isinstance(self.field, Choice) else []

    def judge(self, typed: str) -> tuple[bool | None, str]:
        """Whether an answer is right, and what to say about it. One that cannot be read is neither, but None."""
        try:
            given = self.field.read(typed)
        except InputError:
            fault = f"We could not read {quoted(typed)}, so it does not count. " if typed.strip() else ""
            return None, fault + ("Choose one of the answers." if self.options else "Type a whole number, such as 12.")
        if given == self.answer:
            return True, f"Right. {self.solution}"
        return False, diagnosis(self.slips, given) or "Not quite. Try again, or ask for a hint."


class Problem(NamedTuple):
    page: str
    story: str
    steps: list[Step]
    scenario: Scenario


Maker = Callable[[Random, Overlay], Problem]


def step(
    scenario: S,
    prompt: str,
    field: Whole | Choice,
    read: Callable[[S], StepValue],
    hint: str,
    solution: str,
    slips: Mapping[Slip, Callable[[S], S] | Mapping[str, Any]] | None = None,
) -> Step:
    """The answer is read from the scenario. Each slip is the same reading of a scenario with that mistake built in.

    `solution` has `<answer>` where the answer goes; it and `hint` may name rule numbers in braces.
    """
    answer, wrong = read(scenario), {}
    for slip, mistake in (slips or {}).items():
        with suppress(InputError, NoAnswer):
            wrong[slip] = read(mistake(scenario) if callable(mistake) else scenario.change(mistake))
    fill = partial(scenario.book.fill, house_rules=scenario.house_rules)
    slipped = {slip._replace(advice=fill(slip.advice)): value for slip, value in wrong.items() if value != answer}
    return Step(prompt, field, answer, fill(hint), fill(solution).replace("<answer>", shown(answer)).strip(), slipped)


def named(rolls: Sequence[Face], die: int | Dice) -> str:
    """A sentence that gives some rolls of the game's dice."""
    if not rolls:
        return "No die is rolled."
    dice = as_dice(die)
    one, several = ("die", "dice") if dice.is_plain else (f"roll of {dice}", f"rolls of {dice}")
    *earlier, last = (figure(face.value) for face in rolls)
    if not earlier:
        return f"The {one} comes up {last}."
    return f"In order, the {several} come up {', '.join(earlier)} and {last}."
