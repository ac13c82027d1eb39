"""The same scenario for several characters, to compare them."""

from hazards_core.games import game_of
from hazards_core.schema.scenario import Scenario


def cast(scenario: Scenario) -> dict[str, Scenario]:
    """Each member of its party alone, or else its own character and then our samples."""
    return game_of(scenario).cast(scenario)
