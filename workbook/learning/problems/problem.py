"""A practice problem, and how an answer to it is judged."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, TypeVar

from hazards_core import InputError
from hazards_core.engine.fields import Choice, Field, Whole
from hazards_core.engine.scenario import Scenario

S = TypeVar("S", bound=Scenario)
Answer = int | str


class Slip(NamedTuple):
    name: str
    advice: str


class Step(NamedTuple):
    """`slips` holds the answer that each slip would give, where that is not the right one."""

    prompt: str
    answer: Answer
    hint: str
    solution: str
    slips: dict[Slip, Answer]
    options: tuple[str, ...] = ()

    @property
    def field(self) -> Field:
        return Choice("Your answer", self.options) if self.options else Whole("Your answer", -(10**9), 10**9)

    def judge(self, typed: str) -> tuple[bool, str]:
        """Whether an answer is right, and what to say about it."""
        try:
            # A learner may well add the unit, or repeat the word "DL".
            given = self.field.read(
                typed if self.options else re.sub(r"(?i)^\s*(dl|dc|stage|level)|[a-z%.\s]+$", "", typed)
            )
        except InputError:
            return False, "Choose one of the answers." if self.options else "Type a whole number, such as 12 or −2."
        if given == self.answer:
            return True, f"Right. {self.solution}"
        slips = [slip for slip, answer in self.slips.items() if answer == given]
        if not slips:
            return False, "Not quite. Try again, or ask for a hint."
        return False, f"It looks as if you {' or '.join(slip.name for slip in slips)}. " + " ".join(
            slip.advice for slip in slips
        )


class Problem(NamedTuple):
    page: str
    story: str
    steps: list[Step]
    scenario: Scenario


def step(
    scenario: S,
    prompt: str,
    read: Callable[[S], Answer],
    hint: str,
    solution: str,
    slips: Mapping[Slip, Callable[[S], S] | Mapping[str, Any]] | None = None,
    options: tuple[str, ...] = (),
) -> Step:
    """The answer is read from the scenario. Each slip is the same reading of a scenario with that mistake built in.

    `solution` has `<answer>` where the answer goes; it and `hint` may name rule numbers in braces.
    """
    answer, wrong = read(scenario), {}
    for slip, mistake in (slips or {}).items():
        with suppress(InputError):
            wrong[slip] = read(mistake(scenario) if callable(mistake) else scenario.change(mistake))
    fill = partial(scenario.book.fill, house_rules=scenario.house_rules)
    slipped = {slip._replace(advice=fill(slip.advice)): value for slip, value in wrong.items() if value != answer}
    shown = str(answer).replace("-", "−") if isinstance(answer, int) else answer
    return Step(prompt, answer, fill(hint), fill(solution).replace("<answer>", shown), slipped, options)
