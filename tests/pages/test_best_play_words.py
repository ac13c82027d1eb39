"""What is said beside the best play leaves no two figures at odds."""

import re

from hazards_core import example, ordeal, samples
from hazards_core.engine.chance import Chance
from hazards_core.timeline.rule_of_thumb import RuleOfThumb
from workbook.analysis_charts import chart
from workbook.learning.puzzles import deal
from workbook.ui.links import link

from .reader import Reader
from .test_last_meal import go_hungry, reader  # noqa: F401


def test_hungers_second_figures_name_their_days_and_its_rule_makes_sense(reader):  # noqa: F811
    go_hungry(reader, 1, 1)
    assert len(set(re.findall(r"well spent: \S+ to be alive after (\d+) days", reader.text))) == 2
    assert "Choose “Eat” whenever you can. Otherwise choose “Wait”." in reader.text


def test_a_hopeless_meal_is_so_only_without_fate(reader):  # noqa: F811
    go_hungry(reader, 1, 1, 10, 1, 1)
    assert "One meal is not enough without Fate:" in reader.text


def test_a_meal_that_can_be_eaten_at_any_time_is_not_put_off(reader):  # noqa: F811
    assert "no difference to living: your chance to be alive after 3 days" in reader.set("rescue", "3 days").wait().text


def test_the_second_figure_says_how_the_others_spend():
    fall = Reader("falling").set("height", 85).wait()
    assert "to live. The other odds spend none." in fall.text
    assert "follow the standing plan." in fall.set("height", 70).set("character.spend_fate", "after").wait().text


def test_a_rating_that_is_not_for_deaths_says_so():
    assert "rated Risky for its knock-outs." in Reader(link("ordeal", example("across-the-salt-flats"))).wait().text


def test_a_rule_owns_up_to_spending_more_and_a_grid_has_no_fractions_of_days():
    plan = example("lost-in-the-snow").best_odds().plan
    assert "no play is safer. The best play is as safe, and spends less Fate." in plan.rule.verdict()
    assert plan.grids[0].column_names[:3] == ["2 hours", "3 hours", "1 day"]


def test_each_colour_in_a_grids_legend_is_a_tiles():
    drawn = chart(ordeal(samples.FARMER, "0 rounds").then("fall", height="60 ft").best_odds().plan)
    assert {tone for _, tone, _ in drawn.legend()} == {tile[4] for tile in drawn.tiles()}


def test_a_loss_that_rounding_hides_is_explained():
    rule = RuleOfThumb("", "alive", Chance(0.607), Chance(0.613), [])
    assert rule.verdict().endswith("0.6 points to the best play, which rounds to the same.")


def test_a_guard_trade_has_two_ways_to_live():
    puzzle = deal(2, 1)
    assert sum(move.lives.possible for move in puzzle.moves) > 1
    assert "enough HP to live through the fall" in puzzle.why()
