"""Following an ordeal until everything that it set going has ended."""

from hazards_core.engine.values import replace

from . import Ordeal
from .outcome import OrdealOdds


def run_on(ordeal: Ordeal) -> tuple[Ordeal, OrdealOdds]:
    """The ordeal, made as long as it needs to be, and its odds."""
    odds = replace(ordeal, runs_on=True).odds()
    return ordeal.ended(odds), odds
