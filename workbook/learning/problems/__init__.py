"""Practice problems: a maker for each chapter, which takes a source of randomness and the house rules."""

from collections.abc import Callable
from functools import partial
from random import Random

from hazards_core.schema.rulebook import Overlay

from . import incarna
from .contaminants import concoctions, disease, illness, poison, symbiotes
from .drains import checks, drain
from .injuries import bleeding, falling, fire
from .problem import Problem

SETS = 100_000  # set numbers are below this
Maker = Callable[[Random, Overlay], Problem]

# What the course taught: a fall, a fire, a week without food, and the track.
FIRST_SET: list[Maker] = [falling, fire, partial(drain, ("starving",), rolls=6), checks]
LEGACY: dict[str, Maker] = {
    "basics": checks,
    "falling": falling,
    "fire": fire,
    "hunger": partial(drain, ("starving", "starving", "dehydrated")),
    "bleeding": bleeding,
    "exertion": partial(drain, ("marching", "jogging", "sprinting", "ritual", "carrying")),
    "temperature": partial(drain, ("exposed",)),
    "suffocation": partial(drain, ("suffocating",)),
    "wakefulness": partial(drain, ("awake",)),
    "illness": illness,
    "disease": disease,
    "poison": poison,
    "concoctions": concoctions,
    "symbiotes": symbiotes,
}
INCARNA: dict[str, Maker] = {
    "encumbrance": incarna.encumbrance,
    "exhaustion": incarna.exhaustion,
    "journey": incarna.journey,
    "chi": incarna.chi,
}
