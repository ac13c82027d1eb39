"""The designer's tools. Each works on any scenario, of any game."""

from .audit import audit
from .compare import against_the_book, cast, compare
from .fit import fit
from .goal import Goal, promises
from .impact import impact
from .one_roll import one_roll_tables
from .raising import what_to_raise
from .relevance import inputs_that_matter
from .sensitivity import what_matters
from .solve import solve
from .sweep import sweep
from .variant import Variant

__all__ = [
    "Goal",
    "Variant",
    "against_the_book",
    "audit",
    "cast",
    "compare",
    "fit",
    "impact",
    "inputs_that_matter",
    "one_roll_tables",
    "promises",
    "solve",
    "sweep",
    "what_matters",
    "what_to_raise",
]
