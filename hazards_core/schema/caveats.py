"""What must be said of a run before its odds are trusted."""

from collections.abc import Sequence
from typing import Any

from hazards_core.engine.history import History

SIMPLE_PLAN = "The best play is too large to work out. These are the odds of a simple plan: at least so many can live."


def estimate_notice(histories: Sequence[History[Any]], margin: float = 0) -> list[str]:
    """One notice for all those that are estimates, with their widest margin or a wider one."""
    runs = sorted({history.runs for history in histories} - {0})
    if not runs:
        return []
    margin = max(margin, *(history.margin for history in histories))
    number = f"{runs[0]:,}" if len(runs) == 1 else f"{runs[0]:,} to {runs[-1]:,}"
    return [f"This is an estimate from {number} seeded runs, good to ±{margin:.1%} 19 times in 20."]


def dice_notice(history: History[Any]) -> list[str]:
    faces = ", ".join(str(face.value) for face in history.unused[:20])
    return [f"Dice left over, which no roll asked for: {faces}."] if faces else []


def run_caveats(histories: Sequence[History[Any]], margin: float = 0) -> list[str]:
    unused = (notice for history in histories for notice in dice_notice(history))
    simple = [SIMPLE_PLAN] if any(history.is_simple for history in histories) else []
    return [*simple, *estimate_notice(histories, margin), *dict.fromkeys(unused)]
