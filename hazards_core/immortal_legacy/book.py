"""The shape of Immortal Legacy's numbers. Their values, ranges and sources are in `data/`."""

from pathlib import Path

from ..engine.fields import Flag
from ..engine.records import Record
from ..engine.rulebook import Rulebook
from .fall_table import FallTable, Rows
from .quantities import ROUND_SECONDS, Duration, Height


class CheckNumbers(Record):
    die: int
    benchmarks: tuple[int, ...]


class KnockoutNumbers(Record):
    stages: int
    penalty_per_stage: int
    fatal_marks: int


class BodyNumbers(Record):
    hp_by_size: tuple[int, ...]
    ap: int


class FateNumbers(Record):
    start: int
    most: int
    before: int
    after: int


class RecoveryNumbers(Record):
    marks_on_relief: int
    marks_per_night: int
    care_dl: int


class DrainNumbers(Record):
    dl: int
    step: int
    interval: int
    grace: int
    lethal: bool


class BreathNumbers(Record):
    calm: int
    strenuous: int


class LaborNumbers(Record):
    step: int
    might_dl: int


class ClothingNumbers(Record):
    bonus: int


class FallNumbers(Record):
    gymnastics_points: int
    gymnastics_feet: int
    guard_points: int
    guard_feet: int
    guard_cap: int
    feet_per_step: int
    damage_per_step: int
    feet_per_size: int
    soft: int
    table: Rows


class FireNumbers(Record):
    damage: int
    growth: int
    partly_up_to: int
    partly_ap: int
    engulfed_ap: int


class BleedingNumbers(Record):
    damage: int
    staunch_dl: int
    staunch_ap: int


class KitNumbers(Record):
    bonus: int
    uses: int


class IllnessNumbers(Record):
    marks_per_severity: int
    most_severe: int
    most_marks: int
    surgery_dl: int
    dose_leeway: int


class PoisonNumbers(Record):
    damage: tuple[int, ...]


class Rulings(Record):
    first_check: str
    stage_five: str
    criticals: str
    relief: str
    sleep: str
    fire_growth: str
    poison_first_round: str
    item_closes: str


class Rules(Record):
    check: CheckNumbers
    knockout: KnockoutNumbers
    body: BodyNumbers
    fate: FateNumbers
    recovery: RecoveryNumbers
    starving: DrainNumbers
    dehydrated: DrainNumbers
    exposed: DrainNumbers
    suffocating: DrainNumbers
    awake: DrainNumbers
    marching: DrainNumbers
    jogging: DrainNumbers
    sprinting: DrainNumbers
    ritual: DrainNumbers
    carrying: DrainNumbers
    breath: BreathNumbers
    labor: LaborNumbers
    clothing: ClothingNumbers
    fall: FallNumbers
    fire: FireNumbers
    bleeding: BleedingNumbers
    kit: KitNumbers
    illness: IllnessNumbers
    poison: PoisonNumbers
    rulings: Rulings


BOOK = Rulebook(
    "immortal-legacy",
    "Immortal Legacy",
    Rules,
    Path(__file__).with_name("data"),
    makers={
        "time": lambda entry: Duration(entry["name"]),
        "interval": lambda entry: Duration(entry["name"], low=1),
        "feet": lambda entry: Height(entry["name"], *entry["range"]),
        "lethal": lambda entry: Flag(entry["name"], yes="a Death Mark", no="a tiring stage"),
        "fall-table": lambda entry: FallTable(entry["name"]),
    },
    constants={"round.seconds": f"{ROUND_SECONDS} seconds"},
)
