"""The coach at the table and on Ordeals, its switches, and luck and choice."""

import re

import pytest

from hazards_core import ordeal, samples
from hazards_core.engine import planner
from hazards_core.engine.values import replace
from workbook.learning.adventure import best_chance, hindsight, luck_and_choice, ordeal_of
from workbook.ui.links import link

from .reader import Reader
from .test_another_table import flooded
from .test_choices_in_play import TOWER

DEATH = [{"do": "hurt", "damage": 99}]
LEDGE = ordeal([replace(samples.FARMER, fate=1)], "1 minute").then(
    "check", skill="guard", dl=14, at="1 round", on_failure=DEATH
)


def at_the_table(scenario=LEDGE):
    return Reader(link("table", scenario)).act("begin")


def heard(reader):
    """The names that give a figure to a screen reader."""
    return [attrs["aria-label"] for _, attrs in reader.tags() if ", lives " in attrs.get("aria-label", "")]


def test_the_first_figure_comes_with_the_press_and_the_others_at_idle_moments():
    reader = at_the_table()
    assert ("30% lives … with Fate" in reader.text, heard(reader), reader.reply["again"]) == (True, [], True)
    assert "30% lives 100% with Fate" in reader.wait().text
    assert heard(reader) == ["Fate: +10 before the roll, lives 100%, the best", "Roll for me, lives 86%"]
    assert heard(reader.act("boost", "Farmer"))[1] == "Roll for me, lives 100%, the best"


def test_a_roll_that_has_killed_shows_no_stale_figure_and_then_how_to_turn_it():
    reader = at_the_table().wait().roll(2)
    assert "%" not in reader.text
    assert heard(reader.wait()) == [
        "Keep it, lives 0%",
        "Fate: +5 to the last roll, lives 0%",
        "Fate: reroll, lives 30%, the best",
    ]
    assert "30% with Fate" in reader.text


def test_a_tie_says_what_differs():
    assert "★ Keep: no worse, and spends less." in at_the_table().roll(9).wait().text


def test_an_ordeal_that_has_yet_to_begin_has_both_figures():
    assert "30% lives 100% with Fate" in Reader(link("table", LEDGE)).wait().text


def test_options_have_their_figures_on_ordeals_too():
    for reader in (at_the_table(TOWER), Reader(link("ordeal", TOWER)).unfold("table")):
        jump = ordeal(samples.FARMER, "1 minute").then("fall", height="90 ft").best_odds().dead.opposite
        assert heard(reader.wait())[:2] == [f"Farmer: Jump, lives {jump}", "Farmer: <Stairs>, lives 100%, the best"]
        assert "<Stairs>" not in reader.html


def test_a_simple_plan_says_at_least_and_marks_no_best(monkeypatch):
    monkeypatch.setattr(planner, "MOST_STATES", 0)
    reader = at_the_table(LEDGE.then("fall", height="70 ft", at="2 rounds")).wait()
    assert re.search(r"≥\S+ with Fate at least \S+ with Fate well spent", reader.text)
    assert ("lives at least" in heard(reader)[1], "hz-starred" in reader.html) == (True, False)
    assert "we cannot say what was luck" in reader.unfold("review").act("continue").wait().text


def test_both_switches_are_remembered():
    reader = at_the_table().set("@no_coach", True).set("@metres", True).visit("table").wait()
    assert ("100% with Fate" in reader.text, heard(reader), "★" in reader.text) == (True, [], False)
    reader.set("@no_coach", False).unfold("review").set("@no_odds", True).unfold("log")
    for each in (reader.wait(), reader.roll(2).wait(), reader.visit("table").wait()):
        assert not re.search("%|lives|★", each.text + each.reply["say"])
        assert (heard(each), "hz-split" in each.html) == ([], False)
    assert "%" not in re.sub("(?s)<style.*</style>|<[^>]*>", "", reader.download("html"))
    assert heard(reader.set("@no_odds", False).wait())


def test_luck_and_choice_is_worked_out_only_when_opened_and_for_a_closed_evening_too():
    reader = at_the_table().roll(6).wait()
    assert [key[0] for key in reader.page.tasks.asked["template"]] == ["coach"]
    split = "From 100% to 0%. In percentage points: luck +14, choice −114."
    assert "From 100% to 100%. In percentage points: luck +14, choice −14." in reader.unfold("review").wait().text
    evening = reader.page.inputs.evening
    assert split in reader.act("new_evening", "leave").act("view", evening).unfold("review").wait().text


def test_another_game_has_its_own_points_and_an_improvised_evening_says_that_it_has_no_end(delve):
    text = flooded().roll(3, who="Guide").unfold("review").wait().text
    assert ("with Luck well spent" in text, "Fate" in text, "has no set end" in text) == (True, False, True)


@pytest.mark.parametrize("seed", range(2))
def test_the_adventure_ends_with_luck_and_choice_that_add_up(seed):
    choices = [1 + seed, 2, 2 - seed, 2]
    story = ordeal_of(choices, ()).play(seed)
    review = luck_and_choice(hindsight(choices, (), story.play.faces))
    assert best_chance((), (), ()) + review.luck + review.choice == pytest.approx(float(story.status == "conscious"))
    assert review.choice < 0
    reader = Reader("adventure")
    reader.page.show({"choices": choices, "dice": [face.value for face in story.play.faces], "scene": 4})
    assert review.sentence() in reader.send(type="ping").text
