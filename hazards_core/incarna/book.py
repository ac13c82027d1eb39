"""The shape of Incarna's numbers. Their values, ranges and sources are in `data/`."""

from pathlib import Path

from ..engine.records import Record
from ..engine.rulebook import Rulebook


class CheckNumbers(Record):
    die: int
    degree: int
    critical: int


class CapacityNumbers(Record):
    four_legs: int
    least: int
    conditioning: int
    all_regimens: int


class ItemNumbers(Record):
    per_unmet_minimum: int
    per_size_above: int
    wielded: int
    medium_armor: int
    heavy_armor: int


class BandNumbers(Record):
    multiples: tuple[int, ...]
    exhaustion: tuple[int, ...]
    encumbered_slows: int
    dire_speed: int
    disastrous_speed: int


class ExhaustionNumbers(Record):
    checks: int
    slowed: int
    attacks: int
    weakened: int
    stopped: int
    death: int
    non_lethal_cap: int
    simple_per_rest: int
    extreme_per_rest: int


class RestNumbers(Record):
    hours: int
    long: int
    healing: int


class PlanningNumbers(Record):
    dc: int
    missing_skill: int
    bonus: int
    share: str


class TravelNumbers(Record):
    metres_an_hour: int
    hours_a_day: int
    road_dc: int
    fast_days: int
    fast_penalty: int
    lost_days: int
    unfamiliar: int


class ProvisionNumbers(Record):
    lack_fatigue: int
    forage_dc: int
    forage_healing: int
    naturalist_level: int
    hunt_dc: int
    fed_per_rc: int


class CareNumbers(Record):
    dc: int
    competent: int
    better_healing: int
    week: int
    least_malaise: int
    malaise: str


class ChiNumbers(Record):
    per_short_rest: int
    per_point: int
    meditation_dc: int
    meditation_bonus: int


class Rules(Record):
    check: CheckNumbers
    capacity: CapacityNumbers
    item: ItemNumbers
    band: BandNumbers
    exhaustion: ExhaustionNumbers
    rest: RestNumbers
    planning: PlanningNumbers
    travel: TravelNumbers
    provisions: ProvisionNumbers
    care: CareNumbers
    chi: ChiNumbers


BOOK = Rulebook("incarna", "Incarna", Rules, Path(__file__).with_name("data"))
