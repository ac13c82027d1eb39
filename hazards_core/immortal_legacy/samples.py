"""Sample characters, afflictions and hazards. They are ours: the game prints none."""

import tomllib
from pathlib import Path

from . import catalogue  # noqa: F401  It gives the book the events that these are read as.
from .book import BOOK
from .character import Character
from .hazards.concoctions import Concoction
from .hazards.illness import Illness
from .hazards.poison import Poison
from .hazards.symbiotes import Symbiote
from .shelf import Hazard

_DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))

CHARACTERS = {name: Character.read(scores) for name, scores in _DATA["characters"].items()}
ILLNESSES: dict[str, Illness] = {entry["name"]: BOOK.events.read(entry) for entry in _DATA["illnesses"]}
POISONS: dict[str, Poison] = {entry["name"]: BOOK.events.read(entry) for entry in _DATA["poisons"]}
CONCOCTIONS: dict[str, Concoction] = {entry["label"]: BOOK.events.read(entry) for entry in _DATA["concoctions"]}
SYMBIOTES: dict[str, Symbiote] = {entry["name"]: BOOK.events.read(entry) for entry in _DATA["symbiotes"]}
HAZARDS = {entry["name"]: Hazard.read(entry) for entry in _DATA["hazards"]}

FARMER, VETERAN = CHARACTERS["farmer"], CHARACTERS["veteran"]
