"""The shape of fifth edition's numbers. Their values, labels and rules are in `data/`."""

from pathlib import Path

from hazards_core.engine.notation import Dice
from hazards_core.engine.values import Value
from hazards_core.schema.times import Calendar
from hazards_core.timeline.book import TimelineBook


class CheckNumbers(Value):
    die: int | Dice
    average: int
    per_point: int


class ExhaustionNumbers(Value):
    penalty: int
    speed: int
    fatal: int


class DamageNumbers(Value):
    resisted: int
    massive: int


class DyingNumbers(Value):
    dc: int
    successes: int
    failures: int
    fumble: int
    rally: int
    blow: int


class StableNumbers(Value):
    dc: int
    sides: int
    hp: int


class RestNumbers(Value):
    length: int
    gap: int
    levels: int


class FallNumbers(Value):
    feet: int
    sides: int
    most: int
    water_dc: int
    water: int


class BurningNumbers(Value):
    sides: int


class PoisonNumbers(Value):
    dc: int
    dice: int


class DoseNumbers(Value):
    sides: int
    saved: int


class HardshipNumbers(Value):
    """Each `interval` after the `grace` brings a level, unless there is a `dc` and a save meets it."""

    interval: int
    grace: int = 0
    per_point: int = 0  # more grace, for Constitution
    least: int = 0  # grace
    dc: int | None = None
    step: int = 0


class Rules(Value):
    check: CheckNumbers
    exhaustion: ExhaustionNumbers
    damage: DamageNumbers
    dying: DyingNumbers
    stable: StableNumbers
    rest: RestNumbers
    fall: FallNumbers
    burning: BurningNumbers
    poison: DoseNumbers
    serpent: PoisonNumbers
    wyvern: PoisonNumbers
    worm: PoisonNumbers
    starving: HardshipNumbers
    underfed: HardshipNumbers
    dehydrated: HardshipNumbers
    suffocating: HardshipNumbers
    cold: HardshipNumbers
    heat: HardshipNumbers
    frigid: HardshipNumbers
    marching: HardshipNumbers


CALENDAR = Calendar(round_seconds=6)
DATA = Path(__file__).with_name("data")
BOOK = TimelineBook("srd", "Fifth edition", Rules, DATA, CALENDAR, "DC", spells="hardships", ongoing="Ongoing effect")
