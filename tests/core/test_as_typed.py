"""Values as people type them, and dice as they lie on the table."""

import pytest

from hazards_core import InputError, Variant, loads, scenario
from hazards_core.immortal_legacy.quantities import DAY, HOUR, Duration
from hazards_core.schema.dice_fields import Amount, DiceShown, TypedFace, read_dice
from hazards_core.schema.documents import parse_toml
from hazards_core.schema.names import capital, uncapital


@pytest.mark.parametrize(
    ("dice", "typed", "total"),
    [
        ("d4/2", "3", 1),
        ("2d6+1", "7", 8),
        ("2d6+1", "3 4", 8),
        ("2d6+1", "3+4", 8),
        ("4d6kh3", "1, 6, 2 and 5", 13),
        ("4d6kh3", "13", 13),
        ("2d6x10-d4", "7 2", 68),
        ("2d6x10-d4", "3 4 2", 68),
        ("2d10", "0 3", 13),
        ("d%", "00", 100),
    ],
)
def test_dice_come_to_the_sum_of_what_they_show(dice, typed, total):
    assert read_dice(dice).total_of(DiceShown().read(typed)) == total


@pytest.mark.parametrize(
    ("dice", "shown", "reason"),
    [("2d6+1", [13], "2d6 cannot come to 13"), ("2d6+1", [7, 1], "d6 has no face 7"), ("d6+d4", [7], "give 2 numbers")],
)
def test_what_the_dice_cannot_show_is_refused(dice, shown, reason):
    with pytest.raises(InputError, match=reason):
        read_dice(dice).total_of(shown)


@pytest.mark.parametrize("dice", ["d4/2", "2d6+1", "4d6kh3", "10-d6", "(d8+1)x2"])
def test_the_readings_give_every_total(dice):
    assert set(read_dice(dice).readings.values()) == set(read_dice(dice).odds)


@pytest.mark.parametrize("field", [TypedFace(), DiceShown()])
def test_a_roll_that_is_no_number_is_not_told_a_range(field):
    with pytest.raises(InputError, match=r'^"high" is not allowed\. Give the number that was rolled\.$'):
        field.read("high")


def test_a_files_dice_are_still_totals():
    fall = scenario("ordeal", until="0 rounds", events=[{"do": "hurt", "damage": "2d6+1"}], dice=[8])
    assert fall.play().body.hp == 22


@pytest.mark.parametrize(
    ("typed", "rounds"),
    [("day", DAY), ("Night", DAY), ("every night", DAY), ("daily", DAY), ("hourly", HOUR), ("every 2 nights", 2 * DAY)],
)
def test_how_often_in_words(typed, rounds):
    (event,) = scenario("ordeal", until="3 days", events=[{"do": "ignite", "repeat": typed}]).events
    assert event.repeat == rounds


@pytest.mark.parametrize("typed", ["night", "1 night", "5", 5])
def test_a_length_of_time_is_not_guessed(typed):
    with pytest.raises(InputError):
        Duration("Lasts").read(typed)


@pytest.mark.parametrize("typed", ["+2d4", "+ 2d4", "+2d4 healing"])
def test_healing_may_have_a_plus(typed):
    assert str(Amount("HP", 0, 100).read(typed)) == "2d4"


def test_a_files_kind_may_have_a_capital(tmp_path):
    path, variant = tmp_path / "kinder.toml", Variant("Kinder", {"fall.damage_per_step": 3})
    variant.save(path)
    path.write_text(path.read_text().replace('kind = "variant"', 'kind = "Variant"'))
    assert 'kind = "Variant"' in path.read_text()
    assert Variant.load(path) == variant


@pytest.mark.parametrize("data", [b"Name,HP\r\nAna,=B1+2\r\n", b"Name;HP\nAna;30\n", b"PK\x03\x04\xff"])
def test_a_spreadsheet_is_told_what_opens_here(data):
    with pytest.raises(InputError, match=r"\.toml files that the workbook saves"):
        parse_toml(data)


def test_a_slip_in_a_scenario_still_names_its_line():
    with pytest.raises(InputError, match="line 2"):
        loads("format = 1\nkind = ordeal\n")


def test_a_word_with_its_own_capitals_keeps_them():
    assert [capital("mcCoy"), uncapital("McCoy's pox"), capital("ash pox"), uncapital("Fall 5 ft")] == [
        "mcCoy",
        "McCoy's pox",
        "Ash pox",
        "fall 5 ft",
    ]
