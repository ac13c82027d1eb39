"""One reader for each kind of value: numbers, times, lengths, dice and names."""

import itertools
import operator
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hazards_core import InputError, dumps, loads, ordeal
from hazards_core.analysis.target import read_target
from hazards_core.immortal_legacy.quantities import CALENDAR, DAY, HOUR, MINUTE, Duration
from hazards_core.schema.dice_fields import TypedFace, read_dice
from hazards_core.schema.fields import Height, Length, ListOf, Text, Whole
from hazards_core.schema.names import listed
from hazards_core.schema.times import TimeOrDice

from .build import do, end, incarna, trial


@pytest.mark.parametrize(
    ("label", "unit", "typed", "value"),
    [
        *(("Modifier", "", f"{dash}2", -2) for dash in "-−–—‑"),
        ("Modifier", "", "minus two", -2),
        *(("How many", "", typed, 3) for typed in ("x3", "3x", "× 3", "Three", "+3", "3.", "3.0")),
        ("How many", "", "twenty-five", 25),
        ("Guess", "percent", "50%", 50),
        ("Damage each round", "HP", "12/round", 12),
        ("Damage each round", "HP", "12 HP a round", 12),
        ("First DL", "", "DL: 15", 15),
        ("Stages", "", "stage 2", 2),
    ],
)
def test_numbers(label, unit, typed, value):
    assert Whole(label, -99, 99, unit=unit).read(typed) == value


@pytest.mark.parametrize("typed", ["50%", "2/round", "3 days", "1 2", "2-3", "1/2", "1d4", "2x3", "1e3", "a"])
def test_a_number_with_something_else_in_it_is_refused(typed):
    with pytest.raises(InputError):
        Whole("Damage", 0, 9999).read(typed)


@pytest.mark.parametrize(
    ("rounds", "spellings"),
    [
        (90 * MINUTE, ["1½ hours", "1 1/2 hours", "1-1/2 h", "1h30", "1 hour 30", "an hour and a half", "1h30m"]),
        (90 * MINUTE, ["one and a half hours", "ninety minutes", "1 ½ Hrs."]),
        (30 * MINUTE, ["1/2 hour", "½ hour", "half an hour", "a half hour", "1/2 an hour"]),
        (15 * MINUTE, ["a quarter of an hour", "¼ h"]),
        (HOUR, ["an hour", "One hour", "after 1 hour", "After: 1h"]),
        (36 * HOUR, ["1d 12h", "1d12h", "a day and a half", "1 day, twelve hours"]),
        (DAY + 4, ["1d 4 rounds", "1 day 4 rounds"]),
    ],
)
def test_times(rounds, spellings):
    assert {typed: Duration("Taken after").read(typed) for typed in spellings} == dict.fromkeys(spellings, rounds)


@pytest.mark.parametrize(
    "typed", ["1d4 rounds", "2d6 hours", "d6 days", "1d4r", "1d4hrs", "1d10m", "1D4+1 rounds", "1d4x10 minutes"]
)
def test_dice_for_a_time_are_rolled_or_refused_as_dice(typed):
    with pytest.raises(InputError, match="is dice"):
        Duration("Time").read(typed)
    rolled = TimeOrDice("Lasts").on(CALENDAR).read(typed)
    assert TimeOrDice("Lasts").on(CALENDAR).read(TimeOrDice("Lasts").on(CALENDAR).write(rolled)) == rolled


@pytest.mark.parametrize("typed", ["2-3 days", "1:30", "1 day 12", "1d4", "d4-1 rounds", "1d4 seconds", "9d100 days"])
def test_a_time_that_is_unclear_is_refused(typed):
    with pytest.raises(InputError):
        TimeOrDice("Lasts").on(CALENDAR).read(typed)


def test_a_speed_takes_every_spelling_of_a_height():
    for typed in ("30", "30 ft.", "30'", "30’", "thirty feet", "9 m", "10 yd", "29'8\"", "29 ft 8 in"):
        assert Length("Speed", 0, 500).read(typed) == Height("Height").read(typed) == 30, typed


def test_the_hint_for_a_height_pairs_no_unequal_lengths():
    assert "21 m" not in Height("Height").allowed()


