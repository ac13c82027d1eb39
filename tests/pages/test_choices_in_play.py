"""A choice that falls due in play is asked like a roll."""

from random import Random

import pytest

from hazards_core import ordeal, samples
from hazards_core.engine.values import replace
from workbook.ui.links import link

from .reader import Reader

OPTIONS = [
    {"name": "Jump", "events": [{"do": "fall", "height": "90 ft"}]},
    {"name": "<Stairs>", "events": [{"do": "hurt", "damage": 3}]},
]
TOWER = ordeal([samples.FARMER, replace(samples.FARMER, name="Scholar")], "1 minute").then(
    "choose", at="2 rounds", options=OPTIONS
)


@pytest.fixture(params=["table", "ordeal"])
def reader(request):
    reader = Reader(link(request.param, TOWER))
    return reader.act("begin") if request.param == "table" else reader.unfold("table")


def log(reader):
    return [(line.who, line.text) for line in reader.page.play.sitting().log if line.rule == "choice.made"]


def test_each_option_has_a_button_and_a_choice_is_undone_redone_and_kept(reader):
    assert "Next choice in 2 rounds" in reader.text
    assert [each[3] for each in reader.form.buttons if each[:2] == ["die", "Farmer"]] == [1, 2]
    assert "<Stairs>" not in reader.html
    assert log(reader.roll(1, who="Scholar")) == [("Scholar", "The choice is: Jump.")]
    assert "Undo takes back: Scholar’s choice" in reader.text
    assert "Gymnastics check" in reader.text
    assert log(reader.act("undo")) == []
    assert log(reader.act("redo").reload()) == [("Scholar", "The choice is: Jump.")]


def test_a_second_tap_on_an_option_is_not_the_next_roll(reader):
    tap = reader.tap(*reader.die(1, "Farmer"))
    (farmer, _) = reader.batch(tap, tap).page.play.sitting().players
    assert (farmer.rolls, farmer.asking.request.name) == (1, "Gymnastics check")


def test_choosing_for_all_takes_the_best_option(reader):
    assert "Choose for all" in reader.text
    assert log(reader.act("roll_all")) == [(name, "The choice is: <Stairs>.") for name in ("Farmer", "Scholar")]
    assert "Undo takes back: 2 choices" in reader.text


def test_a_choice_made_at_once_in_an_improvised_evening_looks_a_day_ahead():
    play = ordeal([samples.FARMER], "0 rounds").sitting()
    later = {"name": "Wait", "events": [{"do": "hurt", "damage": 99, "at": "1 hour"}]}
    play.act("choose", options=[later, OPTIONS[1]])
    assert play.sentence() == "At the start. To choose: Farmer, Wait or <Stairs>."
    play.roll_all()
    assert play.members[0].hp == 27


@pytest.mark.parametrize("rules", [{}, {"rulings.criticals": "open-ended"}])
def test_rolling_the_rest_spends_as_the_best_plan_would_and_only_for_one_who_has_it(rules):
    party = [replace(samples.FARMER, spend_fate="best"), replace(samples.FARMER, name="Twin")]
    fall = ordeal(party, "0 rounds", house_rules=rules).then("check", skill="guard", dl=0).then("fall", height="75 ft")
    deaths = [0, 0]
    for seed in range(3 if rules else 12):
        (play := fall.sitting()).finish(Random(seed))
        assert not any(play.queued.values())
        assert play.scenario.sitting().members == play.members
        assert {each.who for each in play.entries if getattr(each, "die", None) and each.die.tag} <= {("Farmer",)}
        deaths = [count + player.state.dead for count, player in zip(deaths, play.players, strict=True)]
    assert deaths[0] <= bool(rules)  # an open-ended 1 can be past saving
    assert deaths[1] >= (2 if rules else 9)


def test_a_last_point_that_went_on_half_of_a_fall_is_not_offered_again():
    reader = Reader(link("table", ordeal([replace(samples.FARMER, fate=1)], "0 rounds").then("fall", height="75 ft")))
    reader.act("begin").act("boost", "Farmer").roll(1)
    assert "0 Fate" in reader.text
    assert not [each for each in reader.form.buttons if each[0] == "boost"]
    assert not [each for each in reader.roll(1).form.buttons if each[0] == "spend"]
