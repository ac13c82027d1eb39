"""The designer's tools. Each works on any scenario, of either game."""

from .audit import audit
from .cast import cast
from .compare import against_the_book, compare
from .one_roll import one_roll_tables
from .sensitivity import what_matters
from .solve import solve
from .sweep import sweep

__all__ = ["against_the_book", "audit", "cast", "compare", "one_roll_tables", "solve", "sweep", "what_matters"]
