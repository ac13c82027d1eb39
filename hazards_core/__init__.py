"""The hazard rules of Immortal Legacy and Incarna, with exact odds. See docs/python-api.md."""

from .errors import InputError
from .files import dumps, example, example_names, load, loads, save
from .immortal_legacy import samples
from .immortal_legacy.character import Character
from .immortal_legacy.ordeal import ordeal

__all__ = ["Character", "InputError", "dumps", "example", "example_names", "load", "loads", "ordeal", "samples", "save"]
