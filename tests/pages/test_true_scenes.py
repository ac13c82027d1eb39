"""Pictures and challenges in the cases where it is easiest to tell another story."""

import json
import re
from html import unescape
from pathlib import Path

import pytest

from hazards_core.immortal_legacy.hazards.bleeding import Heal
from hazards_core.immortal_legacy.hazards.blows import Hurt
from hazards_core.immortal_legacy.hazards.concoctions import Sedative
from hazards_core.immortal_legacy.hazards.fire import engulfed
from hazards_core.immortal_legacy.hazards.poison import Poison
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.samples import FARMER, POISONS
from workbook.immortal_legacy import scenes
from workbook.immortal_legacy.playback import Playback
from workbook.immortal_legacy.views import story_card
from workbook.timeline.verdicts import not_over

from .reader import Reader
from .test_agreement import chances_in, numbers_in
from .test_scene_agreement import POISONED
from .test_scenes import drawn


def met(reader):
    return {each.name for each in reader.page.challenges if each.is_met(reader.page.inputs, reader.page.context)}


def cells_of(notebook):
    cells = json.loads((Path(__file__).parents[2] / f"notebooks/{notebook}.ipynb").read_text())["cells"]
    return ["".join(cell["source"]) for cell in cells]


@pytest.mark.parametrize("how", ["water", "cloth"])
def test_a_fire_that_kills_is_still_burning(how):
    assert "Still burning" in drawn(Reader("fire").set("how", how))


@pytest.mark.parametrize("hp", [4, 10, 30])
def test_the_challenges_of_fire_follow_the_state_in_which_it_is_tried(hp):
    reader = Reader("fire").set("character.hp", hp)
    for number in range(1, 7):
        for how in ("cloth", "water", "roll"):
            play = reader.set("round", number).set("how", how).page.context["story"].play
            before = [play.states[0][1], *(line.state for line in play.log if line.time < number)]
            is_out = not play.state.dead
            rate = [body.flames for body in before if body.flames][-1]
            wanted = {
                "water": how == "water" and is_out,
                "last": is_out and rate > play.state.hp,
                "late": how == "cloth" and not before[-1].dead and engulfed(rate, reader.page.inputs.rules),
            }
            assert met(reader) == {name for name, is_met in wanted.items() if is_met}


def test_the_headline_of_fire_counts_a_poison_that_was_brought_along():
    reader = Reader("fire").set("character.hp", 15)
    reader.page.entered.put("character.running", [POISONED])
    odds = reader.set("round", 3).page.scenario(reader.page.inputs).odds()
    assert 0 < odds.dead < 1
    assert str(odds.dead) in chances_in(reader.headline)
    assert ("Roll again" in reader.text, "Roll again" in Reader("fire").text) == (True, False)


@pytest.mark.parametrize("slug", ["suffocation", "exertion"])
def test_a_round_has_one_number_in_the_scene_the_table_and_the_working(slug):
    reader = Reader(slug).act("activity", "sprinting") if slug == "exertion" else Reader(slug)
    view, first = reader.page.context, 13 if slug == "exertion" else 25
    check = next(line for line in view["story"].log if line.roll)
    assert (numbers_in(view["checks"][0][0]), view["checks"][0][1]) == ([first], 15)
    assert (numbers_in(reader.page.stamp(check)), check.roll.target) == ([first], 15)
    assert drawn(reader)[:3] == ["DL 15", "9", str(first)]


def test_a_check_that_fate_saves_is_drawn_as_passed():
    reader = Reader("exertion").set("character.spend_fate", "after").set("faces", "8")
    stair = reader.page.scene().facts["stairs"][0]
    assert (stair.roll.value, stair.roll.passed, stair.cost) == (8, True, "")


def test_typed_dice_change_the_bleeding_that_is_drawn_at_rest():
    good, bad = (Reader("bleeding").set("faces", faces).page.scene() for faces in ("10, 10", "1, 1, 1, 1, 1, 1, 1"))
    assert (good.facts["it"].status, good.facts["rate"], bad.facts["it"].status) == ("conscious", 0, "dead")


def test_a_poison_is_not_resisted_before_its_roll():
    ordeal = Ordeal(until=5, events=(Poison(level=1, dl=10, duration=3),))
    told = (Playback(each.play(), FARMER, str, None) for each in (ordeal, ordeal.rolled(10)))
    assert [scenes.poison(each, "poison").facts["state"] for each in told] == ["not yet known", "resisted"]


def test_the_front_page_explains_the_fall_that_it_shows():
    reader = Reader("index")
    for _ in range(4):
        link = unescape(re.search(r'href="(falling.ipynb#[^"]*)"', reader.html)[1])
        assert Reader(link).page.context["story"].log == reader.page.context["story"].log
        reader.act("reroll")


def test_basics_says_that_the_unconscious_are():
    reader = Reader("basics")
    for _ in range(5):
        assert "unconscious" not in reader.headline
        reader.act("make", "tire")
    assert "unconscious" in reader.headline


def test_the_notebooks_bar_of_marks_is_full_at_death():
    names = {}
    for cell in cells_of("hunger"):
        if cell.startswith(("import ipywidgets", "HUNGRY,", "diary =")):
            exec(cell, names)
    shown = []
    while not names["buttons"]["Go hungry"].disabled:
        names["buttons"]["Go hungry"].click()
        shown.append(names["marks"].value)
    assert (shown, shown[-1]) == (sorted(shown), names["marks"].max)


def test_the_recipe_for_linking_shows_both_sliders_and_each_moves_the_other():
    names = {}
    exec("import ipywidgets as widgets\nfrom workbook.pages.falling import FallingPage", names)
    *lines, last = re.search(r"```python\n(.*)\n```", cells_of("falling")[-1], re.S)[1].splitlines()
    exec("\n".join(lines), names)
    fall, slider = names["fall"], names["slider"]
    assert {slider, fall.controls} <= {*eval(last, names).children}
    slider.value = 90
    assert fall.height == 90
    fall.height = 40
    assert slider.value == 40


def test_two_sedatives_add_up_on_the_card():
    one, two = (
        Ordeal(until=0, character=FARMER, events=events).play()
        for events in ((Sedative(stages=2),), (Sedative(stages=2),) * 2)
    )
    assert [numbers_in(story_card(each, FARMER).ongoing[0]) for each in (one, two)] == [[2], [4]]


def test_the_antidote_sample_is_remarked_on_only_against_a_poison_that_it_is_not_for():
    reader = Reader("concoctions").act("concoction", "charcoal draught")
    for poison in POISONS:
        caveats = reader.set("poison", poison).page.context["caveats"]
        assert any("matches no poison" in each for each in caveats) != (poison in reader.page.inputs.concoction.name)


def test_healing_that_is_no_item_is_not_called_one():
    for item in (True, False):
        heal = Heal(hp=3, item=item)
        story = Ordeal(until=0, events=(Hurt(damage=5), heal)).play()
        assert ("item" in heal.words(), "item" in story.log[-1].text) == (item, item)


def test_fire_says_so_when_what_was_brought_along_outlasts_its_answer():
    reader = Reader("fire")
    reader.page.entered.put("character.running", [POISONED | {"level": 1, "dl": 8, "duration": "1 hour"}])
    odds = reader.set("round", 1).wait().page.scenario(reader.page.inputs).odds()
    assert not_over(odds)
    assert reader.headline.endswith(not_over(odds))
