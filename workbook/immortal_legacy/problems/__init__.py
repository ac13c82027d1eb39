"""Practice problems for each chapter of Immortal Legacy."""

from functools import partial

from ...learning.problems import Maker
from .contaminants import concoctions, disease, illness, poison, symbiotes
from .drains import checks, drain
from .injuries import bleeding, falling, fire

# What the course taught: a fall, a fire, a week without food, and the track.
FIRST_SET: list[Maker] = [falling, fire, partial(drain, ("starving",), rolls=6), checks]
MAKERS: dict[str, Maker] = {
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