def test_a_target_is_read_as_other_numbers_are():
    measures = trial("0 rounds").measures()
    assert {read_target(typed, measures["death"]) for typed in ("50%", "fifty percent", "½", 0.5, ".5")} == {0.5}
    assert [read_target(typed, measures["damage"]) for typed in ("1,200 HP", "–2", "two")] == [1200, -2, 2]


def test_dice_may_be_parted_by_spaces():
    assert [face.value for face in ListOf("Dice", TypedFace()).read("7 3, 10")] == [7, 3, 10]


@st.composite
def expressions(draw, depth=2):
    """Dice as text, with every equally likely total, found by plain enumeration."""
    kind = draw(st.sampled_from(["pool", "number", *["sum", "product", "quotient"] * depth]))
    if kind == "number":
        number = draw(st.integers(0, 12))
        return str(number), [number]
    if kind == "pool":
        number, sides = draw(st.integers(1, 3)), draw(st.integers(1, 4))
        kept, end = draw(st.integers(1, number)), draw(st.sampled_from("hl"))
        throws = itertools.product(range(1, sides + 1), repeat=number)
        totals = [sum(sorted(throw, reverse=end == "h")[:kept]) for throw in throws]
        return f"{number}d{sides}" + (f"k{end}{kept}" if kept < number else ""), totals
    left, lefts = draw(expressions(depth - 1))
    if kind == "quotient":
        by = draw(st.integers(1, 4))
        return f"({left}) / {by}", [total // by for total in lefts]
    right, rights = draw(expressions(0))
    sign, apply = (
        draw(st.sampled_from([("+", operator.add), ("−", operator.sub)])) if kind == "sum" else ("×", operator.mul)
    )
    return f"({left}) {sign} {right}", [apply(one, other) for one in lefts for other in rights]


@settings(max_examples=200)
@given(expressions())
def test_dice_have_the_odds_that_enumeration_gives(expression):
    text, totals = expression
    dice = read_dice(text)
    assert dice.odds == pytest.approx({total: ways / len(totals) for total, ways in Counter(totals).items()})
    assert dice.roll(Random(text)) in totals
    assert read_dice(str(dice)) == dice


@settings(max_examples=500)
@given(st.text("0123456789dd+-x/()kh l%", max_size=10))
def test_any_text_is_dice_or_a_message(text):
    with suppress(InputError):
        assert sum(read_dice(text).odds.values()) == pytest.approx(1)


def mean(text, rounds_up=False):
    return sum(total * chance for total, chance in read_dice(text, rounds_up).odds.items())


def test_precedence_rounding_and_large_pools():
    assert [mean("d6+4/2"), mean("(d6+4)/2"), mean("(d6+4)/2", True)] == pytest.approx([5.5, 3.5, 4])
    assert [mean("d%"), mean("2d20kl1"), mean("100d100")] == pytest.approx([50.5, 7.175, 5050])
    assert mean("4d6kh3") == pytest.approx(Fraction(15869, 1296))
    assert mean("100d6kh99") == pytest.approx(349, abs=1e-6)
    for text, why in (
        ("60d6+41d6", "too many dice"),
        ("d6/(d2-1)", "divide by 0"),
        ("100d100kh50", "too many results"),
    ):
        with pytest.raises(InputError, match=why):
            read_dice(text)


def test_damage_healing_and_durations_can_be_dice():
    assert trial("0 rounds", do("hurt", damage="d4-2")).odds().members[0].hp == {28: 0.25, 29: 0.25, 30: 0.5}
    assert end("0 rounds", do("hurt", damage="3d6"), do("heal", hp="d8/2"), dice=[17, 3]).hp == 16
    for event in (
        do("sedative", duration="1d4 rounds"),
        do("sedative", stages=1, duration="1 round", effects=[{"effect": "stages", "lasts": "1d4 rounds"}]),
        do("illness", name="flu", dl=0, severity=1, caught=True, limited="1d4 rounds"),
    ):
        assert trial("2 rounds", event).odds().members[0].stage == {0: 0.5, 1: 0.5}
    with pytest.raises(InputError, match="3d6 cannot come to 2"):
        trial("0 rounds", do("hurt", damage="3d6"), dice=[2]).odds()


def test_names_are_kept_as_typed_and_matched_loosely():
    worm = do("symbiote", name="Brain Worm", dl=99, effects=[{"effect": "stages"}])
    hosting = trial("0 rounds", worm, do("expel", name=" brain  WORM"))
    assert loads(dumps(hosting)).events[0].name == "Brain Worm"
    assert hosting.odds().members[0].stage == {0: pytest.approx(1)}
    marks = (
        do("mark", what="St. Órla’s Dread"),
        do("mark", what="st. órla's dread"),
        do("stop", what="ST. ÓRLA'S DREAD"),
    )
    assert [mark.lingering for mark in end("0 rounds", *marks).marks] == [True]
    assert "from St. Órla’s Dread" in trial("0 rounds", *marks).play().log[0].text


def test_commas_part_names_except_within_a_whole_one():
    party = ["Brom", "Brom, the Bold", "Pell"]
    assert listed(["brom,the bold, Pell", "Brom; Nobody"], party) == ["Brom, the Bold", "Pell", "Brom", "Nobody"]
    odds = ordeal([{"name": name} for name in party], "0 rounds").then("hurt", damage=1, who="Brom, the Bold").odds()
    assert [list(member.hp) for member in odds.members] == [[30], [29], [30]]


def test_invisible_direction_marks_are_dropped():
    assert Text("Name").read("\u202eBo\u200f") == "Bo"


VENOM = do("poison", name="Widow's Kiss", level=1, dl=14, duration="6 rounds")


@pytest.mark.parametrize(
    ("event", "caveat"),
    [
        (do("antidote", name="widows kis"), "“widows kis”, which matches no poison here. Did you mean “Widow's Kiss”?"),
        (do("remedy", name="flu"), "“flu”, which matches no illness"),
        (do("sedative", effects=[{"effect": "immunity", "to": "widow kiss"}]), "Did you mean “Widow's Kiss”?"),
        (do("sedative", effects=[{"effect": "skill", "skill": "stamna", "change": 1}]), "Did you mean “stamina”?"),
        (do("extinguish"), "“Put out the fire” changes nothing here"),
        (do("ignite", at="2 days"), "1 event would come after the end"),
        (do("sleep", repeat="12 hours"), "less than 16 hours apart"),
    ],
)
def test_what_comes_to_nothing_is_said(event, caveat):
    assert trial("1 day", VENOM).odds().caveats() == []
    assert caveat in " ".join(trial("1 day", VENOM, event).odds().caveats())


def test_two_things_of_one_name_are_said_but_a_second_exposure_is_not():
    flu = do("illness", name="Flu", dl=14, severity=1)
    assert trial("1 day", flu, flu | {"at": "1 hour", "name": "flu"}).odds().caveats() == []
    assert "Two different things" in trial("1 day", flu, flu | {"severity": 3}).odds().caveats()[0]


def test_a_journey_says_what_matches_nothing():
    party = [{"gear": [{"against": "colde", "reduces": 1}], "unfamiliar": "Marsh, artic"}]
    legs = [{"climate": "Arctic", "terrain": "marsh", "checks": [{"dc": 9, "damage": 1}]}]
    first, second = incarna("journey", party=party, legs=legs).odds().caveats()
    assert (first.endswith("Did you mean “cold”?"), second.endswith("Did you mean “Arctic”?")) == (True, True)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("until = 3 days", "go in quotes"),
        ("until = “3 days”", "curly"),
        ("dice = –3", "plain hyphen"),
        ('title = "the “Long” Road"\nuntil = "1 day"\nuntil = "2 days"', ""),
        ("dice = [1, 2", ""),
    ],
)
def test_toml_advice_is_given_only_where_it_fits(line, advice):
    with pytest.raises(InputError) as refusal:
        loads(f'format = 1\nkind = "ordeal"\n{line}\n')
    assert advice in str(refusal.value)
    assert str(refusal.value).endswith(").") == (not advice)


def test_whatever_is_saved_opens():
    dotted = trial("1 day").change(title="one" + "." * 50 + "two")
    assert loads(dumps(dotted) + " " * 100_000) == dotted
