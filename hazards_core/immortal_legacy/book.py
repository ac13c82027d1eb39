"""The shape of Immortal Legacy's numbers. Their values, ranges and sources are in `data/`."""

from pathlib import Path

from hazards_core.engine.notation import Dice
from hazards_core.engine.values import Value
from hazards_core.schema.fields import Flag, Height
from hazards_core.timeline.book import TimelineBook

from .fall_table import FallTable, Rows
from .quantities import CALENDAR


class CheckNumbers(Value):
    die: int | Dice  # one plain die is its number of sides
    benchmarks: tuple[int, ...]


class KnockoutNumbers(Value):
    stages: int
    penalty_per_stage: int
    fatal_marks: int


class BodyNumbers(Value):
    hp_by_size: tuple[int, ...]
    ap: int


class FateNumbers(Value):
    start: int
    most: int
    before: int
    after: int


class RecoveryNumbers(Value):
    marks_on_relief: int
    marks_per_night: int
    care_dl: int
    night: int
    night_gap: int


class DrainNumbers(Value):
    dl: int
    step: int
    interval: int
    grace: int
    lethal: bool


class BreathNumbers(Value):
    calm: int
    strenuous: int


class LaborNumbers(Value):
    step: int
    might_dl: int


class ClothingNumbers(Value):
    bonus: int


class FallNumbers(Value):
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


class FireNumbers(Value):
    damage: int
    growth: int
    partly_up_to: int
    partly_ap: int
    engulfed_ap: int


class BleedingNumbers(Value):
    damage: int
    staunch_dl: int
    staunch_ap: int


class KitNumbers(Value):
    bonus: int
    uses: int


class IllnessNumbers(Value):
    marks_per_severity: int
    most_severe: int
    most_marks: int
    surgery_dl: int
    dose_leeway: int


class PoisonNumbers(Value):
    damage: tuple[int, ...]


class Rulings(Value):
    first_check: str
    stage_five: str
    criticals: str
    relief: str
    sleep: str
    night_ends: str
    spells: str
    fire_growth: str
    poison_first_round: str
    item_closes: str


class Rules(Value):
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


BOOK = TimelineBook(
    "immortal-legacy",
    "Immortal Legacy",
    Rules,
    Path(__file__).with_name("data"),
    CALENDAR,
    "DL",
    makers={
        "feet": lambda entry: Height(entry["name"], *entry["range"]),
        "lethal": lambda entry: Flag(entry["name"], yes="a Death Mark", no="a tiring stage"),
        "fall-table": lambda entry: FallTable(entry["name"]),
    },
    spells="drains",
    exposure=("via", "caught"),
)
