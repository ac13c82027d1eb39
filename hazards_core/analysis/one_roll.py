"""A whole scenario as one roll."""

from typing import Any

from hazards_core.errors import InputError
from hazards_core.games import game_of
from hazards_core.schema.scenario import Scenario
from hazards_core.schema.shown import Several


def one_roll_tables(scenario: Scenario) -> list[Any]:
    """A d100 table for each character in an ordeal."""
    if tables := game_of(scenario).one_roll_tables(scenario):
        return Several(tables)
    raise InputError("A one-roll table is made from an ordeal. Open one first.")
