"""The hazard rules of Immortal Legacy and Incarna, with exact odds.

Make a scenario with `ordeal`, `scenario`, `example` or `load`, and ask it for `odds()`. `change` gives a copy with an
input or a rule changed. `sweep`, `compare`, `solve` and `what_matters` ask many such questions at once.
"""

from .analysis import (
    Goal,
    Variant,
    against_the_book,
    audit,
    cast,
    compare,
    fit,
    impact,
    one_roll_tables,
    promises,
    solve,
    sweep,
    what_matters,
    what_to_raise,
)
from .errors import InputError
from .files import dumps, example, example_names, load, loads, save, scenario
from .games import register
from .immortal_legacy import samples
from .immortal_legacy.character import Character
from .immortal_legacy.ordeal import ordeal
from .immortal_legacy.shelf import Hazard, Shelf
from .timeline.calibration import dl_for, nearest, trial

__all__ = [
    "Character",
    "Goal",
    "Hazard",
    "InputError",
    "Shelf",
    "Variant",
    "against_the_book",
    "audit",
    "cast",
    "compare",
    "dl_for",
    "dumps",
    "example",
    "example_names",
    "fit",
    "impact",
    "load",
    "loads",
    "nearest",
    "one_roll_tables",
    "ordeal",
    "promises",
    "register",
    "samples",
    "save",
    "scenario",
    "solve",
    "sweep",
    "trial",
    "what_matters",
    "what_to_raise",
]
