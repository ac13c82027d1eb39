"""A whole ordeal as one roll of a d100."""

from itertools import groupby
from typing import Any, NamedTuple

from hazards_core.schema.caveats import run_caveats
from hazards_core.schema.shown import Columns, Shown

from .outcome import CharacterOdds
from .state import CONSCIOUS

FACES = 100


class Row(NamedTuple):
    first: int
    last: int
    outcome: str

    @property
    def faces(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first}–{self.last}"


def _graded(body: Any, member: CharacterOdds) -> tuple[tuple[Any, ...], str]:
    """An outcome in words, behind a key that sorts the worst first."""
    if body.dead:
        return (0,), f"Dead of {body.cause}"
    mechanics, rules = member.mechanics, member.rules
    state, ongoing = mechanics.status(body, rules), mechanics.ongoing(body, member.history.until, late=False)
    words = ", ".join([state.capitalize(), *mechanics.hurts(body, rules), *ongoing])
    return (1 + (state == CONSCIOUS), *(-harm for harm in mechanics.harm(body, rules))), words


class OneRoll(Shown):
    """Each face takes the outcome at its percentile, worst first. No running total is out by over half a point."""

    def __init__(self, member: CharacterOdds) -> None:
        self.character, self.name, self.history = member.character, member.character.name, member.history
        outcomes = member.end.map(lambda body: _graded(body, member)).sorted()
        faces: list[str] = []
        reached = 0.0
        for (_, words), chance in outcomes.items():
            reached += chance
            faces += [words] * (round(reached * FACES) - len(faces))
        runs = [list(run) for _, run in groupby(enumerate(faces, 1), key=lambda face: face[1])]
        self.table = [Row(run[0][0], run[-1][0], run[0][1]) for run in runs]
        self.left_out = outcomes.chance(lambda outcome: outcome[1] not in faces)

    def sentence(self) -> str:
        whom = f" for {self.name}" if self.name else ""
        return f"Roll a d{FACES}{whom} in place of the whole ordeal. Low is bad."

    def rows(self) -> list[tuple[Any, ...]]:
        return [(row.faces, row.outcome) for row in self.table]

    def columns(self) -> Columns:
        return {key: [getattr(row, key) for row in self.table] for key in Row._fields}

    def caveats(self) -> list[str]:
        rare = f"Outcomes too rare for a face of their own ({self.left_out} in all) count as their neighbours."
        return ([rare] if self.left_out.possible else []) + run_caveats([self.history])
