"""A first question for the bench: one whose answer is not a flat line."""

from collections.abc import Sequence
from contextlib import suppress
from math import isclose
from typing import Any

from hazards_core.engine.chance import TINY
from hazards_core.engine.effort import BRIEFLY
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.games import GAMES
from hazards_core.schema.records import Input
from hazards_core.schema.rulebook import Overlay
from hazards_core.schema.scenario import Scenario

from .outcomes import MeasureReader
from .sweep import span


def _differing_outcome(versions: Sequence[Scenario]) -> str | None:
    """The first outcome that is not the same for all the versions. Median times, which run on, are not tried."""
    answers = [version.odds() for version in versions]
    for name, measure in versions[0].measures().items():
        first, *others = (0 if measure.run_on else measure.read(answer) for answer in answers)
        if not all(isclose(first, other, abs_tol=TINY) for other in others):
            return name
    return None


def _differing_time(versions: Sequence[Scenario]) -> str | None:
    times = {name: MeasureReader(measure) for name, measure in versions[0].measures().items() if measure.run_on}
    return next((name for name, reader in times.items() if len(set(map(reader.read_at_once, versions))) > 1), None)


def moving_outcome(scenario: Scenario, input: Input) -> str | None:
    """The first outcome that changes between an input's present value and the ends of its usual range."""
    versions = [scenario]
    for value in span(input, most=2).values:
        with suppress(InputError):
            versions.append(scenario.with_input(input.path, value))
    with suppress(InputError), BRIEFLY.in_force():
        return _differing_outcome(versions)
    return None


def case_showing(game: str, house_rules: Overlay, character: Any = None) -> tuple[Scenario, str] | None:
    """A scenario under these house rules, and an outcome of it that they change. None if we know of none."""
    changed = dict(house_rules).keys()
    for scenario in GAMES[game].cases(character):
        if changed & scenario.rule_numbers():
            housed = replace(scenario, house_rules=house_rules)
            with suppress(InputError):
                scenario.validate()
                housed.validate()
                if outcome := _differing_outcome([housed, scenario]) or _differing_time([housed, scenario]):
                    return housed, outcome
    return None
