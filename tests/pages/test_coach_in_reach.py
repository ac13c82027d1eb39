"""The coach promises only what play can reach, and gives one thing to do."""

from random import Random

import pytest

from hazards_core import example, ordeal, samples
from hazards_core.engine.values import replace
from workbook.ui.links import link

from .reader import Reader
from .test_coaching import LEDGE, at_the_table, heard

FALL = ordeal(samples.FARMER, "1 minute").then("fall", height="75 ft")


def starving(plan):
    return ordeal(replace(samples.FARMER, spend_fate=plan), "12 days").then("start", what="starving")


def test_a_standing_plan_has_its_own_figure_and_its_loss_is_a_choice():
    reader = at_the_table(starving("before")).wait()
    assert "2.4% lives 2.4% with Fate" in reader.text
    text = reader.roll(1).unfold("review").wait().text
    assert ("choice −51.9." in text, "their standing plan for Fate" in text, "the others" in text) == (
        True,
        True,
        False,
    )


@pytest.mark.parametrize("plan", ["before", "after", "reroll"])
def test_no_standing_plan_is_blamed_on_the_gm(plan):
    play = starving(plan).sitting()
    assert play.coach().best.lives == pytest.approx(1 - starving(plan).odds().dead)
    while not play.is_over:
        play.roll(3) if play.due else play.go_on()
    review = play.review(final=True)["Farmer"]
    assert (review.gm, review.now) == (0, float(not play.players[0].state.dead))
    assert all(each.change < 0 for each in review.moments if each.kind == "choice")


@pytest.mark.parametrize("face", [6, 7, 12])
def test_a_choice_that_is_left_to_the_table_takes_the_star(face):
    reader = at_the_table(example("jump-or-take-the-stairs")).roll(face).wait()
    assert ["Jump" in each for each in heard(reader) if each.endswith("the best")] == [True]
    journal = reader.act("roll_all").page.inputs.scenario.journal
    assert [each.die.value for each in journal if hasattr(each, "die") and each.die.tag == "choose"] == [1]


def test_the_next_roll_has_no_star_while_it_is_best_to_turn_the_last():
    reader = at_the_table(FALL).roll(2).wait()
    assert [each for each in heard(reader) if "the best" in each] == ["Fate: +5 to the last roll, lives 70%, the best"]
    assert "spends less" not in reader.text


def test_a_decision_is_charged_only_once_play_has_moved_on():
    reader = at_the_table(FALL).roll(5).unfold("review").wait()
    assert ("From 100% to 100%" in reader.text, "chose to keep it" in reader.text) == (True, False)
    assert "At the start: Gymnastics check, on a 5: chose to keep it" in reader.roll(10).wait().text


def test_the_dead_are_not_coached_when_no_point_can_help():
    reader = at_the_table(FALL).roll(1).roll(1).wait()
    assert reader.page.inputs.scenario.sitting().players[0].state.dead
    assert (heard(reader), "0% with Fate" in reader.text, "hz-starred" in reader.html) == ([], False, False)


def test_hiding_the_tables_odds_leaves_ordeals_alone():
    reader = Reader(link("table", LEDGE)).act("begin").set("@no_odds", True)
    assert heard(reader.visit(link("ordeal", LEDGE)).unfold("table").wait())


def test_a_standing_plans_figure_is_not_called_well_spent():
    reader = at_the_table(starving("after")).wait()
    assert "39% with Fate spent by their standing plan" in reader.html
    assert "or by the standing plan of anyone who has one" in reader.text


def test_rolling_the_rest_turns_the_last_roll_if_that_is_best():
    sitting = starving("best").sitting()
    while not sitting.due:
        sitting.go_on()
    while not (best := sitting.coach().last.best) or "keep" in best:
        sitting.roll(2) if sitting.due else sitting.go_on()
    sitting.finish(Random(1))
    assert any(entry.die == (2, best[0]) for entry in sitting.entries if entry.do == "roll")


def test_the_dead_are_not_said_to_have_no_fate():
    text = at_the_table(FALL).roll(1, 1).text
    assert ("Dead of a fall" in text, "0 Fate" in text.replace("\xa0", " ")) == (True, False)
