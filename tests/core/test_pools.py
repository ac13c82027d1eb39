"""Pools, exploding dice and the like, each against Icepool."""

from collections import Counter
from random import Random

import pytest
from icepool import Die, d, highest, lowest

from hazards_core import InputError, dumps, example, loads
from hazards_core.immortal_legacy.quantities import CALENDAR
from hazards_core.schema.dice_fields import DiceShown, read_dice
from hazards_core.schema.times import TimeOrDice

from .build import do, trial
from .test_against_icepool import chances


def exploding(sides, depth=4):
    return d(sides).explode(depth=depth)


def ten_again(depth):
    return Die([0] * 7 + [1, 1, 1 + ten_again(depth - 1) if depth else 1])


SAME = {
    "d6!": exploding(6),
    "d20!": exploding(20),
    "3d4!+1": 3 @ exploding(4) + 1,
    "d6! depth 9": d(6).explode(),
    "d8!depth1": exploding(8, 1),
    "5d10>=8": 5 @ (d(10) >= 8),
    "12D6 ≥ 5": 12 @ (d(6) >= 5),
    "3d6<=2": 3 @ (d(6) <= 2),
    "d6>=1": Die([1]),
    "5d10>=8!": 5 @ ten_again(4),
    "5d10>=8-2d10>=6": 5 @ (d(10) >= 8) - 2 @ (d(10) >= 6),
    "2d10kh": d(10).highest(2),
    "2d20kl+3": d(20).lowest(2) + 3,
    "4d6dl1": d(6).highest(4, 3),
    "4d6dl": d(6).highest(4, 3),
    "5d8dh2": d(8).lowest(5, 3),
    "4d6!kh3": exploding(6).highest(4, 3),
    "3d4!kl2": exploding(4).lowest(3, 2),
    "max(d8, d6)": highest(d(8), d(6)),
    "MAX(d8!, d6!) + 1": highest(exploding(8), exploding(6)) + 1,
    "min(2d6, d12, 7)x2": lowest(2 @ d(6), d(12), 7) * 2,
    "max(1, d4-2)": highest(1, d(4) - 2),
}


@pytest.mark.parametrize("typed", SAME)
def test_the_odds_are_icepools(typed):
    assert read_dice(typed).odds == chances(SAME[typed].map(int, star=False))


@pytest.mark.parametrize("typed", SAME)
def test_seeded_rolls_follow_the_odds(typed):
    dice, random = read_dice(typed), Random(0)
    rolls = Counter(dice.roll(random) for _ in range(2000))
    assert rolls.keys() <= dice.odds.keys()
    assert max(abs(rolls[total] / 2000 - chance) for total, chance in dice.odds.items()) < 0.04


@pytest.mark.parametrize("typed", SAME)
def test_what_a_player_picks_up_reads_back_and_gives_every_total(typed):
    dice = read_dice(typed)
    assert set(dice.readings.values()) in (set(), set(dice.odds))
    assert dice.has_arithmetic or read_dice(dice.thrown).odds == dice.odds


@pytest.mark.parametrize(
    ("dice", "shown", "total"),
    [
        ("d6!", "9", 9),
        ("d6!", "6 6 3", 15),
        ("d6!depth1", "6 6", 12),
        ("2d6!", "6 1 4", 11),
        ("2d6!", "3 4", 7),
        ("5d10>=8", "8 0 3 7 9", 3),
        ("5d10>=8", "0", 0),
        ("3d10>=8!", "10 8 2 9", 3),
        ("4d6dl1", "1 6 2 5", 13),
        ("max(d8, d6)", "3 5", 5),
        ("max(d8!, d6!)", "7 9", 9),
        ("max(d8!, d6!)", "7 6 3", 9),
    ],
)
def test_real_dice_are_read(dice, shown, total):
    assert read_dice(dice).total_of(DiceShown().read(shown)) == total


@pytest.mark.parametrize(
    ("dice", "shown", "reason"),
    [
        ("d6!", [6], "Roll each 6 on a d6 again, up to 4 times, and add it"),
        ("2d6!", [6, 3], "every roll of each die"),
        ("d6!", [3, 3], "every roll of each die"),
        ("5d10>=8", [8], "Count the rolls of 8 or more"),
    ],
)
def test_rolls_that_are_missing_or_left_over_are_refused(dice, shown, reason):
    with pytest.raises(InputError, match=reason):
        read_dice(dice).total_of(shown)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("5d10>8", 'with ">=" or "<="'),
        ("5d10!>=8", 'put the "!" last'),
        ("d6!5", "d6!depth2"),
        ("d6!depth0", "depth of 1 to 20"),
        ("5d6>=8", "from 1 to 6"),
        ("4d6>=4kh2", "not both"),
        ("2d6dl2", "keep at least one"),
        ("max(d8)", "Give dice"),
        ("max(d8, d6", "Give dice"),
        ("(d8, d6)", "Give dice"),
        ("100d100!depth20", "too many results"),
        ("50d100!depth20kh25", "too many results"),
    ],
)
def test_what_is_ambiguous_or_too_much_is_refused(typed, reason):
    with pytest.raises(InputError, match=reason):
        read_dice(typed)


@pytest.mark.parametrize("typed", ["d10x10", "D10 x 10", "d10x"])
def test_times_as_a_games_die_offers_the_exploding_one(typed):
    with pytest.raises(InputError, match=r'write "d10!"\. To multiply, write "10xd10"'):
        example("a-fall").change({"check.die": typed})
    assert example("a-fall").change({"check.die": "10xd10"}).odds().dead < 0.45
    assert read_dice("d10x10").lowest == 10


@pytest.mark.parametrize("typed", ["d10!", "5d10>=8", "max(d8, d6)", "4d6dl1"])
def test_they_serve_as_a_games_die_and_as_damage_through_a_file(typed):
    blow = do("check", skill="lore", dl=3, on_failure=[do("hurt", damage=typed)])
    case = loads(dumps(trial("0 rounds", blow, max_hp=99, intellect=0).change({"check.die": typed})))
    die = SAME.get(typed, exploding(10)).map(int, star=False)
    lost = (die >= 3).if_else(0, die)
    assert dict(case.odds().members[0].hp) == chances(99 - lost)


def test_they_serve_as_a_time():
    field = TimeOrDice("Lasts").on(CALENDAR)
    assert [str(field.read(each)) for each in ("d4! hours", "2d6kh rounds", "max(d4, d6) days")] == [
        "d4! hours",
        "2d6kh rounds",
        "max(d4,d6) days",
    ]
